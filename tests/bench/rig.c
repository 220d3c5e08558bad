#include "tests/bench/rig.h"

#include "tests/support/random.h"

#define KEYS 61
#define RACE_SECONDS 0.6
#define TOLERANCE 1e-4f

static zoe_draft_clip random_clip(zoe_arena *arena, uint32_t seed)
{
    float *times = bench_take(arena, KEYS, sizeof *times);
    zoe_channel *channels = bench_take(arena, 3 * JOINTS, sizeof *channels);
    for (uint32_t joint = 0; joint < JOINTS; joint++) {
        zoe_vec3 *moves = bench_take(arena, 2 * KEYS, sizeof *moves), *scales = moves + KEYS;
        zoe_quat *turns = bench_take(arena, KEYS, sizeof *turns), turn = ZOE_QUAT_IDENTITY;
        for (uint32_t key = 0; key < KEYS; key++) {
            times[key] = (float)key / 30;
            moves[key] = random_vec3(&seed, 0.1f);
            scales[key] = zoe_vec3_add((zoe_vec3){1, 1, 1}, random_vec3(&seed, 0.05f));
            const zoe_vec3 axis = zoe_vec3_normalize(random_vec3(&seed, 1));
            turn =
                zoe_quat_mul(turn, zoe_quat_from_axis(axis, 20 * ZOE_DEGREE * zoe_random(&seed)));
            turns[key] = zoe_quat_normalize(turn);
        }
        float *const values[] = {(float *)moves, (float *)turns, (float *)scales};
        for (zoe_path path = 0; path < ZOE_COUNT(values); path++)
            channels[3 * joint + path] =
                (zoe_channel){path, ZOE_LINEAR, joint, KEYS, times, values[path]};
    }
    return (zoe_draft_clip){.channel_count = 3 * JOINTS, .channels = channels};
}

zoe_draft rig_draft(void)
{
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    draft.node_count = JOINTS;
    draft.nodes = bench_take(&draft.arena, JOINTS, sizeof *draft.nodes);
    for (uint32_t i = 0; i < JOINTS; i++)
        draft.nodes[i] = (zoe_node){NULL,
                                    i == 0  ? ZOE_NONE
                                    : i % 8 ? i - 1
                                            : i / 8,
                                    ZOE_TRANSFORM_IDENTITY};
    draft.clip_count = 2;
    draft.clips = bench_take(&draft.arena, draft.clip_count, sizeof *draft.clips);
    for (uint32_t i = 0; i < draft.clip_count; i++)
        draft.clips[i] = random_clip(&draft.arena, i + 1);
    return draft;
}

zoe_model *rig_build(const zoe_draft *draft)
{
    zoe_error error = {0};
    zoe_model *model = zoe_model_build(draft, &error);
    bench_require(model != NULL, &error);
    return model;
}

void race_textbook(bench *b, bench_result result, double count, void (*ours)(void *),
                   void (*textbook)(void *), void *context)
{
    bench_contestant both[] = {{ours, context}, {textbook, context}};
    bench_race(both, 2, RACE_SECONDS);
    result.time = both[0].seconds * 1e9 / count;
    result.peer = "textbook";
    result.peer_time = both[1].seconds * 1e9 / count;
    bench_report(b, result);
}

void note_error(bench *b, float error)
{
    bench_note(b, "error", error);
    b->failed |= !(error <= TOLERANCE);
}

/* Sampling, blending and the hierarchy, with the rig played forward at 60 Hz. */
#include "anim/kernels.h"
#include "technique/backend.h"
#include "tests/bench/rig.h"
#include "tests/bench/rows.h"
#include "tests/bench/textbook.h"

enum { FRAMES = 120 };

typedef struct posing {
    const zoe_draft *draft;
    zoe_simd simd;
    uint32_t layer_count;
    float *scratch;
    zoe_pose pose;
    zoe_matrix matrices[JOINTS];
    zoe_transform locals[2][JOINTS];
    zoe_affine affines[JOINTS];
} posing;

static void our_frame(posing *p, int frame)
{
    const zoe_layer layers[] = {{0, (float)frame / 60, 0.7f}, {1, (float)frame / 60, 0.3f}};
    zoe_mix_pose(&(zoe_mix){.layer_count = p->layer_count, .layers = layers}, 0, p->simd,
                 p->scratch, &p->pose);
}

static void textbook_frame(posing *p, int frame)
{
    for (uint32_t i = 0; i < p->layer_count; i++)
        textbook_sample(&p->draft->clips[i], (float)frame / 60, p->locals[i]);
    if (p->layer_count == 2)
        textbook_blend(p->locals[0], p->locals[1], JOINTS, 0.3f);
}

static void our_frames(void *context)
{
    for (int frame = 0; frame < FRAMES; frame++)
        our_frame(context, frame);
}

static void textbook_frames(void *context)
{
    for (int frame = 0; frame < FRAMES; frame++)
        textbook_frame(context, frame);
}

static void our_hierarchies(void *context)
{
    posing *p = context;
    for (int frame = 0; frame < FRAMES; frame++)
        ZOE_PICK(p->simd, zoe_local_to_model)(&p->pose, p->matrices);
}

static void textbook_hierarchies(void *context)
{
    posing *p = context;
    for (int frame = 0; frame < FRAMES; frame++)
        textbook_local_to_model(p->draft->nodes, p->locals[0], JOINTS, p->affines);
}

/* How far apart the two put a point one unit from any joint, in any frame. */
static float pose_error(posing *p)
{
    const zoe_vec3 point = zoe_vec3_normalize((zoe_vec3){1, 1, 1});
    float worst = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        our_frame(p, frame);
        ZOE_PICK(p->simd, zoe_local_to_model)(&p->pose, p->matrices);
        textbook_frame(p, frame);
        textbook_local_to_model(p->draft->nodes, p->locals[0], JOINTS, p->affines);
        for (int i = 0; i < JOINTS; i++) {
            const zoe_vec3 ours = zoe_affine_point(zoe_matrix_to_affine(&p->matrices[i]), point);
            worst = zoe_max(worst, zoe_vec3_distance(ours, zoe_affine_point(p->affines[i], point)));
        }
    }
    return worst;
}

/* A real clip, played forward at 60 Hz through the model's own back end. */
typedef struct playing {
    const zoe_model *model;
    uint32_t clip;
    void *state;
} playing;

static void whole_poses(void *context)
{
    const playing *p = context;
    const zoe_backend *backend = zoe_backend_for(p->model->technique);
    const float duration = p->model->clips[p->clip].duration_seconds;
    const zoe_simd simd = zoe_simd_best();
    zoe_layer layer = {p->clip, 0, 1};
    for (int frame = 0; frame < FRAMES; frame++) {
        backend->pose(p->model, &(zoe_mix){.layer_count = 1, .layers = &layer}, simd, p->state);
        layer.seconds = layer.seconds < duration ? layer.seconds + 1.0f / 60 : 0;
    }
}

static void time_whole_pose(bench *b, const char *name, const char *model_name, const char *clip)
{
    if (!b->corpus || !bench_wants(b, name))
        return;
    zoe_model *model = bench_corpus_model(b, model_name);
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    playing p = {model, zoe_model_find_clip(model, clip),
                 bench_take(&arena, 1, zoe_backend_for(model->technique)->state_size(model))};
    bench_require(p.clip != ZOE_NONE, &(zoe_error){ZOE_BAD_USAGE, "a corpus model lacks its clip"});
    bench_contestant ours = {whole_poses, &p};
    bench_race(&ours, 1, 0.5);
    bench_report(b, (bench_result){name, "ns/pose", 1e9 * ours.seconds / FRAMES});
    zoe_arena_destroy(&arena);
    zoe_model_destroy(model);
}

void bench_poses(bench *b)
{
    time_whole_pose(b, "pose-fox", "Fox", "Walk");
    time_whole_pose(b, "pose-knight", "KayKitKnight", "Walking_A");
    time_whole_pose(b, "pose-kenney", "KenneyCharacter", "walk");

    zoe_draft draft = rig_draft();
    zoe_model *model = rig_build(&draft);
    posing p = {&draft, zoe_simd_best(), 1};
    p.scratch = bench_take(&draft.arena, zoe_mix_scratch_floats(model), sizeof(float));
    p.pose = zoe_pose_in(model, bench_take(&draft.arena, zoe_pose_floats(model), sizeof(float)));
    const float sample_error = pose_error(&p);
    if (bench_wants(b, "sample")) {
        race_textbook(b, (bench_result){"sample", "ns/joint"}, FRAMES * JOINTS, our_frames,
                      textbook_frames, &p);
        note_error(b, sample_error);
        bench_note(b, "clip_bytes",
                   (double)zoe_skinned_backend.cost(model).animation / draft.clip_count);
        bench_note(b, "pose_bytes", (double)(zoe_pose_floats(model) * sizeof(float)));
    }
    if (bench_wants(b, "local-to-model"))
        race_textbook(b, (bench_result){"local-to-model", "ns/joint"}, FRAMES * JOINTS,
                      our_hierarchies, textbook_hierarchies, &p);
    /* Both samples and the blend. */
    p.layer_count = 2;
    if (bench_wants(b, "blend")) {
        race_textbook(b, (bench_result){"blend", "ns/joint"}, FRAMES * JOINTS, our_frames,
                      textbook_frames, &p);
        note_error(b, pose_error(&p));
    }
    zoe_model_destroy(model);
    zoe_draft_destroy(&draft);
}

#include "tests/support/rigs.h"

#include "tests/support/check.h"

zoe_draft chain_draft(uint32_t node_count, float length, uint32_t clip_count)
{
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    draft.node_count = node_count;
    draft.clip_count = clip_count;
    draft.nodes = ZOE_NEW(&draft.arena, zoe_node, node_count);
    draft.clips = ZOE_NEW(&draft.arena, zoe_draft_clip, clip_count);
    for (uint32_t i = 0; i < node_count; i++) {
        draft.nodes[i] = (zoe_node){.parent = i ? i - 1 : ZOE_NONE, .rest = ZOE_TRANSFORM_IDENTITY};
        draft.nodes[i].rest.translation.y = i ? length : 0;
    }
    return draft;
}

zoe_draft tree_draft(uint32_t node_count, uint32_t clip_count, uint32_t *seed)
{
    zoe_draft draft = chain_draft(node_count, 0, clip_count);
    for (uint32_t i = 0; i < node_count; i++) {
        zoe_node *node = &draft.nodes[i];
        node->parent = i < 2 ? ZOE_NONE : zoe_random_below(seed, i);
        node->rest.translation = random_vec3(seed, 1);
        node->rest.rotation = random_rotation(seed);
        node->rest.scale = zoe_vec3_add(node->rest.scale, random_vec3(seed, 0.2f));
    }
    return draft;
}

zoe_channel *add_channel(zoe_draft *draft, uint32_t clip, zoe_path path, uint32_t target,
                         uint32_t key_count, const float *times, const void *values)
{
    zoe_draft_clip *to = &draft->clips[clip];
    to->channels =
        zoe_arena_append(&draft->arena, to->channels, to->channel_count, sizeof *to->channels);
    zoe_channel *channel = &to->channels[to->channel_count++];
    *channel = (zoe_channel){.path = path, .target = target, .key_count = key_count};
    channel->times = ZOE_COPY(&draft->arena, times, key_count);
    channel->values =
        zoe_arena_copy(&draft->arena, values, key_count, zoe_path_components(path) * sizeof(float));
    return channel;
}

void add_turn(zoe_draft *draft, uint32_t clip, uint32_t node, float from_degrees, float to_degrees,
              float seconds)
{
    const zoe_vec3 z = {0, 0, 1};
    const zoe_quat keys[] = {zoe_quat_from_axis(z, from_degrees * ZOE_DEGREE),
                             zoe_quat_from_axis(z, to_degrees * ZOE_DEGREE)};
    add_channel(draft, clip, ZOE_PATH_ROTATION, node, 2, (float[]){0, seconds}, keys);
}

void add_random_motion(zoe_draft *draft, uint32_t clip, uint32_t *seed)
{
    static const float times[] = {0, 0.3f, 1};
    for (uint32_t node = 0; node < draft->node_count; node++) {
        zoe_quat rotations[3];
        zoe_vec3 translations[3];
        for (int key = 0; key < 3; key++) {
            rotations[key] = random_rotation(seed);
            translations[key] = random_vec3(seed, 1);
        }
        add_channel(draft, clip, ZOE_PATH_ROTATION, node, 3, times, rotations);
        add_channel(draft, clip, ZOE_PATH_TRANSLATION, node, 3, times, translations);
    }
}

zoe_model *build_rig(const zoe_draft *draft)
{
    zoe_error error = {0};
    zoe_model *model = zoe_model_build(draft, &error);
    require_ok(model, error);
    return model;
}

zoe_pose mix_to_pose(const zoe_model *model, const zoe_mix *mix, zoe_simd simd, zoe_arena *arena)
{
    zoe_pose pose = zoe_pose_in(model, ZOE_TAKE(arena, float, zoe_pose_floats(model)));
    const zoe_arena_mark mark = zoe_arena_save(arena);
    zoe_mix_pose(mix, UINT32_MAX, simd, ZOE_TAKE(arena, float, zoe_mix_scratch_floats(model)),
                 &pose);
    zoe_arena_rewind(arena, mark);
    return pose;
}

double degrees_about_z(zoe_quat q)
{
    return remainder(2 * atan2((double)q.z, (double)q.w) / ZOE_DEGREE, 360);
}

double radians_between(zoe_quat a, zoe_quat b)
{
    const double sign = zoe_quat_dot(a, b) < 0 ? -1 : 1;
    const double x = a.x - sign * b.x, y = a.y - sign * b.y, z = a.z - sign * b.z,
                 w = a.w - sign * b.w;
    return 4 * asin(sqrt(x * x + y * y + z * z + w * w) / 2);
}

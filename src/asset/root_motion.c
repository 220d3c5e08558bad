#include "asset/root_motion.h"

#include <string.h>

static uint32_t find_top_node(const zoe_model *model, const char *name)
{
    for (uint32_t n = 0; n < model->node_count; n++)
        if (model->nodes[n].parent == ZOE_NONE && strcmp(model->nodes[n].name, name) == 0)
            return n;
    return ZOE_NONE;
}

uint32_t zoe_model_root_carrier(const zoe_model *model)
{
    return find_top_node(model, ZOE_ROOT_CARRIER);
}

uint32_t zoe_model_root_record(const zoe_model *model)
{
    return find_top_node(model, ZOE_ROOT_RECORD);
}

/* Reads the part of one key that is root motion. A cubic key's tangents are not used. */
static zoe_root key_of(const zoe_clip *clip, const zoe_track *track, uint32_t channel, uint32_t key)
{
    const uint32_t size = zoe_key_size(track->path, track->interpolation);
    const size_t first = (size_t)key * size + (track->interpolation == ZOE_CUBIC ? size / 3 : 0);
    if (track->path == ZOE_PATH_TRANSLATION)
        return (zoe_root){zoe_track_value(clip, track, channel, first),
                          zoe_track_value(clip, track, channel, first + 2), 0};
    return (zoe_root){.yaw_radians =
                          2 * zoe_atan2(zoe_track_value(clip, track, channel, first + 1),
                                        zoe_track_value(clip, track, channel, first + 3))};
}

static void add_channel(zoe_root *root, const zoe_clip *clip, const zoe_track *track,
                        uint32_t channel, float seconds)
{
    const float *times = clip->times + track->first_time;
    uint32_t key = 0, next = track->key_count;
    while (next - key > 1) {
        const uint32_t middle = (key + next) / 2;
        *(seconds < times[middle] ? &next : &key) = middle;
    }
    const bool holds =
        next == track->key_count || !(seconds > times[key]) || track->interpolation == ZOE_STEP;
    const float t = holds ? 0 : (seconds - times[key]) / (times[next] - times[key]);
    const zoe_root from = key_of(clip, track, channel, key);
    const zoe_root to = holds ? from : key_of(clip, track, channel, next);
    root->x += zoe_lerp(from.x, to.x, t);
    root->z += zoe_lerp(from.z, to.z, t);
    root->yaw_radians += from.yaw_radians + t * zoe_least_turn(to.yaw_radians - from.yaw_radians);
}

zoe_root zoe_root_at(const zoe_model *model, uint32_t node, uint32_t clip, float seconds)
{
    zoe_root root = {0};
    if (node >= model->node_count || clip >= model->clip_count)
        return root;
    const zoe_clip *played = &model->clips[clip];
    for (uint32_t t = 0; t < played->track_count; t++) {
        const zoe_track *track = &played->tracks[t];
        for (uint32_t c = 0; track->path <= ZOE_PATH_ROTATION && c < track->channel_count; c++)
            if (played->targets[track->first_target + c] == node)
                add_channel(&root, played, track, c, seconds);
    }
    return root;
}

zoe_affine zoe_root_from_model(zoe_root root)
{
    zoe_affine back = root.yaw_radians == 0
                          ? ZOE_AFFINE_IDENTITY
                          : zoe_affine_placed((zoe_vec3){0, 0, 0}, -root.yaw_radians, 1);
    back.origin = zoe_affine_vector(back, (zoe_vec3){0 - root.x, 0, 0 - root.z});
    return back;
}

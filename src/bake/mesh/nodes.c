/* Adds and drops the channels of a draft. */
#include "bake/mesh/nodes.h"

#include "bake/mesh/keys.h"

#include <string.h>

void zoe_drop_channels(zoe_draft *draft, uint32_t paths)
{
    for (uint32_t c = 0; c < draft->clip_count; c++) {
        zoe_draft_clip *clip = &draft->clips[c];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < clip->channel_count; i++)
            if (!(paths >> clip->channels[i].path & 1))
                clip->channels[kept++] = clip->channels[i];
        clip->channel_count = kept;
    }
}

zoe_channel *zoe_add_channels(zoe_draft_clip *clip, uint32_t count, zoe_arena *arena)
{
    const uint32_t before = clip->channel_count;
    zoe_channel *channels = ZOE_NEW(arena, zoe_channel, before + count);
    if (!channels)
        return NULL;
    for (uint32_t i = 0; i < before; i++)
        channels[i] = clip->channels[i];
    clip->channels = channels;
    clip->channel_count += count;
    return channels + before;
}

bool zoe_fill_channels(zoe_channel *channels, uint32_t path_count, uint32_t node,
                       const zoe_transform *transforms, const zoe_timeline *timeline, uint32_t clip,
                       zoe_arena *arena)
{
    const uint32_t first = timeline->starts[clip], count = timeline->starts[clip + 1] - first;
    for (zoe_path path = 0; path < path_count; path++) {
        const uint32_t width = zoe_path_components(path);
        float *values = ZOE_TAKE(arena, float, (size_t)count *width);
        if (!values)
            return false;
        channels[path] =
            (zoe_channel){path, ZOE_LINEAR, node, count, timeline->times + first, values};
        zoe_quat last = ZOE_QUAT_IDENTITY;
        for (uint32_t k = 0; k < count; k++) {
            zoe_transform key = transforms[first + k];
            /* q and -q are one rotation, but not every engine takes the short way between keys. */
            const zoe_quat q = key.rotation;
            last = zoe_quat_dot(q, last) < 0 ? (zoe_quat){-q.x, -q.y, -q.z, -q.w} : q;
            const void *fields[] = {&key.translation, &last, &key.scale};
            memcpy(values + (size_t)k * width, fields[path], width * sizeof(float));
        }
    }
    return true;
}

bool zoe_root_channel(zoe_channel *channel, const zoe_root_path *root_path, zoe_path path,
                      uint32_t node, float tolerance, zoe_arena *arena)
{
    const uint32_t count = root_path->count, width = zoe_path_components(path);
    float *times = ZOE_TAKE(arena, float, count);
    float *values = ZOE_TAKE(arena, float, (size_t)count *width);
    uint32_t *kept = ZOE_TAKE(arena, uint32_t, count);
    if (!times || !values || !kept)
        return false;
    for (uint32_t k = 0; k < count; k++) {
        const zoe_root root = root_path->keys[k];
        const zoe_vec3 translation = {root.x, 0, root.z};
        const zoe_quat rotation = root.yaw_radians == 0
                                      ? ZOE_QUAT_IDENTITY
                                      : zoe_quat_from_axis((zoe_vec3){0, 1, 0}, root.yaw_radians);
        const void *fields[] = {&translation, &rotation};
        times[k] = zoe_root_path_time(root_path, k);
        memcpy(values + (size_t)k * width, fields[path == ZOE_PATH_ROTATION],
               width * sizeof *values);
    }
    const zoe_curve curve = {
        .path = path, .key_count = count, .width = width, .times = times, .values = values};
    *channel = (zoe_channel){path,  ZOE_LINEAR, node, zoe_curve_reduce(&curve, tolerance, kept),
                             times, values};
    for (uint32_t k = 0; k < channel->key_count; k++) {
        times[k] = times[kept[k]];
        memmove(values + (size_t)k * width, values + (size_t)kept[k] * width,
                width * sizeof *values);
    }
    return true;
}

/* New channels for a draft's nodes, and the tags that stand in for a skeleton that has gone. */
#include "bake/mesh/nodes.h"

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

/* ---- Tags ---- */

enum { TAG_PATHS = 3, TAG_NUMBERS = sizeof(zoe_transform) / sizeof(float) };

typedef struct tagging {
    const zoe_model *source;
    const zoe_timeline *timeline;
    uint32_t tag_count;
    uint32_t *nodes;           /* of the source */
    zoe_transform *transforms; /* [tag][moment] */
} tagging;

/* Job 0 is the rest pose, and job c + 1 is clip c. */
static bool follow_locators(void *context, uint32_t job, zoe_worker *worker)
{
    const tagging *t = context;
    const zoe_timeline *timeline = t->timeline;
    zoe_actor actor;
    if (!zoe_actor_create(&actor, t->source, &worker->scratch))
        return false;
    for (uint32_t m = job ? timeline->starts[job - 1] : 0; m < timeline->starts[job]; m++) {
        zoe_actor_pose_clip(&actor, timeline->moments[m].clip, timeline->moments[m].seconds,
                            worker->simd);
        for (uint32_t tag = 0; tag < t->tag_count; tag++)
            t->transforms[(size_t)tag * timeline->count + m] =
                zoe_transform_from_affine(zoe_actor_locator(&actor, t->nodes[tag]));
    }
    return true;
}

/* Taking a matrix apart leaves noise in the scale, which would cost a channel to store. */
static void settle_scale(zoe_transform *transforms, uint32_t count)
{
    const zoe_vec3 rest = transforms[0].scale;
    for (uint32_t m = 1; m < count; m++)
        if (zoe_vec3_distance(transforms[m].scale, rest) < 1e-4f * zoe_vec3_length(rest))
            transforms[m].scale = rest;
}

static bool key_tags(zoe_draft *draft, const tagging *t, uint32_t clip,
                     zoe_interpolation interpolation)
{
    const uint32_t count = t->tag_count * TAG_PATHS;
    zoe_channel *channels = zoe_add_channels(&draft->clips[clip], count, &draft->arena);
    if (!channels)
        return false;
    for (uint32_t tag = 0; tag < t->tag_count; tag++)
        if (!zoe_fill_channels(channels + tag * TAG_PATHS, TAG_PATHS, tag,
                               t->transforms + (size_t)tag * t->timeline->count, t->timeline, clip,
                               &draft->arena))
            return false;
    for (uint32_t i = 0; i < count; i++)
        channels[i].interpolation = interpolation;
    return true;
}

bool zoe_keep_tags(zoe_baker *baker, const zoe_timeline *timeline, zoe_interpolation interpolation)
{
    zoe_draft *draft = &baker->draft;
    const zoe_model *source = baker->source;
    tagging t = {source, timeline, 0, ZOE_TAKE(&baker->task.arena, uint32_t, source->node_count)};
    if (!t.nodes)
        return zoe_baker_fail_memory(baker);
    for (uint32_t n = 0; n < source->node_count; n++)
        if (source->nodes[n].locator)
            t.nodes[t.tag_count++] = n;
    zoe_drop_channels(draft, ~(1u << ZOE_PATH_WEIGHT));
    draft->node_count = t.tag_count;
    if (t.tag_count == 0)
        return true;

    if ((uint64_t)t.tag_count * timeline->count * TAG_NUMBERS > ZOE_MAX_KEY_VALUES)
        return zoe_fail(baker->task.error, ZOE_PAST_LIMIT,
                        "%u locators need too many keys: choose a --clip", (unsigned)t.tag_count);
    t.transforms =
        ZOE_TAKE(&baker->task.arena, zoe_transform, (size_t)t.tag_count * timeline->count);
    if (!t.transforms)
        return zoe_baker_fail_memory(baker);
    if (!zoe_task_run(&baker->task, follow_locators, &t, source->clip_count + 1, 0.05f))
        return false;
    for (uint32_t tag = 0; tag < t.tag_count; tag++) {
        zoe_transform *transforms = t.transforms + (size_t)tag * timeline->count;
        settle_scale(transforms, timeline->count);
        draft->nodes[tag] =
            (zoe_node){source->nodes[t.nodes[tag]].name, ZOE_NONE, transforms[0], true};
    }
    for (uint32_t c = 0; c < draft->clip_count; c++)
        if (!key_tags(draft, &t, c, interpolation))
            return zoe_baker_fail_memory(baker);
    return true;
}

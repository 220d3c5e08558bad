/* The nodes of a bake that has no skeleton: tags (as in Quake 3) in place of the locators, and the
 * two nodes of root motion. */
#include "bake/mesh/nodes.h"

#define CARRIER_TOLERANCE 2e-4f /* in radians, and as a share of the diagonal */

enum { TAG_PATHS = 3, TAG_NUMBERS = sizeof(zoe_transform) / sizeof(float) };

typedef struct tagging {
    const zoe_model *source;
    const zoe_timeline *timeline;
    uint32_t first_tag, tag_count; /* among the nodes of the draft */
    uint32_t *nodes;               /* of the source */
    zoe_transform *transforms;     /* [tag][moment] */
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
        actor.world_from_model = zoe_root_from_model(timeline->moments[m].root);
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
        if (!zoe_fill_channels(channels + tag * TAG_PATHS, TAG_PATHS, t->first_tag + tag,
                               t->transforms + (size_t)tag * t->timeline->count, t->timeline, clip,
                               &draft->arena))
            return false;
    for (uint32_t i = 0; i < count; i++)
        channels[i].interpolation = interpolation;
    return true;
}

/* ---- Root motion ---- */

bool zoe_take_root_motion(zoe_baker *baker, zoe_timeline *timeline, zoe_root_parts parts)
{
    const zoe_model *source = baker->whole_source;
    const zoe_bake_options *options = baker->task.options;
    /* Moving a source's own frames or targets would only round them again. */
    if (source->technique == options->technique && zoe_model_root_carrier(source) == ZOE_NONE)
        return true;
    const uint32_t count = baker->source->clip_count;
    const uint32_t *clips = options->clips.count ? options->clips.clips : NULL;
    zoe_root_path *paths = ZOE_TAKE(&baker->task.arena, zoe_root_path, count);
    if (!paths || !zoe_root_paths_find(paths, source, clips, count, parts, &baker->task.arena))
        return zoe_baker_fail_memory(baker);
    for (uint32_t c = 0; c < count; c++) {
        if (paths[c].count)
            timeline->paths = paths;
        for (uint32_t m = timeline->starts[c]; m < timeline->starts[c + 1]; m++)
            timeline->moments[m].root = zoe_root_path_at(&paths[c], timeline->moments[m].seconds);
    }
    return true;
}

static bool key_carrier(zoe_baker *baker, const zoe_root_path *path, zoe_draft_clip *clip)
{
    zoe_arena *arena = &baker->draft.arena;
    if (path->count == 0)
        return true;
    zoe_channel *channels = zoe_add_channels(clip, 2, arena);
    return channels &&
           zoe_root_channel(&channels[0], path, ZOE_PATH_TRANSLATION, 0,
                            CARRIER_TOLERANCE * baker->diagonal, arena) &&
           zoe_root_channel(&channels[1], path, ZOE_PATH_ROTATION, 0, CARRIER_TOLERANCE, arena);
}

/* Drops the channels of all nodes but one, which gets a new number. */
static void keep_channels_of(zoe_draft *draft, uint32_t node, uint32_t number)
{
    for (zoe_draft_clip *clip = draft->clips; clip < draft->clips + draft->clip_count; clip++) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < clip->channel_count; i++) {
            zoe_channel channel = clip->channels[i];
            if (channel.path != ZOE_PATH_WEIGHT && channel.target != node)
                continue;
            channel.target = channel.path == ZOE_PATH_WEIGHT ? channel.target : number;
            clip->channels[kept++] = channel;
        }
        clip->channel_count = kept;
    }
}

/* ---- All nodes ---- */

static bool add_tags(zoe_baker *baker, tagging *t, zoe_interpolation interpolation)
{
    zoe_draft *draft = &baker->draft;
    const uint32_t moments = t->timeline->count;
    if ((uint64_t)t->tag_count * moments * TAG_NUMBERS > ZOE_MAX_KEY_VALUES)
        return zoe_fail(baker->task.error, ZOE_PAST_LIMIT,
                        "%u locators need too many keys: choose a --clip", (unsigned)t->tag_count);
    t->transforms = ZOE_TAKE(&baker->task.arena, zoe_transform, (size_t)t->tag_count * moments);
    if (!t->transforms)
        return zoe_baker_fail_memory(baker);
    if (!zoe_task_run(&baker->task, follow_locators, t, t->source->clip_count + 1, 0.05f))
        return false;
    for (uint32_t tag = 0; tag < t->tag_count; tag++) {
        zoe_transform *transforms = t->transforms + (size_t)tag * moments;
        settle_scale(transforms, moments);
        draft->nodes[t->first_tag + tag] = (zoe_node){
            t->source->nodes[t->nodes[tag]].name, t->first_tag ? 0 : ZOE_NONE, transforms[0], true};
    }
    for (uint32_t c = 0; c < draft->clip_count; c++)
        if (!key_tags(draft, t, c, interpolation))
            return zoe_baker_fail_memory(baker);
    return true;
}

bool zoe_keep_tags(zoe_baker *baker, const zoe_timeline *timeline, zoe_interpolation interpolation)
{
    zoe_draft *draft = &baker->draft;
    const zoe_model *source = baker->source;
    const uint32_t record = zoe_model_root_record(source);
    tagging t = {.source = source,
                 .timeline = timeline,
                 .first_tag = timeline->paths != NULL,
                 .nodes = ZOE_TAKE(&baker->task.arena, uint32_t, source->node_count)};
    draft->nodes = ZOE_TAKE(&draft->arena, zoe_node, source->node_count + 1);
    if (!t.nodes || !draft->nodes)
        return zoe_baker_fail_memory(baker);
    for (uint32_t n = 0; n < source->node_count; n++)
        if (source->nodes[n].locator && n != record)
            t.nodes[t.tag_count++] = n;

    draft->node_count = t.first_tag + t.tag_count;
    keep_channels_of(draft, record, draft->node_count);
    if (record != ZOE_NONE)
        draft->nodes[draft->node_count++] = source->nodes[record];
    if (timeline->paths) {
        draft->nodes[0] = (zoe_node){ZOE_ROOT_CARRIER, ZOE_NONE, ZOE_TRANSFORM_IDENTITY};
        for (uint32_t p = 0; p < draft->part_count; p++)
            draft->parts[p].node = 0;
        for (uint32_t c = 0; c < draft->clip_count; c++)
            if (!key_carrier(baker, &timeline->paths[c], &draft->clips[c]))
                return zoe_baker_fail_memory(baker);
    }
    return t.tag_count == 0 || add_tags(baker, &t, interpolation);
}

/* Edits to a draft's nodes and their channels. */
#include "bake/baker.h"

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

enum { TAG_PATHS = 3 };

typedef struct tagging {
    const zoe_model *source;
    const zoe_timeline *timeline;
    uint32_t tag_count;
    uint32_t *nodes;           /* of the source */
    zoe_transform *transforms; /* [tag][moment] */
} tagging;

/* Job 0 is the rest pose, and job c + 1 is clip c. */
static bool follow_locators(void *context, uint32_t job, zoe_desk *desk)
{
    const tagging *t = context;
    const zoe_timeline *timeline = t->timeline;
    zoe_actor actor;
    if (!zoe_actor_create(&actor, t->source, &desk->scratch))
        return false;
    for (uint32_t m = job ? timeline->starts[job - 1] : 0; m < timeline->starts[job]; m++) {
        zoe_actor_pose_clip(&actor, timeline->moments[m].clip, timeline->moments[m].seconds,
                            desk->simd);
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
        return zoe_baker_starved(baker);
    for (uint32_t n = 0; n < source->node_count; n++)
        if (source->nodes[n].locator)
            t.nodes[t.tag_count++] = n;
    zoe_drop_channels(draft, ~(1u << ZOE_PATH_WEIGHT));
    draft->node_count = t.tag_count;
    if (t.tag_count == 0)
        return true;

    if ((uint64_t)t.tag_count * timeline->count * 10 > ZOE_MAX_KEY_VALUES)
        return zoe_fail(baker->task.error, ZOE_PAST_LIMIT,
                        "%u locators need too many keys: choose a --clip", (unsigned)t.tag_count);
    t.transforms =
        ZOE_TAKE(&baker->task.arena, zoe_transform, (size_t)t.tag_count * timeline->count);
    if (!t.transforms)
        return zoe_baker_starved(baker);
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
            return zoe_baker_starved(baker);
    return true;
}

/* ---- Pruning ---- */

/* Renumbers a mesh's joints in order of first use, listing each new one in `used`. */
static bool renumber_joints(zoe_draft_mesh *mesh, uint32_t *map, uint32_t *used,
                            uint32_t *used_count, zoe_arena *arena)
{
    const size_t count = (size_t)mesh->vertex_count * mesh->influence_count;
    uint16_t *joints = ZOE_NEW(arena, uint16_t, count);
    if (!joints)
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint16_t joint = mesh->joints[i];
        if (mesh->weights[i] == 0)
            continue;
        if (map[joint] == ZOE_NONE) {
            map[joint] = *used_count;
            used[(*used_count)++] = joint;
        }
        joints[i] = (uint16_t)map[joint];
    }
    mesh->joints = joints;
    return true;
}

typedef struct skin_use {
    uint32_t number; /* among the skins that are kept */
    uint32_t count, *map, *used;
    uint32_t *nodes;
} skin_use;

/* Leaves each kept skin's list of nodes in its `uses` entry, for the caller to renumber. */
static bool prune_skins(zoe_draft *draft, skin_use *uses)
{
    zoe_arena *arena = &draft->arena;
    for (uint32_t p = 0; p < draft->part_count; p++) {
        const uint32_t s = draft->parts[p].skin;
        if (s == ZOE_NONE)
            continue;
        skin_use *use = &uses[s];
        if (!use->map) {
            use->map = zoe_all_none(arena, draft->skins[s].joint_count);
            use->used = ZOE_TAKE(arena, uint32_t, draft->skins[s].joint_count);
        }
        if (!use->map || !use->used ||
            !renumber_joints(&draft->meshes[p], use->map, use->used, &use->count, arena))
            return false;
    }
    uint32_t kept = 0;
    for (uint32_t s = 0; s < draft->skin_count; s++) {
        skin_use *use = &uses[s];
        if (use->count == 0)
            continue;
        zoe_affine *joint_from_mesh = ZOE_TAKE(arena, zoe_affine, use->count);
        use->nodes = ZOE_TAKE(arena, uint32_t, use->count);
        if (!joint_from_mesh || !use->nodes)
            return false;
        for (uint32_t j = 0; j < use->count; j++) {
            joint_from_mesh[j] = draft->skins[s].joint_from_mesh[use->used[j]];
            use->nodes[j] = draft->skins[s].nodes[use->used[j]];
        }
        use->number = kept;
        draft->skins[kept++] = (zoe_skin){use->count, use->nodes, joint_from_mesh};
    }
    draft->skin_count = kept;
    for (uint32_t p = 0; p < draft->part_count; p++) {
        zoe_part *part = &draft->parts[p];
        if (part->skin != ZOE_NONE)
            *part = (zoe_part){p, ZOE_NONE, uses[part->skin].number, part->first_weight};
    }
    return true;
}

/* Fills `map`, all ZOE_NONE before, with the new number of each node that is needed. */
static void keep_needed_nodes(zoe_draft *draft, uint32_t *map)
{
    for (uint32_t p = 0; p < draft->part_count; p++)
        if (draft->parts[p].node != ZOE_NONE)
            map[draft->parts[p].node] = 0;
    for (uint32_t s = 0; s < draft->skin_count; s++)
        for (uint32_t j = 0; j < draft->skins[s].joint_count; j++)
            map[draft->skins[s].nodes[j]] = 0;
    for (uint32_t n = draft->node_count; n-- > 0;) {
        if (draft->nodes[n].locator)
            map[n] = 0;
        if (map[n] != ZOE_NONE && draft->nodes[n].parent != ZOE_NONE)
            map[draft->nodes[n].parent] = 0;
    }
    uint32_t kept = 0;
    for (uint32_t n = 0; n < draft->node_count; n++) {
        if (map[n] == ZOE_NONE)
            continue;
        zoe_node node = draft->nodes[n];
        if (node.parent != ZOE_NONE)
            node.parent = map[node.parent];
        map[n] = kept;
        draft->nodes[kept++] = node;
    }
    draft->node_count = kept;
}

bool zoe_prune_nodes(zoe_baker *baker)
{
    zoe_draft *draft = &baker->draft;
    const uint32_t skin_count = draft->skin_count;
    skin_use *uses = ZOE_NEW(&baker->task.arena, skin_use, skin_count);
    uint32_t *map = zoe_all_none(&baker->task.arena, draft->node_count);
    if (!uses || !map || !prune_skins(draft, uses))
        return zoe_baker_starved(baker);
    keep_needed_nodes(draft, map);

    for (uint32_t s = 0; s < skin_count; s++)
        for (uint32_t j = 0; j < uses[s].count; j++)
            uses[s].nodes[j] = map[uses[s].nodes[j]];
    for (uint32_t p = 0; p < draft->part_count; p++)
        if (draft->parts[p].node != ZOE_NONE)
            draft->parts[p].node = map[draft->parts[p].node];
    for (uint32_t c = 0; c < draft->clip_count; c++) {
        zoe_draft_clip *clip = &draft->clips[c];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < clip->channel_count; i++) {
            zoe_channel channel = clip->channels[i];
            if (channel.path != ZOE_PATH_WEIGHT)
                channel.target = map[channel.target];
            if (channel.target != ZOE_NONE)
                clip->channels[kept++] = channel;
        }
        clip->channel_count = kept;
    }
    return true;
}

bool zoe_finish_skeleton(zoe_baker *baker)
{
    const uint32_t bits = baker->choices.bits;
    if (!zoe_merge_parts(baker) || !zoe_prune_nodes(baker) ||
        !zoe_pack_keys(baker, baker->choices.tolerance, bits && bits < 32))
        return false;
    for (uint32_t m = 0; bits && m < baker->draft.mesh_count; m++) {
        zoe_draft_mesh *mesh = &baker->draft.meshes[m];
        mesh->positions.bits = mesh->position_deltas.bits = bits;
        mesh->normals.bits = mesh->normal_deltas.bits = zoe_normal_bits(bits);
    }
    return true;
}

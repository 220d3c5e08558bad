/* Retargeting in model space. Each joint of the target turns away from its rest pose as its match
 * turns away from its own. So the rigs may differ in their joints' axes, their units, their bone
 * lengths and the helper nodes between their joints. Movement that is not a turn, such as the
 * travel of the hips, is scaled by the ratio of the legs' lengths. */
#include "bake/prepare/retarget.h"

#include "asset/build.h"
#include "bake/prepare/channels.h"

#include <string.h>

#define ENOUGH_JOINTS 6u   /* to draw a conclusion about the shape of a rig */
#define SAME_TURN 0.99965f /* the cosine of half of three degrees */
#define NOISE 1e-5f

typedef struct rig {
    const zoe_draft *draft;
    zoe_transform *locals;
    zoe_affine *rest, *now; /* model_from_node */
} rig;

struct zoe_retargeter {
    rig target, source;
    zoe_arena *scratch;
    const uint32_t *matches;
    uint32_t *order;   /* of the target's nodes, parents first */
    uint32_t *anchors; /* for each of them, its nearest ancestor that has a match, or ZOE_NONE */
    uint32_t hips, foot;
    zoe_quat facing; /* turns the source's model space into the target's */
    float ratio;     /* of the target's size to the source's */
    float leg;       /* of the target */
    bool identical;  /* the channels can be copied as they are */
    bool absolute;   /* the joints' axes agree, but the rest poses cannot be compared */
};

static bool is_matched(const zoe_retargeter *r, uint32_t node)
{
    return node != ZOE_NONE && r->matches[node] != ZOE_NONE;
}

static zoe_quat rotation_of(zoe_affine m)
{
    return zoe_transform_from_affine(m).rotation;
}

static zoe_affine rotation_matrix(zoe_quat q)
{
    return zoe_affine_from_transform((zoe_transform){{0, 0, 0}, q, {1, 1, 1}});
}

static zoe_affine parent_matrix(const rig *of, const zoe_affine *matrices, uint32_t node)
{
    const uint32_t parent = of->draft->nodes[node].parent;
    return parent == ZOE_NONE ? ZOE_AFFINE_IDENTITY : matrices[parent];
}

/* ---- Comparing the rigs ---- */

static bool create_rig(rig *made, const zoe_draft *draft, const uint32_t *order, zoe_arena *arena)
{
    const uint32_t count = draft->node_count;
    *made = (rig){draft, ZOE_NEW(arena, zoe_transform, count), ZOE_NEW(arena, zoe_affine, count),
                  ZOE_NEW(arena, zoe_affine, count)};
    if (!made->locals || !made->rest || !made->now)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t n = order ? order[i] : i;
        made->rest[n] = zoe_affine_mul(parent_matrix(made, made->rest, n),
                                       zoe_affine_from_transform(draft->nodes[n].rest));
    }
    return true;
}

/* The bone from a matched node's anchor to it, at rest: [0] in the target, [1] in the source. */
static void get_bones(const zoe_retargeter *r, uint32_t node, zoe_vec3 bones[2])
{
    const uint32_t anchor = r->anchors[node];
    bones[0] = zoe_vec3_sub(r->target.rest[node].origin, r->target.rest[anchor].origin);
    bones[1] = zoe_vec3_sub(r->source.rest[r->matches[node]].origin,
                            r->source.rest[r->matches[anchor]].origin);
}

static bool has_bone(const zoe_retargeter *r, uint32_t node)
{
    return is_matched(r, node) && r->anchors[node] != ZOE_NONE;
}

/* The hips are the first joint at which two limbs part. The foot is the lowest joint under them. */
static bool find_leg(zoe_retargeter *r)
{
    const uint32_t count = r->target.draft->node_count;
    uint32_t *children = ZOE_NEW(r->scratch, uint32_t, count);
    uint32_t *limbs = ZOE_NEW(r->scratch, uint32_t, count);
    bool *under_hips = ZOE_NEW(r->scratch, bool, count);
    if (!children || !limbs || !under_hips)
        return false;
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t n = r->order[i];
        if (has_bone(r, n)) {
            children[r->anchors[n]]++;
            limbs[r->anchors[n]] += children[n] > 0;
        }
    }
    r->hips = r->foot = ZOE_NONE;
    float lowest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t n = r->order[i];
        if (r->hips == ZOE_NONE && limbs[n] >= 2 && r->target.rest[n].origin.y != 0)
            r->hips = n;
        under_hips[n] = n == r->hips || (has_bone(r, n) && under_hips[r->anchors[n]]);
        if (under_hips[n] && r->target.rest[n].origin.y < lowest) {
            lowest = r->target.rest[n].origin.y;
            r->foot = n;
        }
    }
    return true;
}

static void add_lengths(const zoe_retargeter *r, uint32_t node, float sums[2])
{
    zoe_vec3 bones[2];
    get_bones(r, node, bones);
    sums[0] += zoe_vec3_length(bones[0]);
    sums[1] += zoe_vec3_length(bones[1]);
}

/* A rig without legs is measured by all its bones, and one without bones by its scale. */
static void find_ratio(zoe_retargeter *r)
{
    const uint32_t count = r->target.draft->node_count;
    float sums[2] = {0};
    for (uint32_t n = r->foot; n != r->hips; n = r->anchors[n])
        add_lengths(r, n, sums);
    for (uint32_t n = 0; r->foot == r->hips && n < count; n++)
        if (has_bone(r, n))
            add_lengths(r, n, sums);
    r->leg = sums[0];
    for (uint32_t n = 0; !(sums[0] > 0 && sums[1] > 0) && n < count; n++)
        if (is_matched(r, n)) {
            sums[0] = zoe_vec3_length(r->target.rest[n].origin);
            sums[1] = zoe_vec3_length(r->source.rest[r->matches[n]].origin);
        }
    r->ratio = sums[0] > 0 && sums[1] > 0 ? sums[0] / sums[1] : 1;
}

/* The sum of the squared distances between the bones, once the source's are turned. */
static float misfit(const zoe_retargeter *r, zoe_quat facing)
{
    float sum = 0;
    for (uint32_t n = 0; n < r->target.draft->node_count; n++) {
        if (!has_bone(r, n))
            continue;
        zoe_vec3 bones[2];
        get_bones(r, n, bones);
        const zoe_vec3 gap =
            zoe_vec3_add_scaled(bones[0], zoe_quat_rotate(facing, bones[1]), -r->ratio);
        sum += zoe_vec3_dot(gap, gap);
    }
    return sum;
}

/* Files disagree on which way is up and which is forward. Quarter turns cover the conventions. */
static void find_facing(zoe_retargeter *r)
{
    static const float tilts[] = {0, -0.5f * ZOE_PI, 0.5f * ZOE_PI};
    float least = 0.6f * misfit(r, ZOE_QUAT_IDENTITY);
    for (uint32_t i = 1; i < 4 * ZOE_COUNT(tilts); i++) {
        const zoe_quat turn =
            zoe_quat_mul(zoe_quat_from_axis((zoe_vec3){0, 1, 0}, (float)(i % 4) * 0.5f * ZOE_PI),
                         zoe_quat_from_axis((zoe_vec3){1, 0, 0}, tilts[i / 4]));
        const float sum = misfit(r, turn);
        if (sum < least) {
            least = sum;
            r->facing = turn;
        }
    }
}

/* Some exporters store a frame of the clip where the rest pose should be. The sign is that the
 * bones are the same when seen from their own joints, while many joints are turned differently. */
static void compare_poses(zoe_retargeter *r)
{
    uint32_t bone_count = 0, same_bones = 0, turned = 0;
    for (uint32_t n = 0; n < r->target.draft->node_count; n++) {
        if (!has_bone(r, n))
            continue;
        const uint32_t anchor = r->anchors[n];
        const zoe_quat ours = zoe_quat_inverse(rotation_of(r->target.rest[anchor]));
        const zoe_quat theirs = zoe_quat_inverse(rotation_of(r->source.rest[r->matches[anchor]]));
        zoe_vec3 bones[2];
        get_bones(r, n, bones);
        const zoe_vec3 gap = zoe_vec3_add_scaled(zoe_quat_rotate(ours, bones[0]),
                                                 zoe_quat_rotate(theirs, bones[1]), -r->ratio);
        bone_count++;
        same_bones += zoe_vec3_length(gap) <= 0.02f * zoe_vec3_length(bones[0]) + NOISE * r->leg;
        turned +=
            fabsf(zoe_quat_dot(zoe_quat_mul(ours, rotation_of(r->target.rest[n])),
                               zoe_quat_mul(theirs, rotation_of(r->source.rest[r->matches[n]])))) <
            SAME_TURN;
    }
    r->absolute =
        4 * same_bones >= 3 * bone_count && turned >= ENOUGH_JOINTS && 5 * turned > bone_count;
    if (!r->absolute && bone_count >= ENOUGH_JOINTS)
        find_facing(r);
}

static bool nearly_equal(zoe_affine a, zoe_affine b, float size)
{
    const float axes =
        zoe_vec3_distance(a.x, b.x) + zoe_vec3_distance(a.y, b.y) + zoe_vec3_distance(a.z, b.z);
    return axes <= NOISE * zoe_vec3_length(a.x) &&
           zoe_vec3_distance(a.origin, b.origin) <= NOISE * size;
}

static bool are_identical(const zoe_retargeter *r)
{
    for (uint32_t n = 0; n < r->target.draft->node_count; n++) {
        if (!is_matched(r, n))
            continue;
        const zoe_node *ours = &r->target.draft->nodes[n];
        const zoe_node *theirs = &r->source.draft->nodes[r->matches[n]];
        const bool same_parent = ours->parent == ZOE_NONE || theirs->parent == ZOE_NONE
                                     ? ours->parent == theirs->parent
                                     : r->matches[ours->parent] == theirs->parent;
        if (!same_parent || !nearly_equal(r->target.rest[n], r->source.rest[r->matches[n]], r->leg))
            return false;
    }
    return true;
}

zoe_retargeter *zoe_retargeter_create(const zoe_draft *target, const zoe_draft *source,
                                      const uint32_t *matches, zoe_arena *scratch)
{
    zoe_error ignored = {0}; /* the draft is checked, so only memory can fail */
    const uint32_t *ranks = zoe_draft_rank_nodes(target, scratch, &ignored);
    zoe_retargeter *r = ZOE_NEW(scratch, zoe_retargeter, 1);
    uint32_t *order = ZOE_NEW(scratch, uint32_t, target->node_count);
    uint32_t *anchors = ZOE_NEW(scratch, uint32_t, target->node_count);
    if (!ranks || !r || !order || !anchors)
        return NULL;
    *r = (zoe_retargeter){.scratch = scratch,
                          .matches = matches,
                          .order = order,
                          .anchors = anchors,
                          .facing = ZOE_QUAT_IDENTITY};
    for (uint32_t n = 0; n < target->node_count; n++)
        order[ranks[n]] = n;
    for (uint32_t i = 0; i < target->node_count; i++) {
        const uint32_t parent = target->nodes[order[i]].parent;
        anchors[order[i]] = parent == ZOE_NONE || is_matched(r, parent) ? parent : anchors[parent];
    }
    if (!create_rig(&r->target, target, order, scratch) ||
        !create_rig(&r->source, source, NULL, scratch) || !find_leg(r))
        return NULL;
    find_ratio(r);
    compare_poses(r);
    r->identical = are_identical(r);
    return r;
}

/* ---- One pose ---- */

/* Animated scale is left out here, since it may be zero. It is carried over as a factor. */
static void pose_source(zoe_retargeter *r, const zoe_draft_clip *clip, float seconds)
{
    rig *source = &r->source;
    zoe_draft_pose(source->draft, clip, seconds, source->locals);
    for (uint32_t n = 0; n < source->draft->node_count; n++) {
        zoe_transform local = source->locals[n];
        local.scale = source->draft->nodes[n].rest.scale;
        source->now[n] =
            zoe_affine_mul(parent_matrix(source, source->now, n), zoe_affine_from_transform(local));
    }
}

static zoe_quat turn_from_rest(const rig *of, uint32_t node)
{
    return zoe_quat_mul(rotation_of(of->now[node]), zoe_quat_inverse(rotation_of(of->rest[node])));
}

/* True if only turns lie between two of the source's nodes. A bone of the target then keeps its
 * length, even if it stands for several bones of the source. */
static bool is_rigid_chain(const rig *source, uint32_t node, uint32_t ancestor)
{
    for (; node != ancestor && node != ZOE_NONE; node = source->draft->nodes[node].parent)
        if (zoe_vec3_distance(source->locals[node].translation,
                              source->draft->nodes[node].rest.translation) > 0)
            return false;
    return node == ancestor;
}

/* How far the node must move in model space, from where its parent has carried it. */
static zoe_vec3 displacement(const zoe_retargeter *r, uint32_t node, zoe_vec3 carried)
{
    const rig *source = &r->source;
    const uint32_t match = r->matches[node], anchor = r->anchors[node];
    zoe_vec3 now = source->now[match].origin, rest = source->rest[match].origin;
    if (anchor != ZOE_NONE) {
        const uint32_t base = r->matches[anchor];
        if (!r->absolute && is_rigid_chain(source, match, base))
            return (zoe_vec3){0, 0, 0};
        now = zoe_vec3_sub(now, source->now[base].origin);
        rest = zoe_quat_rotate(turn_from_rest(source, base),
                               zoe_vec3_sub(rest, source->rest[base].origin));
        carried = zoe_vec3_sub(carried, r->target.now[anchor].origin);
    }
    if (r->absolute)
        return zoe_vec3_sub(zoe_vec3_scale(now, r->ratio), carried);
    return zoe_vec3_scale(zoe_quat_rotate(r->facing, zoe_vec3_sub(now, rest)), r->ratio);
}

static float scale_like(float ours, float now, float rest)
{
    return rest == 0 ? now : ours * (now / rest);
}

static void pose_target(zoe_retargeter *r, float hips_drop)
{
    rig *target = &r->target;
    for (uint32_t i = 0; i < target->draft->node_count; i++) {
        const uint32_t n = r->order[i], match = r->matches[n];
        const zoe_affine model_from_parent = parent_matrix(target, target->now, n);
        zoe_transform local = target->draft->nodes[n].rest;
        zoe_vec3 scale = local.scale;
        if (match != ZOE_NONE) {
            const zoe_affine parent_from_model = zoe_affine_inverse(model_from_parent);
            const zoe_quat turn =
                r->absolute
                    ? zoe_quat_mul(rotation_of(r->source.now[match]),
                                   zoe_quat_inverse(rotation_of(target->rest[n])))
                    : zoe_quat_mul(zoe_quat_mul(r->facing, turn_from_rest(&r->source, match)),
                                   zoe_quat_inverse(r->facing));
            /* The same turn, as the parent sees it. The node's own scale does not come into it. */
            const zoe_quat local_turn = rotation_of(zoe_affine_mul(
                parent_from_model,
                zoe_affine_mul(rotation_matrix(turn), parent_matrix(target, target->rest, n))));
            zoe_vec3 move =
                displacement(r, n, zoe_affine_point(model_from_parent, local.translation));
            move.y -= n == r->hips ? hips_drop : 0;
            local.rotation = zoe_quat_normalize(zoe_quat_mul(local_turn, local.rotation));
            local.translation =
                zoe_vec3_add(local.translation, zoe_affine_vector(parent_from_model, move));
            const zoe_vec3 now = r->source.locals[match].scale;
            const zoe_vec3 rest = r->source.draft->nodes[match].rest.scale;
            scale =
                (zoe_vec3){scale_like(scale.x, now.x, rest.x), scale_like(scale.y, now.y, rest.y),
                           scale_like(scale.z, now.z, rest.z)};
        }
        target->now[n] = zoe_affine_mul(model_from_parent, zoe_affine_from_transform(local));
        target->locals[n] = (zoe_transform){local.translation, local.rotation, scale};
    }
}

/* The rest pose of a BVH file has the hips at the origin and the feet below the floor, while its
 * clip stands on the floor. That rise is not motion. */
static float find_hips_drop(zoe_retargeter *r, const zoe_draft_clip *clip)
{
    if (r->foot == r->hips || r->absolute)
        return 0;
    pose_source(r, clip, 0);
    const uint32_t foot = r->matches[r->foot];
    const float rest = r->ratio * zoe_quat_rotate(r->facing, r->source.rest[foot].origin).y;
    const float now = r->ratio * zoe_quat_rotate(r->facing, r->source.now[foot].origin).y;
    return rest < -0.5f * r->leg && now > 0.5f * rest ? -rest : 0;
}

/* ---- One clip ---- */

void zoe_copy_channel(const zoe_channel *channel, uint32_t target, zoe_draft_clip *to,
                      zoe_arena *arena)
{
    zoe_channel *copy = &to->channels[to->channel_count++];
    *copy = *channel;
    copy->target = target;
    copy->times = ZOE_COPY(arena, channel->times, channel->key_count);
    copy->values =
        ZOE_COPY(arena, channel->values,
                 (size_t)channel->key_count * zoe_key_size(channel->path, channel->interpolation));
}

static const void *field_of(const zoe_transform *transform, zoe_path path)
{
    const void *fields[] = {&transform->translation, &transform->rotation, &transform->scale};
    return fields[path];
}

/* Adds the channel unless it only repeats the rest value. `keys` is one node's, in time order. */
static void add_channel(zoe_channel channel, const zoe_transform *keys, const zoe_transform *rest,
                        zoe_draft_clip *to, zoe_arena *arena)
{
    const size_t width = zoe_path_components(channel.path);
    const float *resting = field_of(rest, channel.path);
    float size = 0, change = 0;
    for (size_t i = 0; i < width; i++) {
        size += fabsf(resting[i]);
        for (uint32_t k = 0; k < channel.key_count; k++)
            change = zoe_max(
                change, fabsf(((const float *)field_of(&keys[k], channel.path))[i] - resting[i]));
    }
    if (change <= NOISE * size)
        return;
    channel.values = ZOE_TAKE(arena, float, width *channel.key_count);
    for (uint32_t k = 0; channel.values && k < channel.key_count; k++)
        memcpy(channel.values + k * width, field_of(&keys[k], channel.path), width * sizeof(float));
    to->channels[to->channel_count++] = channel;
}

static bool resample(zoe_retargeter *r, const zoe_draft_clip *from, zoe_draft_clip *to,
                     zoe_arena *arena, zoe_error *error)
{
    const zoe_draft *target = r->target.draft;
    uint32_t count;
    float *times = zoe_merge_key_times(from->channels, from->channel_count, from->duration_seconds,
                                       &count, r->scratch);
    if (!times)
        return zoe_fail_memory(error);
    if ((uint64_t)count * target->node_count * (sizeof(zoe_transform) / sizeof(float)) >
        ZOE_MAX_KEY_VALUES)
        return zoe_fail(error, ZOE_PAST_LIMIT, "'%.60s' has too many keys to retarget", from->name);
    zoe_transform *keys = ZOE_TAKE(r->scratch, zoe_transform, (size_t)count * target->node_count);
    times = ZOE_COPY(arena, times, count);
    if (!keys || !times)
        return zoe_fail_memory(error);
    const float hips_drop = find_hips_drop(r, from);
    for (uint32_t k = 0; k < count; k++) {
        pose_source(r, from, times[k]);
        pose_target(r, hips_drop);
        for (uint32_t n = 0; n < target->node_count; n++) {
            zoe_transform *key = &keys[(size_t)n * count + k];
            *key = r->target.locals[n];
            /* q and -q are one rotation, but not every engine takes the short way between keys. */
            const zoe_quat q = key->rotation;
            if (zoe_quat_dot(q, k ? key[-1].rotation : target->nodes[n].rest.rotation) < 0)
                key->rotation = (zoe_quat){-q.x, -q.y, -q.z, -q.w};
        }
    }
    for (uint32_t n = 0; n < target->node_count; n++)
        for (zoe_path path = ZOE_PATH_TRANSLATION; path <= ZOE_PATH_SCALE; path++)
            add_channel((zoe_channel){path, ZOE_LINEAR, n, count, times}, keys + (size_t)n * count,
                        &target->nodes[n].rest, to, arena);
    return true;
}

bool zoe_retarget_clip(zoe_retargeter *r, const zoe_draft_clip *from, zoe_draft_clip *to,
                       zoe_arena *arena, zoe_error *error)
{
    const uint32_t node_count = r->target.draft->node_count;
    to->channels = ZOE_NEW(arena, zoe_channel, 3 * (size_t)node_count + from->channel_count);
    if (!to->channels)
        return zoe_fail_memory(error);
    const zoe_arena_mark mark = zoe_arena_save(r->scratch);
    if (!r->identical && !resample(r, from, to, arena, error))
        return false;
    zoe_arena_rewind(r->scratch, mark);
    for (uint32_t n = 0; r->identical && n < node_count; n++)
        for (const zoe_channel *c = from->channels; c < from->channels + from->channel_count; c++)
            if (c->path != ZOE_PATH_WEIGHT && c->target == r->matches[n])
                zoe_copy_channel(c, n, to, arena);
    return !arena->failed || zoe_fail_memory(error);
}

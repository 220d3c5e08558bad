/* Retargeting in model space. Each joint of the target turns away from its rest pose as its match
 * turns away from its own. So the rigs may differ in their joints' axes, their units, their bone
 * lengths and the helper nodes between their joints. Movement that is not a turn, such as the
 * travel of the hips, is scaled by the ratio of the legs' lengths. */
#include "bake/prepare/channels.h"
#include "bake/prepare/rig_pair.h"

#include <string.h>

/* ---- One pose ---- */

static zoe_affine rotation_matrix(zoe_quat q)
{
    return zoe_affine_from_transform((zoe_transform){{0, 0, 0}, q, {1, 1, 1}});
}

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

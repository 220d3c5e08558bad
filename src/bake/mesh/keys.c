/* Key reduction: drop the keys that interpolation would nearly give back.
 * The tolerance is a distance that vertices may move, so a shoulder, which swings a whole arm,
 * keeps more keys than a finger. Curves split at their worst key (Douglas and Peucker, 1973). */
#include "bake/mesh/keys.h"

#include "bake/mesh/parts.h"

#include <string.h>

#define LONGEST_SPAN 256u  /* keys; it bounds the quadratic worst case of splitting */
#define LOCATOR_REACH 0.3f /* of the diagonal: a sword's length, for whatever a locator holds */

static zoe_quat quat_at(const float *values)
{
    return zoe_quat_normalize((zoe_quat){values[0], values[1], values[2], values[3]});
}

/* How far `key` lies from what interpolating between two others gives. For rotations, radians. */
static float miss(const zoe_curve *curve, uint32_t from, uint32_t to, uint32_t key)
{
    const float *a = curve->values + (size_t)from * curve->width;
    const float *b = curve->values + (size_t)to * curve->width;
    const float *value = curve->values + (size_t)key * curve->width;
    const float span = curve->times[to] - curve->times[from];
    const bool holds = curve->interpolation == ZOE_STEP || span <= 0;
    const float t = holds ? 0 : (curve->times[key] - curve->times[from]) / span;

    if (curve->path == ZOE_PATH_ROTATION) {
        const zoe_quat guess = zoe_quat_slerp(quat_at(a), quat_at(b), t);
        const zoe_quat turn = zoe_quat_mul(guess, zoe_quat_inverse(quat_at(value)));
        return 2 * zoe_vec3_length((zoe_vec3){turn.x, turn.y, turn.z});
    }
    float sum = 0;
    for (uint32_t i = 0; i < curve->width; i++) {
        const float difference = zoe_lerp(a[i], b[i], t) - value[i];
        sum += curve->reach ? fabsf(difference) * curve->reach[i] : difference * difference;
    }
    return curve->reach ? sum : sqrtf(sum);
}

/* The key between two others that misses most, or ZOE_NONE if all are within the tolerance. A step
 * cannot be helped by a later key, so there the first to miss is taken. */
static uint32_t worst_key(const zoe_curve *curve, uint32_t from, uint32_t to, float tolerance)
{
    uint32_t worst = ZOE_NONE;
    for (uint32_t key = from + 1; key < to; key++) {
        const float distance = miss(curve, from, to, key);
        if (distance > tolerance && curve->interpolation == ZOE_STEP)
            return key;
        if (distance > tolerance) {
            tolerance = distance;
            worst = key;
        }
    }
    return worst;
}

static bool is_constant(const zoe_curve *curve, float tolerance)
{
    for (uint32_t key = 1; key < curve->key_count; key++)
        if (miss(curve, 0, 0, key) > tolerance)
            return false;
    return true;
}

uint32_t zoe_curve_reduce(const zoe_curve *curve, float tolerance, uint32_t *kept)
{
    uint32_t count = 0;
    kept[count++] = 0;
    if (is_constant(curve, tolerance))
        return count;
    uint32_t ends[LONGEST_SPAN], depth = 0; /* of the spans still to settle, the nearest last */
    for (uint32_t from = 0; from + 1 < curve->key_count;) {
        if (depth == 0)
            ends[depth++] = ZOE_MIN(from + LONGEST_SPAN, curve->key_count - 1);
        const uint32_t worst = worst_key(curve, from, ends[depth - 1], tolerance);
        if (worst != ZOE_NONE)
            ends[depth++] = worst;
        else
            from = kept[count++] = ends[--depth];
    }
    return count;
}

/* ---- From a vertex's tolerance to a channel's ---- */

typedef struct lever {
    float reach;           /* from the node to the farthest thing that it moves, in model units */
    uint32_t paths;        /* a bit for each that changes within some clip */
    uint32_t above, below; /* changing channels up to the root; down the longest chain */
} lever;

static void reach_to(lever *levers, const zoe_rest_pose *rest, uint32_t node, zoe_vec3 point,
                     float beyond)
{
    const float distance = zoe_vec3_distance(rest->model_from_node[node].origin, point);
    levers[node].reach = zoe_max(levers[node].reach, distance + beyond);
}

static void reach_vertices(const zoe_draft *draft, const zoe_rest_pose *rest, uint32_t p,
                           lever *levers)
{
    const zoe_part *part = &draft->parts[p];
    const zoe_draft_mesh *mesh = &draft->meshes[p];
    if (part->skin == ZOE_NONE && part->node == ZOE_NONE)
        return;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const zoe_vec3 point = zoe_affine_point(zoe_rest_model_from_mesh(rest, draft, p, v),
                                                mesh->positions.vectors[v]);
        if (part->skin == ZOE_NONE) {
            reach_to(levers, rest, part->node, point, 0);
            continue;
        }
        for (size_t i = (size_t)v * mesh->influence_count, end = i + mesh->influence_count; i < end;
             i++)
            if (mesh->weights[i] > 0)
                reach_to(levers, rest, draft->skins[part->skin].nodes[mesh->joints[i]], point, 0);
    }
}

static void measure_levers(const zoe_baker *baker, const zoe_rest_pose *rest, lever *levers)
{
    const zoe_draft *draft = &baker->draft;
    for (uint32_t p = 0; p < draft->part_count; p++)
        reach_vertices(draft, rest, p, levers);
    for (uint32_t c = 0; c < draft->clip_count; c++)
        for (uint32_t i = 0; i < draft->clips[c].channel_count; i++) {
            const zoe_channel *channel = &draft->clips[c].channels[i];
            if (channel->path != ZOE_PATH_WEIGHT && channel->key_count > 1)
                levers[channel->target].paths |= 1u << channel->path;
        }
    for (uint32_t n = 0; n < draft->node_count; n++) {
        const uint32_t parent = draft->nodes[n].parent;
        levers[n].above = (uint32_t)__builtin_popcount(levers[n].paths) +
                          (parent == ZOE_NONE ? 0 : levers[parent].above);
    }
    for (uint32_t n = draft->node_count; n-- > 0;) {
        const uint32_t parent = draft->nodes[n].parent;
        if (draft->nodes[n].locator)
            levers[n].reach = zoe_max(levers[n].reach, LOCATOR_REACH * baker->diagonal);
        if (parent == ZOE_NONE)
            continue;
        reach_to(levers, rest, parent, rest->model_from_node[n].origin, levers[n].reach);
        const uint32_t chain = levers[n].below + levers[n].above - levers[parent].above;
        levers[parent].below = ZOE_MAX(levers[parent].below, chain);
    }
}

static float largest_scale(zoe_affine m)
{
    return zoe_max(zoe_vec3_length(m.x), zoe_max(zoe_vec3_length(m.y), zoe_vec3_length(m.z)));
}

/* Errors add up along a chain, so its channels share the distance equally. */
static float channel_tolerance(const zoe_draft *draft, const zoe_rest_pose *rest,
                               const lever *levers, const zoe_channel *channel, float distance)
{
    const zoe_node *node = &draft->nodes[channel->target];
    const lever *own = &levers[channel->target];
    const float share = distance / (float)(own->above + own->below);
    float leverage = own->reach;
    if (channel->path == ZOE_PATH_TRANSLATION) {
        leverage =
            node->parent == ZOE_NONE ? 1 : largest_scale(rest->model_from_node[node->parent]);
    } else if (channel->path == ZOE_PATH_SCALE) {
        const zoe_vec3 scale = node->rest.scale;
        leverage /= zoe_min(fabsf(scale.x), zoe_min(fabsf(scale.y), fabsf(scale.z)));
    }
    /* What has no size at rest may have any size in a clip. */
    return leverage > 0 ? share / leverage : 0;
}

static bool reduce_channel(zoe_channel *channel, float tolerance, zoe_arena *arena)
{
    const uint32_t width = zoe_path_components(channel->path);
    const zoe_curve curve = {channel->path, channel->interpolation, channel->key_count,
                             width,         channel->times,         channel->values};
    uint32_t *kept = ZOE_TAKE(arena, uint32_t, channel->key_count);
    if (!kept)
        return false;
    const uint32_t count = zoe_curve_reduce(&curve, tolerance, kept);

    /* With times of its own a channel needs a track of its own, which a few keys do not pay for. */
    const size_t key_bytes = width * (channel->quantised ? sizeof(uint16_t) : sizeof(float));
    if (count > 1 &&
        sizeof(zoe_track) + count * (sizeof(float) + key_bytes) >= channel->key_count * key_bytes)
        return true;

    channel->times = ZOE_TAKE(arena, float, count);
    channel->values = ZOE_TAKE(arena, float, (size_t)count *width);
    if (!channel->times || !channel->values)
        return false;
    channel->key_count = count;
    for (uint32_t k = 0; k < count; k++) {
        channel->times[k] = curve.times[kept[k]];
        memcpy(channel->values + (size_t)k * width, curve.values + (size_t)kept[k] * width,
               width * sizeof(float));
    }
    return true;
}

bool zoe_compress_keys(zoe_baker *baker, float percent, bool quantised)
{
    zoe_draft *draft = &baker->draft;
    zoe_rest_pose rest;
    lever *levers = ZOE_NEW(&baker->task.arena, lever, draft->node_count);
    if (!levers || !zoe_rest_pose_of(baker, &rest))
        return zoe_baker_fail_memory(baker);
    if (percent > 0)
        measure_levers(baker, &rest, levers);

    const float distance = percent / 100 * baker->diagonal;
    for (uint32_t c = 0; c < draft->clip_count; c++)
        for (uint32_t i = 0; i < draft->clips[c].channel_count; i++) {
            zoe_channel *channel = &draft->clips[c].channels[i];
            channel->quantised = quantised;
            /* A cubic curve's keys were placed by an artist, and its tangents depend on them. */
            if (percent == 0 || channel->key_count < 2 || channel->path == ZOE_PATH_WEIGHT ||
                channel->interpolation == ZOE_CUBIC)
                continue;
            const float tolerance = channel_tolerance(draft, &rest, levers, channel, distance);
            if (!reduce_channel(channel, tolerance, &draft->arena))
                return zoe_baker_fail_memory(baker);
        }
    return true;
}

/* All three solvers use one operation: rotate a joint so that one point moves toward another. The
 * rotation is computed in the space of the joint's parent, so a scaled or mirrored rig needs no
 * special case. */
#include "anim/ik.h"

static bool descends(const zoe_model *model, uint32_t node, uint32_t ancestor)
{
    if (node >= model->node_count || ancestor >= node)
        return false;
    while (node != ZOE_NONE && node > ancestor)
        node = model->nodes[node].parent;
    return node == ancestor;
}

/* The square must be finite too, so that the length can be computed. */
static bool is_finite(zoe_vec3 v)
{
    return isfinite(zoe_vec3_dot(v, v));
}

static zoe_vec3 position(const zoe_pose *pose, uint32_t node)
{
    return zoe_pose_model_from_node(pose, node).origin;
}

/* Returns the transform from model space to the parent's frame, with the origin moved to the
 * node. */
static zoe_affine pivot_from_model(const zoe_pose *pose, uint32_t node)
{
    zoe_affine m =
        zoe_affine_inverse(zoe_pose_model_from_node(pose, pose->model->nodes[node].parent));
    m.origin = zoe_vec3_sub(m.origin, zoe_pose_local(pose, node).translation);
    return m;
}

static void set_rotation(zoe_pose *pose, uint32_t node, zoe_quat rotation)
{
    zoe_transform local = zoe_pose_local(pose, node);
    local.rotation = zoe_quat_normalize(rotation);
    zoe_pose_set_local(pose, node, local);
}

static void turn(zoe_pose *pose, uint32_t node, zoe_quat by)
{
    set_rotation(pose, node, zoe_quat_mul(by, zoe_pose_local(pose, node).rotation));
}

/* Rotates `node` so that its descendant moves toward the target. A bone of zero length is left as
 * it is. */
static void aim(zoe_pose *pose, uint32_t node, uint32_t descendant, zoe_vec3 target)
{
    const zoe_vec3 pivot = position(pose, node), tip = position(pose, descendant);
    const zoe_affine m = pivot_from_model(pose, node);
    turn(pose, node,
         zoe_quat_between(zoe_affine_vector(m, zoe_vec3_sub(tip, pivot)),
                          zoe_affine_vector(m, zoe_vec3_sub(target, pivot))));
}

static void fade_in(zoe_pose *pose, uint32_t node, zoe_quat before, float weight)
{
    if (!(weight >= 1))
        set_rotation(
            pose, node,
            zoe_quat_slerp(before, zoe_pose_local(pose, node).rotation, zoe_max(weight, 0)));
}

bool zoe_ik_look_at(zoe_pose *pose, uint32_t node, zoe_vec3 forward, zoe_vec3 target,
                    float max_radians, float weight)
{
    if (node >= pose->model->node_count || !is_finite(forward) || !is_finite(target))
        return false;
    const zoe_transform local = zoe_pose_local(pose, node);
    const zoe_quat by =
        zoe_quat_between(zoe_affine_vector(zoe_affine_from_transform(local), forward),
                         zoe_affine_point(pivot_from_model(pose, node), target));
    const float radians = 2 * zoe_acos(fabsf(by.w));
    turn(pose, node, by);
    fade_in(pose, node, local.rotation,
            zoe_min(weight, 1) * (radians > max_radians ? max_radians / radians : 1));
    return true;
}

/* ---- Two bones ---- */

/* Returns the direction of the part of `v` that is perpendicular to a unit axis, or zero if `v` is
 * parallel to the axis. */
static zoe_vec3 away_from(zoe_vec3 axis, zoe_vec3 v)
{
    const zoe_vec3 across = zoe_vec3_add_scaled(v, axis, -zoe_vec3_dot(v, axis));
    return zoe_vec3_length(across) > 1e-4f * zoe_vec3_length(v) ? zoe_vec3_normalize(across)
                                                                : (zoe_vec3){0, 0, 0};
}

/* Opens or closes the middle joint, in the plane where it is already bent, until the limb spans
 * the distance to the target. The law of cosines gives the angle. */
static void bend(zoe_pose *pose, zoe_limb limb, zoe_vec3 target, const zoe_vec3 *pole)
{
    const zoe_vec3 root = position(pose, limb.root), middle = position(pose, limb.middle);
    const zoe_vec3 upper = zoe_vec3_sub(middle, root);
    const zoe_vec3 lower = zoe_vec3_sub(position(pose, limb.end), middle);
    const float a = zoe_vec3_length(upper), b = zoe_vec3_length(lower);
    const float span = zoe_vec3_distance(root, target);
    if (!(a * b > 0))
        return;
    const float cosine = zoe_clamp((span * span - a * a - b * b) / (2 * a * b), -1, 1);

    /* A straight limb does not define a bending plane. */
    const zoe_vec3 along = zoe_vec3_normalize(upper);
    zoe_vec3 inward = away_from(along, lower);
    if (zoe_vec3_dot(inward, inward) == 0 && pole)
        inward = away_from(along, zoe_vec3_sub(middle, *pole));
    if (zoe_vec3_dot(inward, inward) == 0)
        inward = zoe_vec3_perpendicular(along);
    const zoe_vec3 straight_on = zoe_vec3_add_scaled(middle, along, b * cosine);
    aim(pose, limb.middle, limb.end,
        zoe_vec3_add_scaled(straight_on, inward, b * sqrtf(1 - cosine * cosine)));
}

/* Rolls the limb about the line between its ends, which stay where they are. */
static void roll(zoe_pose *pose, zoe_limb limb, zoe_vec3 pole)
{
    const zoe_affine m = pivot_from_model(pose, limb.root);
    const zoe_vec3 axis = zoe_vec3_normalize(zoe_affine_point(m, position(pose, limb.end)));
    const zoe_vec3 from = away_from(axis, zoe_affine_point(m, position(pose, limb.middle)));
    const zoe_vec3 to = away_from(axis, zoe_affine_point(m, pole));
    const float radians =
        zoe_atan2(zoe_vec3_dot(zoe_vec3_cross(from, to), axis), zoe_vec3_dot(from, to));
    turn(pose, limb.root, zoe_quat_from_axis(axis, radians));
}

bool zoe_ik_two_bone(zoe_pose *pose, zoe_limb limb, zoe_vec3 target, const zoe_vec3 *pole,
                     float weight)
{
    if (!descends(pose->model, limb.end, limb.middle) ||
        !descends(pose->model, limb.middle, limb.root) || !is_finite(target) ||
        (pole && !is_finite(*pole)))
        return false;
    const zoe_quat root = zoe_pose_local(pose, limb.root).rotation;
    const zoe_quat middle = zoe_pose_local(pose, limb.middle).rotation;
    bend(pose, limb, target, pole);
    aim(pose, limb.root, limb.end, target);
    if (pole)
        roll(pose, limb, *pole);
    fade_in(pose, limb.root, root, weight);
    fade_in(pose, limb.middle, middle, weight);
    return true;
}

/* ---- Chains, by FABRIK (Aristidou and Lasenby, 2011) ---- */

enum { MAX_PASSES = 64 };

/* The points run from the end up to the root. Bone i joins points i and i + 1. */
typedef struct chain {
    uint32_t count;
    uint32_t nodes[ZOE_MAX_CHAIN];
    zoe_vec3 points[ZOE_MAX_CHAIN];
    float lengths[ZOE_MAX_CHAIN], reach;
} chain;

static bool find_chain(const zoe_pose *pose, uint32_t root, uint32_t end, chain *c)
{
    c->count = 0;
    c->reach = 0;
    for (uint32_t node = end; c->count < ZOE_MAX_CHAIN; node = pose->model->nodes[node].parent) {
        const uint32_t i = c->count++;
        c->nodes[i] = node;
        c->points[i] = position(pose, node);
        if (i > 0) {
            c->lengths[i - 1] = zoe_vec3_distance(c->points[i - 1], c->points[i]);
            c->reach += c->lengths[i - 1];
        }
        if (node == root)
            return true;
    }
    return false;
}

/* Moves a point along the line to `leader`, until it is at the given distance from it. */
static zoe_vec3 drag(zoe_vec3 leader, zoe_vec3 point, float length)
{
    return zoe_vec3_add_scaled(leader, zoe_vec3_normalize(zoe_vec3_sub(point, leader)), length);
}

/* A straight chain with the target on its own line would never bend, so it needs a small offset. */
static void kink_if_straight(chain *c, zoe_vec3 target)
{
    const zoe_vec3 root = c->points[c->count - 1];
    const zoe_vec3 axis = zoe_vec3_normalize(zoe_vec3_sub(c->points[0], root));
    float bent = zoe_vec3_length(away_from(axis, zoe_vec3_sub(target, root)));
    for (uint32_t i = 1; i + 1 < c->count; i++)
        bent += zoe_vec3_length(away_from(axis, zoe_vec3_sub(c->points[i], root)));
    for (uint32_t i = 1; bent == 0 && i + 1 < c->count; i++)
        c->points[i] =
            zoe_vec3_add_scaled(c->points[i], zoe_vec3_perpendicular(axis), c->lengths[i]);
}

/* Alternates a forward pass from the target and a backward pass from the root, until both ends are
 * in place. */
static void settle(chain *c, zoe_vec3 target)
{
    const uint32_t last = c->count - 1;
    if (zoe_vec3_distance(c->points[last], target) >= c->reach) {
        for (uint32_t i = last; i-- > 0;)
            c->points[i] = drag(c->points[i + 1], target, c->lengths[i]);
        return;
    }
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        if (zoe_vec3_distance(c->points[0], target) <= 1e-5f * c->reach)
            return;
        if (pass == 0)
            kink_if_straight(c, target);
        c->points[0] = target;
        for (uint32_t i = 1; i < last; i++)
            c->points[i] = drag(c->points[i - 1], c->points[i], c->lengths[i - 1]);
        for (uint32_t i = last; i-- > 0;)
            c->points[i] = drag(c->points[i + 1], c->points[i], c->lengths[i]);
    }
}

bool zoe_ik_chain(zoe_pose *pose, uint32_t root, uint32_t end, zoe_vec3 target, float weight)
{
    chain c;
    if (!descends(pose->model, end, root) || !is_finite(target) || !find_chain(pose, root, end, &c))
        return false;
    settle(&c, target);
    zoe_quat before[ZOE_MAX_CHAIN];
    for (uint32_t i = c.count - 1; i > 0; i--) {
        before[i] = zoe_pose_local(pose, c.nodes[i]).rotation;
        aim(pose, c.nodes[i], c.nodes[i - 1], c.points[i - 1]);
    }
    for (uint32_t i = c.count - 1; i > 0; i--)
        fade_in(pose, c.nodes[i], before[i], weight);
    return true;
}

/* Compares the rest poses of two rigs: their sizes, their facing, and whether they are one rig. */
#include "bake/prepare/rig_pair.h"

#include "asset/build/build.h"

#include <stdlib.h>

#define ENOUGH_JOINTS 6u   /* to draw a conclusion about the shape of a rig */
#define SAME_TURN 0.99965f /* the cosine of half of three degrees */

static bool is_matched(const zoe_retargeter *r, uint32_t node)
{
    return node != ZOE_NONE && r->matches[node] != ZOE_NONE;
}

static bool create_rig(rig *made, const zoe_draft *draft, const uint32_t *order, zoe_arena *arena)
{
    const uint32_t count = draft->node_count;
    *made = (rig){draft, ZOE_NEW(arena, zoe_transform, count), ZOE_NEW(arena, zoe_affine, count),
                  ZOE_NEW(arena, zoe_affine, count), ZOE_NEW(arena, zoe_affine, count)};
    if (!made->locals || !made->rest || !made->now || !made->bind)
        return false;
    for (const zoe_skin *skin = draft->skins; skin < draft->skins + draft->skin_count; skin++)
        for (uint32_t j = 0; j < skin->joint_count; j++)
            made->bind[skin->nodes[j]] = zoe_affine_inverse(skin->joint_from_mesh[j]);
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
static int compare_floats(const void *left, const void *right)
{
    const float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

/* A rig without legs is measured by its median bone, and one without bones by its joints' distances
 * from the origin. */
static bool find_ratio(zoe_retargeter *r)
{
    const uint32_t node_count = r->target.draft->node_count;
    float *ratios = ZOE_TAKE(r->scratch, float, node_count + 1), leg[2] = {0}, all[2] = {0};
    if (!ratios)
        return false;
    for (uint32_t n = r->foot; n != r->hips; n = r->anchors[n])
        add_lengths(r, n, leg);
    uint32_t count = 0;
    for (uint32_t n = 0; n < node_count; n++) {
        float lengths[2] = {0};
        if (has_bone(r, n))
            add_lengths(r, n, lengths);
        if (lengths[0] > 0 && lengths[1] > 0)
            ratios[count++] = lengths[0] / lengths[1];
        if (is_matched(r, n)) {
            all[0] += zoe_vec3_length(r->target.rest[n].origin);
            all[1] += zoe_vec3_length(r->source.rest[r->matches[n]].origin);
        }
    }
    qsort(ratios, count, sizeof *ratios, compare_floats);
    r->leg = leg[0] > 0 ? leg[0] : all[0];
    r->ratio = leg[0] > 0 && leg[1] > 0   ? leg[0] / leg[1]
               : count                    ? ratios[count / 2]
               : all[0] > 0 && all[1] > 0 ? all[0] / all[1]
                                          : 1;
    return true;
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

/* True if a node is turned from its anchor differently in the two poses. */
static bool is_turned(const zoe_retargeter *r, uint32_t node, const zoe_affine *ours,
                      const zoe_affine *theirs)
{
    const uint32_t anchor = r->anchors[node];
    const zoe_quat a =
        zoe_quat_mul(zoe_quat_inverse(rotation_of(ours[anchor])), rotation_of(ours[node]));
    const zoe_quat b = zoe_quat_mul(zoe_quat_inverse(rotation_of(theirs[r->matches[anchor]])),
                                    rotation_of(theirs[r->matches[node]]));
    return fabsf(zoe_quat_dot(a, b)) < SAME_TURN;
}

/* True if the two bones are equal when each is seen from its own joint. */
static bool is_same_bone(const zoe_retargeter *r, uint32_t node)
{
    const uint32_t anchor = r->anchors[node];
    const zoe_quat ours = zoe_quat_inverse(rotation_of(r->target.rest[anchor]));
    const zoe_quat theirs = zoe_quat_inverse(rotation_of(r->source.rest[r->matches[anchor]]));
    zoe_vec3 bones[2];
    get_bones(r, node, bones);
    const zoe_vec3 gap = zoe_vec3_add_scaled(zoe_quat_rotate(ours, bones[0]),
                                             zoe_quat_rotate(theirs, bones[1]), -r->ratio);
    return zoe_vec3_length(gap) <= 0.02f * zoe_vec3_length(bones[0]) + NOISE * r->leg;
}

static bool is_bound(const zoe_retargeter *r, uint32_t node)
{
    return zoe_affine_determinant(r->target.bind[node]) != 0 &&
           zoe_affine_determinant(r->source.bind[r->matches[node]]) != 0;
}

/* Blender's FBX files, among others, store a frame of the clip where the rest pose should be. The
 * proof is that the bind poses agree while the rest poses do not. Without skins, the sign is that
 * the bones are the same while many joints are turned. */
static void compare_poses(zoe_retargeter *r)
{
    uint32_t bones = 0, same_bones = 0, turned = 0, bound = 0, turned_when_bound = 0;
    for (uint32_t n = 0; n < r->target.draft->node_count; n++) {
        if (!has_bone(r, n))
            continue;
        bones++;
        same_bones += is_same_bone(r, n);
        turned += is_turned(r, n, r->target.rest, r->source.rest);
        if (is_bound(r, n) && is_bound(r, r->anchors[n])) {
            bound++;
            turned_when_bound += is_turned(r, n, r->target.bind, r->source.bind);
        }
    }
    const bool same_bind = bound > 0 && turned_when_bound == 0;
    const bool many = (turned >= ENOUGH_JOINTS && 5 * turned > bones) ||
                      (bones >= ENOUGH_JOINTS && 2 * turned >= bones);
    r->absolute =
        same_bind ? 2 * same_bones >= bones && turned > 0 : 4 * same_bones >= 3 * bones && many;
    if (!r->absolute && bones >= ENOUGH_JOINTS)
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
        !create_rig(&r->source, source, NULL, scratch) || !find_leg(r) || !find_ratio(r))
        return NULL;
    compare_poses(r);
    r->identical = are_identical(r);
    return r;
}

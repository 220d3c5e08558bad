/* Scores how plausible a set of inverse bind matrices is, without knowing the bind pose.
 * Bones: a joint's offset from its parent is the same in the matrices as in the node tree, however
 * the joints are turned. This cannot detect an error that all matrices share on the mesh's side.
 * Drift: a joint is bound inside, or at the edge of, the vertices that it moves. */
#include "doctor/rig.h"

#define EDGE 0.70710678f
#define CORNER 0.57735027f

/* Through a cube's faces, edges and corners. */
static const zoe_vec3 hull_axes[ZOE_HULL_AXES] = {
    {1, 0, 0},
    {0, 1, 0},
    {0, 0, 1},
    {EDGE, EDGE, 0},
    {EDGE, -EDGE, 0},
    {EDGE, 0, EDGE},
    {EDGE, 0, -EDGE},
    {0, EDGE, EDGE},
    {0, EDGE, -EDGE},
    {CORNER, CORNER, CORNER},
    {CORNER, CORNER, -CORNER},
    {CORNER, -CORNER, CORNER},
    {CORNER, -CORNER, -CORNER},
};

void zoe_region_include(zoe_region *region, zoe_vec3 point)
{
    for (int a = 0; a < ZOE_HULL_AXES; a++) {
        const float along = zoe_vec3_dot(hull_axes[a], point);
        region->low[a] = region->mass > 0 ? zoe_min(region->low[a], along) : along;
        region->high[a] = region->mass > 0 ? zoe_max(region->high[a], along) : along;
    }
}

/* part / whole, for a part that is no larger. Overflow counts as wholly wrong. */
static float share(float part, float whole)
{
    return part == 0 ? 0 : zoe_min(part / whole, 1);
}

float zoe_bone_error(const zoe_rig *rig, uint32_t joint, zoe_affine parent_from_mesh,
                     zoe_vec3 place)
{
    const zoe_vec3 bound = zoe_affine_point(parent_from_mesh, place);
    const zoe_vec3 rest = rig->joints[joint].parent_from_joint.origin;
    const float rounding = 1e-3f * zoe_vec3_length(parent_from_mesh.origin);
    return share(zoe_vec3_distance(bound, rest), zoe_vec3_length(bound) + zoe_vec3_length(rest) +
                                                     zoe_max(rig->short_bone, rounding));
}

float zoe_region_error(const zoe_rig *rig, const zoe_region *region, zoe_vec3 place)
{
    float outside = 0;
    for (int a = 0; a < ZOE_HULL_AXES; a++) {
        const float along = zoe_vec3_dot(hull_axes[a], place);
        outside = zoe_max(zoe_max(region->low[a] - along, along - region->high[a]), outside);
    }
    /* Being outside the hull is the strong sign. Being off centre still tells apart two places
     * inside. */
    const float off_centre = zoe_vec3_distance(place, region->centre);
    return 0.75f * share(outside, outside + 0.5f * region->radius + 0.1f * rig->radius) +
           0.25f * share(off_centre, off_centre + region->radius + rig->radius);
}

static float vector_error(zoe_vec3 a, zoe_vec3 b)
{
    return share(zoe_vec3_distance(a, b), zoe_vec3_length(a) + zoe_vec3_length(b));
}

float zoe_rotation_error(zoe_affine a, zoe_affine b)
{
    return (vector_error(a.x, b.x) + vector_error(a.y, b.y) + vector_error(a.z, b.z)) / 3;
}

bool zoe_same_transform(const zoe_rig *rig, zoe_affine a, zoe_affine b)
{
    const float size = rig->radius * zoe_vec3_length(b.x);
    return zoe_rotation_error(a, b) < 2e-3f &&
           zoe_vec3_distance(a.origin, b.origin) <= 4e-3f * size;
}

/* Where a joint puts the mesh at rest. */
static zoe_affine model_from_mesh_at_rest(const zoe_rig *rig, zoe_hypothesis hypothesis,
                                          uint32_t joint)
{
    return zoe_affine_mul(rig->joints[joint].model_from_joint, hypothesis.joint_from_mesh[joint]);
}

zoe_score zoe_hypothesis_score(const zoe_rig *rig, zoe_hypothesis hypothesis)
{
    zoe_score score = {0};
    float confidence = 0;
    for (uint32_t j = 0; j < rig->joint_count; j++) {
        const zoe_rig_joint *joint = &rig->joints[j];
        const zoe_region *region = &rig->regions[hypothesis.slots[j]];
        const zoe_affine mesh_from_joint = zoe_affine_inverse(hypothesis.joint_from_mesh[j]);
        score.errors.drift +=
            region->confidence * zoe_region_error(rig, region, mesh_from_joint.origin);
        confidence += region->confidence;
        if (joint->parent == ZOE_NONE) {
            const zoe_affine model_from_mesh = model_from_mesh_at_rest(rig, hypothesis, j);
            if (j == rig->main_root)
                score.rests_in_place =
                    zoe_same_transform(rig, model_from_mesh, rig->model_from_mesh) ||
                    zoe_same_transform(rig, model_from_mesh, ZOE_AFFINE_IDENTITY);
            else if (!zoe_same_transform(rig, model_from_mesh,
                                         model_from_mesh_at_rest(rig, hypothesis, rig->main_root)))
                score.posed_joints++;
            continue;
        }
        const zoe_affine parent_from_mesh = hypothesis.joint_from_mesh[joint->parent];
        const float error = zoe_bone_error(rig, j, parent_from_mesh, mesh_from_joint.origin);
        score.bone_count++;
        score.errors.bones += error;
        score.wrong_bones += zoe_mismatch(error);
        score.posed_joints += zoe_mismatch(zoe_rotation_error(
            zoe_affine_mul(parent_from_mesh, mesh_from_joint), joint->parent_from_joint));
    }
    score.errors.drift = share(score.errors.drift, confidence);
    score.errors.bones = share(score.errors.bones, (float)score.bone_count);
    return score;
}

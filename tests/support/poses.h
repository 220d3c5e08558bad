/* Posing a model and comparing its vertices, in any order, with a reference or another model.
 * Distances are shares of the diagonal of the box around the pose. */
#ifndef ZOE_TESTS_POSES_H
#define ZOE_TESTS_POSES_H

#include "anim/mix.h"

#define POSE_TOLERANCE 1e-4f

typedef struct point_cloud {
    uint32_t count;
    zoe_vec3 *points; /* NULL when out of memory */
    zoe_box box;
} point_cloud;

/* In model space. `clip` may be ZOE_REST. */
point_cloud posed_points(const zoe_model *model, uint32_t clip, float seconds, zoe_simd simd,
                         zoe_arena *arena);

typedef struct pose_tally {
    uint32_t rows;
    float worst;
} pose_tally;

/* Checks STEM.poses.tsv (clip, time, x, y, z) and, if there is one, STEM.bounds.tsv (clip, time,
 * least x, y, z, greatest x, y, z), on every instruction set. Clip -1 is the rest pose. */
bool matches_reference(const zoe_model *model, const char *stem, pose_tally *tally,
                       zoe_error *error);

/* Checks the rest pose, and each clip's name, length and poses at several times. */
bool poses_alike(const zoe_model *a, const zoe_model *b, zoe_error *error);

/* Where a model has a point in a pose: the distance to its nearest vertex. */
float distance_to_pose(const zoe_model *model, uint32_t clip, float seconds, zoe_vec3 point);

/* The way that the first triangle of the first mesh faces, in its first frame. */
zoe_vec3 first_face_normal(const zoe_model *model);

/* The texture coordinates of the first mesh's vertex that is nearest to `point` in that frame. */
zoe_vec2 uv_near(const zoe_model *model, zoe_vec3 point);

#endif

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

#endif

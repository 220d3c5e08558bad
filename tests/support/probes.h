/* Single questions about a loaded model, for checking a reader against a file that a test wrote. */
#ifndef ZOE_TESTS_PROBES_H
#define ZOE_TESTS_PROBES_H

#include "asset/model.h"

/* Where a model has a point in a pose: the distance to its nearest vertex. */
float distance_to_pose(const zoe_model *model, uint32_t clip, float seconds, zoe_vec3 point);

/* The way that the first triangle of the first mesh faces, in its first frame. */
zoe_vec3 first_face_normal(const zoe_model *model);

/* The texture coordinates of the first mesh's vertex that is nearest to `point` in that frame. */
zoe_vec2 uv_near(const zoe_model *model, zoe_vec3 point);

#endif

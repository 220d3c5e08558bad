/* The two halves of skinning decomposition (Le and Deng, 2012): the best joints for given weights,
 * and the best weights for given joints. Neither can make the error greater. Points are in the
 * fit space of samples.h. */
#ifndef ZOE_BAKE_FIT_RIGGING_H
#define ZOE_BAKE_FIT_RIGGING_H

#include "bake/fit/algebra.h"
#include "core/arena.h"

#define ZOE_MAX_FITTED_INFLUENCES 8u
#define ZOE_MAX_FITTED_JOINTS 128u

/* How one point is skinned. */
typedef struct zoe_binding {
    zoe_vec3 position; /* in the bind pose */
    uint32_t count;
    uint16_t joints[ZOE_MAX_FITTED_INFLUENCES];
    float weights[ZOE_MAX_FITTED_INFLUENCES];
} zoe_binding;

/* Points and joints over some poses. A row is one vector through all of them, [axis][pose], so the
 * work on a point is a few long loops. */
typedef struct zoe_take {
    uint32_t pose_count, point_count;
    size_t length;       /* of a row: 3 * zoe_padded(pose_count) */
    float *goals;        /* [point]: where the source has it */
    float *misses;       /* [point]: where the skin has it, less that */
    float *columns;      /* [joint][4]: of its matrix */
    zoe_quat *rotations; /* [joint][pose] */
    float *spare;        /* four rows */
} zoe_take;

/* With every joint at the identity. False when out of memory. */
bool zoe_take_create(zoe_take *take, uint32_t pose_count, uint32_t point_count,
                     uint32_t joint_count, zoe_arena *arena);

void zoe_take_set_goal(const zoe_take *take, uint32_t point, uint32_t pose, zoe_vec3 goal);
zoe_affine zoe_take_matrix(const zoe_take *take, uint32_t joint, uint32_t pose);
void zoe_take_set_joint(const zoe_take *take, uint32_t joint, uint32_t pose, zoe_quat rotation,
                        zoe_vec3 translation);

/* Brings a point's miss up to date, and returns its squared length. */
double zoe_take_miss(const zoe_take *take, uint32_t point, const zoe_binding *binding);

/* The middle of what a joint moves, in the bind pose. Returns the sum of its squared weights. */
float zoe_joint_centre(const zoe_binding *bindings, uint32_t count, uint32_t joint,
                       zoe_vec3 *centre);

/* Moves one joint, in every pose, to where it is best given the others. Keeps the misses true. */
void zoe_fit_joint(const zoe_take *take, const zoe_binding *bindings, uint32_t joint);

/* Choose a point's joints and weights, and its place in the bind pose. `rows` is room for
 * ZOE_MAX_FITTED_INFLUENCES of them. The point's miss is out of date afterwards. */
void zoe_fit_weights(const zoe_take *take, uint32_t point, uint32_t joint_count, uint32_t most,
                     float *rows, zoe_binding *binding);
void zoe_fit_position(const zoe_take *take, uint32_t point, float *rows, zoe_binding *binding);

#endif

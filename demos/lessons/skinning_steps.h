/* Linear blend skinning for one vertex, written out step by step. The skinning lesson shows these
 * numbers, and a test holds them against the mesh that the back end poses. */
#ifndef ZOE_DEMOS_LESSONS_SKINNING_STEPS_H
#define ZOE_DEMOS_LESSONS_SKINNING_STEPS_H

#include "scene/actor.h"

typedef struct zoe_influence {
    uint32_t node;
    float weight;
    zoe_affine joint_from_mesh, model_from_joint;
    zoe_vec3 in_joint, in_model; /* the vertex after the first matrix, and after both */
} zoe_influence;

typedef struct zoe_skinning_steps {
    zoe_vec3 bound, posed;
    uint32_t influence_count;                     /* none if no skin moves the vertex */
    zoe_influence influences[ZOE_MAX_INFLUENCES]; /* the strongest first */
} zoe_skinning_steps;

/* `vertex` counts as in zoe_actor_vertices(). Morph targets are left out. */
void zoe_follow_vertex(const zoe_actor *actor, uint32_t vertex, zoe_skinning_steps *skinning_steps);

#endif

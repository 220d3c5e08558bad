/* The part of an actor's state that all five techniques have: its posed nodes and morph weights.
 * It lies at the start of the state, and a back end keeps whatever else it needs after it.
 * A state holds no pointers, so it may be copied. */
#ifndef ZOE_TECHNIQUE_NODES_H
#define ZOE_TECHNIQUE_NODES_H

#include "anim/matrix.h"
#include "technique/backend.h"

/* It keeps an arena's alignment. */
static inline size_t zoe_nodes_size(const zoe_model *model)
{
    return (zoe_mix_scratch_floats(model) + zoe_pose_floats(model)) * sizeof(float);
}

void zoe_nodes_pose(const zoe_model *model, const zoe_mix *mix, uint32_t capabilities,
                    zoe_simd simd, void *state);
zoe_affine zoe_nodes_locator(const zoe_model *model, const void *state, uint32_t node);
const float *zoe_nodes_weights(const zoe_model *model, const void *state);

/* The state starts with model_from_node, for every node. */
static inline const zoe_matrix *zoe_node_matrix(const void *state, uint32_t node)
{
    return zoe_matrix_of(state, node);
}

#endif

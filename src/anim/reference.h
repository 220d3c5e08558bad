/* The plain way from a clip to matrices: one number at a time. Read reference.c first.
 * The vector kernels in sample_wide.c and hierarchy_wide.c are tested against it. */
#ifndef ZOE_ANIM_REFERENCE_H
#define ZOE_ANIM_REFERENCE_H

#include "asset/model.h"

/* Fills parent_from_node for each node and, unless `weights` is NULL, each morph weight. A clip
 * that the model lacks gives the rest pose. */
void zoe_reference_sample(const zoe_model *model, uint32_t clip, float seconds,
                          zoe_transform *parent_from_node, float *weights);

/* Forward kinematics. */
void zoe_reference_hierarchy(const zoe_model *model, const zoe_transform *parent_from_node,
                             zoe_affine *model_from_node);

#endif

/* The three steps from clips to matrices: sample, blend, and walk the hierarchy. */
#ifndef ZOE_ANIM_KERNELS_H
#define ZOE_ANIM_KERNELS_H

#include "anim/matrix.h"
#include "anim/pose.h"

/* Fills the whole pose. A clip that the model lacks, such as ZOE_REST, gives the rest pose. */
ZOE_KERNEL(void, zoe_sample_clip, uint32_t clip, float seconds, const zoe_pose *pose);

/* How much of a layer each node and morph weight takes. */
typedef struct zoe_share {
    float amount;
    /* Optional. One plane for the nodes, then one for the morph weights: 1 takes part, 0 not. */
    const float *mask;
} zoe_share;

/* Blends the layer into the pose. Rotations are left unnormalised, so that a series of blends gives
 * their weighted average. Set `normalize` on the last blend. */
ZOE_KERNEL(void, zoe_blend_pose, const zoe_pose *layer, zoe_share share, bool normalize,
           const zoe_pose *pose);

/* Adds the difference that leads from `origin` to `layer`. */
ZOE_KERNEL(void, zoe_add_pose, const zoe_pose *origin, const zoe_pose *layer, zoe_share share,
           const zoe_pose *pose);

ZOE_KERNEL(void, zoe_local_to_model, const zoe_pose *pose, zoe_matrix *model_from_node);

#endif

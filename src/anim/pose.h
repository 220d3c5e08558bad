/* The local pose: each node's transform within its parent, and each morph weight.
 * It is kept as planes (every node's translation x, then every y, and so on), so that a kernel
 * samples or blends several nodes at once. */
#ifndef ZOE_ANIM_POSE_H
#define ZOE_ANIM_POSE_H

#include "asset/model.h"

/* The first plane of each property, in the order of a zoe_transform's fields. */
enum { ZOE_TRANSLATION_PLANE = 0, ZOE_ROTATION_PLANE = 3, ZOE_SCALE_PLANE = 7, ZOE_PLANES = 10 };

/* A view of an array of floats. It does not own them. */
typedef struct zoe_pose {
    const zoe_model *model;
    size_t stride;  /* floats from one plane to the next */
    float *planes;  /* [plane][node] */
    float *weights; /* padded like a plane */
} zoe_pose;

static inline size_t zoe_pose_floats(const zoe_model *model)
{
    return (size_t)ZOE_PLANES * zoe_padded(model->node_count) + zoe_padded(model->weight_count);
}

static inline zoe_pose zoe_pose_in(const zoe_model *model, float *floats)
{
    const size_t stride = zoe_padded(model->node_count);
    return (zoe_pose){model, stride, floats, floats + ZOE_PLANES * stride};
}

/* These read and write parent_from_node. */
zoe_transform zoe_pose_local(const zoe_pose *pose, uint32_t node);
void zoe_pose_set_local(zoe_pose *pose, uint32_t node, zoe_transform parent_from_node);

/* Multiplies the transforms up to the root, so the result includes every change made so far.
 * ZOE_NONE gives the identity. */
zoe_affine zoe_pose_model_from_node(const zoe_pose *pose, uint32_t node);

#endif

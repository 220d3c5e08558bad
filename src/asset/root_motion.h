/* Root motion: how a whole character travels along the ground and turns about Y.
 * It is stored as the channels of a node with a reserved name, no parent and an identity rest
 * transform. So it is mixed, packed and exported like any other node. A model may have either of
 * two such nodes, or both:
 *   - The carrier moves the model. Its parts, its other nodes and its sprite hang from it. Bakes
 *     without a skeleton have one, so that their frames and morph targets stay near the origin.
 *   - The record moves nothing. It is a locator that holds the travel that --in-place took out of
 *     the poses, for a game to apply itself. */
#ifndef ZOE_ASSET_ROOT_MOTION_H
#define ZOE_ASSET_ROOT_MOTION_H

#include "asset/model.h"

#define ZOE_ROOT_CARRIER "zoe_root"
#define ZOE_ROOT_RECORD "zoe_root_motion"

/* A turn about Y, and then a move along the ground. All zero is the identity. */
typedef struct zoe_root {
    float x, z;
    float yaw_radians;
} zoe_root;

/* These return the node, or ZOE_NONE. */
uint32_t zoe_model_root_carrier(const zoe_model *model);
uint32_t zoe_model_root_record(const zoe_model *model);

/* Samples one of those nodes. The result is zero for ZOE_NONE as the node or the clip. The yaw is
 * known only up to whole turns. */
zoe_root zoe_root_at(const zoe_model *model, uint32_t node, uint32_t clip, float seconds);

/* Returns the angle from -pi to pi that differs from this one by whole turns. */
static inline float zoe_least_turn(float radians)
{
    return radians - 2 * ZOE_PI * floorf(radians / (2 * ZOE_PI) + 0.5f);
}

static inline zoe_affine zoe_model_from_root(zoe_root root)
{
    return zoe_affine_placed((zoe_vec3){root.x, 0, root.z}, root.yaw_radians, 1);
}

/* The inverse. As an actor's world_from_model, it brings a travelling pose back to the origin. */
zoe_affine zoe_root_from_model(zoe_root root);

#endif

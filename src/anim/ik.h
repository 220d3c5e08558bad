/* Inverse kinematics: given where a limb should end, find how its joints must turn. Call these from
 * a mix's `adjust`. Points are in model space. Only rotations change, so bones keep their lengths.
 * `weight` fades the change in, from 0 to 1. A target out of reach is pointed at.
 * Each returns false, and changes nothing, if its nodes do not descend from each other in order or
 * a number is not finite. */
#ifndef ZOE_ANIM_IK_H
#define ZOE_ANIM_IK_H

#include "anim/pose.h"

/* Turns a node the least way that points its `forward`, in its own frame, at the target, but by no
 * more than `max_radians`. */
bool zoe_ik_look_at(zoe_pose *pose, uint32_t node, zoe_vec3 forward, zoe_vec3 target,
                    float max_radians, float weight);

/* Shoulder, elbow and wrist, or hip, knee and ankle. Other nodes may lie between them. */
typedef struct zoe_limb {
    uint32_t root, middle, end;
} zoe_limb;

/* The middle joint bends toward the pole, or with NULL stays on the side where it is. */
bool zoe_ik_two_bone(zoe_pose *pose, zoe_limb limb, zoe_vec3 target, const zoe_vec3 *pole,
                     float weight);

#define ZOE_MAX_CHAIN 64u /* nodes, both ends included */

/* A tail or a spine: every node from `root` down to the parent of `end` turns. */
bool zoe_ik_chain(zoe_pose *pose, uint32_t root, uint32_t end, zoe_vec3 target, float weight);

#endif

/* Inverse kinematics finds the joint rotations that put the end of a limb at a target. Call these
 * functions from a mix's `adjust`. Points are in model space. Only rotations change, so bones keep
 * their lengths. `weight` blends the change in, from 0 to 1. If the target is out of reach, the
 * limb points at it.
 * Each function returns false and changes nothing if a node is not a descendant of the one before
 * it, or if a number is not finite. */
#ifndef ZOE_ANIM_IK_H
#define ZOE_ANIM_IK_H

#include "anim/pose.h"

/* Applies the shortest rotation that points `forward` at the target, limited to `max_radians`.
 * `forward` is in the frame of the node. */
bool zoe_ik_look_at(zoe_pose *pose, uint32_t node, zoe_vec3 forward, zoe_vec3 target,
                    float max_radians, float weight);

/* Shoulder, elbow and wrist, or hip, knee and ankle. Other nodes may lie between them. */
typedef struct zoe_limb {
    uint32_t root, middle, end;
} zoe_limb;

/* The middle joint bends toward the pole. If the pole is NULL, it keeps its current direction. */
bool zoe_ik_two_bone(zoe_pose *pose, zoe_limb limb, zoe_vec3 target, const zoe_vec3 *pole,
                     float weight);

#define ZOE_MAX_CHAIN 64u /* nodes, both ends included */

/* Solves a longer chain, such as a tail. Every node from `root` to the parent of `end` rotates. */
bool zoe_ik_chain(zoe_pose *pose, uint32_t root, uint32_t end, zoe_vec3 target, float weight);

#endif

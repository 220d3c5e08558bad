/* Zoe, the built-in character. Her skin, texture and five clips are generated at run time.
 * Lengths are in metres. She is bound in a T-pose, stands on y = 0, and faces +Z with her left hand
 * toward +X. */
#ifndef ZOE_ASSETS_CHARACTER_H
#define ZOE_ASSETS_CHARACTER_H

#include "asset/draft.h"

#define ZOE_CHARACTER_HEIGHT 1.45f

/* At these speeds, in metres per second, her feet do not slide on the ground. */
#define ZOE_CHARACTER_WALK_SPEED 0.9f
#define ZOE_CHARACTER_RUN_SPEED 2.4f

/* The fractions of the jump clip at which her feet leave the floor and land. */
#define ZOE_CHARACTER_JUMP_TAKEOFF 0.3f
#define ZOE_CHARACTER_JUMP_LANDING 0.65f

/* The nodes and their names. Parents come first. A joint's Y axis runs along its bone, and it has
 * the same index in the skin. */
typedef enum zoe_character_node {
    ZOE_JOINT_HIPS,        /* hips */
    ZOE_JOINT_SPINE,       /* spine */
    ZOE_JOINT_CHEST,       /* chest */
    ZOE_JOINT_NECK,        /* neck */
    ZOE_JOINT_HEAD,        /* head */
    ZOE_JOINT_PIGTAIL_L,   /* pigtail.L */
    ZOE_JOINT_UPPER_ARM_L, /* upper_arm.L */
    ZOE_JOINT_FOREARM_L,   /* forearm.L */
    ZOE_JOINT_HAND_L,      /* hand.L */
    ZOE_JOINT_FINGERS_L,   /* fingers.L */
    ZOE_JOINT_THIGH_L,     /* thigh.L */
    ZOE_JOINT_SHIN_L,      /* shin.L */
    ZOE_JOINT_FOOT_L,      /* foot.L */
    ZOE_JOINT_TOE_L,       /* toe.L */
    ZOE_JOINT_PIGTAIL_R,   /* pigtail.R, and so on */
    ZOE_JOINT_UPPER_ARM_R,
    ZOE_JOINT_FOREARM_R,
    ZOE_JOINT_HAND_R,
    ZOE_JOINT_FINGERS_R,
    ZOE_JOINT_THIGH_R,
    ZOE_JOINT_SHIN_R,
    ZOE_JOINT_FOOT_R,
    ZOE_JOINT_TOE_R,
    ZOE_JOINT_COUNT,
    /* A grip's Y axis points where a held sword would: out past the thumb, and a little forward.
     * Its Z axis points out through the knuckles. */
    ZOE_LOCATOR_GRIP_L = ZOE_JOINT_COUNT, /* hand.L.grip */
    ZOE_LOCATOR_GRIP_R,                   /* hand.R.grip */
    ZOE_LOCATOR_HEAD_TOP,                 /* head.top: Y up, Z forward */
    ZOE_CHARACTER_NODE_COUNT
} zoe_character_node;

/* Every clip loops in place. Walk and run both start as the left foot lands, so they can be
 * blended. */
typedef enum zoe_character_clip {
    ZOE_CLIP_IDLE, /* idle */
    ZOE_CLIP_WALK, /* walk */
    ZOE_CLIP_RUN,  /* run */
    ZOE_CLIP_WAVE, /* wave, with the right arm: mask it at upper_arm.R or chest */
    ZOE_CLIP_JUMP, /* jump */
    ZOE_CHARACTER_CLIP_COUNT
} zoe_character_clip;

/* Morph weights, from 0 to 1. */
typedef enum zoe_expression {
    ZOE_FACE_HAPPY,     /* happy */
    ZOE_FACE_ANGRY,     /* angry */
    ZOE_FACE_SURPRISED, /* surprised */
    ZOE_FACE_BLINK,     /* blink */
    ZOE_EXPRESSION_COUNT
} zoe_expression;

/* The first fills an empty draft. Both fail only when out of memory. */
bool zoe_character_draft(zoe_draft *draft, zoe_error *error);
zoe_model *zoe_character_create(const zoe_allocator *allocator, zoe_error *error);

/* The same figure with root motion, in the clips idle, walk, run, attack, dodge and hit. The last
 * three play once. She attacks with her right hand, and the blow lands at 0.27 seconds. */
zoe_model *zoe_fighter_create(const zoe_allocator *allocator, zoe_error *error);

#endif

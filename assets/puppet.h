/* An animator's controls for the character. Angles are in degrees and are given as for her left
 * side; the right side mirrors them. */
#ifndef ZOE_ASSETS_PUPPET_H
#define ZOE_ASSETS_PUPPET_H

#include "assets/figure.h"

/* A cosine with `count` periods in one loop, and a maximum at the phase `peak`. */
static inline float zoe_oscillate(float phase, float count, float peak)
{
    return zoe_cos(2 * ZOE_PI * count * (phase - peak));
}

/* Interpolates (phase, value) pairs with smoothstep. Outside them the value is constant. */
float zoe_ease_through(float phase, const zoe_vec2 *keys, size_t count);

#define ZOE_CURVE(phase, ...)                                                                      \
    zoe_ease_through(phase, (const zoe_vec2[]){__VA_ARGS__},                                       \
                     ZOE_COUNT(((const zoe_vec2[]){__VA_ARGS__})))

typedef enum zoe_side { ZOE_HER_LEFT = 0, ZOE_HER_RIGHT = ZOE_RIGHT_SIDE } zoe_side;

/* Rotates a joint of the spine. Positive pitch bends forward, positive yaw turns to her left, and
 * positive roll leans to her right. */
void zoe_puppet_turn(zoe_stance *stance, uint32_t joint, float pitch, float yaw, float roll);

typedef struct zoe_arm_control {
    float raise; /* sideways, from hanging straight down */
    float swing; /* forward */
    float twist; /* turns the thumb up and back */
    float elbow;
    float wrist; /* toward the thumb */
    float flare; /* lifts the back of the hand */
    float curl;  /* of the fingers */
} zoe_arm_control;

void zoe_puppet_arm(zoe_stance *stance, zoe_side side, zoe_arm_control arm);

typedef struct zoe_foot_control {
    zoe_vec3 place; /* the point under the ankle of a flat foot, in metres */
    float pitch;    /* positive rolls onto the ball, negative onto the heel */
    float splay;    /* toes outward */
    float loose;    /* 0 keeps the toes flat on the floor, and 1 in line with the foot */
} zoe_foot_control;

/* Solves the whole leg, so set the hips first. */
void zoe_puppet_foot(zoe_stance *stance, zoe_side side, zoe_foot_control foot);

#endif

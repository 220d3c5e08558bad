/* The animator keeps the clocks and cross-fades of one character, and makes a zoe_mix from them. A
 * zeroed animator plays nothing. It holds no pointers and allocates nothing. It stores phases
 * instead of seconds, so it can drive any model whose clips have the same numbers.
 *
 *     zoe_animator_play(&animator, 0, &(zoe_play){zoe_motion_of(walk), .fade_seconds = 0.3f});
 *     zoe_animator_advance(&animator, model, elapsed_seconds);
 *     const zoe_mix mix = zoe_animator_mix(&animator, model);
 */
#ifndef ZOE_ANIM_ANIMATOR_H
#define ZOE_ANIM_ANIMATOR_H

#include "anim/mix.h"
#include "anim/motion.h"

/* Each layer plays one motion at a time, has its own fades, and covers the layers before it. */
#define ZOE_ANIMATOR_LAYERS 4u

/* The number of motions that one layer can hold. A motion in the last entry does not start to fade
 * in until an earlier fade has finished. */
#define ZOE_FADE_STACK_SIZE 6u

typedef enum zoe_repeat { ZOE_LOOP, ZOE_ONCE, ZOE_PING_PONG } zoe_repeat;
typedef enum zoe_easing { ZOE_EASE_BOTH, ZOE_EASE_NONE, ZOE_EASE_IN, ZOE_EASE_OUT } zoe_easing;

/* Zero is the default for each field. */
typedef struct zoe_play {
    zoe_motion motion; /* an empty motion fades the layer out */
    zoe_repeat repeat; /* ZOE_ONCE holds its last pose */
    float speed;       /* 0 means 1. A negative one plays in reverse, from the end. */
    float weight;      /* how much it covers earlier layers; 0 means 1 */
    bool additive, masked;
    uint32_t mask;      /* a node, as in a zoe_layer */
    float fade_seconds; /* 0 switches at once */
    zoe_easing easing;
    bool frozen;  /* stop the motions that fade out */
    bool in_step; /* start at the phase of the motion that this one replaces */
} zoe_play;

typedef struct zoe_playing {
    /* The motion, speed and weight may be changed at any time. Here 0 means zero. */
    zoe_play play;
    float phase; /* 0 to 1 through the motion; on the way back of a ping-pong, 1 to 2 */
    float fade;  /* 0 to 1, before easing */
    bool stopped;
    bool moved; /* the phase has changed since it was set */
} zoe_playing;

/* The phases that a motion went through in one step. A zeroed sweep went through none. */
typedef struct zoe_sweep {
    float from, to;
    float laps;       /* the number of times that the phase wrapped; negative in reverse */
    int8_t direction; /* 1, -1 in reverse, or 0 if it stood still */
    bool first;       /* the motion had not moved before */
    bool ended;       /* it reached its last pose, the wrap of a loop, or a turn of a ping-pong */
} zoe_sweep;

typedef struct zoe_fade_stack {
    uint32_t count;
    zoe_playing entries[ZOE_FADE_STACK_SIZE]; /* oldest first */
    zoe_sweep sweep;                          /* of the current motion, in the latest advance */
} zoe_fade_stack;

typedef struct zoe_animator {
    zoe_fade_stack layers[ZOE_ANIMATOR_LAYERS];
    zoe_layer mix_layers[1 + ZOE_ANIMATOR_LAYERS * (ZOE_FADE_STACK_SIZE - 1) * ZOE_MOTION_CLIPS];
} zoe_animator;

/* Fades in over whatever the layer shows, so interrupting a fade does not make the pose jump. */
void zoe_animator_play(zoe_animator *animator, uint32_t layer, const zoe_play *play);

/* Returns the motion that was last started on the layer, or NULL. */
zoe_playing *zoe_animator_current(zoe_animator *animator, uint32_t layer);

/* Bit n of the result is set if the current motion of layer n reached an end in this step: its last
 * pose, the wrap of a loop, or a turn of a ping-pong. `seconds` must not be negative. */
uint32_t zoe_animator_advance(zoe_animator *animator, const zoe_model *model, float seconds);

/* The mix points into the animator, and is valid until the next call. */
zoe_mix zoe_animator_mix(zoe_animator *animator, const zoe_model *model);

/* The parts of the two calls above, for anim/playback.h. */
zoe_sweep zoe_playing_advance(zoe_playing *playing, const zoe_model *model, float seconds);
void zoe_fade_stack_advance(zoe_fade_stack *stack, float seconds); /* only the fades */

/* The share of a motion is its own fade, times what the fades above it leave uncovered. */
void zoe_fade_stack_shares(const zoe_fade_stack *stack, float shares[ZOE_FADE_STACK_SIZE]);

/* Finds the share of the pose that later layers leave to each layer, and returns the share that is
 * left to the rest pose. */
float zoe_animator_showing(const zoe_animator *animator, float showing[ZOE_ANIMATOR_LAYERS]);

/* A smaller weight has no visible effect, so the clip is not sampled. */
static inline bool zoe_weight_shows(float weight)
{
    return fabsf(weight) > 1e-6f;
}

/* A ping-pong repeats after two lengths of its clip. */
static inline float zoe_repeat_period(zoe_repeat repeat)
{
    return repeat == ZOE_LOOP ? 1.0f : 2.0f;
}

static inline float zoe_phase_progress(float phase)
{
    return phase > 1 ? 2 - phase : phase;
}

/* Returns how far through its clips a motion is, from 0 to 1. */
static inline float zoe_playing_progress(const zoe_playing *playing)
{
    return zoe_phase_progress(playing->phase);
}

#endif

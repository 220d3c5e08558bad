/* Clocks and cross-fades: the history that a zoe_mix leaves out. All zero is an animator that plays
 * nothing. It holds no pointers and allocates nothing, and it keeps phases, not seconds, so it can
 * drive any model whose clips have the same numbers.
 *
 *     zoe_animator_play(&animator, 0, &(zoe_play){zoe_motion_of(walk), .fade_seconds = 0.3f});
 *     zoe_animator_advance(&animator, model, elapsed_seconds);
 *     const zoe_mix mix = zoe_animator_mix(&animator, model);
 */
#ifndef ZOE_ANIM_ANIMATOR_H
#define ZOE_ANIM_ANIMATOR_H

#include "anim/mix.h"
#include "anim/motion.h"

/* Each deck plays one motion at a time, fades apart, and lies over the decks before it. */
#define ZOE_DECKS 4u

/* The motions in one deck. While fades overlap in all the others, the last place is for waiting. */
#define ZOE_DECK_PLACES 6u

typedef enum zoe_repeat { ZOE_LOOP, ZOE_ONCE, ZOE_PING_PONG } zoe_repeat;
typedef enum zoe_easing { ZOE_EASE_BOTH, ZOE_EASE_NONE, ZOE_EASE_IN, ZOE_EASE_OUT } zoe_easing;

/* Zero is each field's default. */
typedef struct zoe_play {
    zoe_motion motion; /* none fades the deck out */
    zoe_repeat repeat; /* ZOE_ONCE holds its last pose */
    float speed;       /* 0 means 1. A negative one plays in reverse, from the end. */
    float weight;      /* over the decks before; 0 means 1 */
    bool additive, masked;
    uint32_t mask;      /* a node, as in a zoe_layer */
    float fade_seconds; /* 0 cuts */
    zoe_easing easing;
    bool frozen;  /* what is fading out stops; otherwise it plays on */
    bool in_step; /* starts at the phase of what it replaces */
} zoe_play;

typedef struct zoe_playing {
    /* Its motion, speed and weight may be changed at any time, and 0 then means 0. */
    zoe_play play;
    float phase; /* 0 to 1 through the motion; on the way back of a ping-pong, 1 to 2 */
    float fade;  /* 0 to 1, before easing */
    bool stopped;
} zoe_playing;

typedef struct zoe_deck {
    uint32_t count;
    zoe_playing places[ZOE_DECK_PLACES]; /* oldest first */
} zoe_deck;

typedef struct zoe_animator {
    zoe_deck decks[ZOE_DECKS];
    zoe_layer layers[1 + ZOE_DECKS * (ZOE_DECK_PLACES - 1) * ZOE_MOTION_CLIPS];
} zoe_animator;

/* Fades in over whatever the deck shows, so interrupting a fade does not make the pose jump. */
void zoe_animator_play(zoe_animator *animator, uint32_t deck, const zoe_play *play);

/* What the deck was last told to play, or NULL. */
zoe_playing *zoe_animator_current(zoe_animator *animator, uint32_t deck);

/* Bit d of the result is set if deck d's current motion reached an end in this step: its last
 * pose, the wrap of a loop, or a turn of a ping-pong. `seconds` must not be negative. */
uint32_t zoe_animator_advance(zoe_animator *animator, const zoe_model *model, float seconds);

/* The layers lie in the animator, until the next call. */
zoe_mix zoe_animator_mix(zoe_animator *animator, const zoe_model *model);

/* How far through its clips a motion is, from 0 to 1. */
static inline float zoe_playing_progress(const zoe_playing *playing)
{
    return playing->phase > 1 ? 2 - playing->phase : playing->phase;
}

#endif

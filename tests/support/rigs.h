/* Small made-up models, for tests of playing them. */
#ifndef ZOE_TESTS_RIGS_H
#define ZOE_TESTS_RIGS_H

#include "anim/mix.h"
#include "asset/draft.h"

/* A draft of nodes in a line, each `length` above its parent, with clips that are still empty. */
zoe_draft chain_draft(uint32_t node_count, float length, uint32_t clip_count);

/* A tree of nodes at random, each with a random rest transform. */
zoe_draft tree_draft(uint32_t node_count, uint32_t clip_count, uint32_t *seed);

/* The keys are copied. */
zoe_channel *add_channel(zoe_draft *draft, uint32_t clip, zoe_path path, uint32_t target,
                         uint32_t key_count, const float *times, const void *values);

/* A steady turn about Z, which takes `seconds`. */
void add_turn(zoe_draft *draft, uint32_t clip, uint32_t node, float from_degrees, float to_degrees,
              float seconds);

/* Turns and moves every node at random over one second. */
void add_random_motion(zoe_draft *draft, uint32_t clip, uint32_t *seed);

/* Builds the model or fails the test. The draft stays the caller's. */
zoe_model *build_rig(const zoe_draft *draft);

/* The local pose of a mix, with every capability, in the arena. */
zoe_pose mix_to_pose(const zoe_model *model, const zoe_mix *mix, zoe_simd simd, zoe_arena *arena);

#define MIX(...)                                                                                   \
    (&(zoe_mix){.layer_count = ZOE_COUNT(((zoe_layer[]){__VA_ARGS__})),                            \
                .layers = (zoe_layer[]){__VA_ARGS__}})

/* Of a turn about Z, from -180 to 180. */
double degrees_about_z(zoe_quat q);

/* The angle of the turn from one to the other, worked out in double precision. */
double radians_between(zoe_quat a, zoe_quat b);

#endif

/* A seeded linear congruential generator: the same sequence on every machine. */
#ifndef ZOE_CORE_RANDOM_H
#define ZOE_CORE_RANDOM_H

#include <stdint.h>

/* In [0, 1). Only the top 24 bits are used, since the low ones repeat quickly. */
static inline float zoe_random(uint32_t *seed)
{
    *seed = *seed * 1664525u + 1013904223u;
    return (float)(*seed >> 8) * 0x1p-24f;
}

static inline float zoe_random_between(uint32_t *seed, float low, float high)
{
    return low + (high - low) * zoe_random(seed);
}

static inline uint32_t zoe_random_below(uint32_t *seed, uint32_t count)
{
    zoe_random(seed);
    return (uint32_t)((uint64_t)*seed * count >> 32);
}

#endif

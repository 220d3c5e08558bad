/* Sorting and finding repeats by 64-bit keys, with one answer on every machine. */
#ifndef ZOE_BAKE_ORDER_H
#define ZOE_BAKE_ORDER_H

#include "core/arena.h"
#include "core/hash.h"

#include <stdint.h>

/* Both give `count` numbers, or NULL when out of memory.
 * The first lists the items by ascending key, ties in their own order.
 * The second gives, for each item, the first item that has its key. */
uint32_t *zoe_order_by_key(const uint64_t *keys, uint32_t count, zoe_arena *arena);
uint32_t *zoe_first_with_key(const uint64_t *keys, uint32_t count, zoe_arena *arena);

/* The i-th of `picks` items spread evenly over `count`. The first is item 0. */
static inline uint32_t zoe_spread(uint32_t i, uint32_t picks, uint32_t count)
{
    return (uint32_t)((uint64_t)i * count / picks);
}

#endif

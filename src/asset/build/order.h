/* Sorting and finding repeats by 64-bit keys, with one answer on every machine. */
#ifndef ZOE_ASSET_BUILD_ORDER_H
#define ZOE_ASSET_BUILD_ORDER_H

#include "core/arena.h"

#include <stdint.h>

/* Both give `count` numbers, or NULL when out of memory.
 * The first lists the items by ascending key, ties in their own order.
 * The second gives, for each item, the first item that has its key. */
uint32_t *zoe_order_by_key(const uint64_t *keys, uint32_t count, zoe_arena *arena);
uint32_t *zoe_first_with_key(const uint64_t *keys, uint32_t count, zoe_arena *arena);

#endif

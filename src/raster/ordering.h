/* The PlayStation's ordering table: a sort by depth in linear time, good to one slot. */
#ifndef ZOE_RASTER_ORDERING_H
#define ZOE_RASTER_ORDERING_H

#include "core/arena.h"

#include <stdint.h>

#define ZOE_USUAL_SLOTS 1024u

/* The numbers 0 to count - 1 from near to far, and within a slot in their own order. The slots
 * divide the range of `depths` evenly. NULL when the arena runs out. */
uint32_t *zoe_order_by_depth(const float *depths, uint32_t count, uint32_t slot_count,
                             zoe_arena *arena);

/* What that takes from the arena, with the depths themselves. */
size_t zoe_ordering_bytes(uint32_t count, uint32_t slot_count);

#endif

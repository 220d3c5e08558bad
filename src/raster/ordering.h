/* The PlayStation's ordering table: a bucket sort by depth, in linear time. Depths that fall in one
 * slot are not sorted. */
#ifndef ZOE_RASTER_ORDERING_H
#define ZOE_RASTER_ORDERING_H

#include "core/arena.h"

#include <stdint.h>

#define ZOE_USUAL_SLOTS 1024u

/* Slots that divide a range of depths evenly. */
typedef struct zoe_slots {
    uint32_t count;
    float near, per_depth;
} zoe_slots;

static inline zoe_slots zoe_slots_between(float near, float far, uint32_t count)
{
    return (zoe_slots){count, near, (float)count / (far - near)};
}

/* As zoe_order_by_depth(), with given slots. */
uint32_t *zoe_order_in_slots(const float *depths, uint32_t count, zoe_slots slots,
                             zoe_arena *arena);

/* Returns the indices 0 to count - 1, from near to far. Indices in one slot keep their order. The
 * slots divide the range of `depths` evenly. Returns NULL when the arena runs out. */
uint32_t *zoe_order_by_depth(const float *depths, uint32_t count, uint32_t slot_count,
                             zoe_arena *arena);

/* The bytes that zoe_order_by_depth() takes from the arena, plus the array of depths. */
size_t zoe_ordering_bytes(uint32_t count, uint32_t slot_count);

#endif

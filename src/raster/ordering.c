#include "raster/ordering.h"

#include "core/maths.h"

static uint32_t slot_of(zoe_slots slots, float depth)
{
    return (uint32_t)zoe_clamp((depth - slots.near) * slots.per_depth, 0, (float)(slots.count - 1));
}

uint32_t *zoe_order_in_slots(const float *depths, uint32_t count, zoe_slots slots, zoe_arena *arena)
{
    uint32_t *order = ZOE_TAKE(arena, uint32_t, count);
    uint32_t *starts = ZOE_NEW(arena, uint32_t, slots.count + 1);
    if (!order || !starts)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        starts[slot_of(slots, depths[i]) + 1]++;
    for (uint32_t slot = 1; slot < slots.count; slot++)
        starts[slot] += starts[slot - 1];
    for (uint32_t i = 0; i < count; i++)
        order[starts[slot_of(slots, depths[i])]++] = i;
    return order;
}

uint32_t *zoe_order_by_depth(const float *depths, uint32_t count, uint32_t slot_count,
                             zoe_arena *arena)
{
    float near = INFINITY, far = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        near = zoe_min(depths[i], near);
        far = zoe_max(depths[i], far);
    }
    return zoe_order_in_slots(depths, count, zoe_slots_between(near, far, slot_count), arena);
}

size_t zoe_ordering_bytes(uint32_t count, uint32_t slot_count)
{
    return 2 * zoe_arena_footprint(count * sizeof(uint32_t)) +
           zoe_arena_footprint((slot_count + 1) * sizeof(uint32_t));
}

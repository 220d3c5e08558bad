#include "raster/ordering.h"

#include "core/maths.h"

uint32_t *zoe_order_by_depth(const float *depths, uint32_t count, uint32_t slot_count,
                             zoe_arena *arena)
{
    uint32_t *order = ZOE_TAKE(arena, uint32_t, count);
    uint32_t *starts = ZOE_NEW(arena, uint32_t, slot_count + 1);
    if (!order || !starts)
        return NULL;
    float near = INFINITY, far = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        near = zoe_min(depths[i], near);
        far = zoe_max(depths[i], far);
    }
    const float scale = (float)slot_count / (far - near), last = (float)(slot_count - 1);
    for (uint32_t i = 0; i < count; i++)
        starts[(uint32_t)zoe_clamp((depths[i] - near) * scale, 0, last) + 1]++;
    for (uint32_t slot = 1; slot < slot_count; slot++)
        starts[slot] += starts[slot - 1];
    for (uint32_t i = 0; i < count; i++)
        order[starts[(uint32_t)zoe_clamp((depths[i] - near) * scale, 0, last)]++] = i;
    return order;
}

size_t zoe_ordering_bytes(uint32_t count, uint32_t slot_count)
{
    return 2 * zoe_arena_footprint(count * sizeof(uint32_t)) +
           zoe_arena_footprint((slot_count + 1) * sizeof(uint32_t));
}

#include "bake/order.h"

#include "asset/build.h"

uint32_t *zoe_order_by_key(const uint64_t *keys, uint32_t count, zoe_arena *arena)
{
    uint32_t *order = ZOE_TAKE(arena, uint32_t, count);
    const zoe_arena_mark mark = zoe_arena_save(arena);
    zoe_sort_entry *entries = ZOE_TAKE(arena, zoe_sort_entry, count);
    if (!order || !entries)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (zoe_sort_entry){keys[i], i};
    zoe_sort_entries(entries, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = entries[i].index;
    zoe_arena_rewind(arena, mark);
    return order;
}

uint32_t *zoe_first_with_key(const uint64_t *keys, uint32_t count, zoe_arena *arena)
{
    uint32_t *firsts = ZOE_TAKE(arena, uint32_t, count);
    const zoe_arena_mark mark = zoe_arena_save(arena);
    const uint32_t *order = zoe_order_by_key(keys, count, arena);
    if (!firsts || !order)
        return NULL;
    for (uint32_t i = 0; i < count; i++) {
        const bool repeat = i > 0 && keys[order[i]] == keys[order[i - 1]];
        firsts[order[i]] = repeat ? firsts[order[i - 1]] : order[i];
    }
    zoe_arena_rewind(arena, mark);
    return firsts;
}

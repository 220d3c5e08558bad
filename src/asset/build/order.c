#include "asset/build/order.h"

#include <stdlib.h>

typedef struct entry {
    uint64_t key;
    uint32_t index;
} entry;

/* No two entries are equal, so it does not matter that qsort is not stable. */
static int compare_entries(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

uint32_t *zoe_order_by_key(const uint64_t *keys, uint32_t count, zoe_arena *arena)
{
    uint32_t *order = ZOE_TAKE(arena, uint32_t, count);
    const zoe_arena_mark mark = zoe_arena_save(arena);
    entry *entries = ZOE_TAKE(arena, entry, count);
    if (!order || !entries)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (entry){keys[i], i};
    qsort(entries, count, sizeof *entries, compare_entries);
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

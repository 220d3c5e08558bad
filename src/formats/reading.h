/* Small things that readers share. */
#ifndef ZOE_FORMATS_READING_H
#define ZOE_FORMATS_READING_H

#include "core/arena.h"

/* Makes room in `items` for item `count`, zeroed. NULL when out of memory. */
#define ZOE_APPEND(arena, items, count)                                                            \
    ((items) = zoe_arena_append(arena, items, count, sizeof *(items)))

/* Where a corner goes in a list of triangles when each is turned to run the other way round. */
static inline size_t zoe_turned_corner(size_t corner)
{
    return corner - corner % 3 + (3 - corner % 3) % 3;
}

#endif

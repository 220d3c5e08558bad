/* Small things that the readers of game formats share. */
#ifndef ZOE_FORMATS_READING_H
#define ZOE_FORMATS_READING_H

#include "formats/json.h"

/* Makes room in `items` for item `count`, zeroed. NULL when out of memory. */
#define ZOE_APPEND(arena, items, count)                                                            \
    ((items) = zoe_arena_append(arena, items, count, sizeof *(items)))

/* The first item of a member that is a list or an object, or NULL. Follow `next` for the rest. */
static inline const cJSON *zoe_json_first(const cJSON *object, const char *key)
{
    const cJSON *member = zoe_json_get(object, key);
    return member ? member->child : NULL;
}

/* Where a corner goes in a list of triangles when each is turned to run the other way round. */
static inline size_t zoe_turned_corner(size_t corner)
{
    return corner - corner % 3 + (3 - corner % 3) % 3;
}

#endif

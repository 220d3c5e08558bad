/* Finds what a user names, and suggests the nearest names when there is no such thing. */
#ifndef ZOE_BAKE_PREPARE_NAMES_H
#define ZOE_BAKE_PREPARE_NAMES_H

#include "core/arena.h"
#include "core/error.h"

/* The names of an array of structs. None is NULL. */
typedef struct zoe_names {
    const void *items;
    size_t stride;
    uint32_t count;
} zoe_names;

/* For structs whose first member is the name, and for plain arrays of names. */
#define ZOE_NAMES(items, count) ((zoe_names){items, sizeof *(items), count})

static inline const char *zoe_name_at(zoe_names names, uint32_t i)
{
    return *(const char *const *)((const char *)names.items + i * names.stride);
}

/* Reads a decimal index below `count`. Any other text gives ZOE_NONE. */
uint32_t zoe_index_from(const char *text, uint32_t count);

/* Returns the item with this index, or else the first with this name, or else ZOE_NONE. */
uint32_t zoe_names_find(zoe_names names, const char *text);

/* In the pattern, * stands for any text. */
bool zoe_name_matches(const char *pattern, const char *name);

typedef struct zoe_name_list {
    char text[300];
} zoe_name_list;

/* Lists the first names, and says how many more there are. */
zoe_name_list zoe_names_list(zoe_names names);

/* Lists up to three names that are like the text, the nearest first. It may be empty. */
zoe_name_list zoe_names_nearest(zoe_names names, const char *text);

/* Fails with "there is no KIND 'TEXT'", followed by the nearest names or the first ones. */
bool zoe_names_refuse(zoe_names names, const char *kind, const char *text, zoe_error *error);

#endif

/* A hash table that numbers things: names within a scope, or corners that share a vertex. */
#ifndef ZOE_FORMATS_IO_TABLE_H
#define ZOE_FORMATS_IO_TABLE_H

#include "asset/mesh.h"

/* Start with `zoe_table table = {arena};`. A key is a number and a text, which is borrowed and may
 * be NULL. Nothing depends on the order of the entries. */
typedef struct zoe_table {
    zoe_arena *arena;
    size_t count, capacity;
    struct zoe_table_entry *entries;
} zoe_table;

/* The key's value, or ZOE_NONE. */
uint32_t zoe_table_find(const zoe_table *table, uint64_t number, const char *text);

/* The key's value, which becomes `value` if it had none. ZOE_NONE when out of memory. */
uint32_t zoe_table_put(zoe_table *table, uint64_t number, const char *text, uint32_t value);

#endif

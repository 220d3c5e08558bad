#include "formats/io/table.h"

#include "core/hash.h"

#include <string.h>

typedef struct zoe_table_entry {
    uint64_t number;
    const char *text; /* NULL in an empty entry */
    uint32_t value;
} entry;

/* The key's entry, or the empty one where it belongs. */
static entry *probe(const zoe_table *table, uint64_t number, const char *text)
{
    uint64_t hash = zoe_hash(zoe_hash(1, number), 0);
    for (const char *c = text; *c; c++)
        hash = zoe_hash(hash, (uint8_t)*c);
    for (;; hash++) {
        entry *at = &table->entries[hash & (table->capacity - 1)];
        if (!at->text || (at->number == number && strcmp(at->text, text) == 0))
            return at;
    }
}

static bool grow(zoe_table *table)
{
    const zoe_table old = *table;
    const size_t capacity = ZOE_MAX(2 * old.capacity, 16);
    entry *entries = ZOE_NEW(old.arena, entry, capacity);
    if (!entries)
        return false;
    *table = (zoe_table){old.arena, old.count, capacity, entries};
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].text)
            *probe(table, old.entries[i].number, old.entries[i].text) = old.entries[i];
    return true;
}

uint32_t zoe_table_find(const zoe_table *table, uint64_t number, const char *text)
{
    const entry *at = table->count ? probe(table, number, text ? text : "") : NULL;
    return at && at->text ? at->value : ZOE_NONE;
}

uint32_t zoe_table_put(zoe_table *table, uint64_t number, const char *text, uint32_t value)
{
    if (4 * table->count >= 3 * table->capacity && !grow(table))
        return ZOE_NONE;
    entry *at = probe(table, number, text ? text : "");
    if (!at->text) {
        *at = (entry){number, text ? text : "", value};
        table->count++;
    }
    return at->value;
}

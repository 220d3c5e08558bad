/* Memory with one lifetime: taken piece by piece, given back all at once.
 * A model has an arena for its life; a frame has one that is reset and used again. */
#ifndef ZOE_CORE_ARENA_H
#define ZOE_CORE_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ZOE_ARENA_ALIGNMENT 32u

typedef struct zoe_allocator {
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory);
    void *user;
} zoe_allocator;

/* malloc and free. Alone in heap.c, so that a build without a heap never links them. */
extern const zoe_allocator zoe_heap;

typedef struct zoe_arena_block zoe_arena_block;

typedef struct zoe_arena {
    zoe_allocator allocator; /* all zero in a fixed arena */
    zoe_arena_block *first, *current;
    size_t used; /* bytes of the current block */
    bool grown;  /* since the last reset */
    bool failed; /* set by a failed request until the next reset, so one check covers several */
} zoe_arena;

typedef struct zoe_arena_mark {
    zoe_arena_block *block;
    size_t used;
} zoe_arena_mark;

/* Allocates nothing until the first request. */
zoe_arena zoe_arena_create(const zoe_allocator *allocator);

/* Lives in the caller's memory and never grows. */
zoe_arena zoe_arena_fixed(void *memory, size_t bytes);

/* What a fixed arena spends on itself, and on one request: add them up to size its memory. */
size_t zoe_arena_overhead(void);
size_t zoe_arena_footprint(size_t bytes);

void zoe_arena_destroy(zoe_arena *arena);

/* Forgets the contents but keeps the blocks, which is why a warm frame allocates nothing. */
void zoe_arena_reset(zoe_arena *arena);

/* If this use of the arena has had to allocate anyway, adds room that the next one may need. */
void zoe_arena_reserve(zoe_arena *arena, size_t bytes);

zoe_arena_mark zoe_arena_save(const zoe_arena *arena);
void zoe_arena_rewind(zoe_arena *arena, zoe_arena_mark mark);

/* All give NULL only on failure (a count of zero succeeds), and check count * size for overflow. */
void *zoe_arena_take(zoe_arena *arena, size_t count, size_t size); /* contents undefined */
void *zoe_arena_zeroed(zoe_arena *arena, size_t count, size_t size);
void *zoe_arena_copy(zoe_arena *arena, const void *items, size_t count, size_t size);
char *zoe_arena_text(zoe_arena *arena, const char *text); /* NULL is copied as "" */

/* Room for one more item in an array of `count` that only this function has sized.
 * Returns the array, moved if it had to be, with item `count` zeroed. */
void *zoe_arena_append(zoe_arena *arena, void *items, size_t count, size_t size);

#define ZOE_NEW(arena, type, count) ((type *)zoe_arena_zeroed(arena, count, sizeof(type)))
#define ZOE_TAKE(arena, type, count) ((type *)zoe_arena_take(arena, count, sizeof(type)))
#define ZOE_COPY(arena, items, count) zoe_arena_copy(arena, items, count, sizeof *(items))
#define ZOE_NONE UINT32_MAX /* an index that refers to nothing */

#define ZOE_COUNT(array) (sizeof(array) / sizeof *(array))

#endif

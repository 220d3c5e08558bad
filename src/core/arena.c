#include "core/arena.h"

#include <stdint.h>
#include <string.h>

/* AddressSanitizer sees only whole blocks, unless we tell it where each piece ends. */
#ifdef ZOE_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#define FENCE_BYTES 1u
#else
#define ASAN_POISON_MEMORY_REGION(at, bytes) ((void)(at), (void)(bytes))
#define ASAN_UNPOISON_MEMORY_REGION(at, bytes) ((void)(at), (void)(bytes))
#define FENCE_BYTES 0u
#endif

enum { FIRST_BLOCK_BYTES = 16 << 10, USUAL_BLOCK_BYTES = 1 << 20 };

struct zoe_arena_block {
    zoe_arena_block *next;
    void *allocation; /* before alignment */
    size_t capacity;  /* bytes after this header */
};

#define HEADER_BYTES ZOE_ARENA_ALIGNMENT
_Static_assert(sizeof(zoe_arena_block) <= HEADER_BYTES, "the header keeps the contents aligned");

static char *contents(zoe_arena_block *block)
{
    return (char *)block + HEADER_BYTES;
}

size_t zoe_arena_overhead(void)
{
    return HEADER_BYTES + ZOE_ARENA_ALIGNMENT;
}

size_t zoe_arena_footprint(size_t bytes)
{
    return (bytes + FENCE_BYTES + ZOE_ARENA_ALIGNMENT - 1) & ~(size_t)(ZOE_ARENA_ALIGNMENT - 1);
}

static zoe_arena_block *place_block(void *memory, size_t bytes)
{
    const size_t skip = -(uintptr_t)memory & (ZOE_ARENA_ALIGNMENT - 1);
    zoe_arena_block *block = (void *)((char *)memory + skip);
    *block = (zoe_arena_block){NULL, memory, bytes - zoe_arena_overhead()};
    return block;
}

zoe_arena zoe_arena_create(const zoe_allocator *allocator)
{
    return (zoe_arena){.allocator = *allocator};
}

zoe_arena zoe_arena_fixed(void *memory, size_t bytes)
{
    zoe_arena arena = {0};
    if (memory && bytes >= zoe_arena_overhead())
        arena.first = place_block(memory, bytes);
    return arena;
}

void zoe_arena_destroy(zoe_arena *arena)
{
    /* A copy, since the arena may live inside one of its own blocks. */
    const zoe_arena old = *arena;
    *arena = zoe_arena_create(&old.allocator);
    for (zoe_arena_block *block = old.first, *next; block && old.allocator.release; block = next) {
        next = block->next;
        ASAN_UNPOISON_MEMORY_REGION(contents(block), block->capacity);
        old.allocator.release(old.allocator.user, block->allocation);
    }
}

zoe_arena_mark zoe_arena_save(const zoe_arena *arena)
{
    return (zoe_arena_mark){arena->current, arena->used};
}

void zoe_arena_rewind(zoe_arena *arena, zoe_arena_mark mark)
{
    arena->current = mark.block;
    arena->used = mark.used;
}

void zoe_arena_reset(zoe_arena *arena)
{
    zoe_arena_rewind(arena, (zoe_arena_mark){0});
    arena->grown = arena->failed = false;
}

/* Moves on to a kept block that has room, or else to a new one at the end. */
static bool advance(zoe_arena *arena, size_t bytes)
{
    zoe_arena_block **link = arena->current ? &arena->current->next : &arena->first;
    while (*link && (*link)->capacity < bytes)
        link = &(*link)->next;
    if (!*link) {
        size_t capacity = arena->current ? 2 * arena->current->capacity : FIRST_BLOCK_BYTES;
        capacity = capacity < USUAL_BLOCK_BYTES ? capacity : USUAL_BLOCK_BYTES;
        const size_t total = (capacity > bytes ? capacity : bytes) + zoe_arena_overhead();
        const zoe_allocator *from = &arena->allocator;
        void *memory = from->allocate ? from->allocate(from->user, total) : NULL;
        if (!memory)
            return false;
        *link = place_block(memory, total);
        arena->grown = true;
    }
    arena->current = *link;
    arena->used = 0;
    return true;
}

void zoe_arena_reserve(zoe_arena *arena, size_t bytes)
{
    const zoe_arena_mark mark = zoe_arena_save(arena);
    if (arena->grown && bytes && !advance(arena, bytes))
        arena->failed = true;
    zoe_arena_rewind(arena, mark);
}

void *zoe_arena_take(zoe_arena *arena, size_t count, size_t size)
{
    size_t bytes;
    const bool sane = !__builtin_mul_overflow(count, size, &bytes) && bytes < SIZE_MAX / 4;
    const size_t footprint = zoe_arena_footprint(bytes);
    const bool fits = arena->current && footprint <= arena->current->capacity - arena->used;
    if (!sane || (!fits && !advance(arena, footprint))) {
        arena->failed = true;
        return NULL;
    }
    char *piece = contents(arena->current) + arena->used;
    arena->used += footprint;
    if (arena->allocator.release) {
        ASAN_UNPOISON_MEMORY_REGION(piece, bytes);
        ASAN_POISON_MEMORY_REGION(piece + bytes, footprint - bytes);
    }
    return piece;
}

void *zoe_arena_zeroed(zoe_arena *arena, size_t count, size_t size)
{
    void *piece = zoe_arena_take(arena, count, size);
    return piece ? memset(piece, 0, count * size) : NULL;
}

void *zoe_arena_copy(zoe_arena *arena, const void *items, size_t count, size_t size)
{
    void *piece = zoe_arena_take(arena, count, size);
    return piece && count ? memcpy(piece, items, count * size) : piece;
}

char *zoe_arena_text(zoe_arena *arena, const char *text)
{
    text = text ? text : "";
    return ZOE_COPY(arena, text, strlen(text) + 1);
}

void *zoe_arena_append(zoe_arena *arena, void *items, size_t count, size_t size)
{
    /* The capacity need not be stored: it is the next power of two. */
    if ((count & (count - 1)) == 0) {
        void *larger = zoe_arena_take(arena, count ? 2 * count : 1, size);
        if (!larger)
            return NULL;
        items = count ? memcpy(larger, items, count * size) : larger;
    }
    memset((char *)items + count * size, 0, size);
    return items;
}

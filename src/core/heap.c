#include "core/arena.h"

#include <stdlib.h>

static void *heap_allocate(void *user, size_t bytes)
{
    (void)user;
    return malloc(bytes);
}

static void heap_release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

const zoe_allocator zoe_heap = {heap_allocate, heap_release, NULL};

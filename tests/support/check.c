#include "tests/support/check.h"

static void *counted_allocate(void *user, size_t bytes)
{
    counting_heap *heap = user;
    if (++heap->requests == heap->refuse)
        return NULL;
    heap->live++;
    return malloc(bytes);
}

static void counted_release(void *user, void *memory)
{
    counting_heap *heap = user;
    heap->live--;
    free(memory);
}

zoe_allocator counting_allocator(counting_heap *heap)
{
    return (zoe_allocator){counted_allocate, counted_release, heap};
}

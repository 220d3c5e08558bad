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

zoe_vec3 random_vec3(uint32_t *seed, float reach)
{
    const float x = zoe_random_between(seed, -reach, reach);
    const float y = zoe_random_between(seed, -reach, reach);
    return (zoe_vec3){x, y, zoe_random_between(seed, -reach, reach)};
}

zoe_quat random_rotation(uint32_t *seed)
{
    const zoe_vec3 v = random_vec3(seed, 1);
    return zoe_quat_normalize((zoe_quat){v.x, v.y, v.z, zoe_random_between(seed, -1, 1)});
}

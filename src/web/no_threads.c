/* Stands in for core/workers.c. The page has no threads, and its contexts never ask for any. */
#include "core/workers.h"

zoe_workers *zoe_workers_create(const zoe_allocator *allocator, uint32_t count)
{
    (void)allocator;
    (void)count;
    return NULL;
}

void zoe_workers_destroy(zoe_workers *workers)
{
    (void)workers;
}

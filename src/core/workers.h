/* Work split into numbered jobs. Code that takes a `zoe_workers *` accepts NULL and then runs the
 * jobs itself, in order, so only workers.c needs threads. */
#ifndef ZOE_CORE_WORKERS_H
#define ZOE_CORE_WORKERS_H

#include "core/arena.h"

#include <stdint.h>

#define ZOE_MAX_WORKERS 64u

/* `worker` is below zoe_workers_count(), and no two running jobs share it: index scratch by it. */
typedef void zoe_job(void *context, uint32_t job, uint32_t worker);

typedef struct zoe_workers zoe_workers;
struct zoe_workers {
    uint32_t count; /* the calling thread included */
    void (*run)(zoe_workers *workers, zoe_job *job, void *context, uint32_t job_count);
};

/* A count of 0 means one for each processor. NULL when out of memory. */
zoe_workers *zoe_workers_create(const zoe_allocator *allocator, uint32_t count);
void zoe_workers_destroy(zoe_workers *workers);

static inline uint32_t zoe_workers_count(const zoe_workers *workers)
{
    return workers ? workers->count : 1;
}

/* Returns when all jobs are done. Neighbouring jobs tend to share a worker. The caller is worker 0.
 * A job must not call this on the same workers. */
static inline void zoe_workers_run(zoe_workers *workers, zoe_job *job, void *context,
                                   uint32_t job_count)
{
    if (zoe_workers_count(workers) > 1 && job_count > 1) {
        workers->run(workers, job, context, job_count);
        return;
    }
    for (uint32_t i = 0; i < job_count; i++)
        job(context, i, 0);
}

#endif

/* A pool of POSIX threads. Each has its own stretch of the jobs, so that from one frame to the next
 * it meets the data that its cache already holds; when done, it takes from the far end of
 * another's. Waking a sleeping thread takes as long as drawing a small frame, so the caller never
 * waits for one to arrive: it starts on the jobs, and helpers join in while any are left. */
#include "core/workers.h"

#include "core/platform.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

/* How often an idle helper yields before it sleeps: enough to bridge two stages of a frame. */
enum { PATIENCE = 400 };

typedef struct pool {
    zoe_workers workers;
    zoe_allocator allocator;
    pthread_t threads[ZOE_MAX_WORKERS];
    pthread_mutex_t lock;
    pthread_cond_t wake;
    zoe_job *job;
    void *context;
    struct {
        /* The end in the high half and the next job in the low, so one swap claims a job. */
        _Atomic uint64_t jobs;
        char apart[56]; /* a cache line each */
    } stretches[ZOE_MAX_WORKERS];
    atomic_uint round;
    atomic_uint finished, started, sleepers;
    atomic_bool stopping;
} pool;

static void work(pool *p, uint32_t worker)
{
    /* A helper may start before the pool knows how many there will be. */
    const uint32_t count = atomic_load(&p->round) ? p->workers.count : 0;
    for (uint32_t turn = 0; turn < count; turn++) {
        _Atomic uint64_t *stretch = &p->stretches[(worker + turn) % count].jobs;
        for (uint64_t jobs = atomic_load(stretch); (uint32_t)jobs < jobs >> 32;) {
            const uint64_t rest = turn == 0 ? jobs + 1 : jobs - (UINT64_C(1) << 32);
            if (!atomic_compare_exchange_weak(stretch, &jobs, rest))
                continue;
            p->job(p->context, (uint32_t)(turn == 0 ? jobs : rest >> 32), worker);
            atomic_fetch_add(&p->finished, 1);
            jobs = atomic_load(stretch);
        }
    }
}

static bool idle(pool *p, uint32_t round)
{
    return atomic_load(&p->round) == round && !atomic_load(&p->stopping);
}

static void *help(void *argument)
{
    pool *p = argument;
    const uint32_t worker = atomic_fetch_add(&p->started, 1) + 1;
    while (!atomic_load(&p->stopping)) {
        const uint32_t round = atomic_load(&p->round);
        work(p, worker);
        for (int i = 0; i < PATIENCE && idle(p, round); i++)
            sched_yield();
        if (!idle(p, round))
            continue;
        pthread_mutex_lock(&p->lock);
        atomic_fetch_add(&p->sleepers, 1);
        if (idle(p, round))
            pthread_cond_wait(&p->wake, &p->lock);
        atomic_fetch_sub(&p->sleepers, 1);
        pthread_mutex_unlock(&p->lock);
    }
    return NULL;
}

static void wake_sleepers(pool *p)
{
    if (!atomic_load(&p->sleepers))
        return;
    pthread_mutex_lock(&p->lock);
    pthread_cond_broadcast(&p->wake);
    pthread_mutex_unlock(&p->lock);
}

static void run(zoe_workers *workers, zoe_job *job, void *context, uint32_t job_count)
{
    pool *p = (pool *)workers;
    p->job = job;
    p->context = context;
    atomic_store(&p->finished, 0);
    for (uint64_t i = 0; i < workers->count; i++) {
        const uint64_t first = job_count * i / workers->count,
                       end = job_count * (i + 1) / workers->count;
        atomic_store(&p->stretches[i].jobs, end << 32 | first);
    }
    atomic_fetch_add(&p->round, 1);
    wake_sleepers(p);
    work(p, 0);
    while (atomic_load(&p->finished) < job_count)
        sched_yield();
}

zoe_workers *zoe_workers_create(const zoe_allocator *allocator, uint32_t count)
{
    pool *p = allocator->allocate(allocator->user, sizeof *p);
    if (!p)
        return NULL;
    *p = (pool){.workers = {1, run}, .allocator = *allocator};
    pthread_mutex_init(&p->lock, NULL);
    pthread_cond_init(&p->wake, NULL);
    const uint32_t wanted = count ? count : zoe_os_processor_count();
    /* Helpers inherit a mask that blocks every signal, so Ctrl-C is the caller's to defer. */
    zoe_os_saved signals;
    zoe_os_hold_signals(&signals);
    /* A thread that will not start only makes the pool smaller. */
    while (p->workers.count < wanted && p->workers.count < ZOE_MAX_WORKERS &&
           pthread_create(&p->threads[p->workers.count], NULL, help, p) == 0)
        p->workers.count++;
    zoe_os_release_signals(&signals);
    return &p->workers;
}

void zoe_workers_destroy(zoe_workers *workers)
{
    pool *p = (pool *)workers;
    if (!p)
        return;
    atomic_store(&p->stopping, true);
    wake_sleepers(p);
    for (uint32_t i = 1; i < p->workers.count; i++)
        pthread_join(p->threads[i], NULL);
    pthread_cond_destroy(&p->wake);
    pthread_mutex_destroy(&p->lock);
    p->allocator.release(p->allocator.user, p);
}

/* Timing and reporting for `make bench`. Single runs vary by up to twice on a shared machine, so
 * contestants take turns and each keeps its best time. */
#ifndef ZOE_BENCH_HARNESS_H
#define ZOE_BENCH_HARNESS_H

#include "asset/model.h"
#include "core/error.h"

#include <cJSON.h>

typedef struct bench {
    const char *corpus; /* a folder, or NULL */
    const char *only;   /* a part of the names to run, or NULL */
    cJSON *rows;
    bool failed;
} bench;

typedef struct bench_contestant {
    void (*run)(void *context);
    void *context;
    double seconds; /* the result: its best turn */
} bench_contestant;

bool bench_wants(const bench *b, const char *name);

/* Runs them in turn for about that long in all, and at least three times each. */
void bench_race(bench_contestant *contestants, size_t count, double seconds);

typedef struct bench_result {
    const char *name;
    const char *unit; /* of both times, such as "ms" or "ns/joint" */
    double time;
    const char *peer; /* what it is compared with, or NULL */
    double peer_time;
    double target; /* the speedup to reach, or 0 */
} bench_result;

/* Starts a row of the table and of the JSON file. */
void bench_report(bench *b, bench_result result);

/* Adds a figure to the latest row. */
void bench_note(bench *b, const char *key, double value);

_Noreturn void bench_stop(const zoe_error *error);

/* Ends the program if a step of setting up failed. With no error, it was memory. */
static inline void bench_require(bool ok, const zoe_error *error)
{
    if (!ok)
        bench_stop(error);
}

/* gltf/NAME/NAME.glb in the corpus, or the program ends. */
zoe_model *bench_corpus_model(const bench *b, const char *name);

/* Zeroed memory that is there, or the program ends. */
void *bench_take(zoe_arena *arena, size_t count, size_t size);

#endif

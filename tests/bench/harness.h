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
    double seconds; /* the result: its shortest run */
} bench_contestant;

bool bench_wants(const bench *b, const char *name);

/* Runs them in turn for about `seconds` in all, and at least three times each. */
void bench_race(bench_contestant *contestants, size_t count, double seconds);

typedef struct bench_result {
    const char *name;
    const char *unit; /* of both times, such as "ms" or "ns/joint" */
    double time;
    const char *peer; /* what it is compared with, or NULL */
    double peer_time;
} bench_result;

/* Starts a row of the table and of the JSON file. */
void bench_report(bench *b, bench_result result);

/* Adds a figure to the latest row. */
void bench_note(bench *b, const char *key, double value);

/* The share of pixels in which a colour differs by more than 8/255. Both are RGBA. */
double bench_differing(const void *pixels, const void *others, size_t count);

/* Notes that share for the latest row, and fails the run if the pictures are not alike. */
void bench_note_differing(bench *b, double share);

_Noreturn void bench_stop(const zoe_error *error);

/* Ends the program unless `ok`. A NULL error means that memory ran out. */
static inline void bench_require(bool ok, const zoe_error *error)
{
    if (!ok)
        bench_stop(error);
}

/* Loads gltf/NAME/NAME.glb from the corpus. Ends the program on failure. */
zoe_model *bench_corpus_model(const bench *b, const char *name);

/* Returns zeroed memory. Ends the program on failure. */
void *bench_take(zoe_arena *arena, size_t count, size_t size);

#endif

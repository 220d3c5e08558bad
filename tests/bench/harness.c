#include "tests/bench/harness.h"

#include "core/clock.h"
#include "formats/load.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_DIFFERING 0.02

bool bench_wants(const bench *b, const char *name)
{
    return !b->only || strstr(name, b->only);
}

void bench_race(bench_contestant *contestants, size_t count, double seconds)
{
    for (size_t i = 0; i < count; i++)
        contestants[i].seconds = INFINITY;
    const double end = zoe_clock_seconds() + seconds;
    for (int round = 0; round < 3 || zoe_clock_seconds() < end; round++)
        for (size_t i = 0; i < count; i++) {
            /* Turns are equally long, so all have the same chance of an idle machine. Each runs at
             * least twice, because the first run starts with a cold cache. */
            const double turn_end = zoe_clock_seconds() + seconds / (20 * (double)count);
            for (int run = 0; run < 2 || zoe_clock_seconds() < turn_end; run++) {
                const double start = zoe_clock_seconds();
                contestants[i].run(contestants[i].context);
                contestants[i].seconds = fmin(contestants[i].seconds, zoe_clock_seconds() - start);
            }
        }
}

void bench_report(bench *b, bench_result result)
{
    cJSON *row = cJSON_CreateObject();
    cJSON_AddItemToArray(b->rows, row);
    cJSON_AddStringToObject(row, "name", result.name);
    cJSON_AddNumberToObject(row, "time", result.time);
    cJSON_AddStringToObject(row, "unit", result.unit);
    printf("\n%-26s %9.3f %-10s", result.name, result.time, result.unit);
    if (result.peer) {
        const double speedup = result.peer_time / result.time;
        cJSON_AddStringToObject(row, "peer", result.peer);
        cJSON_AddNumberToObject(row, "peer_time", result.peer_time);
        cJSON_AddNumberToObject(row, "speedup", speedup);
        printf(" %9.3f %-10s %6.2fx", result.peer_time, result.peer, speedup);
    } else {
        cJSON_AddNullToObject(row, "speedup");
        printf("%29s", "");
    }
    fflush(stdout);
}

void bench_note(bench *b, const char *key, double value)
{
    cJSON_AddNumberToObject(cJSON_GetArrayItem(b->rows, cJSON_GetArraySize(b->rows) - 1), key,
                            value);
    printf(value >= 1000 ? "  %s %.0f" : "  %s %.3g", key, value);
    fflush(stdout);
}

double bench_differing(const void *pixels, const void *others, size_t count)
{
    const uint8_t *left = pixels, *right = others;
    size_t differing = 0;
    for (size_t i = 0; i < 4 * count; i += 4)
        differing += abs(left[i] - right[i]) > 8 || abs(left[i + 1] - right[i + 1]) > 8 ||
                     abs(left[i + 2] - right[i + 2]) > 8;
    return (double)differing / (double)count;
}

void bench_note_differing(bench *b, double share)
{
    bench_note(b, "pixels_differing", share);
    if (share > MAX_DIFFERING) {
        printf("  THE PICTURES DIFFER");
        b->failed = true;
    }
}

void bench_stop(const zoe_error *error)
{
    fprintf(stderr, "\nbench: %s\n", error && error->cause ? error->message : "out of memory");
    exit(1);
}

zoe_model *bench_corpus_model(const bench *b, const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/gltf/%s/%s.glb", b->corpus, name, name);
    zoe_error error = {0};
    zoe_model *model = zoe_load_model(&(zoe_load){path}, &zoe_heap, &error);
    bench_require(model != NULL, &error);
    return model;
}

void *bench_take(zoe_arena *arena, size_t count, size_t size)
{
    void *memory = zoe_arena_zeroed(arena, count, size);
    bench_require(memory != NULL, NULL);
    return memory;
}

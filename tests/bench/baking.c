#include "tests/bench/baking.h"

#include "bake/bake.h"
#include "core/clock.h"
#include "formats/load.h"

#include <stdio.h>

#define ALLOWED_SECONDS 10.0

static zoe_model *load_knight(const char *corpus)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/gltf/KayKitKnight/KayKitKnight.glb", corpus);
    zoe_error error = {0};
    zoe_model *knight = zoe_load_model(&(zoe_load){.path = path}, &zoe_heap, &error);
    bench_require(knight || error.cause == ZOE_IO_FAILED, &error);
    return knight;
}

void bench_baking(bench *b)
{
    zoe_model *knight = b->corpus ? load_knight(b->corpus) : NULL;
    if (!knight)
        return;
    zoe_bake_options options = {.workers = zoe_workers_create(&zoe_heap, 2),
                                .simd = zoe_simd_best()};
    for (options.technique = 0; options.technique < ZOE_TECHNIQUE_COUNT; options.technique++) {
        char name[32];
        snprintf(name, sizeof name, "bake-%s", zoe_technique_name(options.technique));
        if (!bench_wants(b, name))
            continue;
        zoe_error error = {0};
        const double start = zoe_clock_seconds();
        zoe_model *baked = zoe_bake(knight, &options, &error);
        const double seconds = zoe_clock_seconds() - start;
        bench_require(baked != NULL, &error);
        bench_report(b, (bench_result){name, "s", seconds, "allowed", ALLOWED_SECONDS, 1});
        bench_note(b, "clips", knight->clip_count);
        zoe_model_destroy(baked);
    }
    zoe_workers_destroy(options.workers);
    zoe_model_destroy(knight);
}

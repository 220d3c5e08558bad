/* Every clip of a large real character, baked in each technique. */
#include "bake/bake.h"
#include "core/clock.h"
#include "tests/bench/rows.h"

#include <stdio.h>

#define ALLOWED_SECONDS 10.0

void bench_baking(bench *b)
{
    zoe_model *knight = b->corpus ? bench_corpus_model(b, "KayKitKnight") : NULL;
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
        bench_report(b, (bench_result){name, "s", seconds, "allowed", ALLOWED_SECONDS});
        bench_note(b, "clips", knight->clip_count);
        zoe_model_destroy(baked);
    }
    zoe_workers_destroy(options.workers);
    zoe_model_destroy(knight);
}

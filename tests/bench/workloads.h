/* The raster workloads, as scenes that both contestants draw. docs/performance.md defines them:
 * keep them exactly, draw order included, so that ratios stay comparable. */
#ifndef ZOE_BENCH_WORKLOADS_H
#define ZOE_BENCH_WORKLOADS_H

#include "scene/scene.h"

#define WORKLOAD_MAX_FRAMES 8

typedef enum workload_kind {
    HERO_320,
    HERO_640,
    CROWD,
    FILL,
    FILL_BILINEAR,
    SPRITES
} workload_kind;

typedef struct workload {
    int32_t width, height;
    uint32_t frame_count;
    zoe_scene frames[WORKLOAD_MAX_FRAMES];
    const zoe_image *texture;
    zoe_model *figure; /* or NULL */
    zoe_arena arena;
} workload;

void workload_create(workload *w, workload_kind kind);
void workload_destroy(workload *w);

#endif

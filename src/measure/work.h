/* Counts what a small machine does for one frame. The counting is done from outside, on a prepared
 * frame, so the code that draws holds no counters. */
#ifndef ZOE_MEASURE_WORK_H
#define ZOE_MEASURE_WORK_H

#include "embedded/zoetrope_embedded.h"

typedef enum zoe_work {
    /* Posing. */
    ZOE_WORK_FRAMES,
    ZOE_WORK_NODES,
    ZOE_WORK_CHANNELS,
    ZOE_WORK_BONES,
    /* Deforming. */
    ZOE_WORK_VERTICES,
    ZOE_WORK_SKINNED_VERTICES,
    ZOE_WORK_EXTRA_INFLUENCES,
    ZOE_WORK_SHAPE_VERTICES, /* read from frames and morph targets */
    /* Drawing. */
    ZOE_WORK_TRIANGLES, /* each is tested for facing the camera */
    ZOE_WORK_SCREENS,
    ZOE_WORK_BAND_PIXELS,
    ZOE_WORK_SETUPS,       /* one for each band that a triangle touches */
    ZOE_WORK_LARGE_SETUPS, /* those that need 64-bit divisions */
    ZOE_WORK_SPANS,
    ZOE_WORK_TEXTURED_PIXELS,
    ZOE_WORK_PLAIN_PIXELS,
    ZOE_WORK_SPRITE_PIXELS,
    ZOE_WORK_KINDS
} zoe_work;

/* Adds the work of a scene to `counts`. The block must hold that scene, prepared. */
void zoe_count_work(const zoe_embedded_scene *scene, const void *block,
                    double counts[ZOE_WORK_KINDS]);

#endif

/* What a bake costs, and what it loses against its source. Every technique meets the same moments
 * and cameras, chosen to fall between frames and between a sprite's directions.
 * docs/comparing.md explains the methods, and quantities.h describes each figure to users. */
#ifndef ZOE_MEASURE_MEASURE_H
#define ZOE_MEASURE_MEASURE_H

#include "bake/bake.h"
#include "bake/target.h"
#include "measure/shipping.h"

typedef enum zoe_frame_stage {
    ZOE_POSING,    /* sampling the clip, and walking the hierarchy */
    ZOE_DEFORMING, /* moving, projecting and lighting the vertices */
    ZOE_DRAWING,   /* triangles or sprites to pixels */
    ZOE_FRAME_STAGE_COUNT
} zoe_frame_stage;

/* An estimate of one frame on a small machine. */
typedef struct zoe_estimate {
    const zoe_target *target;           /* NULL if there is no estimate */
    double work[ZOE_FRAME_STAGE_COUNT]; /* instructions, or cycles on the GBA */
    float frames_per_second;
    size_t ram_bytes;
    size_t flash_bytes; /* the pack, and the code that plays it */
} zoe_estimate;

static inline double zoe_estimate_work(const zoe_estimate *estimate)
{
    return estimate->work[ZOE_POSING] + estimate->work[ZOE_DEFORMING] + estimate->work[ZOE_DRAWING];
}

/* All but the times are the same on every machine. */
typedef struct zoe_measurement {
    zoe_cost cost;
    zoe_shipping shipping;
    /* For one actor on one thread, in the look. Posing runs up to vertices in model space, so it
     * includes skinning and morphing. Drawing is the rest of a square frame of ZOE_MEASURE_SIDE. */
    float pose_us, draw_us;
    uint32_t time_digits; /* the significant digits that the times deserve; 0 if not timed */
    /* How different it looks to a person: 0 to 1. */
    float visible_error;
    /* The share of the covered pixels that changed colour: 0 to 1. It forgives no shift. */
    float pixel_error;
    /* Distances from the source's vertices, as shares of the diagonal of its rest pose's box. */
    bool has_vertex_error; /* a sprite has none */
    float rms_error, worst_error;
    zoe_estimate estimate;
} zoe_measurement;

#define ZOE_MEASURE_SIDE 192

/* Returns the options with the defaults that make a comparison fair. Every mesh technique gets the
 * same precision: 16 bits, or the source's own if that is lower. A target has its own defaults. */
zoe_bake_options zoe_like_for_like(const zoe_model *source, zoe_bake_options options);

/* Returns the pixels that the longest side of the rest pose spans when visible error is judged:
 * half the height of the screen of the target or the look. */
uint32_t zoe_seen_pixels(const zoe_bake_options *options);

/* `options` are those that made the bake: its clips, look, target, camera pitch, allocator, workers
 * and instruction set are read. `heat` is NULL, or takes the worst error of each of the source's
 * vertices, in the order of zoe_actor_vertices(). A sprite gives zeros. */
bool zoe_measure(const zoe_model *source, const zoe_model *baked, const zoe_bake_options *options,
                 zoe_measurement *measurement, float *heat, zoe_error *error);

#endif

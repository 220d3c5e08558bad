/* What a bake costs, and what it loses against its source. Every technique meets the same moments
 * and cameras, chosen to fall between frames and between a sprite's directions. */
#ifndef ZOE_MEASURE_MEASURE_H
#define ZOE_MEASURE_MEASURE_H

#include "bake/bake.h"

/* All but the two times are the same on every machine. */
typedef struct zoe_measurement {
    zoe_cost cost;
    /* For one actor on one thread. Posing runs up to vertices in model space, so skinning and
     * morphing are in it; drawing is the rest of a frame of ZOE_MEASURE_SIDE pixels each way. */
    float pose_us, draw_us;
    /* Of the pixels that either model covers, the share that differ visibly: 0 to 1. */
    float pixel_error;
    /* Distances from the source's vertices, as shares of the diagonal of its rest pose's box. */
    bool has_vertex_error; /* a sprite has none */
    float rms_error, worst_error;
} zoe_measurement;

#define ZOE_MEASURE_SIDE 192

/* `options` are those that made the bake: its clips, camera pitch, allocator, workers and
 * instruction set are read. `heat` is NULL, or takes the worst error of each of the source's
 * vertices, in the order of zoe_actor_vertices(); zeros for a sprite. */
bool zoe_measure(const zoe_model *source, const zoe_model *baked, const zoe_bake_options *options,
                 zoe_measurement *measurement, float *heat, zoe_error *error);

#endif

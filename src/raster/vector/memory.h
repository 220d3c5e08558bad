/* Upper bounds on what queueing takes from its arenas, for a caller that has no heap. */
#ifndef ZOE_RASTER_VECTOR_MEMORY_H
#define ZOE_RASTER_VECTOR_MEMORY_H

#include "raster/raster.h"

typedef struct zoe_raster_bytes {
    size_t kept, scratch;
    size_t items, runs, unsorted;
} zoe_raster_bytes;

/* Reads only the batch's counts. */
void zoe_count_batch(zoe_raster_bytes *bytes, const zoe_style *style, const zoe_batch *batch,
                     bool shadow);

/* The bytes that one pass over a mesh keeps, if no triangle is clipped. */
size_t zoe_pass_bytes(size_t vertices, size_t triangles);

/* Call this once, after the batches. It counts clipping, sorting and the draw list. */
void zoe_count_frame(zoe_raster_bytes *bytes, const zoe_style *style, uint32_t clipped_triangles);

#endif

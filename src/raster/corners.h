/* Fetching several triangles at once, one to a lane. Culling and setup share this. */
#ifndef ZOE_RASTER_CORNERS_H
#define ZOE_RASTER_CORNERS_H

#include "core/lanes.h"
#include "raster/run.h"

/* [corner][lane] */
typedef const void *zoe_corner_pointers[3][ZOE_LANES];

ZOE_INLINE void zoe_point_at_corners(const zoe_vertex *vertices, zoe_indices indices,
                                     size_t triangle, int lane, zoe_corner_pointers pointers)
{
    ZOE_UNROLL
    for (size_t c = 0; c < 3; c++)
        pointers[c][lane] = &vertices[zoe_index_at(indices, 3 * triangle + c)];
}

/* The first record of each corner's zoe_vertex. */
typedef struct zoe_corners {
    zoe_ints x[3], y[3];
    zoe_floats nearness[3];
    zoe_words back[3];
} zoe_corners;

ZOE_INLINE void zoe_load_corner(zoe_corners *corners, int c, const void *const pointers[ZOE_LANES])
{
    zoe_floats fields[4];
    zoe_load_records(pointers, 0, fields);
    corners->x[c] = (zoe_ints)fields[0];
    corners->y[c] = (zoe_ints)fields[1];
    corners->nearness[c] = fields[2];
    corners->back[c] = (zoe_words)fields[3];
}

/* Wraps around instead of overflowing, since a vertex that awaits clipping holds other bits. */
ZOE_INLINE zoe_words zoe_span(zoe_ints from, zoe_ints to)
{
    return (zoe_words)to - (zoe_words)from;
}

/* Twice the area in square subpixels, positive if counter-clockwise as seen. The products need 44
 * bits: floats get the size, and where that is small, wrapped integers get it exactly. */
ZOE_INLINE zoe_floats zoe_doubled_area(const zoe_corners *c)
{
    const zoe_words x1 = zoe_span(c->x[0], c->x[1]), y1 = zoe_span(c->y[0], c->y[1]);
    const zoe_words x2 = zoe_span(c->x[0], c->x[2]), y2 = zoe_span(c->y[0], c->y[2]);
    const zoe_floats rough = zoe_to_floats((zoe_ints)x2) * zoe_to_floats((zoe_ints)y1) -
                             zoe_to_floats((zoe_ints)x1) * zoe_to_floats((zoe_ints)y2);
    return zoe_select(zoe_lanes_abs(rough) < 0x1p30f, zoe_to_floats((zoe_ints)(x2 * y1 - x1 * y2)),
                      rough);
}

#endif

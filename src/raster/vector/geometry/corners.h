/* Loads several triangles at once, one in each lane. Culling and setup share this. */
#ifndef ZOE_RASTER_VECTOR_GEOMETRY_CORNERS_H
#define ZOE_RASTER_VECTOR_GEOMETRY_CORNERS_H

#include "core/lanes.h"
#include "raster/vector/run.h"

/* The first record of each corner's zoe_vertex. */
typedef struct zoe_corners {
    zoe_ints x[3], y[3];
    zoe_floats inverse_depth[3];
    zoe_words back[3];
} zoe_corners;

ZOE_INLINE void zoe_load_corner(zoe_corners *corners, int c, const void *const pointers[ZOE_LANES])
{
    zoe_floats fields[4];
    zoe_load_records(pointers, 0, fields);
    corners->x[c] = (zoe_ints)fields[0];
    corners->y[c] = (zoe_ints)fields[1];
    corners->inverse_depth[c] = fields[2];
    corners->back[c] = (zoe_words)fields[3];
}

/* The minimum x and y over all lanes, for corners that are packed as in run.h. */
ZOE_INLINE uint32_t zoe_min_corner(zoe_halves corners)
{
    zoe_words words = (zoe_words)corners;
    ZOE_UNROLL
    for (int step = ZOE_LANES / 2; step; step /= 2) {
        zoe_words turned;
        ZOE_UNROLL
        for (int lane = 0; lane < ZOE_LANES; lane++)
            turned[lane] = words[lane ^ step];
        words = (zoe_words)zoe_halves_min((zoe_halves)words, (zoe_halves)turned);
    }
    return words[0];
}

ZOE_INLINE uint32_t zoe_max_corner(zoe_halves corners)
{
    return ~zoe_min_corner(~corners);
}

/* Subtracts with wrapping, because a vertex that needs clipping holds floats in these fields. */
ZOE_INLINE zoe_words zoe_span(zoe_ints from, zoe_ints to)
{
    return (zoe_words)to - (zoe_words)from;
}

/* Whether every triangle lies within 32 pixels of its first corner. */
ZOE_INLINE bool zoe_all_small(const zoe_corners *c)
{
    const uint32_t reach = 32 * ZOE_SUBPIXELS;
    const zoe_words any =
        (zoe_span(c->x[0], c->x[1]) + reach) | (zoe_span(c->y[0], c->y[1]) + reach) |
        (zoe_span(c->x[0], c->x[2]) + reach) | (zoe_span(c->y[0], c->y[2]) + reach);
    return zoe_sign_bits((zoe_ints)(any / (2 * reach)) > 0) == 0;
}

/* Twice the area in square subpixels, positive if counter-clockwise as seen; modulo 2^32. */
ZOE_INLINE zoe_ints zoe_wrapped_area(const zoe_corners *c)
{
    return (zoe_ints)(zoe_span(c->x[0], c->x[2]) * zoe_span(c->y[0], c->y[1]) -
                      zoe_span(c->x[0], c->x[1]) * zoe_span(c->y[0], c->y[2]));
}

/* The products may need 44 bits. Floats give the magnitude. Where it is so small that float
 * rounding matters, the wrapped integer result is exact. */
ZOE_INLINE zoe_floats zoe_doubled_area(const zoe_corners *c)
{
    const zoe_floats rough = zoe_to_floats((zoe_ints)zoe_span(c->x[0], c->x[2])) *
                                 zoe_to_floats((zoe_ints)zoe_span(c->y[0], c->y[1])) -
                             zoe_to_floats((zoe_ints)zoe_span(c->x[0], c->x[1])) *
                                 zoe_to_floats((zoe_ints)zoe_span(c->y[0], c->y[2]));
    return zoe_select(zoe_lanes_abs(rough) < 0x1p30f, zoe_to_floats(zoe_wrapped_area(c)), rough);
}

#endif

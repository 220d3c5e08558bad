/* The perspective projection of one vertex, with one reciprocal and no division. */
#ifndef ZOE_RASTER_SCANLINE_PROJECT_H
#define ZOE_RASTER_SCANLINE_PROJECT_H

#include "core/fixed.h"

#include <stdbool.h>

enum {
    ZOE_SUBPIXEL_BITS = 4,
    /* In clip space, x / z = 1 lies 2^10 pixels from the centre. This guard band is larger than the
     * picture, so few triangles need clipping, and small enough that an area fits in 32 bits. */
    ZOE_GUARD_BITS = 10,
    ZOE_LEAST_NEAR_Z = 16,
    /* A depth is ZOE_FARTHEST + ZOE_DEPTH_RANGE * near / z, which is linear across the screen. The
     * margins at both ends keep rounding errors from wrapping around. */
    ZOE_FARTHEST = 256,
    ZOE_DEPTH_RANGE = 64000,
    /* Light has the same kind of margin. Half of the level is a factor from 0 to 32. */
    ZOE_DARKEST = 1,
    ZOE_BRIGHTEST = 65,
    ZOE_OUTSIDE = 0x80,
    ZOE_OUTSIDE_SHIFT = 3
};

/* x and y count sixteenths of a pixel from the centre of the top left pixel. A vertex that needs
 * clipping has ZOE_OUTSIDE in its first light, and keeps its position in clip space instead. */
typedef struct zoe_screen_vertex {
    int16_t x, y;
    uint16_t depth;
    uint8_t light[2]; /* of the front and of the back */
} zoe_screen_vertex;

/* Clip space has y downward and z into the screen. Its unit is chosen for each actor, so that the
 * actor's coordinates have about 16 bits. */
typedef struct zoe_projection {
    int16_t centre_x, centre_y;
    int32_t near_z;
    /* ZOE_DEPTH_RANGE * near / 65536 = depth_mantissa / 2^depth_shift. */
    int16_t depth_mantissa, depth_shift;
    int16_t snap; /* 15 to put vertices on whole pixels, or 0 */
} zoe_projection;

/* The largest size of x and y that the guard band allows at this z. */
ZOE_FIXED_INLINE int32_t zoe_guard_limit(int32_t z)
{
    return z - (z >> 6);
}

ZOE_FIXED_INLINE bool zoe_is_inside(const zoe_projection *p, int32_t x, int32_t y, int32_t z)
{
    const uint32_t limit = (uint32_t)zoe_guard_limit(z);
    return z >= p->near_z && (uint32_t)x + limit <= 2 * limit && (uint32_t)y + limit <= 2 * limit;
}

ZOE_FIXED_INLINE uint16_t zoe_project_depth(const zoe_projection *p, zoe_reciprocal inverse_z)
{
    const uint32_t product = (uint32_t)inverse_z.mantissa * (uint32_t)p->depth_mantissa;
    return (uint16_t)(ZOE_FARTHEST + (product >> zoe_int_min(inverse_z.log2 + p->depth_shift, 31)));
}

/* The point must be inside. This does not set the light. */
ZOE_FIXED_INLINE void zoe_project(const zoe_projection *p, int32_t x, int32_t y, int32_t z,
                                  zoe_screen_vertex *vertex)
{
    const zoe_reciprocal inverse_z = zoe_reciprocal_of((uint32_t)z);
    int32_t shift = inverse_z.log2;
    if (shift > 16) {
        x >>= shift - 16;
        y >>= shift - 16;
        shift = 16;
    }
    const int32_t scale = inverse_z.mantissa >> (16 - ZOE_GUARD_BITS - ZOE_SUBPIXEL_BITS);
    const int32_t half = 1 << shift >> 1;
    x = p->centre_x + ((x * scale + half) >> shift);
    y = p->centre_y + ((y * scale + half) >> shift);
    if (p->snap) {
        x = (x + 8) & ~p->snap;
        y = (y + 8) & ~p->snap;
    }
    vertex->x = (int16_t)x;
    vertex->y = (int16_t)y;
    vertex->depth = zoe_project_depth(p, inverse_z);
}

/* Returns the first pixel whose centre is at or past a position. A shape covers the pixels from
 * this one at its start up to this one at its end. That is the top-left fill rule. */
ZOE_FIXED_INLINE int32_t zoe_first_pixel(int32_t position)
{
    return (position + (1 << ZOE_SUBPIXEL_BITS) - 1) >> ZOE_SUBPIXEL_BITS;
}

#endif

/* Subdivided mapping, as in Quake. u / z, v / z and 1 / z are linear across the screen, so a
 * division gives the true u and v. It is done every 16 pixels, and the pixels between are affine.
 */
#include "raster/scanline/triangle.h"

enum { SEGMENT_PIXELS = 16 };

/* Gives the texture coordinates less those of the first corner, with 26 fraction bits. */
static void divide(const zoe_trapezoid *t, zoe_scanline_plane inverse_z, int32_t x, int32_t y,
                   int32_t uv[2])
{
    const zoe_reciprocal z = zoe_reciprocal_of(
        (uint32_t)zoe_int_max((int32_t)zoe_scanline_plane_at(&inverse_z, x, y), 1 << 14));
    for (int i = 0; i < 2; i++)
        uv[i] = (int32_t)((int64_t)(int32_t)zoe_scanline_plane_at(&t->planes[ZOE_ATTRIBUTE_U + i],
                                                                  x, y) *
                              z.mantissa >>
                          (z.log2 - 14));
}

void zoe_fill_subdivided(zoe_trapezoid *t, zoe_span_filler *fill, zoe_scanline_plane inverse_z,
                         const zoe_scanline_corner *first)
{
    zoe_trapezoid segment = *t;
    for (; t->top < t->bottom; t->top++, t->row += t->width) {
        const int32_t y = t->top;
        int32_t x = zoe_int_max((int32_t)t->left.x >> ZOE_EDGE_BITS, 0);
        const int32_t end = zoe_int_min((int32_t)t->right.x >> ZOE_EDGE_BITS, t->width);
        int32_t from[2], to[2];
        divide(t, inverse_z, x, y, from);
        segment.bottom = y + 1;
        for (; x < end; x += SEGMENT_PIXELS) {
            /* The last sample stays inside the triangle, where 1 / z is known to be positive. */
            const int32_t steps = zoe_int_clamp(end - 1 - x, 1, SEGMENT_PIXELS);
            const zoe_reciprocal by_steps = zoe_reciprocal_of((uint32_t)steps);
            divide(t, inverse_z, x + steps, y, to);
            for (int i = 0; i < 2; i++) {
                const uint32_t start = ((uint32_t)first->attributes[ZOE_ATTRIBUTE_U + i] << 20) +
                                       ((uint32_t)from[i] << 6);
                const uint32_t step = (uint32_t)(((int64_t)to[i] - from[i]) * by_steps.mantissa >>
                                                 (10 + by_steps.log2));
                segment.planes[ZOE_ATTRIBUTE_U + i] =
                    (zoe_scanline_plane){start - step * (uint32_t)x, step, 0};
                from[i] = to[i];
            }
            segment.left.x = (uint32_t)x << ZOE_EDGE_BITS;
            segment.right.x = (uint32_t)zoe_int_min(x + SEGMENT_PIXELS, end) << ZOE_EDGE_BITS;
            segment.top = y;
            segment.row = t->row;
            fill(&segment);
        }
        t->left.x += t->left.step;
        t->right.x += t->right.step;
    }
}

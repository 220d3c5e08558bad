/* The first half of the pixel kernel. It interpolates a triangle's attributes at some pixels. */
#ifndef ZOE_RASTER_VECTOR_SHADING_FRAGMENTS_H
#define ZOE_RASTER_VECTOR_SHADING_FRAGMENTS_H

#include "raster/vector/coverage/block.h"
#include "raster/vector/shading/texture.h"

/* This offset means that the pixels come from a pixel list and not from a block. */
#define ZOE_SCATTERED (-1)

/* Pixels waiting to be shaded. A shader fills only what it reads. */
typedef struct zoe_fragments {
    zoe_spread factor; /* the vertex colours */
    uint32_t addresses[ZOE_LANES];
    uint32_t offsets[ZOE_LANES]; /* of each pixel, if they come from a list */
    zoe_ints visible;
    int32_t offset;         /* of the block, in the tile */
    const zoe_image *image; /* the mipmap level */
    zoe_ints u, v, light, fog;
    zoe_floats inverse_depth;
} zoe_fragments;

/* A plane along one row of pixels. */
typedef struct zoe_slope {
    zoe_floats dx, start;
} zoe_slope;

/* Which triangle of a packet some pixels belong to: one for all, or one for each. */
typedef struct zoe_triangle_ids {
    bool mixed;
    size_t all;
    zoe_ints each;
} zoe_triangle_ids;

ZOE_INLINE zoe_triangle_ids zoe_one_triangle(size_t triangle)
{
    return (zoe_triangle_ids){.all = triangle};
}

ZOE_INLINE zoe_triangle_ids zoe_mixed_triangles(zoe_words keys)
{
    return (zoe_triangle_ids){.mixed = true, .each = (zoe_ints)(keys >> 8 & (ZOE_LANES - 1))};
}

ZOE_INLINE zoe_floats zoe_coefficient(const float values[ZOE_LANES], zoe_triangle_ids triangle)
{
    return triangle.mixed ? zoe_pick(values, triangle.each) : zoe_splat(values[triangle.all]);
}

ZOE_INLINE zoe_slope zoe_slope_of(const zoe_setup *s, int attribute, zoe_triangle_ids triangle,
                                  zoe_floats y)
{
    return (zoe_slope){zoe_coefficient(s->planes[attribute].dx, triangle),
                       zoe_coefficient(s->planes[attribute].dy, triangle) * y +
                           zoe_coefficient(s->planes[attribute].origin, triangle)};
}

ZOE_INLINE void zoe_slopes_of(zoe_slope slopes[ZOE_ATTRIBUTE_COUNT], const zoe_setup *s,
                              zoe_triangle_ids triangle, zoe_floats y, zoe_shader shader)
{
    const int count = shader == ZOE_SHADER_ANY     ? ZOE_ATTRIBUTE_COUNT
                      : shader == ZOE_SHADER_COLOR ? ZOE_AT_U
                                                   : ZOE_AT_ALPHA;
    ZOE_UNROLL
    for (int attribute = 0; attribute < ZOE_ATTRIBUTE_COUNT; attribute++)
        slopes[attribute] =
            attribute < count ? zoe_slope_of(s, attribute, triangle, y) : (zoe_slope){0};
}

/* Evaluated from the pixel's own position, so lane count and tile order cannot change the result.
 */
ZOE_INLINE zoe_floats zoe_slope_at(zoe_slope slope, zoe_floats x)
{
    return slope.dx * x + slope.start;
}

/* `depth` undoes the division that made the attribute linear. */
ZOE_INLINE zoe_ints zoe_attribute(zoe_slope slope, zoe_floats x, zoe_floats depth)
{
    return zoe_truncate(zoe_slope_at(slope, x) * depth);
}

/* Quake's way to save divisions: the value is exact at every 16th pixel, and linear between. */
ZOE_INLINE zoe_ints zoe_subdivided(zoe_slope slope, zoe_slope inverse_depth, zoe_floats x)
{
    const zoe_floats start = zoe_to_floats(zoe_truncate(x) & ~15);
    zoe_floats ends[2];
    ZOE_UNROLL
    for (int i = 0; i < 2; i++) {
        /* An end may lie outside the triangle and near its horizon. The pixel itself is used in
         * that case. */
        zoe_floats end = start + (float)(16 * i);
        end = zoe_select(zoe_slope_at(inverse_depth, end) > 0.5f * zoe_slope_at(inverse_depth, x),
                         end, x);
        ends[i] = zoe_slope_at(slope, end) / zoe_slope_at(inverse_depth, end);
    }
    return zoe_truncate(ends[0] + (ends[1] - ends[0]) * ((x - start) * (1.0f / 16)));
}

ZOE_INLINE void zoe_interpolate(zoe_fragments *f, const zoe_style *style,
                                const zoe_surface *surface, const zoe_sampler *sampler,
                                const zoe_slope slopes[ZOE_ATTRIBUTE_COUNT], zoe_floats x,
                                zoe_floats inverse_depth, zoe_shader shader)
{
    const bool any = shader == ZOE_SHADER_ANY;
    const zoe_floats depth = any && style->mapping == ZOE_AFFINE ? zoe_splat(1) : 1 / inverse_depth;
    const bool subdivided = any && style->mapping == ZOE_SUBDIVIDED;
    const zoe_ints u = subdivided
                           ? zoe_subdivided(slopes[ZOE_AT_U], slopes[ZOE_AT_INVERSE_DEPTH], x)
                           : zoe_attribute(slopes[ZOE_AT_U], x, depth);
    const zoe_ints v = subdivided
                           ? zoe_subdivided(slopes[ZOE_AT_V], slopes[ZOE_AT_INVERSE_DEPTH], x)
                           : zoe_attribute(slopes[ZOE_AT_V], x, depth);
    if (shader == ZOE_SHADER_NEAREST || shader == ZOE_SHADER_BILINEAR)
        zoe_store_words(f->addresses, (zoe_words)zoe_simple_address(sampler, u, v));
    if (any || shader == ZOE_SHADER_BILINEAR) {
        f->u = u;
        f->v = v;
    }

    const zoe_halves red_blue = zoe_pair(zoe_attribute(slopes[ZOE_AT_RED], x, depth),
                                         zoe_attribute(slopes[ZOE_AT_BLUE], x, depth));
    const zoe_ints green = zoe_attribute(slopes[ZOE_AT_GREEN], x, depth);
    const zoe_halves green_alpha =
        any && surface->blend != ZOE_BLEND_OPAQUE
            ? zoe_pair(green, zoe_attribute(slopes[ZOE_AT_ALPHA], x, depth))
            : (zoe_halves)green;
    /* In a thin triangle, rounding can overshoot. The product would then wrap and give a wrong
     * pixel. */
    f->factor = (zoe_spread){zoe_halves_clamp(red_blue, 256), zoe_halves_clamp(green_alpha, 256)};
    if (any) {
        f->light = zoe_attribute(slopes[ZOE_AT_LIGHT], x, depth);
        f->fog = zoe_attribute(slopes[ZOE_AT_FOG], x, depth);
        f->inverse_depth = inverse_depth;
    }
}

#endif

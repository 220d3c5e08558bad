/* The first half of the pixel kernel. It interpolates a triangle's attributes at some pixels. */
#ifndef ZOE_RASTER_VECTOR_SHADING_FRAGMENTS_H
#define ZOE_RASTER_VECTOR_SHADING_FRAGMENTS_H

#include "raster/vector/coverage/block.h"
#include "raster/vector/shading/texture.h"

/* This offset means that the pixels come from a pixel list and not from a block. */
#define ZOE_SCATTERED (-1)

/* Pixels waiting to be shaded. Only the fields that the features need are filled. */
typedef struct zoe_fragments {
    zoe_spread factor; /* the vertex colours */
    zoe_ints visible;
    zoe_ints light, fog;
    zoe_floats inverse_depth;
    zoe_texel_request texels;
    uint32_t offsets[ZOE_LANES]; /* of each pixel, if they come from a list */
    int32_t offset;              /* of the block, in the tile */
    const zoe_image *image;      /* the mipmap level, if all lanes share it */
} zoe_fragments;

/* So many are interpolated, and then shaded. A single loop from edges to colours would be a
 * dependency chain of about 90 cycles, too long for the processor to overlap with the next. */
#define ZOE_WAITING_FRAGMENTS (ZOE_LANES == 1 ? 16 : 32)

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
                              zoe_triangle_ids triangle, zoe_floats y, zoe_features features)
{
    ZOE_UNROLL
    for (int attribute = 0; attribute < ZOE_ATTRIBUTE_COUNT; attribute++)
        slopes[attribute] =
            attribute == ZOE_AT_INVERSE_DEPTH || zoe_has_attribute(features, attribute)
                ? zoe_slope_of(s, attribute, triangle, y)
                : (zoe_slope){0};
}

/* Evaluated from the pixel's own position, so lane count and tile order cannot change the result.
 */
ZOE_INLINE zoe_floats zoe_slope_at(zoe_slope slope, zoe_floats x)
{
    return slope.dx * x + slope.start;
}

ZOE_INLINE void zoe_values_at(zoe_floats values[ZOE_ATTRIBUTE_COUNT],
                              const zoe_slope slopes[ZOE_ATTRIBUTE_COUNT], zoe_floats x,
                              zoe_features features)
{
    ZOE_UNROLL
    for (int i = 0; i < ZOE_ATTRIBUTE_COUNT; i++)
        values[i] = zoe_has_attribute(features, i) ? zoe_slope_at(slopes[i], x) : zoe_splat(1);
}

/* Quake's way to save divisions: u and v are exact at every 16th pixel, and linear between. */
ZOE_INLINE void zoe_subdivided(const zoe_slope slopes[ZOE_ATTRIBUTE_COUNT], zoe_floats x,
                               zoe_floats inverse_depth, zoe_ints uv[2])
{
    const zoe_floats start = zoe_to_floats(zoe_truncate(x) & ~15);
    zoe_floats ends[2] = {start, start + 16}, depths[2];
    zoe_ints beyond[2];
    ZOE_UNROLL
    for (int i = 0; i < 2; i++) {
        depths[i] = zoe_slope_at(slopes[ZOE_AT_INVERSE_DEPTH], ends[i]);
        beyond[i] = depths[i] < 0.5f * inverse_depth;
    }
    /* An end may lie outside the triangle and near its horizon. The pixel itself is used in that
     * case. */
    if (__builtin_expect(zoe_sign_bits(beyond[0] | beyond[1]) != 0, 0)) {
        ZOE_UNROLL
        for (int i = 0; i < 2; i++) {
            ends[i] = zoe_select(beyond[i], x, ends[i]);
            depths[i] = zoe_select(beyond[i], inverse_depth, depths[i]);
        }
    }
    const zoe_floats share = (x - start) * (1.0f / 16);
    const zoe_floats first = (1 - share) / depths[0], second = share / depths[1];
    ZOE_UNROLL
    for (int i = 0; i < 2; i++)
        uv[i] = zoe_truncate(zoe_slope_at(slopes[ZOE_AT_U + i], ends[0]) * first +
                             zoe_slope_at(slopes[ZOE_AT_U + i], ends[1]) * second);
}

/* `values` are those of the slopes at x, with the inverse depth among them. `width` and `height`
 * are those of each lane's image. */
ZOE_INLINE void zoe_interpolate(zoe_fragments *f, const zoe_sampler *sampler, zoe_ints width,
                                zoe_ints height, const zoe_slope slopes[ZOE_ATTRIBUTE_COUNT],
                                zoe_floats x, const zoe_floats values[ZOE_ATTRIBUTE_COUNT],
                                zoe_features features)
{
    /* The depth undoes the division that made the attributes linear. */
    const zoe_floats inverse_depth = values[ZOE_AT_INVERSE_DEPTH];
    const zoe_floats depth = features & ZOE_WITH_AFFINE ? zoe_splat(1) : 1 / inverse_depth;
    if (features & ZOE_WITH_TEXTURE) {
        zoe_ints uv[2];
        if (features & ZOE_WITH_SUBDIVIDED) {
            zoe_subdivided(slopes, x, inverse_depth, uv);
        } else {
            uv[0] = zoe_truncate(values[ZOE_AT_U] * depth);
            uv[1] = zoe_truncate(values[ZOE_AT_V] * depth);
        }
        zoe_request_texels(&f->texels, sampler, width, height, uv[0], uv[1], features);
    }
    if (features & ZOE_WITH_COLORS) {
        const zoe_halves red_blue = zoe_pair(zoe_truncate(values[ZOE_AT_RED] * depth),
                                             zoe_truncate(values[ZOE_AT_BLUE] * depth));
        const zoe_ints green = zoe_truncate(values[ZOE_AT_GREEN] * depth);
        const zoe_halves green_alpha =
            features & ZOE_WITH_ALPHA ? zoe_pair(green, zoe_truncate(values[ZOE_AT_ALPHA] * depth))
                                      : (zoe_halves)green;
        /* In a thin triangle, rounding can overshoot. The product would then wrap and give a wrong
         * pixel. */
        f->factor =
            (zoe_spread){zoe_halves_clamp(red_blue, 256), zoe_halves_clamp(green_alpha, 256)};
    }
    if (features & ZOE_WITH_LIGHT)
        f->light = zoe_truncate(values[ZOE_AT_LIGHT] * depth);
    if (features & ZOE_WITH_FOG)
        f->fog = zoe_truncate(values[ZOE_AT_FOG] * depth);
    if (features & ZOE_WITH_ALPHA)
        f->inverse_depth = inverse_depth;
}

#endif

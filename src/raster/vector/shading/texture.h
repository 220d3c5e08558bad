/* Samples a texture for several pixels at once. Positions are in 1/256 texel. Lanes outside a
 * triangle may hold any position, so every address is kept inside the image. */
#ifndef ZOE_RASTER_VECTOR_SHADING_TEXTURE_H
#define ZOE_RASTER_VECTOR_SHADING_TEXTURE_H

#include "raster/vector/color_lanes.h"
#include "raster/vector/run.h"

typedef struct zoe_sampler {
    const zoe_color *texels, *palette;
    const uint8_t *indices;
    int32_t width, height;
    zoe_wrap wrap_u, wrap_v;
    bool simple; /* 32-bit texels, and repeating sides that are powers of two */
} zoe_sampler;

ZOE_INLINE zoe_sampler zoe_sampler_for(const zoe_surface *surface, const zoe_image *image,
                                       zoe_shader shader)
{
    zoe_sampler sampler = {0};
    if (shader == ZOE_SHADER_ANY ? image != NULL : shader != ZOE_SHADER_COLOR)
        sampler = (zoe_sampler){
            image->texels,          image->palette,  image->indices,  (int32_t)image->width,
            (int32_t)image->height, surface->wrap_u, surface->wrap_v, false};
    sampler.simple = shader != ZOE_SHADER_ANY;
    return sampler;
}

ZOE_INLINE zoe_ints zoe_repeat(zoe_ints texel, int32_t period)
{
    if ((period & (period - 1)) == 0)
        return texel & (period - 1);
    const zoe_floats exact = zoe_to_floats(texel);
    const zoe_floats turns = zoe_to_floats(zoe_floor((exact + 0.5f) / (float)period));
    return zoe_truncate(zoe_lanes_clamp(exact - turns * (float)period, 0, (float)(period - 1)));
}

ZOE_INLINE zoe_ints zoe_wrapped(zoe_ints texel, int32_t size, zoe_wrap wrap, bool simple)
{
    if (simple)
        return texel & (size - 1);
    if (wrap == ZOE_WRAP_CLAMP)
        return zoe_ints_clamp(texel, 0, size - 1);
    if (wrap == ZOE_WRAP_REPEAT)
        return zoe_repeat(texel, size);
    const zoe_ints there_and_back = zoe_repeat(texel, 2 * size);
    return zoe_ints_min(there_and_back, 2 * size - 1 - there_and_back);
}

ZOE_INLINE zoe_spread zoe_fetch(const zoe_sampler *s, zoe_ints x, zoe_ints y)
{
    const zoe_ints at = zoe_small_mul_add(y, s->width, x);
    return zoe_spread_out(s->simple || s->texels
                              ? zoe_gather(s->texels, at)
                              : zoe_gather(s->palette, zoe_gather_u8(s->indices, at)));
}

/* The Nintendo 64's filter. It saves a fetch by cutting the square between four texels along a
 * diagonal, and blending the three corners of the half that it falls in, in steps of 1/32. */
ZOE_INLINE zoe_spread zoe_three_point(const zoe_sampler *sampler, const zoe_ints x[2],
                                      const zoe_ints y[2], zoe_ints s, zoe_ints t)
{
    const zoe_ints far = s + t >= 32;
    const zoe_spread corner =
        zoe_fetch(sampler, zoe_select_ints(far, x[1], x[0]), zoe_select_ints(far, y[1], y[0]));
    const zoe_spread right = zoe_fetch(sampler, x[1], y[0]), below = zoe_fetch(sampler, x[0], y[1]);
    const zoe_ints to_right = zoe_select_ints(far, 32 - t, s),
                   to_below = zoe_select_ints(far, 32 - s, t);
    const zoe_halves a = zoe_pair(to_right, to_right), b = zoe_pair(to_below, to_below),
                     c = 32 - a - b;
    return (zoe_spread){
        (right.red_blue * a + below.red_blue * b + corner.red_blue * c + 16) >> 5,
        (right.green_alpha * a + below.green_alpha * b + corner.green_alpha * c + 16) >> 5};
}

ZOE_INLINE zoe_spread zoe_bilinear(const zoe_spread upper[2], const zoe_spread lower[2], zoe_ints u,
                                   zoe_ints v)
{
    return zoe_spread_lerp(zoe_spread_lerp(upper[0], upper[1], u & 255),
                           zoe_spread_lerp(lower[0], lower[1], u & 255), v & 255);
}

/* For a filter, (u, v) counts from the first texel's centre rather than its corner. */
ZOE_INLINE zoe_spread zoe_sample(const zoe_sampler *s, zoe_filter filter, zoe_ints u, zoe_ints v)
{
    if (filter == ZOE_NEAREST)
        return zoe_fetch(s, zoe_wrapped(u >> 8, s->width, s->wrap_u, s->simple),
                         zoe_wrapped(v >> 8, s->height, s->wrap_v, s->simple));
    zoe_ints x[2], y[2];
    ZOE_UNROLL
    for (int i = 0; i < 2; i++) {
        x[i] = zoe_wrapped((u >> 8) + i, s->width, s->wrap_u, s->simple);
        y[i] = zoe_wrapped((v >> 8) + i, s->height, s->wrap_v, s->simple);
    }
    if (filter == ZOE_THREE_POINT)
        return zoe_three_point(s, x, y, (u & 255) >> 3, (v & 255) >> 3);
    const zoe_spread upper[2] = {zoe_fetch(s, x[0], y[0]), zoe_fetch(s, x[1], y[0])};
    const zoe_spread lower[2] = {zoe_fetch(s, x[0], y[1]), zoe_fetch(s, x[1], y[1])};
    return zoe_bilinear(upper, lower, u, v);
}

/* A simple texture is read in two steps, so that the addresses are ready well before the loads.
 * This first step finds the address of the texel at (u, v). */
ZOE_INLINE zoe_ints zoe_simple_address(const zoe_sampler *s, zoe_ints u, zoe_ints v)
{
    return zoe_small_mul_add(v >> 8 & (s->height - 1), s->width, u >> 8 & (s->width - 1));
}

/* Away from the last row and column, the four texels are two pairs of neighbours. */
ZOE_INLINE zoe_spread zoe_simple_bilinear(const zoe_sampler *s, const uint32_t at[ZOE_LANES],
                                          zoe_ints u, zoe_ints v)
{
    const zoe_ints address = (zoe_ints)zoe_load_words(at);
    if (zoe_sign_bits(((~address & (s->width - 1)) == 0) | (address >= (s->height - 1) * s->width)))
        return zoe_sample(s, ZOE_BILINEAR, u, v);
    zoe_words upper[2], lower[2];
    zoe_gather_pairs_at(s->texels, at, upper);
    zoe_gather_pairs_at(s->texels + s->width, at, lower);
    return zoe_bilinear((zoe_spread[]){zoe_spread_out(upper[0]), zoe_spread_out(upper[1])},
                        (zoe_spread[]){zoe_spread_out(lower[0]), zoe_spread_out(lower[1])}, u, v);
}

#endif

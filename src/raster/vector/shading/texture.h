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
} zoe_sampler;

ZOE_INLINE zoe_sampler zoe_sampler_for(const zoe_surface *surface, const zoe_image *image,
                                       zoe_features features)
{
    if (!(features & ZOE_WITH_TEXTURE))
        return (zoe_sampler){0};
    return (zoe_sampler){image->texels,         image->palette,         image->indices,
                         (int32_t)image->width, (int32_t)image->height, surface->wrap_u,
                         surface->wrap_v};
}

ZOE_INLINE zoe_ints zoe_repeat(zoe_ints texel, int32_t period)
{
    if ((period & (period - 1)) == 0)
        return texel & (period - 1);
    const zoe_floats exact = zoe_to_floats(texel);
    const zoe_floats turns = zoe_to_floats(zoe_floor((exact + 0.5f) / (float)period));
    return zoe_truncate(zoe_lanes_clamp(exact - turns * (float)period, 0, (float)(period - 1)));
}

ZOE_INLINE zoe_ints zoe_wrapped(zoe_ints texel, int32_t size, zoe_wrap wrap)
{
    if (wrap == ZOE_WRAP_CLAMP)
        return zoe_ints_clamp(texel, 0, size - 1);
    if (wrap == ZOE_WRAP_REPEAT)
        return zoe_repeat(texel, size);
    const zoe_ints there_and_back = zoe_repeat(texel, 2 * size);
    return zoe_ints_min(there_and_back, 2 * size - 1 - there_and_back);
}

/* A texture is read in two steps, so that the addresses are ready well before the loads. */
typedef struct zoe_texel_request {
    uint32_t addresses[3][ZOE_LANES];
    zoe_ints across, down;              /* the filter's weights, in their low bytes */
    const zoe_color *levels[ZOE_LANES]; /* each lane's mipmap level, if the image is simple */
} zoe_texel_request;

/* The column at u, and the start of the row at v, each `step` texels further on. */
ZOE_INLINE zoe_ints zoe_texel_column(const zoe_sampler *s, zoe_ints width, zoe_ints u, int step,
                                     zoe_features features)
{
    return features & ZOE_WITH_ANY_IMAGE ? zoe_wrapped((u >> 8) + step, s->width, s->wrap_u)
                                         : ((u >> 8) + step) & (width - 1);
}

ZOE_INLINE zoe_ints zoe_texel_row(const zoe_sampler *s, zoe_ints width, zoe_ints height, zoe_ints v,
                                  int step, zoe_features features)
{
    return zoe_small_mul(features & ZOE_WITH_ANY_IMAGE
                             ? zoe_wrapped((v >> 8) + step, s->height, s->wrap_v)
                             : ((v >> 8) + step) & (height - 1),
                         width);
}

/* The first step. `width` and `height` are those of each lane's level. For a filter, (u, v) counts
 * from the first texel's centre rather than its corner. */
ZOE_INLINE void zoe_request_texels(zoe_texel_request *r, const zoe_sampler *s, zoe_ints width,
                                   zoe_ints height, zoe_ints u, zoe_ints v, zoe_features features)
{
    const zoe_ints left = zoe_texel_column(s, width, u, 0, features);
    const zoe_ints upper = zoe_texel_row(s, width, height, v, 0, features);
    zoe_ints first = upper + left;
    if (features & ZOE_WITH_THREE_POINT) {
        /* The Nintendo 64 saves a fetch. It cuts the square between four texels along a diagonal,
         * and blends the three corners of the half that the pixel falls in, in steps of 1/32. */
        const zoe_ints right = zoe_texel_column(s, width, u, 1, features);
        const zoe_ints lower = zoe_texel_row(s, width, height, v, 1, features);
        const zoe_ints across = u >> 3 & 31, down = v >> 3 & 31;
        first = zoe_select_ints(across + down > 31, lower + right, first);
        zoe_store_words(r->addresses[1], (zoe_words)(lower + left));
        zoe_store_words(r->addresses[2], (zoe_words)(upper + right));
        r->across = zoe_ints_min(32 - down, across);
        r->down = zoe_ints_min(32 - across, down);
    } else if (features & ZOE_WITH_BILINEAR) {
        r->across = u;
        r->down = v;
    }
    zoe_store_words(r->addresses[0], (zoe_words)first);
}

ZOE_INLINE zoe_words zoe_fetch(const zoe_texel_request *r, int which, const zoe_sampler *s,
                               zoe_features features)
{
    const uint32_t *at = r->addresses[which];
    if (features & ZOE_WITH_ANY_IMAGE && !s->texels)
        return zoe_gather(s->palette, zoe_gather_u8(s->indices, (zoe_ints)zoe_load_words(at)));
    return (features & (ZOE_WITH_MIPMAPS | ZOE_WITH_ANY_IMAGE)) == ZOE_WITH_MIPMAPS
               ? zoe_gather_from(r->levels, at)
               : zoe_gather_at(s->texels, at);
}

ZOE_INLINE zoe_spread zoe_three_point(const zoe_texel_request *r, const zoe_sampler *s,
                                      zoe_features features)
{
    const zoe_spread corner = zoe_spread_out(zoe_fetch(r, 0, s, features)),
                     below = zoe_spread_out(zoe_fetch(r, 1, s, features)),
                     right = zoe_spread_out(zoe_fetch(r, 2, s, features));
    const zoe_halves a = zoe_twice(r->across), b = zoe_twice(r->down), c = 32 - a - b;
    return (zoe_spread){
        (right.red_blue * a + below.red_blue * b + corner.red_blue * c + 16) >> 5,
        (right.green_alpha * a + below.green_alpha * b + corner.green_alpha * c + 16) >> 5};
}

ZOE_INLINE zoe_spread zoe_blend_four(const zoe_words upper[2], const zoe_words lower[2], zoe_ints u,
                                     zoe_ints v)
{
    return zoe_spread_lerp(
        zoe_spread_lerp(zoe_spread_out(upper[0]), zoe_spread_out(upper[1]), u & 255),
        zoe_spread_lerp(zoe_spread_out(lower[0]), zoe_spread_out(lower[1]), u & 255), v & 255);
}

/* Fetches the four texels one by one. */
static __attribute__((noinline, unused)) void
zoe_fetch_four(zoe_words texels[4], const zoe_texel_request *r, const zoe_sampler *s)
{
    const zoe_ints width = zoe_splat_int(s->width);
    for (int i = 0; i < 4; i++) {
        const zoe_ints at = zoe_texel_row(s, width, width, r->down, i / 2, ZOE_WITH_ANY_IMAGE) +
                            zoe_texel_column(s, width, r->across, i % 2, ZOE_WITH_ANY_IMAGE);
        texels[i] = s->texels ? zoe_gather(s->texels, at)
                              : zoe_gather(s->palette, zoe_gather_u8(s->indices, at));
    }
}

/* Away from the image's edges, the four texels are two pairs of neighbours. */
ZOE_INLINE zoe_spread zoe_bilinear(const zoe_texel_request *r, const zoe_sampler *s,
                                   zoe_features features)
{
    const zoe_ints x = r->across >> 8, y = r->down >> 8;
    const zoe_ints at_edge = features & ZOE_WITH_ANY_IMAGE
                                 ? x | y | (s->width - 2 - x) | (s->height - 2 - y)
                                 : ((~x & (s->width - 1)) - 1) | ((~y & (s->height - 1)) - 1);
    if (__builtin_expect(zoe_sign_bits(at_edge) || (features & ZOE_WITH_ANY_IMAGE && !s->texels),
                         0)) {
        zoe_words texels[4];
        const zoe_sampler copy = *s;
        zoe_fetch_four(texels, r, &copy);
        return zoe_blend_four(texels, texels + 2, r->across, r->down);
    }
    zoe_words upper[2], lower[2];
    zoe_gather_pairs_at(s->texels, r->addresses[0], upper);
    zoe_gather_pairs_at(s->texels + s->width, r->addresses[0], lower);
    return zoe_blend_four(upper, lower, r->across, r->down);
}

/* The second step. */
ZOE_INLINE zoe_spread zoe_sample(const zoe_texel_request *r, const zoe_sampler *s,
                                 zoe_features features)
{
    return features & ZOE_WITH_THREE_POINT ? zoe_three_point(r, s, features)
           : features & ZOE_WITH_BILINEAR  ? zoe_bilinear(r, s, features)
                                           : zoe_spread_out(zoe_fetch(r, 0, s, features));
}

#endif

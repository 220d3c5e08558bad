/* The second half of the pixel kernel: texture, light, fog and blending. It is written once; where
 * `shader` is a constant other than ZOE_SHADER_ANY, the compiler drops the switches. */
#ifndef ZOE_RASTER_VECTOR_SHADING_SHADE_H
#define ZOE_RASTER_VECTOR_SHADING_SHADE_H

#include "raster/vector/shading/fragments.h"

/* Applies light per pixel, in cel bands or through the light table of an 8-bit renderer. */
ZOE_INLINE zoe_spread zoe_light_pixels(const zoe_style *style, zoe_spread color, zoe_ints light)
{
    zoe_floats level = zoe_to_floats(zoe_ints_clamp(light, 1, 256) - 1) / 255;
    if (style->cel_bands) {
        const float bands = (float)style->cel_bands;
        level =
            zoe_lanes_min((zoe_to_floats(zoe_truncate(level * bands)) + 1) / bands, zoe_splat(1));
    }
    if (!zoe_style_has_light_table(style)) {
        const zoe_ints factor = zoe_round(level * 256);
        return zoe_spread_mul(
            color, (zoe_spread){zoe_pair(factor, factor), zoe_pair(factor, zoe_splat_int(256))});
    }
    const zoe_palette *palette = style->palette;
    const zoe_words unlit = zoe_spread_pack(color);
    const zoe_ints row = zoe_ints_clamp(zoe_round((palette->brightest - level) / palette->row_step),
                                        0, (int32_t)palette->row_count - 1);
    const zoe_ints entry = zoe_gather_u8(palette->nearest, zoe_color_cells(unlit));
    const zoe_ints lit = zoe_gather_u8((const uint8_t *)palette->lit, row * 256 + entry);
    return zoe_spread_out((zoe_gather(palette->colors, lit) & 0xffffff) | (unlit & 0xff000000));
}

ZOE_INLINE zoe_spread zoe_fogged(const zoe_style *style, zoe_spread color, zoe_ints fog)
{
    const zoe_ints amount = zoe_ints_clamp(fog, 1, 256) - 1;
    const zoe_words own_alpha = zoe_spread_pack(color) & 0xff000000;
    return zoe_spread_lerp(color, zoe_spread_out(own_alpha | (style->fog_color & 0xffffff)),
                           amount + (amount >> 7));
}

/* Returns a mask of the block's pixels that a cut-out or blended surface draws. */
ZOE_INLINE zoe_ints zoe_drawn_pixels(const zoe_tile *tile, const zoe_surface *surface,
                                     const zoe_fragments *f, zoe_ints alpha)
{
    zoe_ints mask =
        f->visible & (alpha >= (surface->blend == ZOE_BLEND_MASK ? surface->cutoff : 1));
    if (surface->blend == ZOE_BLEND_STIPPLE) {
        const int32_t corner =
            tile->left + tile->top + f->offset % ZOE_TILE_STRIDE + f->offset / ZOE_TILE_STRIDE;
        mask &= ((corner + zoe_block_columns() + zoe_block_rows()) & 1) == 0;
    }
    float *depths = tile->depths + f->offset;
    const zoe_floats old = zoe_load_block(depths);
    if (surface->once) {
        mask &= (zoe_ints)old >= 0;
        zoe_store_block(depths, (zoe_floats)((zoe_ints)old | (mask & INT32_MIN)));
    } else if (surface->writes_depth) {
        /* A cut-out writes its depth only now, so earlier blocks may have drawn here since the
         * depth test. */
        const zoe_floats depth = zoe_depth_value(tile->frame, f->inverse_depth);
        mask &= depth > old;
        zoe_store_block(depths, zoe_select(mask, depth, old));
    }
    return mask;
}

/* `front` has an alpha of 255 here, so the picture's alpha accumulates coverage. */
ZOE_INLINE zoe_words zoe_blended(zoe_blend blend, zoe_words back, zoe_words front, zoe_ints alpha)
{
    const zoe_spread b = zoe_spread_out(back), f = zoe_spread_out(front);
    const zoe_ints share = alpha + (alpha >> 7);
    const zoe_spread factor = {zoe_pair(share, share), zoe_pair(share, zoe_splat_int(0))};
    switch (blend) {
    case ZOE_BLEND_ALPHA:
        return zoe_spread_pack(zoe_spread_lerp(b, f, share));
    case ZOE_BLEND_HALF:
        return zoe_spread_pack(zoe_spread_lerp(b, f, zoe_splat_int(128)));
    case ZOE_BLEND_ADD:
        return zoe_spread_pack(zoe_spread_add(b, zoe_spread_mul(f, factor), 1));
    case ZOE_BLEND_SUBTRACT:
        return zoe_spread_pack(zoe_spread_add(b, zoe_spread_mul(f, factor), -1));
    default:
        return front;
    }
}

ZOE_INLINE zoe_spread zoe_shade(const zoe_style *style, const zoe_surface *surface,
                                const zoe_sampler *sampler, const zoe_fragments *f,
                                zoe_shader shader)
{
    const bool any = shader == ZOE_SHADER_ANY;
    zoe_spread color = zoe_spread_out(zoe_splat_word(ZOE_WHITE));
    if (shader == ZOE_SHADER_NEAREST)
        color = zoe_spread_out(zoe_gather_at(sampler->texels, f->addresses));
    else if (shader == ZOE_SHADER_BILINEAR)
        color = zoe_simple_bilinear(sampler, f->addresses, f->u, f->v);
    else if (any && surface->image)
        color = zoe_sample(sampler, surface->filter, f->u, f->v);
    color = zoe_spread_mul(color, f->factor);
    if (any && zoe_style_lights_pixels(style))
        color = zoe_light_pixels(style, color, f->light);
    if (any && zoe_style_has_fog(style) && !zoe_style_has_light_table(style))
        color = zoe_fogged(style, color, f->fog);
    return color;
}

ZOE_INLINE void zoe_write_scattered(const zoe_tile *tile, const zoe_fragments *f, zoe_spread color)
{
    zoe_color colors[ZOE_LANES];
    zoe_store_words(colors, zoe_spread_pack(color) | 0xff000000);
    ZOE_KEEP_IN_MEMORY(colors);
    ZOE_UNROLL
    for (int lane = 0; lane < ZOE_LANES; lane++)
        tile->colors[f->offsets[lane]] = colors[lane];
}

ZOE_INLINE void zoe_write_block(const zoe_tile *tile, const zoe_surface *surface,
                                const zoe_fragments *f, zoe_spread color, zoe_shader shader)
{
    zoe_color *pixels = tile->colors + f->offset;
    const zoe_words back = (zoe_words)zoe_load_block(pixels);
    zoe_words front = zoe_spread_pack(color) | 0xff000000;
    zoe_ints mask = f->visible;
    if (shader == ZOE_SHADER_ANY && surface->blend != ZOE_BLEND_OPAQUE) {
        const zoe_ints alpha = (zoe_ints)((zoe_words)color.green_alpha >> 16);
        mask = zoe_drawn_pixels(tile, surface, f, alpha);
        front = zoe_blended(surface->blend, back, front, alpha);
    }
    zoe_store_block(pixels, (zoe_floats)zoe_select_words(mask, front, back));
}

#endif

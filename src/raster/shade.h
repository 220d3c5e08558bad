/* The pixel kernel: texture, light, fog and blending for one block. It is written once; where
 * `shader` is a constant other than ZOE_SHADER_ANY, the compiler drops the switches. */
#ifndef ZOE_RASTER_SHADE_H
#define ZOE_RASTER_SHADE_H

#include "raster/block.h"
#include "raster/texture.h"

/* An attribute at the block's pixels. `depth` undoes the division that made it linear. */
ZOE_INLINE zoe_ints zoe_attribute(const zoe_setup *s, int attribute, const zoe_block *b,
                                  zoe_floats depth)
{
    return zoe_truncate(zoe_plane_at(s, attribute, b->triangle, b->x, b->y) * depth);
}

/* Quake's way of hiding the divide: the exact answer at every 16th pixel, and a line between. */
ZOE_INLINE zoe_ints zoe_subdivided(const zoe_setup *s, int attribute, const zoe_block *b)
{
    const zoe_floats start = zoe_to_floats(zoe_truncate(b->x) & ~15);
    zoe_floats ends[2];
    for (int i = 0; i < 2; i++) {
        /* An end may lie outside the triangle, and past its horizon: then use the pixel itself. */
        const zoe_floats x = start + (float)(16 * i);
        const zoe_floats nearness = zoe_plane_at(s, ZOE_AT_NEARNESS, b->triangle, x, b->y);
        ends[i] = zoe_select(nearness > 0.5f * b->nearness,
                             zoe_plane_at(s, attribute, b->triangle, x, b->y) / nearness,
                             zoe_plane_at(s, attribute, b->triangle, b->x, b->y) / b->nearness);
    }
    return zoe_truncate(ends[0] + (ends[1] - ends[0]) * ((b->x - start) * (1.0f / 16)));
}

/* Light applied to each pixel: in cel bands, or as an 8-bit renderer does it, by looking it up. */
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

/* The pixels that a surface which is not opaque goes on to draw. */
ZOE_INLINE zoe_ints zoe_survivors(const zoe_tile *tile, const zoe_surface *surface,
                                  const zoe_block *b, zoe_ints alpha)
{
    zoe_ints mask =
        (b->nearness > 0) & (alpha >= (surface->blend == ZOE_BLEND_MASK ? surface->cutoff : 1));
    if (surface->blend == ZOE_BLEND_STIPPLE) {
        const int32_t corner =
            tile->left + tile->top + b->offset % ZOE_TILE_STRIDE + b->offset / ZOE_TILE_STRIDE;
        mask &= ((corner + zoe_block_columns() + zoe_block_rows()) & 1) == 0;
    }
    float *depths = tile->depths + b->offset;
    const zoe_floats old = zoe_load_block(depths);
    if (surface->once) {
        mask &= (zoe_ints)old >= 0;
        zoe_store_block(depths, (zoe_floats)((zoe_ints)old | (mask & INT32_MIN)));
    } else if (surface->writes_depth) {
        /* A cut-out writes its depth only now, so blocks ahead of it may have drawn here since. */
        const zoe_floats depth = zoe_depth_value(tile->frame, b->nearness);
        mask &= depth > zoe_lanes_abs(old);
        zoe_store_block(depths, zoe_select(mask, depth, old));
    }
    return mask;
}

/* `front` is opaque by now, so that the picture's alpha builds up as coverage. */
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

ZOE_INLINE void zoe_shade_block(const zoe_tile *tile, const zoe_surface *surface,
                                const zoe_setup *s, const zoe_sampler *sampler, const zoe_block *b,
                                zoe_shader shader)
{
    const zoe_style *style = &tile->frame->style;
    const bool any = shader == ZOE_SHADER_ANY, opaque = !any || surface->blend == ZOE_BLEND_OPAQUE;
    const zoe_floats depth = any && style->mapping == ZOE_AFFINE ? zoe_splat(1) : 1 / b->nearness;

    zoe_spread color = zoe_spread_out(zoe_splat_word(ZOE_WHITE));
    if (any ? surface->image != NULL : shader != ZOE_SHADER_COLOR) {
        const bool subdivided = any && style->mapping == ZOE_SUBDIVIDED;
        const zoe_filter filter = any                            ? surface->filter
                                  : shader == ZOE_SHADER_NEAREST ? ZOE_NEAREST
                                                                 : ZOE_BILINEAR;
        color = zoe_sample(
            sampler, filter,
            subdivided ? zoe_subdivided(s, ZOE_AT_U, b) : zoe_attribute(s, ZOE_AT_U, b, depth),
            subdivided ? zoe_subdivided(s, ZOE_AT_V, b) : zoe_attribute(s, ZOE_AT_V, b, depth));
    }
    const zoe_halves red_blue =
        zoe_pair(zoe_attribute(s, ZOE_AT_RED, b, depth), zoe_attribute(s, ZOE_AT_BLUE, b, depth));
    const zoe_ints green = zoe_attribute(s, ZOE_AT_GREEN, b, depth);
    const zoe_halves green_alpha =
        opaque ? (zoe_halves)green : zoe_pair(green, zoe_attribute(s, ZOE_AT_ALPHA, b, depth));
    color = zoe_spread_mul(
        color, (zoe_spread){zoe_halves_clamp(red_blue, 256), zoe_halves_clamp(green_alpha, 256)});

    if (any && zoe_style_lights_pixels(style))
        color = zoe_light_pixels(style, color, zoe_attribute(s, ZOE_AT_LIGHT, b, depth));
    if (any && zoe_style_has_fog(style) && !zoe_style_has_light_table(style))
        color = zoe_fogged(style, color, zoe_attribute(s, ZOE_AT_FOG, b, depth));

    zoe_color *pixels = tile->colors + b->offset;
    const zoe_words back = (zoe_words)zoe_load_block(pixels);
    zoe_words front = zoe_spread_pack(color) | 0xff000000;
    zoe_ints mask = b->nearness > 0;
    if (!opaque) {
        const zoe_ints alpha = (zoe_ints)((zoe_words)color.green_alpha >> 16);
        mask = zoe_survivors(tile, surface, b, alpha);
        front = zoe_blended(surface->blend, back, front, alpha);
    }
    zoe_store_block(pixels, (zoe_floats)zoe_select_words(mask, front, back));
}

#endif

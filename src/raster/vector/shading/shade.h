/* The second half of the pixel kernel: texture, light, fog and blending. */
#ifndef ZOE_RASTER_VECTOR_SHADING_SHADE_H
#define ZOE_RASTER_VECTOR_SHADING_SHADE_H

#include "raster/vector/shading/fragments.h"

/* What stays the same for all pixels of a surface. It is a local copy, so the compiler knows that
 * stores do not change it. */
typedef struct zoe_shader {
    zoe_sampler sampler;
    zoe_spread factor, fog_color;
    float bands;
    const zoe_palette *palette;
    float first_row, rows_per_step, last_row; /* of the light table */
} zoe_shader;

ZOE_INLINE zoe_shader zoe_shader_for(const zoe_style *style, const zoe_surface *surface,
                                     zoe_features features)
{
    const zoe_spread color = zoe_spread_out(zoe_splat_word(surface->color));
    zoe_shader shader = {zoe_sampler_for(surface, surface->image, features),
                         {color.red_blue + 1, color.green_alpha + 1},
                         zoe_spread_out(zoe_splat_word(style->fog_color)),
                         (float)style->cel_bands,
                         style->palette};
    if (features & ZOE_WITH_LIGHT_TABLE) {
        shader.first_row =
            (style->palette->brightest + 1.0f / 255) / style->palette->row_step + 0.5f;
        shader.rows_per_step = 1 / (255 * style->palette->row_step);
        shader.last_row = (float)(style->palette->row_count - 1);
    }
    return shader;
}

/* Light runs from 1 to 256. Returns the top of its band, from 0 to 1. */
ZOE_INLINE zoe_floats zoe_cel_level(const zoe_shader *s, zoe_ints light)
{
    const zoe_floats level = zoe_to_floats(zoe_ints_clamp(light, 1, 256) - 1) / 255;
    return zoe_lanes_min((zoe_to_floats(zoe_truncate(level * s->bands)) + 1) / s->bands,
                         zoe_splat(1));
}

/* An 8-bit renderer looks up the colour's palette entry, and then that entry under the light. */
ZOE_INLINE zoe_words zoe_through_light_table(const zoe_shader *s, zoe_words unlit, zoe_floats light)
{
    struct {
        uint32_t cells[ZOE_LANES], rows[ZOE_LANES];
    } at;
    const zoe_floats row = zoe_lanes_clamp(s->first_row - light * s->rows_per_step, 0, s->last_row);
    zoe_store_words(at.cells, (zoe_words)zoe_color_cells(unlit));
    zoe_store_words(at.rows, (zoe_words)zoe_truncate(row) << 8);
    ZOE_KEEP_IN_MEMORY(at);
    const uint8_t *lit = (const uint8_t *)s->palette->lit;
    uint32_t entries[ZOE_LANES];
    ZOE_UNROLL
    for (int lane = 0; lane < ZOE_LANES; lane++)
        entries[lane] = lit[at.rows[lane] + s->palette->nearest[at.cells[lane]]];
    return zoe_gather_at(s->palette->colors, entries);
}

/* Returns the pixels' colours. Their alpha has meaning only with ZOE_WITH_ALPHA. */
ZOE_INLINE zoe_words zoe_shade(const zoe_shader *s, const zoe_fragments *f, zoe_features features)
{
    zoe_spread color = features & ZOE_WITH_TEXTURE ? zoe_sample(&f->texels, &s->sampler, features)
                                                   : zoe_spread_out(zoe_splat_word(ZOE_WHITE));
    color = zoe_spread_mul(color, features & ZOE_WITH_COLORS ? f->factor : s->factor);
    const zoe_words alpha = zoe_spread_pack(color) & 0xff000000;
    const zoe_floats level =
        features & ZOE_WITH_CEL_BANDS ? zoe_cel_level(s, f->light) : zoe_splat(0);
    if (features & ZOE_WITH_CEL_BANDS && !(features & ZOE_WITH_LIGHT_TABLE)) {
        const zoe_halves factor = zoe_twice(zoe_round(level * 256));
        color = zoe_spread_mul(color, (zoe_spread){factor, factor});
    }
    if (features & ZOE_WITH_FOG) {
        const zoe_ints amount = zoe_ints_clamp(f->fog, 1, 256) - 1;
        color = zoe_spread_lerp(color, s->fog_color, amount + (amount >> 7));
    }
    zoe_words packed = zoe_spread_pack(color);
    if (features & ZOE_WITH_LIGHT_TABLE)
        packed = zoe_through_light_table(
            s, packed, features & ZOE_WITH_CEL_BANDS ? level * 255 + 1 : zoe_to_floats(f->light));
    return features & ZOE_WITH_ALPHA ? (packed & 0xffffff) | alpha : packed;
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

ZOE_INLINE void zoe_write_scattered(const zoe_tile *tile, const zoe_fragments *f, zoe_words color)
{
    zoe_color colors[ZOE_LANES];
    zoe_store_words(colors, color | 0xff000000);
    ZOE_KEEP_IN_MEMORY(colors);
    ZOE_UNROLL
    for (int lane = 0; lane < ZOE_LANES; lane++)
        tile->colors[f->offsets[lane]] = colors[lane];
}

ZOE_INLINE void zoe_write_block(const zoe_tile *tile, const zoe_surface *surface,
                                const zoe_fragments *f, zoe_words color, zoe_features features)
{
    zoe_color *pixels = tile->colors + f->offset;
    const zoe_words back = (zoe_words)zoe_load_block(pixels);
    zoe_words front = color | 0xff000000;
    zoe_ints mask = f->visible;
    if (features & ZOE_WITH_ALPHA) {
        const zoe_ints alpha = (zoe_ints)(color >> 24);
        mask = zoe_drawn_pixels(tile, surface, f, alpha);
        front = zoe_blended(surface->blend, back, front, alpha);
    }
    zoe_store_block(pixels, (zoe_floats)zoe_select_words(mask, front, back));
}

#endif

/* A scaled sprite. Its depth is constant and its rows are rows of the texture, so a pixel costs
 * one addition and one texel. */
#include "raster/scanline/scanline.h"

static void list(zoe_scanline_frame *frame, uint32_t number)
{
    const zoe_scanline_sprite *s = &frame->batches[number].sprite;
    zoe_scanline_add(frame, (zoe_scanline_box){s->left, s->top, s->right, s->bottom}, number, 0);
}

static uint32_t depth(const zoe_scanline_batch *batch, uint32_t triangle)
{
    (void)triangle;
    return batch->sprite.depth;
}

ZOE_FIXED_INLINE void fill(const zoe_scanline_frame *frame, const zoe_scanline_batch *batch,
                           uint32_t bits, bool tests_depth)
{
    const zoe_scanline_sprite *s = &batch->sprite;
    const zoe_scanline_box *band = &frame->band;
    const void *texels = batch->texture.texels;
    const uint32_t *palette = batch->texture.palette;
    const uint32_t depth = s->depth, u_step = s->u_step;
    for (int32_t y = zoe_int_max(s->top, band->top); y < zoe_int_min(s->bottom, band->bottom);
         y++) {
        const uint32_t row =
            ((s->v + s->v_step * (uint32_t)(y - s->top)) >> 16) * batch->texture.width;
        zoe_band_pixel *pixel = frame->pixels +
                                (ptrdiff_t)(y - band->top) * (band->right - band->left) +
                                (s->left - band->left);
        const zoe_band_pixel *end = pixel + (s->right - s->left);
        uint32_t u = s->u;
        do {
            /* Half of a cell is transparent, and those texels need no look at the palette. */
            const uint32_t texel = zoe_fixed_raw_texel(texels, bits, row + (u >> 16));
            if (texel != (bits == 16 ? ZOE_COLOR_KEY : 0) &&
                (!tests_depth || depth > pixel->depth)) {
                pixel->color = (uint16_t)(bits == 16 ? texel : zoe_unspread(palette[texel]));
                pixel->depth = (uint16_t)depth;
            }
            u += u_step;
        } while (++pixel != end);
    }
}

#define FILLERS(name, bits)                                                                        \
    static void name##_tested(const zoe_scanline_frame *frame, const zoe_scanline_batch *batch)    \
    {                                                                                              \
        fill(frame, batch, bits, true);                                                            \
    }                                                                                              \
    static void name##_sorted(const zoe_scanline_frame *frame, const zoe_scanline_batch *batch)    \
    {                                                                                              \
        fill(frame, batch, bits, false);                                                           \
    }

FILLERS(index4, 4)
FILLERS(index8, 8)
FILLERS(rgb565, 16)

static void draw(const zoe_scanline_frame *frame, const zoe_scanline_batch *batch,
                 uint32_t triangle)
{
    (void)triangle;
    static void (*const fillers[3][2])(const zoe_scanline_frame *, const zoe_scanline_batch *) = {
        {index4_tested, index4_sorted},
        {index8_tested, index8_sorted},
        {rgb565_tested, rgb565_sorted}};
    fillers[batch->texture.bits / 8][batch->flags & ZOE_SCANLINE_SORTED](frame, batch);
}

const zoe_scanline_kind zoe_scanline_sprites = {list, depth, draw};

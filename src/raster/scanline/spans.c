/* The inner loop: walk two edges down the screen, and step the attributes along each row.
 * It is written once. The compiler makes a copy for each set of switches, and removes from each
 * copy the work that is switched off. */
#include "raster/scanline/triangle.h"

ZOE_FIXED_INLINE void fill_span(const zoe_trapezoid *t, int32_t first, int32_t end,
                                uint32_t texel_bits, bool lit, bool cut_out, bool tests_depth)
{
    const zoe_scanline_plane *planes = t->planes;
    const int32_t y = t->top;
    uint32_t depth =
        tests_depth ? zoe_scanline_plane_at(&planes[ZOE_ATTRIBUTE_DEPTH], first, y) : UINT32_MAX;
    uint32_t light = lit ? zoe_scanline_plane_at(&planes[ZOE_ATTRIBUTE_LIGHT], first, y) : 0;
    uint32_t u = texel_bits ? zoe_scanline_plane_at(&planes[ZOE_ATTRIBUTE_U], first, y) : 0;
    uint32_t v = texel_bits ? zoe_scanline_plane_at(&planes[ZOE_ATTRIBUTE_V], first, y) : 0;
    const zoe_scanline_texture texture = t->texture;
    for (zoe_band_pixel *pixel = t->row + first, *const last = t->row + end;;) {
        if (!tests_depth || depth >> 16 > pixel->depth) {
            uint32_t color = texel_bits ? zoe_fixed_texel(texture.texels, texture.palette,
                                                          texel_bits, zoe_texel_at(&texture, u, v))
                                        : t->color;
            if (!cut_out || !(color & ZOE_SPREAD_TRANSPARENT)) {
                if (lit)
                    color = color * (light >> 17) >> 5 & ZOE_SPREAD_MASK;
                pixel->color = (uint16_t)zoe_unspread(color);
                pixel->depth = (uint16_t)(depth >> 16);
            }
        }
        if (++pixel == last)
            return;
        depth += tests_depth ? planes[ZOE_ATTRIBUTE_DEPTH].dx : 0;
        light += lit ? planes[ZOE_ATTRIBUTE_LIGHT].dx : 0;
        u += texel_bits ? planes[ZOE_ATTRIBUTE_U].dx : 0;
        v += texel_bits ? planes[ZOE_ATTRIBUTE_V].dx : 0;
    }
}

/* The edges stay in memory, which leaves the registers to the pixels. */
ZOE_FIXED_INLINE void fill(zoe_trapezoid *t, uint32_t texel_bits, bool lit, bool cut_out,
                           bool tests_depth)
{
    do {
        const int32_t first = zoe_int_max((int32_t)t->left.x >> ZOE_EDGE_BITS, 0);
        const int32_t end = zoe_int_min((int32_t)t->right.x >> ZOE_EDGE_BITS, t->width);
        t->left.x += t->left.step;
        t->right.x += t->right.step;
        if (first < end)
            fill_span(t, first, end, texel_bits, lit, cut_out, tests_depth);
        t->row += t->width;
    } while (++t->top < t->bottom);
}

#define FILLERS(name, texel_bits, lit, cut_out)                                                    \
    static void name##_tested(zoe_trapezoid *t)                                                    \
    {                                                                                              \
        fill(t, texel_bits, lit, cut_out, true);                                                   \
    }                                                                                              \
    static void name##_sorted(zoe_trapezoid *t)                                                    \
    {                                                                                              \
        fill(t, texel_bits, lit, cut_out, false);                                                  \
    }

FILLERS(plain_lit, 0, true, false)
FILLERS(plain_unlit, 0, false, false)
FILLERS(index4_lit, 4, true, false)
FILLERS(index4_unlit, 4, false, false)
FILLERS(index4_cut_out, 4, true, true)
FILLERS(index8_lit, 8, true, false)
FILLERS(index8_unlit, 8, false, false)
FILLERS(index8_cut_out, 8, true, true)
FILLERS(rgb565_lit, 16, true, false)
FILLERS(rgb565_unlit, 16, false, false)
FILLERS(rgb565_cut_out, 16, true, true)

#define BOTH(name)                                                                                 \
    {                                                                                              \
        name##_tested, name##_sorted                                                               \
    }

/* Cut-outs are rare, so the lit copy also draws the unlit ones, with full light. */
zoe_span_filler *const zoe_span_fillers[4][3][2] = {
    {BOTH(plain_lit), BOTH(plain_unlit), BOTH(plain_lit)},
    {BOTH(index4_lit), BOTH(index4_unlit), BOTH(index4_cut_out)},
    {BOTH(index8_lit), BOTH(index8_unlit), BOTH(index8_cut_out)},
    {BOTH(rgb565_lit), BOTH(rgb565_unlit), BOTH(rgb565_cut_out)},
};

/* A micro triangle is a triangle of a small mesh that spans only a few pixels. One word is its
 * coverage mask. The many that cover no pixel are dropped before setup, and setup needs no edge
 * functions for the rest. Positions here are in subpixels, with x and y in the two halves of a
 * lane. */
#ifndef ZOE_RASTER_VECTOR_COVERAGE_MICRO_TRIANGLES_H
#define ZOE_RASTER_VECTOR_COVERAGE_MICRO_TRIANGLES_H

#include "raster/vector/coverage/pixel_list.h"

#define ZOE_MICRO_TRIANGLE_WIDTH 4
#define ZOE_MICRO_TRIANGLE_HEIGHT 6

/* The same as zoe_wrapped_area(), for packed positions. */
ZOE_INLINE zoe_ints zoe_packed_area(const zoe_halves corners[3])
{
    const zoe_words side = (zoe_words)(corners[1] - corners[0]);
    return zoe_dot_halves((zoe_ints)(corners[2] - corners[0]),
                          (zoe_ints)(side >> 16 | -side << 16));
}

/* Returns the coverage masks. The corners are relative to the first pixel. A micro triangle's edge
 * functions fit in 16 bits, so the low half tests columns 0 and 1 while the high half tests 2 and
 * 3. In each half, bit 0 is the odd column of the last row, bit 1 is the even column, and higher
 * bits are the rows above. If all triangles are `low`, only the upper half of the rows is tested.
 */
ZOE_INLINE zoe_words zoe_micro_triangle_coverage(const zoe_halves corners[3], bool low)
{
    const zoe_halves flip = (zoe_halves)(zoe_packed_area(corners) < 0);
    zoe_halves rows[3], across[3], down[3], outside = {0};
    ZOE_UNROLL
    for (int i = 0; i < 3; i++) {
        const zoe_words side = (zoe_words)(((corners[(i + 1) % 3] - corners[i]) ^ flip) - flip);
        const zoe_ints a = (zoe_ints)side >> 16, b = (zoe_ints)(-side << 16) >> 16;
        const zoe_ints start = (zoe_edge_bias(a, b) -
                                zoe_dot_halves((zoe_ints)zoe_pair(a, b), (zoe_ints)corners[i])) >>
                               ZOE_SUBPIXEL_BITS;
        rows[i] = zoe_pair(start, start + a + a);
        across[i] = zoe_pair(a, a);
        down[i] = zoe_pair(b, b);
    }
    ZOE_UNROLL
    for (int row = 0; row < ZOE_MICRO_TRIANGLE_HEIGHT; row++) {
        if (row == ZOE_MICRO_TRIANGLE_HEIGHT / 2 && low) {
            outside = ~(~outside << 2 * row);
            break;
        }
        const zoe_halves even = rows[0] | rows[1] | rows[2];
        const zoe_halves odd =
            (rows[0] + across[0]) | (rows[1] + across[1]) | (rows[2] + across[2]);
        outside = (outside << 2) + (even >> 15 << 1) + (odd >> 15);
        ZOE_UNROLL
        for (int i = 0; i < 3; i++)
            rows[i] += down[i];
    }
    return (zoe_words)(outside ^ ((1 << 2 * ZOE_MICRO_TRIANGLE_HEIGHT) - 1));
}

/* Lists the covered pixels of the run's items from `first` on. Returns false unless all of them are
 * micro triangles. Each iteration takes one pixel from every mask that is not empty. */
ZOE_INLINE bool zoe_list_micro_triangles(zoe_pixel_list *list, const zoe_tile *tile,
                                         const zoe_run *run, uint32_t first, zoe_ints wanted)
{
    zoe_ints coverage = (zoe_ints)zoe_load_words(run->coverage + first) & wanted;
    if (zoe_sign_bits(coverage))
        return false;
    const zoe_words firsts =
        zoe_load_words(run->items.mins + first) - zoe_corner(tile->left, tile->top);
    const zoe_words bit_zero =
        firsts + zoe_pixel_key(zoe_splat_int(1), zoe_splat_int(ZOE_MICRO_TRIANGLE_HEIGHT - 1),
                               zoe_lane_numbers());
    size_t count = 0;
    for (uint32_t busy; (busy = zoe_sign_bits(coverage > 0)); coverage &= coverage - 1) {
        /* The number of the lowest bit is the exponent of its value as a float. */
        const zoe_words bit = ((zoe_words)zoe_to_floats(coverage & -coverage) >> 23) - 127;
        const zoe_words high_half = bit >> 3 & 2, even_column = bit & 1,
                        rows_up = (bit & 14) * (ZOE_KEY_ROW / 2);
        const zoe_words key = bit_zero + high_half - (even_column | rows_up);
        count += zoe_store_chosen(list->keys + count, key, busy);
    }
    zoe_end_pixel_list(list, count);
    return true;
}

#endif

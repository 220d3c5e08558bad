/* Lists the pixels of a packet's triangles. A triangle covers one span in each row. The span's ends
 * are computed from the edge functions, so no empty pixel is visited. */
#ifndef ZOE_RASTER_VECTOR_COVERAGE_SPANS_H
#define ZOE_RASTER_VECTOR_COVERAGE_SPANS_H

#include "raster/vector/coverage/pixel_list.h"

/* A span is the key of its first pixel, with its length in the top byte. */
#define ZOE_SPAN_LENGTH_SHIFT 24

/* An edge function, value + dx * x, changes sign at x = -(value + 0.5) / dx. One more than that,
 * truncated, is the first pixel inside a left edge and the first past a right one. The half keeps
 * the quotient further from any whole number than rounding can move it, so the answer is exact. */
typedef struct zoe_crossing {
    zoe_floats numerator, down;
    zoe_floats if_left, if_right; /* 1 / dx, or NaN, which min and max ignore */
} zoe_crossing;

ZOE_INLINE zoe_crossing zoe_crossing_of(const zoe_setup *s, int edge)
{
    const zoe_ints dx = zoe_load_ints(s->edges[edge].dx);
    /* A horizontal edge is treated as a right edge that crosses far outside the rectangle. */
    const zoe_ints scale =
        (zoe_ints)(1 / zoe_select(dx == 0, zoe_splat(-0x1p-8f), zoe_to_floats(dx)));
    return (zoe_crossing){zoe_to_floats(dx - zoe_load_ints(s->edges[edge].start)) - 0.5f,
                          zoe_to_floats(zoe_load_ints(s->edges[edge].dy)),
                          (zoe_floats)(scale | (dx <= 0)), (zoe_floats)(scale | (dx > 0))};
}

/* Finds the spans of all triangles at once, row by row. Returns how many are not empty. */
ZOE_INLINE size_t zoe_find_spans(uint32_t *spans, const zoe_setup *s, zoe_ints width,
                                 zoe_ints rows_left)
{
    zoe_crossing edges[3] = {zoe_crossing_of(s, 0), zoe_crossing_of(s, 1), zoe_crossing_of(s, 2)};
    zoe_words row =
        zoe_pixel_key(zoe_load_ints(s->left), zoe_load_ints(s->top), zoe_lane_numbers());
    size_t count = 0;
    do {
        zoe_floats from = zoe_splat(0), to = zoe_to_floats(width);
        ZOE_UNROLL
        for (int i = 0; i < 3; i++) {
            from = zoe_lanes_max(edges[i].numerator * edges[i].if_left, from);
            to = zoe_lanes_min(edges[i].numerator * edges[i].if_right, to);
            edges[i].numerator -= edges[i].down;
        }
        const zoe_words first = (zoe_words)zoe_truncate(from),
                        length = (zoe_words)zoe_truncate(to) - first;
        count += zoe_store_chosen(spans + count, row + first + (length << ZOE_SPAN_LENGTH_SHIFT),
                                  zoe_sign_bits(((zoe_ints)length > 0) & (rows_left > 0)));
        row += ZOE_KEY_ROW;
        rows_left -= 1;
    } while (zoe_sign_bits(rows_left > 0));
    return count;
}

/* Returns false if the triangles are too large for a pixel list. */
ZOE_INLINE bool zoe_list_spans(zoe_pixel_list *list, const zoe_setup *s)
{
    const zoe_ints width = zoe_load_ints(s->right) - zoe_load_ints(s->left) + 1;
    const zoe_ints height = zoe_load_ints(s->bottom) - zoe_load_ints(s->top) + 1;
    if (!s->small ||
        zoe_sign_bits(((width > ZOE_LISTED_WIDTH) & (height > 0)) | (height > ZOE_LISTED_HEIGHT)))
        return false;
    uint32_t spans[ZOE_LANES * ZOE_LISTED_HEIGHT];
    const size_t span_count = zoe_find_spans(spans, s, width, height);
    size_t count = 0;
    /* Each span is written at the maximum length, and the next span overwrites the excess. */
    for (size_t i = 0; i < span_count; i++) {
        const zoe_words keys = (zoe_splat_word(spans[i]) & ((1u << ZOE_SPAN_LENGTH_SHIFT) - 1)) +
                               (zoe_words)zoe_lane_numbers();
        zoe_store_words(list->keys + count, keys);
        zoe_store_words(list->keys + count + ZOE_LANES, keys + ZOE_LANES);
        count += spans[i] >> ZOE_SPAN_LENGTH_SHIFT;
    }
    zoe_end_pixel_list(list, count);
    return true;
}

#endif

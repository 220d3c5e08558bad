/* Segment lists, for the visibility buffer. A segment is the part of a span that lies in one
 * aligned vector of a row. Loads and stores of segments never overlap in part, so the processor can
 * pass a stored value straight to the next load. */
#ifndef ZOE_RASTER_VECTOR_COVERAGE_SEGMENTS_H
#define ZOE_RASTER_VECTOR_COVERAGE_SEGMENTS_H

#include "raster/vector/coverage/spans.h"

/* The widest rectangle that is drawn this way. */
#define ZOE_SEGMENTED_WIDTH (4 * ZOE_LANES)
#define ZOE_MAX_SEGMENTS                                                                           \
    (ZOE_LANES * (ZOE_MAX_TILE_HEIGHT * (ZOE_SEGMENTED_WIDTH / ZOE_LANES + 1) + 1))

typedef struct zoe_segment_list {
    size_t count;
    uint32_t spans[ZOE_MAX_SEGMENTS]; /* what is left of a span, from this segment on */
    uint32_t offsets[ZOE_MAX_SEGMENTS], masks[ZOE_MAX_SEGMENTS], ids[ZOE_MAX_SEGMENTS];
    /* The depth at lane i is dx * (x + i) + start. */
    float dx[ZOE_MAX_SEGMENTS], x[ZOE_MAX_SEGMENTS], start[ZOE_MAX_SEGMENTS];
} zoe_segment_list;

#define ZOE_OUT(i, first, last) (-((i) < (first) || (i) > (last)))
#define ZOE_MASK(a, b)                                                                             \
    {                                                                                              \
        ZOE_OUT(0, a, b), ZOE_OUT(1, a, b), ZOE_OUT(2, a, b), ZOE_OUT(3, a, b), ZOE_OUT(4, a, b),  \
            ZOE_OUT(5, a, b), ZOE_OUT(6, a, b), ZOE_OUT(7, a, b)                                   \
    }
#define ZOE_MASKS(a)                                                                               \
    ZOE_MASK(a, 0), ZOE_MASK(a, 1), ZOE_MASK(a, 2), ZOE_MASK(a, 3), ZOE_MASK(a, 4),                \
        ZOE_MASK(a, 5), ZOE_MASK(a, 6), ZOE_MASK(a, 7)

/* The lanes outside a segment. `mask` is 64 times its first lane plus 8 times its last. */
ZOE_INLINE zoe_ints zoe_segment_outside(uint32_t mask)
{
    static const _Alignas(32)
        int32_t table[64][8] = {ZOE_MASKS(0), ZOE_MASKS(1), ZOE_MASKS(2), ZOE_MASKS(3),
                                ZOE_MASKS(4), ZOE_MASKS(5), ZOE_MASKS(6), ZOE_MASKS(7)};
    return zoe_load_ints((const int32_t *)table + mask);
}

/* Returns false if the triangles are too large. The list is not in the order of the triangles. If
 * the depth plane is `level`, only `start` is filled. */
ZOE_INLINE bool zoe_list_segments(zoe_segment_list *list, const zoe_setup *s, uint32_t first_id,
                                  bool level)
{
    const zoe_ints width = zoe_load_ints(s->right) - zoe_load_ints(s->left) + 1;
    const zoe_ints height = zoe_load_ints(s->bottom) - zoe_load_ints(s->top) + 1;
    if (!s->small || zoe_sign_bits((width > ZOE_SEGMENTED_WIDTH) & (height > 0)))
        return false;
    size_t count = zoe_find_spans(list->spans, s, width, height);
    /* The rest of a span goes to the end of the list, and is cut again in its turn. */
    for (size_t i = 0, taken; i < count; i += taken) {
        taken = ZOE_MIN(count - i, ZOE_LANES);
        const zoe_words spans = zoe_load_words(list->spans + i),
                        keys = spans & ((1u << ZOE_SPAN_LENGTH_SHIFT) - ZOE_LANES);
        const zoe_ints first = (zoe_ints)spans & (ZOE_LANES - 1);
        const zoe_ints end = first + (zoe_ints)(spans >> ZOE_SPAN_LENGTH_SHIFT);
        const zoe_triangle_ids triangles = zoe_mixed_triangles(keys);
        zoe_store_words(list->offsets + i, zoe_key_offset(keys));
        zoe_store_words(
            list->masks + i,
            (zoe_words)(64 * first + 8 * zoe_ints_min(end, zoe_splat_int(ZOE_LANES)) - 8));
        zoe_store_words(list->ids + i, (zoe_words)triangles.each + first_id);
        if (level) {
            zoe_store(list->start + i,
                      zoe_coefficient(s->planes[ZOE_AT_INVERSE_DEPTH].origin, triangles));
        } else {
            const zoe_floats y = zoe_coefficient(s->y, triangles) + zoe_to_floats(zoe_key_y(keys));
            const zoe_slope slope = zoe_slope_of(s, ZOE_AT_INVERSE_DEPTH, triangles, y);
            zoe_store(list->x + i,
                      zoe_coefficient(s->x, triangles) + zoe_to_floats(zoe_key_x(keys)));
            zoe_store(list->dx + i, slope.dx);
            zoe_store(list->start + i, slope.start);
        }
        const zoe_words rest =
            keys + ZOE_LANES + ((zoe_words)(end - ZOE_LANES) << ZOE_SPAN_LENGTH_SHIFT);
        count += zoe_store_chosen(list->spans + count, rest,
                                  zoe_sign_bits(end > ZOE_LANES) & ((1u << taken) - 1));
    }
    list->count = count;
    return true;
}

#endif

/* Pixel lists, for small opaque triangles, which make up most of a character. Their blocks would be
 * more than half empty. So the covered pixels of a whole packet are listed, and then processed
 * ZOE_LANES at a time, even if they belong to different triangles. Two lanes may hold the same
 * pixel, so depth and colour are written one lane at a time. */
#ifndef ZOE_RASTER_VECTOR_COVERAGE_PIXEL_LIST_H
#define ZOE_RASTER_VECTOR_COVERAGE_PIXEL_LIST_H

#include "raster/vector/shading/fragments.h"

/* The largest rectangle that is drawn this way. */
#define ZOE_LISTED_WIDTH (2 * ZOE_LANES)
#define ZOE_LISTED_HEIGHT 32

/* Hidden pixels and spare lanes are written to the tile's margin, which costs less than a
 * branch. */
#define ZOE_DISCARDED (ZOE_TILE_STRIDE - 1u)

typedef struct zoe_pixel_list {
    uint32_t count;
    uint32_t keys[(ZOE_LANES * ZOE_LISTED_HEIGHT + 1) * ZOE_LISTED_WIDTH]; /* in the tile */
} zoe_pixel_list;

ZOE_INLINE void zoe_end_pixel_list(zoe_pixel_list *list, size_t count)
{
    zoe_store_words(list->keys + count, zoe_splat_word(ZOE_DISCARDED));
    list->count = (uint32_t)count;
}

/* ZOE_LANES listed pixels, after their depth test and before their attributes are interpolated. */
typedef struct zoe_pixel_batch {
    zoe_floats x, y;
    /* The triangle's and the tile's inverse depths. Positive floats compare correctly as
     * integers. */
    int32_t depths[ZOE_LANES], old_depths[ZOE_LANES];
    uint32_t offsets[ZOE_LANES];
} zoe_pixel_batch;

/* Tests the pixels, and writes the depth of those that are nearer. */
ZOE_INLINE void zoe_test_pixel_batch(zoe_pixel_batch *h, zoe_words keys, const zoe_setup *s,
                                     float *depths)
{
    const zoe_triangle_ids triangles = zoe_mixed_triangles(keys);
    const zoe_floats x = h->x = zoe_coefficient(s->x, triangles) + zoe_to_floats(zoe_key_x(keys));
    const zoe_floats y = h->y = zoe_coefficient(s->y, triangles) + zoe_to_floats(zoe_key_y(keys));
    const zoe_floats depth = zoe_slope_at(zoe_slope_of(s, ZOE_AT_INVERSE_DEPTH, triangles, y), x);
    zoe_store_words(h->depths, (zoe_words)depth);
    zoe_store_words(h->offsets, zoe_key_offset(keys));
    ZOE_KEEP_IN_MEMORY(*h);
    ZOE_UNROLL
    for (int lane = 0; lane < ZOE_LANES; lane++) {
        float *at = depths + h->offsets[lane];
        int32_t old;
        memcpy(&old, at, sizeof old);
        h->old_depths[lane] = old;
        memcpy(at, &(int32_t){ZOE_MAX(old, h->depths[lane])}, sizeof old);
    }
}

/* The list is not in the order of the triangles, yet at equal depth the earlier one must win. */
static inline bool zoe_wins_tie(const uint32_t *keys, size_t pixel)
{
    for (size_t other = pixel; other-- > 0;)
        if (((keys[other] ^ keys[pixel]) & ZOE_KEY_PIXEL) == 0)
            return keys[pixel] < keys[other];
    return false;
}

/* Returns a mask of the pixels that passed the depth test, and removes the others from the list. */
ZOE_INLINE zoe_ints zoe_visible_in_pixel_batch(const zoe_pixel_batch *h, zoe_pixel_list *list,
                                               size_t first)
{
    const zoe_ints depths = zoe_load_ints(h->depths), old = zoe_load_ints(h->old_depths);
    const zoe_words keys = zoe_load_words(list->keys + first),
                    discarded = zoe_splat_word(ZOE_DISCARDED);
    zoe_store_words(list->keys + first, zoe_select_words(old > depths, discarded, keys));
    const uint32_t ties = zoe_sign_bits((depths == old) & (keys != discarded));
    if (__builtin_expect(ties == 0, 1))
        return depths > old;
    for (size_t lane = 0; lane < ZOE_LANES; lane++)
        if (ties >> lane & 1 && !zoe_wins_tie(list->keys, first + lane))
            list->keys[first + lane] = ZOE_DISCARDED;
    return zoe_load_words(list->keys + first) != discarded;
}

#endif

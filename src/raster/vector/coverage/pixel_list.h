/* Small solid triangles, which is most of any character. Their blocks would be more than half
 * empty, so the covered pixels of a whole packet are listed instead, and then taken ZOE_LANES at a
 * time, whichever triangles they belong to. Two of those may be the same pixel, so depth and colour
 * are written one at a time. */
#ifndef ZOE_RASTER_VECTOR_COVERAGE_PIXEL_LIST_H
#define ZOE_RASTER_VECTOR_COVERAGE_PIXEL_LIST_H

#include "raster/vector/shading/fragments.h"

/* The largest rectangle that is drawn this way. */
#define ZOE_LISTED_WIDTH (2 * ZOE_LANES)
#define ZOE_LISTED_HEIGHT 32

/* Hidden pixels and spare lanes go to the margin of the tile, which costs less than a branch. */
#define ZOE_NOWHERE (ZOE_TILE_STRIDE - 1u)

typedef struct zoe_pixel_list {
    uint32_t count;
    uint32_t places[(ZOE_LANES * ZOE_LISTED_HEIGHT + 1) * ZOE_LISTED_WIDTH]; /* in the tile */
} zoe_pixel_list;

ZOE_INLINE void zoe_end_pixel_list(zoe_pixel_list *list, size_t count)
{
    zoe_store_words(list->places + count, zoe_splat_word(ZOE_NOWHERE));
    list->count = (uint32_t)count;
}

/* ZOE_LANES listed pixels, between their depth test and their attributes. */
typedef struct zoe_pixel_batch {
    zoe_floats x, y;
    /* Nearness, as the triangle and the tile have it. Positive floats order as their bits do. */
    int32_t depths[ZOE_LANES], old_depths[ZOE_LANES];
    uint32_t offsets[ZOE_LANES];
} zoe_pixel_batch;

/* Writes the depth of those that are nearer. */
ZOE_INLINE void zoe_test_pixel_batch(zoe_pixel_batch *h, zoe_words places, const zoe_setup *s,
                                     float *depths)
{
    const zoe_whose triangles = zoe_mixed_triangles(places);
    const zoe_floats x = h->x =
        zoe_coefficient(s->x, triangles) + zoe_to_floats(zoe_place_x(places));
    const zoe_floats y = h->y =
        zoe_coefficient(s->y, triangles) + zoe_to_floats(zoe_place_y(places));
    zoe_store_words(
        h->depths, (zoe_words)zoe_slope_at(zoe_slope_of(s, ZOE_AT_INVERSE_DEPTH, triangles, y), x));
    zoe_store_words(h->offsets, zoe_place_offset(places));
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
static inline bool zoe_wins_tie(const uint32_t *places, size_t pixel)
{
    for (size_t other = pixel; other-- > 0;)
        if (((places[other] ^ places[pixel]) & ZOE_PLACE_PIXEL) == 0)
            return places[pixel] < places[other];
    return false;
}

/* A mask of the pixels that passed. The others are struck from the list. */
ZOE_INLINE zoe_ints zoe_visible_in_pixel_batch(const zoe_pixel_batch *h, zoe_pixel_list *list,
                                               size_t first)
{
    const zoe_ints depths = zoe_load_ints(h->depths), old = zoe_load_ints(h->old_depths);
    const zoe_words places = zoe_load_words(list->places + first),
                    nowhere = zoe_splat_word(ZOE_NOWHERE);
    zoe_store_words(list->places + first, zoe_select_words(old > depths, nowhere, places));
    const uint32_t ties = zoe_sign_bits((depths == old) & (places != nowhere));
    if (__builtin_expect(ties == 0, 1))
        return depths > old;
    for (size_t lane = 0; lane < ZOE_LANES; lane++)
        if (ties >> lane & 1 && !zoe_wins_tie(list->places, first + lane))
            list->places[first + lane] = ZOE_NOWHERE;
    return zoe_load_words(list->places + first) != nowhere;
}

#endif

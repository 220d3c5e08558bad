/* Triangles of a few pixels, as in a crowd. A block of such a triangle is nearly empty, so here
 * each lane keeps to its own triangle, and takes one of its pixels in each round. Depth and colour
 * are then written one pixel at a time. */
#ifndef ZOE_RASTER_SPECKS_H
#define ZOE_RASTER_SPECKS_H

#include "raster/shade.h"

/* A speck's coverage fits one word, with a bit for each pixel. */
#define ZOE_SPECK_WIDTH 4
#define ZOE_SPECK_HEIGHT 6
#define ZOE_SPECK_ROUNDS 8u

/* A pixel's slot is ZOE_LANES * round + lane. */
typedef struct zoe_specks {
    zoe_floats x[ZOE_SPECK_ROUNDS], y[ZOE_SPECK_ROUNDS];
    int32_t
        depths[ZOE_SPECK_ROUNDS * ZOE_LANES]; /* nearness: positive floats order as their bits */
    uint32_t offsets[ZOE_SPECK_ROUNDS * ZOE_LANES]; /* in the tile */
    uint64_t drawn;                                 /* a bit for each slot */
    uint32_t round_count;
} zoe_specks;

/* Bit 4 * row + column is set where that pixel is covered. */
ZOE_INLINE zoe_ints zoe_speck_coverage(const zoe_setup *s, zoe_ints last_column, zoe_ints last_row,
                                       int width)
{
    zoe_ints rows[3], dx[3], coverage = {0};
    ZOE_UNROLL
    for (int i = 0; i < 3; i++) {
        rows[i] = (zoe_ints)zoe_load_words(s->edges[i].start);
        dx[i] = (zoe_ints)zoe_load_words(s->edges[i].dx);
    }
    /* A tile's side may cut a triangle short, so the edges alone are not enough. */
    const zoe_ints columns =
        1 | ((last_column > 0) & 2) | ((last_column > 1) & 4) | ((last_column > 2) & 8);
    for (int row = 0; zoe_sign_bits(last_row >= row); row++) {
        zoe_ints edges[3] = {rows[0], rows[1], rows[2]};
        zoe_words outside = {0};
        ZOE_UNROLL
        for (int column = 0; column < width; column++) {
            outside |= (zoe_words)(edges[0] | edges[1] | edges[2]) >> 31 << column;
            ZOE_UNROLL
            for (int i = 0; i < 3; i++)
                edges[i] += dx[i];
        }
        coverage |= (~(zoe_ints)outside & columns & (last_row >= row)) << ZOE_SPECK_WIDTH * row;
        ZOE_UNROLL
        for (int i = 0; i < 3; i++)
            rows[i] += (zoe_ints)zoe_load_words(s->edges[i].dy);
    }
    return coverage;
}

/* Deals the covered pixels into rounds. False if these triangles are not all specks. */
ZOE_INLINE bool zoe_deal_specks(zoe_specks *specks, const zoe_setup *s)
{
    const zoe_ints left = (zoe_ints)zoe_load_words(s->left), top = (zoe_ints)zoe_load_words(s->top);
    const zoe_ints last_column = (zoe_ints)zoe_load_words(s->right) - left;
    const zoe_ints last_row = (zoe_ints)zoe_load_words(s->bottom) - top;
    if (zoe_sign_bits(((last_column >= ZOE_SPECK_WIDTH) & (last_row >= 0)) |
                      (last_row >= ZOE_SPECK_HEIGHT)))
        return false;
    /* Limbs make slivers, and most packets need only two columns. */
    zoe_ints coverage = zoe_sign_bits((last_column > 1) & (last_row >= 0))
                            ? zoe_speck_coverage(s, last_column, last_row, ZOE_SPECK_WIDTH)
                            : zoe_speck_coverage(s, last_column, last_row, 2);
    const zoe_ints corner = zoe_small_mul_add(top, ZOE_TILE_STRIDE, left);
    uint64_t drawn = 0;
    uint32_t round = 0;
    for (uint32_t busy; (busy = zoe_sign_bits(coverage > 0)); round++) {
        if (round == ZOE_SPECK_ROUNDS)
            return false;
        /* The number of the lowest bit is the exponent of its value as a float. */
        const zoe_ints lowest = coverage & -coverage;
        const zoe_ints bit = (((zoe_ints)zoe_to_floats(lowest) >> 23) - 127) & 31;
        const zoe_ints column = bit & (ZOE_SPECK_WIDTH - 1), row = bit >> 2;
        coverage ^= lowest;
        const zoe_floats x = specks->x[round] = zoe_load(s->x) + zoe_to_floats(column);
        const zoe_floats y = specks->y[round] = zoe_load(s->y) + zoe_to_floats(row);
        const zoe_floats nearness =
            zoe_slope_at(zoe_slope_of(s, ZOE_AT_NEARNESS, ZOE_EACH_TRIANGLE, y), x);
        const zoe_ints offset = zoe_small_mul_add(row, ZOE_TILE_STRIDE, corner + column);
        zoe_store_words(specks->depths + ZOE_LANES * round, (zoe_words)nearness);
        zoe_store_words(specks->offsets + ZOE_LANES * round, (zoe_words)offset);
        drawn |= (uint64_t)busy << ZOE_LANES * round;
    }
    specks->drawn = drawn;
    specks->round_count = round;
    return true;
}

/* At equal depth the earlier triangle must win, though its pixel came in a later round. */
static inline uint64_t zoe_settle_tie(const zoe_specks *specks, uint64_t nearer, uint32_t slot)
{
    for (uint32_t other = 0; other < slot; other++)
        if (nearer >> other & 1 && other % ZOE_LANES > slot % ZOE_LANES &&
            specks->offsets[other] == specks->offsets[slot] &&
            specks->depths[other] == specks->depths[slot])
            return nearer ^ (UINT64_C(1) << other | UINT64_C(1) << slot);
    return nearer;
}

/* Writes depth, and leaves in `drawn` only the pixels that were nearer. */
ZOE_INLINE void zoe_test_specks(zoe_specks *specks, float *depths)
{
    uint64_t nearer = 0;
    for (uint64_t rest = specks->drawn; rest; rest &= rest - 1) {
        const uint32_t slot = (uint32_t)__builtin_ctzll(rest);
        float *at = depths + specks->offsets[slot];
        int32_t old, depth = specks->depths[slot];
        memcpy(&old, at, sizeof old);
        if (__builtin_expect(depth == old, 0))
            nearer = zoe_settle_tie(specks, nearer, slot);
        const bool wins = depth > (old & INT32_MAX);
        nearer |= (uint64_t)wins << slot;
        depth = wins ? depth : old;
        memcpy(at, &depth, sizeof depth);
    }
    specks->drawn = nearer;
}

ZOE_INLINE void zoe_shade_specks(const zoe_specks *specks, const zoe_tile *tile,
                                 const zoe_surface *surface, const zoe_setup *s, zoe_shader shader)
{
    const zoe_style *style = &tile->frame->style;
    const zoe_sampler sampler = zoe_sampler_for(surface, surface->image, shader);
    zoe_fragments fragments[ZOE_SPECK_ROUNDS];
    zoe_color colors[ZOE_SPECK_ROUNDS * ZOE_LANES];
    for (uint32_t round = 0; round < specks->round_count; round++) {
        zoe_slope slopes[ZOE_ATTRIBUTE_COUNT];
        zoe_slopes_of(slopes, s, ZOE_EACH_TRIANGLE, specks->y[round], shader);
        zoe_interpolate(&fragments[round], style, surface, &sampler, slopes, specks->x[round],
                        (zoe_floats)zoe_load_words(specks->depths + ZOE_LANES * round), shader);
    }
    for (uint32_t round = 0; round < specks->round_count; round++)
        zoe_store_words(
            colors + ZOE_LANES * round,
            zoe_spread_pack(zoe_shade(style, surface, &sampler, &fragments[round], shader)) |
                0xff000000);
    zoe_color *const pixels = tile->colors;
    for (uint64_t rest = specks->drawn; rest; rest &= rest - 1) {
        const int slot = __builtin_ctzll(rest);
        pixels[specks->offsets[slot]] = colors[slot];
    }
}

#endif

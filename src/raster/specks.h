/* Triangles of a few pixels, as in a crowd. A block of such a triangle is nearly empty, so here
 * each lane keeps to its own triangle, and takes one of its pixels in each round. Depth and colour
 * are then written one pixel at a time, triangle by triangle, as they would have been in blocks. */
#ifndef ZOE_RASTER_SPECKS_H
#define ZOE_RASTER_SPECKS_H

#include "raster/shade.h"

/* A speck's coverage fits one word, with a bit for each pixel. */
#define ZOE_SPECK_WIDTH 4
#define ZOE_SPECK_HEIGHT 6
#define ZOE_SPECK_ROUNDS 8u

typedef struct zoe_specks {
    uint32_t round_count;
    uint64_t drawn; /* bit 8 * lane + round */
    struct {
        zoe_floats x, y;
        zoe_ints nearness; /* as bits */
    } pixels[ZOE_SPECK_ROUNDS];
    zoe_ints offsets[ZOE_SPECK_ROUNDS]; /* in the tile */
} zoe_specks;

/* Bit 4 * row + column is set where that pixel is covered. */
ZOE_INLINE zoe_ints zoe_speck_coverage(const zoe_setup *s, zoe_ints last_column, zoe_ints last_row)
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
        for (int column = 0; column < ZOE_SPECK_WIDTH; column++) {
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
    zoe_ints coverage = zoe_speck_coverage(s, last_column, last_row);
    const zoe_ints corner = zoe_small_mul_add(top, ZOE_TILE_STRIDE, left);
    specks->drawn = 0;
    uint32_t round = 0;
    for (uint32_t busy; (busy = zoe_sign_bits(coverage > 0)); round++) {
        if (round == ZOE_SPECK_ROUNDS)
            return false;
        /* The number of the lowest bit is the exponent of its value as a float. */
        const zoe_ints lowest = coverage & -coverage;
        const zoe_ints bit = (((zoe_ints)zoe_to_floats(lowest) >> 23) - 127) & 31;
        const zoe_ints column = bit & (ZOE_SPECK_WIDTH - 1), row = bit >> 2;
        coverage ^= lowest;
        const zoe_floats x = specks->pixels[round].x = zoe_load(s->x) + zoe_to_floats(column);
        const zoe_floats y = specks->pixels[round].y = zoe_load(s->y) + zoe_to_floats(row);
        specks->pixels[round].nearness =
            (zoe_ints)zoe_slope_at(zoe_slope_of(s, ZOE_AT_NEARNESS, ZOE_EACH_TRIANGLE, y), x);
        specks->offsets[round] = zoe_small_mul_add(row, ZOE_TILE_STRIDE, corner + column);
        /* Bit i of `busy` goes to bit 8 i. Its lowest is set apart, or it would meet its highest.
         */
        specks->drawn |=
            (((busy & 0xfe) * UINT64_C(0x0002040810204081) & UINT64_C(0x0101010101010101)) |
             (busy & 1))
            << round;
    }
    specks->round_count = round;
    return true;
}

/* Writes depth, and leaves in `drawn` only the pixels that were nearer. */
ZOE_INLINE void zoe_test_specks(zoe_specks *specks, float *depths)
{
    uint64_t nearer = 0;
    for (uint64_t rest = specks->drawn; rest; rest &= rest - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(rest), round = bit % 8, lane = bit / 8;
        /* Positive floats compare as their bits do, and integers can choose without a branch. */
        float *at = depths + specks->offsets[round][lane];
        int32_t old, depth = specks->pixels[round].nearness[lane];
        memcpy(&old, at, sizeof old);
        const bool wins = depth > (old & INT32_MAX);
        nearer |= (uint64_t)wins << bit;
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
    zoe_words colors[ZOE_SPECK_ROUNDS];
    for (uint32_t round = 0; round < specks->round_count; round++) {
        zoe_slope slopes[ZOE_ATTRIBUTE_COUNT];
        zoe_slopes_of(slopes, s, ZOE_EACH_TRIANGLE, specks->pixels[round].y, shader);
        zoe_interpolate(&fragments[round], style, surface, &sampler, slopes,
                        specks->pixels[round].x, (zoe_floats)specks->pixels[round].nearness,
                        shader);
    }
    for (uint32_t round = 0; round < specks->round_count; round++)
        colors[round] =
            zoe_spread_pack(zoe_shade(style, surface, &sampler, &fragments[round], shader)) |
            0xff000000;
    zoe_color *const pixels = tile->colors;
    for (uint64_t rest = specks->drawn; rest; rest &= rest - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(rest), round = bit % 8, lane = bit / 8;
        pixels[specks->offsets[round][lane]] = colors[round][lane];
    }
}

#endif

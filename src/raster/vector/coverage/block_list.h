/* Block lists, for small triangles that cannot use a pixel list because they blend or are a little
 * too large. A loop over their rows and columns would spend most of its time on branch
 * mispredictions. So the blocks of a whole packet are first written to one list, and each later
 * step is a single loop over that list. */
#ifndef ZOE_RASTER_VECTOR_COVERAGE_BLOCK_LIST_H
#define ZOE_RASTER_VECTOR_COVERAGE_BLOCK_LIST_H

#include "raster/vector/shading/fragments.h"

#define ZOE_MAX_LISTED_BLOCKS 128 /* the most in one triangle's rectangle */

typedef struct zoe_block_list {
    uint32_t count;
    /* For each block: its pixel key, relative to the triangle's (left, top), and its offset in the
     * tile. */
    uint32_t keys[ZOE_LANES * (ZOE_MAX_LISTED_BLOCKS + 1)],
        offsets[ZOE_LANES * (ZOE_MAX_LISTED_BLOCKS + 1)];
    int32_t steps[3][ZOE_LANES]; /* each edge's dx | dy << 16 */
} zoe_block_list;

/* Negative where a pixel, given as x | y << 16, is outside an edge of triangle `t`. */
ZOE_INLINE zoe_ints zoe_block_outside(const zoe_block_list *p, const int32_t *const starts[3],
                                      size_t t, zoe_ints pixels)
{
    zoe_ints outside = {0};
    ZOE_UNROLL
    for (int i = 0; i < 3; i++)
        outside |= starts[i][t] + zoe_dot_halves(zoe_splat_int(p->steps[i][t]), pixels);
    return outside;
}

/* Lists the blocks that are not wholly outside an edge. Returns false if the triangles are too
 * large. */
ZOE_INLINE bool zoe_list_blocks(zoe_block_list *p, const zoe_setup *s)
{
    const zoe_ints left = zoe_load_ints(s->left), top = zoe_load_ints(s->top);
    const zoe_ints bottom = zoe_load_ints(s->bottom);
    const zoe_ints live = bottom >= 0, width = (zoe_load_ints(s->right) - left) & live;
    const zoe_ints across = (zoe_ints)((zoe_words)width / ZOE_BLOCK_WIDTH) + 1;
    const zoe_ints down = (zoe_ints)((zoe_words)((bottom - top) & live) / ZOE_BLOCK_HEIGHT) + 1;
    const zoe_ints counts = zoe_dot_halves(across, down) & live;
    if (!s->small || zoe_sign_bits(counts > ZOE_MAX_LISTED_BLOCKS))
        return false;
    /* Each edge function at the pixel of a block where it is greatest. */
    int32_t best[3][ZOE_LANES];
    ZOE_UNROLL
    for (int i = 0; i < 3; i++) {
        const zoe_ints dx = zoe_load_ints(s->edges[i].dx), dy = zoe_load_ints(s->edges[i].dy);
        const zoe_ints gain =
            (dx & (dx > 0)) * (ZOE_BLOCK_WIDTH - 1) + (dy & (dy > 0)) * (ZOE_BLOCK_HEIGHT - 1);
        zoe_store_words(best[i], zoe_load_words(s->edges[i].start) + (zoe_words)gain);
        zoe_store_words(p->steps[i], (zoe_words)zoe_pair(dx, dy));
    }
    const zoe_ints corners = zoe_small_mul(top, zoe_splat_int(ZOE_TILE_STRIDE)) + left;
    const zoe_floats per_row = 1 / zoe_to_floats(across);
    uint32_t count = 0;
    for (int t = 0; t < ZOE_LANES; t++) {
        int32_t first = 0;
        do {
            const zoe_ints number = zoe_lane_numbers() + first;
            const zoe_ints row = zoe_truncate((zoe_to_floats(number) + 0.5f) * per_row[t]);
            const zoe_ints column = number - zoe_dot_halves(row, zoe_splat_int(across[t]));
            const zoe_ints key = column * ZOE_BLOCK_WIDTH | row * ZOE_BLOCK_HEIGHT << 16;
            const zoe_ints outside = zoe_block_outside(
                p, (const int32_t *[]){best[0], best[1], best[2]}, (size_t)t, key);
            const uint32_t keep = zoe_sign_bits(~outside & (number < counts[t]));
            const zoe_ints offset =
                corners[t] + zoe_dot_halves(key, zoe_splat_int(1 | ZOE_TILE_STRIDE << 16));
            zoe_store_chosen(p->offsets + count, (zoe_words)offset, keep);
            count += zoe_store_chosen(p->keys + count, (zoe_words)(key | t << 8), keep);
            first += ZOE_LANES;
        } while (first < counts[t]);
    }
    p->count = count;
    return true;
}

/* A listed block, after its depth test and before its attributes are interpolated. */
typedef struct zoe_tested_block {
    zoe_floats x, y, inverse_depth;
    zoe_ints visible;
} zoe_tested_block;

ZOE_INLINE size_t zoe_key_triangle(uint32_t key)
{
    return key >> 8 & (ZOE_LANES - 1);
}

/* Tests up to 32 blocks from `first` on. Returns one bit for each block that has a visible
 * pixel. */
ZOE_INLINE uint32_t zoe_test_blocks(zoe_tested_block *out, const zoe_block_list *p, uint32_t first,
                                    uint32_t count, const zoe_setup *s, const zoe_tile *tile,
                                    const zoe_surface *surface, bool solid)
{
    const int32_t *const starts[3] = {s->edges[0].start, s->edges[1].start, s->edges[2].start};
    uint32_t showing = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t key = p->keys[first + i];
        const size_t t = zoe_key_triangle(key);
        const zoe_ints pixels = (zoe_splat_int((int32_t)key) & ZOE_KEY_PIXEL) +
                                (zoe_block_columns() | zoe_block_rows() << 16);
        const zoe_floats x = s->x[t] + (float)s->left[t] + zoe_to_floats(pixels & 0xffff),
                         y = s->y[t] + (float)s->top[t] + zoe_to_floats(pixels >> 16);
        const zoe_floats inverse_depth =
            zoe_slope_at(zoe_slope_of(s, ZOE_AT_INVERSE_DEPTH, zoe_one_triangle(t), y), x);
        const zoe_ints visible =
            zoe_test_depth(tile, surface, (int32_t)p->offsets[first + i], inverse_depth,
                           s->ranks[t], zoe_block_outside(p, starts, t, pixels) >> 31, solid);
        out[i] = (zoe_tested_block){x, y, inverse_depth, visible};
        showing |= (uint32_t)(zoe_sign_bits(visible) != 0) << i;
    }
    return showing;
}

#endif

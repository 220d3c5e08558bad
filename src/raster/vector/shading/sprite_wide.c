/* The sprite blitter. A sprite has one depth and no rotation, so it needs no edge functions and no
 * division, and a column of pixels reads the same column of texels in every row. In a crowd most of
 * a sprite is hidden, so each column tests depth first, and fetches texels only for the visible
 * rows. */
#include "raster/vector/coverage/block.h"

_Static_assert(ZOE_MAX_TILE_HEIGHT <= 64, "one bit for each row of a tile");

typedef struct column {
    const zoe_image *image;
    zoe_color *colors;
    float *depths;
    zoe_floats depth; /* zero in the lanes past the sprite's right side */
    zoe_ints texels;  /* counted from `base` */
    int32_t base;
    int32_t v, v_step, bottom;
} column;

/* Returns one bit for each row that may have a visible pixel. The lowest bit is the top row. */
ZOE_INLINE uint64_t visible_rows(const column *c, int32_t height)
{
    uint64_t rows = 0;
    for (int32_t y = height; y-- > 0;) {
        const zoe_floats old = zoe_load(c->depths + y * ZOE_TILE_STRIDE);
        rows = 2 * rows + (zoe_sign_bits(c->depth > old) != 0);
    }
    return rows;
}

ZOE_INLINE zoe_words fetch_row(const zoe_image *image, size_t first, zoe_ints texels, bool near)
{
    if (near)
        return zoe_gather_near(image->texels + first, texels);
    return image->texels
               ? zoe_gather(image->texels + first, texels)
               : zoe_gather(image->palette, zoe_gather_u8(image->indices + first, texels));
}

/* `near` selects the usual case at compile time: 32-bit texels that lie close together, and a depth
 * buffer. */
ZOE_INLINE void draw_rows(const column *c, const zoe_surface *surface, uint64_t rows, bool near)
{
    const zoe_image image = *c->image;
    const int32_t below_cutoff = surface->cutoff - 1;
    const bool writes = near || surface->writes_depth;
    for (; rows; rows &= rows - 1) {
        const int32_t y = __builtin_ctzll(rows), at = y * ZOE_TILE_STRIDE;
        const int32_t row = ZOE_MIN((c->v + y * c->v_step) >> 16, c->bottom);
        const zoe_words texels =
            fetch_row(&image, (size_t)row * image.width + (size_t)c->base, c->texels, near);
        const zoe_floats old = zoe_load(c->depths + at);
        const zoe_ints mask = ((zoe_ints)(texels >> 24) > below_cutoff) &
                              (c->depth > (near ? old : zoe_lanes_abs(old)));
        zoe_store_words(c->colors + at, zoe_select_words(mask, texels | 0xff000000,
                                                         zoe_load_words(c->colors + at)));
        if (writes)
            zoe_store(c->depths + at, zoe_select(mask, c->depth, old));
    }
}

static void draw_sprite(const zoe_tile *tile, const zoe_surface *surface, const zoe_blit *blit,
                        float rank, uint32_t min, uint32_t max)
{
    const int32_t left = ZOE_MAX(zoe_corner_x(min), tile->left),
                  top = ZOE_MAX(zoe_corner_y(min), tile->top);
    const int32_t right = ZOE_MIN(zoe_corner_x(max), tile->right);
    const int32_t height = ZOE_MIN(zoe_corner_y(max), tile->bottom) - top + 1;
    const zoe_floats inverse_depth = zoe_splat(blit->inverse_depth * surface->depth_bias);
    const zoe_floats depth =
        surface->tests_depth ? zoe_depth_value(tile->frame, inverse_depth) : zoe_splat(rank);
    const int32_t last_base = (int32_t)blit->image->width - ZOE_NEAR_GATHER;
    const bool near = blit->image->texels && last_base >= 0 && surface->writes_depth &&
                      blit->u_step >= -2 * 65536 && blit->u_step <= 2 * 65536;
    column c = {.image = blit->image,
                .v = blit->v + (top - zoe_corner_y(min)) * blit->v_step,
                .v_step = blit->v_step,
                .bottom = blit->bottom};
    for (int32_t x = left; x <= right; x += ZOE_LANES) {
        const int32_t at = (top - tile->top) * ZOE_TILE_STRIDE + x - tile->left;
        const zoe_ints pixels = zoe_lane_numbers() + x;
        c.colors = tile->colors + at;
        c.depths = tile->depths + at;
        c.depth = (zoe_floats)((zoe_ints)depth & (pixels <= right));
        const uint64_t rows =
            surface->tests_depth ? visible_rows(&c, height) : UINT64_MAX >> (64 - height);
        if (!rows)
            continue;
        const zoe_words steps =
            (zoe_words)(zoe_ints_min(pixels, zoe_splat_int(right)) - zoe_corner_x(min));
        const zoe_ints texels =
            zoe_ints_clamp((zoe_ints)(steps * (uint32_t)blit->u_step + (uint32_t)blit->u) >> 16,
                           blit->left, blit->right);
        c.base = near ? ZOE_MIN(ZOE_MIN(texels[0], texels[ZOE_LANES - 1]), last_base) : 0;
        c.texels = texels - c.base;
        if (near)
            draw_rows(&c, surface, rows, true);
        else
            draw_rows(&c, surface, rows, false);
    }
}

void ZOE_WIDE(zoe_draw_sprites)(const zoe_tile *tile, const zoe_run *run)
{
    const zoe_items *items = &run->items;
    for (uint32_t first = 0; first < items->count; first += ZOE_LANES) {
        const zoe_ints touching =
            zoe_touching(tile, items->mins + first, items->maxs + first, items->count - first);
        for (uint32_t bits = zoe_sign_bits(touching); bits; bits &= bits - 1) {
            const uint32_t i = first + (uint32_t)__builtin_ctz(bits);
            draw_sprite(tile, run->surface, &run->blits[items->numbers[i]],
                        run->ranks ? run->ranks[i] : INFINITY, items->mins[i], items->maxs[i]);
        }
    }
}

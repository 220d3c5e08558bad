/* Draws the edges of triangles in one opaque colour, for wireframes. Each lane steps along one
 * edge, a pixel at a time in its longer direction (the DDA method). This is several times faster
 * than the parallelograms of lines.c, which serve every other kind of line. */
#include "raster/vector/coverage/pixel_list.h"

/* A position along the longer axis is `major`, and across it `minor`. Both are in pixels of the
 * tile. */
typedef struct edges {
    zoe_ints major, end;
    zoe_floats steps; /* from the edge's first end to `major` */
    zoe_floats minor, minor_step, depth, depth_step;
    zoe_ints minor_origin, minor_count, major_stride, minor_stride;
} edges;

ZOE_INLINE zoe_ints next_pixel(zoe_ints position)
{
    return (position + (ZOE_SUBPIXELS - 1)) >> ZOE_SUBPIXEL_BITS;
}

ZOE_INLINE edges set_up(const zoe_tile *tile, const zoe_corners *c, int from, int to,
                        zoe_ints wanted)
{
    const zoe_floats dx = zoe_to_floats(c->x[to] - c->x[from]),
                     dy = zoe_to_floats(c->y[to] - c->y[from]);
    const zoe_ints steep = zoe_lanes_abs(dy) > zoe_lanes_abs(dx);
    /* Two triangles that share an edge must step along it in the same direction. */
    const zoe_floats length = zoe_select(steep, dy, dx);
    const zoe_ints backward = length < 0;
    const zoe_ints x = zoe_select_ints(backward, c->x[to], c->x[from]);
    const zoe_ints y = zoe_select_ints(backward, c->y[to], c->y[from]);
    const zoe_ints start = zoe_select_ints(steep, y, x);
    const zoe_ints left = zoe_splat_int(tile->left), top = zoe_splat_int(tile->top);
    const zoe_ints width = tile->right + 1 - left, height = tile->bottom + 1 - top;
    const zoe_ints origin = zoe_select_ints(steep, top, left);
    const zoe_ints first = zoe_ints_max(next_pixel(start), origin);
    const zoe_ints end = next_pixel(start + zoe_truncate(zoe_lanes_abs(length))) - origin;
    const zoe_floats per_length = 1 / length;
    return (edges){
        .major = first - origin,
        .end = zoe_ints_min(end, zoe_select_ints(steep, height, width)) & wanted,
        .steps = zoe_to_floats(first * ZOE_SUBPIXELS - start) * (1.0f / ZOE_SUBPIXELS),
        .minor = zoe_to_floats(zoe_select_ints(steep, x, y)) * (1.0f / ZOE_SUBPIXELS) - 1.0f / 512,
        .minor_step = zoe_select(steep, dx, dy) * per_length,
        .depth = zoe_select(backward, c->inverse_depth[to], c->inverse_depth[from]),
        .depth_step = (c->inverse_depth[to] - c->inverse_depth[from]) * per_length * ZOE_SUBPIXELS,
        .minor_origin = zoe_select_ints(steep, left, top),
        .minor_count = zoe_select_ints(steep, width, height),
        .major_stride = 1 + (steep & (ZOE_TILE_STRIDE - 1)),
        .minor_stride = ZOE_TILE_STRIDE - (steep & (ZOE_TILE_STRIDE - 1))};
}

/* The pixels of a packet's edges. An edge has at most one in each column or row of the tile. */
typedef struct pixels {
    size_t count;
    uint32_t offsets[ZOE_LANES * (ZOE_TILE_WIDTH + 1)], depths[ZOE_LANES * (ZOE_TILE_WIDTH + 1)];
} pixels;

ZOE_INLINE void list_pixels(pixels *list, edges e, const zoe_frame *frame, float bias)
{
    size_t count = 0;
    for (zoe_ints going; zoe_sign_bits(going = e.major < e.end); e.major += 1, e.steps += 1) {
        const zoe_ints minor = zoe_round(e.minor + e.minor_step * e.steps) - e.minor_origin;
        const uint32_t chosen = zoe_sign_bits(going & ~minor & (minor < e.minor_count));
        const zoe_ints offset = zoe_small_mul(e.major & going, e.major_stride) +
                                zoe_small_mul(minor & 255, e.minor_stride);
        zoe_store_chosen(list->offsets + count, (zoe_words)offset, chosen);
        count += zoe_store_chosen(
            list->depths + count,
            (zoe_words)zoe_depth_value(frame, (e.depth + e.depth_step * e.steps) * bias), chosen);
    }
    list->count = count;
}

ZOE_INLINE void draw_pixels(const zoe_tile *tile, pixels *list, zoe_color color)
{
    zoe_store_words(list->offsets + list->count, zoe_splat_word(ZOE_DISCARDED));
    zoe_color *colors = tile->colors;
    for (size_t i = 0, count = list->count; i < count; i += ZOE_LANES) {
        const zoe_words old = zoe_gather_at((const void *)tile->depths, list->offsets + i);
        const zoe_ints visible = (zoe_floats)zoe_load_words(list->depths + i) > (zoe_floats)old;
        uint32_t offsets[ZOE_LANES];
        zoe_store_words(offsets, zoe_select_words(visible, zoe_load_words(list->offsets + i),
                                                  zoe_splat_word(ZOE_DISCARDED)));
        ZOE_KEEP_IN_MEMORY(offsets);
        ZOE_UNROLL
        for (int lane = 0; lane < ZOE_LANES; lane++)
            colors[offsets[lane]] = color;
    }
}

void ZOE_WIDE(zoe_draw_outlines)(const zoe_tile *tile, const zoe_run *run)
{
    const zoe_items *items = &run->items;
    /* An edge's pixels may lie one pixel outside its triangle's rectangle. */
    const zoe_tile around = {.left = ZOE_MAX(tile->left - 1, 0),
                             .top = ZOE_MAX(tile->top - 1, 0),
                             .right = tile->right + 1,
                             .bottom = tile->bottom + 1};
    for (uint32_t first = 0; first < items->count; first += ZOE_LANES) {
        const zoe_ints wanted =
            zoe_touching(&around, items->mins + first, items->maxs + first, items->count - first);
        if (!zoe_sign_bits(wanted))
            continue;
        zoe_packet p;
        zoe_fetch_packet(&p, run, first, wanted, false);
        for (int i = 0; i < 3; i++) {
            pixels list;
            list_pixels(&list, set_up(tile, &p.corners, i, (i + 1) % 3, wanted), tile->frame,
                        run->surface->depth_bias);
            draw_pixels(tile, &list, run->surface->color);
        }
    }
}

/* Draws one tile: first the background, then the runs that touch it. Then converts it to the
 * target's format. */
#include "raster/vector/coverage/block.h"
#include "raster/vector/output/rows.h"

ZOE_INLINE void fill_row(void *row, int32_t width, zoe_words value)
{
    _Pragma("GCC unroll 4") for (int32_t x = 0; x < width; x += ZOE_LANES)
        zoe_store_words((uint32_t *)row + x, value);
}

static zoe_color sky_at(const zoe_frame *frame, int32_t y)
{
    if (frame->sky_top == frame->sky_bottom)
        return frame->sky_top;
    return zoe_color_lerp(frame->sky_top, frame->sky_bottom, (float)y / (float)frame->height);
}

/* Shrinks the tile to the runs that touch it.
 * If none does, it is left with no rows. */
static void shrink(zoe_tile *tile, const zoe_draw_list *list)
{
    uint32_t min = UINT32_MAX, max = 0;
    for (uint32_t i = 0; i < list->count; i += ZOE_LANES) {
        const zoe_ints touching =
            zoe_touching(tile, list->mins + i, list->maxs + i, list->count - i);
        for (uint32_t bits = zoe_sign_bits(touching); bits; bits &= bits - 1) {
            min = zoe_corner_min(min, list->mins[i + (uint32_t)__builtin_ctz(bits)]);
            max = zoe_corner_max(max, list->maxs[i + (uint32_t)__builtin_ctz(bits)]);
        }
    }
    tile->left = ZOE_MAX(tile->left, zoe_corner_x(min));
    tile->top = ZOE_MAX(tile->top, zoe_corner_y(min));
    tile->right = ZOE_MIN(tile->right, zoe_corner_x(max));
    tile->bottom = ZOE_MIN(tile->bottom, zoe_corner_y(max));
}

/* Fills the bytes from `at` up to `end`. `value` holds the same bytes for every pixel. */
ZOE_INLINE void fill_bytes(uint8_t *row, size_t at, size_t end, zoe_words value)
{
    for (; at + sizeof value <= end; at += sizeof value)
        zoe_store_words(row + at, value);
    if (at < end)
        memcpy(row + at, &value, end - at);
}

/* Without dither a row of sky is one value, which goes straight to the target. */
static void paint_surroundings(const zoe_tile *whole, const zoe_tile *used,
                               const zoe_picture *target)
{
    const size_t bytes = zoe_pixel_bytes(target->format);
    const uint32_t repeat = bytes == 4 ? 1 : bytes == 2 ? 0x00010001 : 0x01010101;
    for (int32_t y = whole->top; y <= whole->bottom; y++) {
        zoe_color sky[ZOE_LANES];
        zoe_store_words(sky, zoe_splat_word(sky_at(whole->frame, y)));
        zoe_convert_row(sky, 1, whole->frame->style.palette, target->format);
        const zoe_words value = zoe_splat_word(sky[0] * repeat);
        const bool crosses = y >= used->top && y <= used->bottom;
        const int32_t left = crosses ? used->left - whole->left : 0;
        const int32_t right = crosses ? used->right + 1 - whole->left : 0;
        uint8_t *row = zoe_picture_row(target, y - whole->top);
        fill_bytes(row, 0, (size_t)left * bytes, value);
        fill_bytes(row, (size_t)right * bytes, (size_t)target->width * bytes, value);
    }
}

static void begin(const zoe_tile *tile, const zoe_picture *target)
{
    const zoe_frame *frame = tile->frame;
    const zoe_floats farthest = zoe_depth_value(frame, zoe_splat(1 / frame->far));
    for (int32_t y = 0; y < target->height; y++) {
        zoe_color *colors = tile->colors + y * ZOE_TILE_STRIDE;
        fill_row(tile->depths + y * ZOE_TILE_STRIDE, target->width, (zoe_words)farthest);
        if (frame->keep_picture)
            zoe_read_row(colors, target, frame->style.palette, y);
        else
            fill_row(colors, target->width, zoe_splat_word(sky_at(frame, tile->top + y)));
    }
}

static void draw_items(const zoe_tile *tile, const zoe_run *run)
{
    if (tile->frame->style.rasterizer == ZOE_REFERENCE_RASTERIZER)
        zoe_draw_by_reference(tile, run);
    else
        (run->blits ? ZOE_WIDE(zoe_draw_sprites) : ZOE_WIDE(zoe_draw_triangles))(tile, run);
}

static bool same_batch(const zoe_run *a, const zoe_run *b)
{
    return a->surface == b->surface && a->vertices == b->vertices && a->blits == b->blits;
}

/* Starting at each item that touches the tile, draws the following items of the same batch as one
 * run. */
static void draw_sorted_run(const zoe_tile *tile, const zoe_run *sorted)
{
    const zoe_items *items = &sorted->items;
    for (uint32_t first = 0; first < items->count;) {
        const uint32_t touching = zoe_sign_bits(
            zoe_touching(tile, items->mins + first, items->maxs + first, items->count - first));
        if (!touching) {
            first += ZOE_LANES;
            continue;
        }
        first += (uint32_t)__builtin_ctz(touching);
        zoe_run run = *sorted->sources[first];
        uint32_t end = first + 1;
        while (end < items->count && same_batch(sorted->sources[end], &run))
            end++;
        run.items = (zoe_items){end - first, items->numbers + first, items->mins + first,
                                items->maxs + first};
        draw_items(tile, &run);
        first = end;
    }
}

/* Clears the shadows' marks in the depths' sign bits, which other kernels do not expect. */
static void clear_shadow_marks(const zoe_tile *tile)
{
    for (int32_t y = 0; y <= tile->bottom - tile->top; y++) {
        float *row = tile->depths + y * ZOE_TILE_STRIDE;
        for (int32_t x = 0; x <= tile->right - tile->left; x += ZOE_LANES)
            zoe_store(row + x, zoe_lanes_abs(zoe_load(row + x)));
    }
}

static void draw_runs(const zoe_tile *tile, const zoe_draw_list *list)
{
    bool in_shadows = false;
    for (uint32_t i = 0; i < list->count; i += ZOE_LANES) {
        const zoe_ints touching =
            zoe_touching(tile, list->mins + i, list->maxs + i, list->count - i);
        for (uint32_t bits = zoe_sign_bits(touching); bits; bits &= bits - 1) {
            const uint32_t at = i + (uint32_t)__builtin_ctz(bits);
            /* A large crowd's runs are no longer in the cache, and the next run often touches this
             * tile too. */
            if (ZOE_LANES > 1 && at + 2 < list->count)
                for (size_t line = 0; line < 4; line++)
                    __builtin_prefetch((const char *)list->runs[at + 2] + 64 * line);
            const zoe_run *run = list->runs[at];
            const bool shadow = run->surface && run->surface->once;
            if (in_shadows && !shadow)
                clear_shadow_marks(tile);
            in_shadows = shadow;
            if (run->small_mesh)
                ZOE_WIDE(zoe_draw_small_mesh)(tile, run);
            else if (run->sources)
                draw_sorted_run(tile, run);
            else
                draw_items(tile, run);
        }
    }
}

static void convert_row(const zoe_style *style, zoe_color *colors, const zoe_picture *target,
                        int32_t y)
{
    if (style->color_depth != ZOE_TRUE_COLOR)
        zoe_reduce_row(colors, target->width, style, y);
    if (style->palette || target->format != ZOE_RGBA8888)
        zoe_convert_row(colors, target->width, style->palette, target->format);
}

static void finish(const zoe_tile *tile, const zoe_picture *target)
{
    for (int32_t y = 0; y < target->height; y++) {
        zoe_color *colors = tile->colors + y * ZOE_TILE_STRIDE;
        convert_row(&tile->frame->style, colors, target, tile->top + y);
        zoe_write_row(zoe_picture_row(target, y), colors, target->width,
                      zoe_pixel_bytes(target->format));
    }
}

/* Dither, a palette or a blur must not touch the pixels of a kept picture that nothing has drawn
 * on. So only those that now have another colour are written. */
static void finish_changed(const zoe_tile *tile, const zoe_picture *target)
{
    const zoe_style *style = &tile->frame->style;
    const size_t bytes = zoe_pixel_bytes(target->format);
    for (int32_t y = 0; y < target->height; y++) {
        zoe_color *colors = tile->colors + y * ZOE_TILE_STRIDE;
        zoe_color changes[ZOE_TILE_STRIDE] = {0};
        zoe_read_row(changes, target, style->palette, y);
        for (int32_t x = 0; x < target->width; x++)
            changes[x] ^= colors[x];
        convert_row(style, colors, target, tile->top + y);
        if (style->soften)
            zoe_soften(&(zoe_picture){colors, target->width, 1, 0, target->format});
        uint8_t *row = zoe_picture_row(target, y);
        for (int32_t x = 0; x < target->width; x++)
            if (changes[x])
                zoe_write_row(row + (size_t)x * bytes, colors + x, 1, bytes);
    }
}

void ZOE_WIDE(zoe_paint_tile)(const zoe_tile *whole, const zoe_draw_list *list,
                              const zoe_picture *target)
{
    const zoe_frame *frame = whole->frame;
    const zoe_style *style = &frame->style;
    const bool dithers = style->color_depth != ZOE_TRUE_COLOR;
    if (target->depths && !frame->keep_picture)
        zoe_clear_depths(target);
    zoe_tile tile = *whole;
    if (!dithers || frame->keep_picture) {
        shrink(&tile, list);
        if (!frame->keep_picture)
            paint_surroundings(whole, &tile, target);
        if (tile.top > tile.bottom)
            return;
        /* Dither and blur depend on where a row begins and ends. */
        if (frame->keep_picture && (dithers || style->soften)) {
            tile.left = whole->left;
            tile.right = whole->right;
        }
    }
    const zoe_picture part =
        zoe_picture_crop(target, tile.left - whole->left, tile.top - whole->top,
                         tile.right - tile.left + 1, tile.bottom - tile.top + 1);
    begin(&tile, &part);
    if (part.depths && frame->keep_picture)
        zoe_read_depths(&tile, &part);
    draw_runs(&tile, list);
    if (part.depths)
        zoe_write_depths(&tile, &part);
    if (frame->keep_picture && (dithers || style->soften || style->palette))
        finish_changed(&tile, &part);
    else
        finish(&tile, &part);
}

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

/* Whether all of the run's pixels come out of the light table, if there is one. */
static bool keeps_to_palette(const zoe_run *run)
{
    const zoe_surface *s = run->surface;
    return !run->blits && !run->sources &&
           (!s || s->blend <= ZOE_BLEND_MASK || s->blend == ZOE_BLEND_STIPPLE);
}

/* Shrinks the tile to the runs that touch it. If none does, it is left with no rows. Returns true
 * if the runs draw only colours of the palette, which then need no second look-up. */
static bool shrink(zoe_tile *tile, const zoe_draw_list *list)
{
    bool in_palette = ZOE_LANES > 1 && zoe_style_has_light_table(&tile->frame->style);
    uint32_t min = UINT32_MAX, max = 0;
    for (uint32_t i = 0; i < list->count; i += ZOE_LANES) {
        const zoe_ints touching =
            zoe_touching(tile, list->mins + i, list->maxs + i, list->count - i);
        for (uint32_t bits = zoe_sign_bits(touching); bits; bits &= bits - 1) {
            min = zoe_corner_min(min, list->mins[i + (uint32_t)__builtin_ctz(bits)]);
            max = zoe_corner_max(max, list->maxs[i + (uint32_t)__builtin_ctz(bits)]);
            in_palette =
                in_palette && keeps_to_palette(list->runs[i + (uint32_t)__builtin_ctz(bits)]);
        }
    }
    tile->left = ZOE_MAX(tile->left, zoe_corner_x(min));
    tile->top = ZOE_MAX(tile->top, zoe_corner_y(min));
    tile->right = ZOE_MIN(tile->right, zoe_corner_x(max));
    tile->bottom = ZOE_MIN(tile->bottom, zoe_corner_y(max));
    return in_palette;
}

static void convert_row(const zoe_style *style, const zoe_palette *palette, zoe_color *colors,
                        const zoe_picture *target, int32_t left, int32_t y)
{
    if (style->color_depth != ZOE_TRUE_COLOR)
        zoe_reduce_row(colors, target->width, style->color_depth, left, y);
    if (palette || target->format != ZOE_RGBA8888)
        zoe_convert_row(colors, target->width, palette, target->format);
}

/* The sky of one row in the target's format. Dither repeats every four pixels, so a vector can be
 * loaded at any multiple of four. */
typedef struct sky_row {
    uint8_t bytes[16 + sizeof(zoe_words)];
} sky_row;

static void make_sky(sky_row *sky, const zoe_frame *frame, zoe_pixel_format format, int32_t y)
{
    zoe_color colors[ZOE_MAX_LANES];
    fill_row(colors, 4, zoe_splat_word(sky_at(frame, y)));
    convert_row(&frame->style, frame->style.palette, colors,
                &(zoe_picture){.width = 4, .format = format}, 0, y);
    const size_t period = 4 * zoe_pixel_bytes(format);
    zoe_write_row(sky->bytes, colors, 4, period / 4);
    for (size_t at = period; at < 16; at += period)
        memcpy(sky->bytes + at, sky->bytes, period);
    for (size_t at = 16; at < sizeof *sky; at += ZOE_MIN(16, sizeof(zoe_words)))
        memcpy(sky->bytes + at, sky->bytes, ZOE_MIN(16, sizeof(zoe_words)));
}

/* Fills the row's bytes from `at` up to `end`. The row begins at a multiple of four pixels. */
ZOE_INLINE void fill_bytes(uint8_t *row, size_t at, size_t end, const sky_row *sky)
{
    const zoe_words first = zoe_load_words(sky->bytes + at % 16);
    if (ZOE_LANES > 1 && end - at == ZOE_TILE_WIDTH * sizeof(zoe_color)) {
        ZOE_UNROLL
        for (size_t i = 0; i < ZOE_TILE_WIDTH; i += ZOE_LANES)
            zoe_store_words(row + at + 4 * i, first);
        return;
    }
    const size_t start = at;
    for (; at + sizeof first <= end; at += sizeof first)
        zoe_store_words(row + at, ZOE_LANES < 4 ? zoe_load_words(sky->bytes + at % 16) : first);
    if (at < end && at > start) {
        at = end - sizeof first;
        zoe_store_words(row + at, zoe_load_words(sky->bytes + at % 16));
    } else if (at < end) {
        memcpy(row + at, sky->bytes + at % 16, end - at);
    }
}

#define PREFETCHED_ROWS 6

/* A tile's rows are too short for the processor to notice that they will be needed. */
ZOE_INLINE void prefetch_row(const zoe_picture *target, int32_t y)
{
    if (ZOE_LANES == 1 || y >= target->height)
        return;
    const uint8_t *row = zoe_picture_row(target, y);
    const size_t bytes = (size_t)target->width * zoe_pixel_bytes(target->format);
    ZOE_UNROLL
    for (size_t at = 0; at < ZOE_TILE_WIDTH * sizeof(zoe_color); at += 64)
        __builtin_prefetch(row + ZOE_MIN(at, bytes), 1);
}

/* Sky with nothing on it goes straight to the target. */
static void paint_surroundings(const zoe_tile *whole, const zoe_tile *used,
                               const zoe_picture *target)
{
    const zoe_frame *frame = whole->frame;
    const size_t bytes = zoe_pixel_bytes(target->format);
    for (int32_t y = 0; y < PREFETCHED_ROWS; y++)
        prefetch_row(target, y);
    sky_row skies[4];
    for (int32_t y = whole->top; y <= whole->bottom; y++) {
        prefetch_row(target, y - whole->top + PREFETCHED_ROWS);
        sky_row *sky = &skies[y & 3];
        if (y < whole->top + 4 || frame->sky_top != frame->sky_bottom)
            make_sky(sky, frame, target->format, y);
        const bool crosses = y >= used->top && y <= used->bottom;
        const int32_t left = crosses ? used->left - whole->left : 0;
        const int32_t right = crosses ? used->right + 1 - whole->left : 0;
        uint8_t *row = zoe_picture_row(target, y - whole->top);
        fill_bytes(row, 0, (size_t)left * bytes, sky);
        fill_bytes(row, (size_t)right * bytes, (size_t)target->width * bytes, sky);
    }
}

static void begin(const zoe_tile *tile, const zoe_picture *target, bool in_palette)
{
    const zoe_frame *frame = tile->frame;
    const zoe_palette *palette = frame->style.palette;
    const zoe_floats farthest = frame->style.hiding == ZOE_PAINTER
                                    ? zoe_splat(0)
                                    : zoe_depth_value(frame, zoe_splat(1 / frame->far));
    for (int32_t y = 0; y < target->height; y++) {
        zoe_color *colors = tile->colors + y * ZOE_TILE_STRIDE;
        fill_row(tile->depths + y * ZOE_TILE_STRIDE, target->width, (zoe_words)farthest);
        if (frame->keep_picture) {
            zoe_read_row(colors, target, palette, y);
            continue;
        }
        zoe_color sky = sky_at(frame, tile->top + y);
        if (in_palette)
            sky = (palette->colors[palette->nearest[zoe_color_cell(sky)]] & 0xffffff) |
                  (sky & 0xff000000);
        fill_row(colors, target->width, zoe_splat_word(sky));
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
        run.ranks = sorted->ranks ? sorted->ranks + first : NULL;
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

static bool defers(const zoe_tile *tile, const zoe_run *run)
{
    const zoe_surface *surface = run->surface;
    if (ZOE_LANES == 1 || !tile->visibility || !surface || !run->vertices || surface->outlines)
        return false;
    if (tile->frame->style.hiding == ZOE_PAINTER && surface->sorts)
        return run->ranked_only;
    /* If a surface is cheap to shade and has no back faces, it saves less than the ids cost. */
    const bool cheap =
        surface->features == ZOE_WITH_LIT_TEXTURE || surface->features == ZOE_WITH_COLORS;
    return zoe_surface_defers(surface) && !(cheap && surface->solid && !surface->double_sided);
}

/* Shades the pixels that wait in the visibility buffer. */
static void catch_up(const zoe_tile *tile)
{
    if (ZOE_LANES > 1 && tile->visibility)
        ZOE_WIDE(zoe_shade_visible)(tile);
}

static void draw_runs(const zoe_tile *tile, const zoe_draw_list *list)
{
    /* In painter's order a pixel keeps its mark until something opaque covers it. */
    const zoe_style *style = &tile->frame->style;
    const bool clears =
        style->hiding != ZOE_PAINTER || style->rasterizer == ZOE_REFERENCE_RASTERIZER;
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
            if (in_shadows && !shadow && clears)
                clear_shadow_marks(tile);
            in_shadows = shadow;
            if (defers(tile, run)) {
                ZOE_WIDE(zoe_draw_visibility)(tile, run);
            } else if (run->small_mesh && !shadow) {
                ZOE_WIDE(zoe_draw_small_mesh)(tile, run);
            } else if (run->surface && run->surface->outlines) {
                catch_up(tile);
                ZOE_WIDE(zoe_draw_outlines)(tile, run);
            } else {
                catch_up(tile);
                (run->small_mesh ? ZOE_WIDE(zoe_draw_small_shadow)
                 : run->sources  ? draw_sorted_run
                                 : draw_items)(tile, run);
            }
        }
    }
    catch_up(tile);
}

static void finish(const zoe_tile *tile, const zoe_picture *target, bool in_palette)
{
    const zoe_style *style = &tile->frame->style;
    const bool direct = ZOE_LANES > 1 && style->color_depth != ZOE_TRUE_COLOR && !style->palette &&
                        target->format == ZOE_RGBA8888 && target->width >= ZOE_LANES;
    for (int32_t y = 0; y < target->height; y++) {
        zoe_color *colors = tile->colors + y * ZOE_TILE_STRIDE;
        if (direct) {
            zoe_store_row(zoe_picture_row(target, y), colors, target->width, style->color_depth,
                          tile->left, tile->top + y);
            continue;
        }
        convert_row(style, in_palette ? NULL : style->palette, colors, target, tile->left,
                    tile->top + y);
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
        convert_row(style, style->palette, colors, target, tile->left, tile->top + y);
        if (style->soften)
            ZOE_WIDE(zoe_soften)(&(zoe_picture){colors, target->width, 1, 0, target->format});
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
    const bool in_palette = shrink(&tile, list) && !dithers && !frame->keep_picture &&
                            target->format != ZOE_INDEX8 &&
                            style->rasterizer == ZOE_VECTOR_RASTERIZER;
    if (!frame->keep_picture)
        paint_surroundings(whole, &tile, target);
    if (tile.top > tile.bottom)
        return;
    /* The blur depends on where a row begins and ends. */
    if (frame->keep_picture && style->soften) {
        tile.left = whole->left;
        tile.right = whole->right;
    }
    const zoe_picture part =
        zoe_picture_crop(target, tile.left - whole->left, tile.top - whole->top,
                         tile.right - tile.left + 1, tile.bottom - tile.top + 1);
    const bool has_depths = part.depths && style->hiding != ZOE_PAINTER;
    begin(&tile, &part, in_palette);
    if (has_depths && frame->keep_picture)
        zoe_read_depths(&tile, &part);
    draw_runs(&tile, list);
    if (has_depths)
        zoe_write_depths(&tile, &part);
    if (frame->keep_picture && (dithers || style->soften || style->palette))
        finish_changed(&tile, &part);
    else
        finish(&tile, &part, in_palette);
}

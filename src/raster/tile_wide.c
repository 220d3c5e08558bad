/* One tile: the background, the runs that touch it, and the colours and format of the target. */
#include "raster/block.h"

/* Repeats a channel's top bits below it, so that full stays full. */
ZOE_INLINE zoe_ints widen(zoe_ints value, int bits)
{
    return value << (8 - bits) | value >> (2 * bits - 8);
}

ZOE_INLINE zoe_words swap_red_and_blue(zoe_words colors)
{
    return (colors & 0xff00ff00) | (colors >> 16 & 255) | (colors & 255) << 16;
}

static zoe_color read_pixel(const zoe_picture *picture, const zoe_palette *palette, int32_t x,
                            int32_t y)
{
    const uint8_t *row = zoe_picture_row(picture, y);
    uint32_t raw = 0;
    memcpy(&raw, row + (size_t)x * zoe_pixel_bytes(picture->format),
           zoe_pixel_bytes(picture->format));
    if (picture->format == ZOE_RGB565)
        return ZOE_RGB((raw >> 11) * 255 / 31, (raw >> 5 & 63) * 255 / 63, (raw & 31) * 255 / 31);
    return palette ? palette->colors[raw]
                   : ZOE_RGB((raw >> 5) * 255 / 7, (raw >> 2 & 7) * 255 / 7, (raw & 3) * 85);
}

static void read_row(zoe_color *colors, const zoe_picture *picture, const zoe_palette *palette,
                     int32_t y)
{
    if (zoe_pixel_bytes(picture->format) < 4) {
        for (int32_t x = 0; x < picture->width; x++)
            colors[x] = read_pixel(picture, palette, x, y);
        return;
    }
    memcpy(colors, zoe_picture_row(picture, y), (size_t)picture->width * sizeof *colors);
    for (int32_t x = 0; picture->format == ZOE_BGRA8888 && x < picture->width; x += ZOE_LANES)
        zoe_store_words(colors + x, swap_red_and_blue(zoe_load_words(colors + x)));
}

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

/* Unlike fill_row(), writes nothing past `end`. */
ZOE_INLINE void fill_span(uint8_t *row, int32_t x, int32_t end, zoe_words value)
{
    for (; x + ZOE_LANES <= end; x += ZOE_LANES)
        zoe_store_words(row + 4 * x, value);
    for (; x < end; x++)
        memcpy(row + 4 * x, &value, 4);
}

/* Where no colour needs converting, the sky around what is drawn goes straight to the target. */
static void paint_surroundings(const zoe_tile *whole, const zoe_tile *used,
                               const zoe_picture *target)
{
    for (int32_t y = whole->top; y <= whole->bottom; y++) {
        uint8_t *row = zoe_picture_row(target, y - whole->top);
        zoe_words sky = zoe_splat_word(sky_at(whole->frame, y));
        sky = target->format == ZOE_BGRA8888 ? swap_red_and_blue(sky) : sky;
        const bool crosses = y >= used->top && y <= used->bottom;
        fill_span(row, 0, crosses ? used->left - whole->left : 0, sky);
        fill_span(row, crosses ? used->right + 1 - whole->left : 0, target->width, sky);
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
            read_row(colors, target, frame->style.palette, y);
        else
            fill_row(colors, target->width, zoe_splat_word(sky_at(frame, tile->top + y)));
    }
}

static void draw_runs(const zoe_tile *tile, const zoe_draw_list *list)
{
    for (uint32_t i = 0; i < list->count; i += ZOE_LANES) {
        const zoe_ints touching =
            zoe_touching(tile, list->mins + i, list->maxs + i, list->count - i);
        for (uint32_t bits = zoe_sign_bits(touching); bits; bits &= bits - 1) {
            const zoe_run *run = list->runs[i + (uint32_t)__builtin_ctz(bits)];
            (run->stamps ? ZOE_WIDE(zoe_draw_sprites) : ZOE_WIDE(zoe_draw_triangles))(tile, run);
        }
    }
}

/* What is added to an 8-bit channel before its low three bits are dropped. The Nintendo 64 goes up
 * a step where those bits exceed an entry of its magic square, which is to add 7 less the entry. */
static const int8_t dither_offsets[][4][4] = {
    [ZOE_15_BITS_PS1_DITHER] = {{-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}},
    [ZOE_15_BITS_N64_DITHER] = {{7, 1, 6, 0}, {3, 5, 2, 4}, {4, 2, 5, 3}, {0, 6, 1, 7}},
};

ZOE_INLINE zoe_ints to_five_bits(zoe_words colors, int channel, zoe_ints offsets)
{
    return widen(zoe_ints_clamp(zoe_byte(colors, channel) + offsets, 0, 255) >> 3, 5);
}

static void reduce_row(zoe_color *colors, int32_t width, const zoe_style *style, int32_t y)
{
    /* Tiles begin at multiples of four, so columns count the same in the tile and the picture. */
    int32_t offsets[4 + ZOE_MAX_LANES];
    for (size_t x = 0; x < ZOE_COUNT(offsets); x++)
        offsets[x] = (int32_t)dither_offsets[style->color_depth][y & 3][x & 3];
    for (int32_t x = 0; x < width; x += ZOE_LANES) {
        const zoe_words c = zoe_load_words(colors + x);
        const zoe_ints here = (zoe_ints)zoe_load_words(offsets + (x & 3));
        zoe_store_words(colors + x,
                        zoe_pack_bytes(to_five_bits(c, ZOE_RED, here),
                                       to_five_bits(c, ZOE_GREEN, here),
                                       to_five_bits(c, ZOE_BLUE, here), zoe_byte(c, ZOE_ALPHA)));
    }
}

/* Leaves each pixel as the target stores it, in the low bytes of its word. */
static void convert_row(zoe_color *colors, int32_t width, const zoe_palette *palette,
                        zoe_pixel_format format)
{
    for (int32_t x = 0; x < width; x += ZOE_LANES) {
        zoe_words c = zoe_load_words(colors + x);
        if (palette) {
            const zoe_ints entry = zoe_gather_u8(palette->nearest, zoe_color_cells(c));
            c = format == ZOE_INDEX8
                    ? (zoe_words)entry
                    : (zoe_gather(palette->colors, entry) & 0xffffff) | (c & 0xff000000);
        } else if (format == ZOE_INDEX8) {
            c = (c & 0xe0) | (c >> 11 & 0x1c) | (c >> 22 & 3);
        }
        if (format == ZOE_BGRA8888)
            c = swap_red_and_blue(c);
        else if (format == ZOE_RGB565)
            c = (c << 8 & 0xf800) | (c >> 5 & 0x7e0) | (c >> 19 & 31);
        zoe_store_words(colors + x, c);
    }
}

static void write_row(uint8_t *row, const zoe_color *pixels, int32_t width, size_t bytes)
{
    if (bytes == 4)
        memcpy(row, pixels, (size_t)width * bytes);
    for (size_t x = 0; bytes == 2 && x < (size_t)width; x++)
        memcpy(row + 2 * x, &(uint16_t){(uint16_t)pixels[x]}, 2);
    for (int32_t x = 0; bytes == 1 && x < width; x++)
        row[x] = (uint8_t)pixels[x];
}

static void finish(const zoe_tile *tile, const zoe_picture *target)
{
    const zoe_style *style = &tile->frame->style;
    for (int32_t y = 0; y < target->height; y++) {
        zoe_color *colors = tile->colors + y * ZOE_TILE_STRIDE;
        if (style->color_depth != ZOE_TRUE_COLOR)
            reduce_row(colors, target->width, style, tile->top + y);
        if (style->palette || target->format != ZOE_RGBA8888)
            convert_row(colors, target->width, style->palette, target->format);
        write_row(zoe_picture_row(target, y), colors, target->width,
                  zoe_pixel_bytes(target->format));
    }
}

void ZOE_WIDE(zoe_paint_tile)(const zoe_tile *whole, const zoe_draw_list *list,
                              const zoe_picture *target)
{
    const zoe_frame *frame = whole->frame;
    zoe_tile tile = *whole;
    if (zoe_pixel_bytes(target->format) == 4 && !frame->style.color_depth &&
        !frame->style.palette) {
        shrink(&tile, list);
        if (!frame->keep_picture)
            paint_surroundings(whole, &tile, target);
        if (tile.top > tile.bottom)
            return;
    }
    const zoe_picture part =
        zoe_picture_crop(target, tile.left - whole->left, tile.top - whole->top,
                         tile.right - tile.left + 1, tile.bottom - tile.top + 1);
    begin(&tile, &part);
    draw_runs(&tile, list);
    finish(&tile, &part);
}

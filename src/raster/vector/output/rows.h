/* Copies rows between a tile and a picture, with 15-bit colour, dither, palettes and pixel formats.
 * The tile's rows are padded to whole vectors. */
#ifndef ZOE_RASTER_VECTOR_OUTPUT_ROWS_H
#define ZOE_RASTER_VECTOR_OUTPUT_ROWS_H

#include "raster/picture.h"
#include "raster/style.h"
#include "raster/vector/color_lanes.h"

ZOE_INLINE zoe_words zoe_swap_red_and_blue(zoe_words colors)
{
    return (colors & 0xff00ff00) | (colors >> 16 & 255) | (colors & 255) << 16;
}

static inline zoe_color zoe_read_pixel(const zoe_picture *picture, const zoe_palette *palette,
                                       int32_t x, int32_t y)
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

static inline void zoe_read_row(zoe_color *colors, const zoe_picture *picture,
                                const zoe_palette *palette, int32_t y)
{
    if (zoe_pixel_bytes(picture->format) < 4) {
        for (int32_t x = 0; x < picture->width; x++)
            colors[x] = zoe_read_pixel(picture, palette, x, y);
        return;
    }
    memcpy(colors, zoe_picture_row(picture, y), (size_t)picture->width * sizeof *colors);
    for (int32_t x = 0; picture->format == ZOE_BGRA8888 && x < picture->width; x += ZOE_LANES)
        zoe_store_words(colors + x, zoe_swap_red_and_blue(zoe_load_words(colors + x)));
}

/* These offsets are added to an 8-bit channel before its low three bits are dropped. The Nintendo
 * 64 rounds up where those bits exceed an entry of its magic square, which is the same as adding 7
 * minus the entry. Each is stored for all three channels, with 4 added so that it is not negative,
 * and each row is repeated so that a vector can be loaded at any column. */
#define ZOE_DITHER_BIAS 0x040404u
#define ZOE_DITHER_4(a, b, c, d)                                                                   \
    ((a) + 4) * 0x010101, ((b) + 4) * 0x010101, ((c) + 4) * 0x010101, ((d) + 4) * 0x010101
#define ZOE_DITHER_ROW(...)                                                                        \
    {                                                                                              \
        ZOE_DITHER_4(__VA_ARGS__), ZOE_DITHER_4(__VA_ARGS__), ZOE_DITHER_4(__VA_ARGS__)            \
    }

/* The dither of the pixels from (x, y) in the picture on, as bytes to add and to subtract. */
typedef struct zoe_dither {
    zoe_words up, down;
} zoe_dither;

ZOE_INLINE zoe_dither zoe_dither_at(zoe_color_depth depth, int32_t x, int32_t y)
{
    static const uint32_t offsets[2][4][12] = {
        {ZOE_DITHER_ROW(-4, 0, -3, 1), ZOE_DITHER_ROW(2, -2, 3, -1), ZOE_DITHER_ROW(-3, 1, -4, 0),
         ZOE_DITHER_ROW(3, -1, 2, -2)},
        {ZOE_DITHER_ROW(7, 1, 6, 0), ZOE_DITHER_ROW(3, 5, 2, 4), ZOE_DITHER_ROW(4, 2, 5, 3),
         ZOE_DITHER_ROW(0, 6, 1, 7)}};
    if (depth < ZOE_15_BITS_PS1_DITHER)
        return (zoe_dither){0};
    const zoe_words bias = zoe_splat_word(ZOE_DITHER_BIAS);
    const zoe_words biased = zoe_load_words(&offsets[depth - ZOE_15_BITS_PS1_DITHER][y & 3][x & 3]);
    return (zoe_dither){zoe_bytes_subtract(biased, bias), zoe_bytes_subtract(bias, biased)};
}

/* Keeps five bits of each channel, and repeats their top bits so that the maximum stays 255. */
ZOE_INLINE zoe_words zoe_to_15_bits(zoe_words colors, zoe_dither dither)
{
    const zoe_words dithered = zoe_bytes_subtract(zoe_bytes_add(colors, dither.up), dither.down);
    return (dithered & 0xfff8f8f8) | (dithered >> 5 & 0x070707);
}

/* The row begins at (left, y) in the picture. */
static inline void zoe_reduce_row(zoe_color *colors, int32_t width, zoe_color_depth depth,
                                  int32_t left, int32_t y)
{
    zoe_dither dither = zoe_dither_at(depth, left, y);
    for (int32_t x = 0; x < width; x += ZOE_LANES) {
        /* With four lanes or more, all vectors of a row have the same dither. */
        if (ZOE_LANES < 4)
            dither = zoe_dither_at(depth, left + x, y);
        zoe_store_words(colors + x, zoe_to_15_bits(zoe_load_words(colors + x), dither));
    }
}

/* Reduces a row and copies it, in one step. It has at least ZOE_LANES pixels, and its last vector
 * overlaps the one before. */
ZOE_INLINE void zoe_store_row(uint8_t *row, const zoe_color *colors, int32_t width,
                              zoe_color_depth depth, int32_t left, int32_t y)
{
    const ptrdiff_t last = width - ZOE_LANES;
    const zoe_dither dither = zoe_dither_at(depth, left, y);
    for (ptrdiff_t x = 0; x < last; x += ZOE_LANES)
        zoe_store_words(row + 4 * x, zoe_to_15_bits(zoe_load_words(colors + x), dither));
    zoe_store_words(row + 4 * last, zoe_to_15_bits(zoe_load_words(colors + last),
                                                   zoe_dither_at(depth, left + (int32_t)last, y)));
}

/* Converts each pixel to the target's format, in the low bytes of its word. */
static inline void zoe_convert_row(zoe_color *colors, int32_t width, const zoe_palette *palette,
                                   zoe_pixel_format format)
{
    for (int32_t x = 0; x < width; x += ZOE_LANES) {
        zoe_words c = zoe_load_words(colors + x);
        if (palette) {
            uint32_t cells[ZOE_LANES], entries[ZOE_LANES];
            zoe_store_words(cells, (zoe_words)zoe_color_cells(c));
            ZOE_KEEP_IN_MEMORY(cells);
            ZOE_UNROLL
            for (int lane = 0; lane < ZOE_LANES; lane++)
                entries[lane] = palette->nearest[cells[lane]];
            c = format == ZOE_INDEX8
                    ? (zoe_words)zoe_gather_u8(palette->nearest, zoe_color_cells(c))
                    : (zoe_gather_at(palette->colors, entries) & 0xffffff) | (c & 0xff000000);
        } else if (format == ZOE_INDEX8) {
            c = (c & 0xe0) | (c >> 11 & 0x1c) | (c >> 22 & 3);
        }
        if (format == ZOE_BGRA8888)
            c = zoe_swap_red_and_blue(c);
        else if (format == ZOE_RGB565)
            c = (c << 8 & 0xf800) | (c >> 5 & 0x7e0) | (c >> 19 & 31);
        zoe_store_words(colors + x, c);
    }
}

static inline void zoe_write_row(uint8_t *row, const zoe_color *pixels, int32_t width, size_t bytes)
{
    if (bytes == 4)
        memcpy(row, pixels, (size_t)width * bytes);
    for (size_t x = 0; bytes == 2 && x < (size_t)width; x++)
        memcpy(row + 2 * x, &(uint16_t){(uint16_t)pixels[x]}, 2);
    for (int32_t x = 0; bytes == 1 && x < width; x++)
        row[x] = (uint8_t)pixels[x];
}

#endif

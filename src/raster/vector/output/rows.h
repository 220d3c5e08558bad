/* Copies rows between a tile and a picture, with 15-bit colour, dither, palettes and pixel formats.
 * The tile's rows are padded to whole vectors. */
#ifndef ZOE_RASTER_VECTOR_OUTPUT_ROWS_H
#define ZOE_RASTER_VECTOR_OUTPUT_ROWS_H

#include "raster/picture.h"
#include "raster/style.h"
#include "raster/vector/color_lanes.h"

/* Expands a channel to 8 bits by repeating its top bits, so the maximum becomes 255. */
ZOE_INLINE zoe_ints zoe_widen(zoe_ints value, int bits)
{
    return value << (8 - bits) | value >> (2 * bits - 8);
}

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
 * minus the entry. */
static const int8_t zoe_dither_offsets[][4][4] = {
    [ZOE_15_BITS_PS1_DITHER] = {{-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}},
    [ZOE_15_BITS_N64_DITHER] = {{7, 1, 6, 0}, {3, 5, 2, 4}, {4, 2, 5, 3}, {0, 6, 1, 7}},
};

ZOE_INLINE zoe_ints zoe_to_five_bits(zoe_words colors, int channel, zoe_ints offsets)
{
    return zoe_widen(zoe_ints_clamp(zoe_byte(colors, channel) + offsets, 0, 255) >> 3, 5);
}

static inline void zoe_reduce_row(zoe_color *colors, int32_t width, const zoe_style *style,
                                  int32_t y)
{
    /* Dithered tiles begin at multiples of four, so x & 3 is the same in the tile and the
     * picture. */
    int32_t offsets[4 + ZOE_MAX_LANES];
    for (size_t x = 0; x < ZOE_COUNT(offsets); x++)
        offsets[x] = (int32_t)zoe_dither_offsets[style->color_depth][y & 3][x & 3];
    for (int32_t x = 0; x < width; x += ZOE_LANES) {
        const zoe_words c = zoe_load_words(colors + x);
        const zoe_ints here = (zoe_ints)zoe_load_words(offsets + (x & 3));
        zoe_store_words(colors + x, zoe_pack_bytes(zoe_to_five_bits(c, ZOE_RED, here),
                                                   zoe_to_five_bits(c, ZOE_GREEN, here),
                                                   zoe_to_five_bits(c, ZOE_BLUE, here),
                                                   zoe_byte(c, ZOE_ALPHA)));
    }
}

/* Converts each pixel to the target's format, in the low bytes of its word. */
static inline void zoe_convert_row(zoe_color *colors, int32_t width, const zoe_palette *palette,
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

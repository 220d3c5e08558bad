/* Converts the rows of a frame to the display's format. */
#include "embedded/frame.h"

/* `from` is NULL if the row has only background. */
typedef void row_writer(const zoe_embedded_block *block, const zoe_band_pixel *from, void *row,
                        int32_t y);

/* A display's memory is written as words and as halves of words. */
typedef uint32_t __attribute__((may_alias)) word;

ZOE_FIXED_INLINE uint32_t convert_16(uint32_t format, uint32_t pixel)
{
    if (format == ZOE_EMBEDDED_RGB565_SWAPPED)
        return (pixel >> 8 & 0x00ff00ff) | (pixel << 8 & 0xff00ff00);
    if (format == ZOE_EMBEDDED_BGR555)
        return (pixel >> 11 & 0x001f001f) | (pixel >> 1 & 0x03e003e0) | (pixel << 10 & 0x7c007c00);
    return pixel;
}

static void fill_16(uint16_t *to, int32_t count, uint32_t color)
{
    if (count > 0 && (uintptr_t)to % 4) {
        *to++ = (uint16_t)color;
        count--;
    }
    zoe_scanline_fill_words((void *)to, (size_t)count / 2, (color & 0xffff) * 0x10001);
    if (count % 2)
        to[count - 1] = (uint16_t)color;
}

/* Two pixels are converted and stored at once. */
ZOE_FIXED_INLINE void copy_16(uint32_t format, uint16_t *to, const zoe_band_pixel *from,
                              int32_t count)
{
    if ((uintptr_t)to % 4) {
        *to++ = (uint16_t)convert_16(format, from++->color);
        count--;
    }
    word *pair = (void *)to;
    for (const zoe_band_pixel *end = from + (count & ~7); from != end; from += 8, pair += 4) {
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            pair[i] = convert_16(format, from[2 * i].color | (uint32_t)from[2 * i + 1].color << 16);
    }
    to = (void *)pair;
    for (count &= 7; count > 0; count--)
        *to++ = (uint16_t)convert_16(format, from++->color);
}

ZOE_FIXED_INLINE void write_16(uint32_t format, const zoe_scanline_frame *frame,
                               const zoe_band_pixel *from, uint16_t *row)
{
    const uint32_t background = convert_16(format, frame->background);
    const int32_t right = from ? frame->drawn.right : 0;
    if (from) {
        fill_16(row, frame->drawn.left, background);
        copy_16(format, row + frame->drawn.left, from, right - frame->drawn.left);
    }
    fill_16(row + right, frame->width - right, background);
}

static void write_rgb565(const zoe_embedded_block *block, const zoe_band_pixel *from, void *row,
                         int32_t y)
{
    (void)y;
    write_16(ZOE_EMBEDDED_RGB565, &block->frame, from, row);
}

static void write_swapped(const zoe_embedded_block *block, const zoe_band_pixel *from, void *row,
                          int32_t y)
{
    (void)y;
    write_16(ZOE_EMBEDDED_RGB565_SWAPPED, &block->frame, from, row);
}

static void write_bgr555(const zoe_embedded_block *block, const zoe_band_pixel *from, void *row,
                         int32_t y)
{
    (void)y;
    write_16(ZOE_EMBEDDED_BGR555, &block->frame, from, row);
}

static void write_16_over(const zoe_embedded_block *block, const zoe_band_pixel *from, void *row,
                          int32_t y)
{
    (void)y;
    for (int32_t x = block->frame.drawn.left; from && x < block->frame.drawn.right; x++, from++)
        if (from->depth)
            ((uint16_t *)row)[x] = (uint16_t)convert_16(block->format, from->color);
}

static uint8_t index_of(const uint8_t *map, uint32_t pixel)
{
    if (map)
        return map[(pixel >> 4 & 0xf00) | (pixel >> 3 & 0x0f0) | (pixel >> 1 & 0x00f)];
    return (uint8_t)((pixel >> 8 & 0xe0) | (pixel >> 6 & 0x1c) | (pixel >> 3 & 0x03));
}

/* Ordered dithering with a 4 by 4 Bayer matrix. The weights of the channels are those of luma. */
static bool is_white(uint32_t pixel, int32_t x, int32_t y)
{
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    const uint32_t luma =
        (pixel >> 11 & 31) * 40 + (pixel >> 5 & 63) * 38 + (pixel & 31) * 15; /* up to 4099 */
    return luma > bayer[y & 3][x & 3] * 256u + 128;
}

static void write_narrow(const zoe_embedded_block *block, const zoe_band_pixel *from, void *pixels,
                         int32_t y)
{
    uint8_t *row = pixels;
    const zoe_scanline_frame *frame = &block->frame;
    const bool keep = block->flags & ZOE_EMBEDDED_KEEP_BACKGROUND;
    const int32_t left = from ? frame->drawn.left : 0, right = from ? frame->drawn.right : 0;
    const bool indexed = block->format == ZOE_EMBEDDED_INDEX8;
    if (!keep) {
        uint8_t background = indexed ? index_of(block->color_map, frame->background) : 0;
        for (int32_t x = 0; !indexed && x < 8; x++)
            background |= (uint8_t)(is_white(frame->background, x, y) << (7 - x));
        __builtin_memset(row, background,
                         (size_t)(indexed ? frame->width : (frame->width + 7) / 8));
    }
    for (int32_t x = left; x < right; x++) {
        const uint32_t pixel = from[x - left].color, bit = 0x80u >> (x & 7);
        if (from[x - left].depth == 0)
            continue;
        if (indexed)
            row[x] = index_of(block->color_map, pixel);
        else
            row[x >> 3] = (uint8_t)(is_white(pixel, x, y) ? row[x >> 3] | bit : row[x >> 3] & ~bit);
    }
}

void zoe_embedded_draw(void *block, void *pixels, size_t pitch, int32_t top, int32_t row_count)
{
    zoe_embedded_block *header = block;
    if (!header || (uintptr_t)header % sizeof(void *) ||
        *(const uint32_t *)block != ZOE_BLOCK_READY || top < 0)
        return;
    static row_writer *const writers[] = {write_rgb565, write_swapped, write_bgr555, write_narrow,
                                          write_narrow};
    const bool over =
        header->flags & ZOE_EMBEDDED_KEEP_BACKGROUND && header->format <= ZOE_EMBEDDED_BGR555;
    row_writer *write = over ? write_16_over : writers[header->format];
    for (int32_t i = 0; i < zoe_int_min(row_count, header->frame.height - top); i++)
        write(header, zoe_scanline_row(&header->frame, top + i), (char *)pixels + (size_t)i * pitch,
              top + i);
}

void zoe_embedded_map_colors(const uint32_t *palette, int32_t count, uint8_t map[4096])
{
    static const int32_t weights[3] = {2, 4, 3}; /* blue, green and red, as the eye weighs them */
    for (uint32_t color = 0; color < 4096; color++) {
        int32_t least = INT32_MAX;
        map[color] = 0;
        for (int32_t i = 0; i < zoe_int_min(count, 256); i++) {
            int32_t error = 0;
            for (int c = 0; c < 3; c++) {
                const int32_t difference =
                    (int32_t)(color >> 4 * c & 15) * 17 - (int32_t)(palette[i] >> 8 * c & 255);
                error += weights[c] * difference * difference;
            }
            if (error < least) {
                least = error;
                map[color] = (uint8_t)i;
            }
        }
    }
}

/* Converts the rows of a frame to the display's format. */
#include "embedded/frame.h"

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
ZOE_FIXED_INLINE void copy_16(uint32_t format, uint16_t *to, const uint32_t *from, int32_t count)
{
    if ((uintptr_t)to % 4) {
        *to++ = (uint16_t)convert_16(format, *from++);
        count--;
    }
    const uint32_t *end = from + (count & ~1);
    for (; from != end; from += 2, to += 2)
        *(word *)(void *)to = convert_16(format, (from[0] & 0xffff) | from[1] << 16);
    if (count % 2)
        *to = (uint16_t)convert_16(format, *from);
}

static void write_16(const zoe_embedded_block *block, const uint32_t *from, uint16_t *row)
{
    const zoe_scanline_frame *frame = &block->frame;
    const int32_t left = from ? frame->drawn.left : 0, count = from ? frame->drawn.right - left : 0;
    if (block->flags & ZOE_EMBEDDED_KEEP_BACKGROUND) {
        for (int32_t i = 0; i < count; i++)
            if (from[i] & ZOE_BAND_DEPTH)
                row[left + i] = (uint16_t)convert_16(block->format, from[i]);
        return;
    }
    const uint32_t background = convert_16(block->format, frame->background);
    fill_16(row, left, background);
    if (from && block->format == ZOE_EMBEDDED_RGB565)
        copy_16(ZOE_EMBEDDED_RGB565, row + left, from, count);
    else if (from && block->format == ZOE_EMBEDDED_RGB565_SWAPPED)
        copy_16(ZOE_EMBEDDED_RGB565_SWAPPED, row + left, from, count);
    else if (from)
        copy_16(ZOE_EMBEDDED_BGR555, row + left, from, count);
    fill_16(row + left + count, frame->width - left - count, background);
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

static void write_narrow(const zoe_embedded_block *block, const uint32_t *from, uint8_t *row,
                         int32_t y)
{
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
        const uint32_t pixel = from[x - left], bit = 0x80u >> (x & 7);
        if (!(pixel & ZOE_BAND_DEPTH))
            continue;
        if (indexed)
            row[x] = index_of(block->color_map, pixel);
        else
            row[x >> 3] = (uint8_t)(is_white(pixel, x, y) ? row[x >> 3] | bit : row[x >> 3] & ~bit);
    }
}

void zoe_embedded_draw(void *memory, void *pixels, size_t pitch, int32_t top, int32_t row_count)
{
    zoe_embedded_block *block = memory;
    if (!block || (uintptr_t)block % sizeof(void *) ||
        *(const uint32_t *)memory != ZOE_BLOCK_READY || top < 0)
        return;
    for (int32_t i = 0; i < zoe_int_min(row_count, block->frame.height - top); i++) {
        const uint32_t *from = zoe_scanline_row(&block->frame, top + i);
        void *row = (char *)pixels + (size_t)i * pitch;
        if (block->format <= ZOE_EMBEDDED_BGR555)
            write_16(block, from, row);
        else
            write_narrow(block, from, row, top + i);
    }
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

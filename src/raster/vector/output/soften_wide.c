/* A blur along each row, with weights of 1/4, 1/2 and 1/4. */
#include "core/lanes.h"
#include "raster/raster.h"

/* The means are taken of the complements, so they round down. */
ZOE_INLINE zoe_words softened(zoe_words before, const uint8_t *pixels)
{
    return ~zoe_bytes_mean(~zoe_load_words(pixels),
                           zoe_bytes_mean(~before, ~zoe_load_words(pixels + 4)));
}

static void soften_row(uint8_t *row, size_t width)
{
    /* The ends go through a copy, in which the outermost pixel is its own neighbour. */
    uint8_t copy[4 * (ZOE_LANES + 1)] = {0};
    memcpy(copy, row, 4);
    memcpy(copy + 4, row, 4 * ZOE_MIN(width, ZOE_LANES));
    zoe_words before = zoe_load_words(copy);
    _Pragma("GCC unroll 4") for (; width >= 2 * ZOE_LANES; width -= ZOE_LANES, row += sizeof before)
    {
        const zoe_words soft = softened(before, row);
        before = zoe_load_words(row + sizeof before - 4);
        zoe_store_words(row, soft);
    }
    uint8_t end[4 * (3 * ZOE_LANES)] = {0};
    memcpy(end, row, 4 * width);
    memcpy(end + 4 * width, row + 4 * (width - 1), 4);
    const zoe_words soft[2] = {
        softened(before, end),
        softened(zoe_load_words(end + sizeof before - 4), end + sizeof before)};
    memcpy(row, soft, 4 * width);
}

void ZOE_WIDE(zoe_soften)(const zoe_picture *rows)
{
    for (int32_t y = 0; zoe_pixel_bytes(rows->format) == 4 && y < rows->height; y++)
        soften_row(zoe_picture_row(rows, y), (size_t)rows->width);
}

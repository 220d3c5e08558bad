/* Lays out a tile's memory, and calls the kernel that draws it. */
#include "raster/vector/kernels.h"

#include <string.h>

/* The first row has a margin before it too. */
static size_t tile_pixels(int32_t tile_height)
{
    return ZOE_MAX_LANES + (size_t)(tile_height + 1) * ZOE_TILE_STRIDE;
}

size_t zoe_tile_bytes(int32_t tile_height)
{
    return tile_pixels(tile_height) * (sizeof(zoe_color) + sizeof(float));
}

void zoe_draw_tile(const zoe_frame *frame, const zoe_draw_list *list, void *memory,
                   const zoe_picture *target, int32_t x, int32_t y)
{
    const zoe_tile tile = {.frame = frame,
                           .left = x,
                           .top = y,
                           .right = x + target->width - 1,
                           .bottom = y + target->height - 1,
                           .colors = (zoe_color *)memory + ZOE_MAX_LANES,
                           .depths = (float *)memory + ZOE_MAX_LANES + tile_pixels(target->height)};
    ZOE_PICK(frame->simd, zoe_paint_tile)(&tile, list, target);
}

/* Each byte's mean, with no carry between bytes. */
static zoe_color mean(zoe_color a, zoe_color b)
{
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f);
}

void zoe_soften(const zoe_picture *rows)
{
    for (int32_t y = 0; zoe_pixel_bytes(rows->format) == 4 && y < rows->height; y++) {
        uint8_t *row = zoe_picture_row(rows, y);
        zoe_color before, here, after;
        memcpy(&here, row, sizeof here);
        before = here;
        for (int32_t x = 0; x < rows->width; x++, before = here, here = after) {
            memcpy(&after, row + 4 * ZOE_MIN(x + 1, rows->width - 1), sizeof after);
            memcpy(row + 4 * x, &(zoe_color){mean(here, mean(before, after))}, sizeof here);
        }
    }
}

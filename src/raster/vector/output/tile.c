/* Lays out a tile's memory, and calls the kernel that draws it. */
#include "raster/vector/visibility.h"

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

size_t zoe_visibility_bytes(void)
{
    return zoe_arena_footprint(sizeof(zoe_visibility));
}

void zoe_tile_memory_init(void *memory, int32_t tile_height, void *visibility)
{
    /* Blocks extend past a tile's edge, so the memory there must be initialised. */
    memset(memory, 0, zoe_tile_bytes(tile_height));
    zoe_visibility *v = visibility;
    if (v) {
        memset(v, 0, offsetof(zoe_visibility, records));
        v->surface = NULL;
    }
}

void zoe_draw_tile(const zoe_frame *frame, const zoe_draw_list *list, void *memory,
                   void *visibility, const zoe_picture *target, int32_t x, int32_t y)
{
    const zoe_tile tile = {.frame = frame,
                           .left = x,
                           .top = y,
                           .right = x + target->width - 1,
                           .bottom = y + target->height - 1,
                           .colors = (zoe_color *)memory + ZOE_MAX_LANES,
                           .depths = (float *)memory + ZOE_MAX_LANES + tile_pixels(target->height),
                           .visibility = frame->visibility_buffer ? visibility : NULL};
    ZOE_PICK(frame->simd, zoe_paint_tile)(&tile, list, target);
}

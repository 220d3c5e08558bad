/* Copies depths between a tile and the caller's own depth buffer. */
#include "raster/vector/kernels.h"

/* A tile holds 1 / depth; or, with 16 bits, the whole number of steps in it. */
static float tile_unit(const zoe_frame *frame)
{
    return frame->style.hiding == ZOE_DEPTH_16_BITS ? frame->near * 65535 : 1;
}

/* The caller's depths, as the tile holds them. What lies past the far plane hides nothing. */
static float inverse_of_given(const zoe_frame *frame, float depth)
{
    const float inverse =
        depth < frame->far ? zoe_inverse_depth(frame, zoe_max(depth, frame->near)) : 1 / frame->far;
    return frame->style.hiding == ZOE_DEPTH_16_BITS ? floorf(inverse * tile_unit(frame)) : inverse;
}

void zoe_read_depths(const zoe_tile *tile, const zoe_picture *target)
{
    for (int32_t y = 0; y < target->height; y++) {
        const float *given = target->depths + (size_t)y * target->depth_stride;
        for (int32_t x = 0; x < target->width; x++)
            tile->depths[y * ZOE_TILE_STRIDE + x] = inverse_of_given(tile->frame, given[x]);
    }
}

void zoe_write_depths(const zoe_tile *tile, const zoe_picture *target)
{
    const zoe_frame *frame = tile->frame;
    for (int32_t y = 0; y < target->height; y++) {
        float *given = target->depths + (size_t)y * target->depth_stride;
        for (int32_t x = 0; x < target->width; x++) {
            const float drawn = fabsf(tile->depths[y * ZOE_TILE_STRIDE + x]);
            if (drawn > inverse_of_given(frame, given[x]))
                given[x] = zoe_depth_from_inverse(frame, drawn / tile_unit(frame));
        }
    }
}

void zoe_clear_depths(const zoe_picture *target)
{
    for (size_t y = 0; y < (size_t)target->height; y++)
        for (size_t x = 0; x < (size_t)target->width; x++)
            target->depths[y * target->depth_stride + x] = INFINITY;
}

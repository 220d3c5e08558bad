/* A block is the pixels that one vector holds. With eight lanes it is four by two, which fits small
 * triangles better than a row of eight. */
#ifndef ZOE_RASTER_VECTOR_COVERAGE_BLOCK_H
#define ZOE_RASTER_VECTOR_COVERAGE_BLOCK_H

#include "raster/vector/coverage/setup.h"

#define ZOE_BLOCK_WIDTH (ZOE_LANES < 4 ? 1 : 4)
#define ZOE_BLOCK_HEIGHT (ZOE_LANES / ZOE_BLOCK_WIDTH)

ZOE_INLINE zoe_ints zoe_block_columns(void)
{
    return zoe_lane_numbers() & 3;
}

ZOE_INLINE zoe_ints zoe_block_rows(void)
{
    return zoe_lane_numbers() >> 2;
}

/* Multiplies by 0 to 3 with masks, because SSE2 has no 32-bit multiply. */
ZOE_INLINE zoe_ints zoe_times_columns(zoe_ints value)
{
    const zoe_ints lane = zoe_lane_numbers();
    return (value & ((lane & 1) != 0)) + ((value + value) & ((lane & 2) != 0));
}

/* A pixel key identifies a pixel of the tile and a triangle of the packet: x | triangle << 8 | y <<
 * 16. */
#define ZOE_KEY_PIXEL 0xff00ffu
#define ZOE_KEY_ROW 0x10000u

ZOE_INLINE zoe_words zoe_pixel_key(zoe_ints x, zoe_ints y, zoe_ints triangle)
{
    return (zoe_words)x | (zoe_words)triangle << 8 | (zoe_words)y << 16;
}

ZOE_INLINE zoe_ints zoe_key_x(zoe_words keys)
{
    return (zoe_ints)(keys & 255);
}

ZOE_INLINE zoe_ints zoe_key_y(zoe_words keys)
{
    return (zoe_ints)(keys >> 16);
}

ZOE_INLINE zoe_words zoe_key_offset(zoe_words keys)
{
    return (zoe_words)zoe_dot_halves((zoe_ints)(keys & ZOE_KEY_PIXEL),
                                     zoe_splat_int(1 | ZOE_TILE_STRIDE << 16));
}

/* Loads a block of a tile's colours or depths. */
ZOE_INLINE zoe_floats zoe_load_block(const void *at)
{
    return zoe_load_fours(at, (const char *)at + 4 * ZOE_TILE_STRIDE);
}

ZOE_INLINE void zoe_store_block(void *at, zoe_floats lanes)
{
    zoe_store_fours(at, (char *)at + 4 * ZOE_TILE_STRIDE, lanes);
}

/* A mask of the rectangles that touch the tile, among the first `count`. */
ZOE_INLINE zoe_ints zoe_touching(const zoe_tile *tile, const uint32_t *mins, const uint32_t *maxs,
                                 uint32_t count)
{
    /* One subtraction compares both axes. Each half keeps its guard bit unless it borrows. */
    const uint32_t guards = 0x80008000;
    const zoe_words kept =
        ((zoe_corner(tile->right, tile->bottom) | guards) - zoe_load_words(mins)) &
        ((zoe_load_words(maxs) | guards) - zoe_corner(tile->left, tile->top));
    return ((kept & guards) == guards) & (zoe_lane_numbers() < (int32_t)count);
}

/* In a 16-bit depth buffer, 65535 is the near plane. */
ZOE_INLINE float zoe_depth_steps(const zoe_frame *frame)
{
    return frame->near * 65535;
}

ZOE_INLINE zoe_floats zoe_to_16_bits(zoe_floats inverse_depth, float steps)
{
    return zoe_to_floats(zoe_truncate(zoe_lanes_clamp(inverse_depth * steps, 0, 65535)));
}

/* The value that the depth buffer holds for an inverse depth. */
ZOE_INLINE zoe_floats zoe_depth_value(const zoe_frame *frame, zoe_floats inverse_depth)
{
    return frame->style.hiding == ZOE_DEPTH_16_BITS
               ? zoe_to_16_bits(inverse_depth, zoe_depth_steps(frame))
               : inverse_depth;
}

/* The depth test of a surface that is not solid. `old` is what the buffer holds, and receives what
 * it must hold afterward. Returns a mask of the pixels that are covered and pass.
 * In painter's order the buffer holds ranks, and an opaque pixel clears a shadow's mark. */
ZOE_INLINE zoe_ints zoe_pass_depth(const zoe_frame *frame, const zoe_surface *surface,
                                   zoe_floats *old, zoe_floats inverse_depth, float rank,
                                   zoe_ints outside)
{
    const bool opaque = surface->blend == ZOE_BLEND_OPAQUE;
    const zoe_floats unmarked = zoe_lanes_abs(*old);
    if (surface->tests_depth) {
        const zoe_floats depth = zoe_depth_value(frame, inverse_depth * surface->depth_bias);
        const zoe_ints visible = ~outside & (depth > unmarked);
        if (surface->writes_depth && opaque)
            *old = zoe_select(visible, depth, *old);
        return visible;
    }
    const zoe_ints near_enough = ~outside & (inverse_depth > 1 / frame->far);
    if (!surface->sorts)
        return near_enough;
    const zoe_ints visible = near_enough & (rank > unmarked);
    if (opaque)
        *old = zoe_select(visible, unmarked, *old);
    return visible;
}

/* The same for any surface, on the tile's own depths. */
ZOE_INLINE zoe_ints zoe_test_depth(const zoe_tile *tile, const zoe_surface *surface, int32_t offset,
                                   zoe_floats inverse_depth, float rank, zoe_ints outside,
                                   bool solid)
{
    if (ZOE_LANES == 1 && outside[0])
        return ~outside;
    zoe_floats old = zoe_load_block(tile->depths + offset);
    const zoe_ints visible =
        solid ? ~outside & (inverse_depth > old)
              : zoe_pass_depth(tile->frame, surface, &old, inverse_depth, rank, outside);
    zoe_store_block(tile->depths + offset, solid ? zoe_select(visible, inverse_depth, old) : old);
    return visible;
}

#endif

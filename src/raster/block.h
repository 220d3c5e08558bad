/* A block is the pixels that one vector holds. With eight lanes it is four by two, which fits small
 * triangles better than a row of eight. */
#ifndef ZOE_RASTER_BLOCK_H
#define ZOE_RASTER_BLOCK_H

#include "raster/setup.h"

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

/* Of a tile's colours or depths. */
ZOE_INLINE zoe_floats zoe_load_block(const void *at)
{
    return zoe_load_fours(at, (const char *)at + 4 * ZOE_TILE_STRIDE);
}

ZOE_INLINE void zoe_store_block(void *at, zoe_floats lanes)
{
    zoe_store_fours(at, (char *)at + 4 * ZOE_TILE_STRIDE, lanes);
}

/* Part of one triangle, waiting to be shaded. */
typedef struct zoe_block {
    zoe_floats nearness; /* zero for a pixel that is not covered, or is hidden */
    zoe_floats x, y;     /* as the triangle's planes count them */
    uint32_t triangle;   /* in the zoe_setup */
    int32_t offset;      /* in the tile */
} zoe_block;

/* Evaluated from the pixel's own position, so lane count and tile order cannot change the result.
 */
ZOE_INLINE zoe_floats zoe_plane_at(const zoe_setup *s, int attribute, size_t triangle, zoe_floats x,
                                   zoe_floats y)
{
    return s->planes[attribute].dx[triangle] * x +
           (s->planes[attribute].dy[triangle] * y + s->planes[attribute].origin[triangle]);
}

/* What the depth buffer holds for a nearness. Sixteen bits span from the near plane outward. */
ZOE_INLINE zoe_floats zoe_depth_value(const zoe_frame *frame, zoe_floats nearness)
{
    if (frame->style.hiding != ZOE_DEPTH_16_BITS)
        return nearness;
    return zoe_to_floats(zoe_truncate(zoe_lanes_clamp(nearness * (frame->near * 65535), 0, 65535)));
}

#endif

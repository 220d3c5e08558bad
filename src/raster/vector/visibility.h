/* The visibility buffer (Burns and Hunt, 2013). Opaque triangles first write only their depth and
 * an id to each pixel. Then each pixel is shaded once, from the record of the triangle that stayed.
 * A real model covers most of its pixels several times, with triangles that fill only a part of a
 * block, so this shades a fraction of the blocks. The pixels are the same either way. */
#ifndef ZOE_RASTER_VECTOR_VISIBILITY_H
#define ZOE_RASTER_VECTOR_VISIBILITY_H

#include "raster/vector/kernels.h"

/* Colours, light and fog run from 1 to 256; u and v are in 1/256 texel. */
enum {
    ZOE_AT_INVERSE_DEPTH,
    ZOE_AT_LIGHT,
    ZOE_AT_U,
    ZOE_AT_V,
    ZOE_AT_RED,
    ZOE_AT_GREEN,
    ZOE_AT_BLUE,
    ZOE_AT_FOG,
    ZOE_AT_ALPHA,
    ZOE_ATTRIBUTE_COUNT
};

/* A triangle's planes, as in zoe_setup. The fourth field of each is the tile's corner in the
 * triangle's coordinates, as x | y << 16, except that the plane of u has the mipmap level's size.
 */
typedef struct zoe_triangle_record {
    struct {
        float dx, dy, origin;
        uint32_t extra;
    } planes[ZOE_AT_ALPHA];
} zoe_triangle_record;

/* When the records are used up, the pixels are shaded early. */
#define ZOE_MAX_RECORDS 2048u

struct zoe_visibility {
    uint32_t margin[ZOE_MAX_LANES]; /* a small mesh may begin left of the tile */
    /* A record's number, or 0. All are 0 when no triangle is waiting. */
    uint32_t ids[(ZOE_MAX_TILE_HEIGHT + 1) * ZOE_TILE_STRIDE];
    zoe_triangle_record records[ZOE_MAX_RECORDS];
    const zoe_color *levels[ZOE_MAX_RECORDS]; /* the texels of each triangle's mipmap level */
    /* The waiting triangles are all shaded like this surface. If it is NULL, none are waiting. */
    const zoe_surface *surface;
    uint32_t next_id;
    uint32_t min, max; /* a rectangle of the picture around them */
};

#endif

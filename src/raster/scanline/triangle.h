/* What the stages of one triangle pass to each other. Private to this folder. */
#ifndef ZOE_RASTER_SCANLINE_TRIANGLE_H
#define ZOE_RASTER_SCANLINE_TRIANGLE_H

#include "raster/scanline/scanline.h"

enum { ZOE_ATTRIBUTE_DEPTH, ZOE_ATTRIBUTE_LIGHT, ZOE_ATTRIBUTE_U, ZOE_ATTRIBUTE_V, ZOE_ATTRIBUTES };

/* Up to this size, in sixteenths of a pixel, the setup fits in 32 bits. */
enum { ZOE_SMALL_TRIANGLE = 1 << 10 };

typedef struct zoe_scanline_corner {
    int32_t x, y;
    int32_t attributes[ZOE_ATTRIBUTES]; /* each fits in 16 bits */
} zoe_scanline_corner;

/* An attribute at pixel (x, y) is origin + x * dx + y * dy. The sum may wrap around on the way, and
 * is still right inside the triangle. Depth and light have 16 fraction bits. Texture coordinates
 * have 32, so a texture repeats at no cost. */
typedef struct zoe_scanline_plane {
    uint32_t origin, dx, dy;
} zoe_scanline_plane;

ZOE_FIXED_INLINE uint32_t zoe_scanline_plane_at(const zoe_scanline_plane *plane, int32_t x,
                                                int32_t y)
{
    return plane->origin + plane->dx * (uint32_t)x + plane->dy * (uint32_t)y;
}

/* An edge's column in the present row, with 20 fraction bits, and its change from row to row. */
#define ZOE_EDGE_BITS 20
typedef struct zoe_scanline_edge {
    uint32_t x, step;
} zoe_scanline_edge;

/* A triangle is two trapezoids, which meet at the row of its middle corner. Columns count from the
 * left of the band. */
typedef struct zoe_trapezoid {
    zoe_scanline_plane planes[ZOE_ATTRIBUTES];
    zoe_scanline_edge left, right;
    int32_t top, bottom;
    uint32_t color; /* spread; for a triangle with no texture */
    zoe_scanline_texture texture;
    zoe_band_pixel *row; /* the band's row `top` */
    int32_t width;       /* of the band */
} zoe_trapezoid;

/* Texture coordinates have 32 fraction bits, so their highest bits are the column and the row. */
ZOE_FIXED_INLINE uint32_t zoe_texel_at(const zoe_scanline_texture *texture, uint32_t u, uint32_t v)
{
    return (v >> texture->v_shift << texture->width_bits) + (u >> texture->u_shift);
}

/* Fills at least one row, and moves the top and both edges to the bottom. */
typedef void zoe_span_filler(zoe_trapezoid *trapezoid);

extern zoe_span_filler *const zoe_span_fillers[4][3][2];

/* `texel_bits` is 0 for no texture. The flags that count are SORTED, UNLIT and CUT_OUT. */
ZOE_FIXED_INLINE zoe_span_filler *zoe_choose_filler(uint32_t texel_bits, uint32_t flags)
{
    const uint32_t shading = flags & ZOE_SCANLINE_CUT_OUT ? 2 : flags & ZOE_SCANLINE_UNLIT ? 1 : 0;
    return zoe_span_fillers[texel_bits / 4 - texel_bits / 16][shading][flags & ZOE_SCANLINE_SORTED];
}

/* Draws the rows of the triangle that are in the band. Either winding will do. */
void zoe_scanline_triangle(const zoe_scanline_frame *frame, const zoe_scanline_batch *batch,
                           const zoe_scanline_corner *a, const zoe_scanline_corner *b,
                           const zoe_scanline_corner *c, uint32_t color);

/* Fills a trapezoid whose U and V planes hold u / z and v / z; `inverse_z` holds 1 / z. */
void zoe_fill_subdivided(zoe_trapezoid *trapezoid, zoe_span_filler *fill,
                         zoe_scanline_plane inverse_z, const zoe_scanline_corner *first);

#define ZOE_MAX_CLIPPED_CORNERS 8

/* Clips a triangle that has a vertex outside. `corners` comes with the light and the texture
 * coordinates of three corners. Returns how many the polygon has, which may be none. */
uint32_t zoe_scanline_clip(const zoe_projection *projection,
                           const zoe_screen_vertex *const vertices[3],
                           zoe_scanline_corner corners[ZOE_MAX_CLIPPED_CORNERS]);

#endif

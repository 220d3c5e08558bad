/* The plain rasterizer: one triangle, one pixel at a time. Read reference.c first.
 * It is slow, and the fast rasterizers are tested against it. */
#ifndef ZOE_RASTER_REFERENCE_H
#define ZOE_RASTER_REFERENCE_H

#include "raster/style.h"

/* Screen positions are whole numbers of subpixels, with y downward. Pixel centres lie at multiples
 * of this number. */
#define ZOE_REFERENCE_SUBPIXELS 256

/* The values that vary across a triangle. Colours, light and fog run from 0 to 1. */
typedef enum zoe_varying {
    ZOE_VARYING_RED,
    ZOE_VARYING_GREEN,
    ZOE_VARYING_BLUE,
    ZOE_VARYING_ALPHA,
    ZOE_VARYING_U,
    ZOE_VARYING_V,
    ZOE_VARYING_LIGHT, /* read only with cel bands or a light table */
    ZOE_VARYING_FOG,
    ZOE_VARYING_COUNT
} zoe_varying;

/* A corner that is projected, and clipped to lie in front of the camera. */
typedef struct zoe_reference_vertex {
    int32_t x, y;
    float inverse_depth;
    float varyings[ZOE_VARYING_COUNT];
} zoe_reference_vertex;

/* The rectangle of pixels to draw into. All four sides are included. */
typedef struct zoe_reference_target {
    int32_t left, top, right, bottom;
    int32_t stride; /* pixels from one row to the next */
    zoe_color *colors;
    float *inverse_depths; /* a greater value is nearer */
} zoe_reference_target;

typedef struct zoe_reference_surface {
    const zoe_style *style;
    const zoe_image *image; /* or NULL */
    zoe_filter filter;
    zoe_wrap wrap_u, wrap_v;
    zoe_blend blend;
    uint8_t cutoff;
    bool tests_depth, writes_depth;
    bool shadow;      /* darkens a pixel only once */
    float depth_bias; /* multiplies the inverse depth */
    float depth_step; /* the precision of an integer depth buffer; 0 for floats */
} zoe_reference_surface;

/* Draws a triangle of either winding. The caller has removed those that face away. */
void zoe_reference_draw(const zoe_reference_target *target, const zoe_reference_surface *surface,
                        const zoe_reference_vertex corners[3]);

/* Colours the pixel at (x, y), which holds `*color`. Returns false if the surface has a hole there.
 * This is in reference_shading.c. */
bool zoe_reference_shade(const zoe_reference_surface *surface,
                         const float varyings[ZOE_VARYING_COUNT], int32_t x, int32_t y,
                         zoe_color *color);

#endif

/* How things are drawn: independent switches, which scene/look.h sets as presets.
 * All zero is Gouraud shading with perspective-correct, unfiltered textures and a depth buffer. */
#ifndef ZOE_RASTER_STYLE_H
#define ZOE_RASTER_STYLE_H

#include "asset/mesh.h"
#include "asset/palette.h"

typedef enum zoe_shading { ZOE_GOURAUD, ZOE_FLAT, ZOE_WIREFRAME } zoe_shading;

typedef enum zoe_mapping {
    ZOE_PERSPECTIVE,
    ZOE_SUBDIVIDED, /* exact every 16 pixels along a row, linear between */
    ZOE_AFFINE,
} zoe_mapping;

typedef enum zoe_filter { ZOE_NEAREST, ZOE_THREE_POINT, ZOE_BILINEAR } zoe_filter;

typedef enum zoe_hiding {
    ZOE_DEPTH_FLOAT,
    ZOE_DEPTH_16_BITS,
    ZOE_PAINTER, /* no depth test: an ordering table draws far to near */
} zoe_hiding;

typedef enum zoe_color_depth {
    ZOE_TRUE_COLOR,
    ZOE_15_BITS,
    ZOE_15_BITS_PS1_DITHER,
    ZOE_15_BITS_N64_DITHER,
} zoe_color_depth;

typedef enum zoe_shadow { ZOE_NO_SHADOW, ZOE_BLOB_SHADOW, ZOE_PLANAR_SHADOW } zoe_shadow;

typedef enum zoe_rasterizer {
    ZOE_VECTOR_RASTERIZER,    /* raster/vector: tiles and SIMD */
    ZOE_SCANLINE_RASTERIZER,  /* raster/scanline: integers only, for small machines */
    ZOE_REFERENCE_RASTERIZER, /* raster/reference.c: one pixel at a time, to be read */
} zoe_rasterizer;

typedef struct zoe_style {
    zoe_shading shading;
    zoe_mapping mapping;
    zoe_filter filter;
    zoe_hiding hiding;
    zoe_color_depth color_depth;
    zoe_shadow shadow;
    /* If not zero, this replaces ZOE_BLEND_ALPHA, also in shadows, as on a machine that had no
     * alpha blending. */
    zoe_blend translucency;
    bool untextured;      /* each triangle takes one colour from its texture */
    bool mipmaps;         /* one level for each triangle */
    bool snap;            /* vertices land on whole pixels */
    bool soften;          /* a light horizontal blur, as from a composite cable */
    uint32_t texel_limit; /* a larger texture is drawn from a smaller mipmap; 0 for none */
    uint32_t order_slots; /* slots in the ordering table; 0 means 1024 */
    uint32_t cel_bands;   /* steps of light; 0 for smooth */
    float shine;          /* strength of a sphere-mapped highlight, 0 to 1 */
    float pixel_aspect;   /* a pixel's width over its height; 0 means square */
    zoe_color wire_color; /* if not zero, edges are drawn, over the shading or instead of it */
    /* Fog is on if fog_end is past fog_start. Both are depths, in world units. */
    float fog_start, fog_end;
    zoe_color fog_color;
    /* Turns on 8-bit colour. If the palette has a light table, the table does the lighting, and fog
     * only makes the light dimmer. */
    const zoe_palette *palette;
    zoe_rasterizer rasterizer;
    /* Splits the large triangles that affine mapping would warp, or that painter's order would
     * sort wrongly. */
    bool subdivide;
} zoe_style;

/* One distant lamp: colour = ambient + diffuse * max(0, normal . direction), at most 1. */
typedef struct zoe_light {
    zoe_vec3 direction; /* toward the lamp, of unit length */
    zoe_vec3 ambient, diffuse;
} zoe_light;

/* A further lamp, whose light is added at each vertex. A point lamp's light falls to zero at its
 * range, as (1 - (distance / range)^2)^2. */
typedef struct zoe_light_source {
    zoe_vec3 position; /* for a distant lamp, the direction toward it, of unit length */
    zoe_vec3 color;
    float range; /* 0 for a distant lamp */
} zoe_light_source;

#endif

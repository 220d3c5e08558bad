/* The geometry of one frame. Back ends emit it and the rasterizer draws it. It is the only
 * interface between them. */
#ifndef ZOE_ASSET_BATCH_H
#define ZOE_ASSET_BATCH_H

#include "asset/model.h"

/* Vertex data lies in padded planes, as in a zoe_mesh. */
typedef struct zoe_triangles {
    uint32_t vertex_count, triangle_count;
    zoe_indices indices;
    const float *positions;
    const float *normals;    /* of any length; NULL draws unlit */
    const float *uvs;        /* or NULL */
    const zoe_color *colors; /* or NULL */
    const zoe_image *image;  /* or NULL; the material's image number is not read */
    bool mirrored;           /* skinning has reversed the winding */
} zoe_triangles;

/* A rectangle of an image that stays parallel to the screen, at its anchor's depth. */
typedef struct zoe_sprite {
    zoe_vec3 anchor;
    float texel_size;
    const zoe_image *image;
    zoe_cell cell; /* its image number is not read */
} zoe_sprite;

typedef struct zoe_line {
    zoe_vec3 from, to;
    zoe_color color;
} zoe_line;

typedef enum zoe_depth_use {
    ZOE_DEPTH_SOLID,   /* tested, and written unless blended */
    ZOE_DEPTH_IGNORED, /* neither tested nor written; for a floor or an overlay */
    ZOE_DEPTH_DECAL,   /* tested with a bias, so it shows on a coplanar surface */
} zoe_depth_use;

/* A batch usually holds only triangles, only sprites or only lines. */
typedef struct zoe_batch {
    zoe_affine model_from_mesh;
    const zoe_material *material; /* NULL: plain white, or for sprites a cut-out */
    zoe_depth_use depth;
    zoe_triangles triangles;
    uint32_t sprite_count, line_count;
    const zoe_sprite *sprites;
    const zoe_line *lines; /* one pixel wide */
} zoe_batch;

typedef struct zoe_geometry {
    uint32_t batch_count;
    zoe_batch *batches;
} zoe_geometry;

#endif

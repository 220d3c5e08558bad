/* Turns a supersampled render into one clean sprite picture. Averaging several samples removes
 * speckle from fine textures. Each pixel then becomes opaque or transparent, so no background
 * colour is mixed into an edge. */
#ifndef ZOE_BAKE_SPRITE_CUTOUT_H
#define ZOE_BAKE_SPRITE_CUTOUT_H

#include "asset/model.h"
#include "raster/picture.h"

#define ZOE_LEAST_SOLID_ALPHA 64u /* a translucent surface below this is left out */
#define ZOE_FLAT_NORMAL ZOE_RGB(128, 128, 255)

/* A trimmed picture. Its texels are opaque or all zero, with no gaps between rows. */
typedef struct zoe_cutout {
    zoe_cell cell;
    const zoe_color *texels;
    const zoe_color *normals; /* opaque where the texels are; or NULL */
    uint64_t hash;            /* of the size, the texels and the normals */
} zoe_cutout;

typedef struct zoe_sprite_render {
    zoe_cell window;             /* in the sprite's pixels, from the anchor; its border is empty */
    int32_t samples;             /* along each side of a pixel, from 1 to 4 */
    zoe_picture colors, normals; /* `samples` times as large; `normals` may have no pixels */
    zoe_color outline;           /* or zero */
} zoe_sprite_render;

/* The result's texels come from `arena`. Returns false when an arena runs out. */
bool zoe_cut_out(const zoe_sprite_render *render, zoe_arena *arena, zoe_arena *scratch,
                 zoe_cutout *cutout);

#endif

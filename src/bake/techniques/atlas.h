/* Sprites' pictures into the pages of an atlas. */
#ifndef ZOE_BAKE_TECHNIQUES_ATLAS_H
#define ZOE_BAKE_TECHNIQUES_ATLAS_H

#include "bake/baker.h"

/* A trimmed picture. Its texels are opaque or all zero, with no gaps between rows. */
typedef struct zoe_cutout {
    zoe_cell cell;
    const zoe_color *texels;
    uint64_t hash; /* of the size and the texels */
} zoe_cutout;

/* Makes the draft's images and gives each cell its place in them. Equal pictures share one.
 * With more than 256 colours the pages are true colour. False when out of memory. */
bool zoe_assemble_atlas(zoe_baker *baker, zoe_cutout *cutouts, uint32_t count, uint32_t colors);

#endif

/* Packs a sprite's pictures into the pages of an atlas. */
#ifndef ZOE_BAKE_SPRITE_ATLAS_H
#define ZOE_BAKE_SPRITE_ATLAS_H

#include "bake/baker.h"
#include "bake/sprite/cutout.h"

/* Makes the draft's images and gives each cell its place in them. Equal pictures share one.
 * With more than 256 colours the pages are true colour. With a normal map, a page of normals
 * follows for each page of colours. Returns false when out of memory. */
bool zoe_assemble_atlas(zoe_baker *baker, zoe_cutout *cutouts, uint32_t count, uint32_t colors);

#endif

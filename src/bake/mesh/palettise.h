/* Gives each texture of a mesh its own palette, so that a texel takes one byte or less. */
#ifndef ZOE_BAKE_MESH_PALETTISE_H
#define ZOE_BAKE_MESH_PALETTISE_H

#include "bake/baker.h"

/* Uses at most `choices.colors` entries, the transparent one included. It does nothing if that
 * choice is zero or over 256. */
bool zoe_palettise_textures(zoe_baker *baker);

#endif

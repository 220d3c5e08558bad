/* Chooses the palette of a sprite bake: the user's, or one that is fitted to the pictures. */
#ifndef ZOE_BAKE_SPRITE_COLORS_H
#define ZOE_BAKE_SPRITE_COLORS_H

#include "bake/baker.h"
#include "bake/sprite/cutout.h"

typedef struct zoe_sprite_colors {
    zoe_palette palette; /* the entry after its colours is the transparent one */
    zoe_color outline;   /* if it has the last entry to itself; or zero */
    bool exact; /* a given palette may have colours that are closer than 15 bits can tell apart */
    /* For each 15-bit colour, the last exact colour that was looked up. `palette.nearest` then
     * holds its entry. */
    zoe_color looked_up[ZOE_COLOR_CELLS];
} zoe_sprite_colors;

/* Chooses at most `most` entries, the transparent one included, for the pictures cutouts[order[i]].
 * The result is in the draft's arena. Returns NULL when out of memory. */
zoe_sprite_colors *zoe_choose_sprite_colors(zoe_baker *baker, const zoe_cutout *cutouts,
                                            const uint32_t *order, uint32_t count, uint32_t most);

/* Returns the entry nearest to an opaque colour, or the transparent entry for zero. */
uint8_t zoe_sprite_color_index(zoe_sprite_colors *colors, zoe_color color);

#endif

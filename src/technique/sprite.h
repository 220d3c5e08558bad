/* The part of the sprite back end that custom techniques share. */
#ifndef ZOE_TECHNIQUE_SPRITE_H
#define ZOE_TECHNIQUE_SPRITE_H

#include "technique/backend.h"

/* Returns a box around the anchor and the cells, however they turn about Y. Culling allows for a
 * sprite that tilts. */
zoe_box zoe_cells_bounds(const zoe_cell *cells, uint32_t count, zoe_vec3 anchor, float texel_size);

/* Puts the sprite into the batch: as it is if it follows the screen, and otherwise as two triangles
 * that face as the view asks. The batch borrows the sprite. Returns false if the arena runs out. */
bool zoe_sprite_face(const zoe_sprite *sprite, const zoe_view *view, zoe_arena *arena,
                     zoe_batch *batch);

#endif

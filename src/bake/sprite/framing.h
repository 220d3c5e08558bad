/* Chooses the scale, the pivot and the camera of a sprite bake. They come from the model with
 * nothing hidden, so that a body and a weapon that are baked apart line up. */
#ifndef ZOE_BAKE_SPRITE_FRAMING_H
#define ZOE_BAKE_SPRITE_FRAMING_H

#include "bake/baker.h"

/* Fills every field of the atlas but its cells. */
bool zoe_frame_sprites(zoe_baker *baker, const zoe_timeline *timeline, zoe_atlas *atlas);

/* Returns the camera for one picture, and sets `window` to a rectangle that holds the box as seen
 * from there. The window has no width if it would be too large for a cell. */
zoe_camera zoe_sprite_camera(const zoe_atlas *atlas, zoe_box box, uint32_t direction,
                             zoe_cell *window);

#endif

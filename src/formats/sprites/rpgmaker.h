/* RPG Maker's characters: a picture of 3 columns and 4 rows. It walks through the columns in the
 * order 0, 1, 2, 1, and stands in the middle one. */
#ifndef ZOE_FORMATS_SPRITES_RPGMAKER_H
#define ZOE_FORMATS_SPRITES_RPGMAKER_H

#include "formats/sprites/plan.h"

enum { ZOE_RPGMAKER_COLUMNS = 3, ZOE_RPGMAKER_ROWS = 4 };

/* Finds the directions in which the character faces down, left, up and right. */
bool zoe_rpgmaker_find_directions(const zoe_atlas *atlas, uint32_t directions[ZOE_RPGMAKER_ROWS],
                                  zoe_error *error);

/* The rows face down, left, right and up. `quarter` is an index into the list above. */
static inline uint32_t zoe_rpgmaker_row(uint32_t quarter)
{
    return quarter < 2 ? quarter : 5 - quarter;
}

/* Reduces a cycle to its two strides and the passing pose between them. There must be room for
 * three frames. */
void zoe_rpgmaker_pick_frames(const zoe_model *model, uint32_t side_view, zoe_animation *animation);

#endif

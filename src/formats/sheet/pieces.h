/* Copies rectangles into a new sheet, the right way up: readers of sheets cannot mirror a frame,
 * and our sprites cannot turn one. */
#ifndef ZOE_FORMATS_SHEET_PIECES_H
#define ZOE_FORMATS_SHEET_PIECES_H

#include "asset/model.h"

/* Copies what the cell shows to `to`, whose rows are `stride` texels apart. A `rotated` cell lies
 * a quarter turn clockwise in its image, so it is `height` wide there. */
void zoe_cell_copy(const zoe_image *images, zoe_cell cell, bool rotated, zoe_color *to,
                   size_t stride);

/* Rewrites the cells to lie in `sheet`, which becomes their image 0. Cells that showed the same
 * share a rectangle. `rotated` has a flag for each cell, or is NULL. */
bool zoe_cells_repack(const zoe_image *images, zoe_cell *cells, const bool *rotated, uint32_t count,
                      zoe_arena *arena, zoe_arena *scratch, zoe_image *sheet, zoe_error *error);

#endif

/* Sprite sheets: a picture of many frames, and JSON that says where each lies. Aseprite,
 * TexturePacker and Pixi share the form. A model unit is one texel, except in our own sheets. */
#ifndef ZOE_FORMATS_SHEET_SHEET_H
#define ZOE_FORMATS_SHEET_SHEET_H

#include "formats/io/file.h"
#include "formats/source.h"

#define ZOE_SHEET_FRAME_SECONDS 0.1f /* where the file does not say */

bool zoe_sheet_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);

/* An image alone, cut into cells of the size that the source's options give. */
bool zoe_grid_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);

#endif

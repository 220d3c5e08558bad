/* Sprite sheets: a picture of many frames, and JSON that says where each lies. Aseprite,
 * TexturePacker and Pixi share the form. A model unit is one texel, except in our own sheets. */
#ifndef ZOE_FORMATS_SHEET_SHEET_H
#define ZOE_FORMATS_SHEET_SHEET_H

#include "formats/file.h"
#include "formats/source.h"

#define ZOE_SHEET_FRAME_SECONDS 0.1f /* where the file does not say */

bool zoe_sheet_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);

/* An image alone, cut into cells of the size that the source's options give. */
bool zoe_grid_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);

/* Takes a ZOE_SPRITE model and adds the JSON and its PNG. The frames must fit one picture of
 * ZOE_MAX_IMAGE_SIDE squared, or the failure is ZOE_PAST_LIMIT. With `doom_frames` it adds a PNG
 * for each frame and direction too; that takes 1 or 8 directions. */
bool zoe_sheet_write(const zoe_model *model, const char *path, bool doom_frames, zoe_files *files,
                     zoe_error *error);

#endif

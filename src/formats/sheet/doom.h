/* Single frames as Doom names them: four characters for the sprite, a letter for the pose and a
 * digit for the direction, as in TROOA1. TROOA2A8 serves a second direction too, flipped. */
#ifndef ZOE_FORMATS_SHEET_DOOM_H
#define ZOE_FORMATS_SHEET_DOOM_H

#include "asset/model.h"
#include "formats/io/file.h"

/* Adds a PNG in the folder of `path` for each direction of the listed frames. Sets
 * names[frame][direction] to the name of that picture. */
bool zoe_doom_frames_write(const zoe_model *model, const uint32_t *frames, uint32_t count,
                           const char *path, zoe_files *files, const char **names,
                           zoe_error *error);

#endif

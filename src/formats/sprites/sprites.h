/* Exports a ZOE_SPRITE model for 2D engines and editors. */
#ifndef ZOE_FORMATS_SPRITES_SPRITES_H
#define ZOE_FORMATS_SPRITES_SPRITES_H

#include "asset/export.h"
#include "asset/model.h"
#include "formats/io/file.h"

/* Adds the pages, the JSON that describes them, and the files of the engine in the options. All are
 * named after `path`, whatever its extension. */
bool zoe_sprites_write(const zoe_model *model, const char *path, const zoe_save_options *options,
                       zoe_files *files, zoe_error *error);

/* Adds one file in Aseprite's own format, and a second for a normal map. */
bool zoe_aseprite_write(const zoe_model *model, const char *path, zoe_files *files,
                        zoe_error *error);

#endif

/* Exporting: the extension picks the format. An export may be several files, such as a model and
 * its skin; either all are written or none. Each format's writer adds its files to a zoe_files. */
#ifndef ZOE_FORMATS_SAVE_H
#define ZOE_FORMATS_SAVE_H

#include "asset/draft.h"
#include "formats/file.h"

/* Zero is the default for each. */
typedef struct zoe_save_options {
    bool doom_frames; /* with a sprite sheet, single frames under Doom's names too */
} zoe_save_options;

/* Whether the extension names a format that can hold the technique; if not, ZOE_BAD_USAGE and a
 * message that lists those that can. Saving checks this itself: ask before a long bake. */
bool zoe_save_check(const char *path, zoe_technique technique, zoe_error *error);

/* Makes the files in memory, for zoe_files_write. `options` may be NULL. */
bool zoe_save_to_files(const zoe_model *model, const char *path, const zoe_save_options *options,
                       zoe_files *files, zoe_error *error);

#endif

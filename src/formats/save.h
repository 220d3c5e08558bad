/* Exports a model in the format that the path's extension names. An export may be several files,
 * such as a model and its skin. Each writer adds its files to a zoe_files, so that all are written
 * or none. */
#ifndef ZOE_FORMATS_SAVE_H
#define ZOE_FORMATS_SAVE_H

#include "asset/draft.h"
#include "asset/export.h"
#include "formats/io/file.h"

/* Checks that the extension names a format that can hold the technique. If not, it fails with
 * ZOE_BAD_USAGE and lists the formats that can. Saving checks this too; call it to fail before a
 * long bake. */
bool zoe_save_check(const char *path, zoe_technique technique, zoe_error *error);

/* The same, and that the options suit the format. `options` may be NULL. */
bool zoe_save_check_options(const char *path, zoe_technique technique,
                            const zoe_save_options *options, zoe_error *error);

/* Makes every file of the export in memory, and touches no disk: `path` only names them.
 * zoe_files_write() then stores them. `options` may be NULL. */
bool zoe_save_to_files(const zoe_model *model, const char *path, const zoe_save_options *options,
                       zoe_files *files, zoe_error *error);

#endif

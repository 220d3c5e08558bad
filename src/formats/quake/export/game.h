/* What Quake 2 and Quake 3 need beyond the file format: their units, and paths that start at the
 * game's folder. */
#ifndef ZOE_FORMATS_QUAKE_EXPORT_GAME_H
#define ZOE_FORMATS_QUAKE_EXPORT_GAME_H

#include "formats/quake/export/frame_export.h"

/* Sets the export's scale, and says so if it is not 1. `farthest` is how far from the origin the
 * format can store a vertex, or infinity. */
bool zoe_quake_choose_scale(zoe_frame_export *frame_export, float farthest, zoe_error *error);

/* The name by which the model refers to a texture that is written as `texture_path`. NULL on
 * failure, as when it does not fit the formats' 63 bytes. */
const char *zoe_quake_reference(const zoe_frame_export *frame_export, const char *texture_path,
                                zoe_arena *arena, zoe_error *error);

/* Adds NAME.shader: in the game's scripts folder if the model's path shows where that is. */
bool zoe_quake_add_script(const zoe_frame_export *frame_export, const zoe_buffer *script,
                          zoe_files *files, zoe_error *error);

/* If the export is for a game but is not written into one, says where its files belong. */
void zoe_quake_advise_folder(const zoe_frame_export *frame_export, const zoe_error *error);

#endif

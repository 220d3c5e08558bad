/* The files that describe a sheet's pages. Private to this folder. */
#ifndef ZOE_FORMATS_SPRITES_WRITERS_H
#define ZOE_FORMATS_SPRITES_WRITERS_H

#include "formats/sprites/layout.h"

typedef struct zoe_sheet_export {
    zoe_sheet_plan plan;
    zoe_sheet_layout layout;
    const char *path;
    zoe_files *files;
    const char **doom_names; /* [frame][direction] of the model, or NULL */
} zoe_sheet_export;

bool zoe_sheet_add_json(const zoe_sheet_export *sheet);
bool zoe_sheet_add_phaser_animations(const zoe_sheet_export *sheet);
bool zoe_sheet_add_godot_resource(const zoe_sheet_export *sheet);

#endif

/* Reads the palettes that pixel artists share: an image, GIMP's .gpl, or .hex with one RRGGBB on
 * each line. The contents tell them apart, so the name does not matter. */
#ifndef ZOE_FORMATS_IMAGE_COLOR_LIST_H
#define ZOE_FORMATS_IMAGE_COLOR_LIST_H

#include "asset/palette.h"
#include "formats/io/bytes.h"

/* Both return a list in `arena`, or NULL on failure. A colour that repeats is listed once. */
const zoe_color_list *zoe_color_list_read(zoe_bytes bytes, zoe_arena *arena, zoe_error *error);
const zoe_color_list *zoe_color_list_load(const char *path, zoe_arena *arena, zoe_error *error);

#endif

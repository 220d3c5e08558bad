/* ZSoft's PCX, in which Quake 2 keeps its skins: a 128-byte header, run-length coded rows, and for
 * 8-bit pictures a palette at the end. */
#ifndef ZOE_FORMATS_QUAKE_PCX_H
#define ZOE_FORMATS_QUAKE_PCX_H

#include "asset/image.h"
#include "formats/io/bytes.h"

bool zoe_is_pcx(zoe_bytes bytes);

/* Sets only the width and height. */
bool zoe_pcx_measure(zoe_bytes bytes, zoe_image *image, zoe_error *error);

/* 8-bit with a palette, or 24-bit. */
bool zoe_pcx_decode(zoe_bytes bytes, zoe_arena *arena, zoe_image *image, zoe_error *error);

/* The image must have indices and a palette. */
void zoe_pcx_encode(const zoe_image *image, zoe_buffer *out);

#endif

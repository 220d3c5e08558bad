/* Images in and out, through stb. */
#ifndef ZOE_FORMATS_IMAGE_IMAGE_H
#define ZOE_FORMATS_IMAGE_IMAGE_H

#include "asset/image.h"
#include "formats/io/bytes.h"

#define ZOE_MAX_TEXELS (256u << 20) /* in all of a model's textures */

/* Sets only the width and height, from the header. */
bool zoe_image_measure(zoe_bytes bytes, zoe_image *image, zoe_error *error);

/* WebP needs a library that is optional. */
bool zoe_image_reads_webp(void);

/* PNG, JPEG, TGA, BMP, GIF, PSD, PNM or WebP. The size is checked first. */
bool zoe_image_decode(zoe_bytes bytes, zoe_arena *arena, zoe_image *image, zoe_error *error);

/* Appends a PNG. It is indexed if the image is, and has no alpha channel if that is opaque. A
 * zoe_picture of ZOE_RGBA8888 with no gaps between rows is the image {width, height, pixels}. */
bool zoe_png_encode(const zoe_image *image, zoe_buffer *out, zoe_error *error);

/* What stb's writers call, with a zoe_buffer. */
static inline void zoe_stb_append(void *buffer, void *data, int size)
{
    zoe_buffer_add(buffer, data, (size_t)size);
}

#endif

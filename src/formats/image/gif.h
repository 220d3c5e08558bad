/* Looping animated GIFs, encoded frame by frame, so that memory holds only the file so far and a
 * few frames' worth of pixels. */
#ifndef ZOE_FORMATS_IMAGE_GIF_H
#define ZOE_FORMATS_IMAGE_GIF_H

#include "asset/image.h"
#include "formats/io/bytes.h"

typedef struct zoe_gif zoe_gif;

/* Appends to `out`. NULL on failure; otherwise call zoe_gif_end. */
zoe_gif *zoe_gif_begin(uint32_t width, uint32_t height, zoe_buffer *out, zoe_error *error);

/* Shows a frame of the GIF's size for so many seconds; alpha is ignored. A zoe_picture of
 * ZOE_RGBA8888 with no gaps between rows is the image {width, height, pixels}.
 * GIF counts hundredths of a second: rounding is carried over so that the total is right, and
 * frames beyond 50 a second are dropped, since browsers would slow them to 10. */
bool zoe_gif_add(zoe_gif *gif, const zoe_image *frame, float seconds, zoe_error *error);

/* Completes the file and frees the encoder. Call it after a failed frame too: it then gives false
 * and leaves the error as it was. */
bool zoe_gif_end(zoe_gif *gif, zoe_error *error);

#endif

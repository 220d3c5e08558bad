/* The part of libwebp's interface that the program uses. The browser's own decoder provides it; see
 * page/decoders.js. */
#ifndef ZOE_WEB_PORTS_INCLUDE_WEBP_DECODE_H
#define ZOE_WEB_PORTS_INCLUDE_WEBP_DECODE_H

#include "web/imports.h"

IMPORTED(int, WebPGetInfo, const uint8_t *bytes, size_t size, int *width, int *height);
IMPORTED(uint8_t *, WebPDecodeRGBAInto, const uint8_t *bytes, size_t size, uint8_t *texels,
         size_t capacity, int stride);

#endif

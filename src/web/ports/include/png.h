/* The part of libpng's interface that the program uses: writing an image with a palette. See
 * ../deflate.c. */
#ifndef ZOE_WEB_PORTS_INCLUDE_PNG_H
#define ZOE_WEB_PORTS_INCLUDE_PNG_H

#include <stddef.h>
#include <stdint.h>

#define PNG_IMAGE_VERSION 1
#define PNG_FORMAT_RGBA_COLORMAP 11
#define PNG_IMAGE_PNG_SIZE_MAX(image) (((size_t)(image).width + 1) * (image).height * 9 / 8 + 2048)

typedef size_t png_alloc_size_t;

typedef struct png_image {
    uint32_t version, width, height, format, colormap_entries;
} png_image;

int png_image_write_to_memory(png_image *image, void *memory, png_alloc_size_t *size, int to_8_bits,
                              const void *indices, int32_t stride, const void *palette);

#endif

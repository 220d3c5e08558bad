/* The pixels that the renderer draws into. The caller owns them. */
#ifndef ZOE_RASTER_PICTURE_H
#define ZOE_RASTER_PICTURE_H

#include "asset/image.h"

typedef enum zoe_pixel_format {
    ZOE_RGBA8888, /* a zoe_color */
    ZOE_BGRA8888,
    ZOE_RGB565, /* one uint16_t, red in the high bits */
    ZOE_INDEX8, /* a palette index; with no palette, RGB 3-3-2 */
} zoe_pixel_format;

typedef struct zoe_picture {
    void *pixels;
    int32_t width, height;
    size_t pitch; /* bytes from one row to the next */
    zoe_pixel_format format;
    /* Optional: the depth of each pixel along the view direction, or INFINITY for the sky. */
    float *depths;
    size_t depth_stride; /* floats from one row to the next */
} zoe_picture;

static inline size_t zoe_pixel_bytes(zoe_pixel_format format)
{
    return format == ZOE_INDEX8 ? 1 : format == ZOE_RGB565 ? 2 : 4;
}

static inline void *zoe_picture_row(const zoe_picture *picture, int32_t y)
{
    return (char *)picture->pixels + (size_t)y * picture->pitch;
}

/* Returns a rectangle of a picture, which shares its pixels. The rectangle must lie inside the
 * picture. */
static inline zoe_picture zoe_picture_crop(const zoe_picture *picture, int32_t x, int32_t y,
                                           int32_t width, int32_t height)
{
    char *corner =
        (char *)zoe_picture_row(picture, y) + (size_t)x * zoe_pixel_bytes(picture->format);
    zoe_picture part = *picture;
    part.pixels = corner;
    part.width = width;
    part.height = height;
    if (part.depths)
        part.depths += (size_t)y * part.depth_stride + (size_t)x;
    return part;
}

/* Returns a transparent black picture with no gaps between rows. `pixels` is NULL when out of
 * memory. */
static inline zoe_picture zoe_picture_create(zoe_arena *arena, int32_t width, int32_t height)
{
    const size_t pitch = (size_t)width * sizeof(zoe_color);
    return (zoe_picture){zoe_arena_zeroed(arena, (size_t)height, pitch), width, height, pitch,
                         ZOE_RGBA8888};
}

#endif

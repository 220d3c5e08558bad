/* Colours and textures. Colours are sRGB, as on the machines that we imitate, and not
 * premultiplied. A colour's bytes in memory are red, green, blue, alpha. */
#ifndef ZOE_ASSET_IMAGE_H
#define ZOE_ASSET_IMAGE_H

#include "core/arena.h"

#include <stdint.h>

typedef uint32_t zoe_color;

#define ZOE_RGBA(r, g, b, a)                                                                       \
    ((zoe_color)(r) | (zoe_color)(g) << 8 | (zoe_color)(b) << 16 | (zoe_color)(a) << 24)
#define ZOE_RGB(r, g, b) ZOE_RGBA(r, g, b, 255)
#define ZOE_WHITE ZOE_RGB(255, 255, 255)
#define ZOE_BLACK ZOE_RGB(0, 0, 0)

enum { ZOE_RED, ZOE_GREEN, ZOE_BLUE, ZOE_ALPHA };

static inline uint32_t zoe_color_channel(zoe_color color, int channel)
{
    return color >> 8 * channel & 255;
}

zoe_color zoe_color_from_floats(float red, float green, float blue, float alpha); /* 0 to 1 */
zoe_color zoe_color_lerp(zoe_color from, zoe_color to, float t);
zoe_color zoe_color_mul(zoe_color a, zoe_color b);

/* Rows run from the top, with no gaps. Either `texels`, or `indices` into a palette. */
typedef struct zoe_image {
    uint32_t width, height;
    const zoe_color *texels;
    const uint8_t *indices;
    const zoe_color *palette;     /* always 256 entries */
    const struct zoe_image *half; /* the next mipmap level, if there is one */
} zoe_image;

static inline zoe_color zoe_image_at(const zoe_image *image, uint32_t x, uint32_t y)
{
    const size_t at = (size_t)y * image->width + x;
    return image->texels ? image->texels[at] : image->palette[image->indices[at]];
}

/* Makes every level below `image`, down to one texel. False when out of memory. */
bool zoe_image_add_mipmaps(zoe_image *image, zoe_arena *arena);

/* The same for an image with clear texels, whose own `texels` may be written. A filter mixes in the
 * colour of a clear texel, which is often black. So visible colours are first spread into them. */
bool zoe_image_add_cutout_mipmaps(zoe_image *image, zoe_color *texels, zoe_arena *arena);

#endif

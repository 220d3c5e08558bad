#include "formats/image.h"

#include <stb_image_write.h>

static bool is_opaque(const zoe_image *image)
{
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++)
            if (zoe_color_channel(zoe_image_at(image, x, y), ZOE_ALPHA) != 255)
                return false;
    return true;
}

/* The texels as stb wants them. NULL when out of memory. */
static const void *interleave(const zoe_image *image, int channels, zoe_arena *scratch)
{
    if (image->texels && channels == 4)
        return image->texels;
    uint8_t *pixels = zoe_arena_take(scratch, image->width * image->height, (size_t)channels);
    uint8_t *next = pixels;
    for (uint32_t y = 0; pixels && y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++)
            for (int channel = 0; channel < channels; channel++)
                *next++ = (uint8_t)zoe_color_channel(zoe_image_at(image, x, y), channel);
    return pixels;
}

bool zoe_png_encode(const zoe_image *image, zoe_buffer *out, zoe_error *error)
{
    const int channels = is_opaque(image) ? 3 : 4;
    zoe_arena scratch = zoe_arena_create(&out->arena->allocator);
    const void *pixels = interleave(image, channels, &scratch);
    const bool ok = pixels && stbi_write_png_to_func(zoe_stb_append, out, (int)image->width,
                                                     (int)image->height, channels, pixels, 0);
    zoe_arena_destroy(&scratch);
    return (ok && !out->failed) || zoe_fail_memory(error);
}

#include "formats/image/image.h"

#include "core/maths.h"

#include <png.h>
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
    if (channels == 4)
        return image->texels;
    uint8_t *pixels = zoe_arena_take(scratch, image->width * image->height, (size_t)channels);
    uint8_t *next = pixels;
    for (uint32_t y = 0; pixels && y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++)
            for (int channel = 0; channel < channels; channel++)
                *next++ = (uint8_t)zoe_color_channel(zoe_image_at(image, x, y), channel);
    return pixels;
}

/* stb cannot write a palette, so this is libpng. Unused transparent entries at the end are left
 * out. */
static bool encode_indexed(const zoe_image *image, zoe_buffer *out)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image->width,
                     .height = image->height,
                     .format = PNG_FORMAT_RGBA_COLORMAP,
                     .colormap_entries = 256};
    while (png.colormap_entries > 1 && image->palette[png.colormap_entries - 1] == 0)
        png.colormap_entries--;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        png.colormap_entries = ZOE_MAX(png.colormap_entries, image->indices[i] + 1u);
    zoe_arena scratch = zoe_arena_create(&out->arena->allocator);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    void *bytes = zoe_arena_take(&scratch, size, 1);
    const bool ok = bytes && png_image_write_to_memory(&png, bytes, &size, 0, image->indices, 0,
                                                       image->palette);
    if (ok)
        zoe_buffer_add(out, bytes, size);
    zoe_arena_destroy(&scratch);
    return ok && !out->failed;
}

bool zoe_png_encode(const zoe_image *image, zoe_buffer *out, zoe_error *error)
{
    if (!image->texels)
        return encode_indexed(image, out) || zoe_fail_memory(error);
    const int channels = is_opaque(image) ? 3 : 4;
    zoe_arena scratch = zoe_arena_create(&out->arena->allocator);
    const void *pixels = interleave(image, channels, &scratch);
    const bool ok = pixels && stbi_write_png_to_func(zoe_stb_append, out, (int)image->width,
                                                     (int)image->height, channels, pixels, 0);
    zoe_arena_destroy(&scratch);
    return (ok && !out->failed) || zoe_fail_memory(error);
}

#include "formats/image.h"

#include "asset/limits.h"

#include <errno.h>
#include <limits.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>

bool zoe_image_measure(zoe_bytes bytes, zoe_image *image, zoe_error *error)
{
    int width, height, channels;
    if (bytes.size > INT_MAX ||
        !stbi_info_from_memory(bytes.data, (int)bytes.size, &width, &height, &channels))
        return zoe_fail(error, ZOE_UNSUPPORTED,
                        "not an image that can be read; save it as PNG, JPEG, TGA or BMP");
    /* A BMP that runs from the top has a negative height. */
    if ((unsigned)width > ZOE_MAX_IMAGE_SIDE || llabs(height) > ZOE_MAX_IMAGE_SIDE)
        return zoe_fail(error, ZOE_PAST_LIMIT, "the image is %d by %d, past the limit of %u a side",
                        width, height, ZOE_MAX_IMAGE_SIDE);
    *image = (zoe_image){(uint32_t)width, (uint32_t)abs(height)};
    return true;
}

bool zoe_image_decode(zoe_bytes bytes, zoe_arena *arena, zoe_image *image, zoe_error *error)
{
    if (!zoe_image_measure(bytes, image, error))
        return false;
    int width, height, channels;
    errno = 0;
    stbi_uc *pixels =
        stbi_load_from_memory(bytes.data, (int)bytes.size, &width, &height, &channels, 4);
    if (!pixels && errno == ENOMEM)
        return zoe_fail_memory(error);
    if (!pixels || width == 0 || height == 0) {
        stbi_image_free(pixels);
        return zoe_fail(error, ZOE_BAD_INPUT, "the image is damaged");
    }
    const size_t count = (size_t)width * (size_t)height;
    *image = (zoe_image){(uint32_t)width, (uint32_t)height,
                         zoe_arena_copy(arena, pixels, count, sizeof(zoe_color))};
    stbi_image_free(pixels);
    return image->texels || zoe_fail_memory(error);
}

static void append(void *out, void *data, int size)
{
    zoe_buffer_add(out, data, (size_t)size);
}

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
    const bool ok = pixels && stbi_write_png_to_func(append, out, (int)image->width,
                                                     (int)image->height, channels, pixels, 0);
    zoe_arena_destroy(&scratch);
    return (ok && !out->failed) || zoe_fail_memory(error);
}

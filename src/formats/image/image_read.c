/* stb's decoder is compiled here from the system's header, because that is the only way to give it
 * zeroed memory. Without that, a JPEG that lacks one of its tables is decoded with uninitialised
 * data, and may crash. */
#include "formats/image/image.h"

#include "asset/limits.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#ifndef __clang_analyzer__ /* the lint is for our own code */
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#define STBI_MALLOC(bytes) calloc(1, bytes)
#define STBI_REALLOC realloc
#define STBI_FREE free
#define STBI_NO_HDR
#define STBI_NO_PIC
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_NO_FAILURE_STRINGS
#pragma GCC diagnostic ignored "-Wunused-function" /* it declares one that it never defines */
#include <stb_image.h>

#ifdef ZOE_WEBP
#include <webp/decode.h>
#endif

static bool set_size(int width, int height, zoe_image *image, zoe_error *error)
{
    /* A top-down BMP has a negative height. */
    if ((unsigned)width > ZOE_MAX_IMAGE_SIDE || llabs(height) > ZOE_MAX_IMAGE_SIDE)
        return zoe_fail(error, ZOE_PAST_LIMIT, "the image is %d by %d, past the limit of %u a side",
                        width, height, ZOE_MAX_IMAGE_SIDE);
    *image = (zoe_image){(uint32_t)width, (uint32_t)abs(height)};
    return true;
}

static bool is_webp(zoe_bytes bytes)
{
    return zoe_bytes_start_with(bytes, "RIFF") && bytes.size >= 12 &&
           memcmp(bytes.data + 8, "WEBP", 4) == 0;
}

bool zoe_image_reads_webp(void)
{
#ifdef ZOE_WEBP
    return true;
#else
    return false;
#endif
}

/* With no arena, sets only the size. */
static bool read_webp(zoe_bytes bytes, zoe_arena *arena, zoe_image *image, zoe_error *error)
{
#ifdef ZOE_WEBP
    int width, height;
    if (!WebPGetInfo(bytes.data, bytes.size, &width, &height))
        return zoe_fail(error, ZOE_BAD_INPUT, "the image is damaged");
    if (!set_size(width, height, image, error))
        return false;
    if (!arena)
        return true;
    const size_t size = sizeof(zoe_color) * image->width * image->height;
    void *texels = zoe_arena_take(arena, size, 1);
    if (!texels)
        return zoe_fail_memory(error);
    image->texels = texels;
    return WebPDecodeRGBAInto(bytes.data, bytes.size, texels, size, 4 * width) ||
           zoe_fail(error, ZOE_BAD_INPUT, "the image is damaged, or is an animation");
#else
    (void)bytes, (void)arena, (void)image;
    return zoe_fail(error, ZOE_UNSUPPORTED,
                    "this build cannot read WebP; build it with libwebp-dev, or save it as PNG");
#endif
}

bool zoe_image_measure(zoe_bytes bytes, zoe_image *image, zoe_error *error)
{
    if (is_webp(bytes))
        return read_webp(bytes, NULL, image, error);
    int width, height, channels;
    if (bytes.size > INT_MAX ||
        !stbi_info_from_memory(bytes.data, (int)bytes.size, &width, &height, &channels))
        return zoe_fail(error, ZOE_UNSUPPORTED,
                        "not an image that can be read; save it as PNG, JPEG, TGA or BMP");
    /* stb 2.27 reads past the end of these. */
    if (bytes.data[0] == 'P' && stbi_is_16_bit_from_memory(bytes.data, (int)bytes.size))
        return zoe_fail(error, ZOE_UNSUPPORTED, "a PNM of 16 bits cannot be read; save it as PNG");
    return set_size(width, height, image, error);
}

bool zoe_image_decode(zoe_bytes bytes, zoe_arena *arena, zoe_image *image, zoe_error *error)
{
    if (is_webp(bytes))
        return read_webp(bytes, arena, image, error);
    if (!zoe_image_measure(bytes, image, error))
        return false;
    int width, height, channels;
    errno = 0;
    stbi_uc *pixels =
        stbi_load_from_memory(bytes.data, (int)bytes.size, &width, &height, &channels, 4);
    if (!pixels && errno == ENOMEM)
        return zoe_fail_memory(error);
    /* Callers rely on the measured size. stb parses the header with different code when it decodes,
     * so the size is checked again. */
    if (!pixels || width == 0 || height == 0 || (uint32_t)width != image->width ||
        (uint32_t)height != image->height) {
        stbi_image_free(pixels);
        return zoe_fail(error, ZOE_BAD_INPUT, "the image is damaged");
    }
    const size_t count = (size_t)width * (size_t)height;
    image->texels = zoe_arena_copy(arena, pixels, count, sizeof(zoe_color));
    stbi_image_free(pixels);
    return image->texels || zoe_fail_memory(error);
}

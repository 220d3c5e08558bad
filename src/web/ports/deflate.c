/* stb's writers, compiled from their header, and in place of zlib and libpng its compressor. The
 * files hold the same pixels as the desktop's, but are compressed differently. */
#include "web/ports/include/png.h"
#include "web/ports/include/zlib.h"

#include "formats/io/bytes.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

/* stb uses fixed Huffman codes, in which a byte takes at most nine bits. */
uLong compressBound(uLong size)
{
    return size + size / 8 + 64;
}

int compress(unsigned char *packed, uLongf *packed_size, const unsigned char *bytes, uLong size)
{
    int length = 0;
    unsigned char *result = stbi_zlib_compress((unsigned char *)bytes, (int)size, &length,
                                               stbi_write_png_compression_level);
    const bool ok = result && (uLong)length <= *packed_size;
    if (ok)
        memcpy(packed, result, *packed_size = (uLong)length);
    free(result);
    return ok ? Z_OK : Z_MEM_ERROR;
}

static void put_big_endian(uint8_t *at, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}

/* The chunk's data is already in place, 8 bytes after `at`. Returns where the next chunk begins. */
static uint8_t *close_chunk(uint8_t *at, const char type[4], uint32_t size)
{
    put_big_endian(at, size);
    memcpy(at + 4, type, 4);
    put_big_endian(at + 8 + size, stbiw__crc32(at + 4, (int)size + 4));
    return at + 12 + size;
}

static uint8_t *put_header(uint8_t *at, const png_image *image, const uint8_t *rgba)
{
    static const uint8_t signature[8] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    static const uint8_t eight_bits_indexed[5] = {8, 3};
    at = (uint8_t *)memcpy(at, signature, sizeof signature) + sizeof signature;
    put_big_endian(at + 8, image->width);
    put_big_endian(at + 12, image->height);
    memcpy(at + 16, eight_bits_indexed, sizeof eight_bits_indexed);
    at = close_chunk(at, "IHDR", 13);
    for (size_t i = 0; i < image->colormap_entries; i++)
        memcpy(at + 8 + 3 * i, rgba + 4 * i, 3);
    at = close_chunk(at, "PLTE", 3 * image->colormap_entries);
    for (size_t i = 0; i < image->colormap_entries; i++)
        at[8 + i] = rgba[4 * i + 3];
    return close_chunk(at, "tRNS", image->colormap_entries);
}

int png_image_write_to_memory(png_image *image, void *memory, png_alloc_size_t *size, int to_8_bits,
                              const void *indices, int32_t stride, const void *palette)
{
    (void)to_8_bits, (void)stride;
    const size_t width = image->width, row_bytes = 1 + width; /* each row starts with filter 0 */
    uint8_t *rows = calloc(image->height, row_bytes);
    for (size_t y = 0; rows && y < image->height; y++)
        memcpy(rows + y * row_bytes + 1, (const uint8_t *)indices + y * width, width);
    uint8_t *start = memory, *at = put_header(start, image, palette);
    uLongf packed = *size - (size_t)(at - start) - 24;
    const bool ok = rows && compress(at + 8, &packed, rows, image->height * row_bytes) == Z_OK;
    free(rows);
    if (ok)
        *size = (size_t)(close_chunk(close_chunk(at, "IDAT", (uint32_t)packed), "IEND", 0) - start);
    return ok;
}

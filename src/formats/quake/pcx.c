#include "formats/quake/pcx.h"

#include "asset/validate.h"

enum { HEADER_BYTES = 128, PALETTE_BYTES = 768, PALETTE_MARK = 12 };
enum { RUN = 0xc0, LONGEST_RUN = 0x3f }; /* a byte with both top bits set is a count */

typedef struct runs {
    zoe_cursor in;
    uint32_t left;
    uint8_t value;
} runs;

bool zoe_is_pcx(zoe_bytes bytes)
{
    return bytes.size >= HEADER_BYTES && bytes.data[0] == 10 && bytes.data[1] <= 5 &&
           bytes.data[2] == 1;
}

static uint8_t next_byte(runs *from)
{
    while (from->left == 0) {
        const uint8_t code = zoe_cursor_u8(&from->in);
        from->left = code >= RUN ? code & LONGEST_RUN : 1;
        from->value = code >= RUN ? zoe_cursor_u8(&from->in) : code;
    }
    from->left--;
    return from->value;
}

typedef struct layout {
    uint32_t width, height, planes, stride;
    size_t palette_bytes;
} layout;

static bool read_header(zoe_bytes bytes, layout *out, zoe_error *error)
{
    zoe_cursor header = {bytes, 3};
    const uint32_t bits = zoe_cursor_u8(&header);
    const uint32_t left = zoe_cursor_u16(&header), top = zoe_cursor_u16(&header);
    const uint32_t width = (zoe_cursor_u16(&header) - left + 1) & 0xffff;
    const uint32_t height = (zoe_cursor_u16(&header) - top + 1) & 0xffff;
    zoe_cursor_seek(&header, 65);
    const uint32_t planes = zoe_cursor_u8(&header), stride = zoe_cursor_u16(&header);
    *out = (layout){width, height, planes, stride, planes == 1 ? PALETTE_BYTES : 0};
    if (bits != 8 || (planes != 1 && planes != 3))
        return zoe_fail(error, ZOE_UNSUPPORTED, "a PCX must have 256 colours or 24 bits");
    if (!width || !height || stride < width || bytes.size < HEADER_BYTES + out->palette_bytes ||
        (uint64_t)stride * planes * height / LONGEST_RUN > bytes.size)
        return zoe_fail(error, ZOE_BAD_INPUT, "the PCX is damaged or cut short");
    return zoe_validate_count(ZOE_MAX(width, height), ZOE_MAX_IMAGE_SIDE, "texels along a side",
                              error);
}

bool zoe_pcx_measure(zoe_bytes bytes, zoe_image *image, zoe_error *error)
{
    layout pcx;
    const bool ok = read_header(bytes, &pcx, error);
    *image = (zoe_image){pcx.width, pcx.height};
    return ok;
}

bool zoe_pcx_decode(zoe_bytes bytes, zoe_arena *arena, zoe_image *image, zoe_error *error)
{
    layout pcx;
    if (!read_header(bytes, &pcx, error))
        return false;
    zoe_color *texels = ZOE_NEW(arena, zoe_color, (size_t)pcx.width * pcx.height);
    if (!texels)
        return zoe_fail_memory(error);

    const uint8_t *palette = bytes.data + bytes.size - pcx.palette_bytes;
    runs from = {{{bytes.data, bytes.size - pcx.palette_bytes}, HEADER_BYTES}};
    for (uint32_t row = 0; row < pcx.height * pcx.planes && !from.in.failed; row++) {
        zoe_color *line = texels + (size_t)(row / pcx.planes) * pcx.width;
        for (uint32_t x = 0; x < pcx.stride; x++) {
            const zoe_color value = next_byte(&from);
            if (x < pcx.width && pcx.planes == 1)
                line[x] =
                    ZOE_RGB(palette[3 * value], palette[3 * value + 1], palette[3 * value + 2]);
            else if (x < pcx.width)
                line[x] |= ZOE_BLACK | value << 8 * (row % pcx.planes);
        }
    }
    *image = (zoe_image){pcx.width, pcx.height, texels};
    return !from.in.failed || zoe_fail(error, ZOE_BAD_INPUT, "the PCX is cut short");
}

void zoe_pcx_encode(const zoe_image *image, zoe_buffer *out)
{
    zoe_buffer_add(out, (uint8_t[8]){10, 5, 1, 8}, 8); /* version 5, 8 bits, from (0, 0) */
    zoe_buffer_u16(out, (uint16_t)(image->width - 1));
    zoe_buffer_u16(out, (uint16_t)(image->height - 1));
    zoe_buffer_extend(out, 53);
    zoe_buffer_u8(out, 1);
    zoe_buffer_u16(out, (uint16_t)image->width);
    zoe_buffer_u16(out, 1); /* in colour */
    zoe_buffer_extend(out, 58);

    for (uint32_t y = 0; y < image->height; y++) {
        const uint8_t *line = image->indices + (size_t)y * image->width;
        for (uint32_t x = 0, run; x < image->width; x += run) {
            for (run = 1; run < LONGEST_RUN && x + run < image->width && line[x + run] == line[x];)
                run++;
            if (run > 1 || line[x] >= RUN)
                zoe_buffer_u8(out, (uint8_t)(RUN | run));
            zoe_buffer_u8(out, line[x]);
        }
    }
    zoe_buffer_u8(out, PALETTE_MARK);
    for (int i = 0; i < PALETTE_BYTES; i++)
        zoe_buffer_u8(out, (uint8_t)zoe_color_channel(image->palette[i / 3], i % 3));
}

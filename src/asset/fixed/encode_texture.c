/* Converts an image to RGB565, and then stores it in the fewest bits that lose nothing more. */
#include "asset/fixed/encoder.h"

uint16_t zoe_rgb565(zoe_color color)
{
    const uint32_t red = (zoe_color_channel(color, ZOE_RED) * 31 + 127) / 255;
    const uint32_t green = (zoe_color_channel(color, ZOE_GREEN) * 63 + 127) / 255;
    const uint32_t blue = (zoe_color_channel(color, ZOE_BLUE) * 31 + 127) / 255;
    return (uint16_t)(red << 11 | green << 5 | blue);
}

/* The device only repeats a texture. Mirrored repeat is therefore stored as two copies. */
static uint32_t stored_side(uint32_t side, zoe_wrap wrap)
{
    uint32_t power = 2;
    while (power < side * (wrap == ZOE_WRAP_MIRROR ? 2 : 1) && power < ZOE_FIXED_MAX_TEXTURE_SIDE)
        power *= 2;
    return power;
}

static uint32_t source_texel(uint32_t at, uint32_t stored, uint32_t side, bool mirrored)
{
    const uint32_t texel = (2 * at + 1) * side * (mirrored ? 2 : 1) / (2 * stored);
    return texel < side ? texel : 2 * side - 1 - texel;
}

static uint16_t convert(zoe_color texel, const zoe_material *material)
{
    const zoe_color color = zoe_color_mul(texel, material->color);
    const uint32_t cutoff = material->blend == ZOE_BLEND_OPAQUE ? 0
                            : material->blend == ZOE_BLEND_MASK
                                ? material->cutoff
                                : zoe_color_channel(material->color, ZOE_ALPHA) / 2;
    const uint16_t rgb565 = zoe_rgb565(color);
    return zoe_color_channel(color, ZOE_ALPHA) < cutoff ? ZOE_COLOR_KEY
           : rgb565 == ZOE_COLOR_KEY                    ? ZOE_COLOR_KEY - 1
                                                        : rgb565;
}

/* Replaces the texels by indices if there are at most 256 colours. */
static void add_palette(zoe_encoder *e, const uint16_t *texels, size_t count, bool key_first,
                        zoe_fixed_texture *texture)
{
    zoe_arena *arena = &e->draft.arena;
    uint16_t *places = ZOE_NEW(arena, uint16_t, 1 << 16); /* one more than each colour's index */
    uint32_t *palette = ZOE_NEW(arena, uint32_t, 256), colors = 0;
    if (places && palette && key_first) {
        palette[colors++] = ZOE_SPREAD_TRANSPARENT;
        places[ZOE_COLOR_KEY] = 1;
    }
    for (size_t i = 0; places && palette && i < count; i++) {
        if (places[texels[i]])
            continue;
        if (colors == 256)
            return;
        palette[colors++] = zoe_fixed_texel(texels, NULL, 16, (uint32_t)i);
        places[texels[i]] = (uint16_t)colors;
    }
    const uint32_t bits = colors <= 16 ? 4 : 8;
    const size_t bytes = (count * bits + 7) / 8;
    uint8_t *indices = ZOE_NEW(arena, uint8_t, bytes);
    if (!places || !palette || !indices)
        return;
    for (size_t i = 0; i < count; i++)
        indices[i * bits / 8] |= (uint8_t)((places[texels[i]] - 1) << i * bits % 8);
    texture->bits = bits;
    texture->texels = zoe_encoder_add(e, indices, bytes);
    texture->palette = zoe_encoder_add(e, palette, sizeof *palette << bits);
}

zoe_fixed_texture zoe_encode_texture(zoe_encoder *e, const zoe_image *image,
                                     const zoe_material *material, bool repeats, bool *cuts_out)
{
    const uint32_t width = repeats ? stored_side(image->width, material->wrap_u) : image->width;
    const uint32_t height = repeats ? stored_side(image->height, material->wrap_v) : image->height;
    const size_t count = (size_t)width * height;
    zoe_fixed_texture texture = {(uint16_t)width, (uint16_t)height, 16};
    uint16_t *texels = ZOE_TAKE(&e->draft.arena, uint16_t, count), *next = texels;
    if (!texels)
        return texture;
    for (uint32_t y = 0; y < height; y++) {
        const uint32_t row =
            source_texel(y, height, image->height, repeats && material->wrap_v == ZOE_WRAP_MIRROR);
        for (uint32_t x = 0; x < width; x++, next++) {
            const uint32_t column = source_texel(x, width, image->width,
                                                 repeats && material->wrap_u == ZOE_WRAP_MIRROR);
            *next = convert(zoe_image_at(image, column, row), material);
            *cuts_out |= *next == ZOE_COLOR_KEY;
        }
    }
    add_palette(e, texels, count, !repeats, &texture);
    if (texture.bits == 16)
        texture.texels = zoe_encoder_add(e, texels, count * sizeof *texels);
    return texture;
}

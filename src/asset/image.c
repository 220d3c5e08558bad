#include "asset/image.h"

#include "core/maths.h"

static uint32_t to_byte(float value)
{
    return (uint32_t)(zoe_clamp(value, 0, 1) * 255 + 0.5f);
}

zoe_color zoe_color_from_floats(float red, float green, float blue, float alpha)
{
    return ZOE_RGBA(to_byte(red), to_byte(green), to_byte(blue), to_byte(alpha));
}

zoe_color zoe_color_lerp(zoe_color from, zoe_color to, float t)
{
    const uint32_t share = to_byte(t);
    zoe_color result = 0;
    for (int c = 0; c < 4; c++) {
        const uint32_t sum =
            zoe_color_channel(from, c) * (255 - share) + zoe_color_channel(to, c) * share;
        result |= (sum + 127) / 255 << 8 * c;
    }
    return result;
}

zoe_color zoe_color_mul(zoe_color a, zoe_color b)
{
    zoe_color result = 0;
    for (int c = 0; c < 4; c++)
        result |= (zoe_color_channel(a, c) * zoe_color_channel(b, c) + 127) / 255 << 8 * c;
    return result;
}

/* This adds two channels at a time. The empty byte above each one takes the carry. */
static zoe_color mean_of_four(const zoe_color colors[4])
{
    uint32_t even = 0x00020002, odd = 0x00020002;
    for (int i = 0; i < 4; i++) {
        even += colors[i] & 0x00ff00ff;
        odd += colors[i] >> 8 & 0x00ff00ff;
    }
    return (even >> 2 & 0x00ff00ff) | (odd << 6 & 0xff00ff00);
}

/* Gives each clear texel the mean colour of the visible ones round it. They wrap, as a texture may.
 */
static void bleed_colors(zoe_color *texels, uint32_t width, uint32_t height)
{
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++) {
            zoe_color *texel = &texels[(size_t)y * width + x];
            uint32_t sums[3] = {0}, count = 0;
            for (uint32_t i = 0; *texel >> 24 == 0 && i < 9; i++) {
                const zoe_color beside =
                    texels[(size_t)((y + height - 1 + i / 3) % height) * width +
                           (x + width - 1 + i % 3) % width];
                for (int c = 0; beside >> 24 && c < 3; c++)
                    sums[c] += zoe_color_channel(beside, c);
                count += beside >> 24 != 0;
            }
            if (count)
                *texel = ZOE_RGBA(sums[0] / count, sums[1] / count, sums[2] / count, 0);
        }
}

static bool add_mipmaps(zoe_image *image, bool bleed, zoe_arena *arena)
{
    while (image->width > 1 || image->height > 1) {
        const uint32_t width = (image->width + 1) / 2, height = (image->height + 1) / 2;
        zoe_image *half = ZOE_NEW(arena, zoe_image, 1);
        zoe_color *texels = ZOE_TAKE(arena, zoe_color, (size_t)width * height);
        if (!half || !texels)
            return false;
        *half = (zoe_image){.width = width, .height = height, .texels = texels};
        zoe_color *next = texels;
        for (uint32_t y = 0; y < image->height; y += 2) {
            const uint32_t below = ZOE_MIN(y + 1, image->height - 1);
            for (uint32_t x = 0; x < image->width; x += 2) {
                const uint32_t right = ZOE_MIN(x + 1, image->width - 1);
                *next++ = mean_of_four((zoe_color[]){
                    zoe_image_at(image, x, y), zoe_image_at(image, right, y),
                    zoe_image_at(image, x, below), zoe_image_at(image, right, below)});
            }
        }
        if (bleed)
            bleed_colors(texels, width, height);
        image->half = half;
        image = half;
    }
    return true;
}

bool zoe_image_add_mipmaps(zoe_image *image, zoe_arena *arena)
{
    return add_mipmaps(image, false, arena);
}

bool zoe_image_add_cutout_mipmaps(zoe_image *image, zoe_color *texels, zoe_arena *arena)
{
    bleed_colors(texels, image->width, image->height);
    return add_mipmaps(image, true, arena);
}

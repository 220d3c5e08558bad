/* The worlds' textures, made by code. A colour here is red, green and blue from 0 to 1. */
#ifndef ZOE_DEMOS_WORLDS_ART_H
#define ZOE_DEMOS_WORLDS_ART_H

#include "asset/image.h"
#include "core/maths.h"

static inline float zoe_fraction(float value)
{
    return value - floorf(value);
}

/* From 0xRRGGBB. */
static inline zoe_vec3 zoe_rgb(uint32_t hex)
{
    return zoe_vec3_scale(
        (zoe_vec3){(float)(hex >> 16), (float)(hex >> 8 & 255), (float)(hex & 255)}, 1.0f / 255);
}

static inline zoe_vec3 zoe_rgb_mul(zoe_vec3 a, zoe_vec3 b)
{
    return (zoe_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline uint32_t zoe_channel_byte(float value)
{
    return (uint32_t)zoe_clamp(255 * value, 0, 255);
}

static inline zoe_color zoe_rgb_pack(zoe_vec3 rgb)
{
    return ZOE_RGB(zoe_channel_byte(rgb.x), zoe_channel_byte(rgb.y), zoe_channel_byte(rgb.z));
}

/* As 0xRRGGBBAA, for the public header. */
static inline uint32_t zoe_rgb_public(zoe_vec3 rgb)
{
    return __builtin_bswap32(zoe_rgb_pack(rgb));
}

/* A fixed random number from 0 to 1 for each pair of whole numbers. */
float zoe_cell_random(int32_t x, int32_t y);

/* Value noise from 0 to 1. It repeats when u or v grows by 1. The first octave has `cells` bumps
 * each way, which must be a power of two. Each further octave has twice as many, half as high. */
float zoe_noise(float u, float v, int32_t cells, int octaves);

typedef enum zoe_pattern {
    ZOE_BLUE_STONE,
    ZOE_RED_BRICK,
    ZOE_BANNER,
    ZOE_PLANKS,
    ZOE_MOSSY_STONE,
    ZOE_SANDSTONE,
    ZOE_FLAGSTONES,
    ZOE_COBBLES,
    ZOE_ROOF_TILES,
    ZOE_METAL_PLATES,
    ZOE_PATTERN_COUNT
} zoe_pattern;

/* Every pattern repeats when u or v grows by 1. v runs downward. */
zoe_vec3 zoe_pattern_at(zoe_pattern pattern, float u, float v);

#define ZOE_TEXTURE_SIDE 64

typedef struct zoe_texture_set {
    zoe_vec3 texels[ZOE_PATTERN_COUNT][ZOE_TEXTURE_SIDE][ZOE_TEXTURE_SIDE];
} zoe_texture_set;

/* Samples every pattern once, for renderers that cannot afford to do so for each pixel. */
void zoe_texture_set_paint(zoe_texture_set *set);

static inline zoe_vec3 zoe_texel_at(const zoe_texture_set *set, zoe_pattern pattern, float u,
                                    float v)
{
    const int32_t x = (int32_t)floorf(u * ZOE_TEXTURE_SIDE) & (ZOE_TEXTURE_SIDE - 1);
    const int32_t y = (int32_t)floorf(v * ZOE_TEXTURE_SIDE) & (ZOE_TEXTURE_SIDE - 1);
    return set->texels[pattern][y][x];
}

#endif

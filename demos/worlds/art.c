#include "demos/worlds/art.h"

#include "core/hash.h"

float zoe_cell_random(int32_t x, int32_t y)
{
    const uint64_t hash = zoe_hash(zoe_hash(zoe_hash(7, (uint32_t)x), (uint32_t)y), 0);
    return (float)(uint32_t)(hash >> 40) * 0x1p-24f;
}

float zoe_noise(float u, float v, int32_t cells, int octaves)
{
    float sum = 0, total = 0, height = 1;
    for (int octave = 0; octave < octaves; octave++, cells *= 2) {
        const float x = zoe_fraction(u) * (float)cells, y = zoe_fraction(v) * (float)cells;
        const int32_t column = (int32_t)x, row = (int32_t)y, wrap = cells - 1;
        const float across = zoe_smoothstep(0, 1, x - (float)column);
        float rows[2];
        for (int32_t i = 0; i < 2; i++)
            rows[i] =
                zoe_lerp(zoe_cell_random(column & wrap, cells + ((row + i) & wrap)),
                         zoe_cell_random((column + 1) & wrap, cells + ((row + i) & wrap)), across);
        sum += height * zoe_lerp(rows[0], rows[1], zoe_smoothstep(0, 1, y - (float)row));
        total += height;
        height /= 2;
    }
    return sum / total;
}

/* Rows of blocks, each with its own colour between `first` and `second`. */
typedef struct masonry {
    int32_t columns, rows;
    float stagger; /* how far each row is shifted, in blocks */
    float joint;   /* half the width of the gaps */
    float wobble;  /* how uneven the edges are */
    uint32_t first, second, mortar;
} masonry;

static zoe_vec3 masonry_at(const masonry *wall, float u, float v)
{
    const float rough = zoe_noise(u, v, 8, 2);
    const float y = zoe_fraction(v) * (float)wall->rows, row = floorf(y);
    const float x = zoe_fraction(u) * (float)wall->columns + wall->stagger * row;
    const float left = zoe_fraction(x) / (float)wall->columns, top = (y - row) / (float)wall->rows;
    const float right = 1 / (float)wall->columns - left, bottom = 1 / (float)wall->rows - top;
    const float joint = wall->joint + wall->wobble * (rough - 0.5f);
    const float to_lit_edge = zoe_min(left, top), to_dark_edge = zoe_min(right, bottom);
    const float to_corner = zoe_min(left, right) + zoe_min(top, bottom);
    if (zoe_min(to_lit_edge, to_dark_edge) < joint || to_corner < 2 * joint + wall->wobble)
        return zoe_rgb(wall->mortar);
    const float choice = zoe_cell_random((int32_t)x % wall->columns, (int32_t)row);
    const float bevel = to_lit_edge < joint + 0.018f    ? 1.22f
                        : to_dark_edge < joint + 0.018f ? 0.78f
                        : rough > 0.6f                  ? 0.92f
                                                        : 1;
    return zoe_vec3_scale(zoe_vec3_lerp(zoe_rgb(wall->first), zoe_rgb(wall->second), choice),
                          bevel);
}

/* A cloth with a golden sun, which hangs from a rod. */
static zoe_vec3 banner_at(zoe_vec3 wall, float u, float v)
{
    const float across = fabsf(zoe_fraction(u) - 0.5f), down = zoe_fraction(v);
    const float inside = zoe_min(0.25f - across, 0.9f - 0.6f * across - down);
    if (fabsf(down - 0.1f) < 0.02f && across < 0.32f)
        return zoe_rgb(down < 0.1f ? 0xffe08a : 0xa87020);
    if (down < 0.1f || inside < -0.03f)
        return wall;
    if (inside < 0)
        return zoe_vec3_scale(wall, 0.55f);
    const float radius = sqrtf(across * across + (down - 0.42f) * (down - 0.42f));
    const float rays = zoe_cos(8 * zoe_atan2(across, down - 0.42f));
    const bool gold =
        inside < 0.03f || radius < 0.065f || (radius > 0.09f && radius < 0.115f + 0.055f * rays);
    const float fold = zoe_sin(50 * zoe_fraction(u)) > 0.4f ? 0.86f : 1;
    return zoe_vec3_scale(zoe_rgb(gold ? 0xffc850 : 0xb82838), fold);
}

zoe_vec3 zoe_pattern_at(zoe_pattern pattern, float u, float v)
{
    static const masonry walls[ZOE_PATTERN_COUNT] = {
        [ZOE_BLUE_STONE] = {3, 4, 0.5f, 0.012f, 0.03f, 0x44609c, 0x6888bc, 0x1c2440},
        [ZOE_RED_BRICK] = {4, 8, 0.5f, 0.009f, 0, 0x9c4430, 0xc87048, 0x4c3430},
        [ZOE_BANNER] = {3, 4, 0.5f, 0.012f, 0.03f, 0x44609c, 0x6888bc, 0x1c2440},
        [ZOE_PLANKS] = {5, 1, 0, 0.009f, 0, 0x80522c, 0xac7840, 0x342010},
        [ZOE_MOSSY_STONE] = {3, 4, 0.5f, 0.012f, 0.04f, 0x787c7c, 0xa4a498, 0x303830},
        [ZOE_SANDSTONE] = {2, 4, 0.5f, 0.009f, 0.012f, 0xa08868, 0xc4ac84, 0x54442c},
        [ZOE_FLAGSTONES] = {2, 2, 0, 0.009f, 0.012f, 0x77706c, 0x9c948c, 0x484440},
        [ZOE_COBBLES] = {4, 6, 0.5f, 0.01f, 0.035f, 0x8c8488, 0xbcac9c, 0x544c50},
        [ZOE_ROOF_TILES] = {6, 4, 0.5f, 0.008f, 0.02f, 0xa84838, 0xd07050, 0x582420},
        [ZOE_METAL_PLATES] = {2, 2, 0, 0.012f, 0, 0x68706c, 0x888878, 0x242824},
    };
    const zoe_vec3 color = masonry_at(&walls[pattern], u, v);
    switch (pattern) {
    case ZOE_BANNER:
        return banner_at(color, u, v);
    case ZOE_PLANKS: /* with two iron bands */
        if (fabsf(zoe_fraction(2 * v) - 0.5f) > 0.06f)
            return zoe_vec3_scale(color, zoe_noise(8 * u, v, 4, 1) > 0.6f ? 0.86f : 1);
        return zoe_rgb(fabsf(zoe_fraction(5 * u) - 0.5f) < 0.1f ? 0xa0a4b0 : 0x40424c);
    case ZOE_MOSSY_STONE:
        return zoe_noise(u, v, 4, 3) + 0.45f * zoe_fraction(v) > 0.86f
                   ? zoe_rgb_mul(color, zoe_rgb(0x98e068))
                   : color;
    case ZOE_METAL_PLATES: { /* with a rivet in each corner */
        const float x = fabsf(zoe_fraction(2 * u) - 0.5f), y = fabsf(zoe_fraction(2 * v) - 0.5f);
        return fabsf(x - 0.36f) + fabsf(y - 0.36f) < 0.05f ? zoe_rgb(0xc8c8b8) : color;
    }
    default:
        return color;
    }
}

void zoe_texture_set_paint(zoe_texture_set *set)
{
    for (int pattern = 0; pattern < ZOE_PATTERN_COUNT; pattern++)
        for (int y = 0; y < ZOE_TEXTURE_SIDE; y++)
            for (int x = 0; x < ZOE_TEXTURE_SIDE; x++)
                set->texels[pattern][y][x] =
                    zoe_pattern_at((zoe_pattern)pattern, ((float)x + 0.5f) / ZOE_TEXTURE_SIDE,
                                   ((float)y + 0.5f) / ZOE_TEXTURE_SIDE);
}

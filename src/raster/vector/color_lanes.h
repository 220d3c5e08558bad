/* Arithmetic on several colours at once. A colour is unpacked into two words: red and blue in one,
 * green and alpha in the other. Each channel then has 16 bits, which is enough for the product of
 * two bytes. */
#ifndef ZOE_RASTER_VECTOR_COLOR_LANES_H
#define ZOE_RASTER_VECTOR_COLOR_LANES_H

#include "asset/image.h"
#include "core/lanes.h"

typedef struct zoe_spread {
    zoe_halves red_blue, green_alpha;
} zoe_spread;

ZOE_INLINE zoe_ints zoe_byte(zoe_words words, int byte)
{
    return (zoe_ints)(words >> 8 * byte & 255);
}

ZOE_INLINE zoe_words zoe_pack_bytes(zoe_ints red, zoe_ints green, zoe_ints blue, zoe_ints alpha)
{
    return (zoe_words)red | (zoe_words)green << 8 | (zoe_words)blue << 16 | (zoe_words)alpha << 24;
}

/* zoe_color_cell(), for each lane. */
ZOE_INLINE zoe_ints zoe_color_cells(zoe_words colors)
{
    return (zoe_ints)((colors >> 3 & 31) | (colors >> 6 & 31 << 5) | (colors >> 9 & 31 << 10));
}

ZOE_INLINE zoe_halves zoe_pair(zoe_ints low, zoe_ints high)
{
    return (zoe_halves)(((zoe_words)low & 0xffff) | (zoe_words)high << 16);
}

ZOE_INLINE zoe_spread zoe_spread_out(zoe_words colors)
{
    return (zoe_spread){(zoe_halves)colors & 255, (zoe_halves)colors >> 8};
}

ZOE_INLINE zoe_words zoe_spread_pack(zoe_spread color)
{
    return (zoe_words)(color.red_blue | color.green_alpha << 8);
}

/* Factors and weights run from 0 to 256, so a shift can replace the division, and both ends are
 * exact. */
ZOE_INLINE zoe_spread zoe_spread_mul(zoe_spread color, zoe_spread factor)
{
    return (zoe_spread){color.red_blue * factor.red_blue >> 8,
                        color.green_alpha * factor.green_alpha >> 8};
}

/* Copies a number below 65536 to both halves. */
ZOE_INLINE zoe_halves zoe_twice(zoe_ints value)
{
    return (zoe_halves)((zoe_words)value | (zoe_words)value << 16);
}

ZOE_INLINE zoe_spread zoe_spread_lerp(zoe_spread from, zoe_spread to, zoe_ints share)
{
    const zoe_halves t = zoe_twice(share), rest = 256 - t;
    return (zoe_spread){(from.red_blue * rest + to.red_blue * t) >> 8,
                        (from.green_alpha * rest + to.green_alpha * t) >> 8};
}

/* Returns a + b * sign, with each channel clamped to a byte. */
ZOE_INLINE zoe_spread zoe_spread_add(zoe_spread a, zoe_spread b, int sign)
{
    return (zoe_spread){zoe_halves_clamp(a.red_blue + b.red_blue * (uint16_t)sign, 255),
                        zoe_halves_clamp(a.green_alpha + b.green_alpha * (uint16_t)sign, 255)};
}

#endif

/* A font of the system's, through stb_truetype, for the Chinese, Japanese and Korean characters
 * that our own font lacks. The environment variable ZOETROPE_FONT can name another. */
#ifndef ZOE_FORMATS_IO_SYSTEM_FONT_H
#define ZOE_FORMATS_IO_SYSTEM_FONT_H

#include "core/arena.h"

typedef struct zoe_system_font zoe_system_font;

/* Whether a character is one of those. Each is as wide as the font's size. */
static inline bool zoe_is_full_width(uint32_t code)
{
    return (code >= 0x2e80 && code <= 0x9fff) || (code >= 0xac00 && code <= 0xd7af) ||
           (code >= 0xf900 && code <= 0xfaff) || (code >= 0xff01 && code <= 0xff60) ||
           (code >= 0x20000 && code <= 0x3ffff);
}

/* Reads the first font that is installed, which may take 20 MB. NULL if there is none. */
const zoe_system_font *zoe_system_font_open(zoe_arena *arena);

/* One byte of coverage for each pixel. */
typedef struct zoe_glyph_image {
    int32_t left, top; /* of its corner, right of and below the start of the baseline */
    int32_t width, height;
    uint8_t *coverage;
} zoe_glyph_image;

/* Draws into a zeroed image. False if the font is NULL or lacks the character. */
bool zoe_system_font_draw(const zoe_system_font *font, uint32_t code, float size_pixels,
                          const zoe_glyph_image *image);

#endif

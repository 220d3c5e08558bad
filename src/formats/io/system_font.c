#include "formats/io/system_font.h"

#ifdef __wasi__ /* a page has no font files */

const zoe_system_font *zoe_system_font_open(zoe_arena *arena)
{
    (void)arena;
    return NULL;
}

bool zoe_system_font_draw(const zoe_system_font *font, uint32_t code, float size_pixels,
                          const zoe_glyph_image *image)
{
    (void)font, (void)code, (void)size_pixels, (void)image;
    return false;
}

#else

#include "formats/io/file.h"

#include <stb_truetype.h>
#include <stdlib.h>

struct zoe_system_font {
    stbtt_fontinfo info;
};

static const char *const paths[] = {
#if defined(_WIN32)
    "C:/Windows/Fonts/msyh.ttc",
    "C:/Windows/Fonts/YuGothM.ttc",
    "C:/Windows/Fonts/msgothic.ttc",
    "C:/Windows/Fonts/simsun.ttc",
#elif defined(__APPLE__)
    "/System/Library/Fonts/Hiragino Sans GB.ttc",
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
#else
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
    "/usr/share/fonts/truetype/wqy/wqy-zenhei.ttc",
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
    "/usr/share/fonts/truetype/fonts-japanese-gothic.ttf",
#endif
};

/* stb_truetype trusts the file, so a model must never choose it. */
static bool open_font(const char *path, zoe_arena *arena, zoe_system_font *font)
{
    enum { SHORTEST_FONT = 1024 };
    zoe_bytes file;
    if (!path || !zoe_file_read(path, arena, &file, &(zoe_error){0}) || file.size < SHORTEST_FONT)
        return false;
    const int offset = stbtt_GetFontOffsetForIndex(file.data, 0);
    return offset >= 0 && stbtt_InitFont(&font->info, file.data, offset);
}

const zoe_system_font *zoe_system_font_open(zoe_arena *arena)
{
    zoe_system_font *font = ZOE_NEW(arena, zoe_system_font, 1);
    bool found = font && open_font(getenv("ZOETROPE_FONT"), arena, font);
    for (size_t i = 0; font && !found && i < ZOE_COUNT(paths); i++)
        found = open_font(paths[i], arena, font);
    return found ? font : NULL;
}

bool zoe_system_font_draw(const zoe_system_font *font, uint32_t code, float size_pixels,
                          const zoe_glyph_image *image)
{
    const int glyph = font ? stbtt_FindGlyphIndex(&font->info, (int)code) : 0;
    if (!glyph)
        return false;
    const float scale = stbtt_ScaleForMappingEmToPixels(&font->info, size_pixels);
    int left, top, right, bottom;
    stbtt_GetGlyphBitmapBox(&font->info, glyph, scale, scale, &left, &top, &right, &bottom);
    const int x = left - image->left, y = top - image->top;
    if (x < 0 || y < 0 || right - image->left > image->width || bottom - image->top > image->height)
        return false;
    stbtt_MakeGlyphBitmap(&font->info, image->coverage + y * image->width + x, right - left,
                          bottom - top, image->width, scale, scale, glyph);
    return true;
}

#endif

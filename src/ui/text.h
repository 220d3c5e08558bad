/* UTF-8 text in our own font. It has ASCII, the accented letters of western Europe, and
 * ° ± µ · × – — ’ “ ” … ← → − ✓ ⁻ ¹ ² ³; any other character is drawn as a small box. */
#ifndef ZOE_UI_TEXT_H
#define ZOE_UI_TEXT_H

#include "core/error.h"
#include "ui/canvas.h"

typedef enum zoe_align { ZOE_LEFT, ZOE_CENTRE, ZOE_RIGHT } zoe_align;

typedef struct zoe_pen {
    float size; /* in points; capitals are 0.7 of it, and all digits are equally wide */
    zoe_color color;
    bool bold;
    zoe_align align;
} zoe_pen;

static inline zoe_pen zoe_pen_aligned(zoe_pen pen, zoe_align align)
{
    pen.align = align;
    return pen;
}

static inline zoe_pen zoe_pen_colored(zoe_pen pen, zoe_color color)
{
    pen.color = color;
    return pen;
}

static inline float zoe_line_height(zoe_pen pen)
{
    return pen.size * 1.35f;
}

float zoe_text_width(zoe_pen pen, const char *text);

/* One line, midway down the rectangle, ending in "…" if it is too long. Gives its width. */
float zoe_draw_text(const zoe_canvas *canvas, zoe_rect rect, zoe_pen pen, const char *text);
float zoe_draw_textf(const zoe_canvas *canvas, zoe_rect rect, zoe_pen pen, const char *format, ...)
    ZOE_PRINTF(4);

/* Lines from the top of the rectangle, broken at spaces and at '\n'. Gives their height; with no
 * canvas it only measures. */
float zoe_draw_paragraph(const zoe_canvas *canvas, zoe_rect rect, zoe_pen pen, const char *text);

/* Text on a dark plate, to be read over a scene. The pen's alignment says which side is at `at`. */
void zoe_draw_tag(const zoe_canvas *canvas, zoe_vec2 at, zoe_pen pen, const char *text);

/* Keeps the letters that have been drawn at each size. */
typedef struct zoe_glyph_cache zoe_glyph_cache;
zoe_glyph_cache *zoe_glyph_cache_create(zoe_arena *arena); /* NULL when out of memory */

/* Returns false if any character would be drawn as a box. */
bool zoe_can_draw_text(const char *text);

#endif

/* The font is the path of a round pen, so it is small, needs no file, and has any size or weight.
 * Units are hundredths of the size. Heights are of the pen's centre: 0 on the baseline, 50 atop a
 * small letter and 70 atop a capital. */
#ifndef ZOE_UI_FONT_H
#define ZOE_UI_FONT_H

#include "core/maths.h"

#define ZOE_FONT_SMALL_HEIGHT 50.0f
#define ZOE_FONT_CAPITAL_HEIGHT 70.0f
#define ZOE_MAX_STROKES 96u

typedef struct zoe_pen_stroke {
    zoe_vec2 from, to; /* the same point for a dot */
} zoe_pen_stroke;

bool zoe_font_has(uint32_t code);

/* A code point that the font lacks is a box. */
float zoe_font_advance(uint32_t code);
uint32_t zoe_font_strokes(uint32_t code, zoe_pen_stroke strokes[ZOE_MAX_STROKES]);

#endif

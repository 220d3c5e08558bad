/* The colours and type sizes that every show shares. Each technique keeps one colour throughout. */
#ifndef ZOE_UI_THEME_H
#define ZOE_UI_THEME_H

#include "asset/technique.h"
#include "ui/text.h"

#define ZOE_BACKDROP ZOE_RGB(16, 18, 27)
#define ZOE_CARD ZOE_RGB(27, 31, 45)
#define ZOE_GROOVE ZOE_RGB(49, 55, 77) /* tracks, rules and buttons */
#define ZOE_SKY ZOE_RGB(44, 52, 78)
#define ZOE_LIGHT_TILE ZOE_RGB(112, 126, 166) /* of a floor */
#define ZOE_DARK_TILE ZOE_RGB(96, 109, 148)
#define ZOE_INK ZOE_RGB(240, 242, 248)
#define ZOE_SOFT_INK ZOE_RGB(163, 172, 196)

#define ZOE_AMBER ZOE_RGB(255, 196, 84)
#define ZOE_CORAL ZOE_RGB(255, 128, 112)
#define ZOE_MINT ZOE_RGB(104, 220, 160)
#define ZOE_VIOLET ZOE_RGB(194, 156, 255)
#define ZOE_AZURE ZOE_RGB(100, 190, 255)

#define ZOE_ACCENT ZOE_AMBER
#define ZOE_GOOD ZOE_MINT
#define ZOE_BAD ZOE_CORAL

#define ZOE_TITLE_PEN ((zoe_pen){22, ZOE_INK, true})
#define ZOE_HEADING_PEN ((zoe_pen){16, ZOE_INK, true})
#define ZOE_CAPTION_PEN ((zoe_pen){17, ZOE_INK})
#define ZOE_BODY_PEN ((zoe_pen){14, ZOE_INK})
#define ZOE_NOTE_PEN ((zoe_pen){13, ZOE_SOFT_INK})

#define ZOE_GAP 8.0f    /* between cards */
#define ZOE_RADIUS 7.0f /* of their corners */

/* Blue at 0, through green and yellow, to red at 1. */
zoe_color zoe_heat_color(float heat);

/* A number as text. Sizes and times have three digits and a unit, such as "48.2 kB". */
typedef struct zoe_figure {
    char text[24];
} zoe_figure;

zoe_figure zoe_bytes_figure(size_t bytes);
zoe_figure zoe_time_figure(double microseconds);

/* With a true minus sign, which is left out only if the number rounds to zero. */
zoe_figure zoe_number_figure(float number, int decimals);

/* A card with a heading in `color` and, at its right, a note or NULL. Gives the rest of the card,
 * for a viewport or anything else. */
zoe_rect zoe_draw_card(const zoe_canvas *canvas, zoe_rect rect, const char *heading,
                       const char *note, zoe_color color);

/* A label and a figure over a bar that is filled by `share`, 0 to 1. About 26 points high. */
void zoe_draw_meter(const zoe_canvas *canvas, zoe_rect rect, const char *label, const char *figure,
                    float share, zoe_color color);

#endif

/* Flat drawing with smooth edges. Places and sizes are in points, from the top left; the canvas
 * knows how many pixels make a point, so one layout is sharp at any size. Colours blend by their
 * alpha, and everything is cut to the clip rectangle. */
#ifndef ZOE_UI_CANVAS_H
#define ZOE_UI_CANVAS_H

#include "core/maths.h"
#include "raster/picture.h"

typedef struct zoe_rect {
    float x, y, width, height;
} zoe_rect;

/* Whole pixels; `right` and `bottom` are one past the last. */
typedef struct zoe_area {
    int32_t left, top, right, bottom;
} zoe_area;

typedef struct zoe_canvas {
    zoe_picture picture; /* ZOE_RGBA8888 */
    float scale;         /* pixels to a point */
    zoe_area clip;
    struct zoe_glyph_cache *glyphs;
} zoe_canvas;

/* ---- Layout ---- */

/* Each takes a strip off one side of `rest`, and returns it. */
zoe_rect zoe_cut_left(zoe_rect *rest, float width);
zoe_rect zoe_cut_right(zoe_rect *rest, float width);
zoe_rect zoe_cut_top(zoe_rect *rest, float height);
zoe_rect zoe_cut_bottom(zoe_rect *rest, float height);

zoe_rect zoe_rect_inset(zoe_rect rect, float x, float y);

/* Cell `index` of a grid, counted along the rows. */
zoe_rect zoe_rect_cell(zoe_rect rect, uint32_t columns, uint32_t rows, float gap, uint32_t index);

/* (0, 0) is the top left and (1, 1) the bottom right. */
zoe_vec2 zoe_rect_point(zoe_rect rect, float across, float down);
bool zoe_rect_contains(zoe_rect rect, zoe_vec2 point);

/* ---- Drawing ---- */

static inline zoe_color zoe_faded(zoe_color color, float opacity)
{
    const float alpha = (float)zoe_color_channel(color, ZOE_ALPHA) * zoe_clamp(opacity, 0, 1);
    return (color & 0xffffff) | (zoe_color)(alpha + 0.5f) << 24;
}

static inline bool zoe_area_is_empty(zoe_area area)
{
    return area.right <= area.left || area.bottom <= area.top;
}

/* The pixels of a rectangle, before clipping. */
zoe_area zoe_canvas_area(const zoe_canvas *canvas, zoe_rect rect);

/* The same canvas, drawing only inside `rect`. */
zoe_canvas zoe_canvas_within(const zoe_canvas *canvas, zoe_rect rect);

/* Rectangles are moved to whole pixels; `radius` rounds the corners. */
void zoe_draw_box(const zoe_canvas *canvas, zoe_rect rect, float radius, zoe_color color);
void zoe_draw_outline(const zoe_canvas *canvas, zoe_rect rect, float radius, float thickness,
                      zoe_color color);

void zoe_draw_line(const zoe_canvas *canvas, zoe_vec2 from, zoe_vec2 to, float thickness,
                   zoe_color color);
void zoe_draw_arrow(const zoe_canvas *canvas, zoe_vec2 from, zoe_vec2 to, float thickness,
                    zoe_color color);
void zoe_draw_disc(const zoe_canvas *canvas, zoe_vec2 centre, float radius, zoe_color color);
void zoe_draw_ring(const zoe_canvas *canvas, zoe_vec2 centre, float radius, float thickness,
                   zoe_color color);
void zoe_draw_triangle(const zoe_canvas *canvas, zoe_vec2 a, zoe_vec2 b, zoe_vec2 c,
                       zoe_color color);

/* A curve through evenly spaced values, with `low` at the bottom and `high` at the top. */
void zoe_draw_graph(const zoe_canvas *canvas, zoe_rect rect, const float *values, uint32_t count,
                    float low, float high, zoe_color color);

/* Stretches the texels in `part` over the rectangle, unfiltered. */
void zoe_draw_image(const zoe_canvas *canvas, zoe_rect rect, const zoe_image *image, zoe_area part);

/* Rounds off a rectangle that has been filled, back to the colours that were behind its corners. */
typedef struct zoe_saved_corners {
    zoe_color behind[4];
} zoe_saved_corners;

zoe_saved_corners zoe_corners_save(const zoe_canvas *canvas, zoe_rect rect);
void zoe_corners_round(const zoe_canvas *canvas, zoe_rect rect, float radius,
                       zoe_saved_corners corners);

/* How much of the pixel centred there a line with round ends covers, 0 to 1. All in pixels. */
float zoe_stroke_coverage(zoe_vec2 pixel, zoe_vec2 from, zoe_vec2 to, float radius);

/* Lays a colour on so much of each pixel of a mask, 0 to 255, with its corner at pixel (x, y). */
void zoe_draw_mask(const zoe_canvas *canvas, int32_t x, int32_t y, const uint8_t *coverage,
                   int32_t width, int32_t height, zoe_color color);

#endif

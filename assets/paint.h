/* Paints textures from a few brush strokes. A chart is a rectangle of the texture that shows part
 * of a model from the front, the side or above, as Quake's skins did. Strokes use the model's
 * coordinates, in millimetres, so the paint matches the mesh wherever the chart is placed. */
#ifndef ZOE_ASSETS_PAINT_H
#define ZOE_ASSETS_PAINT_H

#include "asset/draft.h"

typedef enum zoe_brush {
    ZOE_BRUSH_BOX,   /* corners `a` and `b`, rounded by `radius` */
    ZOE_BRUSH_OVAL,  /* centre `a`, radii `b` */
    ZOE_BRUSH_LINE,  /* from `a` to `b`, `radius` to either side */
    ZOE_BRUSH_TAPER, /* a line that narrows to a point at `b` */
} zoe_brush;

typedef struct zoe_stroke {
    zoe_brush brush;
    zoe_color color;
    zoe_vec2 a, b;
    float radius;
    float blur; /* the width of the edge; never less than a texel */
} zoe_stroke;

/* Which two coordinates a chart shows: (x, y), (z, y) or (x, z). */
typedef enum zoe_chart_view { ZOE_FROM_FRONT, ZOE_FROM_SIDE, ZOE_FROM_ABOVE } zoe_chart_view;

typedef struct zoe_chart {
    uint32_t x, y, width, height; /* texels */
    zoe_chart_view view;
    zoe_vec2 low, high; /* what it shows, in millimetres */
    zoe_color ground;
    const zoe_stroke *strokes;
    size_t stroke_count;
} zoe_chart;

#define ZOE_STROKES(array) array, ZOE_COUNT(array)

/* Returns the texture position of a point of the model, in texels. */
zoe_vec2 zoe_chart_place(const zoe_chart *chart, zoe_vec3 point);

/* Gives the draft one texture, which the charts must cover, and one opaque material that shows it.
 * False when out of memory. */
bool zoe_paint_material(zoe_draft *draft, const char *name, uint32_t width, uint32_t height,
                        const zoe_chart *charts, size_t chart_count);

#endif

/* The two rasterizers of the `raster` lesson, on a small square screen that counts their work. */
#ifndef ZOE_DEMOS_LESSONS_PIXEL_GRID_H
#define ZOE_DEMOS_LESSONS_PIXEL_GRID_H

#include "ui/canvas.h"

/* Positions are whole numbers of subpixels. Pixel (x, y) has its centre at (x, y) times this. */
#define ZOE_GRID_SUBPIXELS 16
#define ZOE_GRID_MAX_SIDE 96

/* Which pixel centres that lie exactly on an edge a triangle draws. */
enum { ZOE_OWNS_TOP_LEFT, ZOE_OWNS_ALL_EDGES, ZOE_OWNS_NO_EDGES };

typedef struct zoe_grid_corner {
    int32_t x, y;
    float inverse_depth, u, v;
} zoe_grid_corner;

typedef struct zoe_pixel_grid {
    int32_t side;
    uint32_t rule; /* ZOE_OWNS_* */
    bool affine, depth_test;
    uint32_t budget; /* drawing stops after visiting this many pixels */
    uint32_t visited, written;
    zoe_color colors[ZOE_GRID_MAX_SIDE * ZOE_GRID_MAX_SIDE];
    float inverse_depths[ZOE_GRID_MAX_SIDE * ZOE_GRID_MAX_SIDE];
    uint8_t writes[ZOE_GRID_MAX_SIDE * ZOE_GRID_MAX_SIDE];
} zoe_pixel_grid;

void zoe_grid_clear(zoe_pixel_grid *screen, int32_t side);

/* Twice the area of a, b and the point. It is positive if they run clockwise on the screen. */
int64_t zoe_edge_function(zoe_grid_corner a, zoe_grid_corner b, int32_t x, int32_t y);

/* The pixels whose centres are in the triangle's bounding box. */
zoe_area zoe_grid_box(const zoe_pixel_grid *screen, const zoe_grid_corner t[3]);

/* A colour of 0 selects a chequered texture. */
void zoe_grid_fill_by_edge_functions(zoe_pixel_grid *screen, const zoe_grid_corner given[3],
                                     zoe_color color);

/* The triangle must lie on the screen. Only the budget applies. Returns the last row's span. */
zoe_area zoe_grid_fill_by_scanlines(zoe_pixel_grid *screen, const zoe_grid_corner t[3],
                                    zoe_color color);

#endif

#include "demos/lessons/pixel_grid.h"

#include "ui/theme.h"

enum { SUB = ZOE_GRID_SUBPIXELS };

void zoe_grid_clear(zoe_pixel_grid *screen, int32_t side)
{
    *screen = (zoe_pixel_grid){side, .budget = UINT32_MAX};
}

static void write_pixel(zoe_pixel_grid *screen, int32_t x, int32_t y, zoe_color color)
{
    const int32_t at = y * screen->side + x;
    screen->colors[at] = color;
    screen->writes[at] = (uint8_t)ZOE_MIN(screen->writes[at] + 1, UINT8_MAX);
    screen->written++;
}

int64_t zoe_edge_function(zoe_grid_corner a, zoe_grid_corner b, int32_t x, int32_t y)
{
    return (int64_t)(b.x - a.x) * (y - a.y) - (int64_t)(b.y - a.y) * (x - a.x);
}

static bool is_inside(uint32_t rule, zoe_grid_corner a, zoe_grid_corner b, int64_t edge)
{
    const bool top_or_left = b.y < a.y || (b.y == a.y && b.x > a.x);
    return edge ? edge > 0 : rule == ZOE_OWNS_TOP_LEFT ? top_or_left : rule == ZOE_OWNS_ALL_EDGES;
}

static int32_t divide_up(int32_t a, int32_t b)
{
    return a > 0 ? (a + b - 1) / b : a / b;
}

zoe_area zoe_grid_box(const zoe_pixel_grid *screen, const zoe_grid_corner t[3])
{
    const int32_t left = ZOE_MIN(t[0].x, ZOE_MIN(t[1].x, t[2].x)),
                  top = ZOE_MIN(t[0].y, ZOE_MIN(t[1].y, t[2].y));
    const int32_t right = ZOE_MAX(t[0].x, ZOE_MAX(t[1].x, t[2].x)),
                  bottom = ZOE_MAX(t[0].y, ZOE_MAX(t[1].y, t[2].y));
    return (zoe_area){ZOE_MAX(divide_up(left, SUB), 0), ZOE_MAX(divide_up(top, SUB), 0),
                      ZOE_MIN(divide_up(right + 1, SUB), screen->side),
                      ZOE_MIN(divide_up(bottom + 1, SUB), screen->side)};
}

/* u and v are linear in space, but not on the screen. u / depth and 1 / depth are, so interpolate
 * those and divide. */
static zoe_color chequers(const zoe_pixel_grid *screen, const zoe_grid_corner t[3],
                          const float weights[3])
{
    float u = 0, v = 0, total = 0;
    for (int i = 0; i < 3; i++) {
        const float weight = weights[i] * (screen->affine ? 1 : t[i].inverse_depth);
        u += weight * t[i].u;
        v += weight * t[i].v;
        total += weight;
    }
    return ((int32_t)(5.999f * u / total) + (int32_t)(5.999f * v / total)) & 1 ? ZOE_CORAL
                                                                               : ZOE_INK;
}

void zoe_grid_fill_by_edge_functions(zoe_pixel_grid *screen, const zoe_grid_corner given[3],
                                     zoe_color color)
{
    const bool clockwise = zoe_edge_function(given[0], given[1], given[2].x, given[2].y) > 0;
    const zoe_grid_corner t[3] = {given[0], given[clockwise ? 1 : 2], given[clockwise ? 2 : 1]};
    const int64_t area = zoe_edge_function(t[0], t[1], t[2].x, t[2].y);
    const zoe_area box = zoe_grid_box(screen, t);
    for (int32_t y = box.top; area && y < box.bottom; y++)
        for (int32_t x = box.left; x < box.right && screen->visited < screen->budget; x++) {
            screen->visited++;
            float weights[3], inverse_depth = 0;
            bool inside = true;
            for (int i = 0; i < 3; i++) {
                const zoe_grid_corner a = t[(i + 1) % 3], b = t[(i + 2) % 3];
                const int64_t edge = zoe_edge_function(a, b, x * SUB, y * SUB);
                inside = inside && is_inside(screen->rule, a, b, edge);
                weights[i] = (float)edge / (float)area; /* barycentric */
                inverse_depth += weights[i] * t[i].inverse_depth;
            }
            float *nearest = &screen->inverse_depths[y * screen->side + x];
            if (!inside || (screen->depth_test && inverse_depth <= *nearest))
                continue;
            *nearest = inverse_depth;
            write_pixel(screen, x, y, color ? color : chequers(screen, t, weights));
        }
}

/* Each row crosses two edges. Rounding both crossings up gives the top-left rule. A real walker
 * does not divide for each row: it adds the edge's slope to the previous crossing. */
zoe_area zoe_grid_fill_by_scanlines(zoe_pixel_grid *screen, const zoe_grid_corner t[3],
                                    zoe_color color)
{
    const zoe_area box = zoe_grid_box(screen, t);
    zoe_area span = {0};
    for (int32_t y = box.top; y < box.bottom && screen->visited < screen->budget; y++) {
        int32_t left = screen->side, right = 0;
        for (int i = 0; i < 3; i++) {
            const zoe_grid_corner p = t[i], q = t[(i + 1) % 3], a = p.y < q.y ? p : q,
                                  b = p.y < q.y ? q : p;
            if (y * SUB < a.y || y * SUB >= b.y)
                continue;
            const int32_t x =
                divide_up(a.x * (b.y - a.y) + (b.x - a.x) * (y * SUB - a.y), SUB * (b.y - a.y));
            left = ZOE_MIN(left, x);
            right = ZOE_MAX(right, x);
        }
        span = left < right ? (zoe_area){left, y, right, y + 1} : span;
        for (int32_t x = left; x < right && screen->visited < screen->budget;
             x++, screen->visited++)
            write_pixel(screen, x, y, color);
    }
    return span;
}

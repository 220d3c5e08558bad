/* Smooth edges come from distances: a pixel whose centre is d inside a shape's edge is covered by
 * d + 1/2, held between 0 and 1. That needs only sqrtf, so it is the same on every machine. */
#include "ui/canvas.h"

/* ---- Layout ---- */

zoe_rect zoe_cut_left(zoe_rect *rest, float width)
{
    const zoe_rect strip = {rest->x, rest->y, zoe_min(width, rest->width), rest->height};
    rest->x += strip.width;
    rest->width -= strip.width;
    return strip;
}

zoe_rect zoe_cut_right(zoe_rect *rest, float width)
{
    width = zoe_min(width, rest->width);
    rest->width -= width;
    return (zoe_rect){rest->x + rest->width, rest->y, width, rest->height};
}

zoe_rect zoe_cut_top(zoe_rect *rest, float height)
{
    const zoe_rect strip = {rest->x, rest->y, rest->width, zoe_min(height, rest->height)};
    rest->y += strip.height;
    rest->height -= strip.height;
    return strip;
}

zoe_rect zoe_cut_bottom(zoe_rect *rest, float height)
{
    height = zoe_min(height, rest->height);
    rest->height -= height;
    return (zoe_rect){rest->x, rest->y + rest->height, rest->width, height};
}

zoe_rect zoe_rect_inset(zoe_rect rect, float x, float y)
{
    return (zoe_rect){rect.x + x, rect.y + y, zoe_max(rect.width - 2 * x, 0),
                      zoe_max(rect.height - 2 * y, 0)};
}

zoe_rect zoe_rect_cell(zoe_rect rect, uint32_t columns, uint32_t rows, float gap, uint32_t index)
{
    const float across = (rect.width + gap) / (float)columns;
    const float down = (rect.height + gap) / (float)rows;
    const uint32_t column = index % columns, row = index / columns;
    return (zoe_rect){rect.x + across * (float)column, rect.y + down * (float)row,
                      zoe_max(across - gap, 0), zoe_max(down - gap, 0)};
}

zoe_vec2 zoe_rect_point(zoe_rect rect, float across, float down)
{
    return (zoe_vec2){rect.x + rect.width * across, rect.y + rect.height * down};
}

bool zoe_rect_contains(zoe_rect rect, zoe_vec2 point)
{
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

/* ---- Pixels ---- */

/* Anything may be asked for, even NaN; this keeps it in an integer's range. */
static int32_t whole(float pixels)
{
    return (int32_t)floorf(zoe_clamp(pixels, -1e6f, 1e6f));
}

static zoe_area overlap(zoe_area a, zoe_area b)
{
    return (zoe_area){ZOE_MAX(a.left, b.left), ZOE_MAX(a.top, b.top), ZOE_MIN(a.right, b.right),
                      ZOE_MIN(a.bottom, b.bottom)};
}

zoe_area zoe_canvas_area(const zoe_canvas *canvas, zoe_rect rect)
{
    const float scale = canvas->scale;
    return (zoe_area){whole(rect.x * scale + 0.5f), whole(rect.y * scale + 0.5f),
                      whole((rect.x + rect.width) * scale + 0.5f),
                      whole((rect.y + rect.height) * scale + 0.5f)};
}

zoe_canvas zoe_canvas_within(const zoe_canvas *canvas, zoe_rect rect)
{
    zoe_canvas inner = *canvas;
    inner.clip = overlap(canvas->clip, zoe_canvas_area(canvas, rect));
    return inner;
}

/* The visible pixels within `reach` of the box that has these two corners. */
static zoe_area around(const zoe_canvas *canvas, zoe_vec2 a, zoe_vec2 b, float reach)
{
    const zoe_area area = {whole(zoe_min(a.x, b.x) - reach), whole(zoe_min(a.y, b.y) - reach),
                           whole(zoe_max(a.x, b.x) + reach) + 1,
                           whole(zoe_max(a.y, b.y) + reach) + 1};
    return overlap(area, canvas->clip);
}

static zoe_vec2 in_pixels(const zoe_canvas *canvas, zoe_vec2 point)
{
    return (zoe_vec2){point.x * canvas->scale, point.y * canvas->scale};
}

static zoe_vec2 pixel_centre(int32_t x, int32_t y)
{
    return (zoe_vec2){(float)x + 0.5f, (float)y + 0.5f};
}

static zoe_color *row_of(const zoe_canvas *canvas, int32_t y)
{
    return zoe_picture_row(&canvas->picture, y);
}

/* Alpha times coverage is brought from 255 * 255 to 256 by 259 / 65536. Red and blue share one
 * multiplication. */
static void blend(zoe_color *pixel, zoe_color color, uint32_t coverage)
{
    const uint32_t over = (zoe_color_channel(color, ZOE_ALPHA) * coverage * 259 + 32768) >> 16;
    const uint32_t share = ZOE_MIN(over, 256u), under = 256 - share;
    const uint32_t red_blue = (color & 0xff00ff) * share + (*pixel & 0xff00ff) * under;
    const uint32_t green = (color & 0xff00) * share + (*pixel & 0xff00) * under;
    *pixel = (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00) | ZOE_BLACK;
}

static void cover(const zoe_canvas *canvas, int32_t x, int32_t y, zoe_color color, float coverage)
{
    if (coverage > 0)
        blend(&row_of(canvas, y)[x], color, (uint32_t)(zoe_min(coverage, 1) * 255 + 0.5f));
}

static void fill(const zoe_canvas *canvas, zoe_area area, zoe_color color)
{
    area = overlap(area, canvas->clip);
    const bool opaque = zoe_color_channel(color, ZOE_ALPHA) == 255;
    for (int32_t y = area.top; y < area.bottom; y++) {
        zoe_color *row = row_of(canvas, y);
        if (opaque)
            for (int32_t x = area.left; x < area.right; x++)
                row[x] = color;
        else
            for (int32_t x = area.left; x < area.right; x++)
                blend(&row[x], color, 255);
    }
}

static float distance(zoe_vec2 a, zoe_vec2 b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* Covers those pixels of `area` that lie between two distances from a point. */
static void fill_band(const zoe_canvas *canvas, zoe_area area, zoe_vec2 centre, float inner,
                      float outer, zoe_color color)
{
    area = overlap(area, canvas->clip);
    for (int32_t y = area.top; y < area.bottom; y++)
        for (int32_t x = area.left; x < area.right; x++) {
            const float d = distance(pixel_centre(x, y), centre);
            cover(canvas, x, y, color, zoe_min(outer - d, d - inner) + 0.5f);
        }
}

/* ---- Boxes ---- */

static int32_t corner_size(const zoe_canvas *canvas, zoe_area area, float radius)
{
    const int32_t most = ZOE_MIN(area.right - area.left, area.bottom - area.top) / 2;
    const int32_t size = whole(radius * canvas->scale + 0.5f);
    return ZOE_MAX(ZOE_MIN(size, most), 0);
}

/* Corners are numbered along the rows. */
static void fill_corner(const zoe_canvas *canvas, zoe_area area, int32_t size, int corner,
                        float inner, float outer, zoe_color color)
{
    const bool right = corner & 1, bottom = corner & 2;
    const int32_t x = right ? area.right - size : area.left;
    const int32_t y = bottom ? area.bottom - size : area.top;
    const zoe_vec2 centre = {(float)(right ? x : x + size), (float)(bottom ? y : y + size)};
    fill_band(canvas, (zoe_area){x, y, x + size, y + size}, centre, inner, outer, color);
}

void zoe_draw_box(const zoe_canvas *canvas, zoe_rect rect, float radius, zoe_color color)
{
    const zoe_area a = zoe_canvas_area(canvas, rect);
    const int32_t size = corner_size(canvas, a, radius);
    fill(canvas, (zoe_area){a.left + size, a.top, a.right - size, a.top + size}, color);
    fill(canvas, (zoe_area){a.left, a.top + size, a.right, a.bottom - size}, color);
    fill(canvas, (zoe_area){a.left + size, a.bottom - size, a.right - size, a.bottom}, color);
    for (int corner = 0; corner < 4; corner++)
        fill_corner(canvas, a, size, corner, -1, (float)size, color);
}

void zoe_draw_outline(const zoe_canvas *canvas, zoe_rect rect, float radius, float thickness,
                      zoe_color color)
{
    const zoe_area a = zoe_canvas_area(canvas, rect);
    if (zoe_area_is_empty(a))
        return;
    const int32_t size = corner_size(canvas, a, radius);
    const int32_t edge = whole(zoe_max(thickness * canvas->scale + 0.5f, 1));
    const int32_t skip = ZOE_MAX(size, edge);
    fill(canvas, (zoe_area){a.left + size, a.top, a.right - size, a.top + edge}, color);
    fill(canvas, (zoe_area){a.left + size, a.bottom - edge, a.right - size, a.bottom}, color);
    fill(canvas, (zoe_area){a.left, a.top + skip, a.left + edge, a.bottom - skip}, color);
    fill(canvas, (zoe_area){a.right - edge, a.top + skip, a.right, a.bottom - skip}, color);
    for (int corner = 0; corner < 4; corner++)
        fill_corner(canvas, a, size, corner, (float)(size - edge), (float)size, color);
}

zoe_saved_corners zoe_corners_save(const zoe_canvas *canvas, zoe_rect rect)
{
    const zoe_area a = overlap(zoe_canvas_area(canvas, rect), canvas->clip);
    if (zoe_area_is_empty(a))
        return (zoe_saved_corners){0};
    const zoe_color *top = row_of(canvas, a.top), *bottom = row_of(canvas, a.bottom - 1);
    return (zoe_saved_corners){
        {top[a.left], top[a.right - 1], bottom[a.left], bottom[a.right - 1]}};
}

void zoe_corners_round(const zoe_canvas *canvas, zoe_rect rect, float radius,
                       zoe_saved_corners corners)
{
    const zoe_area a = zoe_canvas_area(canvas, rect);
    const int32_t size = corner_size(canvas, a, radius);
    for (int corner = 0; corner < 4; corner++)
        fill_corner(canvas, a, size, corner, (float)size, INFINITY, corners.behind[corner]);
}

/* ---- Lines and circles ---- */

float zoe_stroke_coverage(zoe_vec2 pixel, zoe_vec2 from, zoe_vec2 to, float radius)
{
    const zoe_vec2 along = {to.x - from.x, to.y - from.y};
    const float reach = (pixel.x - from.x) * along.x + (pixel.y - from.y) * along.y;
    const float t = zoe_clamp(reach / (along.x * along.x + along.y * along.y + 1e-12f), 0, 1);
    const zoe_vec2 nearest = {from.x + along.x * t, from.y + along.y * t};
    return zoe_clamp(radius + 0.5f - distance(pixel, nearest), 0, zoe_min(2 * radius, 1));
}

static bool is_finite(zoe_vec2 point)
{
    return isfinite(point.x) && isfinite(point.y);
}

void zoe_draw_line(const zoe_canvas *canvas, zoe_vec2 from, zoe_vec2 to, float thickness,
                   zoe_color color)
{
    from = in_pixels(canvas, from);
    to = in_pixels(canvas, to);
    if (!is_finite(from) || !is_finite(to))
        return;
    const float radius = thickness * canvas->scale / 2, reach = radius + 1;
    const zoe_area area = around(canvas, from, to, reach);
    const float rise = to.y - from.y;
    for (int32_t y = area.top; y < area.bottom; y++) {
        /* Only the stretch of the line that passes near this row. */
        float enter = 0, leave = 1;
        if (fabsf(rise) > 1) {
            enter = zoe_clamp(((float)y - reach - from.y) / rise, 0, 1);
            leave = zoe_clamp(((float)y + 1 + reach - from.y) / rise, 0, 1);
        }
        const zoe_area row = around(canvas, (zoe_vec2){zoe_lerp(from.x, to.x, enter), 0},
                                    (zoe_vec2){zoe_lerp(from.x, to.x, leave), 0}, reach);
        for (int32_t x = row.left; x < row.right; x++)
            cover(canvas, x, y, color, zoe_stroke_coverage(pixel_centre(x, y), from, to, radius));
    }
}

void zoe_draw_arrow(const zoe_canvas *canvas, zoe_vec2 from, zoe_vec2 to, float thickness,
                    zoe_color color)
{
    const float length = distance(from, to);
    if (!(length > 0))
        return;
    const float share = zoe_min(4 + 3 * thickness, length) / length;
    const zoe_vec2 head = {(to.x - from.x) * share, (to.y - from.y) * share};
    const zoe_vec2 neck = {to.x - head.x, to.y - head.y};
    zoe_draw_line(canvas, from, neck, thickness, color);
    zoe_draw_triangle(canvas, to, (zoe_vec2){neck.x - head.y / 2, neck.y + head.x / 2},
                      (zoe_vec2){neck.x + head.y / 2, neck.y - head.x / 2}, color);
}

static void draw_circle(const zoe_canvas *canvas, zoe_vec2 centre, float inner, float outer,
                        zoe_color color)
{
    centre = in_pixels(canvas, centre);
    if (is_finite(centre))
        fill_band(canvas, around(canvas, centre, centre, outer + 1), centre, inner, outer, color);
}

void zoe_draw_disc(const zoe_canvas *canvas, zoe_vec2 centre, float radius, zoe_color color)
{
    draw_circle(canvas, centre, -1, radius * canvas->scale, color);
}

void zoe_draw_ring(const zoe_canvas *canvas, zoe_vec2 centre, float radius, float thickness,
                   zoe_color color)
{
    draw_circle(canvas, centre, (radius - thickness / 2) * canvas->scale,
                (radius + thickness / 2) * canvas->scale, color);
}

/* Positive on the right of the edge, as seen on the screen. */
static float side_of(zoe_vec2 from, zoe_vec2 to, zoe_vec2 point)
{
    return ((to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)) /
           distance(from, to);
}

void zoe_draw_triangle(const zoe_canvas *canvas, zoe_vec2 a, zoe_vec2 b, zoe_vec2 c,
                       zoe_color color)
{
    a = in_pixels(canvas, a);
    b = in_pixels(canvas, b);
    c = in_pixels(canvas, c);
    const float height = side_of(a, b, c), inward = height > 0 ? 1 : -1;
    if (!(fabsf(height) > 0))
        return;
    const zoe_vec2 low = {zoe_min(a.x, zoe_min(b.x, c.x)), zoe_min(a.y, zoe_min(b.y, c.y))};
    const zoe_vec2 high = {zoe_max(a.x, zoe_max(b.x, c.x)), zoe_max(a.y, zoe_max(b.y, c.y))};
    const zoe_area area = around(canvas, low, high, 0.5f);
    for (int32_t y = area.top; y < area.bottom; y++)
        for (int32_t x = area.left; x < area.right; x++) {
            const zoe_vec2 p = pixel_centre(x, y);
            const float inside = zoe_min(inward * side_of(a, b, p), inward * side_of(b, c, p));
            cover(canvas, x, y, color, zoe_min(inside, inward * side_of(c, a, p)) + 0.5f);
        }
}

void zoe_draw_graph(const zoe_canvas *canvas, zoe_rect rect, const float *values, uint32_t count,
                    float low, float high, zoe_color color)
{
    zoe_vec2 last = {NAN, NAN};
    for (uint32_t i = 0; i < count && count > 1; i++) {
        const zoe_vec2 point =
            zoe_rect_point(rect, (float)i / (float)(count - 1),
                           1 - zoe_clamp((values[i] - low) / (high - low), 0, 1));
        zoe_draw_line(canvas, last, point, 2, color);
        last = point;
    }
}

/* ---- Images ---- */

/* The texel under the middle of pixel `at`, when `texels` are stretched over `pixels`. */
static uint32_t texel_under(int32_t at, int32_t pixels, int32_t first, int32_t texels)
{
    return (uint32_t)(first + (2 * (int64_t)at + 1) * texels / (2 * (int64_t)pixels));
}

void zoe_draw_image(const zoe_canvas *canvas, zoe_rect rect, const zoe_image *image, zoe_area part)
{
    const zoe_area to = zoe_canvas_area(canvas, rect), area = overlap(to, canvas->clip);
    part = overlap(part, (zoe_area){0, 0, (int32_t)image->width, (int32_t)image->height});
    if (zoe_area_is_empty(part))
        return;
    /* In bands, so that each column's division is done once. */
    enum { BAND = 256 };
    for (int32_t left = area.left; left < area.right; left += BAND) {
        const int32_t count = ZOE_MIN(area.right - left, BAND);
        uint32_t columns[BAND];
        for (int32_t i = 0; i < count; i++)
            columns[i] = texel_under(left + i - to.left, to.right - to.left, part.left,
                                     part.right - part.left);
        for (int32_t y = area.top; y < area.bottom; y++) {
            const uint32_t v =
                texel_under(y - to.top, to.bottom - to.top, part.top, part.bottom - part.top);
            zoe_color *row = row_of(canvas, y) + left;
            for (int32_t i = 0; i < count; i++) {
                const zoe_color texel = zoe_image_at(image, columns[i], v);
                if (zoe_color_channel(texel, ZOE_ALPHA) == 255)
                    row[i] = texel;
                else
                    blend(&row[i], texel, 255);
            }
        }
    }
}

void zoe_draw_mask(const zoe_canvas *canvas, int32_t x, int32_t y, const uint8_t *coverage,
                   int32_t width, int32_t height, zoe_color color)
{
    const zoe_area area = overlap((zoe_area){x, y, x + width, y + height}, canvas->clip);
    for (int32_t v = area.top; v < area.bottom; v++) {
        zoe_color *row = row_of(canvas, v);
        for (int32_t u = area.left; u < area.right; u++) {
            const uint8_t share = coverage[(v - y) * width + (u - x)];
            if (share)
                blend(&row[u], color, share);
        }
    }
}

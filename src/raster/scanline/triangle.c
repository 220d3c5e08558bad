/* Triangle setup: sort the corners by row, find the slope of each edge, and find how fast each
 * attribute changes across the screen. After this, a pixel costs only additions. */
#include "raster/scanline/triangle.h"

/* Up to this size, perspective makes no visible difference. */
enum { SEGMENT = 16 << ZOE_SUBPIXEL_BITS };

enum { UV_SCALE = 1 << (16 - ZOE_FIXED_UV_BITS) };

/* The barycentric weights of corners b and c are planes over the screen, divided by the area. An
 * attribute is its value at a, plus its differences at b and c times those weights. */
typedef struct edge_functions {
    int32_t origin[2], dx[2], dy[2]; /* the origin is the pixel that holds corner a */
    int32_t area, column, row;
} edge_functions;

ZOE_FIXED_INLINE edge_functions edge_functions_of(const zoe_scanline_corner *a,
                                                  const zoe_scanline_corner *b,
                                                  const zoe_scanline_corner *c, int32_t area)
{
    const int32_t sign = area < 0 ? -1 : 1;
    const int32_t bx = (b->x - a->x) * sign, by = (b->y - a->y) * sign;
    const int32_t cx = (c->x - a->x) * sign, cy = (c->y - a->y) * sign;
    const int32_t x = a->x & 15, y = a->y & 15;
    return (edge_functions){{cx * y - cy * x, by * x - bx * y},
                            {cy * 16, -by * 16},
                            {-cx * 16, bx * 16},
                            area * sign,
                            a->x >> ZOE_SUBPIXEL_BITS,
                            a->y >> ZOE_SUBPIXEL_BITS};
}

ZOE_FIXED_INLINE zoe_scanline_plane from_pixel_zero(const edge_functions *e, uint32_t origin,
                                                    uint32_t dx, uint32_t dy)
{
    return (zoe_scanline_plane){origin - dx * (uint32_t)e->column - dy * (uint32_t)e->row, dx, dy};
}

ZOE_FIXED_INLINE zoe_scanline_plane weight_plane(const edge_functions *e, int corner,
                                                 zoe_reciprocal area)
{
    return from_pixel_zero(e, (uint32_t)zoe_divide(e->origin[corner], area),
                           (uint32_t)zoe_divide(e->dx[corner], area),
                           (uint32_t)zoe_divide(e->dy[corner], area));
}

ZOE_FIXED_INLINE zoe_scanline_plane small_plane(const zoe_scanline_plane weights[2], int32_t a,
                                                int32_t b, int32_t c, uint32_t scale)
{
    const uint32_t to_b = (uint32_t)(b - a) * scale, to_c = (uint32_t)(c - a) * scale;
    return (zoe_scanline_plane){
        ((uint32_t)a << 16) * scale + to_b * weights[0].origin + to_c * weights[1].origin,
        to_b * weights[0].dx + to_c * weights[1].dx, to_b * weights[0].dy + to_c * weights[1].dy};
}

/* The values come with all their fraction bits. */
static zoe_scanline_plane large_plane(const edge_functions *e, const int64_t values[3])
{
    const int64_t to_b = values[1] - values[0], to_c = values[2] - values[0];
    return from_pixel_zero(
        e, (uint32_t)(values[0] + (to_b * e->origin[0] + to_c * e->origin[1]) / e->area),
        (uint32_t)((to_b * e->dx[0] + to_c * e->dx[1]) / e->area),
        (uint32_t)((to_b * e->dy[0] + to_c * e->dy[1]) / e->area));
}

/* Sets all four planes with 64-bit divisions. If `inverse_z` is not NULL, it receives a plane for
 * 1 / z, and texture coordinates are taken from those of corner a and multiplied by 1 / z. */
__attribute__((noinline, cold)) static void
set_large_planes(zoe_trapezoid *t, const zoe_scanline_corner *a, const zoe_scanline_corner *b,
                 const zoe_scanline_corner *c, int32_t area, zoe_scanline_plane *inverse_z)
{
    const zoe_scanline_corner *corners[3] = {a, b, c};
    const edge_functions e = edge_functions_of(a, b, c, area);
    int32_t weights[3], nearest = 1;
    int64_t values[3];
    for (int i = 0; i < 3; i++) {
        weights[i] = zoe_int_max(corners[i]->attributes[ZOE_ATTRIBUTE_DEPTH] - ZOE_FARTHEST, 1);
        nearest = zoe_int_max(nearest, weights[i]);
    }
    for (int i = 0; i < 3; i++)
        values[i] = (int64_t)(weights[i] <<= 15 - zoe_log2((uint32_t)nearest)) << 14;
    if (inverse_z)
        *inverse_z = large_plane(&e, values);
    for (int k = 0; k < ZOE_ATTRIBUTES; k++) {
        for (int i = 0; i < 3; i++) {
            const int64_t value = corners[i]->attributes[k];
            values[i] = k < ZOE_ATTRIBUTE_U ? value << 16
                        : inverse_z         ? (value - a->attributes[k]) * weights[i] / 4
                                            : (value << 16) * UV_SCALE;
        }
        t->planes[k] = large_plane(&e, values);
    }
}

/* An edge depends only on its two ends, taken from the top. Two triangles that share it therefore
 * find the same columns, and leave no gap. The column is rounded up in advance. */
ZOE_FIXED_INLINE zoe_scanline_edge edge_at(const zoe_scanline_corner *from,
                                           const zoe_scanline_corner *to, int32_t row)
{
    const uint32_t slope =
        (uint32_t)zoe_divide(to->x - from->x, zoe_reciprocal_of((uint32_t)(to->y - from->y)));
    const uint32_t x = ((uint32_t)from->x << 16) + slope * (uint32_t)(row * 16 - from->y);
    return (zoe_scanline_edge){x + (1u << ZOE_EDGE_BITS) - 1, slope * 16};
}

/* Returns the flags for the span filler. A flat triangle with no texture is lit once, here. */
ZOE_FIXED_INLINE uint32_t shade_flat(zoe_trapezoid *t, uint32_t flags, int32_t light_sum)
{
    const uint32_t light = (uint32_t)light_sum * (ZOE_FIXED_ONE / 3 + 1);
    t->planes[ZOE_ATTRIBUTE_LIGHT] = (zoe_scanline_plane){light, 0, 0};
    if (!(flags & ZOE_SCANLINE_UNTEXTURED))
        return flags;
    t->color = t->color * (light >> 17) >> 5 & ZOE_SPREAD_MASK;
    return flags | ZOE_SCANLINE_UNLIT;
}

#define SORT_BY_ROW(upper, lower)                                                                  \
    if ((lower)->y < (upper)->y) {                                                                 \
        const zoe_scanline_corner *swapped = (upper);                                              \
        (upper) = (lower);                                                                         \
        (lower) = swapped;                                                                         \
    }

void zoe_scanline_triangle(const zoe_scanline_frame *frame, const zoe_scanline_batch *batch,
                           const zoe_scanline_corner *a, const zoe_scanline_corner *b,
                           const zoe_scanline_corner *c, uint32_t color)
{
    SORT_BY_ROW(a, b)
    SORT_BY_ROW(b, c)
    SORT_BY_ROW(a, b)
    const int32_t top = zoe_int_max(zoe_first_pixel(a->y), frame->band.top);
    const int32_t bottom = zoe_int_min(zoe_first_pixel(c->y), frame->band.bottom);
    /* This is positive if the middle corner is to the right of the long edge. */
    const int32_t area = (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
    if (top >= bottom || area == 0)
        return;

    zoe_trapezoid t;
    t.texture = batch->texture;
    t.width = frame->band.right - frame->band.left;
    t.row = frame->pixels + (ptrdiff_t)(top - frame->band.top) * t.width;
    t.color = color;
    uint32_t flags = batch->flags;
    const int32_t to_b = b->x - a->x, to_c = c->x - a->x;
    const int32_t size = (c->y - a->y) | (to_b < 0 ? -to_b : to_b) | (to_c < 0 ? -to_c : to_c);
    const bool subdivided = flags & ZOE_SCANLINE_SUBDIVIDED && size >= SEGMENT;
    zoe_scanline_plane inverse_z;
    if (size >= ZOE_SMALL_TRIANGLE || subdivided) {
        set_large_planes(&t, a, b, c, area, subdivided ? &inverse_z : NULL);
    } else {
        const edge_functions e = edge_functions_of(a, b, c, area);
        const zoe_reciprocal by_area = zoe_reciprocal_of((uint32_t)e.area);
        const zoe_scanline_plane weights[2] = {weight_plane(&e, 0, by_area),
                                               weight_plane(&e, 1, by_area)};
#define SET_PLANE(k, scale)                                                                        \
    t.planes[k] = small_plane(weights, a->attributes[k], b->attributes[k], c->attributes[k], scale)
        if (!(flags & ZOE_SCANLINE_SORTED))
            SET_PLANE(ZOE_ATTRIBUTE_DEPTH, 1);
        if (!(flags & ZOE_SCANLINE_FLAT))
            SET_PLANE(ZOE_ATTRIBUTE_LIGHT, 1);
        if (!(flags & ZOE_SCANLINE_UNTEXTURED)) {
            SET_PLANE(ZOE_ATTRIBUTE_U, UV_SCALE);
            SET_PLANE(ZOE_ATTRIBUTE_V, UV_SCALE);
        }
    }
    if (flags & ZOE_SCANLINE_FLAT)
        flags = shade_flat(&t, flags,
                           a->attributes[ZOE_ATTRIBUTE_LIGHT] + b->attributes[ZOE_ATTRIBUTE_LIGHT] +
                               c->attributes[ZOE_ATTRIBUTE_LIGHT]);
    zoe_span_filler *fill =
        zoe_choose_filler(flags & ZOE_SCANLINE_UNTEXTURED ? 0 : batch->texture.bits, flags);

    zoe_scanline_edge *short_edge = area > 0 ? &t.right : &t.left;
    *(area > 0 ? &t.left : &t.right) = edge_at(a, c, top);
    const int32_t middle = zoe_int_clamp(zoe_first_pixel(b->y), top, bottom);
    for (t.top = top; t.top < bottom;) {
        const bool upper = t.top < middle;
        t.bottom = upper ? middle : bottom;
        *short_edge = edge_at(upper ? a : b, upper ? b : c, t.top);
        if (subdivided)
            zoe_fill_subdivided(&t, fill, inverse_z, a);
        else
            fill(&t);
    }
}

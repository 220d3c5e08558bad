/* Sutherland-Hodgman clipping against the near plane and the four sides of the guard band. */
#include "raster/scanline/triangle.h"

enum { X, Y, Z, LIGHT, U, V, NUMBERS };
enum { PLANES = 5, MOST_Z = 1 << 24 };

typedef struct clip_vertex {
    int32_t numbers[NUMBERS];
    const zoe_screen_vertex *projected; /* or NULL */
} clip_vertex;

/* A vertex that is inside has only its place on the screen, so its projection is undone. */
static void find_position(const zoe_projection *p, const zoe_screen_vertex *vertex,
                          clip_vertex *out)
{
    int32_t *position = out->numbers;
    out->projected = vertex->light[0] & ZOE_OUTSIDE ? NULL : vertex;
    if (!out->projected) {
        position[X] = vertex->x * (1 << ZOE_OUTSIDE_SHIFT);
        position[Y] = vertex->y * (1 << ZOE_OUTSIDE_SHIFT);
        position[Z] = (int16_t)vertex->depth * (1 << ZOE_OUTSIDE_SHIFT);
        return;
    }
    const int32_t z = zoe_scale_by_bits(
        zoe_mul_div(p->depth_mantissa, 1 << 16, zoe_int_max(vertex->depth - ZOE_FARTHEST, 1)),
        -p->depth_shift);
    position[Z] = zoe_int_clamp(z, zoe_int_min(p->near_z, MOST_Z), MOST_Z);
    const int32_t limit = zoe_guard_limit(position[Z]),
                  one = 1 << (ZOE_GUARD_BITS + ZOE_SUBPIXEL_BITS);
    position[X] =
        zoe_int_clamp(zoe_mul_div(vertex->x - p->centre_x, position[Z], one), -limit, limit);
    position[Y] =
        zoe_int_clamp(zoe_mul_div(vertex->y - p->centre_y, position[Z], one), -limit, limit);
}

/* This is not negative on the inner side of the plane. */
static int32_t distance_to(const zoe_projection *p, int plane, const int32_t *position)
{
    if (plane == 0)
        return position[Z] - p->near_z;
    const int32_t across = position[plane <= 2 ? X : Y];
    return zoe_guard_limit(position[Z]) + (plane % 2 ? across : -across);
}

/* A crossing is always found from the inner end, so two triangles that share an edge agree. */
static clip_vertex crossing(const clip_vertex *inner, int32_t to_inner, const clip_vertex *outer,
                            int32_t to_outer)
{
    clip_vertex made = {{0}, NULL};
    for (int i = 0; i < NUMBERS; i++)
        made.numbers[i] = inner->numbers[i] + zoe_mul_div(outer->numbers[i] - inner->numbers[i],
                                                          to_inner, to_inner - to_outer);
    return made;
}

static uint32_t clip_to_plane(const zoe_projection *p, int plane, const clip_vertex *in,
                              uint32_t count, clip_vertex *out)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const clip_vertex *a = &in[i], *b = &in[i + 1 < count ? i + 1 : 0];
        const int32_t to_a = distance_to(p, plane, a->numbers),
                      to_b = distance_to(p, plane, b->numbers);
        /* Rounding can make the polygon slightly concave, so the count must be checked. */
        if (to_a >= 0 && kept < ZOE_MAX_CLIPPED_CORNERS)
            out[kept++] = *a;
        if ((to_a < 0) != (to_b < 0) && kept < ZOE_MAX_CLIPPED_CORNERS)
            out[kept++] = to_a >= 0 ? crossing(a, to_a, b, to_b) : crossing(b, to_b, a, to_a);
    }
    return kept;
}

static zoe_scanline_corner project(const zoe_projection *p, const clip_vertex *vertex)
{
    const int32_t *n = vertex->numbers;
    zoe_screen_vertex screen;
    if (vertex->projected) {
        screen = *vertex->projected;
    } else {
        const int32_t z = zoe_int_max(n[Z], p->near_z), limit = zoe_guard_limit(z);
        zoe_project(p, zoe_int_clamp(n[X], -limit, limit), zoe_int_clamp(n[Y], -limit, limit), z,
                    &screen);
    }
    return (zoe_scanline_corner){screen.x, screen.y, {screen.depth, n[LIGHT], n[U], n[V]}};
}

uint32_t zoe_scanline_clip(const zoe_projection *projection,
                           const zoe_screen_vertex *const vertices[3],
                           zoe_scanline_corner corners[ZOE_MAX_CLIPPED_CORNERS])
{
    clip_vertex polygons[2][ZOE_MAX_CLIPPED_CORNERS];
    uint32_t count = 3;
    for (uint32_t i = 0; i < count; i++) {
        find_position(projection, vertices[i], &polygons[0][i]);
        for (int k = 0; k < 3; k++)
            polygons[0][i].numbers[LIGHT + k] = corners[i].attributes[ZOE_ATTRIBUTE_LIGHT + k];
    }
    for (int plane = 0; plane < PLANES; plane++)
        count =
            clip_to_plane(projection, plane, polygons[plane % 2], count, polygons[1 - plane % 2]);
    for (uint32_t i = 0; i < count; i++)
        corners[i] = project(projection, &polygons[PLANES % 2][i]);
    return count;
}

/* Sutherland and Hodgman's method (1974): cut the polygon by one plane after another. It works
 * before the divide by depth, where every attribute is still linear. */
#include "raster/vector/geometry/clip.h"

#define OUTSIDE_MASK (0xffu << ZOE_OUTSIDE_SHIFT)

zoe_vertex zoe_unprojected_vertex(zoe_vec3 point, zoe_color color)
{
    return (zoe_vertex){
        .unprojected = point, .back = color | OUTSIDE_MASK, .color = color, .shade = 0xffff};
}

static zoe_vec3 position(const zoe_frame *frame, const zoe_vertex *vertex)
{
    if (vertex->back & OUTSIDE_MASK)
        return vertex->unprojected;
    const float depth = zoe_depth_from_inverse(frame, vertex->inverse_depth);
    const float scale = zoe_divisor(frame, depth) / ZOE_SUBPIXELS;
    return (zoe_vec3){((float)vertex->x - zoe_subpixel_origin(frame->width)) * scale,
                      ((float)vertex->y - zoe_subpixel_origin(frame->height)) * scale, depth};
}

/* The signed distance from a plane, positive inside. A projected vertex always counts as inside,
 * despite rounding, because the triangles next to it are drawn without clipping. */
static float distance(const zoe_frame *frame, const zoe_vertex *vertex, int plane)
{
    const zoe_vec3 p = position(frame, vertex);
    const float reach = zoe_divisor(frame, p.z) * ZOE_GUARD_BAND;
    const float each[ZOE_PLANE_COUNT] = {p.z - frame->near, reach + p.x, reach - p.x, reach + p.y,
                                         reach - p.y};
    return vertex->back & OUTSIDE_MASK ? each[plane] : zoe_max(each[plane], 0);
}

/* Returns the unprojected vertex at a fraction `t` of the way along an edge in space. */
static zoe_vertex between(const zoe_frame *frame, const zoe_vertex *a, const zoe_vertex *b, float t)
{
    return (zoe_vertex){.unprojected = zoe_vec3_lerp(position(frame, a), position(frame, b), t),
                        .back = zoe_color_lerp(a->back, b->back, t) | OUTSIDE_MASK,
                        .u = zoe_lerp(a->u, b->u, t),
                        .v = zoe_lerp(a->v, b->v, t),
                        .color = zoe_color_lerp(a->color, b->color, t),
                        .shade = zoe_color_lerp(a->shade, b->shade, t)};
}

/* Interpolates from the inside vertex, so two triangles cut a shared edge at the same point. */
static zoe_vertex crossing(const zoe_frame *frame, const zoe_vertex *in, const zoe_vertex *out,
                           int plane)
{
    const float inside = distance(frame, in, plane);
    zoe_vertex vertex = between(frame, in, out, inside / (inside - distance(frame, out, plane)));
    if (plane == ZOE_NEAR)
        vertex.unprojected.z = frame->near;
    return vertex;
}

static int32_t subpixels(float pixels, int32_t size)
{
    const float exact = zoe_clamp(pixels, -ZOE_GUARD_BAND, ZOE_GUARD_BAND) * ZOE_SUBPIXELS;
    return (int32_t)floorf(exact + zoe_subpixel_origin(size) + 0.5f);
}

/* Returns false if the position is not finite. */
static bool project(const zoe_frame *frame, zoe_vertex *vertex)
{
    if (!(vertex->back & OUTSIDE_MASK))
        return true;
    const zoe_vec3 p = vertex->unprojected;
    const float depth = zoe_max(p.z, frame->near), inverse_w = 1 / zoe_divisor(frame, depth);
    vertex->inverse_depth = zoe_inverse_depth(frame, depth);
    vertex->x = subpixels(p.x * inverse_w, frame->width);
    vertex->y = subpixels(p.y * inverse_w, frame->height);
    vertex->back &= ~OUTSIDE_MASK;
    return isfinite(p.x) && isfinite(p.y) && isfinite(p.z);
}

static uint32_t cut(const zoe_frame *frame, zoe_vertex *polygon, uint32_t count, int plane)
{
    /* Rounding can make a flat polygon cross a plane more than twice. */
    zoe_vertex kept[2 * ZOE_MAX_CLIPPED_CORNERS];
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const zoe_vertex *a = &polygon[i], *b = &polygon[(i + 1) % count];
        const bool a_inside = distance(frame, a, plane) >= 0,
                   b_inside = distance(frame, b, plane) >= 0;
        if (a_inside)
            kept[kept_count++] = *a;
        if (a_inside != b_inside)
            kept[kept_count++] =
                a_inside ? crossing(frame, a, b, plane) : crossing(frame, b, a, plane);
    }
    kept_count = ZOE_MIN(kept_count, ZOE_MAX_CLIPPED_CORNERS);
    for (uint32_t i = 0; i < kept_count; i++)
        polygon[i] = kept[i];
    return kept_count;
}

uint32_t zoe_clip_triangle(const zoe_frame *frame, const zoe_vertex *const corners[3],
                           zoe_vertex polygon[ZOE_MAX_CLIPPED_CORNERS])
{
    uint32_t count = 3;
    for (uint32_t i = 0; i < count; i++)
        polygon[i] = *corners[i];
    for (int plane = 0; plane < ZOE_PLANE_COUNT; plane++)
        count = cut(frame, polygon, count, plane);
    for (uint32_t i = 0; i < count; i++)
        if (!project(frame, &polygon[i]))
            return 0;
    return count < 3 ? 0 : count;
}

bool zoe_clip_line(const zoe_frame *frame, zoe_vertex ends[2])
{
    for (int plane = 0; plane < ZOE_PLANE_COUNT; plane++) {
        const bool first = distance(frame, &ends[0], plane) >= 0;
        const bool second = distance(frame, &ends[1], plane) >= 0;
        if (!first && !second)
            return false;
        if (first != second)
            ends[first] = crossing(frame, &ends[second], &ends[first], plane);
    }
    return project(frame, &ends[0]) && project(frame, &ends[1]);
}

zoe_vertex zoe_edge_midpoint(const zoe_frame *frame, const zoe_vertex *near, const zoe_vertex *far)
{
    zoe_vertex middle = between(frame, near, far, 0.5f);
    project(frame, &middle);
    return middle;
}

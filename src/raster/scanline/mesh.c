/* The triangles of a mesh: back-face culling, and gathering the corners of each. */
#include "raster/scanline/triangle.h"

/* Twice the area. It is positive if the corners run counter-clockwise on the screen. */
#define AREA(a, b, c)                                                                              \
    (((c)->x - (a)->x) * ((b)->y - (a)->y) - ((b)->x - (a)->x) * ((c)->y - (a)->y))

ZOE_FIXED_INLINE bool shows_back(uint32_t flags, int32_t area)
{
    return flags & ZOE_SCANLINE_MIRRORED ? area > 0 : area < 0;
}

ZOE_FIXED_INLINE bool is_culled(uint32_t flags, int32_t area)
{
    return area == 0 || (shows_back(flags, area) && !(flags & ZOE_SCANLINE_DOUBLE_SIDED));
}

ZOE_FIXED_INLINE bool needs_clipping(const zoe_screen_vertex *a, const zoe_screen_vertex *b,
                                     const zoe_screen_vertex *c)
{
    return (a->light[0] | b->light[0] | c->light[0]) & ZOE_OUTSIDE;
}

ZOE_FIXED_INLINE void gather(const zoe_scanline_mesh *mesh, uint32_t index, bool back, int32_t left,
                             zoe_scanline_corner *corner)
{
    const zoe_screen_vertex *vertex = &mesh->vertices[index];
    corner->x = vertex->x - left;
    corner->y = vertex->y;
    corner->attributes[ZOE_ATTRIBUTE_DEPTH] = vertex->depth;
    corner->attributes[ZOE_ATTRIBUTE_LIGHT] = vertex->light[back] & ~ZOE_OUTSIDE;
    const uint16_t *uvs = mesh->uvs;
    corner->attributes[ZOE_ATTRIBUTE_U] = uvs ? uvs[2 * (size_t)index] : 0;
    corner->attributes[ZOE_ATTRIBUTE_V] = uvs ? uvs[2 * (size_t)index + 1] : 0;
}

/* A triangle is clipped again for each band. That is slow, but it needs no memory. */
static uint32_t clip(const zoe_scanline_mesh *mesh, uint32_t triangle, bool back,
                     zoe_scanline_corner *corners)
{
    const zoe_screen_vertex *vertices[3];
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t index = mesh->indices[3 * triangle + i];
        vertices[i] = &mesh->vertices[index];
        gather(mesh, index, back, 0, &corners[i]);
    }
    return zoe_scanline_clip(&mesh->projection, vertices, corners);
}

static int32_t polygon_area(const zoe_scanline_corner *corners, uint32_t count)
{
    int32_t area = 0;
    for (uint32_t i = 2; i < count; i++)
        area = zoe_wrapping_add(area, AREA(corners, corners + i - 1, corners + i));
    return area;
}

__attribute__((noinline)) static void list_clipped(zoe_scanline_frame *frame, uint32_t number,
                                                   uint32_t triangle)
{
    const zoe_scanline_batch *batch = &frame->batches[number];
    zoe_scanline_corner corners[ZOE_MAX_CLIPPED_CORNERS];
    const uint32_t count = clip(&batch->mesh, triangle, false, corners);
    if (is_culled(batch->flags, polygon_area(corners, count)))
        return;
    zoe_scanline_box box = {INT32_MAX, INT32_MAX, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        const int32_t x = zoe_first_pixel(corners[i].x), y = zoe_first_pixel(corners[i].y);
        box = (zoe_scanline_box){zoe_int_min(box.left, x), zoe_int_min(box.top, y),
                                 zoe_int_max(box.right, x), zoe_int_max(box.bottom, y)};
    }
    zoe_scanline_add(frame, box, number, triangle);
}

static void list(zoe_scanline_frame *frame, uint32_t number)
{
    const zoe_scanline_batch *batch = &frame->batches[number];
    const zoe_screen_vertex *vertices = batch->mesh.vertices;
    const uint16_t *index = batch->mesh.indices;
    for (uint32_t t = 0, count = batch->mesh.triangle_count; t < count; t++, index += 3) {
        const zoe_screen_vertex *a = vertices + index[0], *b = vertices + index[1],
                                *c = vertices + index[2];
        if (needs_clipping(a, b, c)) {
            list_clipped(frame, number, t);
        } else if (!is_culled(batch->flags, AREA(a, b, c))) {
            const zoe_scanline_box box = {
                zoe_first_pixel(zoe_int_min(a->x, zoe_int_min(b->x, c->x))),
                zoe_first_pixel(zoe_int_min(a->y, zoe_int_min(b->y, c->y))),
                zoe_first_pixel(zoe_int_max(a->x, zoe_int_max(b->x, c->x))),
                zoe_first_pixel(zoe_int_max(a->y, zoe_int_max(b->y, c->y)))};
            zoe_scanline_add(frame, box, number, t);
        }
    }
}

/* The mean depth of the corners. A corner behind the near plane counts as on it. */
static uint32_t depth(const zoe_scanline_batch *batch, uint32_t triangle)
{
    const zoe_scanline_mesh *mesh = &batch->mesh;
    uint32_t sum = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const zoe_screen_vertex *vertex = &mesh->vertices[mesh->indices[3 * triangle + i]];
        if (vertex->light[0] & ZOE_OUTSIDE) {
            const int32_t z = zoe_int_max((int16_t)vertex->depth * (1 << ZOE_OUTSIDE_SHIFT),
                                          mesh->projection.near_z);
            sum += zoe_project_depth(&mesh->projection, zoe_reciprocal_of((uint32_t)z));
        } else {
            sum += vertex->depth;
        }
    }
    return sum * (ZOE_FIXED_ONE / 3) >> 16;
}

/* The spread colour of a triangle that is drawn with no texture. */
__attribute__((noinline)) static uint32_t plain_color(const zoe_scanline_batch *batch,
                                                      const uint16_t *index)
{
    const zoe_scanline_mesh *mesh = &batch->mesh;
    const zoe_scanline_texture *texture = &batch->texture;
    if (texture->texels) {
        uint32_t centre[2] = {0, 0};
        for (int i = 0; i < 6; i++)
            centre[i % 2] +=
                mesh->uvs[2 * index[i / 2] + i % 2] * ((1u << (32 - ZOE_FIXED_UV_BITS)) / 3);
        return zoe_fixed_texel(texture->texels, texture->palette, texture->bits,
                               zoe_texel_at(texture, centre[0], centre[1]));
    }
    if (!mesh->colors)
        return zoe_spread(mesh->color);
    /* 11 + 11 + 10 thirty-seconds make the mean, with no division. */
    const uint32_t sum =
        (zoe_spread(mesh->colors[index[0]]) + zoe_spread(mesh->colors[index[1]])) * 11 +
        zoe_spread(mesh->colors[index[2]]) * 10;
    return sum >> 5 & ZOE_SPREAD_MASK;
}

__attribute__((noinline)) static void draw_clipped(const zoe_scanline_frame *frame,
                                                   const zoe_scanline_batch *batch,
                                                   uint32_t triangle, uint32_t color)
{
    zoe_scanline_corner corners[ZOE_MAX_CLIPPED_CORNERS];
    uint32_t count = clip(&batch->mesh, triangle, false, corners);
    if (shows_back(batch->flags, polygon_area(corners, count)))
        count = clip(&batch->mesh, triangle, true, corners);
    for (uint32_t i = 0; i < count; i++)
        corners[i].x -= frame->band.left << ZOE_SUBPIXEL_BITS;
    for (uint32_t i = 2; i < count; i++)
        zoe_scanline_triangle(frame, batch, corners, corners + i - 1, corners + i, color);
}

static void draw(const zoe_scanline_frame *frame, const zoe_scanline_batch *batch,
                 uint32_t triangle)
{
    const zoe_scanline_mesh *mesh = &batch->mesh;
    const uint16_t *index = mesh->indices + 3 * (size_t)triangle;
    const zoe_screen_vertex *a = mesh->vertices + index[0], *b = mesh->vertices + index[1],
                            *c = mesh->vertices + index[2];
    const uint32_t color = batch->flags & ZOE_SCANLINE_UNTEXTURED ? plain_color(batch, index) : 0;
    if (color & ZOE_SPREAD_TRANSPARENT)
        return;
    if (needs_clipping(a, b, c)) {
        draw_clipped(frame, batch, triangle, color);
        return;
    }
    const bool back =
        batch->flags & ZOE_SCANLINE_DOUBLE_SIDED && shows_back(batch->flags, AREA(a, b, c));
    const int32_t left = frame->band.left << ZOE_SUBPIXEL_BITS;
    zoe_scanline_corner corners[3];
    gather(mesh, index[0], back, left, &corners[0]);
    gather(mesh, index[1], back, left, &corners[1]);
    gather(mesh, index[2], back, left, &corners[2]);
    zoe_scanline_triangle(frame, batch, corners, corners + 1, corners + 2, color);
}

const zoe_scanline_kind zoe_scanline_meshes = {list, depth, draw};

/* Stage sets, from quads. Their light is painted into their colours, so they need no normals. */
#include "demos/lessons/common.h"

bool zoe_quads_create(zoe_quads *set, uint32_t quads, const zoe_image *image, zoe_arena *arena)
{
    static const uint16_t order[6] = {0, 1, 2, 0, 2, 3};
    const uint32_t padded = zoe_padded(4 * quads);
    uint16_t *indices = ZOE_TAKE(arena, uint16_t, 6 * quads);
    *set = (zoe_quads){0};
    set->positions = ZOE_NEW(arena, float, 3 * padded);
    set->uvs = ZOE_NEW(arena, float, 2 * padded);
    set->colors = ZOE_NEW(arena, zoe_color, padded);
    if (!indices || !set->positions || !set->uvs || !set->colors)
        return false;
    for (uint32_t i = 0; i < 6 * quads; i++)
        indices[i] = (uint16_t)(i / 6 * 4 + order[i % 6]);
    set->batch = (zoe_batch){ZOE_AFFINE_IDENTITY, .triangles = {.vertex_count = 4 * quads,
                                                                .indices.narrow = indices,
                                                                .positions = set->positions,
                                                                .uvs = image ? set->uvs : NULL,
                                                                .colors = set->colors,
                                                                .image = image}};
    return true;
}

static void add_quad(zoe_quads *set, const zoe_vec3 corners[4], const zoe_vec2 uvs[4],
                     zoe_color color)
{
    zoe_triangles *triangles = &set->batch.triangles;
    for (uint32_t i = 0; i < 4 && set->count < triangles->vertex_count; i++, set->count++) {
        zoe_planes_set(set->positions, triangles->vertex_count, set->count, corners[i]);
        set->uvs[set->count] = uvs[i].x;
        set->uvs[zoe_padded(triangles->vertex_count) + set->count] = uvs[i].y;
        set->colors[set->count] = color;
    }
    triangles->triangle_count = set->count / 2;
}

void zoe_quads_add(zoe_quads *set, const zoe_vec3 corners[4], zoe_color color)
{
    add_quad(set, corners, (const zoe_vec2[4]){{0, 1}, {1, 1}, {1, 0}, {0, 0}}, color);
}

void zoe_quads_add_grid(zoe_quads *set, zoe_quad_grid sheet)
{
    for (uint32_t i = 0; i < sheet.columns * sheet.rows; i++) {
        const uint32_t column = i % sheet.columns, row = i / sheet.columns;
        zoe_vec3 corners[4];
        zoe_vec2 uvs[4];
        for (uint32_t c = 0; c < 4; c++) {
            const float u = (float)(column + (c == 1 || c == 2)) / (float)sheet.columns;
            const float v = (float)(row + (c >= 2)) / (float)sheet.rows;
            corners[c] = zoe_vec3_add_scaled(zoe_vec3_add_scaled(sheet.corner, sheet.across, u),
                                             sheet.along, v);
            uvs[c] = (zoe_vec2){u * sheet.repeats.x, (1 - v) * sheet.repeats.y};
        }
        add_quad(set, corners, uvs, sheet.colors[(column + row) % 2]);
    }
}

void zoe_quads_add_box(zoe_quads *set, zoe_box box, zoe_color color)
{
    /* Bits 0, 1 and 2 of a corner choose the far end of X, Y and Z. */
    static const uint8_t faces[ZOE_BOX_QUADS][4] = {
        {4, 5, 7, 6}, {5, 1, 3, 7}, {1, 0, 2, 3}, {0, 4, 6, 2}, {6, 7, 3, 2}};
    for (uint32_t f = 0; f < ZOE_BOX_QUADS; f++) {
        zoe_vec3 at[4];
        for (uint32_t c = 0; c < 4; c++)
            at[c] = (zoe_vec3){faces[f][c] & 1 ? box.max.x : box.min.x,
                               faces[f][c] & 2 ? box.max.y : box.min.y,
                               faces[f][c] & 4 ? box.max.z : box.min.z};
        const zoe_vec3 normal =
            zoe_vec3_cross(zoe_vec3_sub(at[1], at[0]), zoe_vec3_sub(at[3], at[0]));
        zoe_quads_add(set, at, zoe_lit(color, normal));
    }
}

zoe_color zoe_lit(zoe_color color, zoe_vec3 normal)
{
    const float facing = zoe_vec3_dot(zoe_vec3_normalize(normal), (zoe_vec3){-0.3f, 0.85f, 0.43f});
    return zoe_color_lerp(ZOE_BLACK, color, 0.62f + 0.38f * facing);
}

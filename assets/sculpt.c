/* The modelling operations. Their only input is our own tables, so an overflow is a bug. */
#include "assets/sculpt.h"

#include <assert.h>

uint32_t zoe_sculpt_point_at(zoe_sculpture *sculpture, zoe_vec3 position)
{
    assert(sculpture->point_count < ZOE_SCULPT_POINTS);
    sculpture->points[sculpture->point_count] = (zoe_sculpt_point){position, sculpture->region};
    return sculpture->point_count++;
}

static zoe_vec3 position_of(const zoe_sculpture *sculpture, uint32_t point)
{
    return sculpture->points[point].position;
}

static uint16_t vertex_for(zoe_sculpture *sculpture, uint32_t point)
{
    const zoe_chart *chart = sculpture->chart;
    for (uint32_t i = sculpture->vertex_count; i-- > 0;)
        if (sculpture->vertices[i].point == point && sculpture->vertices[i].chart == chart)
            return (uint16_t)i;
    assert(sculpture->vertex_count < ZOE_SCULPT_VERTICES);
    sculpture->vertices[sculpture->vertex_count] =
        (zoe_sculpt_vertex){point, chart, zoe_chart_place(chart, position_of(sculpture, point))};
    return (uint16_t)sculpture->vertex_count++;
}

static void add_triangle(zoe_sculpture *sculpture, uint32_t a, uint32_t b, uint32_t c)
{
    assert(sculpture->triangle_count < ZOE_SCULPT_TRIANGLES);
    uint16_t *corners = &sculpture->indices[3 * sculpture->triangle_count++];
    corners[0] = vertex_for(sculpture, a);
    corners[1] = vertex_for(sculpture, b);
    corners[2] = vertex_for(sculpture, c);
}

void zoe_sculpt_face(zoe_sculpture *sculpture, zoe_loop corners)
{
    for (uint32_t i = 2; i < corners.count; i++)
        add_triangle(sculpture, corners.points[0], corners.points[i - 1], corners.points[i]);
}

zoe_loop zoe_sculpt_ring(zoe_sculpture *sculpture, zoe_tube tube, zoe_section section)
{
    const zoe_quat bend =
        zoe_quat_from_axis((zoe_vec3){0, 0, 1}, section.bend_degrees * ZOE_DEGREE);
    const zoe_vec3 across =
        zoe_vec3_normalize(zoe_vec3_cross(zoe_quat_rotate(bend, tube.direction), tube.front));
    zoe_loop ring = {.count = section.sides};
    for (uint32_t i = 0; i < ring.count; i++) {
        const float angle =
            (((float)i + 0.5f) * 360 / (float)ring.count + tube.twist_degrees) * ZOE_DEGREE;
        zoe_vec3 position = section.centre;
        position = zoe_vec3_add_scaled(position, tube.front, zoe_cos(angle) * section.depth);
        position = zoe_vec3_add_scaled(position, across, zoe_sin(angle) * section.width);
        ring.points[i] = zoe_sculpt_point_at(sculpture, position);
    }
    return ring;
}

zoe_loop zoe_sculpt_half_ring(zoe_sculpture *sculpture, zoe_section section)
{
    const uint32_t last = section.sides / 2;
    zoe_loop ring = {.count = last + 1};
    for (uint32_t i = 0; i <= last; i++) {
        const float angle = ZOE_PI * (float)i / (float)last;
        const zoe_vec3 position = {i % last ? zoe_sin(angle) * section.width : 0, section.centre.y,
                                   section.centre.z + zoe_cos(angle) * section.depth};
        ring.points[i] = zoe_sculpt_point_at(sculpture, position);
    }
    return ring;
}

/* The index wraps around. */
static uint32_t around(const zoe_loop *loop, uint32_t i)
{
    return loop->points[i < loop->count ? i : i - loop->count];
}

void zoe_sculpt_strip(zoe_sculpture *sculpture, zoe_loop from, zoe_loop to, uint32_t first,
                      uint32_t last)
{
    for (uint32_t i = first; i < last; i++) {
        const uint32_t a = around(&from, i), b = around(&from, i + 1);
        const uint32_t c = around(&to, i + 1), d = around(&to, i);
        /* Splitting along the shorter diagonal gives a smoother surface. The margin breaks ties. */
        const bool rising =
            zoe_vec3_distance(position_of(sculpture, a), position_of(sculpture, c)) <
            zoe_vec3_distance(position_of(sculpture, b), position_of(sculpture, d)) + 0.01f;
        zoe_sculpt_face(sculpture,
                        rising ? (zoe_loop){4, {a, b, c, d}} : (zoe_loop){4, {b, c, d, a}});
    }
}

zoe_loop zoe_sculpt_hole(zoe_loop from, zoe_loop to, uint32_t first, uint32_t last)
{
    zoe_loop rim = {.count = 2 * (last - first + 1)};
    for (uint32_t i = 0; first + i <= last; i++) {
        rim.points[i] = around(&from, first + i);
        rim.points[rim.count - 1 - i] = around(&to, first + i);
    }
    return rim;
}

/* Triangulates between two loops of different sizes. Each step advances the loop that is behind. */
static void stitch(zoe_sculpture *sculpture, zoe_loop from, zoe_loop to)
{
    for (uint32_t i = 0, j = 0; i < from.count || j < to.count;) {
        const uint32_t a = around(&from, i), b = around(&to, j);
        if ((i + 1) * to.count <= (j + 1) * from.count)
            add_triangle(sculpture, a, around(&from, ++i), b);
        else
            add_triangle(sculpture, a, around(&to, ++j), b);
    }
}

zoe_loop zoe_sculpt_tube(zoe_sculpture *sculpture, zoe_loop from, zoe_tube tube,
                         const zoe_section *sections, size_t section_count)
{
    for (size_t i = 0; i < section_count; i++) {
        const zoe_loop to = zoe_sculpt_ring(sculpture, tube, sections[i]);
        if (to.count == from.count)
            zoe_sculpt_strip(sculpture, from, to, 0, to.count);
        else
            stitch(sculpture, from, to);
        from = to;
    }
    return from;
}

void zoe_sculpt_tip(zoe_sculpture *sculpture, zoe_loop from, zoe_vec3 tip)
{
    const uint32_t apex = zoe_sculpt_point_at(sculpture, tip);
    const uint32_t sides = tip.x == 0 ? from.count - 1 : from.count;
    for (uint32_t i = 0; i < sides; i++)
        add_triangle(sculpture, from.points[i], around(&from, i + 1), apex);
}

bool zoe_sculpt_finish(zoe_sculpture *sculpture, zoe_draft *draft, const char *name)
{
    /* A vertex on the mirror plane is not duplicated. */
    const uint32_t half = sculpture->vertex_count;
    uint32_t twins[ZOE_SCULPT_VERTICES] = {0};
    for (uint32_t i = 0; i < half; i++) {
        const bool shared = position_of(sculpture, sculpture->vertices[i].point).x == 0;
        twins[i] = shared ? i : sculpture->vertex_count++;
        sculpture->vertices[twins[i]] = sculpture->vertices[i];
    }

    zoe_arena *arena = &draft->arena;
    zoe_draft_mesh mesh = {.name = name,
                           .vertex_count = sculpture->vertex_count,
                           .triangle_count = 2 * sculpture->triangle_count};
    mesh.indices = ZOE_TAKE(arena, uint32_t, 3 * mesh.triangle_count);
    mesh.positions = (zoe_draft_shapes){1, 0, ZOE_TAKE(arena, zoe_vec3, mesh.vertex_count)};
    mesh.uvs = ZOE_TAKE(arena, zoe_vec2, mesh.vertex_count);
    draft->meshes = ZOE_NEW(arena, zoe_draft_mesh, 1);
    draft->parts = ZOE_NEW(arena, zoe_part, 1);
    if (arena->failed)
        return false;

    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        const zoe_sculpt_vertex *vertex = &sculpture->vertices[i];
        zoe_vec3 position = zoe_vec3_scale(position_of(sculpture, vertex->point), ZOE_MILLIMETRE);
        position.x = i < half ? position.x : -position.x;
        mesh.positions.vectors[i] = position;
        mesh.uvs[i] = (zoe_vec2){vertex->texel.x / (float)draft->images->width,
                                 vertex->texel.y / (float)draft->images->height};
    }
    /* Mirroring reverses the winding, so the corners are listed in reverse. */
    for (uint32_t i = 0; i < 3 * sculpture->triangle_count; i++) {
        mesh.indices[i] = sculpture->indices[i];
        mesh.indices[3 * mesh.triangle_count - 1 - i] = twins[sculpture->indices[i]];
    }
    draft->mesh_count = draft->part_count = 1;
    draft->meshes[0] = mesh;
    draft->parts[0] = (zoe_part){.node = ZOE_NONE, .skin = ZOE_NONE};
    return true;
}

#include "raster/vector/memory.h"

#include "raster/sphere_map.h"
#include "raster/vector/geometry/clip.h"

static void keep(zoe_raster_bytes *bytes, size_t count, size_t size)
{
    bytes->kept += zoe_arena_footprint(count * size);
}

static void count_items(zoe_raster_bytes *bytes, size_t count)
{
    keep(bytes, 3 * (count + ZOE_MAX_LANES), sizeof(uint32_t));
}

static void count_pass(zoe_raster_bytes *bytes, size_t vertices, size_t triangles)
{
    keep(bytes, 1, sizeof(zoe_surface));
    keep(bytes, vertices + ZOE_MAX_LANES, sizeof(zoe_vertex));
    count_items(bytes, triangles);
    bytes->items += triangles;
    bytes->runs += triangles / ZOE_RUN_ITEMS + 1;
}

size_t zoe_pass_bytes(size_t vertices, size_t triangles)
{
    zoe_raster_bytes bytes = {0};
    count_pass(&bytes, vertices, triangles);
    return bytes.kept + bytes.runs * zoe_arena_footprint(sizeof(zoe_run));
}

static void count_lines(zoe_raster_bytes *bytes, size_t lines)
{
    keep(bytes, 6 * lines, sizeof(uint32_t));
    count_pass(bytes, 4 * lines, 2 * lines);
}

static void count_styled(zoe_raster_bytes *bytes, const zoe_style *style, size_t vertices,
                         size_t triangles)
{
    if (style->shading == ZOE_FLAT || style->untextured) {
        const size_t corners = 3 * (triangles + ZOE_MAX_LANES);
        bytes->scratch = ZOE_MAX(bytes->scratch, zoe_arena_footprint(9 * corners * sizeof(float)));
        keep(bytes, corners, sizeof(uint32_t));
        vertices = ZOE_MAX(vertices, corners);
    }
    count_pass(bytes, vertices, triangles);
    if (style->shine > 0)
        count_pass(bytes, vertices, triangles);
    if (style->wire_color)
        count_lines(bytes, 3 * triangles);
}

void zoe_count_batch(zoe_raster_bytes *bytes, const zoe_style *style, const zoe_batch *batch,
                     bool shadow)
{
    const zoe_triangles *triangles = &batch->triangles;
    bytes->unsorted += shadow || batch->depth == ZOE_DEPTH_IGNORED;
    if (shadow)
        count_pass(bytes, triangles->vertex_count, triangles->triangle_count);
    else if (triangles->triangle_count)
        count_styled(bytes, style, triangles->vertex_count, triangles->triangle_count);
    /* A sprite needs more memory as two triangles than as a blit. */
    for (uint32_t i = 0; i < batch->sprite_count; i++)
        count_styled(bytes, style, 4, 2);
    if (batch->line_count)
        count_lines(bytes, batch->line_count);
}

void zoe_count_frame(zoe_raster_bytes *bytes, const zoe_style *style, uint32_t clipped_triangles)
{
    const size_t pieces = ZOE_MAX_CLIPPED_CORNERS - 2;
    for (uint32_t i = 0; i < clipped_triangles; i++) {
        keep(bytes, ZOE_MAX_CLIPPED_CORNERS, sizeof(zoe_vertex));
        count_items(bytes, pieces);
        bytes->items += pieces;
        bytes->runs += 2;
        if (style->wire_color)
            count_lines(bytes, 3 * pieces);
    }
    if (style->shine > 0) {
        keep(bytes, ZOE_SPHERE_MAP_SIDE * ZOE_SPHERE_MAP_SIDE, sizeof(zoe_color));
        keep(bytes, 1, sizeof(zoe_image));
    }
    if (style->hiding == ZOE_PAINTER) {
        const size_t scratch =
            zoe_arena_footprint(bytes->items * sizeof(zoe_sorted_item)) +
            zoe_ordering_bytes((uint32_t)bytes->items + ZOE_MAX_LANES, zoe_style_slots(style));
        bytes->scratch = ZOE_MAX(bytes->scratch, scratch);
        /* The items between two unsorted batches are sorted and padded as a separate group. */
        const size_t stretches = bytes->unsorted + 1;
        count_items(bytes, bytes->items + 2 * ZOE_MAX_LANES * stretches);
        keep(bytes, bytes->items + ZOE_MAX_LANES * stretches, sizeof(zoe_run *));
        bytes->runs += bytes->items / ZOE_RUN_ITEMS + stretches;
    }
    bytes->kept += bytes->runs * zoe_arena_footprint(sizeof(zoe_run));
    keep(bytes, bytes->runs, sizeof(zoe_run *));
    keep(bytes, bytes->runs + ZOE_MAX_LANES, sizeof(uint32_t));
    keep(bytes, bytes->runs + ZOE_MAX_LANES, sizeof(uint32_t));
}

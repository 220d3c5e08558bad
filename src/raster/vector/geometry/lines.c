/* A line is drawn as a parallelogram one pixel thick across its steeper axis. The fill rule then
 * gives exactly one pixel for each step along it, as Bresenham's method would. */
#include "raster/vector/geometry/clip.h"

#include <stdlib.h>

typedef struct line_quads {
    uint32_t count;
    zoe_vertex *vertices;
    uint32_t *indices;
} line_quads;

static bool line_quads_create(line_quads *r, zoe_arena *arena, size_t capacity)
{
    r->count = 0;
    r->vertices = ZOE_TAKE(arena, zoe_vertex, 4 * capacity);
    r->indices = ZOE_TAKE(arena, uint32_t, 6 * capacity);
    return r->vertices && r->indices;
}

static void add_line_quad(line_quads *r, const zoe_vertex ends[2])
{
    static const uint32_t quad[6] = {0, 1, 2, 2, 1, 3};
    const bool steep = abs(ends[1].y - ends[0].y) > abs(ends[1].x - ends[0].x);
    for (uint32_t i = 0; i < 4; i++) {
        zoe_vertex corner = ends[i / 2];
        *(steep ? &corner.x : &corner.y) += i % 2 ? ZOE_SUBPIXELS / 2 : -ZOE_SUBPIXELS / 2;
        r->vertices[4 * r->count + i] = corner;
    }
    for (uint32_t i = 0; i < 6; i++)
        r->indices[6 * r->count + i] = 4 * r->count + quad[i];
    r->count++;
}

static bool queue_line_quads(const zoe_queuing *q, const line_quads *r, zoe_blend blend,
                             zoe_depth_use depth)
{
    const zoe_material material = {.blend = blend, .cutoff = 1, .double_sided = true};
    const zoe_surface *surface = zoe_surface_create(q, &material, NULL, depth, true);
    return surface && zoe_queue_projected(q, surface, r->vertices,
                                          (zoe_indices){.wide = r->indices}, 2 * r->count);
}

static zoe_blend blend_for(zoe_color color)
{
    return zoe_color_channel(color, ZOE_ALPHA) == 255 ? ZOE_BLEND_OPAQUE : ZOE_BLEND_ALPHA;
}

bool zoe_queue_lines(const zoe_queuing *q, const zoe_batch *batch, const zoe_placement *placement)
{
    line_quads r;
    if (!line_quads_create(&r, q->arena, batch->line_count))
        return false;
    const zoe_affine screen_from_mesh =
        zoe_affine_mul(zoe_frame_projection(q->frame),
                       zoe_affine_mul(placement->view_from_model, batch->model_from_mesh));
    zoe_color common_bits = ZOE_WHITE;
    for (uint32_t i = 0; i < batch->line_count; i++) {
        const zoe_line *line = &batch->lines[i];
        const zoe_color color = zoe_color_mul(line->color, placement->tint);
        zoe_vertex ends[2] = {
            zoe_unprojected_vertex(zoe_affine_point(screen_from_mesh, line->from), color),
            zoe_unprojected_vertex(zoe_affine_point(screen_from_mesh, line->to), color)};
        if (zoe_clip_line(q->frame, ends))
            add_line_quad(&r, ends);
        common_bits &= color;
    }
    const zoe_blend blend = batch->material ? batch->material->blend : blend_for(common_bits);
    return queue_line_quads(q, &r, blend, batch->depth);
}

static void add_edges(line_quads *r, const zoe_run *run, zoe_color color)
{
    for (uint32_t i = 0; i < run->items.count; i++)
        for (size_t c = 0; c < 3; c++) {
            zoe_vertex ends[2];
            for (size_t end = 0; end < 2; end++) {
                const size_t corner = 3 * (size_t)run->items.numbers[i] + (c + end) % 3;
                ends[end] = run->vertices[zoe_index_at(run->indices, corner)];
                ends[end].color = color;
                ends[end].back = color & 0xffffff;
                ends[end].shade |= 0xffff;
            }
            add_line_quad(r, ends);
        }
}

/* Queues the same items again, for outline_wide.c. */
static bool queue_outlines(const zoe_queuing *q, zoe_queue triangles)
{
    const zoe_frame *frame = q->frame;
    zoe_surface *surface = zoe_surface_create(q, &(zoe_material){.color = frame->style.wire_color},
                                              NULL, ZOE_DEPTH_DECAL, false);
    if (!surface)
        return false;
    surface->outlines = true;
    const uint32_t one = zoe_corner(1, 1), last = zoe_corner(frame->width - 1, frame->height - 1);
    const zoe_run *source = triangles.first;
    for (uint32_t i = 0; i < triangles.count; i++, source = source->next) {
        zoe_run run = *source;
        run.next = NULL;
        run.surface = surface;
        run.min = zoe_corner_max(run.min, one) - one;
        run.max = zoe_corner_min(run.max + one, last);
        if (!zoe_queue_run(q, &run))
            return false;
    }
    return true;
}

bool zoe_queue_edges(const zoe_queuing *q, zoe_queue triangles, zoe_depth_use depth)
{
    const zoe_style *style = &q->frame->style;
    if (depth == ZOE_DEPTH_SOLID && blend_for(style->wire_color) == ZOE_BLEND_OPAQUE &&
        style->hiding != ZOE_PAINTER && style->rasterizer == ZOE_VECTOR_RASTERIZER &&
        !zoe_style_has_fog(style) && !zoe_style_lights_pixels(style))
        return queue_outlines(q, triangles);
    /* The queue may have been joined to another, so its last run can have a successor. */
    const zoe_run *end = triangles.last ? triangles.last->next : NULL;
    size_t count = 0;
    for (const zoe_run *run = triangles.first; run != end; run = run->next)
        count += run->items.count;
    line_quads r;
    if (!line_quads_create(&r, q->arena, 3 * count))
        return false;
    const zoe_color color = q->frame->style.wire_color;
    for (const zoe_run *run = triangles.first; run != end; run = run->next)
        add_edges(&r, run, color);
    return queue_line_quads(q, &r, blend_for(color),
                            depth == ZOE_DEPTH_SOLID ? ZOE_DEPTH_DECAL : depth);
}

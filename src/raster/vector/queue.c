/* Adds runs to a queue. */
#include "raster/vector/geometry/clip.h"
#include "raster/vector/kernels.h"

zoe_affine zoe_frame_projection(const zoe_frame *frame)
{
    const zoe_vec2 shift = {frame->centre.x - (float)frame->width / 2,
                            frame->centre.y - (float)frame->height / 2};
    zoe_affine projection = {{frame->focal.x, 0, 0}, {0, -frame->focal.y, 0}, {0, 0, -1}};
    if (frame->orthographic)
        projection.origin = (zoe_vec3){shift.x, shift.y, 0};
    else
        projection.z = (zoe_vec3){-shift.x, -shift.y, -1};
    return projection;
}

void zoe_queue_join(zoe_queue *queue, zoe_queue tail)
{
    queue->count += tail.count;
    queue->saved_bytes += tail.saved_bytes;
    if (!tail.first)
        return;
    *(queue->last ? &queue->last->next : &queue->first) = tail.first;
    queue->last = tail.last;
}

zoe_items zoe_items_create(zoe_arena *arena, uint32_t capacity)
{
    const size_t each = (size_t)capacity + ZOE_MAX_LANES;
    uint32_t *all = ZOE_TAKE(arena, uint32_t, 3 * each);
    return all ? (zoe_items){0, all, all + each, all + 2 * each} : (zoe_items){0};
}

bool zoe_queue_run(const zoe_queuing *q, const zoe_run *run)
{
    /* The memory is taken even for an empty run, so a frame needs the same amount from any view. */
    zoe_run *copy = ZOE_COPY(q->arena, run, 1);
    if (copy && run->items.count)
        zoe_queue_join(q->queue, zoe_queue_of(copy));
    return copy != NULL;
}

static bool queue_culled(const zoe_queuing *q, zoe_run *run)
{
    return (!run->surface->subdivides || zoe_queue_subdivided(q, run)) && zoe_queue_run(q, run);
}

/* The clipped polygon becomes a separate run, so the drawing order does not change. */
static bool queue_clipped(const zoe_queuing *q, const zoe_run *whole, size_t triangle)
{
    static const uint16_t fan[3 * (ZOE_MAX_CLIPPED_CORNERS - 2)] = {0, 1, 2, 0, 2, 3, 0, 3, 4,
                                                                    0, 4, 5, 0, 5, 6, 0, 6, 7};
    const zoe_vertex *corners[3];
    for (size_t c = 0; c < 3; c++)
        corners[c] = &whole->vertices[zoe_index_at(whole->indices, 3 * triangle + c)];
    zoe_vertex polygon[ZOE_MAX_CLIPPED_CORNERS];
    const uint32_t count = zoe_clip_triangle(q->frame, corners, polygon);
    if (count == 0)
        return true;
    zoe_run run = {.surface = whole->surface,
                   .vertices = ZOE_COPY(q->arena, polygon, count),
                   .indices.narrow = fan,
                   .items = zoe_items_create(q->arena, count - 2)};
    if (!run.vertices || !run.items.numbers)
        return false;
    ZOE_PICK(q->frame->simd, zoe_cull_triangles)(q->frame, &run, 0, count - 2);
    return queue_culled(q, &run);
}

bool zoe_queue_projected(const zoe_queuing *q, const zoe_surface *surface,
                         const zoe_vertex *vertices, zoe_indices indices, uint32_t triangle_count)
{
    zoe_run run = {.surface = surface,
                   .vertices = vertices,
                   .indices = indices,
                   .items = zoe_items_create(q->arena, triangle_count)};
    if (!run.items.numbers)
        return false;
    for (uint32_t next = 0; next < triangle_count;) {
        const uint32_t end = ZOE_MIN(next + ZOE_RUN_ITEMS, triangle_count);
        next = ZOE_PICK(q->frame->simd, zoe_cull_triangles)(q->frame, &run, next, end);
        if (!queue_culled(q, &run) || (next < end && !queue_clipped(q, &run, next++)))
            return false;
        const zoe_items used = run.items;
        run.items = (zoe_items){0, used.numbers + used.count, used.mins + used.count,
                                used.maxs + used.count};
    }
    return true;
}

bool zoe_queue_batches(zoe_queue *queue, const zoe_frame *frame, const zoe_batch *batch,
                       uint32_t count, const zoe_placement *placement, zoe_arena *arena,
                       zoe_arena *scratch)
{
    const zoe_queuing q = {frame, queue, arena, scratch};
    return (!batch->triangles.triangle_count || zoe_queue_triangles(&q, batch, count, placement)) &&
           (!batch->sprite_count || zoe_queue_sprites(&q, batch, placement)) &&
           (!batch->line_count || zoe_queue_lines(&q, batch, placement));
}

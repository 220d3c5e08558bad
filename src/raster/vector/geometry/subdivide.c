/* Subdivision of large triangles, as PlayStation games did it. Affine mapping warps a triangle that
 * spans a large range of depths, and painter's order cannot sort it, because it has no single
 * depth.
 *
 * A triangle is halved at the middle of one edge, again and again. Whether an edge is split depends
 * only on its two ends. So two triangles that share an edge split it alike, and no crack opens. */
#include "raster/vector/geometry/clip.h"
#include "raster/vector/kernels.h"

#include <stdlib.h>

/* These two are shares of the picture's height. Some warping is left, as it is part of the look. */
#define MOST_WARP (1.0f / 100)
#define SHORTEST_EDGE (1.0f / 20)

/* An edge of scenery may span this share of its own depth. */
#define MOST_DEPTH_SHARE (1.0f / 12)

#define MOST_LEVELS 32u

typedef struct splitter {
    const zoe_queuing *q;
    const zoe_surface *surface;
    bool warps, sorts;
    float most_warp, shortest_edge; /* in subpixels */
    uint32_t vertex_count;
    zoe_vertex vertices[3 * 128];
} splitter;

/* Returns the range of depths along an edge that must be split, or else zero. */
static float depth_range_to_split(const splitter *s, const zoe_vertex *a, const zoe_vertex *b)
{
    const float length = (float)ZOE_MAX(abs(a->x - b->x), abs(a->y - b->y));
    if (length <= s->shortest_edge)
        return 0;
    const zoe_frame *frame = s->q->frame;
    const float first = zoe_depth_from_inverse(frame, a->inverse_depth);
    const float second = zoe_depth_from_inverse(frame, b->inverse_depth);
    const float range = fabsf(first - second), sum = first + second;
    /* The middle of the edge in space lands at second / sum of its length on the screen. Affine
     * mapping puts it at one half, which is range / (2 sum) of the length away. */
    const bool warped = s->warps && length * range > 2 * sum * s->most_warp;
    /* Without perspective, depth has no natural scale, so the edge's own length decides. */
    const bool deep =
        s->sorts && (frame->orthographic ? range * frame->focal.y * ZOE_SUBPIXELS > s->shortest_edge
                                         : range > sum / 2 * MOST_DEPTH_SHARE);
    return warped || deep ? range : 0;
}

/* Returns the corner at which the edge to split begins, or 3 if the triangle can stay whole. */
static uint32_t choose_edge(const splitter *s, const zoe_vertex *const corners[3])
{
    uint32_t chosen = 3;
    float deepest = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const float range = depth_range_to_split(s, corners[i], corners[(i + 1) % 3]);
        if (range > deepest) {
            deepest = range;
            chosen = i;
        }
    }
    return chosen;
}

static bool is_off_screen(const zoe_frame *frame, const zoe_vertex *const corners[3])
{
    uint32_t common = 15;
    for (int i = 0; i < 3; i++)
        common &= (corners[i]->x < 0 ? 1u : 0) | (corners[i]->y < 0 ? 2u : 0) |
                  (corners[i]->x > frame->width * ZOE_SUBPIXELS ? 4u : 0) |
                  (corners[i]->y > frame->height * ZOE_SUBPIXELS ? 8u : 0);
    return common != 0;
}

/* Queues the waiting pieces as one run. */
static bool flush(splitter *s)
{
    const zoe_queuing *q = s->q;
    const uint32_t count = s->vertex_count;
    if (count == 0)
        return true;
    s->vertex_count = 0;
    uint16_t *indices = ZOE_TAKE(q->arena, uint16_t, count);
    zoe_run run = {.surface = s->surface,
                   .vertices = ZOE_COPY(q->arena, s->vertices, count),
                   .indices.narrow = indices,
                   .items = zoe_items_create(q->arena, count / 3)};
    if (!indices || !run.vertices || !run.items.numbers)
        return false;
    for (uint16_t i = 0; i < count; i++)
        indices[i] = i;
    ZOE_PICK(q->frame->simd, zoe_cull_triangles)(q->frame, &run, 0, count / 3);
    return zoe_queue_run(q, &run);
}

static bool split(splitter *s, const zoe_vertex *const corners[3], uint32_t level)
{
    if (is_off_screen(s->q->frame, corners))
        return true;
    const uint32_t edge = level < MOST_LEVELS ? choose_edge(s, corners) : 3;
    if (edge == 3) {
        for (int i = 0; i < 3; i++)
            s->vertices[s->vertex_count++] = *corners[i];
        return s->vertex_count < ZOE_COUNT(s->vertices) || flush(s);
    }
    const zoe_vertex *a = corners[edge], *b = corners[(edge + 1) % 3], *c = corners[(edge + 2) % 3];
    /* The neighbour has this edge the other way round, and must get the same rounding. */
    const zoe_vertex middle = a->inverse_depth > b->inverse_depth
                                  ? zoe_edge_midpoint(s->q->frame, a, b)
                                  : zoe_edge_midpoint(s->q->frame, b, a);
    return split(s, (const zoe_vertex *[]){a, &middle, c}, level + 1) &&
           split(s, (const zoe_vertex *[]){&middle, b, c}, level + 1);
}

/* A rectangle ends at the picture's border, so one that touches it may belong to a large triangle.
 * `last` is the picture's last pixel. Both axes are tested at once: a half that wraps or carries
 * sets its top bit. */
static bool may_be_large(uint32_t min, uint32_t max, uint32_t last, int32_t pixels)
{
    const uint32_t both = 0x10001, limit = (uint32_t)(0x8000 - ZOE_MAX(pixels, 0)) * both;
    return ((max - min + limit) | (min - both) | (last - max - both)) & 0x80008000;
}

bool zoe_queue_subdivided(const zoe_queuing *q, zoe_run *run)
{
    const zoe_frame *frame = q->frame;
    const float height = (float)(frame->height * ZOE_SUBPIXELS);
    const int32_t pixels = (int32_t)((float)frame->height * SHORTEST_EDGE) - 2;
    splitter s;
    s.q = q;
    s.surface = run->surface;
    s.warps = zoe_surface_warps(frame, run->surface);
    s.sorts = zoe_surface_sorts_as_scenery(frame, run->surface);
    s.most_warp = height * MOST_WARP;
    s.shortest_edge = height * SHORTEST_EDGE;
    s.vertex_count = 0;
    zoe_items *items = &run->items;
    const uint32_t last = zoe_corner(frame->width - 1, frame->height - 1);
    uint32_t kept = may_be_large(run->min, run->max, last, pixels) ? 0 : items->count;
    while (kept < items->count && !may_be_large(items->mins[kept], items->maxs[kept], last, pixels))
        kept++;
    for (uint32_t i = kept; i < items->count; i++) {
        if (may_be_large(items->mins[i], items->maxs[i], last, pixels)) {
            const zoe_vertex *corners[3];
            for (size_t c = 0; c < 3; c++)
                corners[c] = zoe_item_corner(run, i, c);
            if (choose_edge(&s, corners) < 3) {
                if (!split(&s, corners, 0))
                    return false;
                continue;
            }
        }
        items->numbers[kept] = items->numbers[i];
        items->mins[kept] = items->mins[i];
        items->maxs[kept++] = items->maxs[i];
    }
    items->count = kept;
    return flush(&s);
}

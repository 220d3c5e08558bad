/* The painter's algorithm: triangles are drawn from far to near, with no depth test.
 *
 * A triangle is sorted by its mean depth. Two cases need more care, as they did in games:
 * - A floor is sorted by its farthest corner, so that it never covers what stands on it.
 * - A shadow is sorted whole, by its far end, and the scenery below it is moved behind it. That is
 *   safe, because what lies below a plane cannot hide what stands above it.
 *
 * Sorting scatters each mesh's triangles, and shades many pixels that are painted over. So where
 * there is a visibility buffer, opaque triangles are not moved. Each gets a rank, which grows with
 * its place in the drawing order, and the depth test keeps the greatest rank at each pixel. The
 * other items are sorted, drawn afterward, and tested against the ranks. The picture is the same.
 */
#include "raster/vector/kernels.h"

/* A rank is an integer in the bits of a float. Floats in this range compare as their bits do. */
#define FIRST_RANK 0x00800000u
#define RANK_COUNT 0x7e000000u

/* The layers, in the order in which they enter the table. Within a slot, the last is drawn first.
 */
typedef enum layer { BODIES, SHADOWS, SCENERY, LAYER_COUNT } layer;

static layer layer_of(const zoe_run *run)
{
    return run->surface->once ? SHADOWS : run->surface->scenery ? SCENERY : BODIES;
}

typedef struct table {
    /* All items. Their depths are then replaced by ranks, if `ranked`. */
    bool ranked;
    uint32_t count;
    float *depths;
    /* The items that must be sorted. Without ranks these are all, and the depths are shared. */
    uint32_t sorted_count;
    float *sorted_depths;
    zoe_sorted_item *sources;
    uint32_t first_shadow, end_shadow;
} table;

/* The box around a triangle, with height as y and depth as z. Heights count from the eye. */
static zoe_box extent_of(const zoe_frame *frame, const zoe_run *run, uint32_t item)
{
    zoe_box box = ZOE_BOX_EMPTY;
    for (size_t c = 0; c < 3; c++) {
        const zoe_vertex *v = zoe_item_corner(run, item, c);
        const float depth = zoe_depth_from_inverse(frame, v->inverse_depth);
        const zoe_vec2 pixel = {(float)v->x / ZOE_SUBPIXELS + 0.5f,
                                (float)v->y / ZOE_SUBPIXELS + 0.5f};
        const float height = zoe_vec3_dot(frame->up, zoe_unproject(frame, pixel, depth));
        box = zoe_box_include(box, (zoe_vec3){0, height, depth});
    }
    return box;
}

static bool overlap(uint32_t min, uint32_t max, const zoe_run *run)
{
    const uint32_t first = zoe_corner_max(min, run->min), last = zoe_corner_min(max, run->max);
    return zoe_corner_x(first) <= zoe_corner_x(last) && zoe_corner_y(first) <= zoe_corner_y(last);
}

static float scenery_depth(const zoe_frame *frame, const table *t, const zoe_run *run,
                           uint32_t item, float mean_depth)
{
    const zoe_box box = extent_of(frame, run, item);
    /* Snapping moves a vertex by up to half a pixel. */
    const float tolerance = zoe_divisor(frame, box.max.z) / frame->focal.y;
    const bool floor = box.max.y - box.min.y < (box.max.z - box.min.z) / 2 + tolerance;
    float depth = floor ? box.max.z : mean_depth;
    for (uint32_t i = t->first_shadow; i < t->end_shadow; i++) {
        const zoe_run *shadow = t->sources[i].run;
        if (t->sorted_depths[i] > depth &&
            overlap(run->items.mins[item], run->items.maxs[item], shadow) &&
            box.max.y <= zoe_vec3_dot(frame->up, shadow->surface->shadow_end) + tolerance)
            depth = t->sorted_depths[i];
    }
    return depth;
}

static uint32_t entries_of(const zoe_run *run)
{
    return run->surface->once ? 1 : run->items.count;
}

static void add_run(table *t, const zoe_frame *frame, zoe_run *run)
{
    const uint32_t count = entries_of(run);
    float *depths = t->depths + t->count;
    bool stays = false;
    if (run->surface->once)
        *depths = -run->surface->shadow_end.z;
    else if (!run->blits)
        stays = ZOE_PICK(frame->simd, zoe_mean_depths)(frame, run, depths) && t->ranked &&
                zoe_surface_defers(run->surface);
    for (uint32_t i = 0; run->blits && i < count; i++)
        depths[i] = zoe_depth_from_inverse(frame, run->blits[run->items.numbers[i]].inverse_depth);
    for (uint32_t i = 0; layer_of(run) == SCENERY && i < count; i++)
        depths[i] = scenery_depth(frame, t, run, i, depths[i]);
    t->count += count;
    run->ranks = t->ranked ? depths : NULL;
    run->ranked_only = stays;
    for (uint32_t i = 0; !stays && i < count; i++) {
        t->sorted_depths[t->sorted_count] = depths[i];
        t->sources[t->sorted_count++] = (zoe_sorted_item){run, i};
    }
}

static void fill_table(table *t, const zoe_frame *frame, zoe_run *first, const zoe_run *end)
{
    for (layer which = 0; which < LAYER_COUNT; which++) {
        t->first_shadow = t->end_shadow;
        t->end_shadow = t->sorted_count;
        for (zoe_run *run = first; run != end; run = run->next)
            if (layer_of(run) == which)
                add_run(t, frame, run);
    }
}

/* The old list is not read again, so its runs can move to the new queue. */
static void move_run(zoe_queue *queue, zoe_run *run)
{
    run->next = NULL;
    zoe_queue_join(queue, zoe_queue_of(run));
}

/* Bodies come first, because they hide the scenery. */
static void queue_ranked(zoe_queue *queue, zoe_run *run, const zoe_run *end)
{
    zoe_queue scenery = {0};
    for (zoe_run *next; run != end; run = next) {
        next = run->next;
        if (run->ranked_only)
            move_run(run->surface->scenery ? &scenery : queue, run);
    }
    zoe_queue_join(queue, scenery);
}

static void take_item(zoe_run *run, const zoe_run *source, uint32_t item)
{
    const uint32_t at = run->items.count++;
    const uint32_t min = run->items.mins[at] = source->items.mins[item];
    const uint32_t max = run->items.maxs[at] = source->items.maxs[item];
    run->items.numbers[at] = source->items.numbers[item];
    run->sources[at] = source;
    run->min = zoe_corner_min(run->min, min);
    run->max = zoe_corner_max(run->max, max);
}

static bool queue_sorted(const zoe_queuing *q, const table *t, zoe_slots slots)
{
    /* The arrays have room for every item, so a frame needs the same amount from any view. */
    const zoe_items items = zoe_items_create(q->arena, t->count);
    const zoe_run **origins = ZOE_TAKE(q->arena, const zoe_run *, t->count);
    float *ranks = t->ranked ? ZOE_TAKE(q->arena, float, t->count + ZOE_MAX_LANES) : NULL;
    const uint32_t count = t->sorted_count;
    const uint32_t *order = zoe_order_in_slots(t->sorted_depths, count, slots, q->scratch);
    if (!order || q->arena->failed)
        return false;
    /* The order is read backwards, so the last item in a slot is drawn first, as on the
     * PlayStation. */
    zoe_run *run = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const zoe_sorted_item source = t->sources[order[count - 1 - i]];
        if (source.run->surface->once) {
            move_run(q->queue, source.run);
            run = NULL;
            continue;
        }
        if (!run || run->items.count == ZOE_RUN_ITEMS) {
            run = ZOE_NEW(q->arena, zoe_run, 1);
            if (!run)
                return false;
            run->sources = origins + i;
            run->items = (zoe_items){0, items.numbers + i, items.mins + i, items.maxs + i};
            run->ranks = ranks ? ranks + i : NULL;
            run->min = UINT32_MAX;
            zoe_queue_join(q->queue, zoe_queue_of(run));
        }
        if (ranks)
            ranks[i] = source.run->ranks[source.item];
        take_item(run, source.run, source.item);
    }
    return true;
}

bool zoe_queue_far_to_near(const zoe_queuing *q, zoe_run *first, const zoe_run *end,
                           uint64_t *used_ranks)
{
    const zoe_frame *frame = q->frame;
    const uint32_t slot_count = zoe_style_slots(&frame->style);
    uint32_t count = 0;
    for (const zoe_run *run = first; run != end; run = run->next)
        count += entries_of(run);
    *used_ranks += (uint64_t)count * slot_count;
    table t = {.ranked = frame->visibility_buffer && *used_ranks <= RANK_COUNT,
               .sorted_depths = ZOE_TAKE(q->scratch, float, count + ZOE_MAX_LANES),
               .sources = ZOE_TAKE(q->scratch, zoe_sorted_item, count)};
    t.depths = t.ranked ? ZOE_TAKE(q->arena, float, count + ZOE_MAX_LANES) : t.sorted_depths;
    if (!t.depths || !t.sorted_depths || !t.sources)
        return false;
    fill_table(&t, frame, first, end);
    const zoe_slots slots = ZOE_PICK(frame->simd, zoe_fit_slots)(t.depths, count, slot_count);
    if (t.ranked) {
        ZOE_PICK(frame->simd, zoe_rank_depths)
        (t.depths, count, slots, FIRST_RANK + (uint32_t)*used_ranks);
        queue_ranked(q->queue, first, end);
    }
    return queue_sorted(q, &t, slots);
}

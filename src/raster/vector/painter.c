/* The painter's algorithm: triangles are drawn from far to near, with no depth test.
 *
 * A triangle is sorted by its mean depth. Two cases need more care, as they did in games:
 * - A floor is sorted by its farthest corner, so that it never covers what stands on it.
 * - A shadow is sorted whole, by its far end, and the scenery below it is moved behind it. That is
 *   safe, because what lies below a plane cannot hide what stands above it. */
#include "raster/vector/run.h"

/* The layers, in the order in which they enter the table. Within a slot, the last is drawn first.
 */
typedef enum layer { BODIES, SHADOWS, SCENERY, LAYER_COUNT } layer;

static layer layer_of(const zoe_run *run)
{
    return run->surface->once ? SHADOWS : run->surface->scenery ? SCENERY : BODIES;
}

typedef struct table {
    uint32_t count;
    float *depths;
    zoe_sorted_item *sources;
} table;

static float mean_depth(const zoe_frame *frame, const zoe_run *run, uint32_t item)
{
    if (run->blits)
        return zoe_depth_from_inverse(frame, run->blits[run->items.numbers[item]].inverse_depth);
    float sum = 0;
    for (size_t c = 0; c < 3; c++)
        sum += zoe_depth_from_inverse(frame, zoe_item_corner(run, item, c)->inverse_depth);
    return sum / (3 * run->surface->depth_bias);
}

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

/* The shadows are the table's entries from `first_shadow` up to `end_shadow`. */
static float scenery_depth(const zoe_frame *frame, const table *t, uint32_t first_shadow,
                           uint32_t end_shadow, const zoe_run *run, uint32_t item)
{
    const zoe_box box = extent_of(frame, run, item);
    /* Snapping moves a vertex by up to half a pixel. */
    const float tolerance = zoe_divisor(frame, box.max.z) / frame->focal.y;
    const bool floor = box.max.y - box.min.y < (box.max.z - box.min.z) / 2 + tolerance;
    float depth = floor ? box.max.z : mean_depth(frame, run, item);
    for (uint32_t i = first_shadow; i < end_shadow; i++) {
        const zoe_run *shadow = t->sources[i].run;
        if (t->depths[i] > depth && overlap(run->items.mins[item], run->items.maxs[item], shadow) &&
            box.max.y <= zoe_vec3_dot(frame->up, shadow->surface->shadow_end) + tolerance)
            depth = t->depths[i];
    }
    return depth;
}

static void fill_table(table *t, const zoe_frame *frame, zoe_run *first, const zoe_run *end)
{
    uint32_t starts[LAYER_COUNT];
    for (layer which = 0; which < LAYER_COUNT; which++) {
        starts[which] = t->count;
        for (zoe_run *run = first; run != end; run = run->next) {
            const uint32_t count = layer_of(run) != which ? 0
                                   : which == SHADOWS     ? 1
                                                          : run->items.count;
            for (uint32_t i = 0; i < count; i++) {
                t->depths[t->count] = which == BODIES    ? mean_depth(frame, run, i)
                                      : which == SHADOWS ? -run->surface->shadow_end.z
                                                         : scenery_depth(frame, t, starts[SHADOWS],
                                                                         starts[SCENERY], run, i);
                t->sources[t->count++] = (zoe_sorted_item){run, i};
            }
        }
    }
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

bool zoe_queue_far_to_near(const zoe_queuing *q, zoe_run *first, const zoe_run *end)
{
    uint32_t count = 0;
    for (const zoe_run *run = first; run != end; run = run->next)
        count += run->surface->once ? 1 : run->items.count;
    table t = {0, ZOE_TAKE(q->scratch, float, count), ZOE_TAKE(q->scratch, zoe_sorted_item, count)};
    const zoe_items items = zoe_items_create(q->arena, count);
    const zoe_run **origins = ZOE_TAKE(q->arena, const zoe_run *, count);
    if (!t.depths || !t.sources || !items.numbers || !origins)
        return false;
    fill_table(&t, q->frame, first, end);
    const uint32_t *order =
        zoe_order_by_depth(t.depths, count, zoe_style_slots(&q->frame->style), q->scratch);
    if (!order)
        return false;
    /* The order is read backwards, so the last item in a slot is drawn first, as on the
     * PlayStation. */
    zoe_run *run = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const zoe_sorted_item source = t.sources[order[count - 1 - i]];
        if (source.run->surface->once) {
            /* The list is not read again, so a shadow's run can move to the new queue. */
            zoe_run *shadow = source.run;
            shadow->next = NULL;
            zoe_queue_join(q->queue, zoe_queue_of(shadow));
            run = NULL;
            continue;
        }
        if (!run || run->items.count == ZOE_RUN_ITEMS) {
            run = ZOE_NEW(q->arena, zoe_run, 1);
            if (!run)
                return false;
            run->sources = origins + i;
            run->items = (zoe_items){0, items.numbers + i, items.mins + i, items.maxs + i};
            run->min = UINT32_MAX;
            zoe_queue_join(q->queue, zoe_queue_of(run));
        }
        take_item(run, source.run, source.item);
    }
    return true;
}

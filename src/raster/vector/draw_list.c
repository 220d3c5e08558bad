/* Turns a queue into the list that tiles search. If there is no depth buffer, it also sorts the
 * items. */
#include "raster/vector/run.h"

static float depth_of(const zoe_run *run, uint32_t item)
{
    const size_t number = run->items.numbers[item];
    if (run->blits)
        return 1 / run->blits[number].inverse_depth;
    float sum = 0;
    for (size_t c = 0; c < 3; c++)
        sum += 1 / run->vertices[zoe_index_at(run->indices, 3 * number + c)].inverse_depth;
    return sum / (3 * run->surface->depth_bias);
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

/* The painter's algorithm, over the runs from `first` up to `end`. */
static bool queue_far_to_near(const zoe_queuing *q, const zoe_run *first, const zoe_run *end)
{
    uint32_t count = 0;
    for (const zoe_run *run = first; run != end; run = run->next)
        count += run->items.count;
    float *depths = ZOE_TAKE(q->scratch, float, count);
    zoe_sorted_item *sources = ZOE_TAKE(q->scratch, zoe_sorted_item, count);
    const zoe_items items = zoe_items_create(q->arena, count);
    const zoe_run **origins = ZOE_TAKE(q->arena, const zoe_run *, count);
    if (!depths || !sources || !items.numbers || !origins)
        return false;
    count = 0;
    for (const zoe_run *run = first; run != end; run = run->next)
        for (uint32_t i = 0; i < run->items.count; i++, count++) {
            depths[count] = depth_of(run, i);
            sources[count] = (zoe_sorted_item){run, i};
        }
    const uint32_t *order =
        zoe_order_by_depth(depths, count, zoe_style_slots(&q->frame->style), q->scratch);
    if (!order)
        return false;
    /* The order is read backwards, so the last item in a slot is drawn first, as on the
     * PlayStation. */
    zoe_run *run = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const zoe_sorted_item source = sources[order[count - 1 - i]];
        if (i % ZOE_RUN_ITEMS == 0) {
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

/* Floors, shadows and overlays keep their positions. Each group of runs between them is sorted. */
static bool sort_queue(const zoe_queuing *q, zoe_run *run)
{
    const zoe_arena_mark mark = zoe_arena_save(q->scratch);
    while (run) {
        zoe_run *end = run->next;
        if (run->surface->sorts) {
            while (end && end->surface->sorts)
                end = end->next;
            if (!queue_far_to_near(q, run, end))
                return false;
            zoe_arena_rewind(q->scratch, mark);
        } else {
            run->next = NULL;
            zoe_queue_join(q->queue, zoe_queue_of(run));
        }
        run = end;
    }
    return true;
}

bool zoe_draw_list_create(zoe_draw_list *list, const zoe_frame *frame, zoe_queue queue,
                          zoe_arena *arena, zoe_arena *scratch)
{
    if (frame->style.hiding == ZOE_PAINTER) {
        zoe_queue sorted = {0};
        if (!sort_queue(&(zoe_queuing){frame, &sorted, arena, scratch}, queue.first))
            return false;
        queue = sorted;
    }
    const uint32_t count = queue.count;
    list->count = 0;
    list->runs = ZOE_TAKE(arena, const zoe_run *, count);
    list->mins = ZOE_TAKE(arena, uint32_t, zoe_padded(count));
    list->maxs = ZOE_TAKE(arena, uint32_t, zoe_padded(count));
    if (!list->runs || !list->mins || !list->maxs)
        return false;
    for (const zoe_run *run = queue.first; run; run = run->next) {
        list->runs[list->count] = run;
        list->mins[list->count] = run->min;
        list->maxs[list->count++] = run->max;
    }
    return true;
}

const uint32_t *zoe_order_tiles(const zoe_draw_list *list, uint32_t columns, uint32_t rows,
                                int32_t tile_height, zoe_arena *arena)
{
    const uint32_t count = columns * rows;
    float *places = ZOE_NEW(arena, float, count), *runs = ZOE_NEW(arena, float, count);
    if (!places || !runs)
        return NULL;
    for (uint32_t i = 0; i < list->count; i++) {
        const uint32_t twice_middle = list->mins[i] + list->maxs[i];
        const uint32_t tile = (uint32_t)(zoe_corner_y(twice_middle) / (2 * tile_height)) * columns +
                              (uint32_t)zoe_corner_x(twice_middle) / (2 * ZOE_TILE_WIDTH);
        places[tile] += (float)i / (float)list->count;
        runs[tile]++;
    }
    for (uint32_t tile = 0; tile < count; tile++)
        places[tile] = runs[tile] > 0 ? places[tile] / runs[tile] : (float)tile / (float)count;
    return zoe_order_by_depth(places, count, count, arena);
}

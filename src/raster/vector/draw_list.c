/* Turns a queue into the list that tiles search. If there is no depth buffer, it also sorts the
 * items. */
#include "raster/vector/run.h"

/* A floor or an overlay that ignores depth keeps its position, and so does a shadow with no scenery
 * to fall on. Each group of runs between them is sorted. */
static bool sort_queue(const zoe_queuing *q, zoe_run *run)
{
    const zoe_arena_mark mark = zoe_arena_save(q->scratch);
    uint64_t used_ranks = 0;
    while (run) {
        zoe_run *end = run->next;
        if (run->surface->sorts && !run->surface->once) {
            while (end && end->surface->sorts)
                end = end->next;
            if (!zoe_queue_far_to_near(q, run, end, &used_ranks))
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

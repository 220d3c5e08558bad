#include "formats/shelves.h"

#include "core/maths.h"

#include <stdlib.h>

static int compare_keys(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

bool zoe_shelve(zoe_rectangle *items, uint32_t count, uint32_t row_width, uint32_t gap,
                zoe_arena *scratch, zoe_rectangle *whole)
{
    uint64_t *order = ZOE_TAKE(scratch, uint64_t, count);
    if (!order)
        return false;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (uint64_t)~items[i].height << 32 | i;
    qsort(order, count, sizeof *order, compare_keys);

    *whole = (zoe_rectangle){0};
    for (uint32_t i = 0, x = 0, y = 0; i < count; i++) {
        zoe_rectangle *item = &items[(uint32_t)order[i]];
        if (x > 0 && x + item->width > row_width) {
            x = 0;
            y = ZOE_MIN(whole->height + gap, UINT32_MAX / 2); /* too tall, but never wrapped */
        }
        item->x = x;
        item->y = y;
        whole->width = ZOE_MAX(whole->width, x + item->width);
        whole->height = ZOE_MAX(whole->height, y + item->height);
        x += item->width + gap;
    }
    return true;
}

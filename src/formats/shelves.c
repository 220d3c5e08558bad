#include "formats/shelves.h"

#include "asset/build/order.h"
#include "core/maths.h"

bool zoe_shelve(zoe_rectangle *items, uint32_t count, uint32_t row_width, uint32_t gap,
                zoe_arena *scratch, zoe_rectangle *whole)
{
    uint64_t *keys = ZOE_TAKE(scratch, uint64_t, count);
    for (uint32_t i = 0; keys && i < count; i++)
        keys[i] = UINT32_MAX - items[i].height;
    const uint32_t *order = keys ? zoe_order_by_key(keys, count, scratch) : NULL;
    if (!order)
        return false;

    *whole = (zoe_rectangle){0};
    for (uint32_t i = 0, x = 0, y = 0; i < count; i++) {
        zoe_rectangle *item = &items[order[i]];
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

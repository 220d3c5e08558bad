/* Packs rectangles into rows, tallest first: the simplest way to lay out an atlas. */
#ifndef ZOE_FORMATS_SHELVES_H
#define ZOE_FORMATS_SHELVES_H

#include "core/arena.h"

#include <stdint.h>

typedef struct zoe_rectangle {
    uint32_t x, y, width, height;
} zoe_rectangle;

/* Sets the x and y of each rectangle, `gap` texels apart. A row is at most `row_width` wide, unless
 * a single rectangle is wider. `*whole` gets the total size. Returns false when out of memory. */
bool zoe_shelve(zoe_rectangle *items, uint32_t count, uint32_t row_width, uint32_t gap,
                zoe_arena *scratch, zoe_rectangle *whole);

#endif

/* The list of what a frame shows, and the bands that it is drawn in. */
#include "raster/scanline/scanline.h"

enum { LEAST_BAND_ROWS = 4, ORDER_SLOTS = 512 };

#define END UINT32_MAX

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* The ordering table lies where the band will be, because it is not needed after sorting. */
size_t zoe_scanline_bytes(size_t most_items, int32_t width, bool sorted)
{
    const size_t band = (size_t)width * LEAST_BAND_ROWS;
    return most_items * sizeof(zoe_scanline_item) +
           sizeof(uint32_t) * (sorted ? most_items + larger(band, ORDER_SLOTS) : band);
}

void zoe_scanline_fill_words(void *memory, size_t count, uint32_t value)
{
    uint32_t __attribute__((may_alias)) *word = memory, *const end = word + count;
#ifdef __arm__
    /* The background is most of a frame, and compilers do not use the store-multiple instruction.
     */
    register uint32_t a __asm__("r3") = value, b __asm__("r4") = value, c __asm__("r5") = value,
                        d __asm__("r6") = value;
    for (const uint32_t *last = word + (count & ~(size_t)15); word != last;)
        __asm__ volatile(".rept 4\n stmia %0!, {r3-r6}\n .endr"
                         : "+l"(word)
                         : "r"(a), "r"(b), "r"(c), "r"(d)
                         : "memory");
#endif
    for (; end - word >= 4; word += 4)
        word[0] = word[1] = word[2] = word[3] = value;
    while (word != end)
        *word++ = value;
}

/* An ordering table, as on the PlayStation: each item is linked into the slot of its depth, and the
 * slots are then joined from far to near. No two items are ever compared. */
static void sort_items(zoe_scanline_frame *frame, uint32_t *slots)
{
    uint32_t *next = frame->next, farthest = UINT32_MAX, nearest = 0;
    for (uint32_t i = 0; i < frame->item_count; i++) {
        const zoe_scanline_batch *batch = &frame->batches[frame->items[i].batch];
        next[i] = batch->kind->depth(batch, frame->items[i].triangle);
        farthest = next[i] < farthest ? next[i] : farthest;
        nearest = next[i] > nearest ? next[i] : nearest;
    }
    const uint32_t scale = (ORDER_SLOTS << 16) / (nearest - farthest + 1);
    zoe_scanline_fill_words(slots, ORDER_SLOTS, END);
    for (uint32_t i = 0; i < frame->item_count; i++) {
        uint32_t *slot = &slots[(next[i] - farthest) * scale >> 16];
        next[i] = *slot;
        *slot = i;
    }
    frame->first = END;
    for (uint32_t s = ORDER_SLOTS; s-- > 0;)
        for (uint32_t i = slots[s], following; i != END; i = following) {
            following = next[i];
            next[i] = frame->first;
            frame->first = i;
        }
}

void zoe_scanline_list(zoe_scanline_frame *frame, bool sorted, void *memory, size_t bytes)
{
    frame->items = memory;
    frame->item_count = 0;
    frame->next = NULL;
    frame->drawn = (zoe_scanline_box){frame->width, frame->height, 0, 0};
    frame->band = (zoe_scanline_box){0};
    for (uint32_t b = 0; b < frame->batch_count; b++)
        frame->batches[b].kind->list(frame, b);
    if (frame->item_count == 0)
        return;
    frame->pixels = (void *)(frame->items + frame->item_count);
    if (sorted) {
        frame->next = (void *)frame->pixels;
        frame->pixels += frame->item_count;
        sort_items(frame, (void *)frame->pixels);
    }
    const size_t words =
        (bytes - (size_t)((char *)frame->pixels - (char *)memory)) / sizeof(uint32_t);
    const size_t rows = words / (size_t)(frame->drawn.right - frame->drawn.left);
    frame->band_rows = rows < (size_t)frame->height ? (int32_t)rows : frame->height;
}

ZOE_FIXED_INLINE void draw_item(const zoe_scanline_frame *frame, const zoe_scanline_item *item,
                                int32_t top, int32_t bottom)
{
    if (item->top < bottom && item->bottom > top) {
        const zoe_scanline_batch *batch = &frame->batches[item->batch];
        batch->kind->draw(frame, batch, item->triangle);
    }
}

static void draw_band(zoe_scanline_frame *frame, int32_t top)
{
    const int32_t bottom = zoe_int_min(top + frame->band_rows, frame->drawn.bottom);
    frame->band = (zoe_scanline_box){frame->drawn.left, top, frame->drawn.right, bottom};
    zoe_scanline_fill_words(frame->pixels,
                            (size_t)(bottom - top) * (size_t)(frame->band.right - frame->band.left),
                            frame->background);
    const zoe_scanline_item *item = frame->items, *end = item + frame->item_count;
    if (frame->next)
        for (uint32_t i = frame->first; i != END; i = frame->next[i])
            draw_item(frame, item + i, top, bottom);
    else
        for (; item < end; item++)
            draw_item(frame, item, top, bottom);
}

const zoe_band_pixel *zoe_scanline_row(zoe_scanline_frame *frame, int32_t y)
{
    if (y < frame->drawn.top || y >= frame->drawn.bottom)
        return NULL;
    if (y < frame->band.top || y >= frame->band.bottom)
        draw_band(frame, y);
    return frame->pixels +
           (ptrdiff_t)(y - frame->band.top) * (frame->band.right - frame->band.left);
}

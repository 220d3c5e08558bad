/* A palette of up to 256 colours, and the lookup tables that an 8-bit renderer needs. */
#ifndef ZOE_ASSET_PALETTE_H
#define ZOE_ASSET_PALETTE_H

#include "asset/image.h"

#define ZOE_COLOR_CELLS 32768u /* five bits for each channel */
#define ZOE_MAX_LIGHT_ROWS 64u

static inline uint32_t zoe_color_cell(zoe_color color)
{
    return (color >> 3 & 31) | (color >> 6 & 31 << 5) | (color >> 9 & 31 << 10);
}

/* Holds the count and the channel sums of each 15-bit colour. It must start zeroed, and takes about
 * 1 MB. */
typedef struct zoe_histogram {
    struct {
        uint64_t count, sums[3];
    } cells[ZOE_COLOR_CELLS];
} zoe_histogram;

/* Counts each colour `weight` times, but skips those whose alpha is zero. */
void zoe_histogram_add(zoe_histogram *histogram, const zoe_color *colors, size_t count,
                       uint32_t weight);

/* A palette that the user gives, in the order of its file. The colours are opaque and distinct. */
typedef struct zoe_color_list {
    uint32_t count;
    zoe_color colors[256];
} zoe_color_list;

/* Reads all of "RRGGBB" or "#RRGGBB" as an opaque colour. */
bool zoe_color_from_hex(const char *text, zoe_color *color);

/* The squared distance between two colours, weighted for the eye. Alpha is ignored. */
int32_t zoe_color_error(zoe_color a, zoe_color b);

typedef struct zoe_palette {
    uint32_t count;
    zoe_color colors[256];            /* opaque; those past `count` are transparent */
    uint8_t nearest[ZOE_COLOR_CELLS]; /* by zoe_color_cell() */
    /* The light table: lit[row][i] is the entry nearest to colour i under that row's light.
     * Row 0 has `brightest` times full light, and each next row has `row_step` less. */
    uint32_t row_count;
    float brightest, row_step;
    uint8_t lit[ZOE_MAX_LIGHT_ROWS][256];
} zoe_palette;

/* Chooses at most `count` colours, and fills `nearest`. False when `scratch` runs out. */
bool zoe_palette_fit(zoe_palette *palette, const zoe_histogram *histogram, uint32_t count,
                     zoe_arena *scratch);

/* Takes the colours of a list that is not empty, in another order, and fills `nearest`. */
void zoe_palette_from_list(zoe_palette *palette, const zoe_color_list *list);

void zoe_palette_add_light_table(zoe_palette *palette, uint32_t row_count, float brightest,
                                 float row_step);

#endif

/* Colour quantisation by splitting boxes in colour space (Heckbert, 1982). Each step takes the box
 * and channel with the largest variance, and cuts it at the mean. The arithmetic is integer, so
 * that every machine chooses the same colours. */
#include "asset/palette.h"

#include "core/maths.h"

#include <stdlib.h>
#include <string.h>

/* Weights for red, green and blue. The eye is most sensitive to green and least to blue. */
static const int32_t channel_weights[3] = {3, 5, 2};

bool zoe_color_from_hex(const char *text, zoe_color *color)
{
    text += *text == '#';
    if (strspn(text, "0123456789abcdefABCDEF") != 6 || text[6])
        return false;
    const unsigned long number = strtoul(text, NULL, 16);
    *color = ZOE_RGB(number >> 16, number >> 8 & 255, number & 255);
    return true;
}

void zoe_histogram_add(zoe_histogram *histogram, const zoe_color *colors, size_t count,
                       uint32_t weight)
{
    for (size_t i = 0; i < count; i++) {
        if (zoe_color_channel(colors[i], ZOE_ALPHA) == 0)
            continue;
        const uint32_t cell = zoe_color_cell(colors[i]);
        histogram->cells[cell].count += weight;
        for (int c = 0; c < 3; c++)
            histogram->cells[cell].sums[c] += (uint64_t)zoe_color_channel(colors[i], c) * weight;
    }
}

typedef struct weighted_color {
    zoe_color color;
    uint32_t weight;
} weighted_color;

typedef struct color_box {
    weighted_color *colors;
    uint32_t count;
    zoe_color mean;
    int widest;        /* the channel with the most error */
    uint32_t cut;      /* its mean, rounded down */
    uint64_t variance; /* that error */
} color_box;

static color_box measure_box(weighted_color *colors, uint32_t count)
{
    color_box box = {.colors = colors, .count = count, .mean = ZOE_BLACK};
    for (int c = 0; c < 3; c++) {
        uint64_t weight = 0, sum = 0, variance = 0;
        for (uint32_t i = 0; i < count; i++) {
            weight += colors[i].weight;
            sum += (uint64_t)colors[i].weight * zoe_color_channel(colors[i].color, c);
        }
        weight = ZOE_MAX(weight, 1);
        const int32_t mean = (int32_t)((sum + weight / 2) / weight);
        for (uint32_t i = 0; i < count; i++) {
            const int32_t off = (int32_t)zoe_color_channel(colors[i].color, c) - mean;
            variance += (uint64_t)colors[i].weight * (uint32_t)(off * off * channel_weights[c]);
        }
        box.mean |= (uint32_t)mean << 8 * c;
        if (variance > box.variance) {
            box.variance = variance;
            box.widest = c;
            box.cut = (uint32_t)(sum / weight);
        }
    }
    return box;
}

static void split_box(color_box *box, color_box *other)
{
    weighted_color *colors = box->colors;
    uint32_t low = 0;
    for (uint32_t i = 0; i < box->count; i++) {
        const weighted_color one = colors[i];
        if (zoe_color_channel(one.color, box->widest) <= box->cut) {
            colors[i] = colors[low];
            colors[low++] = one;
        }
    }
    *other = measure_box(colors + low, box->count - low);
    *box = measure_box(colors, low);
}

static int32_t channel_error(zoe_color a, zoe_color b, int c)
{
    const int32_t off = (int32_t)zoe_color_channel(a, c) - (int32_t)zoe_color_channel(b, c);
    return off * off * channel_weights[c];
}

int32_t zoe_color_error(zoe_color a, zoe_color b)
{
    return channel_error(a, b, 0) + channel_error(a, b, 1) + channel_error(a, b, 2);
}

/* The entries are sorted by green. The search goes both ways from a guess, and stops where the
 * error in green alone is too large. */
static uint8_t find_nearest(const zoe_palette *palette, zoe_color color, int32_t guess)
{
    int32_t best = guess, least = zoe_color_error(color, palette->colors[guess]);
    for (int32_t step = -1; step <= 1; step += 2)
        for (int32_t i = guess + step; i >= 0 && i < (int32_t)palette->count; i += step) {
            if (channel_error(color, palette->colors[i], ZOE_GREEN) > least)
                break;
            const int32_t error = zoe_color_error(color, palette->colors[i]);
            if (error < least) {
                least = error;
                best = i;
            }
        }
    return (uint8_t)best;
}

static void insert_by_green(zoe_palette *palette, zoe_color color)
{
    uint32_t at = palette->count++;
    for (; at > 0 && (palette->colors[at - 1] & 0xff00) > (color & 0xff00); at--)
        palette->colors[at] = palette->colors[at - 1];
    palette->colors[at] = color;
}

static uint32_t list_colors(const zoe_histogram *histogram, weighted_color *colors)
{
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < ZOE_COLOR_CELLS; cell++) {
        const uint64_t n = histogram->cells[cell].count, *sums = histogram->cells[cell].sums;
        /* The weight is the square root of the count, so that a large area does not take all the
         * colours from a small one, such as a face. */
        if (n)
            colors[count++] = (weighted_color){
                ZOE_RGB((sums[0] + n / 2) / n, (sums[1] + n / 2) / n, (sums[2] + n / 2) / n),
                (uint32_t)sqrtf((float)n)};
    }
    return count;
}

static void fill_nearest(zoe_palette *palette)
{
    uint8_t guess = 0;
    for (uint32_t cell = 0; cell < ZOE_COLOR_CELLS; cell++) {
        const zoe_color centre =
            ZOE_RGB((cell & 31) * 8 + 4, (cell >> 5 & 31) * 8 + 4, (cell >> 10) * 8 + 4);
        palette->nearest[cell] = guess = find_nearest(palette, centre, guess);
    }
    /* A palette colour must map to itself, even if another is nearer to its cell's centre. */
    for (uint32_t i = 0; i < palette->count; i++)
        palette->nearest[zoe_color_cell(palette->colors[i])] = (uint8_t)i;
}

void zoe_palette_from_list(zoe_palette *palette, const zoe_color_list *list)
{
    memset(palette, 0, sizeof *palette);
    for (uint32_t i = 0; i < list->count; i++)
        insert_by_green(palette, list->colors[i]);
    fill_nearest(palette);
}

bool zoe_palette_fit(zoe_palette *palette, const zoe_histogram *histogram, uint32_t count,
                     zoe_arena *scratch)
{
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    weighted_color *colors = ZOE_TAKE(scratch, weighted_color, ZOE_COLOR_CELLS);
    color_box *boxes = ZOE_TAKE(scratch, color_box, 256);
    if (!colors || !boxes)
        return false;
    boxes[0] = measure_box(colors, list_colors(histogram, colors));
    uint32_t box_count = 1;
    while (box_count < ZOE_MIN(count, 256)) {
        color_box *worst = boxes;
        for (uint32_t i = 1; i < box_count; i++)
            worst = boxes[i].variance > worst->variance ? &boxes[i] : worst;
        if (worst->variance == 0)
            break;
        split_box(worst, &boxes[box_count++]);
    }
    memset(palette, 0, sizeof *palette);
    for (uint32_t i = 0; i < box_count; i++)
        insert_by_green(palette, boxes[i].mean);
    fill_nearest(palette);
    zoe_arena_rewind(scratch, mark);
    return true;
}

/* Two entries may share a cell of `nearest`, which then maps one to the other. The light table
 * holds only entries that map to themselves, so that a renderer need not look its results up again.
 */
static uint8_t settled(const zoe_palette *palette, uint8_t entry)
{
    for (uint32_t step = 0; step < palette->count; step++) {
        const uint8_t next = palette->nearest[zoe_color_cell(palette->colors[entry])];
        if (next == entry)
            break;
        entry = next;
    }
    return entry;
}

void zoe_palette_add_light_table(zoe_palette *palette, uint32_t row_count, float brightest,
                                 float row_step)
{
    palette->row_count = row_count;
    palette->brightest = brightest;
    palette->row_step = row_step;
    for (uint32_t row = 0; row < row_count; row++) {
        const float light = (brightest - (float)row * row_step) / 255;
        for (uint32_t i = 0; i < palette->count; i++) {
            const zoe_color color = palette->colors[i];
            const zoe_color lit =
                zoe_color_from_floats(light * (float)zoe_color_channel(color, ZOE_RED),
                                      light * (float)zoe_color_channel(color, ZOE_GREEN),
                                      light * (float)zoe_color_channel(color, ZOE_BLUE), 1);
            palette->lit[row][i] =
                settled(palette, find_nearest(palette, lit, palette->nearest[zoe_color_cell(lit)]));
        }
    }
}

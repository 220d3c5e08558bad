#include "bake/sprite/colors.h"

#include <string.h>

typedef struct picture_list {
    const zoe_cutout *cutouts;
    const uint32_t *order;
    uint32_t count;
} picture_list;

static uint8_t nearest_entry(const zoe_palette *palette, zoe_color color)
{
    uint32_t best = 0;
    int32_t least = INT32_MAX;
    for (uint32_t i = 0; i < palette->count; i++) {
        const int32_t error = zoe_color_error(color, palette->colors[i]);
        if (error < least) {
            least = error;
            best = i;
        }
    }
    return (uint8_t)best;
}

uint8_t zoe_sprite_color_index(zoe_sprite_colors *colors, zoe_color color)
{
    zoe_palette *palette = &colors->palette;
    const uint32_t cell = zoe_color_cell(color);
    if (!color)
        return (uint8_t)palette->count;
    if (color == colors->outline)
        return (uint8_t)(palette->count - 1);
    if (colors->exact && colors->looked_up[cell] != color) {
        colors->looked_up[cell] = color;
        palette->nearest[cell] = nearest_entry(palette, color);
    }
    return palette->nearest[cell];
}

/* A full palette of 256 has no room for the transparent entry, and --colors may ask for fewer. So
 * the colours that the pictures use least are left out. The others keep their order. */
static void keep_most_used(zoe_sprite_colors *colors, picture_list pictures, uint32_t most)
{
    zoe_palette *palette = &colors->palette;
    uint32_t uses[256] = {0};
    for (uint32_t i = 0; i < pictures.count; i++) {
        const zoe_cutout *cutout = &pictures.cutouts[pictures.order[i]];
        for (size_t at = 0; at < (size_t)cutout->cell.width * cutout->cell.height; at++)
            if (cutout->texels[at])
                uses[zoe_sprite_color_index(colors, cutout->texels[at])]++;
    }
    while (palette->count > most) {
        uint32_t least = 0;
        for (uint32_t i = 1; i < palette->count; i++)
            least = uses[i] <= uses[least] ? i : least;
        const size_t after = --palette->count - least;
        memmove(&palette->colors[least], &palette->colors[least + 1], after * sizeof(zoe_color));
        memmove(&uses[least], &uses[least + 1], after * sizeof *uses);
        palette->colors[palette->count] = 0;
    }
    memset(colors->looked_up, 0, sizeof colors->looked_up);
}

/* The outline gets an entry of its own, so that it has exactly the colour that was asked for. */
static bool fit(zoe_palette *palette, picture_list pictures, uint32_t most, zoe_color outline,
                zoe_arena *scratch)
{
    zoe_histogram *histogram = ZOE_NEW(scratch, zoe_histogram, 1);
    if (!histogram)
        return false;
    for (uint32_t i = 0; i < pictures.count; i++) {
        const zoe_cutout *cutout = &pictures.cutouts[pictures.order[i]];
        zoe_histogram_add(histogram, cutout->texels,
                          (size_t)cutout->cell.width * cutout->cell.height, 1);
    }
    if (outline)
        memset(&histogram->cells[zoe_color_cell(outline)], 0, sizeof histogram->cells[0]);
    if (!zoe_palette_fit(palette, histogram, most - (outline != 0), scratch))
        return false;
    if (outline)
        palette->colors[ZOE_MIN(palette->count, most - 1)] = outline;
    palette->count = ZOE_MIN(palette->count + (outline != 0), most);
    return true;
}

zoe_sprite_colors *zoe_choose_sprite_colors(zoe_baker *baker, const zoe_cutout *cutouts,
                                            const uint32_t *order, uint32_t count, uint32_t most)
{
    const picture_list pictures = {cutouts, order, count};
    const zoe_color_list *given = baker->choices.palette;
    zoe_sprite_colors *colors = ZOE_NEW(&baker->draft.arena, zoe_sprite_colors, 1);
    if (!colors)
        return NULL;
    colors->exact = given != NULL;
    colors->outline = given ? 0 : baker->choices.outline;
    if (!given)
        return fit(&colors->palette, pictures, most - 1, baker->choices.outline, &baker->task.arena)
                   ? colors
                   : NULL;
    colors->palette.count = given->count;
    memcpy(colors->palette.colors, given->colors, given->count * sizeof(zoe_color));
    if (given->count >= most)
        keep_most_used(colors, pictures, most - 1);
    return colors;
}

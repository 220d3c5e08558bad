/* The texels are grouped by alpha, and each group gets its own share of the palette. A texture that
 * already has few enough colours, as pixel art does, keeps them exactly. */
#include "bake/mesh/palettise.h"

#include "asset/palette.h"

#include <string.h>

/* A blended texture keeps the alphas 0, 85, 170 and 255. Level 0 is one transparent entry. */
enum { ALPHA_LEVELS = 4, ALPHA_STEP = 255 / (ALPHA_LEVELS - 1), PALETTE_SIZE = 256 };

typedef struct texture {
    size_t texel_count;
    zoe_color *texels;
    uint8_t *indices;
    zoe_color *palette;
    uint32_t color_count, color_limit;
} texture;

/* How the materials read the alpha of one image. */
typedef struct alpha_use {
    bool blended;
    uint32_t cutoff; /* the highest of the masks; 0 if there is none */
} alpha_use;

static alpha_use find_alpha_use(const zoe_draft *draft, uint32_t image)
{
    alpha_use use = {0};
    for (const zoe_material *m = draft->materials; m < draft->materials + draft->material_count;
         m++)
        if (m->image == image && m->blend == ZOE_BLEND_MASK)
            use.cutoff = ZOE_MAX(use.cutoff, m->cutoff);
        else if (m->image == image && m->blend != ZOE_BLEND_OPAQUE)
            use.blended = true;
    return use;
}

static zoe_color with_alpha(zoe_color color, uint32_t alpha)
{
    return alpha ? (color & ~ZOE_BLACK) | ZOE_RGBA(0, 0, 0, alpha) : 0;
}

static uint32_t alpha_level(zoe_color color, uint32_t color_limit)
{
    const uint32_t alpha = zoe_color_channel(color, ZOE_ALPHA);
    if (color_limit < ALPHA_LEVELS)
        return alpha < 128 ? 0 : ALPHA_LEVELS - 1;
    return (alpha + ALPHA_STEP / 2) / ALPHA_STEP;
}

static void copy_texels(texture *self, const zoe_image *image, alpha_use use)
{
    zoe_color *texel = self->texels;
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++) {
            const zoe_color color = zoe_image_at(image, x, y);
            const uint32_t alpha = zoe_color_channel(color, ZOE_ALPHA);
            *texel++ = with_alpha(color, use.blended ? alpha : alpha < use.cutoff ? 0 : 255);
        }
}

/* False if the texture has too many colours. */
static bool index_exactly(texture *self)
{
    uint32_t count = 0, entry = 0;
    for (size_t i = 0; i < self->texel_count; i++) {
        const zoe_color color = self->texels[i];
        if (count == 0 || self->palette[entry] != color)
            for (entry = 0; entry < count && self->palette[entry] != color;)
                entry++;
        if (entry == self->color_limit)
            return false;
        count += entry == count;
        self->palette[entry] = color;
        self->indices[i] = (uint8_t)entry;
    }
    return true;
}

/* Appends at most `share` entries for the texels of one alpha level. */
static bool index_level(texture *self, uint32_t level, uint32_t share, zoe_arena *scratch)
{
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    zoe_histogram *histogram = ZOE_NEW(scratch, zoe_histogram, 1);
    zoe_palette *fitted = ZOE_TAKE(scratch, zoe_palette, 1);
    if (!histogram || !fitted)
        return false;
    for (size_t i = 0; i < self->texel_count; i++)
        if (alpha_level(self->texels[i], self->color_limit) == level)
            zoe_histogram_add(histogram, &self->texels[i], 1, 1);
    if (!zoe_palette_fit(fitted, histogram, share, scratch))
        return false;
    for (size_t i = 0; i < self->texel_count; i++)
        if (alpha_level(self->texels[i], self->color_limit) == level)
            self->indices[i] =
                (uint8_t)(self->color_count + fitted->nearest[zoe_color_cell(self->texels[i])]);
    for (uint32_t i = 0; i < fitted->count; i++)
        self->palette[self->color_count++] = with_alpha(fitted->colors[i], level * ALPHA_STEP);
    zoe_arena_rewind(scratch, mark);
    return true;
}

static bool index_approximately(texture *self, zoe_arena *scratch)
{
    size_t counts[ALPHA_LEVELS] = {0};
    uint32_t levels_left = 0;
    for (size_t i = 0; i < self->texel_count; i++)
        levels_left += counts[alpha_level(self->texels[i], self->color_limit)]++ == 0;
    memset(self->palette, 0, PALETTE_SIZE * sizeof *self->palette);
    size_t texels_left = self->texel_count;
    for (uint32_t level = 0; level < ALPHA_LEVELS; level++) {
        if (counts[level] == 0)
            continue;
        /* Each level gets one entry, and a part of the others in proportion to its area. */
        const uint64_t spare = self->color_limit - self->color_count - levels_left--;
        const uint32_t share = 1 + (uint32_t)(spare * counts[level] / texels_left);
        if (!index_level(self, level, level ? share : 1, scratch))
            return false;
        texels_left -= counts[level];
    }
    return true;
}

static bool palettise(zoe_baker *baker, uint32_t index)
{
    zoe_draft *draft = &baker->draft;
    zoe_arena *scratch = &baker->task.arena;
    zoe_image *image = &draft->images[index];
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    const size_t count = (size_t)image->width * image->height;
    texture self = {.texel_count = count,
                    .texels = ZOE_TAKE(scratch, zoe_color, count),
                    .indices = ZOE_TAKE(&draft->arena, uint8_t, count),
                    .palette = ZOE_NEW(&draft->arena, zoe_color, PALETTE_SIZE),
                    .color_limit = baker->choices.colors};
    if (!self.texels || !self.indices || !self.palette)
        return false;
    copy_texels(&self, image, find_alpha_use(draft, index));
    if (!index_exactly(&self) && !index_approximately(&self, scratch))
        return false;
    *image =
        (zoe_image){image->width, image->height, .indices = self.indices, .palette = self.palette};
    zoe_arena_rewind(scratch, mark);
    return true;
}

bool zoe_palettise_textures(zoe_baker *baker)
{
    if (baker->choices.colors == 0 || baker->choices.colors > PALETTE_SIZE)
        return true;
    baker->draft.borrow_images = false;
    for (uint32_t i = 0; i < baker->draft.image_count; i++)
        if (!palettise(baker, i))
            return zoe_baker_fail_memory(baker);
    return true;
}

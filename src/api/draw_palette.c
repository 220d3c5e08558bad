/* The palette of a picture: the caller's own, or one that is fitted to the players. Its tables take
 * some milliseconds to make, so the context keeps the latest. */
#include "api/drawing.h"

#include <string.h>

/* What a palette was made from. A fitted one has no colours here, and a given one has no sky. */
typedef struct palette_key {
    uint32_t light_rows;
    zoe_color sky_top, sky_bottom;
    zoe_color_list given;
} palette_key;

struct zoe_palette_cache {
    bool valid;
    palette_key key;
    zoe_palette palette;
};

static bool read_key(const zoe_drawing *drawing, palette_key *key)
{
    const zoe_draw_desc *d = &drawing->desc;
    if (!zoe_check_choice(drawing->context, d->palette_count, 256, "palette_count") ||
        (d->palette_count && !zoe_check_given(drawing->context, d->palette, "palette")))
        return false;
    *key = (palette_key){drawing->look.light_rows, .given.count = d->palette_count};
    for (uint32_t i = 0; i < d->palette_count; i++)
        key->given.colors[i] = zoe_swap_color(d->palette[i] | 255);
    if (!d->palette_count) {
        key->sky_top = drawing->scene.sky_top;
        key->sky_bottom = drawing->scene.sky_bottom;
    }
    return true;
}

static bool has_new_model(const zoe_draw_desc *d)
{
    for (uint32_t i = 0; i < d->player_count; i++)
        if (!d->players[i]->body.holding->in_palette)
            return true;
    return false;
}

static bool fit_to_players(zoe_drawing *drawing, zoe_palette *palette)
{
    zoe_context *context = drawing->context;
    if (!zoe_look_fit_palette(&drawing->look, &drawing->scene, context->renderer, &context->scratch,
                              palette, &context->error))
        return false;
    for (zoe_holding *holding = context->holdings; holding; holding = holding->next)
        holding->in_palette = false;
    for (uint32_t i = 0; i < drawing->desc.player_count; i++)
        drawing->desc.players[i]->body.holding->in_palette = true;
    return true;
}

bool zoe_drawing_palette(zoe_drawing *drawing, const zoe_palette **palette)
{
    zoe_context *context = drawing->context;
    const zoe_look *look = &drawing->look;
    *palette = NULL;
    if (!look->light_rows && !drawing->desc.palette_count)
        return true;
    palette_key key;
    if (!read_key(drawing, &key))
        return false;
    if (!context->palette) {
        context->palette =
            context->allocator.allocate(context->allocator.user, sizeof *context->palette);
        if (!context->palette)
            return zoe_fail_memory(&context->error);
        context->palette->valid = false;
    }
    struct zoe_palette_cache *cache = context->palette;
    *palette = &cache->palette;
    if (cache->valid && memcmp(&cache->key, &key, sizeof key) == 0 &&
        (key.given.count || !has_new_model(&drawing->desc)))
        return true;

    cache->key = key;
    if (key.given.count) {
        zoe_palette_from_list(&cache->palette, &key.given);
        zoe_palette_add_light_table(&cache->palette, look->light_rows, look->brightest,
                                    look->row_step);
    }
    return cache->valid = key.given.count || fit_to_players(drawing, &cache->palette);
}

static bool fit_palette(zoe_drawing *drawing, uint32_t colors[256])
{
    zoe_context *context = drawing->context;
    zoe_palette *palette = ZOE_TAKE(&context->scratch, zoe_palette, 1);
    if (!palette)
        return zoe_fail_memory(&context->error);
    if (!zoe_look_fit_palette(&drawing->look, &drawing->scene, context->renderer, &context->scratch,
                              palette, &context->error))
        return false;
    for (uint32_t i = 0; i < 256; i++)
        colors[i] = zoe_swap_color(palette->colors[i < palette->count ? i : 0]);
    return true;
}

zoe_status zoe_fit_palette(zoe_context *context, const zoe_draw_desc *desc, uint32_t palette[256])
{
    zoe_drawing drawing;
    return zoe_finish(context, zoe_drawing_begin(&drawing, context, desc) &&
                                   zoe_check_given(context, palette, "palette") &&
                                   zoe_drawing_add_players(&drawing) &&
                                   zoe_drawing_add_quads(&drawing) &&
                                   fit_palette(&drawing, palette));
}

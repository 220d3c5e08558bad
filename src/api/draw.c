/* Turns players and lamps into a zoe_scene, and draws it into the caller's pixels. */
#include "api/drawing.h"

_Static_assert(ZOE_FORMAT_RGBA == +ZOE_RGBA8888 && ZOE_FORMAT_BGRA == +ZOE_BGRA8888 &&
                   ZOE_FORMAT_RGB565 == +ZOE_RGB565,
               "the public numbers are the rasterizer's");

static bool read_picture(zoe_context *context, const zoe_draw_desc *d, zoe_picture *picture)
{
    if (!zoe_check_given(context, d->pixels, "pixels") ||
        !zoe_check_choice(context, d->format, ZOE_FORMAT_RGB565, "format"))
        return false;
    const zoe_pixel_format format = (zoe_pixel_format)d->format;
    const size_t pixel = zoe_pixel_bytes(format), row = d->width * pixel;
    if (d->pitch && (d->pitch < row || d->pitch > PTRDIFF_MAX / d->height))
        return zoe_misuse(context, "the pitch must be in bytes, and a row takes %zu", row);
    if (d->pitch % pixel || (uintptr_t)d->pixels % pixel)
        return zoe_misuse(context, "the pixels and the pitch must be aligned to %zu bytes", pixel);
    *picture = (zoe_picture){
        d->pixels, (int32_t)d->width, (int32_t)d->height, d->pitch ? d->pitch : row, format,
        d->depths, d->width};
    return true;
}

/* Gives the player's batches, moved into the world. */
static bool emit_scenery(zoe_drawing *drawing, const zoe_actor *actor, zoe_geometry *geometry)
{
    zoe_context *context = drawing->context;
    const zoe_view view = zoe_actor_view(actor, &drawing->scene.camera, context->simd);
    if (!actor->backend->emit(actor->model, actor->state, &view, &context->scratch, geometry))
        return false;
    for (uint32_t i = 0; i < geometry->batch_count; i++) {
        zoe_batch *batch = &geometry->batches[i];
        batch->model_from_mesh = zoe_affine_mul(actor->world_from_model, batch->model_from_mesh);
    }
    return true;
}

bool zoe_drawing_add_players(zoe_drawing *drawing)
{
    zoe_context *context = drawing->context;
    const zoe_draw_desc *d = &drawing->desc;
    zoe_scene *scene = &drawing->scene;
    if (!zoe_drawing_build_players(drawing))
        return false;
    zoe_geometry *pieces = ZOE_TAKE(&context->scratch, zoe_geometry, d->player_count);
    scene->actors = ZOE_TAKE(&context->scratch, zoe_actor, d->player_count);
    if (!pieces || !scene->actors)
        return zoe_fail_memory(&context->error);
    uint32_t piece_count = 0, batch_count = 0;
    for (uint32_t i = 0; i < d->player_count; i++) {
        zoe_player *player = d->players[i];
        if (player->options.scenery) {
            if (!emit_scenery(drawing, &player->body.actor, &pieces[piece_count]))
                return zoe_fail_memory(&context->error);
            batch_count += pieces[piece_count++].batch_count;
            continue;
        }
        /* The renderer's threads pose the players that nothing has needed posed yet. */
        zoe_actor *actor = &scene->actors[scene->actor_count++];
        *actor = player->body.actor;
        if (player->body.emitted_sprites)
            actor->model = player->body.holding->as_sprites;
        actor->mix = player->stale ? zoe_player_mix(player) : NULL;
    }
    zoe_batch *scenery = ZOE_TAKE(&context->scratch, zoe_batch, batch_count);
    for (uint32_t i = 0; scenery && i < piece_count; i++)
        for (uint32_t b = 0; b < pieces[i].batch_count; b++)
            scenery[scene->scenery_count++] = pieces[i].batches[b];
    scene->scenery = scenery;
    return scenery || zoe_fail_memory(&context->error);
}

static zoe_vec3 light_of(uint32_t color, float strength)
{
    const zoe_vec3 bytes = {(float)(color >> 24), (float)(color >> 16 & 255),
                            (float)(color >> 8 & 255)};
    return zoe_vec3_scale(bytes, strength / 255);
}

static bool read_lamp(zoe_context *context, const zoe_lamp *lamp, zoe_light_source *source)
{
    if (!zoe_check_numbers(context, lamp->position, 3, "position") ||
        !zoe_check_range(context, lamp->range, 0, 1e9f, "range") ||
        !zoe_check_range(context, lamp->strength, 0, 1000, "strength"))
        return false;
    const zoe_vec3 position = zoe_vec3_from(lamp->position);
    *source = (zoe_light_source){
        lamp->range > 0 ? position : zoe_vec3_normalize(position),
        light_of(lamp->color ? lamp->color : 0xffffffff, lamp->strength > 0 ? lamp->strength : 1),
        lamp->range};
    return lamp->range > 0 || !zoe_is_zero(lamp->position) ||
           zoe_misuse(context, "a distant lamp needs a direction as its position");
}

/* `sources` has room for ZOE_MAX_LAMPS. */
static bool add_lights(zoe_drawing *drawing, zoe_light_source *sources)
{
    zoe_context *context = drawing->context;
    const zoe_draw_desc *d = &drawing->desc;
    zoe_scene *scene = &drawing->scene;
    if (!zoe_check_numbers(context, d->light, 3, "light") ||
        !zoe_check_choice(context, d->lamp_count, ZOE_MAX_LAMPS, "lamp_count") ||
        (d->lamp_count && !zoe_check_given(context, d->lamps, "lamps")))
        return false;
    scene->light = zoe_light_default();
    scene->lamps = sources;
    scene->lights_sprites = d->lamp_count || d->ambient;
    bool aimed = !zoe_is_zero(d->light);
    if (aimed)
        scene->light.direction = zoe_vec3_normalize(zoe_vec3_from(d->light));
    if (d->ambient)
        scene->light.ambient = light_of(d->ambient, 1);
    if (d->lamp_count)
        scene->light.diffuse = (zoe_vec3){0, 0, 0};
    for (uint32_t i = 0; i < d->lamp_count; i++) {
        zoe_light_source source;
        if (!read_lamp(context, &d->lamps[i], &source))
            return zoe_fail_in(&context->error, "lamps[%lu]", (unsigned long)i);
        if (source.range == 0 && !aimed) {
            scene->light.direction = source.position;
            scene->light.diffuse = source.color;
            aimed = true;
        } else {
            sources[scene->lamp_count++] = source;
        }
    }
    return true;
}

static bool set_style(zoe_drawing *drawing)
{
    zoe_context *context = drawing->context;
    const zoe_draw_desc *d = &drawing->desc;
    const zoe_palette *palette;
    if (!zoe_check_numbers(context, &d->floor_y, 1, "floor_y") ||
        !zoe_check_range(context, d->fog_start, 0, 1e9f, "fog_start") ||
        !zoe_check_range(context, d->fog_end, 0, 1e9f, "fog_end"))
        return false;
    if (d->fog_start > 0 && d->fog_end <= d->fog_start)
        return zoe_misuse(context, "fog_end must be past fog_start");
    if (!zoe_drawing_palette(drawing, &palette))
        return false;

    zoe_scene *scene = &drawing->scene;
    zoe_style *style = &scene->style;
    zoe_look_apply(&drawing->look, palette, drawing->distance, scene);
    style->palette = palette;
    if (d->fog_end > 0) {
        style->fog_start = d->fog_start;
        style->fog_end = d->fog_end;
    }
    if (d->fog_color)
        style->fog_color = zoe_swap_color(d->fog_color);
    if (!d->shadows)
        style->shadow = ZOE_NO_SHADOW;
    if (d->depths)
        style->hiding = ZOE_DEPTH_FLOAT;
    scene->floor_y = d->floor_y;
    scene->keep_picture = d->keep_pixels;
    return true;
}

zoe_status zoe_draw(zoe_context *context, const zoe_draw_desc *desc)
{
    zoe_drawing drawing;
    zoe_picture picture;
    zoe_light_source lamps[ZOE_MAX_LAMPS];
    return zoe_finish(context,
                      zoe_drawing_begin(&drawing, context, desc) &&
                          read_picture(context, &drawing.desc, &picture) &&
                          add_lights(&drawing, lamps) && zoe_drawing_add_players(&drawing) &&
                          zoe_drawing_add_quads(&drawing) && set_style(&drawing) &&
                          zoe_render(context->renderer, &drawing.scene, &picture, &context->error));
}

zoe_status zoe_player_set_shadow_height(zoe_player *player, float height)
{
    zoe_context *context = zoe_context_of(player);
    const bool ok =
        player && zoe_begin(context) && zoe_check_numbers(context, &height, 1, "height");
    if (ok)
        player->shadow_height = height;
    return zoe_finish(context, ok);
}

/* Players to a zoe_scene, and that to the caller's pixels. */
#include "api/handles.h"

_Static_assert(ZOE_FORMAT_RGBA == +ZOE_RGBA8888 && ZOE_FORMAT_BGRA == +ZOE_BGRA8888 &&
                   ZOE_FORMAT_RGB565 == +ZOE_RGB565,
               "the public numbers are the rasterizer's");

#define DEFAULT_FIELD_OF_VIEW (40 * ZOE_DEGREE)

static bool read_picture(zoe_context *context, const zoe_draw_desc *d, zoe_picture *picture)
{
    if (!zoe_check_given(context, d->pixels, "pixels") ||
        !zoe_check_range(context, (float)d->width, 1, ZOE_MAX_IMAGE_SIDE, "width") ||
        !zoe_check_range(context, (float)d->height, 1, ZOE_MAX_IMAGE_SIDE, "height") ||
        !zoe_check_choice(context, d->format, ZOE_FORMAT_RGB565, "format"))
        return false;
    const zoe_pixel_format format = (zoe_pixel_format)d->format;
    const size_t pixel = zoe_pixel_bytes(format), row = d->width * pixel;
    if (d->pitch && (d->pitch < row || d->pitch > PTRDIFF_MAX / d->height))
        return zoe_misuse(context, "the pitch must be in bytes, and a row takes %zu", row);
    if (d->pitch % pixel || (uintptr_t)d->pixels % pixel)
        return zoe_misuse(context, "the pixels and the pitch must be aligned to %zu bytes", pixel);
    *picture = (zoe_picture){d->pixels, (int32_t)d->width, (int32_t)d->height,
                             d->pitch ? d->pitch : row, format};
    return true;
}

static bool check_view(zoe_context *context, const zoe_draw_desc *d)
{
    return zoe_check_numbers(context, d->eye, 3, "eye") &&
           zoe_check_numbers(context, d->target, 3, "target") &&
           zoe_check_numbers(context, d->light, 3, "light") &&
           zoe_check_numbers(context, &d->floor_y, 1, "floor_y") &&
           zoe_check_range(context, d->field_of_view_radians, 0, 3, "field_of_view_radians") &&
           zoe_check_range(context, d->near_depth, 0, 1e9f, "near_depth") &&
           zoe_check_range(context, d->far_depth, 0, 1e9f, "far_depth");
}

/* Finding where a player is poses whatever it is attached to. */
static bool place_players(zoe_context *context, const zoe_draw_desc *d)
{
    if (d->player_count && !zoe_check_given(context, d->players, "players"))
        return false;
    for (uint32_t i = 0; i < d->player_count; i++) {
        zoe_player *player = d->players[i];
        if (!player || player->context != context || player->drawn_in_call == context->call)
            return zoe_misuse(context, "player %lu is NULL, another context's, or listed twice",
                              (unsigned long)i);
        player->drawn_in_call = context->call;
        zoe_actor *actor = &player->body.actor;
        actor->world_from_model = zoe_player_world_from_model(player);
        actor->tint = player->options.tint ? zoe_swap_color(player->options.tint) : ZOE_WHITE;
        actor->facing = (zoe_facing)player->options.card;
        if (player->options.adjust || player->options.scenery)
            zoe_player_refresh(player);
    }
    return true;
}

/* Rest poses, so that the camera holds still while they play. Scenery counts only when alone. */
static zoe_box box_to_frame(const zoe_draw_desc *d)
{
    zoe_box actors = ZOE_BOX_EMPTY, scenery = ZOE_BOX_EMPTY;
    for (uint32_t i = 0; i < d->player_count; i++) {
        const zoe_body *body = &d->players[i]->body;
        zoe_box *box = d->players[i]->options.scenery ? &scenery : &actors;
        *box = zoe_box_union(
            *box, zoe_box_transform(body->actor.world_from_model, body->holding->rest_bounds));
    }
    const zoe_box box = zoe_box_is_empty(actors) ? scenery : actors;
    return zoe_box_diagonal(box) > 0 ? box : (zoe_box){{-1, -1, -1}, {1, 1, 1}};
}

/* `distance` is to what the camera looks at. */
static bool aim_camera(zoe_context *context, const zoe_draw_desc *d, float aspect,
                       zoe_camera *camera, float *distance)
{
    const float radians = d->field_of_view_radians > 0 ? zoe_max(d->field_of_view_radians, 1e-4f)
                                                       : DEFAULT_FIELD_OF_VIEW;
    const float focal_length = zoe_cos(radians / 2) / (2 * zoe_sin(radians / 2));
    const zoe_vec3 eye = zoe_vec3_from(d->eye), target = zoe_vec3_from(d->target);
    *distance = zoe_vec3_distance(eye, target);
    if (*distance > 0) {
        *camera = zoe_camera_look_at(eye, target, focal_length);
    } else {
        const float yaw = 30 * ZOE_DEGREE, pitch = 10 * ZOE_DEGREE;
        const zoe_box box = box_to_frame(d);
        *distance = zoe_camera_fit(box, pitch, focal_length, aspect);
        *camera = zoe_camera_orbit(zoe_box_centre(box), *distance, yaw, pitch, focal_length);
    }
    camera->near = d->near_depth > 0 ? d->near_depth : camera->near;
    camera->far = d->far_depth > 0 ? d->far_depth : camera->far;
    return camera->near < camera->far || zoe_misuse(context, "far_depth must be past near_depth");
}

/* Appends its batches, moved into the world. */
static bool add_scenery(zoe_context *context, const zoe_actor *actor, zoe_scene *scene,
                        zoe_batch *scenery)
{
    const zoe_affine model_from_world = zoe_affine_inverse(actor->world_from_model);
    const zoe_view view = {context->simd,
                           zoe_affine_point(model_from_world, zoe_camera_eye(&scene->camera)),
                           actor->facing};
    zoe_geometry geometry;
    if (!actor->backend->emit(actor->model, actor->state, &view, &context->scratch, &geometry))
        return false;
    for (uint32_t i = 0; i < geometry.batch_count; i++) {
        zoe_batch *batch = &scenery[scene->scenery_count++];
        *batch = geometry.batches[i];
        batch->model_from_mesh = zoe_affine_mul(actor->world_from_model, batch->model_from_mesh);
    }
    return true;
}

static bool add_players(zoe_context *context, const zoe_draw_desc *d, zoe_scene *scene)
{
    size_t batch_count = 0;
    for (uint32_t i = 0; i < d->player_count; i++)
        if (d->players[i]->options.scenery)
            batch_count += ZOE_MAX(d->players[i]->body.actor.model->part_count, 1);
    zoe_batch *scenery = ZOE_TAKE(&context->scratch, zoe_batch, batch_count);
    scene->scenery = scenery;
    scene->actors = ZOE_TAKE(&context->scratch, zoe_actor, d->player_count);
    bool ok = scenery && scene->actors;
    for (uint32_t i = 0; ok && i < d->player_count; i++) {
        zoe_player *player = d->players[i];
        if (player->options.scenery) {
            ok = add_scenery(context, &player->body.actor, scene, scenery);
            continue;
        }
        /* Those that nothing has yet needed posed are left to the renderer's threads. */
        zoe_actor *actor = &scene->actors[scene->actor_count++];
        *actor = player->body.actor;
        actor->mix = player->stale ? zoe_player_mix(player) : NULL;
    }
    return ok || zoe_fail_memory(&context->error);
}

/* A palette is kept until the look or the sky changes, or a model appears that it has not seen. */
static bool fit_palette(zoe_context *context, const zoe_draw_desc *d, const zoe_look *look,
                        const zoe_scene *scene)
{
    bool fits = context->palette_look == look && context->palette_sky[0] == scene->sky_top &&
                context->palette_sky[1] == scene->sky_bottom;
    for (uint32_t i = 0; i < d->player_count; i++)
        fits = fits && d->players[i]->body.holding->in_palette;
    if (fits)
        return true;

    context->palette_look = NULL;
    if (!context->palette)
        context->palette =
            context->allocator.allocate(context->allocator.user, sizeof(zoe_palette));
    if (!context->palette)
        return zoe_fail_memory(&context->error);
    if (!zoe_look_fit_palette(look, scene, context->renderer, &context->scratch, context->palette,
                              &context->error))
        return false;
    for (zoe_holding *holding = context->holdings; holding; holding = holding->next)
        holding->in_palette = false;
    for (uint32_t i = 0; i < d->player_count; i++)
        d->players[i]->body.holding->in_palette = true;
    context->palette_look = look;
    context->palette_sky[0] = scene->sky_top;
    context->palette_sky[1] = scene->sky_bottom;
    return true;
}

static bool draw(zoe_context *context, const zoe_draw_desc *d)
{
    const zoe_look *look = zoe_look_named(context, d->look);
    zoe_picture picture;
    if (!look || !read_picture(context, d, &picture) || !check_view(context, d) ||
        !place_players(context, d))
        return false;

    zoe_scene scene = {.light = zoe_light_default(),
                       .sky_top = zoe_swap_color(d->sky_top),
                       .sky_bottom = zoe_swap_color(d->sky_bottom ? d->sky_bottom : d->sky_top),
                       .floor_y = d->floor_y};
    if (!zoe_is_zero(d->light))
        scene.light.direction = zoe_vec3_normalize(zoe_vec3_from(d->light));
    /* Only at its own size does a look have its era's oblong pixels. */
    const bool own_size = picture.width == look->width && picture.height == look->height;
    const float pixel_aspect =
        own_size && look->style.pixel_aspect > 0 ? look->style.pixel_aspect : 1;
    float distance;
    if (!aim_camera(context, d, pixel_aspect * (float)d->width / (float)d->height, &scene.camera,
                    &distance) ||
        !add_players(context, d, &scene) ||
        (look->light_rows && !fit_palette(context, d, look, &scene)))
        return false;

    zoe_look_apply(look, context->palette, distance, &scene);
    scene.style.pixel_aspect = pixel_aspect;
    scene.style.shadow = d->shadows ? scene.style.shadow : ZOE_NO_SHADOW;
    scene.keep_picture = d->keep_pixels;
    return zoe_render(context->renderer, &scene, &picture, &context->error);
}

zoe_status zoe_draw(zoe_context *context, const zoe_draw_desc *desc)
{
    zoe_draw_desc d;
    return zoe_finish(context, zoe_begin(context) && zoe_read_desc(context, desc, &d, sizeof d) &&
                                   draw(context, &d));
}

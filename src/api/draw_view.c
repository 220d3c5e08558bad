/* Reads what a zoe_draw_desc says about the view: the look, the players' places and the camera. */
#include "api/drawing.h"

#include "scene/switches.h"

#define DEFAULT_FIELD_OF_VIEW (40 * ZOE_DEGREE)

static bool check_view(zoe_context *context, const zoe_draw_desc *d)
{
    return zoe_check_range(context, (float)d->width, 1, ZOE_MAX_IMAGE_SIDE, "width") &&
           zoe_check_range(context, (float)d->height, 1, ZOE_MAX_IMAGE_SIDE, "height") &&
           zoe_check_numbers(context, d->eye, 3, "eye") &&
           zoe_check_numbers(context, d->target, 3, "target") &&
           (!d->camera || zoe_check_numbers(context, d->camera, 16, "camera")) &&
           zoe_check_range(context, d->roll_radians, -1e6f, 1e6f, "roll_radians") &&
           zoe_check_range(context, d->view_height, 0, 1e9f, "view_height") &&
           zoe_check_range(context, d->field_of_view_radians, 0, 3, "field_of_view_radians") &&
           zoe_check_range(context, d->near_depth, 0, 1e9f, "near_depth") &&
           zoe_check_range(context, d->far_depth, 0, 1e9f, "far_depth");
}

static bool read_look(zoe_drawing *drawing)
{
    zoe_context *context = drawing->context;
    const zoe_draw_desc *d = &drawing->desc;
    const zoe_look *look = zoe_look_named(context, d->look);
    if (!look)
        return false;
    drawing->look = *look;
    /* A look has its era's oblong pixels only at its own size. */
    if ((int32_t)d->width != look->width || (int32_t)d->height != look->height ||
        look->style.pixel_aspect == 0)
        drawing->look.style.pixel_aspect = 1;
    drawing->scene.style.pixel_aspect = drawing->look.style.pixel_aspect;
    if (!d->style || !*d->style)
        return true;
    char *list = zoe_arena_text(&context->scratch, d->style);
    return list ? zoe_style_apply(&drawing->look, "style", list, &context->error)
                : zoe_fail_memory(&context->error);
}

static float shadow_height_of(const zoe_player *player)
{
    while (player->parent)
        player = player->parent;
    return player->shadow_height;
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
        actor->shadow_height = shadow_height_of(player);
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

/* A matrix has no target, so the size of the largest character sets the scale of the depth range
 * and of fog. */
static float usual_distance(const zoe_draw_desc *d)
{
    float largest = 0;
    for (uint32_t i = 0; i < d->player_count; i++) {
        const zoe_body *body = &d->players[i]->body;
        const zoe_box box = body->holding->rest_bounds;
        if (!d->players[i]->options.scenery && !zoe_box_is_empty(box))
            largest = zoe_max(largest, zoe_box_diagonal(box) *
                                           zoe_vec3_length(body->actor.world_from_model.y));
    }
    return largest > 0 ? 2 * largest : zoe_box_diagonal(box_to_frame(d)) / 8;
}

static bool place_camera(zoe_drawing *drawing, float focal_length)
{
    const zoe_draw_desc *d = &drawing->desc;
    zoe_camera *camera = &drawing->scene.camera;
    if (d->camera) {
        const zoe_affine given = zoe_affine_from_columns(d->camera);
        const zoe_vec3 back = zoe_vec3_normalize(given.z);
        const zoe_vec3 right =
            zoe_vec3_normalize(zoe_vec3_cross(zoe_vec3_normalize(given.y), back));
        drawing->distance = usual_distance(d);
        *camera = zoe_camera_at(given.origin, right, back, drawing->distance, focal_length);
        return zoe_vec3_length(right) > 0 ||
               zoe_misuse(drawing->context, "camera needs Y and Z axes that point different ways");
    }
    const zoe_vec3 eye = zoe_vec3_from(d->eye), target = zoe_vec3_from(d->target);
    drawing->distance = zoe_vec3_distance(eye, target);
    if (drawing->distance > 0) {
        *camera = zoe_camera_look_at(eye, target, focal_length);
        return true;
    }
    const float yaw = 30 * ZOE_DEGREE, pitch = 10 * ZOE_DEGREE;
    const float aspect = drawing->look.style.pixel_aspect * (float)d->width / (float)d->height;
    const zoe_box box = box_to_frame(d);
    drawing->distance = zoe_camera_fit(box, pitch, focal_length, aspect);
    *camera = zoe_camera_orbit(zoe_box_centre(box), drawing->distance, yaw, pitch, focal_length);
    return true;
}

static bool read_camera(zoe_drawing *drawing)
{
    const zoe_draw_desc *d = &drawing->desc;
    zoe_camera *camera = &drawing->scene.camera;
    const float radians = d->field_of_view_radians > 0 ? zoe_max(d->field_of_view_radians, 1e-4f)
                                                       : DEFAULT_FIELD_OF_VIEW;
    if (!place_camera(drawing, zoe_cos(radians / 2) / (2 * zoe_sin(radians / 2))))
        return false;
    if (d->roll_radians != 0) {
        const float sine = zoe_sin(d->roll_radians), cosine = zoe_cos(d->roll_radians);
        const zoe_affine rolled = {{cosine, -sine, 0}, {sine, cosine, 0}, {0, 0, 1}};
        camera->view_from_world = zoe_affine_mul(rolled, camera->view_from_world);
    }
    if (d->view_height > 0) {
        *camera = zoe_camera_orthographic(*camera, zoe_max(drawing->distance, d->view_height));
        camera->view_height = d->view_height;
    }
    camera->near = d->near_depth > 0 ? d->near_depth : camera->near;
    camera->far = d->far_depth > 0 ? d->far_depth : camera->far;
    return camera->near < camera->far ||
           zoe_misuse(drawing->context, "far_depth must be past near_depth");
}

bool zoe_drawing_build_players(zoe_drawing *drawing)
{
    const zoe_draw_desc *d = &drawing->desc;
    for (uint32_t i = 0; i < d->player_count; i++) {
        zoe_player *player = d->players[i];
        const zoe_vec3 origin = player->body.actor.world_from_model.origin;
        if (player->body.holding->custom.build &&
            !zoe_player_build(player, zoe_camera_eye_for(&drawing->scene.camera, origin)))
            return false;
    }
    return true;
}

bool zoe_drawing_begin(zoe_drawing *drawing, zoe_context *context, const zoe_draw_desc *desc)
{
    *drawing = (zoe_drawing){context};
    const zoe_draw_desc *d = &drawing->desc;
    if (!zoe_begin(context) || !zoe_read_desc(context, desc, &drawing->desc, sizeof *d) ||
        !check_view(context, d) || !read_look(drawing) || !place_players(context, d))
        return false;
    drawing->scene.sky_top = zoe_swap_color(d->sky_top);
    drawing->scene.sky_bottom = zoe_swap_color(d->sky_bottom ? d->sky_bottom : d->sky_top);
    return read_camera(drawing);
}

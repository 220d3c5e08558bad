/* Cameras, and the spaces in which they see each actor. */
#include "embedded/frame.h"

#include <string.h>

#define FOCAL_LENGTH ZOE_FIXED(1.5)

zoe_embedded_transform zoe_embedded_place(zoe_fixed x, zoe_fixed y, zoe_fixed z, zoe_angle yaw,
                                          zoe_fixed scale)
{
    const int32_t sine = zoe_fixed_mul(zoe_fixed_sin(yaw), scale),
                  cosine = zoe_fixed_mul(zoe_fixed_cos(yaw), scale);
    return (zoe_embedded_transform){
        {{cosine, 0, sine, x}, {0, scale, 0, y}, {zoe_wrapping_mul(sine, -1), 0, cosine, z}}};
}

zoe_embedded_camera zoe_embedded_orbit(const zoe_fixed target[3], zoe_fixed distance, zoe_angle yaw,
                                       zoe_angle pitch)
{
    const int32_t sine = zoe_fixed_sin(yaw), cosine = zoe_fixed_cos(yaw);
    const int32_t rise = zoe_fixed_sin(pitch), level = zoe_fixed_cos(pitch);
    /* The rows are the camera's right, up and back. */
    const zoe_fixed_affine turn = {
        {{cosine, 0, -sine, 0},
         {-zoe_fixed_mul(sine, rise), level, -zoe_fixed_mul(cosine, rise), 0},
         {zoe_fixed_mul(sine, level), rise, zoe_fixed_mul(cosine, level), distance}}};
    int32_t moved[3];
    zoe_fixed_affine_point(&turn, target, moved);
    zoe_embedded_camera camera = {.focal_length = FOCAL_LENGTH,
                                  .near_depth = zoe_int_max(distance / 16, 1)};
    memcpy(&camera.view_from_world, &turn, sizeof turn);
    for (int row = 0; row < 3; row++)
        camera.view_from_world.rows[row][3] = zoe_wrapping_mul(moved[row], -1);
    return camera;
}

static int32_t magnitude(int32_t value)
{
    return value < 0 ? zoe_wrapping_mul(value, -1) : value;
}

static int32_t weighted_sum(int32_t a, int32_t a_weight, int32_t b, int32_t b_weight)
{
    return zoe_scale_by_bits((int64_t)a * a_weight + (int64_t)b * b_weight, -16);
}

/* This is zoe_camera_fit() in integers: the frustum must stay outside the cylinder that the box
 * sweeps out. */
zoe_embedded_camera zoe_embedded_frame(const zoe_embedded_model *model, int32_t width,
                                       int32_t height, zoe_angle yaw, zoe_angle pitch)
{
    int32_t centre[3], half[3];
    for (int i = 0; i < 3; i++) {
        half[i] = (model->high[i] - model->low[i]) / 2;
        centre[i] = model->low[i] + half[i];
    }
    const int32_t radius = zoe_fixed_length((const int32_t[]){half[0], 0, half[2]});
    const int32_t sine = magnitude(zoe_fixed_sin(pitch)), cosine = magnitude(zoe_fixed_cos(pitch));
    const int32_t tall = 2 * FOCAL_LENGTH, wide = zoe_mul_div(tall, height, width);
    const int32_t tall_sine = zoe_fixed_mul(tall, sine), tall_cosine = zoe_fixed_mul(tall, cosine);
    const int32_t sides =
        weighted_sum(radius, zoe_fixed_length((const int32_t[]){wide, cosine, 0}), half[1], sine);
    const int32_t top =
        weighted_sum(radius, magnitude(cosine - tall_sine), half[1], tall_cosine + sine);
    const int32_t bottom =
        weighted_sum(radius, cosine + tall_sine, half[1], magnitude(tall_cosine - sine));
    return zoe_embedded_orbit(centre, zoe_int_max(sides, zoe_int_max(top, bottom)), yaw, pitch);
}

/* Scales view space so that the largest number of the rotation is from 1/2 to 1. Returns the power
 * of two that it used. */
static int32_t normalize_scale(zoe_fixed_affine *m)
{
    uint32_t all = 1;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            all |= (uint32_t)magnitude(m->rows[row][column]);
    const int32_t bits = 15 - zoe_log2(all);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            m->rows[row][column] = zoe_scale_by_bits(m->rows[row][column], bits);
    return bits;
}

/* Chooses the unit of clip space, so that the farthest coordinate of the rest pose has 17 bits. */
static int32_t choose_clip_bits(const zoe_fixed_view *view)
{
    const zoe_fixed_model *model = view->mix.model;
    int32_t centre[3], seen[3], distance = 0, zoom = ZOE_FIXED_ONE;
    int32_t reach = ZOE_FIXED_POSITION_RANGE * ZOE_FIXED_ONE >> model->position_bits;
    for (int i = 0; i < 3; i++) {
        centre[i] = (model->low[i] + model->high[i]) / 2;
        reach = zoe_int_max(reach, model->high[i] - model->low[i]);
    }
    zoe_fixed_affine_point(&view->view_from_model, centre, seen);
    for (int i = 0; i < 3; i++)
        distance = zoe_int_max(distance,
                               magnitude(i < 2 ? zoe_fixed_mul(seen[i], view->focal[i]) : seen[i]));
    for (int i = 0; i < 2; i++)
        zoom = zoe_int_max(zoom, magnitude(view->focal[i]));
    return 16 - zoe_log2((uint32_t)weighted_sum(distance, ZOE_FIXED_ONE, reach, zoom) | 1);
}

static zoe_projection projection_of(const zoe_embedded_scene *scene, int32_t near_bits)
{
    const int32_t near = scene->camera.near_depth;
    const int64_t range = (int64_t)near * ZOE_DEPTH_RANGE;
    const int32_t dropped = zoe_log2((uint32_t)near) + 2;
    const int32_t near_z = zoe_scale_by_bits(near, near_bits);
    return (zoe_projection){.centre_x = (int16_t)((scene->width - 1) << (ZOE_SUBPIXEL_BITS - 1)),
                            .centre_y = (int16_t)((scene->height - 1) << (ZOE_SUBPIXEL_BITS - 1)),
                            .near_z = zoe_int_clamp(near_z, ZOE_LEAST_NEAR_Z, 1 << 28) + 1,
                            .depth_mantissa = (int16_t)(range >> dropped),
                            .depth_shift = (int16_t)zoe_int_max(16 - dropped - near_bits, -14),
                            .snap = scene->flags & ZOE_EMBEDDED_SNAP ? 15 : 0};
}

bool zoe_embedded_view(const zoe_embedded_scene *scene, const zoe_embedded_actor *actor,
                       zoe_fixed_view *view)
{
    const zoe_embedded_camera *camera = &scene->camera;
    zoe_fixed_affine view_from_world, *m = &view->view_from_model;
    memcpy(&view_from_world, &camera->view_from_world, sizeof view_from_world);
    memcpy(m, &actor->world_from_model, sizeof *m);
    zoe_fixed_affine_mul(m, &view_from_world, m);
    const int32_t view_bits = normalize_scale(m);
    for (int row = 0; row < 3; row++) {
        if (magnitude(m->rows[row][3]) == INT32_MAX)
            return false;
        view_from_world.rows[row][3] = 0;
    }
    view->scene = scene;
    zoe_fixed_mix_of(actor, &view->mix);
    zoe_fixed_affine_point(&view_from_world, scene->light_direction, view->light);

    const int32_t tall = scene->height << (16 - ZOE_GUARD_BITS);
    const int32_t wide =
        camera->pixel_aspect > 0 ? zoe_mul_div(tall, ZOE_FIXED_ONE, camera->pixel_aspect) : tall;
    view->focal[0] = zoe_fixed_mul(camera->focal_length, wide);
    view->focal[1] = zoe_fixed_mul(camera->focal_length, -tall);
    view->shift[0] = zoe_fixed_mul(camera->shift_x, wide);
    view->shift[1] = zoe_fixed_mul(camera->shift_y, -tall);
    view->clip_bits = choose_clip_bits(view);
    view->projection = projection_of(scene, view_bits + view->clip_bits);
    return view->projection.near_z < 1 << 28;
}

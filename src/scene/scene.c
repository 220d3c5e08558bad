#include "scene/scene.h"

zoe_light zoe_light_default(void)
{
    return (zoe_light){{-0.41f, 0.6f, 0.687f}, {0.47f, 0.48f, 0.54f}, {0.62f, 0.59f, 0.52f}};
}

zoe_light zoe_scene_light(const zoe_scene *scene)
{
    const zoe_light *light = &scene->light;
    const float sum = zoe_vec3_length(light->direction) + zoe_vec3_length(light->ambient) +
                      zoe_vec3_length(light->diffuse);
    return sum == 0 ? zoe_light_default() : *light;
}

zoe_color zoe_scene_light_at(const zoe_scene *scene, zoe_vec3 point)
{
    zoe_vec3 sum = zoe_vec3_add(scene->light.ambient, scene->light.diffuse);
    for (uint32_t i = 0; i < scene->lamp_count; i++) {
        const zoe_light_source *lamp = &scene->lamps[i];
        const float share =
            lamp->range > 0 ? zoe_vec3_distance(lamp->position, point) / lamp->range : 0;
        const float left = zoe_max(1 - share * share, 0);
        sum = zoe_vec3_add_scaled(sum, lamp->color, left * left);
    }
    return zoe_color_from_floats(sum.x, sum.y, sum.z, 1);
}

zoe_frame zoe_scene_frame(const zoe_scene *scene, int32_t width, int32_t height, zoe_simd simd)
{
    const zoe_camera *camera = &scene->camera;
    const float tall = (float)height;
    const float wide = scene->style.pixel_aspect > 0 ? tall / scene->style.pixel_aspect : tall;
    zoe_frame frame = {
        .simd = simd,
        .width = width,
        .height = height,
        .focal = {zoe_camera_zoom(camera) * wide, zoe_camera_zoom(camera) * tall},
        .centre = {(float)width / 2 + camera->shift.x * wide, tall / 2 - camera->shift.y * tall},
        .near = camera->near,
        .far = camera->far,
        .style = scene->style,
        .light = zoe_scene_light(scene),
        .sky_top = scene->sky_top,
        .sky_bottom = scene->sky_bottom,
        .keep_picture = scene->keep_picture,
        .orthographic = camera->view_height > 0,
        .up = camera->view_from_world.y,
        .lamp_count = scene->lamp_count};
    frame.light.direction = zoe_affine_vector(camera->view_from_world, frame.light.direction);
    if (frame.orthographic)
        frame.style.mapping = ZOE_AFFINE;
    return frame;
}

#include "scene/camera.h"

/* 1 / depth stays precise at a distance, so the far plane can be very far. */
#define NEAR_SHARE (1.0f / 32)
#define FAR_SHARE 256.0f

/* An orthographic camera spreads the depth buffer's precision evenly, so its range is shorter. */
#define ORTHOGRAPHIC_FAR_SHARE 16.0f

zoe_camera zoe_camera_at(zoe_vec3 eye, zoe_vec3 right, zoe_vec3 back, float distance,
                         float focal_length)
{
    const zoe_affine world_from_view = {right, zoe_vec3_cross(back, right), back, eye};
    return (zoe_camera){.view_from_world = zoe_affine_inverse(world_from_view),
                        .focal_length = focal_length,
                        .near = distance * NEAR_SHARE,
                        .far = distance * FAR_SHARE};
}

zoe_camera zoe_camera_look_at(zoe_vec3 eye, zoe_vec3 target, float focal_length)
{
    const float distance = zoe_vec3_distance(eye, target);
    const zoe_vec3 back =
        distance > 0 ? zoe_vec3_normalize(zoe_vec3_sub(eye, target)) : (zoe_vec3){0, 0, 1};
    const zoe_vec3 right = zoe_vec3_normalize((zoe_vec3){back.z, 0, -back.x});
    const bool vertical = zoe_vec3_dot(right, right) == 0;
    return zoe_camera_at(eye, vertical ? (zoe_vec3){1, 0, 0} : right, back,
                         distance > 0 ? distance : 1, focal_length);
}

zoe_camera zoe_camera_orbit(zoe_vec3 target, float distance, float yaw_radians, float pitch_radians,
                            float focal_length)
{
    const float sine = zoe_sin(yaw_radians), cosine = zoe_cos(yaw_radians),
                level = zoe_cos(pitch_radians);
    const zoe_vec3 back = {sine * level, zoe_sin(pitch_radians), cosine * level};
    return zoe_camera_at(zoe_vec3_add_scaled(target, back, distance), (zoe_vec3){cosine, 0, -sine},
                         back, distance, focal_length);
}

zoe_camera zoe_camera_orthographic(zoe_camera camera, float distance)
{
    camera.view_height = distance / camera.focal_length;
    camera.far = distance * ORTHOGRAPHIC_FAR_SHARE;
    return camera;
}

/* As the camera orbits, the box sweeps out a cylinder. Each side of the frustum must stay outside
 * it. */
float zoe_camera_fit(zoe_box box, float pitch_radians, float focal_length, float aspect)
{
    if (!(zoe_box_diagonal(box) > 0))
        return 1;
    const zoe_vec3 half = zoe_vec3_scale(zoe_box_size(box), 0.5f);
    const float radius = sqrtf(half.x * half.x + half.z * half.z);
    const float sine = fabsf(zoe_sin(pitch_radians)), cosine = fabsf(zoe_cos(pitch_radians));
    const float tall = 2 * focal_length,
                wide = tall / aspect; /* depth needed for each unit off centre */
    const float sides = radius * sqrtf(wide * wide + cosine * cosine) + half.y * sine;
    const float top = radius * fabsf(cosine - tall * sine) + half.y * (tall * cosine + sine);
    const float bottom = radius * (cosine + tall * sine) + half.y * fabsf(tall * cosine - sine);
    return zoe_max(sides, zoe_max(top, bottom));
}

zoe_vec3 zoe_camera_eye(const zoe_camera *camera)
{
    return zoe_affine_inverse(camera->view_from_world).origin;
}

zoe_vec3 zoe_camera_eye_for(const zoe_camera *camera, zoe_vec3 point)
{
    const zoe_affine world_from_view = zoe_affine_inverse(camera->view_from_world);
    return camera->view_height > 0 ? zoe_vec3_add_scaled(point, world_from_view.z, camera->far)
                                   : world_from_view.origin;
}

zoe_vec3 zoe_camera_project(const zoe_camera *camera, zoe_vec3 point, int32_t width, int32_t height)
{
    const zoe_vec3 p = zoe_affine_point(camera->view_from_world, point);
    const float h = (float)height;
    const float zoom = zoe_camera_zoom(camera) / (camera->view_height > 0 ? 1 : -p.z);
    return (zoe_vec3){(float)width / 2 + h * (camera->shift.x + p.x * zoom),
                      h / 2 - h * (camera->shift.y + p.y * zoom), -p.z};
}

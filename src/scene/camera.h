/* The camera. View space has X to the right and Y up, and looks down -Z. */
#ifndef ZOE_SCENE_CAMERA_H
#define ZOE_SCENE_CAMERA_H

#include "core/maths.h"

typedef struct zoe_camera {
    zoe_affine view_from_world; /* a rotation and a translation */
    float focal_length;         /* in picture heights: 1 / (2 tan(vertical field of view / 2)) */
    float near, far;            /* positive depths */
    zoe_vec2 shift;             /* of the view's centre, right and up, in picture heights */
} zoe_camera;

/* Y is up. The near and far planes are set in proportion to the distance to the target. */
zoe_camera zoe_camera_look_at(zoe_vec3 eye, zoe_vec3 target, float focal_length);

/* Looks at `target` from `distance` away. Yaw 0 is from +Z, a quarter turn from +X; positive pitch
 * is from above. */
zoe_camera zoe_camera_orbit(zoe_vec3 target, float distance, float yaw_radians, float pitch_radians,
                            float focal_length);

/* The least orbit distance at which all of the box is in view, at this pitch and every yaw.
 * `aspect` is the picture's width over its height. */
float zoe_camera_fit(zoe_box box, float pitch_radians, float focal_length, float aspect);

zoe_vec3 zoe_camera_eye(const zoe_camera *camera);

/* Returns x and y in square pixels from the top left. z is the depth, which is negative behind the
 * eye. */
zoe_vec3 zoe_camera_project(const zoe_camera *camera, zoe_vec3 point, int32_t width,
                            int32_t height);

#endif

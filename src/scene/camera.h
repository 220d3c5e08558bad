/* The camera. View space has X to the right and Y up, and looks down -Z. */
#ifndef ZOE_SCENE_CAMERA_H
#define ZOE_SCENE_CAMERA_H

#include "core/maths.h"

typedef struct zoe_camera {
    zoe_affine view_from_world; /* a rotation and a translation */
    float focal_length;         /* in picture heights: 1 / (2 tan(vertical field of view / 2)) */
    float near, far;            /* positive depths */
    zoe_vec2 shift;             /* of the view's centre, right and up, in picture heights */
    /* If this is not zero, the camera is orthographic: the picture is this tall in world units, and
     * the focal length is not used. */
    float view_height;
} zoe_camera;

/* `right` and `back` are unit vectors at right angles. The near and far planes are set in
 * proportion to the distance to the subject. */
zoe_camera zoe_camera_at(zoe_vec3 eye, zoe_vec3 right, zoe_vec3 back, float distance,
                         float focal_length);

/* Y is up. */
zoe_camera zoe_camera_look_at(zoe_vec3 eye, zoe_vec3 target, float focal_length);

/* Looks at `target` from `distance` away. Yaw 0 is from +Z, a quarter turn from +X; positive pitch
 * is from above. */
zoe_camera zoe_camera_orbit(zoe_vec3 target, float distance, float yaw_radians, float pitch_radians,
                            float focal_length);

/* Removes the perspective, so that things at `distance` keep their size. */
zoe_camera zoe_camera_orthographic(zoe_camera camera, float distance);

/* The least orbit distance at which all of the box is in view, at this pitch and every yaw.
 * `aspect` is the picture's width over its height. */
float zoe_camera_fit(zoe_box box, float pitch_radians, float focal_length, float aspect);

zoe_vec3 zoe_camera_eye(const zoe_camera *camera);

/* The place from which a point is seen. For an orthographic camera it lies far behind the point,
 * along the view direction. */
zoe_vec3 zoe_camera_eye_for(const zoe_camera *camera, zoe_vec3 point);

/* How many picture heights one world unit covers: at depth 1, or everywhere if orthographic. */
static inline float zoe_camera_zoom(const zoe_camera *camera)
{
    return camera->view_height > 0 ? 1 / camera->view_height : camera->focal_length;
}

/* Returns x and y in square pixels from the top left. z is the depth, which is negative behind the
 * eye. */
zoe_vec3 zoe_camera_project(const zoe_camera *camera, zoe_vec3 point, int32_t width,
                            int32_t height);

#endif

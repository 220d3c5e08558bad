/* The camera that a sprite's pictures were taken with. The baker frames the pictures with these
 * functions, and exports use them to place locators on the pictures. */
#ifndef ZOE_ASSET_SPRITE_VIEW_H
#define ZOE_ASSET_SPRITE_VIEW_H

#include "asset/model.h"

/* The angle about Y from which a direction looks, in radians. */
static inline float zoe_direction_yaw(const zoe_atlas *atlas, uint32_t direction)
{
    return atlas->yaw_degrees * ZOE_DEGREE +
           2 * ZOE_PI * (float)direction / (float)atlas->direction_count;
}

/* Returns the direction that shows the mirror image of this one, or ZOE_NONE. */
uint32_t zoe_mirror_direction(const zoe_atlas *atlas, uint32_t direction);

/* The result has its origin at the anchor, X to the right, Y down and Z toward the camera. It is in
 * the model's units. */
zoe_affine zoe_sprite_view_from_model(const zoe_atlas *atlas, float yaw_radians);

/* Applies perspective to a point in that space. Its Z stays. */
static inline zoe_vec3 zoe_sprite_project(const zoe_atlas *atlas, zoe_vec3 point)
{
    const float eye = atlas->eye_distance;
    const float zoom = eye > 0 ? eye / zoe_max(eye - point.z, eye / 2) : 1;
    return (zoe_vec3){point.x * zoom, point.y * zoom, point.z};
}

#endif

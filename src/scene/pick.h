/* Picking: casts the ray behind a pixel against posed geometry. */
#ifndef ZOE_SCENE_PICK_H
#define ZOE_SCENE_PICK_H

#include "asset/batch.h"
#include "raster/frame.h"

/* In view space, the point at depth d is origin + d * direction. */
typedef struct zoe_ray {
    zoe_vec3 origin, direction;
    float near, far; /* each hit brings `far` nearer */
} zoe_ray;

zoe_ray zoe_ray_through(const zoe_frame *frame, zoe_vec2 pixel);

bool zoe_ray_may_hit(const zoe_ray *ray, zoe_box box_in_view);

/* Returns the nearest triangle or sprite that the ray hits and that would be drawn there, or
 * ZOE_NONE. */
uint32_t zoe_ray_cast(zoe_ray *ray, const zoe_batch *batch, zoe_affine view_from_model);

#endif

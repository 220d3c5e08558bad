/* The two cheap shadows: a dark disc under the actor, or its triangles projected onto the floor. */
#ifndef ZOE_SCENE_SHADOW_H
#define ZOE_SCENE_SHADOW_H

#include "scene/actor.h"

#define ZOE_SHADOW_COLOR ZOE_RGBA(0, 0, 0, 104)
#define ZOE_BLOB_SIDES 12u
#define ZOE_BLOB_VERTICES (2 * ZOE_BLOB_SIDES)
#define ZOE_BLOB_TRIANGLES (3 * ZOE_BLOB_SIDES - 2)

/* A disc of radius 1 in the XZ plane, which fades toward its rim. */
typedef struct zoe_blob {
    float positions[3 * ZOE_BLOB_VERTICES];
    zoe_color colors[ZOE_BLOB_VERTICES];
    uint16_t indices[3 * ZOE_BLOB_TRIANGLES];
} zoe_blob;

void zoe_blob_make(zoe_blob *blob);

/* Returns the blob in world space, sized by the actor's bounds. */
zoe_batch zoe_blob_under(const zoe_blob *blob, const zoe_actor *actor, float floor_y);

/* Returns a box around some of the vertices. A pose's own bounds are too loose for a shadow. */
zoe_box zoe_rough_bounds(const zoe_geometry *geometry);

/* Projects each point of the world along the light onto the floor. */
zoe_affine zoe_floor_from_world(zoe_vec3 toward_light, float floor_y);

#endif

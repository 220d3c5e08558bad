/* The geometry stage of a frame: posing, culling and queueing. The scene is cut into slices, which
 * threads take up independently. Private to this folder. */
#ifndef ZOE_SCENE_SLICE_H
#define ZOE_SCENE_SLICE_H

#include "raster/raster.h"
#include "scene/scene.h"
#include "scene/shadow.h"

/* In the order that they are drawn. */
typedef enum zoe_pass {
    ZOE_PASS_SCENERY,
    ZOE_PASS_SHADOWS,
    ZOE_PASS_SOLID,
    ZOE_PASS_TRANSLUCENT,
    ZOE_PASS_OVERLAYS,
    ZOE_PASS_COUNT
} zoe_pass;

/* What all slices share. */
typedef struct zoe_shot {
    const zoe_scene *scene;
    zoe_frame frame;
    zoe_vec3 eye;
    zoe_affine floor_from_world;
    const zoe_blob *blob;
    const uint32_t *order; /* of the actors; NULL for as listed */
    uint32_t slice_count;
} zoe_shot;

/* A slice has its own memory, rather than its thread's, so that what each arena needs does not
 * depend on which thread came first, and a frame like the last one allocates nothing. */
typedef struct zoe_slice {
    zoe_arena arena, scratch;
    zoe_queue queues[ZOE_PASS_COUNT];
    char apart[64]; /* keeps two threads' slices out of one cache line */
} zoe_slice;

/* Running out of memory shows in the slice's arenas. */
void zoe_slice_fill(zoe_slice *slice, const zoe_shot *shot, uint32_t number);

/* What the style's shadow comes to for this actor: a sprite has no triangles to squash. */
zoe_shadow zoe_actor_shadow(const zoe_actor *actor, const zoe_style *style);

#endif

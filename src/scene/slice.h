/* The geometry stage of a frame: posing, culling and queueing. The scene is divided into slices,
 * which threads process independently. Private to this folder. */
#ifndef ZOE_SCENE_SLICE_H
#define ZOE_SCENE_SLICE_H

#include "raster/raster.h"
#include "scene/scene.h"
#include "scene/shadow.h"

/* The passes, in the order in which they are drawn. */
typedef enum zoe_pass {
    ZOE_PASS_SCENERY,
    ZOE_PASS_SHADOWS,
    ZOE_PASS_SOLID,
    ZOE_PASS_TRANSLUCENT,
    ZOE_PASS_OVERLAYS,
    ZOE_PASS_COUNT
} zoe_pass;

/* The data that all slices of a frame share. */
typedef struct zoe_shot {
    const zoe_scene *scene;
    zoe_frame frame;
    zoe_vec3 toward_light;
    const zoe_blob *blob;
    const uint32_t *order; /* of the actors; NULL for as listed */
    uint32_t slice_count;
} zoe_shot;

/* Memory belongs to a slice and not to a thread. So an arena's size does not depend on which thread
 * ran which slice, and a frame like the last one allocates nothing. */
typedef struct zoe_slice {
    zoe_arena arena, scratch;
    zoe_queue queues[ZOE_PASS_COUNT];
    char apart[64]; /* keeps two threads' slices out of one cache line */
} zoe_slice;

/* Poses, culls and queues slice `number`. Running out of memory is recorded in the slice's
 * arenas. */
void zoe_slice_fill(zoe_slice *slice, const zoe_shot *shot, uint32_t number);

/* The kind of shadow that this actor gets. A sprite has no triangles to project, so it gets a
 * blob. */
zoe_shadow zoe_actor_shadow(const zoe_actor *actor, const zoe_style *style);

#endif

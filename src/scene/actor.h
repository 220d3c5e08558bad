/* One posed copy of a model, somewhere in the world. It borrows the model and owns nothing. */
#ifndef ZOE_SCENE_ACTOR_H
#define ZOE_SCENE_ACTOR_H

#include "scene/camera.h"
#include "technique/backend.h"

typedef struct zoe_actor {
    const zoe_model *model;
    const zoe_backend *backend;
    void *state;
    zoe_box bounds; /* of the pose, in model space; loose for skins and morphs */
    zoe_affine world_from_model;
    /* Optional. The renderer then poses the actor in each frame, on its worker threads. */
    const zoe_mix *mix;
    zoe_color tint; /* multiplies the materials; alpha below 255 is translucent */
    zoe_facing facing;
    float shadow_height; /* above the scene's floor */
    /* The two heaviest plain layers of the pose, the heavier first. A small machine mixes no more.
     */
    zoe_layer heaviest[2];
} zoe_actor;

/* Creates an actor in the rest pose at the origin, with its state in the arena. Returns false when
 * the arena runs out. The second form takes the back end, so that the others need not be linked. */
bool zoe_actor_create(zoe_actor *actor, const zoe_model *model, zoe_arena *arena);
bool zoe_actor_create_with(zoe_actor *actor, const zoe_model *model, const zoe_backend *backend,
                           zoe_arena *arena);

void zoe_actor_pose(zoe_actor *actor, const zoe_mix *mix, zoe_simd simd);
void zoe_actor_pose_clip(zoe_actor *actor, uint32_t clip, float seconds, zoe_simd simd);

/* Where the camera is, as the actor's back end needs to know it. */
zoe_view zoe_actor_view(const zoe_actor *actor, const zoe_camera *camera, zoe_simd simd);

/* Returns world_from_node for the current pose. To attach another actor, use this as its
 * world_from_model. */
zoe_affine zoe_actor_locator(const zoe_actor *actor, uint32_t node);

/* Writes the posed vertices in world space, part after part. There are zoe_model_vertex_count() of
 * them, and none for a sprite. `normals` may be NULL. `scratch` is left as it was found. Returns
 * false when it runs out. */
bool zoe_actor_vertices(const zoe_actor *actor, zoe_simd simd, zoe_arena *scratch,
                        zoe_vec3 *positions, zoe_vec3 *normals);

/* Returns the exact box around the pose in world space, or an empty box when `scratch` runs out. */
zoe_box zoe_actor_tight_bounds(const zoe_actor *actor, zoe_simd simd, zoe_arena *scratch);

#endif

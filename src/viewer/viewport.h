/* A scene in a rectangle: actors on a floor, with shadows, seen from the stage's orbit and lit from
 * over the viewer's shoulder. All is sized from the subject's box, so units do not matter. */
#ifndef ZOE_VIEWER_VIEWPORT_H
#define ZOE_VIEWER_VIEWPORT_H

#include "viewer/stage.h"

#define ZOE_ALL_JOINTS ZOE_NONE

typedef struct zoe_viewport {
    zoe_rect rect;
    zoe_box subject; /* kept in view, in world space; the floor is at its bottom */
    zoe_actor *actors;
    uint32_t actor_count;

    /* ---- Optional ---- */
    const zoe_look *look;     /* instead of the stage's */
    const zoe_orbit *orbit;   /* instead of the stage's */
    const zoe_camera *camera; /* instead of any orbit */
    /* An 8-bit look's colours are chosen from this model, instead of from the actors' own. */
    const zoe_model *palette_model;
    bool no_floor;
    uint32_t scenery_count;
    const zoe_batch *scenery; /* drawn after the floor */
    /* Has the last word on the scene, once the look is applied. */
    void (*adjust)(void *user, zoe_scene *scene);
    void *user;

    /* Overlays, on those actors that have what they show. */
    bool skeleton, wireframe, weights;
    uint32_t weight_node; /* a heat map of this node's pull, or a colour each for ZOE_ALL_JOINTS */
} zoe_viewport;

bool zoe_viewport_draw(zoe_stage *stage, const zoe_viewport *viewport, zoe_error *error);

/* These two need only the rectangle and the subject, so they can be asked before drawing. */
zoe_camera zoe_viewport_camera(const zoe_stage *stage, const zoe_viewport *viewport);

/* Where a point of the world is on the canvas. Behind the eye it is NaN, which draws nothing. */
zoe_vec2 zoe_viewport_project(const zoe_stage *stage, const zoe_viewport *viewport, zoe_vec3 point);

/* For each node, whether it is a skin's joint, carries a part or is a locator; a file's other nodes
 * are only folders, often far from the body. NULL when out of memory. */
bool *zoe_find_joints(const zoe_model *model, zoe_arena *arena);

#endif

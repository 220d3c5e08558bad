/* Everything in one frame, as a plain description that the renderer only borrows. */
#ifndef ZOE_SCENE_SCENE_H
#define ZOE_SCENE_SCENE_H

#include "raster/style.h"
#include "scene/actor.h"
#include "scene/camera.h"

/* Drawn in this order: scenery as listed, shadows, actors near to far, their translucent parts far
 * to near, overlays as listed. For scenery and overlays, model space is the world. */
typedef struct zoe_scene {
    zoe_camera camera;
    zoe_light light; /* in world space; all zero gives zoe_light_default() */
    zoe_style style;
    /* The background is a vertical gradient. Its alpha is written too, so zero gives a transparent
     * background. */
    zoe_color sky_top, sky_bottom;
    bool keep_picture; /* no background: draw over what the picture holds */
    bool keep_order;   /* draw the actors as listed */
    float floor_y;     /* where shadows fall */
    uint32_t scenery_count, actor_count, overlay_count;
    const zoe_batch *scenery;
    zoe_actor *actors;
    const zoe_batch *overlays;
} zoe_scene;

/* The lamp is above, behind and to the left of a camera that looks down -Z. */
zoe_light zoe_light_default(void);

#endif

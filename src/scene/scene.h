/* Everything in one frame, as a plain description that the renderer only borrows. */
#ifndef ZOE_SCENE_SCENE_H
#define ZOE_SCENE_SCENE_H

#include "raster/frame.h"
#include "scene/actor.h"
#include "scene/camera.h"

/* Drawn in this order: scenery as listed, shadows, actors near to far, their translucent parts far
 * to near, overlays as listed. Painter's order sorts them all together, except for batches that
 * ignore depth. For scenery and overlays, model space is the world. */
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
    uint32_t lamp_count; /* besides `light` */
    const zoe_light_source *lamps;
    bool lights_sprites; /* see zoe_scene_light_at() */
} zoe_scene;

/* The lamp is above, behind and to the left of a camera that looks down -Z. */
zoe_light zoe_light_default(void);

/* The scene's main light, or the default one. */
zoe_light zoe_scene_light(const zoe_scene *scene);

/* The light of all lamps on a point, as if it faced each of them. A sprite has no normals, so it is
 * multiplied by this colour. */
zoe_color zoe_scene_light_at(const zoe_scene *scene, zoe_vec3 point);

/* The rasterizer's settings for this scene, without the lamps and sphere map, which need memory. */
zoe_frame zoe_scene_frame(const zoe_scene *scene, int32_t width, int32_t height, zoe_simd simd);

#endif

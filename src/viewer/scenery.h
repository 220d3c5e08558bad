/* What a viewport adds to its actors. Shows do not see this. */
#ifndef ZOE_VIEWER_SCENERY_H
#define ZOE_VIEWER_SCENERY_H

#include "viewer/viewport.h"

/* Under the box, to suit the scene's sky and style. False when out of memory, as is the next. */
bool zoe_floor_batch(zoe_stage *stage, zoe_box subject, const zoe_scene *scene, zoe_batch *batch);

/* Replaces the scene's actors with copies that are coloured by their weights. */
bool zoe_paint_weights(zoe_stage *stage, zoe_scene *scene, uint32_t node);

/* One actor's bones, over what is drawn. `marked` is a node to pick out, or ZOE_NONE. */
void zoe_viewport_draw_skeleton(zoe_stage *stage, const zoe_viewport *viewport,
                                const zoe_actor *actor, uint32_t marked);

/* For a look that has a light table. The last few are kept. NULL on failure. */
const zoe_palette *zoe_viewport_palette(zoe_stage *stage, const zoe_viewport *viewport,
                                        const zoe_look *look, zoe_error *error);

#endif

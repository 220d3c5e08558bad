/* What a viewport adds to its actors. All of it lives in the stage's frame arena. */
#ifndef ZOE_STAGE_SCENERY_H
#define ZOE_STAGE_SCENERY_H

#include "stage/viewport.h"

/* Under the box, fading into the sky. False when out of memory, as is the next. */
bool zoe_floor_batch(zoe_stage *stage, zoe_box subject, zoe_color sky, zoe_batch *batch);

/* Appends the actors, painted by their weights, to the scene's overlays. */
bool zoe_add_weight_overlays(zoe_stage *stage, zoe_scene *scene, uint32_t node);

#endif

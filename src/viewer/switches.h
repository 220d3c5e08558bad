/* The controls over how `view` and `compare` draw: overlays, a look, and in the drawer each single
 * switch of that look. */
#ifndef ZOE_VIEWER_SWITCHES_H
#define ZOE_VIEWER_SWITCHES_H

#include "bake/target.h"
#include "scene/switches.h"
#include "viewer/viewport.h"

typedef struct zoe_switches {
    zoe_control *picker, *skeleton, *weights, *wireframe, *joint;
    zoe_control *singles[ZOE_SWITCH_COUNT];
    const uint32_t *joint_nodes; /* for each of `joint`'s choices */
    
    const zoe_look *preset;      /* the picker's */
    zoe_look look;               /* with the switches applied */
} zoe_switches;

/* `overlays` is where the skeleton, weights and edges go. Returns false when out of memory. */
bool zoe_switches_create(zoe_stage *stage, zoe_switches *switches, zoe_place overlays);

/* A choice among zoe_targets. The second gives NULL for "none". */
zoe_control *zoe_target_picker_create(zoe_stage *stage, zoe_place place);
const zoe_target *zoe_picked_target(const zoe_control *picker);

/* Sets the stage's look and adds to its subtitle, so call it in each draw once that is set. A target
 * replaces the look with its own. Returns the look without the single switches, for baking. */
const zoe_look *zoe_switches_update(zoe_stage *stage, zoe_switches *switches, const zoe_target *target);

/* Draws one actor, which plays the stage's model or a bake of it. NULL draws only the floor. */
bool zoe_switches_draw(zoe_stage *stage, const zoe_switches *switches, zoe_rect rect, zoe_box box,
                       zoe_actor *actor, zoe_error *error);

#endif

/* The controls over how `view` and `compare` draw: overlays, a look, and in the drawer each single
 * switch of that look. */
#ifndef ZOE_VIEWER_SWITCHES_H
#define ZOE_VIEWER_SWITCHES_H

#include "bake/target.h"
#include "scene/switches.h"
#include "viewer/viewport.h"

typedef struct zoe_switches {
    zoe_control *picker, *target_picker, *skeleton, *weights, *wireframe, *joint;
    zoe_control *singles[ZOE_SWITCH_COUNT];
    const uint32_t *joint_nodes; /* for each of `joint`'s choices */

    zoe_look target_looks[ZOE_TARGET_COUNT];
    const zoe_target *target; /* or NULL */
    const zoe_look *preset;   /* the target's look, or else the picker's */
    zoe_look look;            /* with the switches applied */
} zoe_switches;

/* The heading gets the target picker if `features_target`, and otherwise the overlays. Returns
 * false when out of memory. */
bool zoe_switches_create(zoe_stage *stage, zoe_switches *switches, bool features_target);

/* Sets the stage's look and adds to its subtitle, so call it in each draw once that is set. */
void zoe_switches_update(zoe_stage *stage, zoe_switches *switches);

/* Draws one actor, which plays the stage's model or a bake of it. NULL draws only the floor. */
bool zoe_switches_draw(zoe_stage *stage, const zoe_switches *switches, zoe_rect rect, zoe_box box,
                       zoe_actor *actor, zoe_error *error);

#endif

/* The controls over how `view` and `compare` draw: overlays, a look, and in the drawer each single
 * switch of that look. */
#ifndef ZOE_VIEWER_SWITCHES_H
#define ZOE_VIEWER_SWITCHES_H

#include "scene/switches.h"
#include "viewer/viewport.h"

typedef struct zoe_switches {
    zoe_control *picker, *skeleton, *weights, *wireframe, *joint;
    zoe_control *singles[ZOE_SWITCH_COUNT];
    const uint32_t *joint_nodes; /* for each of `joint`'s choices */
    uint32_t last_joint;         /* the choice at the last update */
    const zoe_look *preset;      /* the picker's */
    zoe_look look;               /* with the switches applied */
} zoe_switches;

bool zoe_switches_create(zoe_stage *stage, zoe_switches *switches); /* false when out of memory */

/* Sets the stage's look and adds to its subtitle. Call it in each draw, once that is set. */
void zoe_switches_update(zoe_stage *stage, zoe_switches *switches);

/* Draws one actor, which plays the stage's model or a bake of it, or with NULL only the floor. */
bool zoe_switches_draw(zoe_stage *stage, const zoe_switches *switches, zoe_rect rect, zoe_box box,
                       zoe_actor *actor, zoe_error *error);

#endif

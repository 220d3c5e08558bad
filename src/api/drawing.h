/* The steps from a zoe_draw_desc to a zoe_scene. Drawing, picking and projecting share them. */
#ifndef ZOE_API_DRAWING_H
#define ZOE_API_DRAWING_H

#include "api/handles.h"

typedef struct zoe_drawing {
    zoe_context *context;
    zoe_draw_desc desc;
    zoe_look look;  /* with the descriptor's switches applied */
    float distance; /* from the camera to its subject */
    zoe_scene scene;
} zoe_drawing;

/* Starts a public call: checks the descriptor, places the players, and sets the scene's camera and
 * pixel aspect. */
bool zoe_drawing_begin(zoe_drawing *drawing, zoe_context *context, const zoe_draw_desc *desc);

/* Runs the callbacks of custom models. Do this before reading the players' geometry or bounds. */
bool zoe_drawing_build_players(zoe_drawing *drawing);

/* Builds the players, and sets the scene's scenery and actors, in the context's scratch memory. */
bool zoe_drawing_add_players(zoe_drawing *drawing);

/* Sets the scene's overlays. */
bool zoe_drawing_add_quads(zoe_drawing *drawing);

/* Gives the caller's palette or the look's own, or NULL in true colour. Needs the players. */
bool zoe_drawing_palette(zoe_drawing *drawing, const zoe_palette **palette);

#endif

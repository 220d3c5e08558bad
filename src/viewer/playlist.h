/* What `view` and `compare` are playing: the clip picker, the command line's layers, and the
 * cross-fade that follows a change. A change restarts the clock, so that a fade too is a function
 * of time, and can be slowed, stepped and scrubbed. */
#ifndef ZOE_VIEWER_PLAYLIST_H
#define ZOE_VIEWER_PLAYLIST_H

#include "viewer/stage.h"

typedef struct zoe_playlist {
    zoe_control *picker; /* the clips, then the rest pose, then any layers */
    uint32_t picked;
    float least_loop_seconds;
    uint32_t capacity; /* of each list of layers */
    /* What was on show at the last change, as it was then. */
    uint32_t outgoing_count;
    zoe_layer *outgoing;
    zoe_box outgoing_box, picked_box;

    /* ---- For this frame ---- */
    uint32_t layer_count, picked_count; /* the picked layers come first */
    zoe_layer *layers;
    zoe_box box;
} zoe_playlist;

/* The stage's loop repeats the clip until it has lasted that long. False when out of memory. */
bool zoe_playlist_create(zoe_stage *stage, zoe_playlist *playlist, float least_loop_seconds);

/* At the start of each draw. It also sets the stage's subtitle. */
void zoe_playlist_update(zoe_stage *stage, zoe_playlist *playlist);

/* A few words on how the actor fades, or on what it leaves out of the layers; or NULL. */
const char *zoe_playlist_remark(const zoe_playlist *playlist, const zoe_actor *actor);

#endif

/* What `view` and `compare` are playing: the clip picker, the command line's layers, and the
 * cross-fade that follows a change. A change restarts the clock, and the animator is replayed from
 * that moment in each frame, so a fade is also a function of time. */
#ifndef ZOE_VIEWER_SHOWS_PLAYLIST_H
#define ZOE_VIEWER_SHOWS_PLAYLIST_H

#include "anim/animator.h"
#include "bake/root_path.h"
#include "viewer/stage.h"

typedef struct zoe_playlist {
    zoe_control *picker; /* the clips, then the rest pose, then any layers */
    uint32_t picked;
    float least_loop_seconds;
    uint32_t capacity;     /* of `layers` and `clips` */
    zoe_animator animator; /* as it was at the last change */
    struct zoe_clip_framing
        *framings; /* for each clip and the rest pose, found when first needed */
    zoe_box outgoing_box, picked_box;
    double last_clock;

    /* ---- For this frame ---- */
    bool fading;
    uint32_t layer_count;
    zoe_layer *layers;
    /* The clips that a bake must have, each once. The picked clips come first. */
    uint32_t clip_count, picked_count, *clips;
    zoe_box box; /* around the character, once zoe_playlist_follow() has moved it */
} zoe_playlist;

/* The stage's loop repeats the clip for at least that long. Returns false when out of memory. */
bool zoe_playlist_create(zoe_stage *stage, zoe_playlist *playlist, float least_loop_seconds);

/* Call this at the start of each draw. It also sets the stage's subtitle. */
void zoe_playlist_update(zoe_stage *stage, zoe_playlist *playlist);

/* Moves an actor back by the distance that it has travelled, so that it stays in view. */
void zoe_playlist_follow(const zoe_stage *stage, const zoe_playlist *playlist, zoe_actor *actor);

/* A few words on how the actor fades, or on what it leaves out of the layers; or NULL. */
const char *zoe_playlist_remark(const zoe_playlist *playlist, const zoe_actor *actor);

#endif

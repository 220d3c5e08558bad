/* The stage's model in one technique. Only the clips being played are baked, when they are needed,
 * and the last few bakes are kept. In a window one frame does one slow job, with the clock held, so
 * that panels appear as they are ready. */
#ifndef ZOE_STAGE_RENDITION_H
#define ZOE_STAGE_RENDITION_H

#include "bake/measure.h"
#include "stage/names.h"
#include "stage/playlist.h"

#define ZOE_TAKES 4u

/* One bake, or the reason why there is none. */
typedef struct zoe_baked_take {
    uint64_t last_used; /* zero if this is an empty place */
    uint32_t clip_count, *clips;
    const zoe_look *look;
    zoe_model *model;
    char obstacle[sizeof(zoe_error)];
    bool measured;
    zoe_measurement measurement;
} zoe_baked_take;

typedef struct zoe_rendition {
    zoe_technique technique;
    zoe_baked_take takes[ZOE_TAKES];
    uint64_t uses;

    /* ---- For this frame; each is NULL if there is none, or none yet ---- */
    zoe_actor *actor;
    const char *obstacle;
    const zoe_measurement *measurement;
} zoe_rendition;

/* Sets `actor` or `obstacle`. Sprites are baked in `look`. */
bool zoe_rendition_pose(zoe_stage *stage, zoe_rendition *rendition, const zoe_playlist *playlist,
                        const zoe_look *look, zoe_error *error);

/* Sets `measurement`, which is of the picked clips alone even during a fade. */
bool zoe_rendition_measure(zoe_stage *stage, zoe_rendition *rendition, const zoe_playlist *playlist,
                           const zoe_look *look, zoe_error *error);

void zoe_rendition_destroy(zoe_rendition *rendition);

/* If there is no actor, says why over its empty viewport. */
void zoe_rendition_explain(zoe_stage *stage, const zoe_rendition *rendition, zoe_rect rect);

#endif

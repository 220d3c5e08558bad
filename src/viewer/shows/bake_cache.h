/* The stage's model in each technique. Only the clips being played are baked, when they are needed,
 * and the last few bakes are kept. An interactive show does one slow job at a time, on the host's
 * background thread if it has one, so that panels appear as they become ready. */
#ifndef ZOE_VIEWER_SHOWS_BAKE_CACHE_H
#define ZOE_VIEWER_SHOWS_BAKE_CACHE_H

#include "measure/measure.h"
#include "viewer/names.h"
#include "viewer/shows/playlist.h"

#define ZOE_CACHED_BAKES 4u /* for each technique */

/* One bake, or the reason why there is none. */
typedef struct zoe_cached_bake {
    uint64_t last_used; /* zero if this entry is empty */
    uint32_t clip_count, *clips;
    const zoe_look *look;
    const zoe_target *target;
    bool ready; /* its job has finished */
    zoe_model *model;
    char obstacle[sizeof(zoe_error)];
    const zoe_look *measured_look; /* NULL until it is measured */
    zoe_measurement measurement;
} zoe_cached_bake;

/* A bake or a measurement. While it runs, only its own thread touches this. */
typedef struct zoe_bake_job {
    const zoe_model *source;
    zoe_bake_options options;
    bool measures, succeeded;
    zoe_model *baked;
    zoe_measurement measurement;
    zoe_error error;
} zoe_bake_job;

typedef struct zoe_bake_cache {
    /* ---- To set before use ---- */
    bool like_for_like;       /* see zoe_like_for_like() */
    const zoe_look *look;     /* sprites are baked in it, and everything is measured in it */
    const zoe_target *target; /* or NULL */

    zoe_cached_bake bakes[ZOE_TECHNIQUE_COUNT][ZOE_CACHED_BAKES];
    uint64_t uses;
    zoe_bake_job job;
    zoe_cached_bake *awaited;         /* what the job is for, or NULL if there is no job */
    const zoe_background *background; /* where the job runs */
} zoe_bake_cache;

/* One technique in this frame. Each field is NULL if there is none, or none yet. */
typedef struct zoe_baked {
    zoe_actor *actor;
    const char *obstacle;
    const zoe_measurement *measurement;
} zoe_baked;

/* Sets `actor` or `obstacle`. */
bool zoe_bake_cache_pose(zoe_stage *stage, zoe_bake_cache *cache, zoe_technique technique,
                         const zoe_playlist *playlist, zoe_baked *baked, zoe_error *error);

/* Sets `measurement`, which is of the picked clips alone, even during a fade. */
bool zoe_bake_cache_measure(zoe_stage *stage, zoe_bake_cache *cache, zoe_technique technique,
                            const zoe_playlist *playlist, zoe_baked *baked, zoe_error *error);

void zoe_bake_cache_destroy(zoe_bake_cache *cache); /* waits for a running job */

/* If there is no actor, labels the last panel with the reason. */
void zoe_baked_explain(zoe_stage *stage, const zoe_baked *baked);

#endif

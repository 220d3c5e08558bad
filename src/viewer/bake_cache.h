/* The stage's model in one technique. Only the clips being played are baked, when they are needed,
 * and the last few bakes are kept. In a window one frame does one slow job, with the clock held, so
 * that panels appear as they are ready. */
#ifndef ZOE_VIEWER_BAKE_CACHE_H
#define ZOE_VIEWER_BAKE_CACHE_H

#include "measure/measure.h"
#include "viewer/names.h"
#include "viewer/playlist.h"

#define ZOE_CACHED_BAKES 4u

/* One bake, or the reason why there is none. */
typedef struct zoe_cached_bake {
    uint64_t last_used; /* zero if this is an empty place */
    uint32_t clip_count, *clips;
    const zoe_look *look;
    zoe_model *model;
    char obstacle[sizeof(zoe_error)];
    bool measured;
    zoe_measurement measurement;
} zoe_cached_bake;

typedef struct zoe_bake_cache {
    zoe_technique technique;
    zoe_cached_bake takes[ZOE_CACHED_BAKES];
    uint64_t uses;

    /* ---- For this frame; each is NULL if there is none, or none yet ---- */
    zoe_actor *actor;
    const char *obstacle;
    const zoe_measurement *measurement;
} zoe_bake_cache;

/* Sets `actor` or `obstacle`. Sprites are baked in `look`. */
bool zoe_bake_cache_pose(zoe_stage *stage, zoe_bake_cache *bake_cache, const zoe_playlist *playlist,
                         const zoe_look *look, zoe_error *error);

/* Sets `measurement`, which is of the picked clips alone even during a fade. */
bool zoe_bake_cache_measure(zoe_stage *stage, zoe_bake_cache *bake_cache,
                            const zoe_playlist *playlist, const zoe_look *look, zoe_error *error);

void zoe_bake_cache_destroy(zoe_bake_cache *bake_cache);

/* If there is no actor, says why over its empty viewport. */
void zoe_bake_cache_explain(zoe_stage *stage, const zoe_bake_cache *bake_cache, zoe_rect rect);

#endif

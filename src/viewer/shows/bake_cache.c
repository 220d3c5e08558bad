/* Baking on demand, and playing the source's layers on the result. */
#include "viewer/shows/bake_cache.h"

#include "viewer/viewer_internal.h"

#include <stdio.h>
#include <string.h>

static uint32_t index_of(const zoe_cached_bake *bake, uint32_t clip)
{
    for (uint32_t i = 0; i < bake->clip_count; i++)
        if (bake->clips[i] == clip)
            return i;
    return ZOE_NONE;
}

/* ---- Jobs ---- */

static zoe_bake_options options_for(const zoe_stage *stage, const zoe_bake_cache *cache,
                                    zoe_technique technique, const zoe_cached_bake *bake)
{
    const zoe_show_settings *settings = &stage->settings;
    zoe_bake_options options = settings->bake ? *settings->bake : (zoe_bake_options){0};
    if (settings->choices)
        options.choices = settings->choices[technique];
    if (settings->interactive) {
        options.on_progress = settings->background ? NULL : settings->on_progress;
        options.user = settings->progress_user;
    }
    options.technique = technique;
    options.clips = (zoe_clip_set){bake->clip_count, bake->clips};
    options.look = cache->look;
    options.target = cache->target;
    options.borrow_images = true;
    options.allocator = settings->allocator;
    options.workers = settings->background ? settings->background->workers : settings->workers;
    options.simd = settings->simd;
    return cache->like_for_like ? zoe_like_for_like(stage->model, options) : options;
}

static void run_job(void *context)
{
    zoe_bake_job *job = context;
    if (job->measures) {
        job->succeeded = zoe_measure(job->source, job->baked, &job->options, &job->measurement,
                                     NULL, &job->error);
        return;
    }
    job->baked = zoe_bake(job->source, &job->options, &job->error);
    job->succeeded = job->baked != NULL;
}

/* A technique that cannot be baked is shown with the reason. A failure that is not the model's
 * fault, such as a lack of memory, is an error only when the show is being written to a file. */
static bool finish_job(const zoe_stage *stage, zoe_bake_cache *cache, zoe_error *error)
{
    const zoe_bake_job *job = &cache->job;
    zoe_cached_bake *bake = cache->awaited;
    cache->awaited = NULL;
    bake->ready = true;
    bake->model = job->baked;
    if (job->measures) {
        bake->measured_look = job->options.look;
        bake->measurement = job->measurement;
    }
    if (job->succeeded)
        return true;
    snprintf(bake->obstacle, sizeof bake->obstacle, "%s", job->error.message);
    return stage->settings.interactive || job->error.cause == ZOE_UNSUPPORTED ||
           job->error.cause == ZOE_PAST_LIMIT ||
           zoe_fail(error, job->error.cause, "%s", job->error.message);
}

static bool collect_job(const zoe_stage *stage, zoe_bake_cache *cache, zoe_error *error)
{
    const zoe_background *background = cache->background;
    return !cache->awaited || !background->has_finished(background->user, false) ||
           finish_job(stage, cache, error);
}

/* Without a background thread, a frame does one job and the clock waits for it. */
static bool may_start_job(zoe_stage *stage, const zoe_bake_cache *cache)
{
    zoe_viewer *viewer = zoe_viewer_of(stage);
    if (!stage->settings.interactive)
        return true;
    stage->busy = true;
    if (stage->settings.background)
        return !cache->awaited;
    const bool first = !viewer->waiting;
    viewer->waiting = true;
    return first;
}

/* Bakes the entry, or measures it if it is baked already. */
static bool start_job(const zoe_stage *stage, zoe_bake_cache *cache, zoe_technique technique,
                      zoe_cached_bake *bake, zoe_error *error)
{
    cache->job = (zoe_bake_job){stage->model, options_for(stage, cache, technique, bake),
                                .measures = bake->ready, .baked = bake->model,
                                .error = {.warn = error->warn, .user = error->user}};
    cache->awaited = bake;
    cache->background = stage->settings.interactive ? stage->settings.background : NULL;
    if (cache->background) {
        cache->background->start(cache->background->user, run_job, &cache->job);
        return true;
    }
    run_job(&cache->job);
    return finish_job(stage, cache, error);
}

/* ---- The cache ---- */

/* Finds or starts the bake of the playlist's first clips. `*found` is NULL until it is ready. */
static bool find_bake(zoe_stage *stage, zoe_bake_cache *cache, zoe_technique technique,
                      const zoe_playlist *playlist, uint32_t clip_count, zoe_cached_bake **found,
                      zoe_error *error)
{
    static const uint32_t rest = ZOE_REST;
    const zoe_clip_set set = {ZOE_MAX(clip_count, 1u), clip_count ? playlist->clips : &rest};
    const size_t bytes = set.count * sizeof *set.clips;
    const zoe_look *look = zoe_techniques[technique].has_mesh ? NULL : cache->look;
    zoe_cached_bake *bakes = cache->bakes[technique], *oldest = bakes, *match = NULL;
    *found = NULL;
    for (zoe_cached_bake *bake = bakes; bake < bakes + ZOE_CACHED_BAKES; bake++) {
        if (bake->last_used && bake->look == look && bake->target == cache->target &&
            bake->clip_count == set.count && memcmp(bake->clips, set.clips, bytes) == 0)
            match = bake;
        if (bake->last_used < oldest->last_used)
            oldest = bake;
    }
    if (!match) {
        if (!may_start_job(stage, cache))
            return true;
        uint32_t *clips =
            oldest->clips ? oldest->clips : ZOE_TAKE(&stage->arena, uint32_t, playlist->capacity);
        if (!clips)
            return zoe_fail_memory(error);
        match = oldest;
        zoe_model_destroy(match->model);
        *match =
            (zoe_cached_bake){0, set.count, memcpy(clips, set.clips, bytes), look, cache->target};
        if (!start_job(stage, cache, technique, match, error))
            return false;
    }
    match->last_used = ++cache->uses;
    stage->busy |= !match->ready;
    *found = match->ready ? match : NULL;
    return true;
}

/* While a bake is awaited, the latest one is shown if it has every clip that has weight. */
static zoe_cached_bake *stand_in(zoe_cached_bake *bakes, const zoe_playlist *playlist)
{
    zoe_cached_bake *best = NULL;
    for (zoe_cached_bake *bake = bakes; bake < bakes + ZOE_CACHED_BAKES; bake++) {
        bool enough = bake->model != NULL;
        for (uint32_t i = 0; i < playlist->layer_count && enough; i++) {
            const zoe_layer *layer = &playlist->layers[i];
            enough = layer->weight <= 0 || layer->clip == ZOE_REST ||
                     index_of(bake, layer->clip) != ZOE_NONE;
        }
        if (enough && (!best || bake->last_used > best->last_used))
            best = bake;
    }
    return best;
}

static zoe_actor *pose(zoe_stage *stage, const zoe_cached_bake *bake, const zoe_playlist *playlist)
{
    zoe_actor *actor = ZOE_TAKE(&stage->frame, zoe_actor, 1);
    zoe_layer *layers = ZOE_TAKE(&stage->frame, zoe_layer, playlist->layer_count);
    if (!actor || !layers || !zoe_actor_create(actor, bake->model, &stage->frame))
        return NULL;
    zoe_mix mix = {.layers = layers};
    for (uint32_t i = 0; i < playlist->layer_count; i++) {
        zoe_layer layer = playlist->layers[i];
        if (layer.clip != ZOE_REST)
            layer.clip = index_of(bake, layer.clip);
        if (layer.masked)
            layer.mask = zoe_same_node(stage->model, bake->model, layer.mask);
        if (!layer.masked || layer.mask != ZOE_NONE)
            layers[mix.layer_count++] = layer;
    }
    zoe_actor_pose(actor, &mix, stage->settings.simd);
    zoe_playlist_follow(stage, playlist, actor);
    return actor;
}

bool zoe_bake_cache_pose(zoe_stage *stage, zoe_bake_cache *cache, zoe_technique technique,
                         const zoe_playlist *playlist, zoe_baked *baked, zoe_error *error)
{
    zoe_cached_bake *bake;
    *baked = (zoe_baked){0};
    if (!collect_job(stage, cache, error) ||
        !find_bake(stage, cache, technique, playlist, playlist->clip_count, &bake, error))
        return false;
    if (!bake) {
        zoe_viewer_of(stage)->holding_fade |= playlist->fading;
        bake = stand_in(cache->bakes[technique], playlist);
    }
    if (bake && bake->model)
        baked->actor = pose(stage, bake, playlist);
    else if (bake)
        baked->obstacle = bake->obstacle;
    return true;
}

bool zoe_bake_cache_measure(zoe_stage *stage, zoe_bake_cache *cache, zoe_technique technique,
                            const zoe_playlist *playlist, zoe_baked *baked, zoe_error *error)
{
    zoe_cached_bake *bake;
    if (!find_bake(stage, cache, technique, playlist, playlist->picked_count, &bake, error))
        return false;
    if (!bake || !bake->model)
        return true;
    if (bake->measured_look != cache->look && may_start_job(stage, cache) &&
        !start_job(stage, cache, technique, bake, error))
        return false;
    if (bake->obstacle[0])
        *baked = (zoe_baked){.obstacle = bake->obstacle};
    else if (bake->measured_look == cache->look)
        baked->measurement = &bake->measurement;
    return true;
}

void zoe_bake_cache_destroy(zoe_bake_cache *cache)
{
    if (cache->awaited) {
        cache->background->has_finished(cache->background->user, true);
        cache->awaited->model = cache->job.baked;
    }
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        for (uint32_t i = 0; i < ZOE_CACHED_BAKES; i++)
            zoe_model_destroy(cache->bakes[t][i].model);
}

void zoe_baked_explain(zoe_stage *stage, const zoe_baked *baked)
{
    if (!baked->actor)
        zoe_stage_label(stage, 0.5f, 0.35f, ZOE_INK, baked->obstacle ? baked->obstacle : "Baking…");
}

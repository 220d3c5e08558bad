/* Baking on demand, and playing the source's layers on the result. */
#include "viewer/bake_cache.h"

#include "viewer/viewer_internal.h"

#include <stdio.h>
#include <string.h>

static uint32_t place_of(const uint32_t *clips, uint32_t count, uint32_t clip)
{
    for (uint32_t i = 0; i < count; i++)
        if (clips[i] == clip)
            return i;
    return ZOE_NONE;
}

/* The clips of the first so many layers. Every bake has the rest pose anyway. */
static zoe_clip_set clips_of(zoe_stage *stage, const zoe_layer *layers, uint32_t layer_count)
{
    static const uint32_t rest = ZOE_REST;
    uint32_t *clips = ZOE_TAKE(&stage->frame, uint32_t, layer_count), count = 0;
    for (uint32_t i = 0; clips && i < layer_count; i++)
        if (layers[i].clip != ZOE_REST && place_of(clips, count, layers[i].clip) == ZOE_NONE)
            clips[count++] = layers[i].clip;
    return count ? (zoe_clip_set){count, clips} : (zoe_clip_set){1, &rest};
}

static zoe_bake_options options_for(const zoe_stage *stage, zoe_technique technique,
                                    const zoe_cached_bake *take)
{
    const zoe_show_settings *settings = &stage->settings;
    zoe_bake_options options = settings->bake ? *settings->bake : (zoe_bake_options){0};
    if (settings->choices)
        options.choices = settings->choices[technique];
    if (settings->interactive)
        options.on_progress = NULL;
    options.technique = technique;
    options.clips = (zoe_clip_set){take->clip_count, take->clips};
    options.look = take->look;
    options.borrow_images = true;
    options.allocator = settings->allocator;
    options.workers = settings->workers;
    options.simd = settings->simd;
    return options;
}

static bool may_work(zoe_stage *stage)
{
    zoe_viewer *viewer = zoe_viewer_of(stage);
    if (!stage->settings.interactive)
        return true;
    const bool first_job = !viewer->waiting;
    viewer->waiting = stage->busy = true;
    return first_job;
}

/* That one technique cannot be had is something to show. Only a file is spoilt by what is no fault
 * of the model's, such as a lack of memory. */
static bool give_up(const zoe_stage *stage, zoe_cached_bake *take, const zoe_error *failure,
                    zoe_error *error)
{
    zoe_model_destroy(take->model);
    take->model = NULL;
    snprintf(take->obstacle, sizeof take->obstacle, "%s", failure->message);
    if (stage->settings.interactive || failure->cause == ZOE_UNSUPPORTED ||
        failure->cause == ZOE_PAST_LIMIT)
        return true;
    return zoe_fail(error, failure->cause, "%s", failure->message);
}

static bool bake(const zoe_stage *stage, zoe_technique technique, zoe_cached_bake *take,
                 zoe_error *error)
{
    const zoe_bake_options options = options_for(stage, technique, take);
    zoe_error failure = {.warn = error->warn, .user = error->user};
    take->model = zoe_bake(stage->model, &options, &failure);
    return take->model || give_up(stage, take, &failure, error);
}

/* Leaves `*found` NULL if the bake must wait for another frame. */
static bool find_take(zoe_stage *stage, zoe_bake_cache *bake_cache, const zoe_playlist *playlist,
                      uint32_t layer_count, const zoe_look *look, zoe_cached_bake **found,
                      zoe_error *error)
{
    const zoe_clip_set set = clips_of(stage, playlist->layers, layer_count);
    const size_t bytes = set.count * sizeof *set.clips;
    if (zoe_techniques[bake_cache->technique].has_mesh)
        look = NULL;
    *found = NULL;
    zoe_cached_bake *oldest = &bake_cache->takes[0];
    for (zoe_cached_bake *take = oldest; take < bake_cache->takes + ZOE_CACHED_BAKES; take++) {
        if (take->last_used && take->look == look && take->clip_count == set.count &&
            memcmp(take->clips, set.clips, bytes) == 0)
            *found = take;
        if (take->last_used < oldest->last_used)
            oldest = take;
    }
    if (!*found) {
        if (!may_work(stage))
            return true;
        uint32_t *clips =
            oldest->clips ? oldest->clips : ZOE_TAKE(&stage->arena, uint32_t, playlist->capacity);
        if (!clips)
            return zoe_fail_memory(error);
        zoe_model_destroy(oldest->model);
        *oldest = (zoe_cached_bake){0, set.count, memcpy(clips, set.clips, bytes), look};
        if (!bake(stage, bake_cache->technique, oldest, error))
            return false;
        *found = oldest;
    }
    (*found)->last_used = ++bake_cache->uses;
    return true;
}

/* While a bake is awaited, the one on show will do if it has every clip that has weight. */
static zoe_cached_bake *stand_in(zoe_bake_cache *bake_cache, const zoe_playlist *playlist)
{
    zoe_cached_bake *best = NULL;
    for (zoe_cached_bake *take = bake_cache->takes; take < bake_cache->takes + ZOE_CACHED_BAKES;
         take++) {
        bool enough = take->model != NULL;
        for (uint32_t i = 0; i < playlist->layer_count && enough; i++) {
            const zoe_layer *layer = &playlist->layers[i];
            enough = layer->weight <= 0 || layer->clip == ZOE_REST ||
                     place_of(take->clips, take->clip_count, layer->clip) != ZOE_NONE;
        }
        if (enough && (!best || take->last_used > best->last_used))
            best = take;
    }
    return best;
}

static zoe_actor *pose(zoe_stage *stage, const zoe_cached_bake *take, const zoe_playlist *playlist)
{
    zoe_actor *actor = ZOE_TAKE(&stage->frame, zoe_actor, 1);
    zoe_layer *layers = ZOE_TAKE(&stage->frame, zoe_layer, playlist->layer_count);
    if (!actor || !layers || !zoe_actor_create(actor, take->model, &stage->frame))
        return NULL;
    zoe_mix mix = {.layers = layers};
    for (uint32_t i = 0; i < playlist->layer_count; i++) {
        zoe_layer layer = playlist->layers[i];
        if (layer.clip != ZOE_REST)
            layer.clip = place_of(take->clips, take->clip_count, layer.clip);
        if (layer.masked)
            layer.mask = zoe_same_node(stage->model, take->model, layer.mask);
        if (!layer.masked || layer.mask != ZOE_NONE)
            layers[mix.layer_count++] = layer;
    }
    zoe_actor_pose(actor, &mix, stage->settings.simd);
    return actor;
}

bool zoe_bake_cache_pose(zoe_stage *stage, zoe_bake_cache *bake_cache, const zoe_playlist *playlist,
                         const zoe_look *look, zoe_error *error)
{
    zoe_cached_bake *take;
    bake_cache->actor = NULL;
    bake_cache->obstacle = NULL;
    if (!find_take(stage, bake_cache, playlist, playlist->layer_count, look, &take, error))
        return false;
    if (!take)
        take = stand_in(bake_cache, playlist);
    if (take && take->model)
        bake_cache->actor = pose(stage, take, playlist);
    else if (take)
        bake_cache->obstacle = take->obstacle;
    return true;
}

bool zoe_bake_cache_measure(zoe_stage *stage, zoe_bake_cache *bake_cache,
                            const zoe_playlist *playlist, const zoe_look *look, zoe_error *error)
{
    zoe_cached_bake *take;
    bake_cache->measurement = NULL;
    if (!find_take(stage, bake_cache, playlist, playlist->picked_count, look, &take, error))
        return false;
    if (!take || !take->model)
        return true;
    if (!take->measured && may_work(stage)) {
        const zoe_bake_options options = options_for(stage, bake_cache->technique, take);
        zoe_error failure = {0};
        if (!zoe_measure(stage->model, take->model, &options, &take->measurement, NULL, &failure)) {
            bake_cache->actor = NULL;
            bake_cache->obstacle = take->obstacle;
            return give_up(stage, take, &failure, error);
        }
        take->measured = true;
    }
    if (take->measured)
        bake_cache->measurement = &take->measurement;
    return true;
}

void zoe_bake_cache_destroy(zoe_bake_cache *bake_cache)
{
    for (uint32_t i = 0; i < ZOE_CACHED_BAKES; i++)
        zoe_model_destroy(bake_cache->takes[i].model);
}

void zoe_bake_cache_explain(zoe_stage *stage, const zoe_bake_cache *bake_cache, zoe_rect rect)
{
    if (bake_cache->actor)
        return;
    const zoe_pen pen = zoe_pen_aligned(ZOE_BODY_PEN, ZOE_CENTRE);
    const char *text = bake_cache->obstacle ? bake_cache->obstacle : "Baking…";
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, rect);
    zoe_rect words = zoe_rect_inset(rect, 12, 0);
    words.y += zoe_max(rect.height - zoe_draw_paragraph(NULL, words, pen, text), 0) * 0.35f;
    zoe_draw_paragraph(&canvas, words, pen, text);
}

/* Picking clips, and fading between them. */
#include "viewer/shows/playlist.h"

#include "viewer/viewer_internal.h"

#include <string.h>

#define FADE_SECONDS 0.8f /* slower than a game's, so that it can be watched */

typedef struct zoe_clip_framing {
    bool found;
    zoe_root_path path;
    zoe_box box;
} clip_framing;

static clip_framing *framing_of(const zoe_stage *stage, const zoe_playlist *playlist, uint32_t clip)
{
    return &playlist->framings[ZOE_MIN(clip, stage->model->clip_count)];
}

static zoe_box frame_clip(zoe_stage *stage, const zoe_playlist *playlist, uint32_t clip)
{
    clip_framing *framing = framing_of(stage, playlist, clip);
    if (!framing->found &&
        zoe_root_paths_find(&framing->path, stage->model, &clip, 1, ZOE_TRAVEL, &stage->arena)) {
        framing->box = zoe_framing_along(stage, stage->model, clip, &framing->path);
        framing->found = true;
    }
    return framing->box;
}

static bool plays_layers(const zoe_stage *stage, uint32_t choice)
{
    return choice > stage->model->clip_count;
}

static void need_clip(zoe_playlist *playlist, uint32_t clip)
{
    for (uint32_t i = 0; i < playlist->clip_count; i++)
        if (playlist->clips[i] == clip)
            return;
    if (clip != ZOE_REST) /* every bake has the rest pose */
        playlist->clips[playlist->clip_count++] = clip;
}

/* Lists the picked layers as they are at that time, with no fade. */
static void list_picked(const zoe_stage *stage, zoe_playlist *playlist, double seconds)
{
    const zoe_layer alone = {
        playlist->picked < stage->model->clip_count ? playlist->picked : ZOE_REST, 0, 1};
    const bool layered = plays_layers(stage, playlist->picked);
    playlist->layer_count = layered ? stage->settings.layer_count : 1;
    playlist->clip_count = 0;
    for (uint32_t i = 0; i < playlist->layer_count; i++) {
        zoe_layer *layer = &playlist->layers[i];
        *layer = layered ? stage->settings.layers[i] : alone;
        layer->seconds =
            zoe_wrap_seconds(layer->seconds + seconds, zoe_clip_seconds(stage->model, layer->clip));
        need_clip(playlist, layer->clip);
    }
    playlist->picked_count = playlist->clip_count;
}

static void pick(zoe_stage *stage, zoe_playlist *playlist, bool fade)
{
    playlist->picked = zoe_chosen(playlist->picker);
    list_picked(stage, playlist, 0);
    playlist->fading = fade;
    zoe_animator_play(&playlist->animator, 0,
                      &(zoe_play){zoe_motion_of(playlist->layers[0].clip),
                                  .fade_seconds = fade ? FADE_SECONDS : 0});
    float cycle = 0;
    playlist->outgoing_box = playlist->box;
    playlist->picked_box = ZOE_BOX_EMPTY;
    for (uint32_t i = 0; i < playlist->layer_count; i++) {
        const uint32_t clip = playlist->layers[i].clip;
        cycle = zoe_max(cycle, zoe_clip_seconds(stage->model, clip));
        playlist->picked_box =
            zoe_box_union(playlist->picked_box, frame_clip(stage, playlist, clip));
    }
    playlist->box = playlist->picked_box;
    const float least = playlist->least_loop_seconds;
    stage->cycle_seconds = cycle;
    stage->loop_seconds = least;
    if (cycle > 0)
        stage->loop_seconds = cycle * zoe_clamp(ceilf(least / cycle), 1, 1000);
}

bool zoe_playlist_create(zoe_stage *stage, zoe_playlist *playlist, float least_loop_seconds)
{
    const zoe_show_settings *settings = &stage->settings;
    const uint32_t clip_count = stage->model->clip_count;
    playlist->least_loop_seconds = least_loop_seconds;
    playlist->capacity = settings->layer_count + ZOE_FADE_STACK_SIZE + 1;
    playlist->layers = ZOE_TAKE(&stage->arena, zoe_layer, playlist->capacity);
    playlist->clips = ZOE_TAKE(&stage->arena, uint32_t, playlist->capacity);
    playlist->framings = ZOE_NEW(&stage->arena, clip_framing, clip_count + 1);
    const char **labels = ZOE_TAKE(&stage->frame, const char *, clip_count + 2);
    if (!playlist->layers || !playlist->clips || !playlist->framings || !labels)
        return false;
    for (uint32_t i = 0; i < clip_count; i++)
        labels[i] = zoe_readable_name(stage, stage->model->clips[i].name, "clip", i);
    labels[clip_count] = "rest pose";
    labels[clip_count + 1] = "layers";

    const uint32_t clip = settings->has_clip ? settings->clip : zoe_show_default_clip(stage->model);
    const uint32_t first = settings->layer_count ? clip_count + 1 : ZOE_MIN(clip, clip_count);
    playlist->picker = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Clip", (float)first, .choices = labels,
                              .choice_count = clip_count + (settings->layer_count ? 2 : 1),
                              .key = 'c', .place = ZOE_TOOLBAR});
    pick(stage, playlist, false);
    return true;
}

/* The command line's layers have their own times, which the animator cannot hold, so they cut. */
static void change_clip(zoe_viewer *viewer, zoe_playlist *playlist)
{
    zoe_stage *stage = &viewer->stage;
    const bool fade = !viewer->jumped && !plays_layers(stage, playlist->picked) &&
                      !plays_layers(stage, zoe_chosen(playlist->picker)) &&
                      !zoe_box_is_empty(playlist->box);
    zoe_animator_advance(&playlist->animator, stage->model,
                         zoe_max((float)playlist->last_clock, 0));
    pick(stage, playlist, fade);
    if (!viewer->jumped) {
        viewer->clock = 0;
        stage->seconds = 0;
    }
}

static void list_fade(const zoe_stage *stage, zoe_playlist *playlist, float seconds)
{
    zoe_animator animator = playlist->animator;
    const zoe_fade_stack *stack = &playlist->animator.layers[0];
    for (uint32_t i = 0; i < stack->count; i++)
        need_clip(playlist, stack->entries[i].play.motion.clips[0]);
    zoe_animator_advance(&animator, stage->model, seconds);
    const zoe_mix mix = zoe_animator_mix(&animator, stage->model);
    playlist->layer_count = mix.layer_count;
    memcpy(playlist->layers, mix.layers, mix.layer_count * sizeof *mix.layers);
    playlist->box = zoe_box_lerp(playlist->outgoing_box, playlist->picked_box,
                                 zoe_smoothstep(0, FADE_SECONDS, seconds));
}

static void describe(zoe_stage *stage, const zoe_playlist *playlist)
{
    const char *name = stage->settings.model_name;
    if (!*name)
        name = stage->settings.model ? "Model" : "Built-in character";
    const char *what =
        stage->settings.interactive ? "" : playlist->picker->choices[playlist->picked];
    const uint32_t triangles = zoe_model_triangle_count(stage->model);
    stage->subtitle =
        zoe_stage_format(stage, "%s%s%s%s", name, *what ? " · " : "", what,
                         triangles ? zoe_stage_format(stage, " · %u triangles", triangles) : "");
}

void zoe_playlist_update(zoe_stage *stage, zoe_playlist *playlist)
{
    zoe_viewer *viewer = zoe_viewer_of(stage);
    if (zoe_chosen(playlist->picker) != playlist->picked)
        change_clip(viewer, playlist);
    /* A pause ends the fade, so that a still picture always shows the clip that is named. */
    if (playlist->fading && (viewer->paused || viewer->jumped || viewer->clock >= FADE_SECONDS))
        pick(stage, playlist, false);
    playlist->last_clock = viewer->clock;
    list_picked(stage, playlist, viewer->clock);
    if (playlist->fading)
        list_fade(stage, playlist, zoe_max((float)viewer->clock, 0));
    stage->busy |= playlist->fading;
    describe(stage, playlist);
}

void zoe_playlist_follow(const zoe_stage *stage, const zoe_playlist *playlist, zoe_actor *actor)
{
    const bool blends = actor->backend->capabilities & ZOE_CAN_FADE;
    zoe_vec3 travel = {0};
    float total = 0;
    for (uint32_t i = 0; i < playlist->layer_count; i++) {
        const zoe_layer *layer = &playlist->layers[i];
        if (!zoe_layer_is_averaged(layer) || (!blends && layer->weight <= total))
            continue;
        /* A back end that cannot blend plays only the heaviest layer. */
        const zoe_root root =
            zoe_root_path_at(&framing_of(stage, playlist, layer->clip)->path, layer->seconds);
        total = (blends ? total : 0) + layer->weight;
        travel = zoe_vec3_lerp(travel, (zoe_vec3){root.x, 0, root.z}, layer->weight / total);
    }
    actor->world_from_model.origin = zoe_vec3_sub((zoe_vec3){0}, travel);
}

const char *zoe_playlist_remark(const zoe_playlist *playlist, const zoe_actor *actor)
{
    if (playlist->fading)
        return zoe_model_traits(actor->model)->fade_remark;
    uint32_t wanted = 0, averaged = 0;
    for (uint32_t i = 0; i < playlist->layer_count; i++) {
        const zoe_layer *layer = &playlist->layers[i];
        averaged += zoe_layer_is_averaged(layer);
        wanted |= (layer->masked ? ZOE_CAN_MASK : 0u) | (layer->additive ? ZOE_CAN_ADD : 0u);
    }
    const uint32_t lacking =
        (wanted | (averaged > 1 ? ZOE_CAN_FADE : 0u)) & ~actor->backend->capabilities;
    if (lacking & ZOE_CAN_FADE)
        return "heaviest layer only";
    if (lacking == (ZOE_CAN_MASK | ZOE_CAN_ADD))
        return "cannot mask or add";
    return lacking & ZOE_CAN_MASK ? "cannot mask" : lacking ? "cannot add" : NULL;
}

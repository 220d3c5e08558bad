/* Picking clips, and fading between them. */
#include "viewer/playlist.h"

#include "anim/motion.h"
#include "viewer/viewer_internal.h"

#include <string.h>

#define FADE_SECONDS 0.8f /* slower than a game's, so that it can be watched */
#define MOST_OUTGOING 4u  /* clips still fading out, after several changes in a row */

/* Puts the picked layers at the head of the list, at their starting times. */
static void list_picked(const zoe_stage *stage, zoe_playlist *playlist)
{
    const uint32_t clip_count = stage->model->clip_count;
    const zoe_layer alone = {playlist->picked < clip_count ? playlist->picked : ZOE_REST, 0, 1};
    const bool layered = playlist->picked > clip_count;
    playlist->layer_count = playlist->picked_count = layered ? stage->settings.layer_count : 1;
    memcpy(playlist->layers, layered ? stage->settings.layers : &alone,
           playlist->layer_count * sizeof alone);
}

static void pick(zoe_stage *stage, zoe_playlist *playlist)
{
    playlist->picked = zoe_chosen(playlist->picker);
    list_picked(stage, playlist);
    float cycle = 0;
    playlist->picked_box = ZOE_BOX_EMPTY;
    for (uint32_t i = 0; i < playlist->picked_count; i++) {
        const uint32_t clip = playlist->layers[i].clip;
        cycle = zoe_max(cycle, zoe_clip_seconds(stage->model, clip));
        playlist->picked_box =
            zoe_box_union(playlist->picked_box, zoe_stage_framing(stage, stage->model, clip));
    }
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
    playlist->capacity = 2 * (settings->layer_count + MOST_OUTGOING);
    playlist->layers = ZOE_TAKE(&stage->arena, zoe_layer, playlist->capacity);
    playlist->outgoing = ZOE_TAKE(&stage->arena, zoe_layer, playlist->capacity);
    const char **labels = ZOE_TAKE(&stage->frame, const char *, clip_count + 2);
    if (!playlist->layers || !playlist->outgoing || !labels)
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
    pick(stage, playlist);
    return true;
}

/* Paused, a fade would never be seen to start, so then it is a cut. */
static void start_fade(zoe_viewer *viewer, zoe_playlist *playlist)
{
    playlist->outgoing_count = 0;
    for (uint32_t i = 0; i < playlist->layer_count && !viewer->paused; i++)
        if (playlist->layers[i].weight > 0 && playlist->outgoing_count < playlist->capacity / 2)
            playlist->outgoing[playlist->outgoing_count++] = playlist->layers[i];
    playlist->outgoing_box = playlist->box;
    viewer->clock = 0;
    viewer->stage.seconds = 0;
    pick(&viewer->stage, playlist);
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
        start_fade(viewer, playlist);
    /* Once it has played through, scrubbing back shows the clip alone. */
    if (viewer->clock >= FADE_SECONDS && !viewer->paused)
        playlist->outgoing_count = 0;
    const float share = playlist->outgoing_count && !zoe_box_is_empty(playlist->outgoing_box)
                            ? zoe_smoothstep(0, FADE_SECONDS, (float)viewer->clock)
                            : 1;
    list_picked(stage, playlist);
    for (uint32_t i = 0; i < playlist->outgoing_count && share < 1; i++)
        playlist->layers[playlist->layer_count++] = playlist->outgoing[i];
    for (uint32_t i = 0; i < playlist->layer_count; i++) {
        zoe_layer *layer = &playlist->layers[i];
        layer->weight *= i < playlist->picked_count ? share : 1 - share;
        layer->seconds = zoe_wrap_seconds(layer->seconds + viewer->clock,
                                          zoe_clip_seconds(stage->model, layer->clip));
    }
    playlist->box = playlist->picked_box;
    if (share < 1)
        playlist->box = zoe_box_lerp(playlist->outgoing_box, playlist->box, share);
    stage->busy |= share < 1 && !viewer->paused;
    describe(stage, playlist);
}

const char *zoe_playlist_remark(const zoe_playlist *playlist, const zoe_actor *actor)
{
    if (playlist->layer_count > playlist->picked_count)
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

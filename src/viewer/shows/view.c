/* One model, as authored or in any technique. For a file it is the scene and nothing else. */
#include "viewer/shows/bake_cache.h"
#include "viewer/switches.h"

typedef struct viewer {
    zoe_playlist playlist;
    zoe_switches switches;
    zoe_control *technique; /* as authored, then each technique */
    zoe_actor authored;
    zoe_bake_cache cache;
} viewer;

/* An era's screen is enlarged by a whole number across, and to 4:3 down. */
static zoe_size natural_size(const zoe_look *look)
{
    if (!zoe_look_is_coarse(look))
        return (zoe_size){640, 480};
    const int32_t width = look->width * ZOE_MAX(1024 / look->width, 1);
    return (zoe_size){width, width * 3 / 4};
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    viewer *self = state;
    const zoe_show_settings *settings = &stage->settings;
    stage->bare = !settings->interactive;
    zoe_stage_check_rig(stage, error);
    if (!zoe_playlist_create(stage, &self->playlist, 0))
        return zoe_fail_memory(error);

    const char *names[1 + ZOE_TECHNIQUE_COUNT] = {"as authored"};
    for (int t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        names[1 + t] = zoe_technique_name((zoe_technique)t);
    const float first = settings->has_technique ? 1 + (float)settings->technique : 0;
    self->technique = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Technique", first, .choices = names,
                              .choice_count = ZOE_COUNT(names), .key = 't', .place = ZOE_TOOLBAR});
    if (!zoe_switches_create(stage, &self->switches, false) ||
        !zoe_actor_create(&self->authored, stage->model, &stage->arena))
        return zoe_fail_memory(error);
    if (stage->bare)
        stage->size = natural_size(self->switches.preset);
    return true;
}

static void destroy(void *state)
{
    viewer *self = state;
    zoe_bake_cache_destroy(&self->cache);
}

static void add_labels(zoe_stage *stage, const zoe_playlist *playlist, const zoe_actor *actor)
{
    const zoe_technique_traits *traits = zoe_model_traits(actor->model);
    const zoe_figure size = zoe_bytes_figure(zoe_cost_bytes(actor->backend->cost(actor->model)));
    zoe_stage_label(stage, 0, 0, traits->color,
                    zoe_stage_format(stage, "%s · %s", traits->name, size.text));
    stage->help = zoe_stage_format(stage,
                                   "The size is of the geometry and the animation for %s. It does "
                                   "not count the textures of a mesh.",
                                   actor->model == stage->model ? "all clips" : "what is playing");
    const char *remark = zoe_playlist_remark(playlist, actor);
    if (remark)
        zoe_stage_label(stage, 0, 1, ZOE_INK, remark);
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    viewer *self = state;
    const zoe_playlist *playlist = &self->playlist;
    zoe_playlist_update(stage, &self->playlist);
    zoe_switches_update(stage, &self->switches);
    self->cache.target = self->switches.target;
    self->cache.look = self->switches.preset;

    const uint32_t chosen = zoe_chosen(self->technique);
    zoe_baked shown = {&self->authored};
    if (!chosen) {
        zoe_actor_pose(&self->authored,
                       &(zoe_mix){playlist->layer_count, .layers = playlist->layers},
                       stage->settings.simd);
        zoe_playlist_follow(stage, playlist, &self->authored);
    } else if (!zoe_bake_cache_pose(stage, &self->cache, (zoe_technique)(chosen - 1), playlist,
                                    &shown, error)) {
        return false;
    }
    if (shown.obstacle && stage->bare)
        return zoe_fail(error, ZOE_UNSUPPORTED, "%s", shown.obstacle);

    const zoe_rect rect = zoe_stage_panel(
        stage, &(zoe_panel){stage->content, .description = "The model, playing its clip"});
    zoe_baked_explain(stage, &shown);
    stage->help = NULL;
    if (shown.actor)
        add_labels(stage, playlist, shown.actor);
    return zoe_switches_draw(stage, &self->switches, rect, playlist->box, shown.actor, error);
}

const zoe_show_kind zoe_view_show = {
    "view", "View", "One model, as authored or in any technique", sizeof(viewer), create,
    draw,   destroy};

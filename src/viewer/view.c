/* One model, as authored or in any technique. For a file it is the scene and nothing else. */
#include "viewer/bake_cache.h"
#include "viewer/switches.h"

typedef struct viewer {
    zoe_playlist playlist;
    zoe_switches switches;
    zoe_control *technique; /* as authored, then the five */
    zoe_actor authored;
    zoe_bake_cache bake_caches[ZOE_TECHNIQUE_COUNT];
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
    if (stage->bare)
        stage->size = natural_size(settings->look);
    zoe_stage_check_rig(stage, error);
    if (!zoe_playlist_create(stage, &self->playlist, 0))
        return zoe_fail_memory(error);

    const char *names[1 + ZOE_TECHNIQUE_COUNT] = {"as authored"};
    for (int t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        self->bake_caches[t].technique = (zoe_technique)t;
        names[1 + t] = zoe_technique_name((zoe_technique)t);
    }
    const float first = settings->has_technique ? 1 + (float)settings->technique : 0;
    self->technique = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Technique", first, .choices = names,
                              .choice_count = ZOE_COUNT(names), .key = 't', .place = ZOE_TOOLBAR});
    return (zoe_switches_create(stage, &self->switches) &&
            zoe_actor_create(&self->authored, stage->model, &stage->arena)) ||
           zoe_fail_memory(error);
}

static void destroy(void *state)
{
    viewer *self = state;
    for (int t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        zoe_bake_cache_destroy(&self->bake_caches[t]);
}

static void draw_tags(zoe_stage *stage, const zoe_playlist *playlist, const zoe_actor *actor)
{
    const zoe_technique technique = actor->model->technique;
    const zoe_figure size = zoe_bytes_figure(zoe_cost_bytes(actor->backend->cost(actor->model)));
    const zoe_vec2 at = {stage->content.x + 10, stage->content.y + 21};
    zoe_draw_tag(&stage->canvas, at, zoe_pen_colored(ZOE_BODY_PEN, zoe_techniques[technique].color),
                 zoe_stage_format(stage, "%s · %s for %s", zoe_technique_name(technique), size.text,
                                  actor->model == stage->model ? "all clips" : "what is playing"));
    const char *remark = zoe_playlist_remark(playlist, actor);
    if (remark)
        zoe_draw_tag(&stage->canvas, (zoe_vec2){at.x, at.y + 27}, ZOE_BODY_PEN, remark);
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    viewer *self = state;
    const zoe_playlist *playlist = &self->playlist;
    zoe_playlist_update(stage, &self->playlist);
    zoe_switches_update(stage, &self->switches);

    const uint32_t chosen = zoe_chosen(self->technique);
    zoe_bake_cache *baked = chosen ? &self->bake_caches[chosen - 1] : NULL;
    if (!baked)
        zoe_actor_pose(&self->authored,
                       &(zoe_mix){playlist->layer_count, .layers = playlist->layers},
                       stage->settings.simd);
    else if (!zoe_bake_cache_pose(stage, baked, playlist, self->switches.preset, error))
        return false;
    else if (baked->obstacle && stage->bare)
        return zoe_fail(error, ZOE_UNSUPPORTED, "%s", baked->obstacle);

    zoe_actor *actor = baked ? baked->actor : &self->authored;
    if (!zoe_switches_draw(stage, &self->switches, stage->content, playlist->box, actor, error))
        return false;
    if (baked)
        zoe_bake_cache_explain(stage, baked, stage->content);
    if (actor && !stage->bare)
        draw_tags(stage, playlist, actor);
    return true;
}

const zoe_show_kind zoe_view_show = {
    "view", "View", "One model, as authored or in any technique", sizeof(viewer), create,
    draw,   destroy};

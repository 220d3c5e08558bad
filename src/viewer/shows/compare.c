/* One character in every technique, on one clock and under one camera. Each panel shows what its
 * bake costs and loses, and what its back end can do. */
#include "measure/quantities.h"
#include "viewer/shows/bake_cache.h"
#include "viewer/shows/size_chart.h"
#include "viewer/switches.h"

typedef struct comparison {
    zoe_playlist playlist;
    zoe_switches switches;
    zoe_bake_cache cache;
    zoe_baked baked[ZOE_TECHNIQUE_COUNT];
} comparison;

enum { PANELS = ZOE_TECHNIQUE_COUNT + 1, MOST_COLUMNS = 7 };

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    comparison *self = state;
    self->cache.like_for_like = true;
    /* Far enough each way to pass through three of a sprite's eight directions. */
    stage->orbit = (zoe_orbit){12 * ZOE_DEGREE, 10 * ZOE_DEGREE, 1};
    stage->sway_radians = -48 * ZOE_DEGREE;
    stage->help = "The figures are for the clip that is playing, with the same precision in every "
                  "mesh. Point at a row or an ability to read what it means. Change the clip to "
                  "see how each technique fades.";
    zoe_stage_check_rig(stage, error);
    if (!zoe_playlist_create(stage, &self->playlist, 4))
        return zoe_fail_memory(error);
    return zoe_switches_create(stage, &self->switches, true) || zoe_fail_memory(error);
}

static void destroy(void *state)
{
    comparison *self = state;
    zoe_bake_cache_destroy(&self->cache);
}

/* ---- Figures ---- */

static float greatest(const comparison *self, zoe_quantity quantity)
{
    double most = 0;
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        if (self->baked[t].measurement)
            most = fmax(most, zoe_quantity_value(self->baked[t].measurement, quantity));
    return (float)most;
}

static bool is_shown(const zoe_stage *stage, const comparison *self, zoe_quantity quantity)
{
    if (quantity >= ZOE_TARGET_FPS)
        return self->cache.target != NULL;
    switch (quantity) {
    case ZOE_ONCE_BYTES:
    case ZOE_BYTES_PER_SECOND:
    case ZOE_VISIBLE_ERROR:
        return true;
    case ZOE_SHIPPED_BYTES: /* on a target, the row for flash includes it */
        return !self->cache.target;
    case ZOE_EXTRA_BYTES:
        return stage->model->weight_count > 0 && !self->cache.target;
    case ZOE_POSE_TIME:
    case ZOE_DRAW_TIME:
        return stage->settings.timed && !self->cache.target;
    default:
        return false;
    }
}

/* The bars of a row share one linear scale, on which the greatest is full. */
static zoe_readout meter_of(zoe_stage *stage, const comparison *self, const zoe_baked *baked,
                            zoe_quantity quantity)
{
    const zoe_quantity_row *row = &zoe_quantities[quantity];
    zoe_readout meter = {ZOE_READOUT_METER, row->title, baked->obstacle ? "–" : "…",
                         .help = row->explanation};
    if (baked->measurement) {
        const float value = (float)zoe_quantity_value(baked->measurement, quantity);
        meter.value =
            zoe_stage_format(stage, "%s", zoe_quantity_text(baked->measurement, quantity).text);
        meter.amount = value > 0 ? value / greatest(self, quantity) : 0;
    }
    return meter;
}

/* ---- Panels ---- */

static const char *note_for(zoe_stage *stage, const comparison *self, const zoe_actor *actor)
{
    if (!actor)
        return "";
    const char *remark = zoe_playlist_remark(&self->playlist, actor);
    const uint32_t count = zoe_model_element_count(actor->model);
    return remark ? remark
                  : zoe_stage_format(
                        stage, "%u %s%s%s", count, zoe_model_traits(actor->model)->element_name,
                        count == 1 ? "" : "s",
                        actor->model->technique == stage->model->technique ? " · source" : "");
}

static bool draw_technique(zoe_stage *stage, const comparison *self, zoe_technique technique,
                           zoe_rect rect, zoe_error *error)
{
    const zoe_baked *baked = &self->baked[technique];
    zoe_readout readouts[ZOE_QUANTITY_COUNT + ZOE_ABILITY_COUNT];
    uint32_t count = 0;
    for (zoe_quantity quantity = 0; quantity < ZOE_QUANTITY_COUNT; quantity++)
        if (is_shown(stage, self, quantity))
            readouts[count++] = meter_of(stage, self, baked, quantity);
    for (const zoe_ability *ability = zoe_abilities; ability < zoe_abilities + ZOE_ABILITY_COUNT;
         ability++)
        readouts[count++] =
            (zoe_readout){ZOE_READOUT_CHECK, ability->short_title,
                          .amount = zoe_is_able(technique, ability), .help = ability->explanation};
    const zoe_technique_traits *traits = &zoe_techniques[technique];
    const zoe_rect picture = zoe_stage_panel(
        stage,
        &(zoe_panel){rect, traits->title, note_for(stage, self, baked->actor), traits->color,
                     zoe_stage_format(stage, "The character, played as a %s bake", traits->name),
                     .layout = ZOE_PANEL_DENSE, .readout_count = count, .readouts = readouts});
    zoe_baked_explain(stage, baked);
    return zoe_switches_draw(stage, &self->switches, picture, self->playlist.box, baked->actor,
                             error);
}

static void draw_summary(zoe_stage *stage, const comparison *self, zoe_rect rect)
{
    const zoe_target *target = self->cache.target;
    const zoe_shipping *lines[ZOE_TECHNIQUE_COUNT];
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        lines[t] = self->baked[t].measurement ? &self->baked[t].measurement->shipping : NULL;
    const zoe_rect remarks =
        zoe_cut_bottom(&rect, zoe_min(target ? 168.0f : 104.0f, rect.height / 2));
    zoe_cut_bottom(&rect, ZOE_GAP);
    zoe_size_chart_draw(stage, rect, lines);
    const char *note = target
                           ? zoe_stage_format(stage, "%s Times and memory are estimates for: %s.",
                                              zoe_reference_remark, target->title)
                           : zoe_reference_remark;
    zoe_stage_panel(stage, &(zoe_panel){remarks, .note = note, .layout = ZOE_PANEL_TEXT});
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    comparison *self = state;
    zoe_playlist_update(stage, &self->playlist);
    zoe_switches_update(stage, &self->switches);
    self->cache.target = self->switches.target;
    self->cache.look = self->switches.preset;
    for (zoe_technique t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        if (!zoe_bake_cache_pose(stage, &self->cache, t, &self->playlist, &self->baked[t], error))
            return false;
    for (zoe_technique t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        if (!zoe_bake_cache_measure(stage, &self->cache, t, &self->playlist, &self->baked[t],
                                    error))
            return false;

    const bool tall = stage->content.height > stage->content.width;
    const uint32_t rows = (PANELS + MOST_COLUMNS - 1) / MOST_COLUMNS * (tall ? 2 : 1);
    const uint32_t columns = (PANELS + rows - 1) / rows;
    for (zoe_technique t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        if (!draw_technique(stage, self, t, zoe_rect_cell(stage->content, columns, rows, 6, t),
                            error))
            return false;
    draw_summary(stage, self, zoe_rect_cell(stage->content, columns, rows, 6, ZOE_TECHNIQUE_COUNT));
    return true;
}

const zoe_show_kind zoe_compare_show = {
    "compare",
    "One character, five techniques",
    "Sprites, rigid parts, per-vertex frames, morph targets and a skinned mesh, side by side",
    sizeof(comparison),
    create,
    draw,
    destroy};

/* One character in all five techniques, on one clock and under one camera. Beneath each is what it
 * was measured to cost and lose, and what its back end can do. */
#include "viewer/bake_cache.h"
#include "viewer/switches.h"

typedef struct comparison {
    zoe_playlist playlist;
    zoe_switches switches;
    zoe_bake_cache bake_caches[ZOE_TECHNIQUE_COUNT];
} comparison;

typedef enum quantity { BYTES, POSE_TIME, DRAW_TIME, PIXEL_ERROR, QUANTITY_COUNT } quantity;

#define METER_HEIGHT 28.0f
#define ABILITIES_HEIGHT 40.0f

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    comparison *self = state;
    for (int t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        self->bake_caches[t].technique = (zoe_technique)t;
    /* Far enough each way to pass through three of a sprite's eight directions. */
    stage->orbit = (zoe_orbit){12 * ZOE_DEGREE, 10 * ZOE_DEGREE, 1};
    stage->sway_radians = -48 * ZOE_DEGREE;
    stage->help = "Size is the geometry and animation for this clip, without the textures that the "
                  "meshes share. Times are for one actor on one thread. Error is the share of the "
                  "character's pixels that differ visibly from the source. Change clip to see how "
                  "each one fades.";
    zoe_stage_check_rig(stage, error);
    return (zoe_playlist_create(stage, &self->playlist, 4) &&
            zoe_switches_create(stage, &self->switches)) ||
           zoe_fail_memory(error);
}

static void destroy(void *state)
{
    comparison *self = state;
    for (int t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        zoe_bake_cache_destroy(&self->bake_caches[t]);
}

/* ---- Figures ---- */

static bool is_shown(const zoe_stage *stage, quantity which)
{
    return stage->settings.timed || which == BYTES || which == PIXEL_ERROR;
}

static float amount_of(const zoe_measurement *measurement, quantity which)
{
    if (!measurement)
        return 0;
    const float amounts[] = {(float)zoe_cost_bytes(measurement->cost), measurement->pose_us,
                             measurement->draw_us, measurement->pixel_error};
    return amounts[which];
}

static const char *figure_of(zoe_stage *stage, const zoe_bake_cache *bake_cache, quantity which)
{
    const zoe_measurement *measurement = bake_cache->measurement;
    if (!measurement)
        return bake_cache->obstacle ? "–" : "…";
    if (which == PIXEL_ERROR)
        return zoe_stage_format(stage, "%.1f%%", measurement->pixel_error * 100);
    const zoe_figure figure = which == BYTES ? zoe_bytes_figure(zoe_cost_bytes(measurement->cost))
                                             : zoe_time_figure(amount_of(measurement, which));
    return zoe_stage_format(stage, "%s", figure.text);
}

/* A row's bars share one linear scale, on which the greatest is full. */
static void draw_meters(zoe_stage *stage, const comparison *self, zoe_technique technique,
                        zoe_rect rect)
{
    /* In full, and for a narrow panel. */
    static const char *const labels[QUANTITY_COUNT][2] = {
        {"Size", "Size"}, {"Pose time", "Pose"}, {"Draw time", "Draw"}, {"Pixel error", "Error"}};
    const zoe_bake_cache *bake_cache = &self->bake_caches[technique];
    for (quantity which = 0; which < QUANTITY_COUNT; which++) {
        if (!is_shown(stage, which))
            continue;
        float most = 0;
        for (int t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
            most = zoe_max(most, amount_of(self->bake_caches[t].measurement, which));
        zoe_draw_meter(&stage->canvas, zoe_cut_top(&rect, METER_HEIGHT),
                       labels[which][rect.width < 130], figure_of(stage, bake_cache, which),
                       most > 0 ? amount_of(bake_cache->measurement, which) / most : 0,
                       zoe_techniques[technique].color);
    }
}

static void draw_abilities(const zoe_canvas *canvas, zoe_technique technique, zoe_rect rect)
{
    static const struct {
        zoe_capability bit;
        const char *name;
    } abilities[] = {{ZOE_CAN_FADE, "fade"},
                     {ZOE_CAN_MASK, "mask"},
                     {ZOE_CAN_ADD, "add"},
                     {ZOE_CAN_IK, "IK"},
                     {ZOE_CAN_LOCATE, "attach"}};
    zoe_pen pen = {zoe_min(12, rect.width / 12.4f), 0, false, ZOE_CENTRE};
    float spare = rect.width;
    for (size_t i = 0; i < ZOE_COUNT(abilities); i++)
        spare -= zoe_text_width(pen, abilities[i].name);
    for (size_t i = 0; i < ZOE_COUNT(abilities); i++) {
        const bool can = zoe_backend_for(technique)->capabilities & abilities[i].bit;
        zoe_rect cell = zoe_cut_left(&rect, zoe_text_width(pen, abilities[i].name) + spare / 5);
        pen.color = can ? ZOE_INK : zoe_color_lerp(ZOE_CARD, ZOE_SOFT_INK, 0.6f);
        const zoe_pen mark = {14, can ? zoe_techniques[technique].color : pen.color, true,
                              ZOE_CENTRE};
        zoe_draw_text(canvas, zoe_cut_top(&cell, 17), mark, can ? "✓" : "×");
        zoe_draw_text(canvas, zoe_cut_top(&cell, 15), pen, abilities[i].name);
    }
}

/* ---- Panels ---- */

/* What the bake is made of. */
static const char *makeup_of(zoe_stage *stage, const zoe_model *model)
{
    const uint32_t count = zoe_model_element_count(model);
    return zoe_stage_format(stage, "%u %s%s", count, zoe_model_traits(model)->element_name,
                            count == 1 ? "" : "s");
}

static bool draw_panel(zoe_stage *stage, const comparison *self, zoe_technique technique,
                       zoe_rect rect, zoe_error *error)
{
    const zoe_canvas *canvas = &stage->canvas;
    const zoe_bake_cache *bake_cache = &self->bake_caches[technique];
    zoe_draw_box(canvas, rect, ZOE_RADIUS, ZOE_CARD);
    zoe_rect top = zoe_rect_inset(zoe_cut_top(&rect, 48), 10, 5);
    const zoe_pen pen = {zoe_min(17, top.width / 9.1f), zoe_techniques[technique].color, true};
    zoe_draw_text(canvas, zoe_cut_top(&top, 22), pen, zoe_techniques[technique].title);
    const char *remark =
        bake_cache->actor ? zoe_playlist_remark(&self->playlist, bake_cache->actor) : NULL;
    if (remark)
        zoe_draw_text(canvas, top, (zoe_pen){13, ZOE_INK, true}, remark);
    else if (bake_cache->actor)
        zoe_draw_text(canvas, top, ZOE_NOTE_PEN, makeup_of(stage, bake_cache->actor->model));

    draw_abilities(canvas, technique,
                   zoe_rect_inset(zoe_cut_bottom(&rect, ABILITIES_HEIGHT), 6, 0));
    const float meters = METER_HEIGHT * (stage->settings.timed ? 4.0f : 2.0f);
    draw_meters(stage, self, technique, zoe_rect_inset(zoe_cut_bottom(&rect, meters + 10), 10, 5));
    rect = zoe_rect_inset(rect, 4, 0);
    if (!zoe_switches_draw(stage, &self->switches, rect, self->playlist.box, bake_cache->actor,
                           error))
        return false;
    zoe_bake_cache_explain(stage, bake_cache, rect);
    return true;
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    comparison *self = state;
    zoe_playlist_update(stage, &self->playlist);
    zoe_switches_update(stage, &self->switches);
    const zoe_look *look = self->switches.preset;
    for (int t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        if (!zoe_bake_cache_pose(stage, &self->bake_caches[t], &self->playlist, look, error))
            return false;
    for (int t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        if (!zoe_bake_cache_measure(stage, &self->bake_caches[t], &self->playlist, look, error))
            return false;

    const bool tall = stage->content.height > stage->content.width;
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        const zoe_rect rect = zoe_rect_cell(stage->content, tall ? 3 : 5, tall ? 2 : 1, ZOE_GAP, t);
        if (!draw_panel(stage, self, (zoe_technique)t, rect, error))
            return false;
    }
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

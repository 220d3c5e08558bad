/* Morph targets: a face, a slider for each of its targets, and their weights over time. */
#include "demos/lessons/common.h"

enum { MOST_TARGETS = 24, SHOWN = 4, CURVE_POINTS = 97 };

#define BEAT_SECONDS 2.5f
#define TOO_FAR 3.0f

typedef struct lesson {
    uint32_t count;
    zoe_control *sliders[MOST_TARGETS], *trails;
    zoe_actor actor;
    zoe_box box;
} lesson;

/* With the weights that the sliders give, or else with none but `only`, which may be ZOE_NONE. */
static void pose(const zoe_stage *stage, lesson *self, bool sliders, uint32_t only)
{
    zoe_weight_setting settings[MOST_TARGETS];
    for (uint32_t i = 0; i < self->count; i++)
        settings[i] =
            (zoe_weight_setting){i, sliders ? self->sliders[i]->value : (float)(i == only)};
    zoe_actor_pose(&self->actor, &(zoe_mix){.setting_count = self->count, .settings = settings},
                   stage->settings.simd);
}

/* A face is only a small part of a body, so frame what the targets move. */
static bool frame_face(zoe_stage *stage, lesson *self)
{
    pose(stage, self, false, ZOE_NONE);
    const zoe_box whole = zoe_actor_tight_bounds(&self->actor, stage->settings.simd, &stage->frame);
    const zoe_vec3 *base = zoe_posed_vertices(stage, &self->actor);
    const uint32_t count = zoe_model_vertex_count(self->actor.model);
    zoe_box moving = ZOE_BOX_EMPTY;
    for (uint32_t target = 0; target < self->count; target++) {
        const zoe_arena_mark mark = zoe_arena_save(&stage->frame);
        pose(stage, self, false, target);
        const zoe_vec3 *moved = zoe_posed_vertices(stage, &self->actor);
        if (!base || !moved)
            return false;
        for (uint32_t v = 0; v < count; v++)
            if (zoe_vec3_distance(base[v], moved[v]) > zoe_box_diagonal(whole) / 1000)
                moving = zoe_box_include(zoe_box_include(moving, base[v]), moved[v]);
        zoe_arena_rewind(&stage->frame, mark);
    }
    const float share = zoe_box_diagonal(moving) / zoe_box_diagonal(whole);
    self->box = !(share > 0) ? whole
                : share > 0.7f
                    ? zoe_box_union(whole, moving)
                    : zoe_box_around(zoe_box_centre(moving), 0.36f * zoe_box_diagonal(moving));
    return true;
}

/* The first few take a beat each. Then two of them mix, and last the third goes much too far. */
static void add_slider(zoe_stage *stage, lesson *self, uint32_t target)
{
    static const zoe_color colors[SHOWN] = {ZOE_AMBER, ZOE_CORAL, ZOE_AZURE, ZOE_MINT};
    const uint32_t solos = ZOE_MIN(self->count, (uint32_t)SHOWN);
    zoe_script_key beats[2 * (SHOWN + 2)];
    for (uint32_t beat = 0; beat < solos + 2; beat++) {
        const float value = beat < solos    ? (float)(target == beat)
                            : beat == solos ? (float)(target < 2)
                                            : TOO_FAR * (float)(target == ZOE_MIN(solos - 1, 2u));
        beats[2 * beat] = (zoe_script_key){BEAT_SECONDS * (float)beat, value};
        beats[2 * beat + 1] = (zoe_script_key){BEAT_SECONDS * ((float)beat + 0.6f), value};
    }
    const char *name = self->actor.model->weights[target].name;
    self->sliders[target] = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, zoe_readable_name(stage, name, "target", target),
                              .low = -1, .high = TOO_FAR, .script = beats,
                              .script_length = 2 * (solos + 2), .color = colors[target % SHOWN],
                              .key = (char)(target < SHOWN ? 'a' + target : 0)});
    stage->loop_seconds = BEAT_SECONDS * (float)(solos + 2);
}

/* With no clip to make them from, the model comes back as it is. NULL on failure. */
static const zoe_model *bake_targets(zoe_stage *stage, zoe_error *error)
{
    const uint32_t clip = zoe_lesson_clip(stage, "");
    if (zoe_show_default_clip(stage->model) == ZOE_REST)
        return stage->model;
    if (!zoe_lesson_check_motion(stage, clip, error))
        return NULL;
    stage->subtitle = "This model has no morph targets, so these are poses baked from its clip";
    stage->orbit = (zoe_orbit){50 * ZOE_DEGREE, 10 * ZOE_DEGREE, 1};
    return zoe_lesson_bake(stage, ZOE_MORPH, clip, (zoe_bake_choices){.targets = SHOWN}, error);
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->caption = "";
    stage->orbit = (zoe_orbit){14 * ZOE_DEGREE, 2 * ZOE_DEGREE, 1};
    const bool own_targets = stage->model->weight_count > 0;
    if (own_targets && stage->settings.has_clip)
        return zoe_fail(
            error, ZOE_BAD_USAGE,
            "this lesson works the model's own morph targets, and plays no clip: leave out --clip");
    const zoe_model *model = own_targets ? stage->model : bake_targets(stage, error);
    if (!model)
        return false;
    if (model->weight_count == 0)
        return zoe_lesson_refuse(stage, "morph targets or a clip to make them from", error);
    self->count = ZOE_MIN(model->weight_count, (uint32_t)MOST_TARGETS);
    if (self->count < model->weight_count)
        stage->subtitle = zoe_arena_text(
            &stage->arena, zoe_stage_format(stage, "The first %u of the model's %u targets",
                                            self->count, model->weight_count));
    if (!zoe_actor_create(&self->actor, model, &stage->arena) || !frame_face(stage, self))
        return zoe_fail_memory(error);
    self->trails = zoe_stage_control(
        stage,
        &(zoe_control){ZOE_TOGGLE, "Show vertex paths", .key = 'v', .color = ZOE_VIOLET,
                       ZOE_SCRIPT({0, 0}, {1.8f * BEAT_SECONDS, 1}, {2.8f * BEAT_SECONDS, 0})});
    for (uint32_t target = 0; target < self->count; target++)
        add_slider(stage, self, target);
    return true;
}

static void draw_trails(zoe_stage *stage, lesson *self, const zoe_viewport *view)
{
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, view->rect);
    const zoe_vec3 *moved = zoe_posed_vertices(stage, &self->actor);
    pose(stage, self, false, ZOE_NONE);
    const zoe_vec3 *base = zoe_posed_vertices(stage, &self->actor);
    const uint32_t count = zoe_model_vertex_count(self->actor.model);
    for (uint32_t v = 0; moved && base && v < count; v += 1 + count / 4000) {
        if (zoe_vec3_distance(base[v], moved[v]) < zoe_box_diagonal(self->box) / 200)
            continue;
        const zoe_vec2 from = zoe_viewport_project(stage, view, base[v]);
        const zoe_vec2 to = zoe_viewport_project(stage, view, moved[v]);
        zoe_draw_line(&canvas, from, to, 4, ZOE_BACKDROP);
        zoe_draw_spot(&canvas, to, 2.2f, ZOE_WHITE);
        zoe_draw_line(&canvas, from, to, 1.6f, ZOE_WHITE);
    }
}

/* The curves are the script; the dots are the sliders, which leave them once someone takes over. */
static void draw_curves(zoe_stage *stage, const lesson *self, zoe_rect rect)
{
    const zoe_canvas *canvas = &stage->canvas;
    const float low = -0.3f, now = stage->seconds / stage->loop_seconds;
    rect = zoe_rect_inset(
        zoe_stage_panel(stage,
                        &(zoe_panel){rect, "Weights over time",
                                     .description = "A graph of each weight through the loop"}),
        10, 8);
    const zoe_rect axis = zoe_cut_left(&rect, 14);
    for (int weight = 0; weight <= (int)TOO_FAR; weight++) {
        const float y = zoe_rect_point(rect, 0, (TOO_FAR - (float)weight) / (TOO_FAR - low)).y;
        zoe_draw_box(canvas, (zoe_rect){rect.x, y, rect.width, 1}, 0, ZOE_GROOVE);
        zoe_draw_textf(canvas, (zoe_rect){axis.x, y - 8, axis.width, 16}, ZOE_NOTE_PEN, "%d",
                       weight);
    }
    zoe_draw_line(canvas, zoe_rect_point(rect, now, 0), zoe_rect_point(rect, now, 1), 1.5f,
                  ZOE_INK);
    for (uint32_t target = ZOE_MIN(self->count, (uint32_t)SHOWN); target--;) {
        zoe_control slider = *self->sliders[target];
        const float down = (TOO_FAR - zoe_max(slider.value, low)) / (TOO_FAR - low);
        float curve[CURVE_POINTS];
        for (uint32_t i = 0; i < CURVE_POINTS; i++) {
            zoe_control_follow_script(&slider, stage->loop_seconds * (float)i / (CURVE_POINTS - 1),
                                      stage->loop_seconds);
            curve[i] = slider.value;
        }
        zoe_draw_graph(canvas, rect, curve, CURVE_POINTS, low, TOO_FAR, slider.color);
        zoe_draw_spot(canvas, zoe_rect_point(rect, now, down), 4, slider.color);
    }
}

static const char *caption_for(const lesson *self, uint32_t *strongest)
{
    float total = 0;
    *strongest = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        total += fabsf(self->sliders[i]->value);
        if (fabsf(self->sliders[i]->value) > fabsf(self->sliders[*strongest]->value))
            *strongest = i;
    }
    const float weight = self->sliders[*strongest]->value;
    if (weight > 1.02f || weight < -0.02f)
        return "Past 0 or 1 the arithmetic carries on where the sculptor stopped. Vertices fly on "
               "along their straight lines, and the shape tears.";
    if (total > 1.02f)
        return "Targets simply add up, so a few of them give many shapes. Two that pull on the "
               "same vertices can fight, and then need a third target to correct the pair.";
    return "A target stores how far each vertex moves to reach one extreme pose. The mesh is the "
           "base plus each target times its weight, so a clip needs to store only the weights.";
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    uint32_t strongest;
    stage->caption = caption_for(self, &strongest);
    self->trails->disabled = self->sliders[strongest]->value == 0;
    zoe_rect side = stage->content;
    const zoe_panel mixed = {zoe_cut_left(&side, side.width * 0.55f),
                             .description = "The mesh, with its targets mixed by weight"};
    zoe_viewport view = {
        zoe_stage_panel(stage, &mixed), self->box, &self->actor, 1, .no_floor = true,
        .adjust = zoe_without_shadows};
    zoe_cut_left(&side, ZOE_GAP);
    pose(stage, self, true, ZOE_NONE);
    if (!zoe_viewport_draw(stage, &view, error))
        return false;
    if (zoe_is_on(self->trails))
        draw_trails(stage, self, &view);

    const zoe_rect chart = zoe_cut_bottom(&side, 112);
    zoe_cut_bottom(&side, ZOE_GAP);
    const uint32_t first = strongest / SHOWN * SHOWN;
    for (uint32_t target = first; target < first + SHOWN && target < self->count; target++) {
        const zoe_control *slider = self->sliders[target];
        view.rect = zoe_stage_panel(
            stage, &(zoe_panel){zoe_rect_cell(side, 2, 2, ZOE_GAP, target - first),
                                .color = slider->color, .description = "One target alone",
                                .selected = fabsf(slider->value) > 0.25f});
        zoe_stage_label(stage, 0, 0, slider->color, slider->label);
        pose(stage, self, false, target);
        if (!zoe_viewport_draw(stage, &view, error))
            return false;
    }
    draw_curves(stage, self, chart);
    return true;
}

const zoe_show_kind zoe_morph_lesson = {"morph",
                                        "Morph targets",
                                        "A few extreme poses, mixed by weight",
                                        sizeof(lesson),
                                        create,
                                        draw,
                                        .subject = zoe_subject_techniques,
                                        .thumbnail_seconds = 0.5f};

/* Per-vertex frames: cloth that no skeleton could drive, and what its frames and bits cost. */
#include "demos/lessons/common.h"

#include "anim/keys.h"
#include "anim/motion.h"
#include "assets/props.h"

#define MOST_VERTICES 100000u /* a dozen bakes of more would take gigabytes */

enum { RATES = 5, DEPTHS = 3, TRACE_POINTS = 161 };
enum { TIMING, PRECISION };

static const uint32_t frame_counts[RATES] = {4, 8, 16, 32, 64}, bit_depths[DEPTHS] = {32, 16, 8};

typedef struct followed {
    uint32_t mesh, vertex;
} followed;

typedef struct lesson {
    zoe_control *topic, *frames, *bits, *wireframe;
    uint32_t clip;
    const zoe_model *models[RATES][DEPTHS]; /* made when first shown */
    zoe_model sides[2];
    const zoe_model *truth;
    followed liveliest, calmest;
    zoe_vec3 axis; /* that the liveliest moves along most */
    zoe_box box;
} lesson;

/* Unless the user has asked for a model or a clip. */
static bool shows_flag(const zoe_stage *stage)
{
    return !stage->settings.model && !stage->settings.has_clip;
}

static const zoe_model *model_with(zoe_stage *stage, lesson *self, uint32_t rate, uint32_t depth,
                                   zoe_error *error)
{
    const zoe_model **model = &self->models[rate][depth];
    const zoe_bake_choices choices = {
        .frames_per_second = zoe_rate_for(stage->model, self->clip, frame_counts[rate]),
        .bits = bit_depths[depth]};
    if (!*model && !shows_flag(stage))
        *model = zoe_lesson_bake(stage, ZOE_VERTEX, self->clip, choices, error);
    else if (!*model)
        *model = zoe_stage_keep(stage, zoe_flag_create(stage->settings.allocator,
                                                       frame_counts[rate], choices.bits, error));
    return *model;
}

static zoe_vec3 stored_at(const zoe_model *model, followed it, uint32_t frame)
{
    const zoe_mesh *mesh = &model->meshes[it.mesh];
    return zoe_shapes_at(&mesh->positions, mesh->vertex_count,
                         ZOE_MIN(frame, mesh->positions.count - 1), it.vertex);
}

/* `phase` runs from 0 to 1 through the clip. */
static zoe_vec3 played_at(const zoe_model *model, followed it, float phase)
{
    const zoe_span span = zoe_flip_at(model, 0, phase * zoe_clip_seconds(model, 0)).frames;
    return zoe_vec3_lerp(stored_at(model, it, span.from), stored_at(model, it, span.to),
                         model->stepped ? 0 : span.fraction);
}

/* Wobble shows best on what should stand still, so take the highest of the calmest vertices. */
static void choose_vertices(lesson *self)
{
    const zoe_model *model = self->truth;
    float most = -1, least = INFINITY;
    for (followed it = {0}; it.mesh < model->mesh_count; it.mesh++)
        for (it.vertex = 0; it.vertex < model->meshes[it.mesh].vertex_count; it.vertex++) {
            zoe_box path = ZOE_BOX_EMPTY;
            for (int i = 0; i < 12; i++)
                path = zoe_box_include(path, played_at(model, it, (float)i / 12));
            const float travel = zoe_box_diagonal(path), unrest = travel - path.max.y / 64;
            if (travel > most) {
                most = travel;
                self->liveliest = it;
                self->axis = zoe_vec3_normalize(zoe_box_size(path));
            }
            if (unrest < least) {
                least = unrest;
                self->calmest = it;
            }
        }
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->loop_seconds = 16;
    stage->caption = "";
    self->topic = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Compare", ZOE_CHOICES("Timing", "Precision"), .key = 'c',
                              .color = ZOE_MINT, ZOE_STEPS(1, 11),
                              ZOE_SCRIPT({0, TIMING}, {10, PRECISION})});
    self->frames = zoe_stage_control(
        stage,
        &(zoe_control){ZOE_CHOICE, "Frames", ZOE_CHOICES("4", "8", "16", "32", "64"), .key = 'f',
                       .color = ZOE_MINT, ZOE_SCRIPT({0, 2}, {4, 0}, {6, 1}, {8, 4}, {10, 3})});
    self->bits = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Bits for each number", ZOE_CHOICES("32", "16", "8"),
                              .key = 'b', .color = ZOE_MINT, ZOE_SCRIPT({0, 1}, {10, 2}, {14, 1})});
    self->wireframe =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Wireframe", .key = 'w',
                                                .color = ZOE_MINT, ZOE_SCRIPT({0, 0}, {10, 1})});
    self->clip = zoe_lesson_clip(stage, "");
    if (!zoe_lesson_check_motion(stage, self->clip, error))
        return false;
    if (zoe_model_vertex_count(stage->model) > MOST_VERTICES) {
        zoe_error_set(error, ZOE_UNSUPPORTED,
                      "this lesson bakes many frames, and takes at most %u vertices; make fewer "
                      "with `zoetrope bake --triangles`",
                      MOST_VERTICES);
        return zoe_lesson_blame_model(stage, error);
    }
    self->truth = model_with(stage, self, RATES - 1, 0, error);
    if (!self->truth)
        return false;
    choose_vertices(self);
    self->box = zoe_stage_framing(stage, self->truth, 0);
    if (shows_flag(stage)) {
        stage->orbit = (zoe_orbit){12 * ZOE_DEGREE, 6 * ZOE_DEGREE, 1.22f};
        self->box.min.y = 0.42f * ZOE_FLAG_HEIGHT; /* the cloth, more than the pole */
    }
    return true;
}

/* ---- The charts ---- */

/* Where the followed vertex is through the clip, as each side plays it. */
static void draw_traces(zoe_stage *stage, const lesson *self, zoe_rect rect, float phase)
{
    const zoe_canvas *canvas = &stage->canvas;
    const bool timing = zoe_chosen(self->topic) == TIMING;
    const followed it = timing ? self->liveliest : self->calmest;
    const zoe_model *const models[] = {self->truth, &self->sides[0], &self->sides[1]};
    const zoe_color colors[] = {ZOE_GROOVE, timing ? ZOE_CORAL : ZOE_MINT,
                                timing ? ZOE_MINT : ZOE_CORAL};
    float traces[3][TRACE_POINTS], low = INFINITY, high = -INFINITY, worst = 0;
    for (uint32_t i = 0; i < TRACE_POINTS; i++) {
        zoe_vec3 at[3];
        for (uint32_t m = 0; m < 3; m++) {
            at[m] = played_at(models[m], it, (float)i / (TRACE_POINTS - 1));
            traces[m][i] = zoe_vec3_dot(at[m], self->axis);
            low = zoe_min(low, traces[m][i]);
            high = zoe_max(high, traces[m][i]);
        }
        worst = zoe_max(worst, zoe_vec3_distance(at[1], at[2]));
    }
    const char *note = timing ? "grey: the true path"
                       : stage->settings.model
                           ? zoe_stage_format(stage, "off by up to %.3f%%",
                                              100 * worst / zoe_box_diagonal(self->box))
                           : zoe_stage_format(stage, "off by up to %.2f mm", 1000 * worst);
    rect = zoe_rect_inset(
        zoe_stage_panel(stage,
                        &(zoe_panel){rect, "The marked vertex", note,
                                     .description = "A graph of its position through the clip"}),
        12, 8);
    /* No less than one 8-bit step, or the finest rounding would be blown up to look as bad. */
    const float spare = zoe_max(zoe_box_diagonal(self->box) / 255 - (high - low), 0) / 2;
    zoe_draw_graph(canvas, rect, traces[0], TRACE_POINTS, low - spare, high + spare,
                   zoe_faded(ZOE_SOFT_INK, 0.45f));
    for (uint32_t m = 1; m < 3; m++)
        zoe_draw_graph(canvas, rect, traces[m], TRACE_POINTS, low - spare, high + spare, colors[m]);
    zoe_draw_line(canvas, zoe_rect_point(rect, phase, 0), zoe_rect_point(rect, phase, 1), 1.5f,
                  ZOE_INK);
}

static bool draw_sizes(zoe_stage *stage, lesson *self, zoe_rect rect, zoe_error *error)
{
    const uint32_t depth = zoe_chosen(self->bits);
    const float most = (float)zoe_cost_bytes(zoe_vertex_backend.cost(self->truth));
    zoe_readout meters[RATES];
    for (uint32_t rate = 0; rate < RATES; rate++) {
        const zoe_model *model = model_with(stage, self, rate, depth, error);
        if (!model)
            return false;
        const size_t bytes = zoe_cost_bytes(zoe_vertex_backend.cost(model));
        meters[rate] = (zoe_readout){
            ZOE_READOUT_METER, zoe_stage_format(stage, "%u frames", model->frame_count),
            zoe_stage_format(stage, "%s", zoe_bytes_figure(bytes).text), (float)bytes / most,
            rate == zoe_chosen(self->frames) ? ZOE_MINT : ZOE_SOFT_INK};
    }
    zoe_stage_panel(stage, &(zoe_panel){rect, "Bytes grow with frames",
                                        zoe_stage_format(stage, "at %u bits", bit_depths[depth]),
                                        .layout = ZOE_PANEL_TEXT, .readout_count = RATES,
                                        .readouts = meters});
    return true;
}

/* ---- The two sides ---- */

static const char *caption_for(const lesson *self)
{
    if (zoe_chosen(self->topic) == PRECISION && bit_depths[zoe_chosen(self->bits)] == 32)
        return "With 32 bits nothing is rounded, so the two sides are the same. The frames take "
               "twice the bytes of 16 bits, for a difference that nobody can see.";
    if (zoe_chosen(self->topic) == PRECISION)
        return bit_depths[zoe_chosen(self->bits)] == 8
                   ? "With 8 bits, each frame is rounded to its own grid of 256 steps. Even what "
                     "should stand still lands somewhere new each time: the wobble of Quake 2."
                   : "With 16 bits, as in Quake 3, the grid is 256 times finer and the wobble is "
                     "gone. The frames take twice the bytes.";
    if (zoe_chosen(self->frames) < 2)
        return "With too few frames, stepping jerks, and interpolation cuts corners: vertices "
               "travel in straight lines, so the shape shrinks and the quick motion is lost.";
    return "Every vertex is stored in every frame, so any motion can be played, even cloth that no "
           "skeleton could drive. Quake steps from frame to frame; Quake 2 blends.";
}

/* Rings where some vertices near the marked one should be. */
static void draw_true_places(zoe_stage *stage, const lesson *self, const zoe_viewport *view,
                             float phase)
{
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, view->rect);
    const zoe_model *exact = &self->sides[0];
    const zoe_vec3 centre = played_at(exact, self->calmest, phase);
    followed it = {self->calmest.mesh};
    for (uint32_t rings = 0; rings < 16 && it.vertex < exact->meshes[it.mesh].vertex_count;
         it.vertex++) {
        const zoe_vec3 at = played_at(exact, it, phase);
        if (zoe_vec3_distance(at, centre) > 0.3f * zoe_box_diagonal(view->subject))
            continue;
        zoe_draw_ring(&canvas, zoe_viewport_project(stage, view, at), 4, 1.5f, ZOE_MINT);
        rings++;
    }
}

static bool draw_side(zoe_stage *stage, const lesson *self, zoe_rect rect, uint32_t side,
                      float phase, zoe_error *error)
{
    const zoe_model *model = &self->sides[side];
    const bool timing = zoe_chosen(self->topic) == TIMING;
    const zoe_color color = (side == 1) == timing ? ZOE_MINT : ZOE_CORAL;
    zoe_actor actor;
    if (!zoe_actor_create(&actor, model, &stage->frame))
        return zoe_fail_memory(error);
    zoe_actor_pose_clip(&actor, 0, phase * zoe_clip_seconds(model, 0), stage->settings.simd);
    rect = zoe_stage_panel(stage,
                           &(zoe_panel){rect, .description = "The mesh, with one vertex marked"});
    const zoe_box close = zoe_box_around(played_at(self->truth, self->calmest, phase),
                                         zoe_box_diagonal(self->box) * 0.05f);
    const zoe_box lowered = {close.min, {close.max.x, zoe_box_centre(close).y, close.max.z}};
    const zoe_viewport view = {rect,
                               timing ? self->box : lowered,
                               &actor,
                               1,
                               .palette_model = self->truth,
                               .no_floor = !timing || shows_flag(stage),
                               .adjust = zoe_without_shadows,
                               .wireframe = zoe_is_on(self->wireframe)};
    if (!zoe_viewport_draw(stage, &view, error))
        return false;
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, rect);
    if (!timing)
        draw_true_places(stage, self, &view, phase);
    const zoe_vec3 marked = played_at(model, timing ? self->liveliest : self->calmest, phase);
    zoe_draw_spot(&canvas, zoe_viewport_project(stage, &view, marked), 4.5f, color);
    zoe_stage_label(stage, 1, 0, color,
                    timing ? side ? "Interpolated" : "Stepped"
                           : zoe_stage_format(stage, "%u bits", model->meshes->positions.bits));
    return true;
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    const bool timing = zoe_chosen(self->topic) == TIMING;
    stage->caption = caption_for(self);
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t depth = timing || side ? zoe_chosen(self->bits) : 0;
        const zoe_model *model = model_with(stage, self, zoe_chosen(self->frames), depth, error);
        if (!model)
            return false;
        self->sides[side] = *model;
        self->sides[side].stepped = timing && !side;
    }
    const float phase =
        zoe_stage_clip_seconds(stage, self->truth, 0) / zoe_clip_seconds(self->truth, 0);
    zoe_rect rest = stage->content;
    const zoe_rect charts = zoe_cut_bottom(&rest, 134);
    zoe_cut_bottom(&rest, ZOE_GAP);
    for (uint32_t side = 0; side < 2; side++)
        if (!draw_side(stage, self, zoe_rect_cell(rest, 2, 1, ZOE_GAP, side), side, phase, error))
            return false;
    draw_traces(stage, self, zoe_rect_cell(charts, 2, 1, ZOE_GAP, 0), phase);
    return draw_sizes(stage, self, zoe_rect_cell(charts, 2, 1, ZOE_GAP, 1), error);
}

const zoe_show_kind zoe_vertex_lesson = {"vertex",
                                         "Per-vertex frames",
                                         "Every vertex in every frame: any motion, at a price",
                                         sizeof(lesson),
                                         create,
                                         draw,
                                         .subject = zoe_subject_techniques,
                                         .thumbnail_seconds = 1,
                                         .thumbnail_panel = 1};

/* A crowd in three levels of detail: skinned nearby, then per-vertex frames, then sprites. */
#include "demos/lessons/common.h"

#include "core/random.h"

#include <string.h>

enum { NEAR, MIDDLE, FAR, LEVELS };
enum { FILES = 24, MOST_RANKS = 40, LEAST_RANKS = 12, RANKS_PER_LOOP = 10, GRAPH_POINTS = 121 };

#define FILE_WIDTH 0.8f
#define RANK_DEPTH 1.0f
#define MOST_DISTANCE 30.0f
#define MIDDLE_REACH 1.8f       /* times as far as the nearest level reaches */
#define MOST_TRIANGLES 4000000u /* with everyone at the nearest level */

typedef struct lesson {
    zoe_control *count, *distance, *colors;
    uint32_t clips[LEVELS];
    zoe_actor models[LEVELS]; /* which each marcher is a copy of */
    zoe_model plain[LEVELS];  /* the same in white, to take a colour */
    zoe_box box;
    float milliseconds[GRAPH_POINTS]; /* the latest frames, oldest first */
} lesson;

static bool copy_in_white(zoe_model *plain, const zoe_model *model, zoe_arena *arena)
{
    zoe_material *materials = ZOE_COPY(arena, model->materials, model->material_count);
    for (uint32_t i = 0; materials && model->part_count && i < model->material_count; i++) {
        materials[i].color = ZOE_WHITE;
        materials[i].image = ZOE_NONE;
    }
    *plain = *model;
    plain->materials = materials;
    return materials != NULL;
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->loop_seconds = 16;
    stage->film_rate = 12.5f;
    stage->caption = "";
    stage->orbit = (zoe_orbit){20 * ZOE_DEGREE, 19 * ZOE_DEGREE, 1};
    const uint32_t clip = self->clips[NEAR] = zoe_lesson_clip(stage, "");
    const zoe_bake_choices choices = {.frames_per_second = zoe_rate_for(stage->model, clip, 12),
                                      .height = 40,
                                      .pitch_degrees = 10};
    for (uint32_t level = 0; level < LEVELS; level++) {
        const zoe_model *model =
            level == NEAR ? stage->model
                          : zoe_lesson_bake(stage, level == FAR ? ZOE_SPRITE : ZOE_VERTEX, clip,
                                            choices, error);
        if (!model)
            return false;
        if (!zoe_actor_create(&self->models[level], model, &stage->arena) ||
            !copy_in_white(&self->plain[level], model, &stage->arena))
            return zoe_fail_memory(error);
    }
    self->box = zoe_stage_bounds(stage, stage->model, clip);

    const uint32_t affordable = MOST_TRIANGLES / FILES / zoe_model_triangle_count(stage->model);
    const float most = FILES * zoe_clamp((float)affordable, 2, MOST_RANKS);
    self->count = zoe_stage_control(stage, &(zoe_control){ZOE_SLIDER, "Actors", zoe_min(most, 600),
                                                          .low = FILES, .high = most, .step = FILES,
                                                          .key = 'a'});
    self->distance = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Detail distance", .high = MOST_DISTANCE, .key = 'd',
                              ZOE_SCRIPT({6, 8}, {7.5f, MOST_DISTANCE}, {9.5f, MOST_DISTANCE},
                                         {11.5f, 0}, {14, 0}, {15.5f, 8})});
    self->colors =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Colour by technique", .key = 'c',
                                                ZOE_SCRIPT({2.5f, 1}, {6, 0})});
    return true;
}

static uint32_t level_at(float distance, float detail_distance)
{
    return distance < detail_distance                  ? NEAR
           : distance < MIDDLE_REACH * detail_distance ? MIDDLE
                                                       : FAR;
}

static float ranks_marched(const zoe_stage *stage)
{
    return RANKS_PER_LOOP * stage->seconds / stage->loop_seconds;
}

/* A rank that has passed the camera falls in again at the back, so the march never ends. */
static bool place_actors(zoe_stage *stage, const lesson *self, zoe_vec3 eye, zoe_actor *actors,
                         float *distances)
{
    const uint32_t count = zoe_chosen(self->count);
    zoe_layer *layers = ZOE_TAKE(&stage->frame, zoe_layer, count);
    zoe_mix *mixes = ZOE_TAKE(&stage->frame, zoe_mix, count);
    const float marched = ranks_marched(stage), passed = floorf(marched);
    /* A small crowd is a narrow column, so that it still reaches into the view. */
    const uint32_t files = ZOE_MIN(count / LEAST_RANKS, (uint32_t)FILES);
    for (uint32_t i = 0; i < count && !stage->frame.failed; i++) {
        const uint32_t file = i % files, rank = i / files;
        /* Scrambled, since neighbouring seeds start alike; and the same again after a loop. */
        uint32_t seed = ((rank + (uint32_t)passed) % RANKS_PER_LOOP * FILES + file) * 2654435761u;
        zoe_vec3 place = {((float)file - 0.7f * (float)files) * FILE_WIDTH, 0,
                          (marched - passed - (float)rank) * RANK_DEPTH};
        place.x += zoe_random_between(&seed, -0.15f, 0.15f);
        place.z += zoe_random_between(&seed, -0.2f, 0.2f);
        distances[i] = zoe_vec3_distance(place, eye);

        const uint32_t level = level_at(distances[i], self->distance->value);
        zoe_actor *actor = &actors[i];
        *actor = self->models[level];
        const uint32_t clip = self->clips[level];
        layers[i] = (zoe_layer){
            clip, zoe_staggered_seconds(stage, actor->model, clip, zoe_random(&seed)), 1};
        mixes[i] = (zoe_mix){1, .layers = &layers[i]};
        actor->mix = &mixes[i];
        actor->state = zoe_arena_take(&stage->frame, actor->backend->state_size(actor->model), 1);
        actor->world_from_model = zoe_stand_at(self->box, place, 0);
        if (zoe_is_on(self->colors)) {
            actor->model = &self->plain[level];
            actor->tint = zoe_model_traits(actor->model)->color;
        }
    }
    return !stage->frame.failed;
}

/* ---- What it costs ---- */

static void count_levels(const lesson *self, const float *distances, float detail_distance,
                         uint32_t counts[LEVELS])
{
    memset(counts, 0, LEVELS * sizeof *counts);
    for (uint32_t i = 0; i < zoe_chosen(self->count); i++)
        counts[level_at(distances[i], detail_distance)]++;
}

/* In thousands. A sprite counts as two. */
static float triangles_at(const lesson *self, const float *distances, float detail_distance)
{
    uint32_t counts[LEVELS], triangles = 0;
    count_levels(self, distances, detail_distance, counts);
    for (uint32_t level = 0; level < LEVELS; level++)
        triangles +=
            counts[level] * ZOE_MAX(zoe_model_triangle_count(self->models[level].model), 2u);
    return (float)triangles / 1000;
}

static void declare_counts(zoe_stage *stage, const lesson *self, zoe_rect rect,
                           const float *distances)
{
    uint32_t counts[LEVELS];
    count_levels(self, distances, self->distance->value, counts);
    zoe_readout meters[LEVELS];
    for (uint32_t level = 0; level < LEVELS; level++) {
        const zoe_technique_traits *traits = zoe_model_traits(self->models[level].model);
        meters[level] = (zoe_readout){ZOE_READOUT_METER, traits->name,
                                      zoe_stage_format(stage, "%u", counts[level]),
                                      (float)counts[level] / self->count->value, traits->color};
    }
    zoe_stage_panel(stage, &(zoe_panel){rect, .layout = ZOE_PANEL_TEXT, .readout_count = LEVELS,
                                        .readouts = meters});
}

static zoe_rect draw_chart(zoe_stage *stage, zoe_rect rect, const char *heading, const char *note,
                           const float values[GRAPH_POINTS], const char *unit)
{
    float most = 0;
    for (uint32_t i = 0; i < GRAPH_POINTS; i++)
        most = zoe_max(most, values[i]);
    rect = zoe_rect_inset(
        zoe_stage_panel(stage, &(zoe_panel){rect, heading, note, .description = "A graph"}), 10, 0);
    zoe_cut_top(&rect, 3);
    zoe_cut_bottom(&rect, 10);
    const zoe_rect axis = zoe_cut_left(&rect, 50);
    const zoe_pen pen = zoe_pen_aligned(ZOE_NOTE_PEN, ZOE_RIGHT);
    zoe_draw_textf(&stage->canvas, (zoe_rect){axis.x - 6, axis.y - 2, 50, 14}, pen, "%.0f%s", most,
                   unit);
    zoe_draw_text(&stage->canvas, (zoe_rect){axis.x - 6, axis.y + axis.height - 9, 50, 14}, pen,
                  "0");
    zoe_draw_box(&stage->canvas, (zoe_rect){rect.x, rect.y + rect.height, rect.width, 1}, 0,
                 ZOE_GROOVE);
    zoe_draw_graph(&stage->canvas, rect, values, GRAPH_POINTS, 0, most, ZOE_ACCENT);
    return rect;
}

static void draw_frame_times(zoe_stage *stage, lesson *self, zoe_rect rect)
{
    float *latest = &self->milliseconds[GRAPH_POINTS - 1];
    memmove(self->milliseconds, self->milliseconds + 1, (GRAPH_POINTS - 1) * sizeof *latest);
    *latest = 1000 * stage->draw_seconds;
    for (uint32_t i = 0; i < GRAPH_POINTS && self->milliseconds[i] == 0; i++)
        self->milliseconds[i] = *latest; /* before the first frame, not a time of zero */
    draw_chart(stage, rect, "Frame time", zoe_stage_format(stage, "%.1f ms", *latest),
               self->milliseconds, " ms");
}

/* Times differ from run to run. Where the picture must not, this shows the work behind them. */
static void draw_work(zoe_stage *stage, const lesson *self, zoe_rect rect, const float *distances)
{
    float curve[GRAPH_POINTS];
    for (uint32_t i = 0; i < GRAPH_POINTS; i++)
        curve[i] = triangles_at(self, distances, MOST_DISTANCE * (float)i / (GRAPH_POINTS - 1));
    const float now = triangles_at(self, distances, self->distance->value);
    rect = draw_chart(stage, rect, "Triangles, by detail distance",
                      zoe_stage_format(stage, "now %.0fk, before culling", now), curve, "k");
    zoe_draw_spot(&stage->canvas,
                  zoe_rect_point(rect, self->distance->value / MOST_DISTANCE,
                                 1 - now / curve[GRAPH_POINTS - 1]),
                  5, ZOE_ACCENT);
}

/* ---- The frame ---- */

static const char *caption_for(const lesson *self)
{
    if (self->distance->value < 3)
        return "Switch too early and the trick shows: nearby sprites are blocky, and snap from "
               "frame to frame. A level is good enough once its errors are smaller than a pixel.";
    if (self->distance->value > MOST_DISTANCE / 2)
        return "With full detail for everyone, most of the work goes on triangles that are smaller "
               "than a pixel. The picture is hardly better.";
    return "Far away, nobody can tell the techniques apart, so each actor uses the cheapest that "
           "will do. Near ones are skinned, and could blend and aim. Farther ones replay baked "
           "frames, and the rest are single sprites.";
}

static void use_blob_shadows(void *user, zoe_scene *scene)
{
    (void)user;
    scene->style.shadow = scene->style.shadow ? ZOE_BLOB_SHADOW : ZOE_NO_SHADOW;
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    enum { TILES = 32 };
    lesson *self = state;
    stage->caption = caption_for(self);
    const uint32_t count = zoe_chosen(self->count);
    const zoe_vec3 centre = {0, 0.5f, -3.5f};
    const zoe_camera camera =
        zoe_camera_orbit(centre, 6.5f / stage->orbit.zoom, stage->orbit.yaw_radians,
                         stage->orbit.pitch_radians - 3 * ZOE_DEGREE, 1.9f);
    zoe_actor *actors = ZOE_TAKE(&stage->frame, zoe_actor, count);
    float *distances = ZOE_TAKE(&stage->frame, float, count);
    zoe_quads field;
    if (!actors || !distances ||
        !place_actors(stage, self, zoe_camera_eye(&camera), actors, distances) ||
        !zoe_quads_create(&field, TILES * TILES, NULL, &stage->frame))
        return zoe_fail_memory(error);
    zoe_quads_add_grid(
        &field,
        (zoe_quad_grid){
            {-60, 0, 8}, {96, 0, 0}, {0, 0, -96}, TILES, TILES, {ZOE_LIGHT_TILE, ZOE_DARK_TILE}});
    field.batch.depth = ZOE_DEPTH_IGNORED;

    zoe_rect rest = stage->content, charts = zoe_cut_bottom(&rest, 92);
    zoe_cut_bottom(&rest, ZOE_GAP);
    const zoe_rect rect = zoe_stage_panel(
        stage, &(zoe_panel){rest, .description = "A crowd that marches toward the camera"});
    const zoe_viewport view = {rect,
                               zoe_box_around(centre, centre.y),
                               actors,
                               count,
                               .camera = &camera,
                               .palette_model = stage->model,
                               .no_floor = true,
                               .scenery_count = 1,
                               .scenery = &field.batch,
                               .adjust = use_blob_shadows};
    if (!zoe_viewport_draw(stage, &view, error))
        return false;
    declare_counts(stage, self, zoe_cut_left(&charts, 224), distances);
    zoe_cut_left(&charts, ZOE_GAP);
    if (stage->settings.timed)
        draw_frame_times(stage, self, charts);
    else
        draw_work(stage, self, charts, distances);
    return true;
}

const zoe_show_kind zoe_crowd_lesson = {"crowd",
                                        "Crowds",
                                        "Hundreds of actors, each as cheap as its distance allows",
                                        sizeof(lesson),
                                        create,
                                        draw,
                                        .subject = zoe_subject_rendering,
                                        .thumbnail_seconds = 4};

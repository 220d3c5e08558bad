/* Sprites: a stand full of flat spectators, and the atlas that they are all cut from. */
#include "demos/lessons/common.h"

enum { ROWS = 4, SEATS = 7, SPECTATORS = ROWS * SEATS, STAR = SEATS / 2, FRAMES = 8 };

#define SEAT_WIDTH 0.62f
#define ROW_DEPTH 0.9f
#define ROW_RISE 0.3f

static const uint32_t direction_counts[] = {1, 4, 8, 16};

typedef struct lesson {
    zoe_control *facing, *directions, *round, *above;
    uint32_t clip;
    zoe_box box;
    const zoe_model *bakes[ZOE_COUNT(direction_counts)]; /* made when first shown */
    zoe_quads stand;
} lesson;

static zoe_vec3 seat_place(uint32_t seat)
{
    const uint32_t row = seat / SEATS;
    const float across = (float)(seat % SEATS) - (SEATS - 1) / 2.0f + (float)(row % 2) * 0.4f;
    return (zoe_vec3){across * SEAT_WIDTH, (float)row * ROW_RISE, -(float)row * ROW_DEPTH};
}

static bool build_stand(zoe_quads *stand, zoe_arena *arena)
{
    if (!zoe_quads_create(stand, ROWS * ZOE_BOX_QUADS, NULL, arena))
        return false;
    const float half = (SEATS + 1) * SEAT_WIDTH / 2;
    for (uint32_t row = 0; row < ROWS; row++) {
        const zoe_vec3 seat = seat_place(row * SEATS);
        zoe_quads_add_box(stand,
                          (zoe_box){{-half, -0.2f, seat.z - ROW_DEPTH / 2},
                                    {half, seat.y, seat.z + ROW_DEPTH / 2}},
                          row % 2 ? ZOE_RGB(150, 164, 208) : ZOE_RGB(126, 140, 190));
    }
    return true;
}

static const zoe_model *current_bake(zoe_stage *stage, lesson *self, zoe_error *error)
{
    const uint32_t chosen = zoe_chosen(self->directions);
    const zoe_bake_choices choices = {.directions = direction_counts[chosen],
                                      .frames_per_second =
                                          zoe_rate_for(stage->model, self->clip, FRAMES)};
    if (!self->bakes[chosen])
        self->bakes[chosen] = zoe_lesson_bake(stage, ZOE_SPRITE, self->clip, choices, error);
    return self->bakes[chosen];
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->loop_seconds = 24;
    stage->film_rate = 12.5f;
    stage->caption = "";
    stage->orbit = (zoe_orbit){0, 12 * ZOE_DEGREE, 1.3f};
    self->directions = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Directions", 2, ZOE_CHOICES("1", "4", "8", "16"),
                              .key = 'd', ZOE_SCRIPT({0, 2}, {4, 0}, {7, 1}, {10, 3}, {13, 2})});
    self->facing = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Cards face the camera",
                              ZOE_CHOICES("Fully", "Upright", "Not at all"), .key = 'f',
                              ZOE_SCRIPT({0, ZOE_FACING_SCREEN}, {16, ZOE_FACING_UPRIGHT},
                                         {19.5f, ZOE_FACING_FIXED})});
    self->round = zoe_stage_control(
        stage,
        &(zoe_control){ZOE_SLIDER, "Walk round", .low = -180, .high = 180, .unit = "°", .key = 'w',
                       ZOE_SCRIPT({0, 0}, {4, 60}, {7, -60}, {10, 65}, {13, -40}, {15, 0},
                                  {19.5f, 0}, {21.5f, 84}, {22.3f, 84})});
    self->above = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Look down", .high = 75, .unit = "°", .key = 'l',
                              ZOE_SCRIPT({13, 0}, {15, 44}, {16.5f, 44}, {17.7f, 64}, {18.4f, 64},
                                         {19.5f, 10}, {22.3f, 10}, {23.9f, 0})});
    self->clip = zoe_lesson_clip(stage, "cheer wave");
    self->box = zoe_stage_bounds(stage, stage->model, self->clip);
    /* A sprite sheet has the directions that it has. */
    self->directions->disabled = !zoe_model_traits(stage->model)->has_mesh;
    for (uint32_t i = 0; self->directions->disabled && i < ZOE_COUNT(self->bakes); i++)
        self->bakes[i] = stage->model;
    return current_bake(stage, self, error) &&
           (build_stand(&self->stand, &stage->arena) || zoe_fail_memory(error));
}

static const char *caption_for(const lesson *self, const zoe_model *model)
{
    if (zoe_chosen(self->facing) == ZOE_FACING_FIXED)
        return "Cards that do not turn give the trick away: from the side, the crowd is as thin as "
               "paper. Only a flat thing, such as a poster, should stay fixed.";
    if (zoe_chosen(self->facing) == ZOE_FACING_UPRIGHT)
        return "Upright cards turn about the vertical only. They keep their feet on the ground, "
               "but from above they shrink to slivers.";
    if (self->above->value > 5)
        return "Cards that face the camera fully never look thin. But nobody drew the view from "
               "above, so from there everyone leans back, and in the end sinks into the steps.";
    if (model->atlas.direction_count == 1)
        return "With one direction there is one picture for each frame, so everyone stares at you "
               "wherever you go.";
    return "Each spectator is one flat picture from the atlas. Time picks the frame, and the "
           "camera's bearing picks the direction. More directions turn more smoothly, and each "
           "costs another copy of every frame.";
}

/* Asks the back end which picture it shows to that eye. NULL if the cell is empty. */
static const zoe_sprite *live_sprite(zoe_stage *stage, const zoe_actor *actor, zoe_vec3 eye)
{
    const zoe_vec3 ahead = zoe_vec3_add(actor->model->atlas.anchor, (zoe_vec3){0, 0, 1});
    const zoe_view view = {
        stage->settings.simd,
        actor->facing == ZOE_FACING_FIXED
            ? ahead
            : zoe_affine_point(zoe_affine_inverse(actor->world_from_model), eye)};
    zoe_geometry geometry;
    return actor->backend->emit(actor->model, actor->state, &view, &stage->frame, &geometry)
               ? geometry.batches[0].sprites
               : NULL;
}

static void outline_card(zoe_stage *stage, const zoe_viewport *view, const zoe_actor *actor,
                         const zoe_sprite *sprite)
{
    const zoe_affine world_from_view =
        zoe_affine_inverse(zoe_viewport_camera(stage, view).view_from_world);
    const zoe_vec3 anchor = zoe_affine_point(actor->world_from_model, sprite->anchor);
    const zoe_vec3 to_eye = actor->facing == ZOE_FACING_FIXED
                                ? (zoe_vec3){0, 0, 1}
                                : zoe_vec3_sub(world_from_view.origin, anchor);
    const bool fully = actor->facing == ZOE_FACING_SCREEN;
    const zoe_vec3 up = fully ? world_from_view.y : (zoe_vec3){0, 1, 0};
    const zoe_vec3 right =
        fully ? world_from_view.x : zoe_vec3_normalize(zoe_vec3_cross(up, to_eye));
    const float texel = sprite->texel_size * zoe_vec3_length(actor->world_from_model.y);
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, view->rect);
    const zoe_cell *cell = &sprite->cell;
    zoe_vec2 last = {NAN, NAN};
    for (int i = 0; i <= 4; i++) {
        const float x = (float)(cell->left + (i == 1 || i == 2) * cell->width) * texel;
        const float y = (float)(cell->top + (i == 2 || i == 3) * cell->height) * texel;
        const zoe_vec2 at = zoe_viewport_project(
            stage, view, zoe_vec3_add_scaled(zoe_vec3_add_scaled(anchor, right, x), up, -y));
        zoe_draw_line(&canvas, last, at, 2.5f, ZOE_AMBER);
        last = at;
    }
}

static zoe_rect fitted(zoe_rect rect, float width, float height)
{
    const float zoom = zoe_min(rect.width / width, rect.height / height);
    return zoe_rect_inset(rect, (rect.width - zoom * width) / 2, (rect.height - zoom * height) / 2);
}

static void draw_cell(const zoe_canvas *canvas, zoe_rect rect, const zoe_sprite *sprite)
{
    const zoe_cell *cell = &sprite->cell;
    zoe_draw_box(canvas, zoe_rect_inset(rect, -3, -3), 3, ZOE_SKY);
    zoe_draw_image(canvas, rect, sprite->image,
                   (zoe_area){cell->x, cell->y, cell->x + cell->width, cell->y + cell->height});
    zoe_draw_outline(canvas, zoe_rect_inset(rect, -3, -3), 3, 2.5f, ZOE_AMBER);
}

static void draw_atlas(zoe_stage *stage, zoe_rect rect, const zoe_model *model,
                       const zoe_sprite *live)
{
    const zoe_canvas *canvas = &stage->canvas;
    const zoe_image *image = live ? live->image : model->images;
    const zoe_figure bytes = zoe_bytes_figure(zoe_cost_bytes(zoe_sprite_backend.cost(model)));
    const zoe_readout size = {
        ZOE_READOUT_TEXT, "Frames × directions",
        zoe_stage_format(stage, "%u × %u", model->frame_count, model->atlas.direction_count)};
    rect = zoe_rect_inset(
        zoe_stage_panel(stage,
                        &(zoe_panel){rect, "Atlas", bytes.text, ZOE_AMBER,
                                     "Every picture of the character, with the one in use enlarged",
                                     .readout_count = 1, .readouts = &size}),
        8, 2);
    const zoe_rect enlarged = zoe_rect_inset(zoe_cut_top(&rect, 0.4f * rect.height), 4, 5);
    zoe_cut_top(&rect, ZOE_GAP);
    rect = fitted(rect, (float)image->width, (float)image->height);
    const float zoom = rect.width / (float)image->width;
    zoe_draw_box(canvas, rect, 0, ZOE_SKY);
    zoe_draw_image(canvas, rect, image,
                   (zoe_area){0, 0, (int32_t)image->width, (int32_t)image->height});
    if (!live)
        return;
    const zoe_cell *cell = &live->cell;
    const zoe_rect marked = {rect.x + zoom * (float)cell->x, rect.y + zoom * (float)cell->y,
                             zoom * (float)cell->width, zoom * (float)cell->height};
    const zoe_rect large = fitted(enlarged, cell->width, cell->height);
    zoe_draw_line(canvas, zoe_rect_point(large, 0.5f, 1), zoe_rect_point(marked, 0.5f, 0), 1.5f,
                  ZOE_AMBER);
    draw_cell(canvas, marked, live);
    draw_cell(canvas, large, live);
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    const zoe_model *model = current_bake(stage, self, error);
    if (!model)
        return false;
    stage->caption = caption_for(self, model);
    const uint32_t clip = model == stage->model ? self->clip : 0;
    const float stagger = 0.382f; /* the golden section: no two spectators are in step */
    zoe_actor crowd[SPECTATORS];
    for (uint32_t i = 0; i < SPECTATORS; i++) {
        if (!zoe_actor_create(&crowd[i], model, &stage->frame))
            return zoe_fail_memory(error);
        zoe_actor_pose_clip(&crowd[i], clip,
                            zoe_staggered_seconds(stage, model, clip, (float)i * stagger),
                            stage->settings.simd);
        crowd[i].world_from_model = zoe_stand_at(self->box, seat_place(i), 0);
        crowd[i].facing = (zoe_facing)zoe_chosen(self->facing);
    }

    zoe_rect rest = stage->content;
    const zoe_rect side = zoe_cut_right(&rest, 224);
    zoe_cut_right(&rest, ZOE_GAP);
    zoe_orbit orbit = stage->orbit;
    orbit.yaw_radians += self->round->value * ZOE_DEGREE;
    orbit.pitch_radians =
        zoe_min(orbit.pitch_radians + self->above->value * ZOE_DEGREE, 88 * ZOE_DEGREE);
    const zoe_rect rect = zoe_stage_panel(
        stage, &(zoe_panel){rest, .description = "A stand full of flat spectators"});
    const zoe_viewport view = {rect,
                               {{-2, -0.2f, 0.3f - ROWS * ROW_DEPTH}, {2, 1.5f, 0.9f}},
                               crowd,
                               SPECTATORS,
                               .orbit = &orbit,
                               .scenery_count = 1,
                               .scenery = &self->stand.batch,
                               .adjust = zoe_without_shadows};
    if (!zoe_viewport_draw(stage, &view, error))
        return false;
    const zoe_camera camera = zoe_viewport_camera(stage, &view);
    const zoe_sprite *live = live_sprite(stage, &crowd[STAR], zoe_camera_eye(&camera));
    if (live)
        outline_card(stage, &view, &crowd[STAR], live);
    draw_atlas(stage, side, model, live);
    return true;
}

const zoe_show_kind zoe_sprites_lesson = {"sprites",
                                          "Sprites",
                                          "Flat pictures, picked by time and by direction",
                                          sizeof(lesson),
                                          create,
                                          draw,
                                          .subject = zoe_subject_techniques,
                                          .thumbnail_seconds = 1};

/* The menu: a card for each lesson, with a still that the lesson itself draws. */
#include "demos/demos.h"

#include "demos/lessons/common.h"

#include <string.h>

enum { COLUMNS = 5, ROWS = 2, STILL_WIDTH = 362, STILL_HEIGHT = 272 };

/* A telling moment of each lesson, and the part of its stage to show, in points. */
static const struct {
    float seconds;
    zoe_vec2 corner;
    float width;
} stills[ZOE_LESSON_COUNT] = {
    {1, {40, 130}, 400}, {4.5f, {180, 122}, 258}, {1, {384, 92}, 290},  {0.5f, {16, 110}, 380},
    {3, {30, 120}, 310}, {18.6f, {340, 92}, 284}, {14, {14, 120}, 344}, {15, {376, 110}, 330},
    {4, {160, 62}, 380}, {15, {490, 100}, 450},
};

typedef struct menu {
    uint32_t still_count;
    zoe_picture pictures[ZOE_LESSON_COUNT];
} menu;

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    (void)state;
    (void)error;
    stage->no_timeline = true;
    if (!stage->settings.interactive)
        return true;
    stage->subtitle = "Click a lesson or press its number; Esc comes back here";
    /* The stills keep the built-in character, so this is the only sign of a dropped file. */
    if (stage->settings.model)
        stage->subtitle = zoe_arena_text(
            &stage->arena, zoe_stage_format(stage, "%s. The lessons will use %s", stage->subtitle,
                                            stage->settings.model_name));
    return true;
}

static bool take_still(zoe_stage *stage, menu *self, zoe_error *error)
{
    const uint32_t i = self->still_count;
    const float zoom = STILL_WIDTH / stills[i].width;
    const zoe_picture whole = zoe_picture_create(&stage->frame, (int32_t)(ZOE_STAGE_WIDTH * zoom),
                                                 (int32_t)(ZOE_STAGE_HEIGHT * zoom));
    self->pictures[i] = zoe_picture_create(&stage->arena, STILL_WIDTH, STILL_HEIGHT);
    if (!whole.pixels || !self->pictures[i].pixels)
        return zoe_fail_memory(error);
    const zoe_show_settings settings = {.seconds = stills[i].seconds,
                                        .simd = stage->settings.simd,
                                        .workers = stage->settings.workers,
                                        .allocator = stage->settings.allocator};
    zoe_show *show = zoe_show_create(zoe_lessons[i], &settings, error);
    const bool ok = show && zoe_show_draw(show, &whole, error);
    zoe_show_destroy(show);
    if (!ok)
        return false;

    const zoe_picture part =
        zoe_picture_crop(&whole, (int32_t)(stills[i].corner.x * zoom),
                         (int32_t)(stills[i].corner.y * zoom), STILL_WIDTH, STILL_HEIGHT);
    for (int32_t y = 0; y < STILL_HEIGHT; y++)
        memcpy(zoe_picture_row(&self->pictures[i], y), zoe_picture_row(&part, y),
               self->pictures[i].pitch);
    self->still_count++;
    return true;
}

static void draw_card(zoe_stage *stage, const menu *self, uint32_t i)
{
    const zoe_canvas *canvas = &stage->canvas;
    const zoe_rect card = zoe_rect_cell(stage->content, COLUMNS, ROWS, ZOE_GAP, i);
    const zoe_color color = i < ZOE_TECHNIQUE_COUNT ? zoe_techniques[i].color : ZOE_INK;
    const char digit = (char)('0' + (i + 1) % 10);
    zoe_rect rest = zoe_draw_card(canvas, card, zoe_lessons[i]->title, NULL, color);
    const float room = zoe_max(rest.height - 3 * zoe_line_height(ZOE_NOTE_PEN) - 9, 0);
    const zoe_rect frame =
        zoe_cut_top(&rest, zoe_min(room, rest.width * STILL_HEIGHT / STILL_WIDTH));
    const int32_t rows = (int32_t)(STILL_WIDTH * frame.height / frame.width);
    const zoe_image still = {STILL_WIDTH, STILL_HEIGHT, self->pictures[i].pixels};
    zoe_draw_box(canvas, frame, 0, ZOE_SKY);
    if (i < self->still_count)
        zoe_draw_image(canvas, frame, &still, (zoe_area){0, 0, STILL_WIDTH, rows});
    if (stage->settings.interactive)
        zoe_draw_label(stage, frame, 0, 0, ZOE_INK, zoe_stage_format(stage, "%c", digit));
    zoe_draw_paragraph(canvas, zoe_rect_inset(rest, 8, 4), ZOE_NOTE_PEN, zoe_lessons[i]->summary);

    const bool pointed_at = zoe_rect_contains(card, stage->pointer);
    if (pointed_at)
        zoe_draw_outline(canvas, card, ZOE_RADIUS, 2, ZOE_ACCENT);
    if ((pointed_at && stage->clicked) || stage->key == digit)
        zoe_stage_open(stage, zoe_lessons[i]);
}

/* In a window the stills appear one to a frame, so that the menu is there at once. */
static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    menu *self = state;
    const uint32_t due = stage->settings.interactive ? self->still_count + 1 : ZOE_LESSON_COUNT;
    while (self->still_count < ZOE_MIN(due, ZOE_LESSON_COUNT))
        if (!take_still(stage, self, error))
            return false;
    stage->busy = self->still_count < ZOE_LESSON_COUNT;
    for (uint32_t i = 0; i < ZOE_LESSON_COUNT; i++)
        draw_card(stage, self, i);
    return true;
}

const zoe_show_kind zoe_lesson_menu = {
    "menu",       "Lessons", "How games have animated characters, one idea at a time",
    sizeof(menu), create,    draw};

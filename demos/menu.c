/* The menu: a column for each subject, and a card for each lesson with a thumbnail that the lesson
 * itself draws. */
#include "demos/demos.h"

#include "demos/lessons/common.h"
#include "viewer/host.h"

enum { MOST_ROWS = 7, THUMBNAIL_WIDTH = 360, THUMBNAIL_HEIGHT = 270 };

/* The lessons that the keys 0 to 9 open. */
static const zoe_show_kind *const by_digit[10] = {
    &zoe_eras_lesson,  &zoe_sprites_lesson,  &zoe_rigid_lesson,    &zoe_vertex_lesson,
    &zoe_morph_lesson, &zoe_skinning_lesson, &zoe_bindpose_lesson, &zoe_blending_lesson,
    &zoe_ik_lesson,    &zoe_crowd_lesson};

typedef struct entry {
    const zoe_show_kind *kind;
    uint32_t column, row;
    zoe_picture thumbnail;
} entry;

typedef struct menu {
    entry entries[ZOE_LESSON_COUNT];
    uint32_t column_count, row_count, thumbnail_count;
    uint32_t selected; /* by the arrow keys, counted from 1; or 0 */
} menu;

/* Subjects come in the order of their first lessons. A long subject takes a second column. */
static void arrange(menu *self)
{
    bool placed[ZOE_LESSON_COUNT] = {0};
    uint32_t count = 0;
    for (uint32_t first = 0; first < ZOE_LESSON_COUNT; first++)
        for (uint32_t i = first, row = 0; i < ZOE_LESSON_COUNT; i++) {
            if (placed[i] || zoe_lessons[i]->subject != zoe_lessons[first]->subject)
                continue;
            placed[i] = true;
            self->column_count += row == 0;
            self->entries[count++] = (entry){zoe_lessons[i], self->column_count - 1, row};
            self->row_count = ZOE_MAX(self->row_count, row + 1);
            row = (row + 1) % MOST_ROWS;
        }
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    (void)error;
    arrange(state);
    stage->no_timeline = true;
    if (!stage->settings.interactive)
        return true;
    if (!stage->settings.hosted)
        stage->subtitle = "Click a lesson or press its number; Esc comes back here";
    /* The thumbnails show the built-in character, so this is the only sign of a dropped file. */
    if (stage->settings.model)
        stage->subtitle = zoe_arena_text(
            &stage->arena, zoe_stage_format(stage, "%s. The lessons will use %s", stage->subtitle,
                                            stage->settings.model_name));
    return true;
}

static zoe_surface thumbnail_surface(void *user, uint32_t index, const zoe_panel *panel)
{
    (void)panel;
    const entry *item = user;
    return index == item->kind->thumbnail_panel ? (zoe_surface){item->thumbnail, 1}
                                                : (zoe_surface){0};
}

static bool draw_thumbnail(zoe_stage *stage, entry *item, zoe_error *error)
{
    item->thumbnail = zoe_picture_create(&stage->arena, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
    if (!item->thumbnail.pixels)
        return zoe_fail_memory(error);
    const zoe_show_settings settings = {.seconds = item->kind->thumbnail_seconds,
                                        .simd = stage->settings.simd,
                                        .workers = stage->settings.workers,
                                        .allocator = stage->settings.allocator,
                                        .hosted = true};
    zoe_page page;
    zoe_show *show = zoe_show_create(item->kind, &settings, error);
    const bool ok = show && zoe_show_draw_panels(show, thumbnail_surface, item, &page, error);
    zoe_show_destroy(show);
    return ok;
}

static void draw_card(zoe_stage *stage, const menu *self, uint32_t i)
{
    const entry *item = &self->entries[i];
    const char *heading = item->kind->title;
    for (int digit = 0; digit < 10 && stage->settings.interactive; digit++) {
        if (by_digit[digit] == item->kind && !stage->settings.hosted)
            heading = zoe_stage_format(stage, "%d  %s", digit, heading);
        if (by_digit[digit] == item->kind && stage->key == '0' + digit)
            zoe_stage_open(stage, item->kind);
    }
    zoe_rect grid = stage->content;
    zoe_cut_top(&grid, ZOE_GROUP_HEIGHT);
    const zoe_rect card = zoe_rect_cell(grid, self->column_count, self->row_count, 5,
                                        item->row * self->column_count + item->column);
    const zoe_rect rect = zoe_stage_panel(
        stage, &(zoe_panel){card, heading, item->kind->summary, .group = item->kind->subject,
                            .layout = ZOE_PANEL_THUMBNAIL, .selected = self->selected == i + 1,
                            .opens = item->kind});
    zoe_draw_box(&stage->canvas, rect, 0, ZOE_SKY);
    if (i >= self->thumbnail_count)
        return;
    /* The middle of the thumbnail, in the shape of the rectangle. */
    const float zoom = zoe_min(THUMBNAIL_WIDTH / rect.width, THUMBNAIL_HEIGHT / rect.height);
    const int32_t left = (int32_t)(THUMBNAIL_WIDTH - zoom * rect.width) / 2;
    const int32_t top = (int32_t)(THUMBNAIL_HEIGHT - zoom * rect.height) / 2;
    const zoe_image image = {THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT, item->thumbnail.pixels};
    zoe_draw_image(&stage->canvas, rect, &image,
                   (zoe_area){left, top, THUMBNAIL_WIDTH - left, THUMBNAIL_HEIGHT - top});
}

static void follow_keys(zoe_stage *stage, menu *self)
{
    if (stage->key == ZOE_KEY_DOWN || stage->key == ZOE_KEY_RIGHT)
        self->selected = self->selected % ZOE_LESSON_COUNT + 1;
    else if (stage->key == ZOE_KEY_UP || stage->key == ZOE_KEY_LEFT)
        self->selected = self->selected > 1 ? self->selected - 1 : ZOE_LESSON_COUNT;
    else if (stage->key == ZOE_KEY_ENTER && self->selected)
        zoe_stage_open(stage, self->entries[self->selected - 1].kind);
}

/* An interactive menu draws one thumbnail in each frame, so that it appears at once. */
static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    menu *self = state;
    const uint32_t due = stage->settings.interactive ? self->thumbnail_count + 1 : ZOE_LESSON_COUNT;
    for (; self->thumbnail_count < ZOE_MIN(due, ZOE_LESSON_COUNT); self->thumbnail_count++)
        if (!draw_thumbnail(stage, &self->entries[self->thumbnail_count], error))
            return false;
    stage->busy = self->thumbnail_count < ZOE_LESSON_COUNT;
    follow_keys(stage, self);
    for (uint32_t i = 0; i < ZOE_LESSON_COUNT; i++)
        draw_card(stage, self, i);
    return true;
}

const zoe_show_kind zoe_lesson_menu = {
    "menu",       "Lessons", "How games have animated characters, one idea at a time",
    sizeof(menu), create,    draw};

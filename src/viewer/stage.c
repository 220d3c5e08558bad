/* Creates, draws and destroys one show: its memory, its clock and the order of a frame. */
#include "viewer/viewer_internal.h"

#include "assets/character.h"
#include "bake/prepare/prepare.h"
#include "doctor/doctor.h"

#include <stdarg.h>
#include <stdio.h>

const zoe_model *zoe_stage_keep(zoe_stage *stage, zoe_model *model)
{
    zoe_viewer *viewer = zoe_viewer_of(stage);
    if (!model)
        return NULL;
    zoe_model **kept =
        zoe_arena_append(&stage->arena, viewer->kept, viewer->kept_count, sizeof *kept);
    if (!kept) {
        zoe_model_destroy(model);
        return NULL;
    }
    viewer->kept = kept;
    kept[viewer->kept_count++] = model;
    return model;
}

void zoe_stage_open(zoe_stage *stage, const zoe_show_kind *kind)
{
    zoe_viewer_of(stage)->next_kind = kind;
}

const char *zoe_stage_format(zoe_stage *stage, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *copy = zoe_arena_text(&stage->frame, text);
    return copy ? copy : "";
}

const char *zoe_readable_name(zoe_stage *stage, const char *name, const char *noun, uint32_t number)
{
    if (*name && (stage->settings.hosted || zoe_can_draw_text(name)))
        return name;
    const char *label = zoe_stage_format(stage, "%s %u%s%s", noun, number, *name ? " " : "", name);
    return zoe_arena_text(&stage->arena, label);
}

uint32_t zoe_stage_look_number(const zoe_stage *stage)
{
    const zoe_look *preset = zoe_look_find(stage->settings.look->name);
    return preset ? (uint32_t)(preset - zoe_looks) : 0;
}

const zoe_look *zoe_stage_look(const zoe_stage *stage, uint32_t number)
{
    return number == zoe_stage_look_number(stage) ? stage->settings.look : &zoe_looks[number];
}

void zoe_stage_check_rig(zoe_stage *stage, const zoe_error *error)
{
    static const char advice[] = "This rig's bind pose looks broken. `zoetrope doctor` on the same "
                                 "file says why, and can write a repair.";
    zoe_viewer *viewer = zoe_viewer_of(stage);
    if (!stage->settings.model || !zoe_doctor_is_needed(stage->model, stage->settings.allocator))
        return;
    snprintf(viewer->notice, sizeof viewer->notice, "%s", advice);
    zoe_warn(error, "the rig's bind pose looks broken: try `zoetrope doctor` on this file");
}

float zoe_wrap_seconds(double seconds, float period)
{
    if (!(period > 0))
        return 0;
    if (seconds < 0 || seconds > period)
        seconds -= floor(seconds / period) * period;
    return zoe_clamp((float)seconds, 0, period);
}

float zoe_stage_clip_seconds(const zoe_stage *stage, const zoe_model *model, uint32_t clip)
{
    if (clip >= model->clip_count || !(stage->loop_seconds > 0))
        return 0;
    const float duration = model->clips[clip].duration_seconds;
    const float repeats = zoe_max(floorf(stage->loop_seconds / duration + 0.5f), 1);
    return zoe_wrap_seconds(stage->seconds * (repeats * duration / stage->loop_seconds), duration);
}

float zoe_viewer_cycle(const zoe_viewer *viewer)
{
    return viewer->stage.cycle_seconds > 0 ? viewer->stage.cycle_seconds
                                           : viewer->stage.loop_seconds;
}

/* A failed allocation fails the call, whether or not the show noticed it. */
static bool finish(zoe_stage *stage, bool ok, zoe_error *error)
{
    const bool short_of_memory = stage->arena.failed || stage->frame.failed;
    return short_of_memory ? zoe_fail_memory(error) : ok;
}

/* Returns false when out of memory. */
static bool find_travel(zoe_stage *stage, bool *travels)
{
    const uint32_t count = stage->model->clip_count;
    zoe_root_path *paths = ZOE_NEW(&stage->frame, zoe_root_path, count);
    if (!paths || !zoe_root_paths_find(paths, stage->model, NULL, count, ZOE_TRAVEL, &stage->frame))
        return false;
    for (uint32_t i = 0; i < count; i++)
        *travels |= paths[i].count > 0;
    return true;
}

/* A lesson frames the character once, so it gets a copy whose clips stay on the spot. A model that
 * cannot be prepared is shown as it is. */
static bool keep_in_place(zoe_stage *stage, zoe_error *error)
{
    bool travels = false;
    if (!find_travel(stage, &travels))
        return zoe_fail_memory(error);
    if (!travels)
        return true;
    zoe_error failure = {0};
    const zoe_preparation in_place = {1, &(zoe_edit){ZOE_EDIT_IN_PLACE, ""}};
    const zoe_prepare_options options = {.allocator = stage->settings.allocator};
    const zoe_model *copy =
        zoe_stage_keep(stage, zoe_prepare(stage->model, &in_place, &options, &failure));
    stage->model = copy ? copy : stage->model;
    return failure.cause != ZOE_NO_MEMORY || zoe_fail_memory(error);
}

static bool set_up(zoe_viewer *viewer, zoe_error *error)
{
    zoe_stage *stage = &viewer->stage;
    zoe_show_settings *settings = &stage->settings;
    snprintf(viewer->model_name, sizeof viewer->model_name, "%s",
             settings->model_name ? settings->model_name : "");
    settings->model_name = viewer->model_name;
    if (!settings->look)
        settings->look = &zoe_looks[0];
    stage->look = settings->look;
    stage->subtitle = viewer->kind->summary;
    viewer->pointer = ZOE_NOWHERE;
    viewer->pointed_panel = ZOE_NONE;
    stage->orbit = (zoe_orbit){25 * ZOE_DEGREE, 12 * ZOE_DEGREE, 1};
    stage->size = (zoe_size){ZOE_STAGE_WIDTH, ZOE_STAGE_HEIGHT};
    stage->film_rate = 25;
    viewer->clock = settings->seconds;

    stage->frame = zoe_arena_create(settings->allocator);
    stage->renderer = zoe_renderer_create(settings->allocator, settings->workers, settings->simd);
    stage->canvas.glyphs = zoe_glyph_cache_create(&stage->arena);
    viewer->state = zoe_arena_zeroed(&stage->arena, 1, viewer->kind->state_size);
    if (!stage->renderer || stage->arena.failed)
        return zoe_fail_memory(error);
    stage->model = settings->model
                       ? settings->model
                       : zoe_stage_keep(stage, zoe_character_create(settings->allocator, error));
    if (settings->model && viewer->kind->subject && !keep_in_place(stage, error))
        return false;
    if (!finish(stage, stage->model && viewer->kind->create(stage, viewer->state, error), error))
        return false;

    viewer->home = stage->orbit;
    viewer->has_caption = stage->caption != NULL;
    if (settings->width > 0 && settings->height > 0)
        stage->size = (zoe_size){settings->width, settings->height};
    return true;
}

zoe_viewer *zoe_viewer_create(const zoe_show_kind *kind, const zoe_show_settings *settings,
                              zoe_error *error)
{
    zoe_arena arena = zoe_arena_create(settings->allocator);
    zoe_viewer *viewer = ZOE_NEW(&arena, zoe_viewer, 1);
    if (!viewer) {
        (void)zoe_fail_memory(error);
        return NULL;
    }
    viewer->kind = kind;
    viewer->stage.settings = *settings;
    viewer->stage.arena = arena;
    if (set_up(viewer, error))
        return viewer;
    zoe_viewer_destroy(viewer);
    return NULL;
}

void zoe_viewer_destroy(zoe_viewer *viewer)
{
    if (!viewer)
        return;
    if (viewer->state && viewer->kind->destroy)
        viewer->kind->destroy(viewer->state);
    while (viewer->kept_count)
        zoe_model_destroy(viewer->kept[--viewer->kept_count]);
    zoe_renderer_destroy(viewer->stage.renderer);
    zoe_arena_destroy(&viewer->stage.frame);
    zoe_arena arena = viewer->stage.arena;
    zoe_arena_destroy(&arena);
}

static void follow_scripts(zoe_viewer *viewer)
{
    zoe_stage *stage = &viewer->stage;
    stage->seconds = zoe_wrap_seconds(viewer->clock, stage->loop_seconds);
    if (!viewer->controls_touched)
        for (uint32_t i = 0; i < viewer->control_count; i++)
            zoe_control_follow_script(&viewer->controls[i], stage->seconds, stage->loop_seconds);
    if (!viewer->orbit_touched) {
        const float turn =
            stage->loop_seconds > 0 ? 2 * ZOE_PI * stage->seconds / stage->loop_seconds : 0;
        stage->orbit = viewer->home;
        stage->orbit.yaw_radians -= stage->sway_radians * zoe_sin(turn);
    }
}

static bool draw_content(zoe_viewer *viewer, zoe_error *error)
{
    zoe_stage *stage = &viewer->stage;
    zoe_arena_reset(&stage->frame);
    viewer->hotspot_count = viewer->panel_count = 0;
    viewer->tooltip = NULL;
    stage->busy = viewer->waiting = viewer->holding_fade = false;
    stage->pointer = viewer->in_panels ? ZOE_NOWHERE : viewer->pointer;
    follow_scripts(viewer);
    const bool ok = finish(stage, viewer->kind->draw(stage, viewer->state, error), error);
    /* A show handles a click while it draws, so the full result is only in the next frame. */
    stage->busy |= stage->clicked || stage->key;
    stage->clicked = viewer->jumped = false;
    stage->key = 0;
    return ok;
}

bool zoe_viewer_draw(zoe_viewer *viewer, const zoe_picture *picture, zoe_error *error)
{
    zoe_stage *stage = &viewer->stage;
    zoe_canvas *canvas = &stage->canvas;
    const float width = (float)picture->width, height = (float)picture->height;
    canvas->picture = *picture;
    canvas->clip = (zoe_area){0, 0, picture->width, picture->height};
    canvas->scale = zoe_min(width / ZOE_STAGE_WIDTH, height / ZOE_STAGE_HEIGHT);
    const zoe_rect whole = {0, 0, width / canvas->scale, height / canvas->scale};

    viewer->in_panels = false;
    zoe_draw_box(canvas, whole, 0, ZOE_BACKDROP);
    stage->content = stage->bare ? whole : zoe_frame_lay_out(viewer, whole);
    const bool ok = draw_content(viewer, error);
    if (ok && !stage->bare) {
        zoe_cards_finish(viewer);
        zoe_frame_draw(viewer, whole);
    }
    return finish(stage, ok, error);
}

bool zoe_viewer_draw_panels(zoe_viewer *viewer, zoe_page *page, zoe_error *error)
{
    zoe_stage *stage = &viewer->stage;
    viewer->in_panels = true;
    stage->canvas = (zoe_canvas){.scale = 1, .glyphs = stage->canvas.glyphs};
    stage->content = zoe_frame_lay_out(viewer, (zoe_rect){0, 0, ZOE_STAGE_WIDTH, ZOE_STAGE_HEIGHT});
    viewer->sidebar.rect = viewer->drawer.rect = (zoe_rect){0};
    if (!draw_content(viewer, error))
        return false;
    const float cycle = stage->no_timeline ? 0 : zoe_viewer_cycle(viewer);
    *page = (zoe_page){.kind = viewer->kind,
                       .subtitle = stage->subtitle,
                       .caption = stage->caption,
                       .help = stage->help,
                       .message = viewer->notice[0] ? viewer->notice : NULL,
                       .control_count = viewer->control_count,
                       .panel_count = viewer->panel_count,
                       .controls = viewer->controls,
                       .panels = viewer->panels,
                       .seconds = zoe_wrap_seconds(viewer->clock, cycle),
                       .timeline_seconds = cycle,
                       .loop_position = stage->seconds,
                       .speed = ldexpf(1, viewer->speed),
                       .paused = viewer->paused,
                       .scripted = !viewer->controls_touched,
                       .busy = stage->busy};
    for (uint32_t i = 0; i < viewer->control_count; i++)
        if (viewer->controls[i].step_seconds)
            page->steps = &viewer->controls[i];
    return true;
}

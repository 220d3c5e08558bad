/* The host's handle. The viewer behind it is replaced when a menu opens a lesson or a model is
 * dropped. The old viewer is destroyed only after the new one has been created. */
#include "viewer/viewer_internal.h"

#include "core/clock.h"

#include <stdio.h>

struct zoe_show {
    zoe_viewer *viewer;
    const zoe_show_kind *first_kind;
    zoe_model *adopted;
};

zoe_show *zoe_show_create(const zoe_show_kind *kind, const zoe_show_settings *settings,
                          zoe_error *error)
{
    zoe_show_settings filled = *settings;
    if (!filled.allocator)
        filled.allocator = &zoe_heap;
    zoe_viewer *viewer = zoe_viewer_create(kind, &filled, error);
    if (!viewer)
        return NULL;
    zoe_show *show = filled.allocator->allocate(filled.allocator->user, sizeof *show);
    if (!show) {
        zoe_viewer_destroy(viewer);
        (void)zoe_fail_memory(error);
        return NULL;
    }
    *show = (zoe_show){viewer, kind};
    if (!settings->state || zoe_show_restore(show, settings->state, error))
        return show;
    zoe_show_destroy(show);
    return NULL;
}

void zoe_show_destroy(zoe_show *show)
{
    if (!show)
        return;
    const zoe_allocator *allocator = show->viewer->stage.settings.allocator;
    zoe_viewer_destroy(show->viewer);
    zoe_model_destroy(show->adopted);
    allocator->release(allocator->user, show);
}

static bool restart(zoe_show *show, const zoe_show_kind *kind, const zoe_show_settings *settings,
                    zoe_error *error)
{
    zoe_viewer *viewer = zoe_viewer_create(kind, settings, error);
    if (!viewer)
        return false;
    viewer->has_menu = kind != show->first_kind;
    zoe_viewer_destroy(show->viewer);
    show->viewer = viewer;
    return true;
}

bool zoe_show_adopt_model(zoe_show *show, zoe_model *model, const char *name, zoe_error *error)
{
    zoe_show_settings settings = show->viewer->stage.settings;
    settings.model = model;
    settings.model_name = name;
    /* These named things in the old model. */
    settings.has_clip = false;
    settings.layer_count = 0;
    settings.seconds = 0;
    settings.weight_node = ZOE_NONE;
    const bool ok = restart(show, show->viewer->kind, &settings, error);
    zoe_model_destroy(ok ? show->adopted : model);
    if (ok)
        show->adopted = model;
    return ok;
}

/* If the lesson refuses the model, the menu stays open and shows the reason. */
static void switch_to(zoe_show *show, const zoe_show_kind *kind)
{
    zoe_error error = {0};
    show->viewer->next_kind = NULL;
    if (!restart(show, kind, &show->viewer->stage.settings, &error))
        zoe_show_notify(show, error.message);
}

zoe_size zoe_show_size(const zoe_show *show)
{
    return show->viewer->stage.size;
}

float zoe_show_loop_seconds(const zoe_show *show)
{
    return show->viewer->stage.loop_seconds;
}

float zoe_show_film_rate(const zoe_show *show)
{
    return show->viewer->stage.film_rate;
}

const char *zoe_show_name(const zoe_show *show)
{
    return show->viewer->kind->name;
}

void zoe_show_seek(zoe_show *show, float seconds)
{
    show->viewer->clock = (double)show->viewer->stage.settings.seconds + seconds;
}

void zoe_show_advance(zoe_show *show, float seconds)
{
    zoe_viewer *viewer = show->viewer;
    /* After a stall, such as a bake or a hidden window, carry on from where we were. */
    seconds = zoe_clamp(seconds, 0, 0.1f);
    if (!viewer->paused && !viewer->waiting && !viewer->holding_fade)
        viewer->clock += ldexpf(seconds, viewer->speed);
}

/* Returns the time at which the frame began. */
static double begin_frame(zoe_show *show)
{
    if (show->viewer->next_kind)
        switch_to(show, show->viewer->next_kind);
    return zoe_clock_seconds();
}

static void end_frame(zoe_stage *stage, double start)
{
    stage->draw_seconds = stage->settings.timed ? (float)(zoe_clock_seconds() - start) : 0;
}

bool zoe_show_draw(zoe_show *show, const zoe_picture *picture, zoe_error *error)
{
    const double start = begin_frame(show);
    const bool ok = zoe_viewer_draw(show->viewer, picture, error);
    end_frame(&show->viewer->stage, start);
    return ok;
}

bool zoe_show_draw_panels(zoe_show *show, zoe_surface_source *source, void *user, zoe_page *page,
                          zoe_error *error)
{
    const double start = begin_frame(show);
    show->viewer->surface_source = source;
    show->viewer->surface_user = user;
    const bool ok = zoe_viewer_draw_panels(show->viewer, page, error);
    end_frame(&show->viewer->stage, start);
    return ok;
}

void zoe_show_point(zoe_show *show, uint32_t panel, const zoe_event *event)
{
    zoe_viewer *viewer = show->viewer;
    if (!viewer->in_panels || panel >= viewer->panel_count || event->kind == ZOE_KEY)
        return;
    viewer->pointed_panel = panel;
    zoe_viewer_handle(viewer, event, viewer->panel_scales[panel]);
}

void zoe_show_activate(zoe_show *show, uint32_t panel)
{
    zoe_viewer_activate(show->viewer, panel);
}

bool zoe_show_set(zoe_show *show, const char *name, const char *value, zoe_error *error)
{
    return zoe_viewer_set_named(show->viewer, name, value, error);
}

size_t zoe_show_save(const zoe_show *show, char *text, size_t capacity)
{
    return zoe_viewer_save(show->viewer, text, capacity);
}

bool zoe_show_restore(zoe_show *show, const char *text, zoe_error *error)
{
    return zoe_viewer_restore(show->viewer, text, error);
}

bool zoe_show_handle(zoe_show *show, const zoe_event *event)
{
    const bool used = zoe_viewer_handle(show->viewer, event, show->viewer->stage.canvas.scale);
    if (show->viewer->leaving)
        show->viewer->next_kind = show->first_kind;
    show->viewer->leaving = false;
    return used;
}

bool zoe_show_is_idle(const zoe_show *show)
{
    const zoe_viewer *viewer = show->viewer;
    const bool still = viewer->paused || !(viewer->stage.loop_seconds > 0);
    return still && !viewer->stage.busy && !viewer->next_kind;
}

void zoe_show_notify(zoe_show *show, const char *message)
{
    snprintf(show->viewer->notice, sizeof show->viewer->notice, "%s", message);
}

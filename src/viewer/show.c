/* The host's handle. It outlives the stage behind it, which is replaced when a menu opens a lesson
 * or a model is dropped; the old one goes only once the new one stands. */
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
    return show;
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

/* A lesson that cannot be had, say with this model, is no reason to close its menu. */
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
    if (!viewer->paused && !viewer->waiting)
        viewer->clock += ldexpf(seconds, viewer->speed);
}

bool zoe_show_draw(zoe_show *show, const zoe_picture *picture, zoe_error *error)
{
    if (show->viewer->next_kind)
        switch_to(show, show->viewer->next_kind);
    zoe_stage *stage = &show->viewer->stage;
    const double start = zoe_clock_seconds();
    const bool ok = zoe_viewer_draw(show->viewer, picture, error);
    stage->draw_seconds = stage->settings.timed ? (float)(zoe_clock_seconds() - start) : 0;
    return ok;
}

bool zoe_show_handle(zoe_show *show, const zoe_event *event)
{
    const bool used = zoe_viewer_handle(show->viewer, event);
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

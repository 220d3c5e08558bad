/* show.wasm and lessons.wasm play one show for page/show-worker.js. They read only packs.
 * A function that returns false or NULL has failed, and host_message() then says why. */
#include "web/web.h"

#include "bake/choices.h"
#include "formats/pack/pack.h"
#include "viewer/stage.h"

#include <stdlib.h>

#define MOST_SURFACE_SIDE 4096

IMPORTED(void, report_progress, float done);

typedef struct host {
    zoe_show *show;
    zoe_model *model; /* NULL for the built-in character */
    zoe_bake_options bake;
    zoe_color_list palette;
    zoe_error error;
    zoe_page page;
    zoe_arena frame; /* the pixels and the text of the last frame */
    zoe_surface surfaces[ZOE_MAX_PANELS];
} host;

EXPORTED(host *, host_create, void)
{
    host *self = calloc(1, sizeof *self);
    if (self)
        self->frame = zoe_arena_create(&zoe_heap);
    return self;
}

EXPORTED(const char *, host_message, const host *self)
{
    return self->error.message;
}

static const char *text_of(host *self, zoe_buffer *out)
{
    zoe_buffer_u8(out, 0);
    return !out->failed || zoe_fail_memory(&self->error) ? (const char *)out->data : NULL;
}

EXPORTED(const char *, host_shows, host *self)
{
    zoe_buffer out = {&self->frame};
    zoe_describe_shows(&out);
    return text_of(self, &out);
}

/* ---- Opening a show: close, then give the model and the choices, then open ---- */

EXPORTED(void, host_close, host *self)
{
    zoe_show_destroy(self->show);
    zoe_model_destroy(self->model);
    self->show = NULL;
    self->model = NULL;
    self->bake = (zoe_bake_options){0};
}

EXPORTED(bool, host_use_pack, host *self, const void *bytes, size_t size)
{
    self->model = zoe_pack_load((zoe_bytes){bytes, size}, &zoe_heap, &self->error);
    return self->model != NULL;
}

/* Flags that are not choices of the bakers do not concern a show, and are ignored. */
EXPORTED(bool, host_choose, host *self, const char *flag, const char *value)
{
    const zoe_choice *choice = zoe_choice_named(flag);
    return !choice || choice->kind == ZOE_CHOICE_FILE || choice->export_only ||
           zoe_choice_read(choice, &self->bake.choices, value, &self->error);
}

/* The list was read by tool.wasm, which has the same layout of memory. */
EXPORTED(void, host_use_palette, host *self, const zoe_color_list *palette)
{
    self->palette = *palette;
    self->bake.choices.palette = &self->palette;
}

static void on_progress(void *user, float done)
{
    (void)user;
    report_progress(done);
}

EXPORTED(bool, host_open, host *self, const char *name, const char *model_name, bool timed)
{
    const zoe_show_kind *kind = zoe_web_show_named(name, &self->error);
    const zoe_show_settings settings = {.model = self->model,
                                        .model_name = model_name,
                                        .bake = &self->bake,
                                        .simd = zoe_simd_best(),
                                        .interactive = true,
                                        .hosted = true,
                                        .timed = timed,
                                        .on_progress = on_progress};
    self->show = kind ? zoe_show_create(kind, &settings, &self->error) : NULL;
    return self->show != NULL;
}

/* ---- Input ---- */

EXPORTED(bool, host_restore, host *self, const char *state)
{
    return zoe_show_restore(self->show, state, &self->error);
}

EXPORTED(bool, host_set, host *self, const char *name, const char *value)
{
    return zoe_show_set(self->show, name, value, &self->error);
}

EXPORTED(void, host_point, host *self, uint32_t panel, zoe_event_kind kind, float x, float y,
         float notches)
{
    zoe_show_point(self->show, panel, &(zoe_event){kind, {x, y}, notches});
}

EXPORTED(void, host_press, host *self, int key, bool shift)
{
    zoe_show_handle(self->show, &(zoe_event){ZOE_KEY, .key = key, .shift = shift});
}

EXPORTED(void, host_activate, host *self, uint32_t panel)
{
    zoe_show_activate(self->show, panel);
}

/* ---- A frame: begin, make the surfaces, then draw ---- */

EXPORTED(void, host_begin_frame, host *self, float elapsed_seconds)
{
    zoe_arena_reset(&self->frame);
    for (uint32_t i = 0; i < ZOE_MAX_PANELS; i++)
        self->surfaces[i] = (zoe_surface){0};
    zoe_show_advance(self->show, elapsed_seconds);
}

/* Returns the pixels, or NULL if this panel will have no picture. */
EXPORTED(const void *, host_surface, host *self, uint32_t panel, int32_t width, int32_t height,
         float scale)
{
    if (panel >= ZOE_MAX_PANELS || ZOE_MIN(width, height) < 1 ||
        ZOE_MAX(width, height) > MOST_SURFACE_SIDE)
        return NULL;
    self->surfaces[panel] = (zoe_surface){zoe_picture_create(&self->frame, width, height), scale};
    return self->surfaces[panel].picture.pixels;
}

static zoe_surface surface_for(void *user, uint32_t index, const zoe_panel *panel)
{
    (void)panel;
    const host *self = user;
    return self->surfaces[index];
}

/* Returns the page as JSON. A message is in it only once. */
EXPORTED(const char *, host_draw, host *self)
{
    if (!zoe_show_draw_panels(self->show, surface_for, self, &self->page, &self->error))
        return NULL;
    const size_t capacity = zoe_show_save(self->show, NULL, 0) + 1;
    char *state = ZOE_TAKE(&self->frame, char, capacity);
    if (state)
        zoe_show_save(self->show, state, capacity);
    zoe_buffer out = {&self->frame};
    zoe_describe_page(&out, &self->page, state, zoe_show_is_idle(self->show));
    zoe_show_notify(self->show, "");
    return text_of(self, &out);
}

/* Call this after a frame. */
EXPORTED(const char *, host_controls, host *self)
{
    zoe_buffer out = {&self->frame};
    zoe_describe_controls(&out, &self->page);
    return text_of(self, &out);
}

/* The browser's host, compiled to WebAssembly. zoetrope.js passes time and events in and copies
 * pixels out; everything between is the code that the desktop runs. */
#include "demos/demos.h"
#include "formats/pack/pack.h"

#include <stdlib.h>
#include <string.h>

/* Declares a function that the script calls, and begins its definition. */
#ifdef __wasm__
#define EXPORTED(result, name, ...)                                                                \
    __attribute__((export_name(#name))) result name(__VA_ARGS__);                                  \
    result name(__VA_ARGS__)
#else
#define EXPORTED(result, name, ...)                                                                \
    result name(__VA_ARGS__);                                                                      \
    result name(__VA_ARGS__)
#endif

typedef struct page {
    zoe_show *show;
    zoe_model *model; /* the last that was dropped, or NULL */
    char model_name[256];
    bool timed;
    zoe_arena pixels;
    zoe_error error;
} page;

/* The two main shows, the menu, then the lessons; NULL after the last. */
static const zoe_show_kind *kind_at(uint32_t index)
{
    const zoe_show_kind *const first[] = {&zoe_compare_show, &zoe_view_show, &zoe_lesson_menu};
    if (index < ZOE_COUNT(first))
        return first[index];
    index -= (uint32_t)ZOE_COUNT(first);
    return index < ZOE_LESSON_COUNT ? zoe_lessons[index] : NULL;
}

EXPORTED(const char *, show_name, uint32_t index)
{
    return kind_at(index) ? kind_at(index)->name : NULL;
}

EXPORTED(const char *, show_summary, uint32_t index)
{
    return kind_at(index)->summary;
}

EXPORTED(page *, page_create, bool timed)
{
    page *self = calloc(1, sizeof *self);
    if (self) {
        self->timed = timed;
        self->pixels = zoe_arena_create(&zoe_heap);
    }
    return self;
}

/* Why the last call failed. */
EXPORTED(const char *, page_message, const page *self)
{
    return self->error.message;
}

static bool replace_show(page *self, uint32_t index, const zoe_model *model, const char *name)
{
    const zoe_show_settings settings = {.model = model,
                                        .model_name = name,
                                        .simd = zoe_simd_best(),
                                        .interactive = true,
                                        .timed = self->timed};
    zoe_show *show = zoe_show_create(kind_at(index), &settings, &self->error);
    if (!show) {
        if (self->show)
            zoe_show_notify(self->show, self->error.message);
        return false;
    }
    zoe_show_destroy(self->show);
    self->show = show;
    return true;
}

EXPORTED(bool, page_open, page *self, uint32_t index)
{
    return replace_show(self, index, self->model, self->model_name);
}

/* The page keeps the model, not the show, so that it stays from one lesson to the next. */
EXPORTED(bool, page_drop, page *self, uint32_t index, const char *name, const void *bytes,
         size_t size)
{
    zoe_model *model = zoe_pack_load((zoe_bytes){bytes, size}, &zoe_heap, &self->error);
    if (!model) {
        zoe_error_locate(&self->error, "%s", name);
        zoe_show_notify(self->show, self->error.message);
        return false;
    }
    if (!replace_show(self, index, model, name)) {
        zoe_model_destroy(model);
        return false;
    }
    zoe_model_destroy(self->model);
    self->model = model;
    strncpy(self->model_name, name, sizeof self->model_name - 1);
    return true;
}

EXPORTED(void, page_notify, page *self, const char *message)
{
    zoe_show_notify(self->show, message);
}

EXPORTED(const char *, page_showing, const page *self)
{
    return zoe_show_name(self->show);
}

EXPORTED(bool, page_event, page *self, zoe_event_kind kind, float x, float y, float notches,
         int key, bool shift)
{
    return zoe_show_handle(self->show, &(zoe_event){kind, {x, y}, notches, key, shift});
}

EXPORTED(void, page_seek, page *self, float seconds)
{
    zoe_show_seek(self->show, seconds);
}

EXPORTED(bool, page_is_idle, const page *self)
{
    return zoe_show_is_idle(self->show);
}

/* The pixels last until the next call. NULL on failure. */
EXPORTED(const void *, page_draw, page *self, float elapsed_seconds, int32_t width, int32_t height)
{
    zoe_arena_reset(&self->pixels);
    const zoe_picture picture = zoe_picture_create(&self->pixels, width, height);
    zoe_show_advance(self->show, elapsed_seconds);
    const bool ok = picture.pixels ? zoe_show_draw(self->show, &picture, &self->error)
                                   : zoe_fail_memory(&self->error);
    return ok ? picture.pixels : NULL;
}

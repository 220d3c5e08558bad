/* A host for tests, which gives every panel a small surface of its own. */
#ifndef ZOE_TESTS_VIEWER_HOSTING_H
#define ZOE_TESTS_VIEWER_HOSTING_H

#include "core/hash.h"
#include "tests/viewer/pictures.h"
#include "viewer/host.h"
#include "viewer/stage.h"

enum { SURFACE_SIDE = 64 };

typedef struct test_host {
    zoe_show *show;
    zoe_page page;
    uint32_t surface_count;
    zoe_color pixels[ZOE_MAX_PANELS][SURFACE_SIDE * SURFACE_SIDE];
} test_host;

static inline zoe_picture surface_picture(test_host *host, uint32_t index)
{
    return (zoe_picture){host->pixels[index], SURFACE_SIDE, SURFACE_SIDE,
                         SURFACE_SIDE * sizeof(zoe_color), ZOE_RGBA8888};
}

static inline zoe_surface next_surface(void *user, uint32_t index, const zoe_panel *panel)
{
    (void)index, (void)panel;
    test_host *host = user;
    return (zoe_surface){surface_picture(host, host->surface_count++), 0.3f};
}

/* Draws a frame, and returns a hash of its pictures. */
static inline uint64_t host_draw(test_host *host)
{
    zoe_error error = {0};
    host->surface_count = 0;
    require_ok(zoe_show_draw_panels(host->show, next_surface, host, &host->page, &error), error);
    return zoe_hash_words(0, host->pixels, host->surface_count * sizeof host->pixels[0]);
}

/* The same, once nothing more is being baked. */
static inline uint64_t host_settle(test_host *host)
{
    for (int frame = 0; frame < 60; frame++) {
        const uint64_t hash = host_draw(host);
        if (!host->page.busy)
            return hash;
    }
    stop_test("the show never rests");
}

static inline test_host *host_open(zoe_arena *arena, const zoe_show_kind *kind,
                                   zoe_show_settings settings)
{
    test_host *host = ZOE_NEW(arena, test_host, 1);
    require(host);
    settings.interactive = settings.hosted = true;
    host->show = open_show(kind, settings);
    return host;
}

static inline void host_set(test_host *host, const char *name, const char *value)
{
    zoe_error error = {0};
    require_ok(zoe_show_set(host->show, name, value, &error), error);
}

static inline void host_restore(test_host *host, const char *state)
{
    zoe_error error = {0};
    require_ok(zoe_show_restore(host->show, state, &error), error);
}

static inline const zoe_control *host_control(const test_host *host, const char *name)
{
    for (uint32_t i = 0; i < host->page.control_count; i++)
        if (strcmp(host->page.controls[i].name, name) == 0)
            return &host->page.controls[i];
    stop_test("there is no control called %s", name);
}

#endif

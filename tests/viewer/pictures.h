/* What the stage's tests ask of pictures and shows. */
#ifndef ZOE_TESTS_VIEWER_PICTURES_H
#define ZOE_TESTS_VIEWER_PICTURES_H

#include "tests/support/drawing.h"
#include "ui/canvas.h"
#include "viewer/show.h"

/* For a group of tests, whose state is then an arena. */
static inline int set_up(void **state)
{
    zoe_arena *arena = *state = malloc(sizeof *arena);
    require(arena);
    *arena = zoe_arena_create(&zoe_heap);
    return 0;
}

static inline int tear_down(void **state)
{
    zoe_arena_destroy(*state);
    free(*state);
    return 0;
}

#define NO_PIXELS ((zoe_area){INT32_MAX, INT32_MAX, 0, 0})

static inline zoe_area with_pixel(zoe_area box, int32_t x, int32_t y)
{
    return (zoe_area){ZOE_MIN(box.left, x), ZOE_MIN(box.top, y), ZOE_MAX(box.right, x + 1),
                      ZOE_MAX(box.bottom, y + 1)};
}

static inline size_t differing_pixels(zoe_picture a, zoe_picture b)
{
    size_t count = 0;
    for (int32_t y = 0; y < a.height; y++)
        for (int32_t x = 0; x < a.width; x++)
            count += pixel_at(&a, x, y) != pixel_at(&b, x, y);
    return count;
}

static inline zoe_show *open_show(const zoe_show_kind *kind, zoe_show_settings settings)
{
    zoe_error error = {0};
    settings.simd = zoe_simd_best();
    zoe_show *show = zoe_show_create(kind, &settings, &error);
    require_ok(show, error);
    return show;
}

static inline zoe_picture draw_show(zoe_show *show, zoe_arena *arena, int32_t width, int32_t height)
{
    zoe_error error = {0};
    const zoe_picture picture = zoe_picture_create(arena, width, height);
    require(picture.pixels);
    require_ok(zoe_show_draw(show, &picture, &error), error);
    return picture;
}

/* Draws until a paused show has nothing more to bake. */
static inline zoe_picture settled(zoe_show *show, zoe_arena *arena, int32_t width, int32_t height)
{
    for (int frame = 0; frame < 40; frame++) {
        const zoe_picture picture = draw_show(show, arena, width, height);
        if (zoe_show_is_idle(show))
            return picture;
    }
    stop_test("the show never rests");
}

static inline bool press(zoe_show *show, int key)
{
    return zoe_show_handle(show, &(zoe_event){ZOE_KEY, .key = key});
}

#endif

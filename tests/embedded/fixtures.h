/* Packs and pictures for the tests of the embedded library. */
#ifndef ZOE_TESTS_EMBEDDED_FIXTURES_H
#define ZOE_TESTS_EMBEDDED_FIXTURES_H

#include "asset/fixed/codec.h"
#include "embedded/frame.h"
#include "tests/support/arm.h"
#include "tests/support/check.h"

enum { WIDTH = 96, HEIGHT = 80, PIXELS = WIDTH * HEIGHT };

static inline zoe_embedded_model open_model(const zoe_model *model, zoe_arena *arena)
{
    zoe_error error = {0};
    const zoe_fixed_model *pack = zoe_fixed_encode(model, arena, &error);
    require_ok(pack, error);
    zoe_embedded_model opened;
    const char *problem =
        zoe_embedded_open(&opened, pack, pack->header.size, zoe_embedded_technique_of(pack));
    if (problem)
        stop_test("%s", problem);
    return opened;
}

/* The block is from malloc and has no spare byte, so a sanitizer sees any overrun. */
static inline void draw_scene(const zoe_embedded_scene *scene, size_t more_bytes,
                              int32_t strip_rows, void *pixels, size_t pitch)
{
    const size_t bytes = zoe_embedded_memory_needed(scene) + more_bytes;
    void *block = malloc(bytes);
    const char *problem = zoe_embedded_prepare(scene, block, bytes);
    for (int32_t top = 0; top < scene->height; top += strip_rows)
        zoe_embedded_draw(block, (char *)pixels + (size_t)top * pitch, pitch, top, strip_rows);
    free(block);
    if (problem)
        stop_test("%s", problem);
}

static inline void draw_whole(const zoe_embedded_scene *scene, uint16_t *pixels)
{
    draw_scene(scene, 0, scene->height, pixels, sizeof *pixels * (size_t)scene->width);
}

#endif

/* Small scenes for testing the rasterizer through the renderer. */
#ifndef ZOE_TESTS_DRAWING_H
#define ZOE_TESTS_DRAWING_H

#include "scene/renderer.h"
#include "tests/support/check.h"

/* A scene of scenery, seen from the origin down -Z with a focal length of one picture height. */
typedef struct easel {
    zoe_arena arena;
    zoe_scene scene;
    zoe_batch batches[64];
    zoe_picture picture;
} easel;

void easel_open(easel *e, int32_t width, int32_t height);
void easel_close(easel *e);

typedef struct corner {
    zoe_vec3 position;
    zoe_vec2 uv;
    zoe_color color;
} corner;

/* The point at that depth which lands on (x, y), in pixels from the top left. */
zoe_vec3 easel_point(const easel *e, float x, float y, float depth);

/* Each three corners are a triangle. The material is copied. */
zoe_batch *easel_triangles(easel *e, const corner *corners, uint32_t count, zoe_material material,
                           const zoe_image *image);

/* Fills the picture, with texture coordinates from `low` at the top left to `high`. */
zoe_batch *easel_wall(easel *e, float depth, zoe_vec2 low, zoe_vec2 high, zoe_material material,
                      const zoe_image *image);

/* Draws on every instruction set, and requires the same pixels of all. */
void easel_draw(easel *e);

zoe_color pixel_at(const zoe_picture *picture, int32_t x, int32_t y);
zoe_image random_image(zoe_arena *arena, uint32_t *seed, uint32_t width, uint32_t height);
void render_with(const zoe_scene *scene, const zoe_picture *picture, zoe_simd simd,
                 zoe_workers *workers);
void require_same_pixels(const zoe_picture *a, const zoe_picture *b);

#define assert_color_near(actual, expected, tolerance)                                             \
    for (int c_ = 0; c_ < 4; c_++)                                                                 \
    assert_near(zoe_color_channel(actual, c_), zoe_color_channel(expected, c_), tolerance)

#endif

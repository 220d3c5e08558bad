/* The plain rasterizer against formulas, and the vector kernels against the plain rasterizer. */
#include "raster/reference.h"
#include "tests/support/drawing.h"

#include <stdlib.h>

enum { SIDE = 16 };

static zoe_reference_vertex vertex_at(int32_t x, int32_t y, float depth, float red)
{
    return (zoe_reference_vertex){
        x * ZOE_REFERENCE_SUBPIXELS, y * ZOE_REFERENCE_SUBPIXELS, 1 / depth, {red, 0, 0, 1}};
}

typedef struct sheet {
    zoe_color colors[SIDE * SIDE];
    float inverse_depths[SIDE * SIDE];
} sheet;

static void draw_on(sheet *s, zoe_blend blend, zoe_mapping mapping, zoe_reference_vertex a,
                    zoe_reference_vertex b, zoe_reference_vertex c)
{
    const zoe_style style = {.mapping = mapping};
    zoe_reference_draw(
        &(zoe_reference_target){0, 0, SIDE - 1, SIDE - 1, SIDE, s->colors, s->inverse_depths},
        &(zoe_reference_surface){.style = &style, .blend = blend, .depth_bias = 1},
        (zoe_reference_vertex[]){a, b, c});
}

/* Every edge of these triangles passes through pixel centres. */
TEST(a_fan_covers_each_pixel_of_its_square_once)
{
    static const int32_t ring[9][2] = {{2, 2},  {7, 2},  {12, 2}, {12, 7}, {12, 12},
                                       {7, 12}, {2, 12}, {2, 7},  {2, 2}};
    sheet s = {0};
    for (int i = 0; i < 8; i++) {
        const int first = i + i % 2, second = i + 1 - i % 2; /* both windings */
        draw_on(&s, ZOE_BLEND_ADD, ZOE_PERSPECTIVE, vertex_at(7, 7, 1, 0.2f),
                vertex_at(ring[first][0], ring[first][1], 1, 0.2f),
                vertex_at(ring[second][0], ring[second][1], 1, 0.2f));
    }
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            assert_int_equal(s.colors[y * SIDE + x], x >= 2 && x < 12 && y >= 2 && y < 12 ? 51 : 0);
}

/* Halfway on the screen from depth 1 to depth 3 lies depth 1.5, a quarter of the way in space. */
TEST(varyings_follow_perspective_unless_affine)
{
    sheet s = {0};
    const zoe_reference_vertex a = vertex_at(0, 0, 1, 0), b = vertex_at(12, 0, 3, 1),
                               c = vertex_at(0, 12, 1, 0);
    draw_on(&s, ZOE_BLEND_OPAQUE, ZOE_PERSPECTIVE, a, b, c);
    assert_int_equal(zoe_color_channel(s.colors[6], ZOE_RED), 64);
    draw_on(&s, ZOE_BLEND_OPAQUE, ZOE_AFFINE, a, b, c);
    assert_int_equal(zoe_color_channel(s.colors[6], ZOE_RED), 128);
}

static void add_random_batch(easel *e, uint32_t *seed, const zoe_image *image)
{
    corner corners[3 * 12];
    const float size = (float)(3 << zoe_random_below(seed, 7));
    for (size_t t = 0; t < ZOE_COUNT(corners); t += 3) {
        const float x = zoe_random_between(seed, 0, (float)e->picture.width);
        const float y = zoe_random_between(seed, 0, (float)e->picture.height);
        for (size_t c = t; c < t + 3; c++) {
            const float dx = zoe_random_between(seed, -size, size);
            const float dy = zoe_random_between(seed, -size, size);
            corners[c].position = easel_point(e, x + dx, y + dy, zoe_random_between(seed, 1, 4));
            corners[c].uv.x = zoe_random_between(seed, -1, 2);
            corners[c].uv.y = zoe_random_between(seed, -1, 2);
            corners[c].color = zoe_random_below(seed, 1 << 24);
            corners[c].color |= (64 + zoe_random_below(seed, 192)) << 24;
        }
    }
    zoe_material material = ZOE_MATERIAL_DEFAULT;
    material.double_sided = zoe_random_below(seed, 2);
    material.wrap_u = (zoe_wrap)zoe_random_below(seed, 3);
    material.wrap_v = (zoe_wrap)zoe_random_below(seed, 3);
    if (zoe_random_below(seed, 2))
        material.blend = (zoe_blend)zoe_random_below(seed, ZOE_BLEND_COUNT);
    easel_triangles(e, corners, ZOE_COUNT(corners), material,
                    zoe_random_below(seed, 3) ? image : NULL);
}

static int largest_difference(zoe_color a, zoe_color b)
{
    int largest = 0;
    for (int c = 0; c < 4; c++)
        largest =
            ZOE_MAX(largest, abs((int)zoe_color_channel(a, c) - (int)zoe_color_channel(b, c)));
    return largest;
}

/* The kernels round colours to 8 bits at each step, and filter weights to 5 or 8 bits. A pixel can
 * also fall just on the other side of a texel's border, a cutoff or an intersection. */
TEST(the_vector_kernels_draw_random_scenes_as_the_plain_rasterizer_does)
{
    for (uint32_t round = 0; round < 60; round++) {
        uint32_t seed = round + 1;
        easel e;
        easel_open(&e, 150, 90);
        const zoe_image image = random_image(&e.arena, &seed, round % 2 ? 8 : 5, 4);
        e.scene.style = (zoe_style){.filter = (zoe_filter)(round % 3),
                                    .mapping = round % 4 == 3 ? ZOE_AFFINE : ZOE_PERSPECTIVE,
                                    .hiding = (zoe_hiding)(round / 3 % 3),
                                    .snap = round % 5 == 4,
                                    .fog_start = 2,
                                    .fog_end = round % 7 == 6 ? 5 : 0,
                                    .fog_color = ZOE_RGB(90, 120, 200)};
        for (int i = 0; i < 5; i++)
            add_random_batch(&e, &seed, &image);
        easel_draw(&e);
        const zoe_picture plain = zoe_picture_create(&e.arena, 150, 90);
        e.scene.style.rasterizer = ZOE_REFERENCE_RASTERIZER;
        render_with(&e.scene, &plain, ZOE_SCALAR, NULL);

        uint32_t drawn = 0, different = 0;
        const int tolerance = e.scene.style.filter == ZOE_THREE_POINT ? 16 : 6;
        for (int32_t y = 0; y < plain.height; y++)
            for (int32_t x = 0; x < plain.width; x++) {
                const zoe_color expected = pixel_at(&plain, x, y);
                drawn += expected != ZOE_BLACK;
                different += largest_difference(expected, pixel_at(&e.picture, x, y)) > tolerance;
            }
        if (drawn < 50 || different > 2 + drawn / 100)
            stop_test("round %u: %u of %u pixels differ", round, different, drawn);
        easel_close(&e);
    }
}

TEST(both_rasterizers_cover_exactly_the_same_pixels)
{
    for (uint32_t round = 0; round < 40; round++) {
        uint32_t seed = round + 100;
        easel e;
        easel_open(&e, 150, 90);
        e.scene.sky_top = e.scene.sky_bottom = 0;
        e.scene.style.snap = round % 2;
        add_random_batch(&e, &seed, NULL);
        zoe_material opaque = *e.batches[0].material;
        opaque.blend = ZOE_BLEND_OPAQUE;
        e.batches[0].material = &opaque;
        easel_draw(&e);
        const zoe_picture plain = zoe_picture_create(&e.arena, 150, 90);
        e.scene.style.rasterizer = ZOE_REFERENCE_RASTERIZER;
        render_with(&e.scene, &plain, ZOE_SCALAR, NULL);
        for (int32_t y = 0; y < plain.height; y++)
            for (int32_t x = 0; x < plain.width; x++)
                assert_int_equal(pixel_at(&plain, x, y) >> 24, pixel_at(&e.picture, x, y) >> 24);
        easel_close(&e);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fan_covers_each_pixel_of_its_square_once),
        cmocka_unit_test(varyings_follow_perspective_unless_affine),
        cmocka_unit_test(the_vector_kernels_draw_random_scenes_as_the_plain_rasterizer_does),
        cmocka_unit_test(both_rasterizers_cover_exactly_the_same_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

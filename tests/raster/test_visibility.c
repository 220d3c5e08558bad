/* The visibility buffer, ranks and outlines. The scalar build shades every triangle at once and
 * really sorts them, and easel_draw() requires every other build to give its pixels. */
#include "tests/support/drawing.h"

static bool one_in(uint32_t *seed, uint32_t n)
{
    return zoe_random_below(seed, n) == 0;
}

/* Triangles of about one size, all over the picture. Half of them lie at one of three depths, so
 * that many depths are equal. */
static zoe_batch *scatter(easel *e, uint32_t *seed, uint32_t count, float size,
                          zoe_material material, const zoe_image *image)
{
    corner *corners = ZOE_NEW(&e->arena, corner, 3 * (size_t)count);
    require(corners);
    for (size_t t = 0; t < count; t++) {
        const zoe_vec3 centre = {zoe_random_between(seed, 0, (float)e->picture.width),
                                 zoe_random_between(seed, 0, (float)e->picture.height),
                                 (float)(4 + zoe_random_below(seed, 3))};
        for (corner *c = corners + 3 * t; c < corners + 3 * t + 3; c++) {
            const zoe_vec3 p = random_vec3(seed, 1), uv = random_vec3(seed, 2);
            *c = (corner){easel_point(e, centre.x + p.x * size, centre.y + p.y * size,
                                      centre.z + (t % 2 ? 2 * p.z : 0)),
                          {uv.x, uv.y},
                          zoe_random_below(seed, 1 << 24) | ZOE_BLACK};
        }
    }
    return easel_triangles(e, corners, 3 * count, material, image);
}

static const zoe_palette *random_palette(zoe_arena *arena, uint32_t *seed)
{
    zoe_palette *palette = ZOE_NEW(arena, zoe_palette, 1);
    require(palette);
    zoe_color_list list = {48};
    for (uint32_t i = 0; i < list.count; i++)
        list.colors[i] = (zoe_random_below(seed, 1 << 16) << 8 | i) | ZOE_BLACK;
    zoe_palette_from_list(palette, &list);
    zoe_palette_add_light_table(palette, 16, 1.5f, 0.1f);
    return palette;
}

static zoe_style random_style(uint32_t *seed, const zoe_palette *palette)
{
    return (zoe_style){.mapping = (zoe_mapping)zoe_random_below(seed, 3),
                       .filter = (zoe_filter)zoe_random_below(seed, 3),
                       .hiding = (zoe_hiding)zoe_random_below(seed, 3),
                       .color_depth = one_in(seed, 4) ? ZOE_15_BITS_PS1_DITHER : ZOE_TRUE_COLOR,
                       .mipmaps = one_in(seed, 2),
                       .snap = one_in(seed, 2),
                       .order_slots = one_in(seed, 2) ? 5 : 0,
                       .cel_bands = one_in(seed, 6) ? 3 : 0,
                       .fog_start = 3,
                       .fog_end = one_in(seed, 3) ? 9 : 0,
                       .fog_color = ZOE_RGB(10, 90, 200),
                       .palette = one_in(seed, 3) ? palette : NULL};
}

static void add_random_batch(easel *e, uint32_t *seed)
{
    const uint32_t side = one_in(seed, 4) ? 12 : 16;
    zoe_image *image = ZOE_NEW(&e->arena, zoe_image, 1);
    require(image);
    *image = random_image(&e->arena, seed, side, 32);
    require(zoe_image_add_mipmaps(image, &e->arena));
    const bool blends = one_in(seed, 5);
    const zoe_material material = {.color = blends ? ZOE_RGBA(255, 200, 90, 140) : ZOE_WHITE,
                                   .wrap_u = one_in(seed, 5) ? ZOE_WRAP_CLAMP : ZOE_WRAP_REPEAT,
                                   .blend = blends ? ZOE_BLEND_ALPHA : ZOE_BLEND_OPAQUE,
                                   .double_sided = one_in(seed, 2)};
    const float size = (float[]){2, 7, 18, 90}[zoe_random_below(seed, 4)];
    zoe_batch *batch =
        scatter(e, seed, (uint32_t)(400 / size), size, material, one_in(seed, 5) ? NULL : image);
    batch->depth = one_in(seed, 4) ? (zoe_depth_use)zoe_random_below(seed, 3) : ZOE_DEPTH_SOLID;
    if (one_in(seed, 2))
        batch->triangles.colors = NULL;
}

TEST(shading_each_pixel_once_equals_shading_every_triangle)
{
    uint32_t seed = 1;
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    const zoe_palette *palette = random_palette(&arena, &seed);
    for (int round = 0; round < 120; round++) {
        easel e;
        easel_open(&e, 131 + round % 7, 67 + round % 3);
        e.scene.style = random_style(&seed, palette);
        e.scene.camera.far = one_in(&seed, 5) ? 6.5f : 100;
        for (int i = 0; i < 5; i++)
            add_random_batch(&e, &seed);
        easel_draw(&e);
        easel_close(&e);
    }
    zoe_arena_destroy(&arena);
}

TEST(a_tile_may_have_more_triangles_than_records)
{
    uint32_t seed = 2;
    for (zoe_hiding hiding = ZOE_DEPTH_FLOAT; hiding <= ZOE_PAINTER; hiding++) {
        easel e;
        easel_open(&e, 100, 60);
        e.scene.style.hiding = hiding;
        scatter(&e, &seed, 6000, 3, (zoe_material){.color = ZOE_WHITE, .double_sided = true}, NULL);
        easel_draw(&e);
        easel_close(&e);
    }
}

/* The plain rasterizer draws each edge as a thin parallelogram. The two may round a pixel that lies
 * on its border differently. */
TEST(outlines_have_the_pixels_of_lines)
{
    uint32_t seed = 3;
    for (int round = 0; round < 3; round++) {
        easel e;
        easel_open(&e, 200, 100);
        e.scene.style = (zoe_style){.shading = ZOE_WIREFRAME, .wire_color = ZOE_WHITE};
        scatter(&e, &seed, 60, (float[]){6, 25, 300}[round],
                (zoe_material){.color = ZOE_WHITE, .double_sided = true}, NULL);
        easel_draw(&e);
        const zoe_picture plain = zoe_picture_create(&e.arena, 200, 100);
        require(plain.pixels);
        e.scene.style.rasterizer = ZOE_REFERENCE_RASTERIZER;
        render_with(&e.scene, &plain, ZOE_SCALAR, NULL);
        uint32_t lit = 0, differing = 0;
        for (int32_t i = 0; i < 200 * 100; i++) {
            const bool ours = pixel_at(&e.picture, i % 200, i / 200) == ZOE_WHITE;
            lit += ours;
            differing += ours != (pixel_at(&plain, i % 200, i / 200) != ZOE_BLACK);
        }
        require(lit > 300 && differing * 50 < lit);
        easel_close(&e);
    }
}

TEST(softening_weighs_each_pixel_twice_and_its_neighbours_once)
{
    uint32_t seed = 4;
    for (int32_t width = 1; width < 36; width++) {
        easel e;
        easel_open(&e, width, 2);
        const zoe_image image = random_image(&e.arena, &seed, 64, 1);
        easel_wall(&e, 5, (zoe_vec2){0, 0}, (zoe_vec2){1, 1}, ZOE_MATERIAL_DEFAULT, &image);
        const zoe_picture sharp = zoe_picture_create(&e.arena, width, 2);
        require(sharp.pixels);
        render_with(&e.scene, &sharp, ZOE_SCALAR, NULL);
        e.scene.style.soften = true;
        easel_draw(&e);
        for (int32_t x = 0; x < width; x++) {
            const zoe_color sides =
                zoe_color_lerp(pixel_at(&sharp, ZOE_MAX(x - 1, 0), 1),
                               pixel_at(&sharp, ZOE_MIN(x + 1, width - 1), 1), 0.5f);
            assert_color_near(pixel_at(&e.picture, x, 1),
                              zoe_color_lerp(pixel_at(&sharp, x, 1), sides, 0.5f), 2);
        }
        easel_close(&e);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shading_each_pixel_once_equals_shading_every_triangle),
        cmocka_unit_test(a_tile_may_have_more_triangles_than_records),
        cmocka_unit_test(outlines_have_the_pixels_of_lines),
        cmocka_unit_test(softening_weighs_each_pixel_twice_and_its_neighbours_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

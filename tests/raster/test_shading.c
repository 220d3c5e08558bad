/* Light, depth, blending and the eras' colours, against their formulas. */
#include "tests/support/drawing.h"

static zoe_batch *wall(easel *e, float depth, zoe_color color, zoe_blend blend)
{
    const zoe_material material = {
        .color = color, .blend = blend, .cutoff = 128, .double_sided = true};
    return easel_wall(e, depth, (zoe_vec2){0}, (zoe_vec2){0}, material, NULL);
}

/* Gives a wall's six vertices one normal. */
static void face(easel *e, zoe_batch *batch, zoe_vec3 normal)
{
    float *normals = ZOE_NEW(&e->arena, float, 3 * ZOE_MAX_LANES);
    require(normals);
    for (uint32_t v = 0; v < 6; v++)
        zoe_planes_set(normals, 6, v, normal);
    batch->triangles.normals = normals;
}

static zoe_color drawn(easel *e)
{
    easel_draw(e);
    const zoe_color color = pixel_at(&e->picture, 2, 2);
    easel_close(e);
    return color;
}

static const zoe_light lamp = {{0, 0, 1}, {0.2f, 0.2f, 0.2f}, {0.8f, 0.5f, 0.25f}};

TEST(light_follows_lambert_for_a_normal_of_any_length)
{
    easel e;
    easel_open(&e, 8, 8);
    face(&e, wall(&e, 2, ZOE_RGB(200, 200, 200), ZOE_BLEND_OPAQUE), (zoe_vec3){8, 0, 6});
    e.scene.light = lamp;
    const zoe_color color = drawn(&e);
    assert_color_near(color, ZOE_RGB(136, 100, 70), 1); /* 200 (0.2 + 0.6 diffuse) */
}

TEST(the_back_of_a_double_sided_face_is_lit_by_its_own_normal)
{
    easel e;
    easel_open(&e, 8, 8);
    zoe_batch *batch = wall(&e, 2, ZOE_WHITE, ZOE_BLEND_OPAQUE);
    face(&e, batch, (zoe_vec3){0, 0, 1});
    batch->model_from_mesh = zoe_affine_placed((zoe_vec3){0, 0, -4}, ZOE_PI, 1);
    e.scene.light = lamp;
    const zoe_color color = drawn(&e);
    assert_color_near(color, ZOE_RGB(255, 178, 115), 1);
}

TEST(flat_shading_takes_the_face_normal_and_cel_bands_round_the_light_up)
{
    for (int cel = 0; cel < 2; cel++) {
        easel e;
        easel_open(&e, 8, 8);
        face(&e, wall(&e, 2, ZOE_WHITE, ZOE_BLEND_OPAQUE), (zoe_vec3){0.6f, 0, 0.8f});
        e.scene.light = lamp;
        e.scene.style = cel ? (zoe_style){.cel_bands = 4} : (zoe_style){.shading = ZOE_FLAT};
        const zoe_color color = drawn(&e),
                        expected = cel ? ZOE_RGB(191, 191, 191) : ZOE_RGB(255, 178, 115);
        assert_color_near(color, expected, 1);
    }
}

TEST(shine_is_brightest_where_the_normal_mirrors_the_lamp)
{
    uint32_t reds[2];
    for (int i = 0; i < 2; i++) {
        easel e;
        easel_open(&e, 8, 8);
        face(&e, wall(&e, 2, ZOE_BLACK, ZOE_BLEND_OPAQUE), (zoe_vec3){i ? -0.5f : 0.5f, 0, 0.866f});
        e.scene.light = (zoe_light){{0.866f, 0, 0.5f}, lamp.ambient, lamp.diffuse};
        e.scene.style.shine = 1;
        reds[i] = zoe_color_channel(drawn(&e), ZOE_RED);
    }
    assert_true(reds[0] > 245 && reds[1] < 5);
}

TEST(each_blend_follows_its_formula)
{
    static const struct {
        zoe_blend blend;
        uint32_t alpha;
        zoe_color expected;
    } cases[] = {
        {ZOE_BLEND_OPAQUE, 0, ZOE_RGB(200, 40, 100)}, {ZOE_BLEND_MASK, 127, ZOE_RGB(100, 200, 20)},
        {ZOE_BLEND_MASK, 128, ZOE_RGB(200, 40, 100)}, {ZOE_BLEND_ALPHA, 64, ZOE_RGB(125, 160, 40)},
        {ZOE_BLEND_HALF, 9, ZOE_RGB(150, 120, 60)},   {ZOE_BLEND_ADD, 255, ZOE_RGB(255, 240, 120)},
        {ZOE_BLEND_ADD, 64, ZOE_RGB(150, 210, 45)},   {ZOE_BLEND_SUBTRACT, 255, ZOE_RGB(0, 160, 0)},
    };
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        easel e;
        easel_open(&e, 8, 8);
        wall(&e, 3, ZOE_RGB(100, 200, 20), ZOE_BLEND_OPAQUE);
        wall(&e, 2, ZOE_RGBA(200, 40, 100, cases[i].alpha), cases[i].blend);
        assert_int_equal(drawn(&e), cases[i].expected);
    }
}

TEST(stipple_draws_where_x_plus_y_is_even)
{
    easel e;
    easel_open(&e, 133, 67);
    wall(&e, 2, ZOE_RGBA(255, 255, 255, 100), ZOE_BLEND_ALPHA);
    e.scene.style.translucency = ZOE_BLEND_STIPPLE;
    easel_draw(&e);
    for (int32_t i = 0; i < 133 * 67; i++)
        require(pixel_at(&e.picture, i % 133, i / 133) ==
                ((i % 133 + i / 133) % 2 ? ZOE_BLACK : ZOE_WHITE));
    easel_close(&e);
}

TEST(the_nearer_wall_wins_in_any_order_and_a_cut_out_hides_nothing)
{
    for (int variant = 0; variant < 6; variant++) {
        easel e;
        easel_open(&e, 8, 8);
        wall(&e, 1, ZOE_RGBA(0, 0, 255, 0), ZOE_BLEND_MASK);
        for (int i = 0; i < 2; i++) {
            const bool near = i == variant % 2;
            wall(&e, near ? 2 : 2.1f, near ? ZOE_RGB(255, 0, 0) : ZOE_RGB(0, 255, 0),
                 ZOE_BLEND_OPAQUE);
        }
        e.scene.style.hiding = (zoe_hiding)(variant / 2);
        assert_int_equal(drawn(&e), ZOE_RGB(255, 0, 0));
    }
}

TEST(sixteen_bits_and_one_slot_both_lose_the_order_of_close_walls)
{
    const zoe_style styles[] = {
        {0}, {.hiding = ZOE_DEPTH_16_BITS}, {.hiding = ZOE_PAINTER, .order_slots = 1}};
    for (size_t i = 0; i < ZOE_COUNT(styles); i++) {
        easel e;
        easel_open(&e, 8, 8);
        wall(&e, 100.01f, ZOE_RGB(0, 255, 0), ZOE_BLEND_OPAQUE);
        wall(&e, 100, ZOE_RGB(255, 0, 0), ZOE_BLEND_OPAQUE);
        e.scene.style = styles[i];
        assert_int_equal(drawn(&e), i ? ZOE_RGB(0, 255, 0) : ZOE_RGB(255, 0, 0));
    }
}

TEST(fog_mixes_by_depth)
{
    easel e;
    easel_open(&e, 8, 8);
    wall(&e, 3, ZOE_RGB(200, 0, 40), ZOE_BLEND_OPAQUE);
    e.scene.style = (zoe_style){.fog_start = 2, .fog_end = 6, .fog_color = ZOE_RGB(0, 200, 240)};
    const zoe_color color = drawn(&e);
    assert_color_near(color, ZOE_RGB(150, 50, 90), 1);
}

TEST(dither_uses_the_consoles_matrices)
{
    static const int ps1[4][4] = {{-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}};
    static const int n64[4][4] = {{0, 6, 1, 7}, {4, 2, 5, 3}, {3, 5, 2, 4}, {7, 1, 6, 0}};
    for (zoe_color_depth depth = ZOE_15_BITS; depth <= ZOE_15_BITS_N64_DITHER; depth++)
        for (int low = 0; low < 8; low++) {
            easel e;
            easel_open(&e, 137, 9);
            const int in[3] = {low, 96 + low, 248 + low};
            wall(&e, 2, ZOE_RGB(in[0], in[1], in[2]), ZOE_BLEND_OPAQUE);
            e.scene.style.color_depth = depth;
            easel_draw(&e);
            for (int i = 0; i < 137 * 9 * 3; i++) {
                const int c = i % 3, x = i / 3 % 137, y = i / 3 / 137;
                int five = in[c] / 8;
                if (depth == ZOE_15_BITS_PS1_DITHER)
                    five = (int)zoe_clamp((float)(in[c] + ps1[y % 4][x % 4]), 0, 255) / 8;
                if (depth == ZOE_15_BITS_N64_DITHER && low > n64[y % 4][x % 4] && five < 31)
                    five++;
                require((int)zoe_color_channel(pixel_at(&e.picture, x, y), c) ==
                        (five << 3 | five >> 2));
            }
            easel_close(&e);
        }
}

TEST(a_light_table_gives_the_entry_nearest_to_the_lit_colour)
{
    easel e;
    easel_open(&e, 8, 8);
    const zoe_color colors[] = {ZOE_RGB(240, 160, 80), ZOE_RGB(125, 85, 35), ZOE_RGB(60, 40, 20),
                                ZOE_RGB(0, 0, 200)};
    zoe_histogram *histogram = ZOE_NEW(&e.arena, zoe_histogram, 1);
    zoe_palette *palette = ZOE_NEW(&e.arena, zoe_palette, 1);
    require(histogram && palette);
    zoe_histogram_add(histogram, colors, ZOE_COUNT(colors), 1);
    require(zoe_palette_fit(palette, histogram, 256, &e.arena));
    zoe_palette_add_light_table(palette, 32, 1, 1.0f / 32);
    face(&e, wall(&e, 2, colors[0], ZOE_BLEND_OPAQUE), (zoe_vec3){0.8f, 0, 0.6f});
    e.scene.light = lamp; /* half light, by its green */
    e.scene.style.palette = palette;
    assert_int_equal(palette->count, 4);
    assert_int_equal(drawn(&e), colors[1]);
}

TEST(wireframe_hides_the_lines_behind_a_face)
{
    easel e;
    easel_open(&e, 32, 32);
    for (int i = 0; i < 2; i++) {
        const float depth = i ? 4.0f : 2.0f, size = i ? 8.0f : 24.0f, start = i ? 8.5f : 4.5f;
        const corner corners[] = {{easel_point(&e, start, start, depth)},
                                  {easel_point(&e, start, start + size, depth)},
                                  {easel_point(&e, start + size, start, depth)}};
        easel_triangles(&e, corners, 3, ZOE_MATERIAL_DEFAULT, NULL);
    }
    e.scene.style = (zoe_style){.shading = ZOE_WIREFRAME, .wire_color = ZOE_WHITE};
    easel_draw(&e);
    for (int32_t x = 0; x < 32; x++)
        assert_int_equal(pixel_at(&e.picture, x, 12), x == 4 || x == 20 ? ZOE_WHITE : ZOE_BLACK);
    easel_close(&e);
}

TEST(each_format_packs_its_pixels_and_can_be_drawn_over)
{
    static const uint8_t expected[][4] = {
        {255, 130, 0, 255}, {0, 130, 255, 255}, {0x00, 0xfc}, {0xf0}};
    for (zoe_pixel_format format = ZOE_RGBA8888; format <= ZOE_INDEX8; format++) {
        easel e;
        easel_open(&e, 9, 3);
        e.picture.format = format;
        wall(&e, 2, ZOE_RGB(255, 130, 0), ZOE_BLEND_OPAQUE);
        for (int pass = 0; pass < 2; pass++) {
            render_with(&e.scene, &e.picture, zoe_simd_best(), NULL);
            const zoe_picture last = zoe_picture_crop(&e.picture, 8, 2, 1, 1);
            assert_memory_equal(last.pixels, expected[format], zoe_pixel_bytes(format));
            e.scene.keep_picture = true;
            e.scene.scenery_count = 0;
        }
        easel_close(&e);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_follows_lambert_for_a_normal_of_any_length),
        cmocka_unit_test(the_back_of_a_double_sided_face_is_lit_by_its_own_normal),
        cmocka_unit_test(flat_shading_takes_the_face_normal_and_cel_bands_round_the_light_up),
        cmocka_unit_test(shine_is_brightest_where_the_normal_mirrors_the_lamp),
        cmocka_unit_test(each_blend_follows_its_formula),
        cmocka_unit_test(stipple_draws_where_x_plus_y_is_even),
        cmocka_unit_test(the_nearer_wall_wins_in_any_order_and_a_cut_out_hides_nothing),
        cmocka_unit_test(sixteen_bits_and_one_slot_both_lose_the_order_of_close_walls),
        cmocka_unit_test(fog_mixes_by_depth),
        cmocka_unit_test(dither_uses_the_consoles_matrices),
        cmocka_unit_test(a_light_table_gives_the_entry_nearest_to_the_lit_colour),
        cmocka_unit_test(wireframe_hides_the_lines_behind_a_face),
        cmocka_unit_test(each_format_packs_its_pixels_and_can_be_drawn_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Which pixels a triangle or a line covers, against exact arithmetic. */
#include "tests/support/drawing.h"

/* Each hit adds one to the pixel's red. */
#define COUNTER                                                                                    \
    ((zoe_material){.color = ZOE_RGB(1, 0, 0), .blend = ZOE_BLEND_ADD, .double_sided = true})
#define EACH_PIXEL(e)                                                                              \
    for (int32_t y = 0; y < (e).picture.height; y++)                                               \
        for (int32_t x = 0; x < (e).picture.width; x++)

static uint32_t hits(const easel *e, int32_t x, int32_t y)
{
    return zoe_color_channel(pixel_at(&e->picture, x, y), ZOE_RED);
}

/* The top-left rule, in 64 bits, on positions in 1/256 pixel. */
static bool covers(int64_t p[3][2], int32_t x, int32_t y)
{
    const int64_t area =
        (p[1][0] - p[0][0]) * (p[2][1] - p[0][1]) - (p[2][0] - p[0][0]) * (p[1][1] - p[0][1]);
    for (int i = 0; i < 3; i++) {
        const int64_t *a = p[area > 0 ? i : (i + 1) % 3], *b = p[area > 0 ? (i + 1) % 3 : i];
        const int64_t side =
            (b[0] - a[0]) * (256 * y + 128 - a[1]) - (b[1] - a[1]) * (256 * x + 128 - a[0]);
        const bool top_or_left = b[1] < a[1] || (b[1] == a[1] && b[0] > a[0]);
        if (side < 0 || (side == 0 && !top_or_left))
            return false;
    }
    return area != 0;
}

TEST(coverage_is_exact_from_micro_triangles_to_the_guard_band)
{
    enum { COUNT = 24 };
    uint32_t seed = 1;
    for (int round = 0; round < 8; round++) {
        easel e;
        easel_open(&e, 160, 128);
        int64_t exact[COUNT][3][2];
        corner corners[3 * COUNT];
        for (int t = 0; t < COUNT; t++) {
            const uint32_t reach = (uint32_t[]){2, 10, 150, 7000}[t % 4] * 256;
            /* Half-pixel positions put many centres exactly on edges. */
            const uint32_t grid = round % 2 ? 128 : 1;
            const uint32_t middle = zoe_random_below(&seed, 128 * 256);
            for (int c = 0; c < 3; c++) {
                for (int axis = 0; axis < 2; axis++)
                    exact[t][c][axis] =
                        (int64_t)((middle + zoe_random_below(&seed, 2 * reach)) / grid * grid) -
                        reach;
                corners[3 * t + c] = (corner){
                    easel_point(&e, (float)exact[t][c][0] / 256, (float)exact[t][c][1] / 256, 1)};
            }
        }
        easel_triangles(&e, corners, 3 * COUNT, COUNTER, NULL);
        easel_draw(&e);
        EACH_PIXEL(e)
        {
            uint32_t expected = 0;
            for (int t = 0; t < COUNT; t++)
                expected += covers(exact[t], x, y);
            require(hits(&e, x, y) == expected);
        }
        easel_close(&e);
    }
}

TEST(a_floor_through_the_near_plane_and_guard_band_has_no_gap_or_double_hit)
{
    enum { SIDE = 7 };
    uint32_t seed = 2;
    for (int round = 0; round < 12; round++) {
        easel e;
        easel_open(&e, 97, 61);
        const float cell = (float[]){60, 300, 5000}[round % 3];
        zoe_vec3 grid[SIDE + 1][SIDE + 1];
        for (int i = 0; i <= SIDE; i++)
            for (int j = 0; j <= SIDE; j++) {
                grid[i][j] =
                    zoe_vec3_add(random_vec3(&seed, cell / 5),
                                 (zoe_vec3){((float)i - 3.5f) * cell, 0, ((float)j - 3.5f) * cell});
                grid[i][j].y = 0;
            }
        corner corners[6 * SIDE * SIDE];
        for (int n = 0; n < 6 * SIDE * SIDE; n++) {
            const int c = (int[]){0, 1, 2, 2, 1, 3}[n % 6];
            corners[n] = (corner){grid[n / 6 / SIDE + c % 2][n / 6 % SIDE + c / 2]};
        }
        easel_triangles(&e, corners, ZOE_COUNT(corners), COUNTER, NULL);
        e.scene.camera = zoe_camera_orbit((zoe_vec3){0}, 3, zoe_random(&seed) * 7, 0.7f, 1);
        easel_draw(&e);
        EACH_PIXEL(e) require(hits(&e, x, y) == 1);
        easel_close(&e);
    }
}

TEST(back_faces_are_culled_and_a_mirror_turns_them_round)
{
    for (int variant = 0; variant < 8; variant++) {
        const bool clockwise = variant & 1, mirror = variant & 2, double_sided = variant & 4;
        easel e;
        easel_open(&e, 16, 16);
        const float side = clockwise ? -1.0f : 1.0f;
        const corner corners[] = {{{-side, -1, -2}}, {{side, -1, -2}}, {{0, 1, -2}}};
        zoe_material material = COUNTER;
        material.double_sided = double_sided;
        easel_triangles(&e, corners, 3, material, NULL)->model_from_mesh.x.x =
            mirror ? -1.0f : 1.0f;
        easel_draw(&e);
        assert_int_equal(hits(&e, 8, 8), double_sided || !clockwise);
        easel_close(&e);
    }
}

TEST(the_near_and_far_planes_cut_where_they_lie)
{
    easel e;
    easel_open(&e, 8, 64);
    const corner floor[] = {{{-900, -1, 50}}, {{900, -1, 50}}, {{0, -1, -900}}};
    easel_triangles(&e, floor, 3, COUNTER, NULL);
    e.scene.camera.near = 4;
    e.scene.camera.far = 16;
    easel_draw(&e);
    /* The floor at depth d lies 64 / d rows below the middle. */
    for (int32_t y = 0; y < 64; y++)
        assert_int_equal(hits(&e, 4, y), y >= 32 + 4 && y < 32 + 16);
    easel_close(&e);
}

TEST(any_triangle_at_any_size_stays_inside_the_picture)
{
    const float odd[] = {0,     1,      -1,   0.125f,   -0.125f,   1e-30f,
                         3e38f, -3e38f, 1e9f, INFINITY, -INFINITY, NAN};
    const int32_t sizes[][2] = {{1, 1}, {2, 67}, {131, 3}};
    uint32_t seed = 3;
    for (int round = 0; round < 48; round++) {
        easel e;
        easel_open(&e, sizes[round % 3][0] + 2, sizes[round % 3][1] + 2);
        corner corners[90];
        for (size_t i = 0; i < ZOE_COUNT(corners); i++) {
            float n[5];
            for (int k = 0; k < 5; k++)
                n[k] = zoe_random(&seed) < 0.3f ? odd[zoe_random_below(&seed, ZOE_COUNT(odd))]
                                                : zoe_random_between(&seed, -3, 3);
            corners[i] = (corner){{n[0], n[1], n[2]}, {n[3], n[4]}};
        }
        zoe_image image = random_image(&e.arena, &seed, round % 2 ? 8 : 5, 4);
        require(zoe_image_add_mipmaps(&image, &e.arena));
        const zoe_material material = {
            .color = ZOE_WHITE, .wrap_u = (zoe_wrap)(round / 2 % 3), .double_sided = true};
        zoe_batch *batch = easel_triangles(&e, corners, ZOE_COUNT(corners), material, &image);
        const zoe_line line = {corners[0].position, corners[1].position, ZOE_WHITE};
        const zoe_sprite sprite = {
            corners[2].position, corners[2].uv.x, &image, {0, 0, 5, 4, -2, -2}};
        batch->triangles.normals = batch->triangles.positions;
        batch->line_count = batch->sprite_count = 1;
        batch->lines = &line;
        batch->sprites = &sprite;
        e.scene.style = (zoe_style){.mapping = (zoe_mapping)(round / 3 % 3),
                                    .filter = (zoe_filter)(round / 9 % 3),
                                    .hiding = (zoe_hiding)(round / 4 % 3),
                                    .mipmaps = round % 5 == 0,
                                    .wire_color = round % 7 ? 0 : ZOE_WHITE};
        const zoe_picture inner =
            zoe_picture_crop(&e.picture, 1, 1, e.picture.width - 2, e.picture.height - 2);
        for (zoe_simd simd = 0; simd < ZOE_SIMD_COUNT; simd++)
            if (zoe_simd_available(simd))
                render_with(&e.scene, &inner, simd, NULL);
        EACH_PIXEL(e)
        {
            const bool border = x == 0 || y == 0 || x > inner.width || y > inner.height;
            require(zoe_color_channel(pixel_at(&e.picture, x, y), ZOE_ALPHA) == (border ? 0 : 255));
        }
        easel_close(&e);
    }
}

TEST(a_line_has_one_pixel_for_each_step_and_keeps_within_half_a_pixel)
{
    uint32_t seed = 4;
    for (int round = 0; round < 16; round++) {
        easel e;
        easel_open(&e, 64, 64);
        const bool steep = round % 2;
        const float from = zoe_random_between(&seed, 8, 56), to = zoe_random_between(&seed, 8, 56);
        const zoe_line line = {easel_point(&e, steep ? from : 4, steep ? 4 : from, 1),
                               easel_point(&e, steep ? to : 60, steep ? 60 : to, 3),
                               ZOE_RGB(1, 0, 0)};
        e.batches[e.scene.scenery_count++] =
            (zoe_batch){.model_from_mesh = ZOE_AFFINE_IDENTITY, .line_count = 1, .lines = &line};
        easel_draw(&e);
        for (int32_t step = 0; step < 64; step++) {
            int count = 0;
            for (int32_t across = 0; across < 64; across++)
                if (steep ? hits(&e, across, step) : hits(&e, step, across)) {
                    count++;
                    assert_near(across + 0.5, zoe_lerp(from, to, ((float)step - 3.5f) / 56), 0.51);
                }
            assert_int_equal(count, step >= 4 && step < 60);
        }
        easel_close(&e);
    }
}

TEST(at_equal_depth_the_first_triangle_wins_at_every_size)
{
    uint32_t seed = 5;
    for (int round = 0; round < 12; round++) {
        easel e;
        easel_open(&e, 64, 64);
        const uint32_t reach = (uint32_t[]){3, 12, 50}[round % 3] * 256;
        int64_t exact[16][3][2];
        corner corners[3 * 16];
        for (uint32_t i = 0; i < ZOE_COUNT(corners); i++) {
            int64_t *p = exact[i / 3][i % 3];
            p[0] = 2048 + zoe_random_below(&seed, reach);
            p[1] = 2048 + zoe_random_below(&seed, reach);
            corners[i] = (corner){easel_point(&e, (float)p[0] / 256, (float)p[1] / 256, 1),
                                  .color = ZOE_RGB(i / 3 + 1, 0, 0)};
        }
        easel_triangles(&e, corners, ZOE_COUNT(corners),
                        (zoe_material){.color = ZOE_WHITE, .double_sided = true}, NULL);
        easel_draw(&e);
        EACH_PIXEL(e)
        {
            uint32_t first = 0;
            while (first < 16 && !covers(exact[first], x, y))
                first++;
            require(hits(&e, x, y) == (first + 1) % 17);
        }
        easel_close(&e);
    }
}

TEST(snapping_moves_vertices_to_whole_pixels)
{
    easel e[2];
    for (int i = 0; i < 2; i++) {
        easel_open(&e[i], 32, 32);
        const float off = i ? 0.4f : 0;
        const corner corners[] = {{easel_point(&e[i], 3.5f + off, 4.5f - off, 1)},
                                  {easel_point(&e[i], 9.5f - off, 28.5f + off, 1)},
                                  {easel_point(&e[i], 27.5f + off, 11.5f + off, 1)}};
        easel_triangles(&e[i], corners, 3, COUNTER, NULL);
        e[i].scene.style.snap = i;
        easel_draw(&e[i]);
    }
    assert_int_equal(hits(&e[0], 12, 12), 1);
    require_same_pixels(&e[0].picture, &e[1].picture);
    easel_close(&e[0]);
    easel_close(&e[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coverage_is_exact_from_micro_triangles_to_the_guard_band),
        cmocka_unit_test(a_floor_through_the_near_plane_and_guard_band_has_no_gap_or_double_hit),
        cmocka_unit_test(back_faces_are_culled_and_a_mirror_turns_them_round),
        cmocka_unit_test(the_near_and_far_planes_cut_where_they_lie),
        cmocka_unit_test(any_triangle_at_any_size_stays_inside_the_picture),
        cmocka_unit_test(a_line_has_one_pixel_for_each_step_and_keeps_within_half_a_pixel),
        cmocka_unit_test(at_equal_depth_the_first_triangle_wins_at_every_size),
        cmocka_unit_test(snapping_moves_vertices_to_whole_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

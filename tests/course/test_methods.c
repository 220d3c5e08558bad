/* The lessons' own algorithms, against brute force and against the library. */
#include "demos/lab/lab.h"
#include "demos/lessons/beyond/beyond.h"
#include "demos/lessons/pixel_grid.h"
#include "demos/worlds/courtyard.h"
#include "demos/worlds/level.h"
#include "demos/worlds/raycast.h"
#include "tests/viewer/pictures.h"

#include "assets/character.h"

TEST(scanlines_and_edge_functions_fill_the_right_pixels)
{
    static zoe_pixel_grid walked, tested;
    uint32_t seed = 1;
    for (int round = 0; round < 300; round++) {
        zoe_lab_point p[3];
        zoe_grid_corner t[3];
        for (int i = 0; i < 3; i++) {
            p[i].x = (int)zoe_random_below(&seed, ZOE_LAB_SIDE);
            p[i].y = (int)zoe_random_below(&seed, ZOE_LAB_SIDE);
            t[i] = (zoe_grid_corner){p[i].x * ZOE_GRID_SUBPIXELS, p[i].y * ZOE_GRID_SUBPIXELS};
        }
        bool right[ZOE_LAB_SIDE][ZOE_LAB_SIDE] = {0};
        zoe_lab_answers.fill_triangle(p[0], p[1], p[2], right);
        zoe_grid_clear(&walked, ZOE_LAB_SIDE);
        zoe_grid_clear(&tested, ZOE_LAB_SIDE);
        zoe_grid_fill_by_scanlines(&walked, t, ZOE_WHITE);
        zoe_grid_fill_by_edge_functions(&tested, t, ZOE_WHITE);
        assert_memory_equal(walked.writes, right, sizeof right);
        assert_memory_equal(tested.writes, right, sizeof right);
    }
}

TEST(a_ray_on_the_grid_stops_where_small_steps_do)
{
    static const char *const rows[] = {"aaaaaa", "b....c", "b.d..c", "b...ec", "ffffff"};
    uint32_t seed = 2;
    for (int round = 0; round < 200; round++) {
        const zoe_vec3 start = {zoe_random_between(&seed, 1, 5), 0, 1.4f};
        const zoe_vec3 ray =
            round ? zoe_direction_of(zoe_random_between(&seed, 0, 7)) : (zoe_vec3){0, 0, 1};
        int steps = 0;
        zoe_vec3 at = start;
        while (rows[(int)at.z][(int)at.x] == '.')
            at = zoe_vec3_add_scaled(start, ray, 5e-4f * (float)++steps);
        const zoe_grid_hit hit = zoe_grid_cast(rows, start, ray, UINT32_MAX);
        assert_near(hit.depth, 5e-4 * steps, 1e-3);
        assert_int_equal(hit.cell, rows[(int)at.z][(int)at.x]);
    }
}

static bool crosses_a_wall(const zoe_bsp *tree, zoe_vec3 a, zoe_vec3 b)
{
    for (uint32_t i = 0; i < tree->wall_count; i++) {
        const zoe_vec3 p = tree->walls[i].from, q = tree->walls[i].to;
        const zoe_vec3 line = zoe_vec3_sub(b, a), wall = zoe_vec3_sub(q, p);
        if (zoe_vec3_cross(line, zoe_vec3_sub(p, a)).y *
                    zoe_vec3_cross(line, zoe_vec3_sub(q, a)).y <
                0 &&
            zoe_vec3_cross(wall, zoe_vec3_sub(a, p)).y *
                    zoe_vec3_cross(wall, zoe_vec3_sub(b, p)).y <
                0)
            return true;
    }
    return false;
}

static zoe_vec3 empty_point(const zoe_bsp *tree, uint32_t *seed)
{
    for (;;) {
        const float x = zoe_random_between(seed, -1, 24);
        const zoe_vec3 point = {x, 0, zoe_random_between(seed, -1, 22)};
        if (zoe_bsp_locate(tree, point) != ZOE_BSP_SOLID)
            return point;
    }
}

TEST(the_tree_traces_orders_and_culls_as_brute_force_does)
{
    zoe_level *level = ZOE_NEW(*state, zoe_level, 1);
    require(level && zoe_level_compile(level, *state));
    const zoe_bsp *tree = &level->tree;
    uint32_t seed = 3, culled = 0;
    for (int round = 0; round < 20000; round++) {
        const zoe_vec3 eye = empty_point(tree, &seed), far = empty_point(tree, &seed);
        const uint32_t eye_leaf = zoe_bsp_locate(tree, eye), far_leaf = zoe_bsp_locate(tree, far);
        uint64_t passed = 0;
        const bool clear = zoe_bsp_trace(tree, eye, far, &passed);
        assert_true(clear != crosses_a_wall(tree, eye, far));
        assert_true((passed & ~tree->leaves[eye_leaf].visible) == 0);
        culled += !(tree->leaves[eye_leaf].visible >> far_leaf & 1);
        /* A leaf that lies between the two must be drawn after the far one. */
        uint32_t order[ZOE_BSP_MAX_LEAVES];
        zoe_bsp_far_to_near(tree, eye, order);
        for (uint32_t i = 0; order[i] != far_leaf; i++)
            assert_false(passed >> order[i] & 1);
    }
    assert_in_range(culled, 4000, 20000);

    /* A pillar stands between the first lamp and the second of these places. */
    const zoe_vec3 places[] = {{5.5f, 0, 4.3f}, {7.8f, 0, 3.7f}};
    float light[2];
    for (int i = 0; i < 2; i++)
        light[i] = zoe_face_light(&level->floors[zoe_bsp_locate(tree, places[i])],
                                  (zoe_vec2){places[i].x, places[i].z}, true)
                       .y;
    assert_true(light[0] > 1.6f * light[1]);
}

/* If the two cameras or the two kinds of depth differed, no world could hide a character. */
TEST(a_world_and_the_library_agree_on_pixels_and_depths)
{
    enum { WIDTH = 48, HEIGHT = 32 };
    static zoe_courtyard yard;
    zoe_color colors[WIDTH * HEIGHT];
    float depths[WIDTH * HEIGHT];
    const zoe_screen screen = {WIDTH, HEIGHT, colors, depths, .top = 6};
    const zoe_pinhole camera =
        zoe_pinhole_create(&screen, (zoe_vec3){-1, 4, 5}, (zoe_vec3){0.3f, -1, -1}, 0.8f);
    zoe_courtyard_build(&yard);
    zoe_courtyard_render(&yard, &screen, &camera);
    zoe_cast cast = {0};
    require(zoe_context_create(NULL, &cast.context) == ZOE_OK);
    const zoe_draw_desc desc = zoe_cast_draw_desc(&cast, &screen, &camera);
    uint32_t on_ground = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const float depth = depths[y * WIDTH + x];
            const zoe_vec3 p = zoe_vec3_add_scaled(
                camera.eye, zoe_pinhole_ray(&camera, (float)x + 0.5f, (float)y + 0.5f), depth);
            float pixel[3];
            require(zoe_project(cast.context, &desc, (float[]){p.x, p.y, p.z}, pixel) == ZOE_OK);
            assert_vec3_near(((zoe_vec3){pixel[0], pixel[1], pixel[2]}),
                             ((zoe_vec3){(float)x + 0.5f, (float)y + 0.5f, depth}), 0.01);
            assert_true(p.y > -1e-3f);
            on_ground += p.y < 1e-3f;
        }
    assert_in_range(on_ground, WIDTH * HEIGHT / 3, WIDTH * HEIGHT - 100);
    zoe_cast_destroy(&cast);
}

/* ---- beyond ---- */

static zoe_player *walker(zoe_context *context, const zoe_model *model, float scale, float progress)
{
    zoe_player *player;
    require(zoe_player_create(context, model, &player) == ZOE_OK);
    require(zoe_player_play(player, ZOE_DESC(zoe_play_desc, .clip = "0")) == ZOE_OK);
    require(zoe_player_place(player, ZOE_DESC(zoe_place_desc, .scale = scale)) == ZOE_OK);
    require(zoe_player_seek(player, 0, progress) == ZOE_OK);
    return player;
}

static zoe_survey survey_walk(zoe_arena *arena)
{
    zoe_context *context;
    zoe_model *source, *walk;
    require(zoe_context_create(NULL, &context) == ZOE_OK);
    require(zoe_model_load_builtin(context, "character", &source) == ZOE_OK);
    require(
        zoe_model_bake(context, source,
                       ZOE_DESC(zoe_bake_desc, .clip_count = 1, .clips = (const char *[]){"walk"}),
                       &walk) == ZOE_OK);
    zoe_survey survey = {context, walk, walker(context, walk, 1 / ZOE_CHARACTER_HEIGHT, 0), arena};
    require(zoe_survey_take(&survey) == ZOE_OK);
    return survey;
}

/* The intersection over the union of two silhouettes, seen from the side. */
static double overlap(zoe_context *context, zoe_player *a, zoe_player *b)
{
    enum { SIDE = 96 };
    static zoe_color pixels[2][SIDE * SIDE];
    for (int i = 0; i < 2; i++)
        require(zoe_draw(context,
                         ZOE_DESC(zoe_draw_desc, .pixels = pixels[i], .width = SIDE, .height = SIDE,
                                  .players = i ? &b : &a, .player_count = 1, .eye = {4, 0.5f, 0},
                                  .target = {0, 0.5f, 0}, .view_height = 1.2f)) == ZOE_OK);
    int both = 0, either = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        both += pixels[0][i] && pixels[1][i];
        either += pixels[0][i] || pixels[1][i];
    }
    return (double)both / either;
}

TEST(each_back_end_follows_the_walk)
{
    const zoe_survey survey = survey_walk(*state);
    zoe_context *context = survey.context;
    zoe_status (*const bakers[])(const zoe_survey *, uint32_t, zoe_beyond_model *) = {
        zoe_cutout_bake, zoe_voxels_bake, zoe_ellipsoids_bake};
    for (size_t i = 0; i < ZOE_COUNT(bakers); i++) {
        zoe_beyond_model made;
        require(bakers[i](&survey, 2, &made) == ZOE_OK);
        zoe_player *player =
            walker(context, made.model, i == 2 ? 1 / ZOE_CHARACTER_HEIGHT : 1, 0.26f);
        require(zoe_player_seek(survey.player, 0, 0.26f) == ZOE_OK);
        const double in_step = overlap(context, player, survey.player);
        require(zoe_player_seek(survey.player, 0, 0.5f) == ZOE_OK);
        assert_true(in_step > 0.7 && in_step > overlap(context, player, survey.player) + 0.1);
    }
    zoe_context_destroy(context);
}

static zoe_box posed_box(zoe_player *player)
{
    const zoe_mesh_desc *const *meshes;
    uint32_t count;
    require(zoe_player_seek(player, 0, 0) == ZOE_OK &&
            zoe_player_fetch(player, NULL, &meshes, &count) == ZOE_OK);
    zoe_box box = ZOE_BOX_EMPTY;
    for (uint32_t m = 0; m < count; m++)
        for (const float *p = meshes[m]->positions;
             p < meshes[m]->positions + 3 * meshes[m]->vertex_count; p += 3)
            box = zoe_box_include(box, (zoe_vec3){p[0], p[1], p[2]});
    return box;
}

TEST(the_ragdoll_falls_backward_and_comes_to_rest_on_the_floor)
{
    const zoe_survey survey = survey_walk(*state);
    zoe_error error = {0};
    zoe_model *character = zoe_character_create(&zoe_heap, &error);
    require_ok(character, error);
    uint32_t parents[ZOE_CHARACTER_NODE_COUNT];
    require(survey.node_count == ZOE_CHARACTER_NODE_COUNT);
    for (uint32_t node = 0; node < survey.node_count; node++)
        parents[node] = character->nodes[node].parent;
    zoe_ragdoll *doll = zoe_ragdoll_create(&survey, parents);
    require(doll);
    require(
        zoe_player_configure(survey.player, ZOE_DESC(zoe_player_desc, .adjust = zoe_ragdoll_pose,
                                                     .user = doll)) == ZOE_OK);
    zoe_ragdoll_drop(doll, 1.1f, 0.8f, 0.005f);
    assert_near(posed_box(survey.player).max.y, 1, 0.05);
    zoe_ragdoll_drop(doll, 1.1f, 0.8f, 2.5f);
    const zoe_box fallen = posed_box(survey.player);
    assert_near(fallen.min.y, 0, 0.03);
    assert_true(fallen.max.y < 0.5f && fallen.min.z < -0.6f);
    zoe_ragdoll_drop(doll, 1.1f, 0.8f, 3);
    assert_vec3_near(zoe_box_centre(posed_box(survey.player)), zoe_box_centre(fallen), 0.02);
    zoe_model_destroy(character);
    zoe_context_destroy(survey.context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scanlines_and_edge_functions_fill_the_right_pixels),
        cmocka_unit_test(a_ray_on_the_grid_stops_where_small_steps_do),
        cmocka_unit_test(the_tree_traces_orders_and_culls_as_brute_force_does),
        cmocka_unit_test(a_world_and_the_library_agree_on_pixels_and_depths),
        cmocka_unit_test(each_back_end_follows_the_walk),
        cmocka_unit_test(the_ragdoll_falls_backward_and_comes_to_rest_on_the_floor),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

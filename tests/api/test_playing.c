/* The library as a game uses it. */
#include "formats/io/file.h"
#include "tests/api/game.h"

TEST(a_model_loads_alike_from_a_path_and_from_memory)
{
    game *g = *state;
    const char *path = "tests/formats/cases/morph_then_skin/morph_then_skin.gltf";
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    zoe_error error = {0};
    zoe_bytes bytes;
    require_ok(zoe_file_read(path, &arena, &bytes, &error), error);
    const zoe_load_desc *ways[] = {
        ZOE_DESC(zoe_load_desc, .path = path),
        ZOE_DESC(zoe_load_desc, .bytes = bytes.data, .byte_count = bytes.size)};
    zoe_model *models[2];
    zoe_model_info infos[2] = {{sizeof *infos}, {sizeof *infos}};
    for (int i = 0; i < 2; i++)
        OK(zoe_model_load(g->context, ways[i], &models[i]));
    zoe_arena_destroy(&arena);
    for (int i = 0; i < 2; i++) {
        OK(zoe_model_describe(g->context, models[i], &infos[i]));
        assert_int_equal(infos[i].technique, ZOE_TECHNIQUE_SKINNED);
        assert_true(zoe_model_clip_seconds(models[i], 0) > 0);
        assert_null(zoe_model_clip_name(models[i], infos[i].clip_count));
    }
    assert_int_equal(infos[0].bytes, infos[1].bytes);
    assert_memory_equal(infos[0].max, infos[1].max, sizeof infos->max);
}

TEST(clocks_run_at_their_speed_and_report_their_ends)
{
    game *g = *state;
    const float walk_seconds = zoe_model_clip_seconds(g->character, 1);
    assert_string_equal(zoe_model_clip_name(g->character, 1), "walk");
    OK(PLAY(g->hero, .clip = "1", .layer = 2, .repeat = ZOE_REPEAT_ONCE, .speed = 2));
    OK(zoe_player_advance(g->hero, walk_seconds / 8));
    assert_near(zoe_player_progress(g->hero, 2), 0.25, 1e-6);
    OK(zoe_player_set_speed(g->hero, 2, 0));
    OK(zoe_player_advance(g->hero, 9));
    assert_false(zoe_player_ended(g->hero, 2));
    OK(zoe_player_seek(g->hero, 2, 0.9f));
    OK(zoe_player_set_speed(g->hero, 2, 1));
    OK(zoe_player_advance(g->hero, walk_seconds / 8));
    assert_true(zoe_player_ended(g->hero, 2));
    assert_false(zoe_player_ended(g->hero, 0));
}

TEST(a_blend_steered_to_a_clip_is_that_clip)
{
    game *g = *state;
    OK(PLAY(g->hero, .clip = "run"));
    OK(zoe_player_seek(g->hero, 0, 0.3f));
    const zoe_vec3 running = where(g, g->hero, "foot.L");
    float point[2] = {0, 0};
    const zoe_blend_desc *blend = ZOE_DESC(zoe_blend_desc, .clip_count = 3, .dimension_count = 2,
                                           .clips = (const char *[]){"idle", "walk", "run"},
                                           .places = (float[]){0, 0, 1, 0, 0, 1}, .point = point);
    OK(PLAY(g->hero, .blend = blend, .in_step = true));
    assert_true(zoe_vec3_distance(where(g, g->hero, "foot.L"), running) > 0.05f);
    point[1] = 1;
    OK(zoe_player_steer(g->hero, 0, blend));
    assert_vec3_near(where(g, g->hero, "foot.L"), running, 1e-6);
}

TEST(a_masked_wave_moves_the_arm_and_leaves_the_legs)
{
    game *g = *state;
    OK(PLAY(g->hero, .clip = "walk"));
    const zoe_vec3 foot = where(g, g->hero, "foot.R"), hand = where(g, g->hero, "hand.R");
    OK(PLAY(g->hero, .clip = "wave", .layer = 1, .mask = "upper_arm.R"));
    OK(zoe_player_seek(g->hero, 1, 0.5f));
    assert_vec3_near(where(g, g->hero, "foot.R"), foot, 1e-5);
    assert_true(where(g, g->hero, "hand.R").y > hand.y + 0.2f);
    OK(zoe_player_set_weight(g->hero, 1, 0));
    assert_vec3_near(where(g, g->hero, "hand.R"), hand, 1e-5);
}

TEST(a_sword_stays_in_the_hand_through_all_five_techniques)
{
    game *g = *state;
    zoe_model *model;
    zoe_player *sword;
    OK(zoe_model_load_builtin(g->context, "sword", &model));
    OK(zoe_player_create(g->context, model, &sword));
    OK(zoe_player_attach(sword, g->hero, "hand.R.grip"));
    OK(PLACE(g->hero, .position = {3, 0, 1}, .yaw_radians = 1));
    OK(PLAY(g->hero, .clip = "walk"));
    const zoe_vec3 start = where(g, sword, NULL);
    OK(zoe_player_seek(g->hero, 0, 0.501f));
    const zoe_vec3 grip = where(g, g->hero, "hand.R.grip");
    assert_true(zoe_vec3_distance(start, grip) > 0.1f);
    for (uint32_t technique = ZOE_TECHNIQUE_SPRITE; technique <= ZOE_TECHNIQUE_SKINNED;
         technique++) {
        OK(bake_walk(g, technique, &model));
        OK(zoe_player_set_model(g->hero, model));
        OK(zoe_model_release(g->context, model));
        assert_vec3_near(where(g, sword, NULL), grip, 0.03);
    }
    OK(zoe_player_destroy(g->hero));
    assert_vec3_near(where(g, sword, NULL), ((zoe_vec3){0}), 0);
}

TEST(a_clip_that_the_next_model_lacks_gives_way_to_those_that_it_has)
{
    game *g = *state;
    zoe_model *walker;
    OK(bake_walk(g, ZOE_TECHNIQUE_SKINNED, &walker));
    OK(PLAY(g->hero, .clip = "walk"));
    const zoe_vec3 walking = where(g, g->hero, "foot.L");
    OK(PLAY(g->hero, .blend = ZOE_DESC(zoe_blend_desc, .clip_count = 2,
                                       .clips = (const char *[]){"run", "walk"},
                                       .places = (float[]){0, 1}, .point = (float[]){0.5f})));
    OK(PLAY(g->hero, .clip = "jump", .layer = 1));
    OK(zoe_player_seek(g->hero, 1, 0.5f));
    OK(zoe_player_set_model(g->hero, walker));
    assert_vec3_near(where(g, g->hero, "foot.L"), walking, 1e-4);
    assert_near(zoe_player_progress(g->hero, 1), 0, 0);
}

static const zoe_vec3 knob = {2.3f, 0.8f, 0.2f}, lamp = {5, 2, 9};

static void reach_and_look(void *user, zoe_player *player)
{
    const game *g = user;
    zoe_joint hips;
    OK(zoe_player_get_joint(player, "hips", &hips));
    hips.translation[1] = 0.5f;
    OK(zoe_player_set_joint(player, "hips", &hips));
    assert_near(where(g, player, "hips").y, 0.5, 1e-6);
    OK(zoe_player_reach(player,
                        ZOE_DESC(zoe_reach_desc, .root = "upper_arm.L", .middle = "forearm.L",
                                 .end = "hand.L", .target = {knob.x, knob.y, knob.z},
                                 .pole = (float[]){2, 0, -1})));
    OK(zoe_player_reach(player, ZOE_DESC(zoe_reach_desc, .root = "thigh.R", .end = "toe.R",
                                         .target = {2, 0.2f, 0.2f})));
    OK(zoe_player_aim(player,
                      ZOE_DESC(zoe_aim_desc, .node = "head", .target = {lamp.x, lamp.y, lamp.z})));
}

TEST(the_hook_reaches_and_looks_at_points_in_the_world)
{
    game *g = *state;
    OK(PLAY(g->hero, .clip = "idle"));
    OK(PLACE(g->hero, .position = {2, 0, 0.1f}, .yaw_radians = 0.5f));
    OK(CONFIGURE(g->hero, .adjust = reach_and_look, .user = g));
    assert_vec3_near(where(g, g->hero, "hand.L"), knob, 1e-4);
    assert_vec3_near(where(g, g->hero, "toe.R"), ((zoe_vec3){2, 0.2f, 0.2f}), 1e-3);
    float m[16];
    OK(zoe_player_locate(g->hero, "head", m));
    const zoe_affine head = zoe_affine_from_columns(m);
    assert_vec3_near(head.z, zoe_vec3_normalize(zoe_vec3_sub(lamp, head.origin)), 1e-4);
}

static double sum_of_positions(game *g)
{
    const zoe_mesh_desc *const *meshes;
    uint32_t count;
    OK(zoe_player_fetch(g->hero, NULL, &meshes, &count));
    double sum = 0;
    for (uint32_t m = 0; m < count; m++)
        for (uint32_t i = 0; i < 3 * meshes[m]->vertex_count; i++)
            sum += meshes[m]->positions[i];
    return sum;
}

TEST(a_morph_weight_is_held_by_name_over_a_playing_skeleton)
{
    game *g = *state;
    OK(PLAY(g->hero, .clip = "walk"));
    const double unheld = sum_of_positions(g);
    double sums[3];
    for (int i = 0; i < 3; i++) {
        OK(zoe_player_set_morph(g->hero, "blink", (float)i * 10));
        sums[i] = sum_of_positions(g);
    }
    assert_true(fabs(sums[1] - sums[0]) > 0.05);
    assert_near(sums[2] - sums[1], sums[1] - sums[0], 1e-3);
    OK(zoe_player_set_model(g->hero, g->character));
    assert_near(sum_of_positions(g), sums[2], 0);
    OK(zoe_player_clear_morph(g->hero, "blink"));
    assert_near(sum_of_positions(g), unheld, 0);
}

static void become_square(game *g)
{
    const zoe_mesh_desc square = red_square();
    zoe_model *model;
    OK(zoe_model_load_mesh(g->context, &square, &model));
    OK(zoe_player_set_model(g->hero, model));
}

TEST(fetched_triangles_are_in_the_world_and_still_face_outward_in_a_mirror)
{
    game *g = *state;
    become_square(g);
    OK(PLACE(g->hero, .matrix = (float[]){-2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 7, 0, 0, 1}));
    const zoe_mesh_desc *const *meshes;
    uint32_t count;
    OK(zoe_player_fetch(g->hero, NULL, &meshes, &count));
    require(count == 1);
    const zoe_vec3 *p = (const zoe_vec3 *)meshes[0]->positions;
    const uint32_t *i = meshes[0]->indices;
    assert_vec3_near(p[0], ((zoe_vec3){9, -2, 0}), 0);
    assert_vec3_near(zoe_vec3_cross(zoe_vec3_sub(p[i[1]], p[i[0]]), zoe_vec3_sub(p[i[2]], p[i[0]])),
                     ((zoe_vec3){0, 0, 16}), 0);
    assert_near(meshes[0]->normals[2], 1, 1e-6);
    assert_int_equal(meshes[0]->color, 0xff0000ff);
}

/* The fetched meshes hold everything that is needed to draw the same picture. */
TEST(fetched_meshes_draw_as_the_player_does)
{
    game *g = *state;
    zoe_model *sprite, *model;
    OK(bake_walk(g, ZOE_TECHNIQUE_SPRITE, &sprite));
    OK(PLAY(g->hero, .clip = "walk"));
    OK(CONFIGURE(g->hero, .card = ZOE_CARD_UPRIGHT));
    for (int pass = 0; pass < 2; pass++) {
        zoe_draw_desc view = plain_view(g);
        view.eye[0] = view.eye[1] = view.target[1] = 0.7f;
        view.eye[2] = 2.5f;
        OK(zoe_draw(g->context, &view));
        const zoe_mesh_desc *const *meshes;
        zoe_player *copies[8];
        OK(zoe_player_fetch(g->hero, view.eye, &meshes, &view.player_count));
        require(view.player_count <= 8);
        for (uint32_t i = 0; i < view.player_count; i++) {
            OK(zoe_model_load_mesh(g->context, meshes[i], &model));
            OK(zoe_player_create(g->context, model, &copies[i]));
        }
        uint32_t again[HEIGHT][WIDTH], drawn = 0, different = 0;
        view.players = copies;
        view.pixels = again;
        OK(zoe_draw(g->context, &view));
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            drawn += again[i / WIDTH][i % WIDTH] != 0;
            different += again[i / WIDTH][i % WIDTH] != g->pixels[i / WIDTH][i % WIDTH];
        }
        assert_in_range(drawn, 100, WIDTH * HEIGHT / 2);
        assert_in_range(different, 0, drawn / 20);
        OK(zoe_player_set_model(g->hero, sprite));
    }
}

/* From 2 away with a view 90 degrees high, the square covers the middle half of the picture. */
TEST(drawing_follows_the_camera_the_format_and_the_pitch)
{
    game *g = *state;
    become_square(g);
    const uint32_t reds[] = {0xff0000ff, 0xffff0000, 0xf800},
                   blues[] = {0xffff0000, 0xff0000ff, 0x001f};
    for (uint32_t trial = 0; trial < 12; trial++) {
        const uint32_t format = trial % 3;
        const size_t bytes = format == ZOE_FORMAT_RGB565 ? 2 : 4;
        const bool keep = trial / 3 % 2;
        OK(CONFIGURE(g->hero, .scenery = trial >= 6));
        memset(g->pixels, 0, sizeof g->pixels);
        OK(zoe_draw(g->context, ZOE_DESC(zoe_draw_desc, .pixels = g->pixels, .width = 16,
                                         .height = 16, .pitch = sizeof *g->pixels, .format = format,
                                         .players = &g->hero, .player_count = 1, .eye = {0, 0, 2},
                                         .field_of_view_radians = ZOE_PI / 2, .sky_top = 0x0000ffff,
                                         .keep_pixels = keep)));
        for (size_t y = 0; y < 20; y++)
            for (size_t x = 0; x < 20; x++) {
                uint32_t pixel = 0;
                memcpy(&pixel, (char *)g->pixels[y] + x * bytes, bytes);
                const bool square = x >= 4 && x < 12 && y >= 4 && y < 12,
                           sky = x < 16 && y < 16 && !keep;
                assert_int_equal(pixel, square ? reds[format] : sky ? blues[format] : 0);
            }
    }
}

TEST(a_warm_frame_allocates_nothing_in_any_look)
{
    game *g = *state;
    OK(CONFIGURE(g->hero, .adjust = reach_and_look, .user = g, .dual_quaternions = true));
    zoe_draw_desc view = plain_view(g);
    view.shadows = true;
    for (uint32_t look = 0; (view.look = zoe_look_name(look)); look++)
        for (int frame = 0; frame < 3; frame++) {
            const long before = g->heap.requests;
            const zoe_mesh_desc *const *meshes;
            uint32_t count;
            OK(PLAY(g->hero, .clip = frame % 2 ? "run" : "walk", .fade_seconds = 0.2f));
            OK(zoe_player_advance(g->hero, 0.02f));
            OK(zoe_draw(g->context, &view));
            OK(zoe_player_fetch(g->hero, NULL, &meshes, &count));
            assert_true(frame == 0 || g->heap.requests == before);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE(a_model_loads_alike_from_a_path_and_from_memory),
        FIXTURE(clocks_run_at_their_speed_and_report_their_ends),
        FIXTURE(a_blend_steered_to_a_clip_is_that_clip),
        FIXTURE(a_masked_wave_moves_the_arm_and_leaves_the_legs),
        FIXTURE(a_sword_stays_in_the_hand_through_all_five_techniques),
        FIXTURE(a_clip_that_the_next_model_lacks_gives_way_to_those_that_it_has),
        FIXTURE(the_hook_reaches_and_looks_at_points_in_the_world),
        FIXTURE(a_morph_weight_is_held_by_name_over_a_playing_skeleton),
        FIXTURE(fetched_triangles_are_in_the_world_and_still_face_outward_in_a_mirror),
        FIXTURE(fetched_meshes_draw_as_the_player_does),
        FIXTURE(drawing_follows_the_camera_the_format_and_the_pitch),
        FIXTURE(a_warm_frame_allocates_nothing_in_any_look),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

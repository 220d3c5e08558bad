/* A technique of the caller's own: zoe_model_load_custom() and zoe_emit(). */
#include "tests/api/game.h"

/* What a callback emits, and what it was told. */
typedef struct recorder {
    zoe_piece_desc piece;
    uint32_t node; /* if it is not zero, the piece hangs from this node */
    zoe_clip_time clips[2];
    uint32_t clip_count;
    zoe_vec3 eye;
} recorder;

static void record_and_emit(void *user, zoe_context *context, const zoe_pose_info *pose)
{
    recorder *r = user;
    r->clip_count = pose->clip_count;
    memcpy(r->clips, pose->clips, ZOE_MIN(pose->clip_count, 2) * sizeof *r->clips);
    r->eye = (zoe_vec3){pose->eye[0], pose->eye[1], pose->eye[2]};
    zoe_piece_desc piece = r->piece;
    piece.size = sizeof piece;
    piece.matrix = r->node ? pose->model_from_node + 16 * (size_t)r->node : NULL;
    (void)zoe_emit(context, &piece);
}

static zoe_player *custom_player(const game *g, recorder *r, const zoe_model *rig)
{
    zoe_model *model;
    zoe_player *player;
    OK(zoe_model_load_custom(g->context,
                             ZOE_DESC(zoe_custom_desc, .build = record_and_emit, .user = r,
                                      .rig = rig, .clips = (const char *[]){"open", "shut"},
                                      .clip_seconds = (const float[]){1, 2},
                                      .clip_count = rig ? 0 : 2),
                             &model));
    OK(zoe_player_create(g->context, model, &player));
    OK(zoe_model_release(g->context, model));
    return player;
}

static void assert_drawn_alike(game *g, zoe_player *ours, zoe_player *custom)
{
    uint32_t expected[HEIGHT][WIDTH];
    zoe_player *players[] = {ours, custom};
    for (uint32_t look = 0; zoe_look_name(look); look++) {
        for (size_t i = 0; i < 2; i++) {
            OK(PLACE(players[i], .position = {0.2f, 0.1f, 0}, .yaw_radians = 0.5f));
            OK(CONFIGURE(players[i], .tint = 0xffc080ff));
            memcpy(expected, g->pixels, sizeof expected);
            OK(zoe_draw(g->context,
                        ZOE_DESC(zoe_draw_desc, .pixels = g->pixels, .width = WIDTH,
                                 .height = HEIGHT, .players = &players[i], .player_count = 1,
                                 .eye = {0, 2, 4}, .target = {0, 0.6f, 0},
                                 .look = zoe_look_name(look), .shadows = true,
                                 .sky_top = 0x8080ffff, .fog_end = 100, .ambient = 0x806060ff,
                                 .palette = (const uint32_t[]){0x8080ffff, 0xff0000ff, 0x800000ff,
                                                               0xff, 0x808080ff},
                                 .palette_count = 5)));
        }
        assert_memory_not_equal(g->pixels[HEIGHT / 2], g->pixels[0], sizeof g->pixels[0]);
        assert_memory_equal(expected, g->pixels, sizeof expected);
    }
}

TEST(pieces_are_placed_lit_and_shadowed_as_our_own_models_are)
{
    game *g = *state;
    zoe_mesh_desc square = red_square();
    square.unlit = false;
    zoe_model *models[2];
    OK(zoe_model_load_mesh(g->context, &square, &models[0]));
    OK(bake_walk(g, ZOE_TECHNIQUE_SPRITE, &models[1]));
    recorder recorders[] = {{{.mesh = &square}}, {{.model = models[1]}}};
    for (size_t i = 0; i < 2; i++) {
        OK(zoe_player_set_model(g->hero, models[i]));
        assert_drawn_alike(g, g->hero, custom_player(g, &recorders[i], NULL));
    }
}

TEST(the_callback_gets_the_clips_of_a_fade_and_the_eye_in_model_space)
{
    game *g = *state;
    const zoe_mesh_desc square = red_square();
    recorder r = {{.mesh = &square}};
    zoe_player *player = custom_player(g, &r, NULL);
    assert_int_equal(r.clips[0].clip, ZOE_CLIP_REST);
    OK(PLAY(player, .clip = "open"));
    OK(zoe_player_advance(player, 0.5f));
    OK(PLAY(player, .clip = "shut", .fade_seconds = 1, .easing = ZOE_EASING_LINEAR));
    OK(zoe_player_advance(player, 0.75f));
    OK(PLACE(player, .position = {1, 0, 0}));
    zoe_hit hit = {sizeof hit};
    OK(zoe_pick(g->context,
                ZOE_DESC(zoe_draw_desc, .width = WIDTH, .height = HEIGHT, .players = &player,
                         .player_count = 1, .eye = {1, 0, 5}, .target = {1, 0, 0}),
                30, 20, &hit));
    assert_ptr_equal(hit.player, player);
    assert_vec3_near(r.eye, ((zoe_vec3){0, 0, 5}), 1e-5f);
    assert_int_equal(r.clip_count, 2);
    const zoe_clip_time expected[] = {{1, 0.75f, 0.75f}, {0, 0.25f, 0.25f}};
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(r.clips[i].clip, expected[i].clip);
        assert_near(r.clips[i].seconds, expected[i].seconds, 1e-5f);
        assert_near(r.clips[i].weight, expected[i].weight, 1e-5f);
    }
}

TEST(a_piece_follows_a_node_of_a_released_rig)
{
    game *g = *state;
    const zoe_mesh_desc dot = *ZOE_DESC(zoe_mesh_desc, .vertex_count = 1, .triangle_count = 1,
                                        .positions = (const float[3]){0},
                                        .indices = (const uint32_t[3]){0}, .unlit = true);
    recorder r = {{.mesh = &dot}};
    while (strcmp(zoe_model_node_name(g->character, r.node), "hand.L") != 0)
        r.node++;
    zoe_player *const players[] = {g->hero, custom_player(g, &r, g->character)};
    OK(zoe_model_release(g->context, g->character));
    for (size_t i = 0; i < 2; i++) {
        OK(PLAY(players[i], .clip = "run"));
        OK(zoe_player_advance(players[i], 0.3f));
    }
    const zoe_vec3 hand = where(g, g->hero, "hand.L");
    OK(zoe_player_destroy(g->hero));
    const zoe_mesh_desc *const *meshes;
    uint32_t count;
    OK(zoe_player_fetch(players[1], NULL, &meshes, &count));
    assert_int_equal(count, 1);
    const float *p = meshes[0]->positions;
    assert_vec3_near(((zoe_vec3){p[0], p[1], p[2]}), hand, 1e-5f);
}

TEST(a_sprite_stands_on_its_pivot_and_a_warm_frame_allocates_nothing)
{
    game *g = *state;
    const uint8_t texels[] = {255, 0, 0, 255, 0, 0, 255, 255};
    recorder r = {{.sprite = ZOE_DESC(zoe_sprite_desc, .texels = texels, .texture_width = 2,
                                      .texture_height = 1, .pivot = {1, 1})}};
    zoe_player *player = custom_player(g, &r, NULL);
    /* One unit is 12 pixels, and the origin is the centre of the picture. */
    const zoe_draw_desc *view = ZOE_DESC(
        zoe_draw_desc, .pixels = g->pixels, .width = WIDTH, .height = HEIGHT, .players = &player,
        .player_count = 1, .eye = {0, 0, 5}, .view_height = 4, .style = "filter=nearest");
    OK(zoe_draw(g->context, view));
    assert_int_equal(g->pixels[18][26], 0xff0000ff);
    assert_int_equal(g->pixels[18][38], 0xffff0000);
    assert_int_equal(g->pixels[26][26] | g->pixels[10][26] | g->pixels[18][46], 0);
    OK(zoe_draw(g->context, view));
    const long requests = g->heap.requests;
    OK(zoe_draw(g->context, view));
    assert_int_equal(g->heap.requests, requests);
}

TEST(a_bad_piece_fails_the_call_that_ran_the_callback)
{
    game *g = *state;
    zoe_mesh_desc square = red_square();
    recorder r = {{.mesh = &square}};
    g->hero = custom_player(g, &r, NULL);
    const zoe_draw_desc view = plain_view(g);
    square.vertex_count = 3;
    FAILS(zoe_draw(g->context, &view), ZOE_ERROR_USAGE, "an index is 3");
    r.piece.model = g->character;
    FAILS(zoe_draw(g->context, &view), ZOE_ERROR_USAGE, "one of model, mesh and sprite");
    FAILS(zoe_emit(g->context, &r.piece), ZOE_ERROR_USAGE, "only inside");

    r.piece.mesh = NULL;
    zoe_model *model, *baked;
    OK(zoe_model_load_custom(
        g->context, ZOE_DESC(zoe_custom_desc, .build = record_and_emit, .user = &r), &model));
    FAILS(zoe_model_bake(g->context, model, ZOE_DESC(zoe_bake_desc, .technique = 0), &baked),
          ZOE_ERROR_UNSUPPORTED, "custom");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE(pieces_are_placed_lit_and_shadowed_as_our_own_models_are),
        FIXTURE(the_callback_gets_the_clips_of_a_fade_and_the_eye_in_model_space),
        FIXTURE(a_piece_follows_a_node_of_a_released_rig),
        FIXTURE(a_sprite_stands_on_its_pivot_and_a_warm_frame_allocates_nothing),
        FIXTURE(a_bad_piece_fails_the_call_that_ran_the_callback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

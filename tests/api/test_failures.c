/* Mistakes and shortages give a status and a message, and leave everything as it was. */
#include "tests/api/game.h"

#define USAGE(call, words) FAILS(call, ZOE_ERROR_USAGE, words)

TEST(no_handle_is_ever_followed_when_it_is_null)
{
    game *g = *state;
    zoe_model *model = g->character;
    const zoe_status statuses[] = {
        zoe_context_create(NULL, NULL),
        zoe_model_load(NULL, NULL, &model),
        zoe_model_load(g->context, NULL, &model),
        zoe_model_load(g->context, ZOE_DESC(zoe_load_desc, .path = NULL), &model),
        zoe_model_load_builtin(g->context, NULL, &model),
        zoe_model_load_builtin(g->context, "hat", NULL),
        zoe_model_load_mesh(g->context, ZOE_DESC(zoe_mesh_desc, .vertex_count = 3), &model),
        zoe_model_bake(g->context, NULL, NULL, &model),
        zoe_model_bake(g->context, g->character, ZOE_DESC(zoe_bake_desc, .clip_count = 1), &model),
        zoe_model_release(NULL, g->character),
        zoe_model_describe(g->context, g->character, NULL),
        zoe_player_create(g->context, g->character, NULL),
        zoe_player_set_model(NULL, NULL),
        zoe_player_set_model(g->hero, NULL),
        zoe_player_configure(NULL, NULL),
        zoe_player_place(NULL, NULL),
        zoe_player_attach(NULL, NULL, NULL),
        zoe_player_locate(NULL, NULL, NULL),
        zoe_player_locate(g->hero, NULL, NULL),
        zoe_player_play(NULL, NULL),
        PLAY(g->hero, .blend = ZOE_DESC(zoe_blend_desc, .clip_count = 1)),
        zoe_player_stop(NULL, 0, 0),
        zoe_player_steer(NULL, 0, NULL),
        zoe_player_set_speed(NULL, 0, 0),
        zoe_player_set_weight(NULL, 0, 0),
        zoe_player_seek(NULL, 0, 0),
        zoe_player_advance(NULL, 0),
        zoe_player_set_morph(g->hero, NULL, 0),
        zoe_player_clear_morph(NULL, NULL),
        zoe_player_get_joint(NULL, NULL, NULL),
        zoe_player_set_joint(NULL, NULL, NULL),
        zoe_player_aim(NULL, NULL),
        zoe_player_reach(NULL, NULL),
        zoe_player_fetch(NULL, NULL, NULL, NULL),
        zoe_player_fetch(g->hero, NULL, NULL, NULL),
        zoe_draw(NULL, NULL),
        zoe_draw(g->context, ZOE_DESC(zoe_draw_desc, .width = 1, .height = 1)),
    };
    for (size_t i = 0; i < ZOE_COUNT(statuses); i++)
        assert_int_equal(statuses[i], ZOE_ERROR_USAGE);
    assert_null(model);
    assert_null(zoe_model_node_name(NULL, 0));
    assert_false(zoe_player_ended(NULL, 0) || zoe_player_progress(g->hero, 99) != 0);
    assert_contains(zoe_context_message(NULL), "no context");
    OK(zoe_player_destroy(NULL));
    OK(zoe_model_release(g->context, NULL));
}

TEST(a_message_names_what_is_wrong)
{
    game *g = *state;
    zoe_model *model;
    FAILS(zoe_model_load(g->context, ZOE_DESC(zoe_load_desc, .path = "absent.glb"), &model),
          ZOE_ERROR_IO, "absent.glb");
    FAILS(zoe_model_load(
              g->context,
              ZOE_DESC(zoe_load_desc, .path = "cut.glb", .bytes = "glTF\2", .byte_count = 5),
              &model),
          ZOE_ERROR_DATA, "cut.glb");
    zoe_mesh_desc square = red_square();
    square.vertex_count = 3;
    FAILS(zoe_model_load_mesh(g->context, &square, &model), ZOE_ERROR_DATA, "vertex 3");
    USAGE(zoe_model_bake(g->context, g->character, ZOE_DESC(zoe_bake_desc, .technique = 6), &model),
          "technique");
    USAGE(zoe_model_bake(g->context, g->character, ZOE_DESC(zoe_bake_desc, .bits = 99), &model),
          "bits");
    USAGE(PLAY(g->hero, .clip = "wlak"), "wlak");
    USAGE(PLAY(g->hero, .clip = "99999999999999999999"), "no clip");
    USAGE(PLAY(g->hero, .clip = "walk", .mask = "tail"), "tail");
    USAGE(PLAY(g->hero, .clip = "walk", .layer = ZOE_LAYER_COUNT), "layer");
    USAGE(PLAY(g->hero, .clip = "walk", .fade_seconds = NAN), "fade_seconds");
    USAGE(zoe_player_seek(g->hero, 0, 0), "not playing");
    USAGE(zoe_player_advance(g->hero, -1), "seconds");
    USAGE(PLACE(g->hero, .position = {INFINITY}), "position");
    USAGE(PLACE(g->hero, .matrix = (float[]){1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}),
          "column");
    USAGE(zoe_player_aim(g->hero, ZOE_DESC(zoe_aim_desc, .node = "head")), "hook");

    zoe_draw_desc view = plain_view(g);
    view.pitch = WIDTH;
    USAGE(zoe_draw(g->context, &view), "bytes");
    view.pitch = 0;
    view.look = "ps5";
    USAGE(zoe_draw(g->context, &view), "ps5");
    view.look = NULL;
    view.players = (zoe_player *[]){g->hero, g->hero};
    view.player_count = 2;
    USAGE(zoe_draw(g->context, &view), "twice");
}

TEST(descriptors_of_other_versions_are_understood_or_refused)
{
    game *g = *state;
    struct {
        zoe_play_desc known;
        uint64_t newer;
    } longer = {{sizeof longer, "walk"}};
    OK(zoe_player_play(g->hero, &longer.known));
    longer.newer = 1;
    USAGE(zoe_player_play(g->hero, &longer.known), "update");
    OK(zoe_player_play(g->hero,
                       &(zoe_play_desc){offsetof(zoe_play_desc, layer), "run", .layer = 99}));
    USAGE(zoe_player_play(g->hero, &(zoe_play_desc){.clip = "run"}), "size");

    zoe_model_info shorter = {offsetof(zoe_model_info, clip_count), .clip_count = 77};
    OK(zoe_model_describe(g->context, g->character, &shorter));
    assert_int_equal(shorter.technique, ZOE_TECHNIQUE_SKINNED);
    assert_int_equal(shorter.clip_count, 77);

    struct {
        zoe_model_info known;
        uint64_t newer;
    } unset = {{sizeof unset}, 77};
    OK(zoe_model_describe(g->context, g->character, &unset.known));
    assert_int_equal(unset.known.size, sizeof unset);
    assert_int_equal(unset.newer, 0);
}

TEST(a_technique_reports_what_it_cannot_do)
{
    game *g = *state;
    zoe_model *frames;
    zoe_player *rider;
    zoe_model_info info = {sizeof info};
    OK(bake_walk(g, ZOE_TECHNIQUE_VERTEX, &frames));
    OK(zoe_model_describe(g->context, frames, &info));
    assert_int_equal(info.abilities, ZOE_ABLE_TO_FADE | ZOE_ABLE_TO_LOCATE);
    OK(zoe_player_create(g->context, frames, &rider));
    FAILS(PLAY(rider, .clip = "walk", .mask = "chest"), ZOE_ERROR_UNSUPPORTED, "masked");
    FAILS(PLAY(rider, .clip = "walk", .additive = true), ZOE_ERROR_UNSUPPORTED, "additive");
    OK(zoe_player_attach(rider, g->hero, "chest"));
    USAGE(zoe_player_set_model(g->hero, frames), "chest");
    assert_vec3_near(where(g, rider, NULL), where(g, g->hero, "chest"), 0);
    USAGE(zoe_player_attach(g->hero, rider, NULL), "itself");
}

TEST(a_released_model_lives_as_long_as_its_players)
{
    game *g = *state;
    zoe_player *other;
    OK(zoe_model_release(g->context, g->character));
    USAGE(zoe_model_release(g->context, g->character), "released");
    USAGE(zoe_player_create(g->context, g->character, &other), "released");
    assert_true(where(g, g->hero, "head.top").y > 1);
    const long live = g->heap.live;
    OK(zoe_player_destroy(g->hero));
    assert_true(g->heap.live < live - 2);
}

TEST(contexts_do_not_take_each_others_handles)
{
    game *g = *state;
    zoe_context *other;
    zoe_player *player;
    OK(zoe_context_create(ZOE_DESC(zoe_context_desc, .thread_count = 2), &other));
    const zoe_draw_desc view = plain_view(g);
    assert_int_equal(zoe_player_create(other, g->character, &player), ZOE_ERROR_USAGE);
    assert_int_equal(zoe_draw(other, &view), ZOE_ERROR_USAGE);
    zoe_context_destroy(other);
}

static void meddle(void *user, zoe_player *player)
{
    game *g = user;
    const zoe_draw_desc view = plain_view(g);
    USAGE(zoe_player_destroy(player), "hook");
    USAGE(zoe_player_set_model(player, g->character), "hook");
    USAGE(zoe_draw(g->context, &view), "hook");
    zoe_context_destroy(g->context);
    USAGE(zoe_player_reach(player, ZOE_DESC(zoe_reach_desc, .root = "hand.L", .end = "foot.R")),
          "no chain");
    g->pixels[0][0]++;
    where(g, g->hero, "head");
}

TEST(a_hook_may_locate_other_players_but_not_change_the_context)
{
    game *g = *state;
    zoe_player *twin;
    OK(zoe_player_create(g->context, g->character, &twin));
    OK(CONFIGURE(g->hero, .adjust = meddle, .user = g));
    OK(CONFIGURE(twin, .adjust = meddle, .user = g));
    assert_vec3_near(where(g, twin, "head"), where(g, g->hero, "head"), 0);
    assert_int_equal(g->pixels[0][0], 3);
}

static zoe_status short_game(game *g)
{
    const zoe_mesh_desc square = red_square();
    const zoe_mesh_desc *const *meshes;
    uint32_t count;
    zoe_model *sword, *baked, *wall;
    zoe_player *players[2];
    zoe_draw_desc view = plain_view(g);
    view.players = players;
    view.player_count = 2;
    view.look = "quake";
    const zoe_bake_desc *bake =
        ZOE_DESC(zoe_bake_desc, .technique = ZOE_TECHNIQUE_SPRITE, .height = 8, .directions = 1);
    zoe_status status = create_context(g);
    status = status ? status : zoe_model_load_builtin(g->context, "sword", &sword);
    status = status ? status : zoe_model_load_mesh(g->context, &square, &wall);
    status = status ? status : zoe_model_bake(g->context, sword, bake, &baked);
    status = status ? status : zoe_player_create(g->context, sword, &players[0]);
    status = status ? status : zoe_player_create(g->context, wall, &players[1]);
    status = status ? status : CONFIGURE(players[1], .scenery = true);
    status = status ? status : zoe_player_set_model(players[0], baked);
    status = status ? status : zoe_player_fetch(players[0], NULL, &meshes, &count);
    status = status ? status : zoe_draw(g->context, &view);
    zoe_context_destroy(g->context);
    return status;
}

TEST(each_allocation_may_fail)
{
    game g = {0};
    assert_int_equal(short_game(&g), ZOE_OK);
    const long requests = g.heap.requests;
    assert_true(requests > 10);
    for (long n = 1; n <= requests; n++) {
        g.heap.requests = 0;
        g.heap.refuse = n;
        assert_int_equal(short_game(&g), ZOE_ERROR_MEMORY);
        assert_int_equal(g.heap.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE(no_handle_is_ever_followed_when_it_is_null),
        FIXTURE(a_message_names_what_is_wrong),
        FIXTURE(descriptors_of_other_versions_are_understood_or_refused),
        FIXTURE(a_technique_reports_what_it_cannot_do),
        FIXTURE(a_released_model_lives_as_long_as_its_players),
        FIXTURE(contexts_do_not_take_each_others_handles),
        FIXTURE(a_hook_may_locate_other_players_but_not_change_the_context),
        FIXTURE(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

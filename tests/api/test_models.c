/* Preparing, baking with options, saving, hiding meshes, and the life of a handle. */
#include "tests/api/game.h"

#define OPTIONS(...)                                                                               \
    (const zoe_option[]){__VA_ARGS__}, ZOE_COUNT(((const zoe_option[]){__VA_ARGS__}))
#define PREPARE(source, model, ...)                                                                \
    zoe_model_prepare(g->context, source, OPTIONS(__VA_ARGS__), model)
#define BAKE(source, model, ...)                                                                   \
    zoe_model_bake(g->context, source, ZOE_DESC(zoe_bake_desc, __VA_ARGS__), model)
#define SAVE(model, ...) zoe_model_save(g->context, model, ZOE_DESC(zoe_save_desc, __VA_ARGS__))

static zoe_model *builtin(const game *g, const char *name)
{
    zoe_model *model;
    OK(zoe_model_load_builtin(g->context, name, &model));
    return model;
}

static zoe_model_info info_of(const game *g, const zoe_model *model)
{
    zoe_model_info info = {sizeof info};
    OK(zoe_model_describe(g->context, model, &info));
    return info;
}

static uint32_t shown_triangles(const game *g)
{
    const zoe_mesh_desc *const *meshes;
    uint32_t count, triangles = 0;
    OK(zoe_player_fetch(g->hero, NULL, &meshes, &count));
    for (uint32_t i = 0; i < count; i++)
        triangles += meshes[i]->triangle_count;
    return triangles;
}

TEST(an_attached_prop_can_be_hidden_and_stays_hidden_in_another_model)
{
    game *g = *state;
    zoe_model *sword = builtin(g, "sword"), *armed, *rigid;
    const uint32_t body = shown_triangles(g), blade = info_of(g, sword).triangle_count;
    OK(PREPARE(g->character, &armed, {"attach", "hand.R.grip", sword}));
    OK(zoe_model_release(g->context, sword));
    OK(zoe_player_set_model(g->hero, armed));
    assert_int_equal(shown_triangles(g), body + blade);
    OK(zoe_player_show(g->hero, "hand.R.grip", false));
    assert_int_equal(shown_triangles(g), body);
    OK(BAKE(armed, &rigid, .technique = ZOE_TECHNIQUE_RIGID));
    OK(zoe_player_set_model(g->hero, rigid));
    assert_int_equal(shown_triangles(g), info_of(g, rigid).triangle_count - blade);
    OK(zoe_player_set_model(g->hero, armed));
    OK(zoe_player_show(g->hero, NULL, false));
    assert_int_equal(shown_triangles(g), 0);
    const zoe_draw_desc view = plain_view(g);
    OK(zoe_draw(g->context, &view));
    assert_int_equal(g->pixels[HEIGHT / 2][WIDTH / 2], 0);
    OK(zoe_player_show(g->hero, "forearm.R", true));
    assert_int_equal(shown_triangles(g), blade);
}

TEST(a_clip_from_another_model_moves_the_same_joints_and_keeps_its_travel)
{
    game *g = *state;
    zoe_model *dodge, *both;
    OK(BAKE(builtin(g, "fighter"), &dodge, .options = OPTIONS({"clip", "dodge"})));
    OK(PREPARE(g->character, &both, {"clips-from", NULL, dodge}));
    assert_int_equal(info_of(g, both).clip_count, 6);
    const zoe_model *const models[] = {dodge, both};
    zoe_vec3 hands[2];
    float moved[2][3];
    for (size_t i = 0; i < 2; i++) {
        OK(zoe_player_set_model(g->hero, models[i]));
        OK(PLAY(g->hero, .clip = "dodge"));
        OK(zoe_player_advance(g->hero, 0.3f));
        OK(zoe_player_travel(g->hero, moved[i], NULL));
        hands[i] = where(g, g->hero, "hand.L");
    }
    assert_vec3_near(hands[0], hands[1], 2e-3f);
    assert_true(moved[0][2] < -0.5f);
    assert_near(moved[1][2], moved[0][2], 2e-3f);
}

TEST(options_prepare_a_bake_and_override_its_fields)
{
    game *g = *state;
    zoe_model *baked;
    OK(BAKE(g->character, &baked, .triangles = 500,
            .options = OPTIONS({"triangles", "200"}, {"scale", "2"}, {"cut", "step=walk@0:0.25"},
                               {"clip", "step"})));
    const zoe_model_info info = info_of(g, baked);
    assert_in_range(info.triangle_count, 100, 200);
    assert_near(info.max[1], 2 * info_of(g, g->character).max[1], 0.1f);
    assert_int_equal(info.clip_count, 1);
    assert_near(zoe_model_clip_seconds(baked, 0), 0.25f, 1e-6f);
}

TEST(a_budget_is_met_or_refused)
{
    game *g = *state;
    zoe_model *hat = builtin(g, "hat"), *baked;
    assert_true(info_of(g, hat).bytes > 2000);
    OK(BAKE(hat, &baked, .options = OPTIONS({"budget", "2000"})));
    assert_true(info_of(g, baked).bytes <= 2000);
    FAILS(BAKE(hat, &baked, .options = OPTIONS({"budget", "8"})), ZOE_ERROR_LIMIT,
          "option \"budget\"");
}

enum { PACK_VERSION_OFFSET = 8 }; /* see docs/pack.md */

typedef struct saved {
    uint32_t file_count;
    size_t size;
    char bytes[1 << 16]; /* of the latest file */
} saved;

static bool keep_file(void *user, const char *path, const void *bytes, size_t size)
{
    saved *s = user;
    if (size > sizeof s->bytes || strstr(path, "refused"))
        return false;
    memcpy(s->bytes, bytes, s->size = size);
    s->file_count++;
    return true;
}

TEST(a_saved_model_loads_again)
{
    game *g = *state;
    static saved s;
    zoe_model *sword = builtin(g, "sword"), *loaded, *sprite;
    const char *const paths[] = {"sword.glb", "sword.zoe"};
    for (size_t i = 0; i < ZOE_COUNT(paths); i++) {
        OK(SAVE(sword, .path = paths[i], .write = keep_file, .user = &s));
        OK(zoe_model_load(
            g->context, ZOE_DESC(zoe_load_desc, .bytes = s.bytes, .byte_count = s.size), &loaded));
        assert_int_equal(info_of(g, loaded).triangle_count, info_of(g, sword).triangle_count);
        assert_near(info_of(g, loaded).max[1], 0.56f, 1e-3f);
    }
    OK(bake_walk(g, ZOE_TECHNIQUE_SPRITE, &sprite));
    s.file_count = 0;
    OK(SAVE(sprite, .path = "walk.json", .write = keep_file, .user = &s));
    assert_int_equal(s.file_count, 2);
    FAILS(SAVE(sword, .path = "refused.glb", .write = keep_file, .user = &s), ZOE_ERROR_IO,
          "refused.glb");
    FAILS(SAVE(sprite, .path = "walk.glb", .write = keep_file, .user = &s), ZOE_ERROR_USAGE,
          "walk.glb");
}

TEST(sheet_options_and_targets_reach_the_saved_files)
{
    game *g = *state;
    static saved s;
    zoe_model *sword = builtin(g, "sword"), *baked;
    OK(BAKE(sword, &baked, .technique = ZOE_TECHNIQUE_SPRITE, .height = 8,
            .options = OPTIONS({"normal-map"})));
    OK(SAVE(baked, .path = "sword.json", .write = keep_file, .user = &s));
    assert_int_equal(s.file_count, 3);
    FAILS(SAVE(baked, .path = "sword.json", .options = OPTIONS({"engine", "quake2"}),
               .write = keep_file, .user = &s),
          ZOE_ERROR_USAGE, "quake2");

    OK(SAVE(sword, .path = "sword.zoe", .write = keep_file, .user = &s));
    assert_int_equal(s.bytes[PACK_VERSION_OFFSET], 1);
    OK(BAKE(sword, &baked, .options = OPTIONS({"target", "m0"})));
    OK(SAVE(baked, .path = "sword.zoe", .write = keep_file, .user = &s));
    assert_int_equal(s.bytes[PACK_VERSION_OFFSET], 2);
}

#define REFUSED(call, words)                                                                       \
    do {                                                                                           \
        FAILS(call, ZOE_ERROR_USAGE, words);                                                       \
        assert_null(strstr(zoe_context_message(g->context), "--"));                                \
    } while (0)

TEST(messages_name_fields_and_options_and_never_flags)
{
    game *g = *state;
    zoe_model *source = g->character, *model;
    REFUSED(BAKE(source, &model, .technique = ZOE_TECHNIQUE_SPRITE, .height = 100000), "height");
    REFUSED(BAKE(source, &model, .frames_per_second = 999), "frames_per_second");
    REFUSED(BAKE(source, &model, .options = OPTIONS({"frame-rate", "999"})),
            "option \"frame-rate\"");
    REFUSED(BAKE(source, &model, .options = OPTIONS({"style", "filter=odd"})), "option \"style\"");
    REFUSED(PREPARE(source, &model, {"hide", "tail"}), "option \"hide\"");
    REFUSED(PREPARE(source, &model, {"turn"}), "needs a value");
    REFUSED(PREPARE(source, &model, {"in-place", "yes"}), "takes no value");
    REFUSED(PREPARE(source, &model, {"hide", "hips", source}), "takes no model");
    REFUSED(PREPARE(source, &model, {"bits", "8"}), "zoe_model_bake()");
    REFUSED(PREPARE(source, &model, {"colour"}), "no option");
    REFUSED(PREPARE(source, &model, {NULL}), "NULL");
}

TEST(a_released_handle_never_comes_back)
{
    game *g = *state;
    const zoe_mesh_desc square = red_square();
    zoe_model *handles[300];
    zoe_player *player;
    for (size_t i = 0; i < ZOE_COUNT(handles); i++) {
        OK(zoe_model_load_mesh(g->context, &square, &handles[i]));
        for (size_t old = 0; old < i; old++)
            FAILS(zoe_player_create(g->context, handles[old], &player), ZOE_ERROR_USAGE,
                  "released");
        OK(zoe_model_release(g->context, handles[i]));
        assert_null(zoe_model_node_name(handles[i], 0));
    }
}

static zoe_status prepare_and_save(game *g)
{
    static saved s;
    zoe_model *sword, *pair;
    zoe_player *player;
    zoe_status status = create_context(g);
    status = status ? status : zoe_model_load_builtin(g->context, "sword", &sword);
    status = status ? status : PREPARE(sword, &pair, {"turn", "90"}, {"scale", "2"});
    status = status ? status : SAVE(pair, .path = "pair.zoe", .write = keep_file, .user = &s);
    status = status ? status : zoe_player_create(g->context, pair, &player);
    status = status ? status : zoe_player_show(player, NULL, false);
    status = status ? status : zoe_player_set_model(player, sword);
    zoe_context_destroy(g->context);
    return status;
}

TEST(each_allocation_of_preparing_and_saving_may_fail)
{
    game g = {0};
    assert_int_equal(prepare_and_save(&g), ZOE_OK);
    for (long n = g.heap.requests; n > 0; n--) {
        g.heap.requests = 0;
        g.heap.refuse = n;
        assert_int_equal(prepare_and_save(&g), ZOE_ERROR_MEMORY);
        assert_int_equal(g.heap.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE(an_attached_prop_can_be_hidden_and_stays_hidden_in_another_model),
        FIXTURE(a_clip_from_another_model_moves_the_same_joints_and_keeps_its_travel),
        FIXTURE(options_prepare_a_bake_and_override_its_fields),
        FIXTURE(a_budget_is_met_or_refused),
        FIXTURE(a_saved_model_loads_again),
        FIXTURE(sheet_options_and_targets_reach_the_saved_files),
        FIXTURE(messages_name_fields_and_options_and_never_flags),
        FIXTURE(a_released_handle_never_comes_back),
        FIXTURE(each_allocation_of_preparing_and_saving_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

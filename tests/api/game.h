/* The fixture of the library's tests: the character, in a context that counts its memory. */
#ifndef ZOE_TESTS_GAME_H
#define ZOE_TESTS_GAME_H

#include "api/zoetrope.h"
#include "tests/support/check.h"

enum { WIDTH = 64, HEIGHT = 48 };

typedef struct game {
    counting_heap heap;
    zoe_context *context;
    zoe_model *character;
    zoe_player *hero;
    uint32_t pixels[HEIGHT][WIDTH];
} game;

#define OK(call)                                                                                   \
    do {                                                                                           \
        if ((call) != ZOE_OK)                                                                      \
            stop_test("%s: %s", #call, zoe_context_message(g->context));                           \
    } while (0)

#define FAILS(call, status, words)                                                                 \
    do {                                                                                           \
        assert_int_equal(call, status);                                                            \
        assert_contains(zoe_context_message(g->context), words);                                   \
    } while (0)

#define PLAY(player, ...) zoe_player_play(player, ZOE_DESC(zoe_play_desc, __VA_ARGS__))
#define PLACE(player, ...) zoe_player_place(player, ZOE_DESC(zoe_place_desc, __VA_ARGS__))
#define CONFIGURE(player, ...) zoe_player_configure(player, ZOE_DESC(zoe_player_desc, __VA_ARGS__))

static inline zoe_status create_context(game *g)
{
    const zoe_allocator counting = counting_allocator(&g->heap);
    return zoe_context_create(ZOE_DESC(zoe_context_desc, .allocate = counting.allocate,
                                       .release = counting.release, .user = counting.user),
                              &g->context);
}

static inline int set_up(void **state)
{
    game *g = *state = calloc(1, sizeof *g);
    require(g);
    OK(create_context(g));
    OK(zoe_model_load_builtin(g->context, "character", &g->character));
    OK(zoe_player_create(g->context, g->character, &g->hero));
    return 0;
}

/* Fails the test if the context leaves anything behind. */
static inline int tear_down(void **state)
{
    game *g = *state;
    zoe_context_destroy(g->context);
    const bool leaked = g->heap.live != 0;
    free(g);
    return leaked;
}

#define FIXTURE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

/* The hero alone, for a test to change. */
static inline zoe_draw_desc plain_view(game *g)
{
    return *ZOE_DESC(zoe_draw_desc, .pixels = g->pixels, .width = WIDTH, .height = HEIGHT,
                     .players = &g->hero, .player_count = 1);
}

static inline zoe_vec3 where(const game *g, zoe_player *player, const char *node)
{
    float m[16];
    OK(zoe_player_locate(player, node, m));
    return (zoe_vec3){m[12], m[13], m[14]};
}

/* Small and quick, whatever the technique. */
static inline zoe_status bake_walk(const game *g, uint32_t technique, zoe_model **model)
{
    return zoe_model_bake(g->context, g->character,
                          ZOE_DESC(zoe_bake_desc, .technique = technique, .clip_count = 1,
                                   .clips = (const char *[]){"walk"}, .frames_per_second = 4,
                                   .height = 16, .directions = 2, .colors = 16),
                          model);
}

/* A red square from (-1, -1) to (1, 1), facing +Z. */
static inline zoe_mesh_desc red_square(void)
{
    static const float positions[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return *ZOE_DESC(zoe_mesh_desc, .vertex_count = 4, .triangle_count = 2, .positions = positions,
                     .indices = indices, .color = 0xff0000ff, .unlit = true);
}

#endif

/* What a game learns from an advance: root motion and events. */
#include "tests/api/game.h"

#define RUN_SPEED 2.4f
#define RUN_SECONDS 0.6f

static zoe_model *become_fighter(game *g)
{
    zoe_model *fighter;
    OK(zoe_model_load_builtin(g->context, "fighter", &fighter));
    OK(zoe_player_set_model(g->hero, fighter));
    return fighter;
}

static zoe_vec3 travel(const game *g, float seconds, int steps)
{
    zoe_vec3 sum = {0};
    for (int i = 0; i < steps; i++) {
        float moved[3];
        OK(zoe_player_advance(g->hero, seconds / (float)steps));
        OK(zoe_player_travel(g->hero, moved, NULL));
        sum = zoe_vec3_add(sum, (zoe_vec3){moved[0], moved[1], moved[2]});
    }
    return sum;
}

static uint32_t passes(const game *g, const char *clip, float at, float seconds, int steps)
{
    uint32_t sum = 0;
    for (int i = 0; i < steps; i++) {
        uint32_t count;
        OK(zoe_player_advance(g->hero, seconds / (float)steps));
        OK(zoe_player_passed(g->hero, clip, at, &count));
        sum += count;
    }
    return sum;
}

TEST(a_loop_travels_at_its_speed_in_any_steps_and_any_technique)
{
    game *g = *state;
    const zoe_model *fighter = become_fighter(g);
    OK(PLACE(g->hero, .yaw_radians = ZOE_PI / 2, .scale = 2));
    for (uint32_t technique = ZOE_TECHNIQUE_SPRITE; technique <= ZOE_TECHNIQUE_SKINNED;
         technique++) {
        zoe_model *baked;
        OK(zoe_model_bake(g->context, fighter,
                          ZOE_DESC(zoe_bake_desc, .technique = technique, .clip_count = 1,
                                   .clips = (const char *[]){"run"}, .frames_per_second = 4,
                                   .height = 8, .directions = 1, .targets = 2),
                          &baked));
        OK(zoe_player_set_model(g->hero, baked));
        for (int steps = 1; steps < 200; steps *= 13) {
            OK(PLAY(g->hero, .clip = "run"));
            assert_vec3_near(travel(g, 2, steps), ((zoe_vec3){4 * RUN_SPEED, 0, 0}), 2e-3f);
            OK(PLAY(g->hero, .clip = "run", .speed = -0.5f));
            assert_vec3_near(travel(g, 2, steps), ((zoe_vec3){-2 * RUN_SPEED, 0, 0}), 2e-3f);
        }
    }
}

/* Under a linear fade the mean speed is halfway between the two. */
TEST(a_fade_blends_velocities_and_a_masked_layer_adds_none)
{
    game *g = *state;
    become_fighter(g);
    for (int steps = 1; steps < 100; steps *= 7) {
        OK(PLAY(g->hero, .clip = "walk"));
        OK(PLAY(g->hero, .clip = "dodge", .layer = 1, .mask = "chest"));
        travel(g, 0.8f, 1);
        OK(PLAY(g->hero, .clip = "run", .fade_seconds = 1, .easing = ZOE_EASING_LINEAR));
        assert_near(travel(g, 1.5f, steps).z, (0.9f + RUN_SPEED) / 2 + 0.5f * RUN_SPEED, 2e-3f);
    }
    OK(PLAY(g->hero, .clip = "dodge", .repeat = ZOE_REPEAT_ONCE));
    assert_near(travel(g, 3, 10).z, -1.7f, 1e-4f);
    OK(PLAY(g->hero, .clip = "dodge", .repeat = ZOE_REPEAT_PING_PONG));
    assert_near(travel(g, 2.4f, 7).z, 0, 1e-3f);
}

TEST(the_fighters_planted_foot_stays_still_while_she_travels)
{
    game *g = *state;
    become_fighter(g);
    OK(PLAY(g->hero, .clip = "attack", .repeat = ZOE_REPEAT_ONCE));
    float z = travel(g, 0.3f, 1).z;
    const float landed = z + where(g, g->hero, "toe.R").z;
    for (int i = 0; i < 10; i++) {
        z += travel(g, 0.03f, 1).z;
        assert_near(z + where(g, g->hero, "toe.R").z, landed, 0.012f);
    }
    assert_near(z, 0.7f, 1e-4f);
}

TEST(an_event_comes_once_for_each_time_that_it_is_passed)
{
    game *g = *state;
    for (int steps = 1; steps < 500; steps *= 6) {
        OK(PLAY(g->hero, .clip = "run"));
        assert_int_equal(passes(g, "run", 0.3f, 5.25f * RUN_SECONDS, steps), 5);
        OK(PLAY(g->hero, .clip = "run"));
        assert_int_equal(passes(g, "run", 0, 5.25f * RUN_SECONDS, steps), 6);
        OK(PLAY(g->hero, .clip = "run", .speed = -1));
        assert_int_equal(passes(g, "run", 0.5f, 5.25f * RUN_SECONDS, steps), 6);
        OK(PLAY(g->hero, .clip = "run", .repeat = ZOE_REPEAT_PING_PONG));
        assert_int_equal(passes(g, "run", 0.3f, 5.25f * RUN_SECONDS, steps), 5);
        OK(PLAY(g->hero, .clip = "run", .repeat = ZOE_REPEAT_ONCE));
        assert_int_equal(passes(g, "run", RUN_SECONDS, 3, steps), 1);
    }
    uint32_t count;
    FAILS(zoe_player_passed(g->hero, "run", 1, &count), ZOE_ERROR_USAGE, "from 0 to 0.6");
}

TEST(a_clip_that_is_fading_out_or_covered_has_no_events)
{
    game *g = *state;
    OK(PLAY(g->hero, .clip = "run"));
    OK(PLAY(g->hero, .clip = "walk", .fade_seconds = 2));
    assert_int_equal(passes(g, "run", 0.3f, 1, 10), 0);
    OK(PLAY(g->hero, .clip = "wave", .layer = 1));
    assert_int_equal(passes(g, "walk", 0.5f, 1, 10), 0);
    OK(PLAY(g->hero, .clip = "wave", .layer = 1, .mask = "chest"));
    assert_int_equal(passes(g, "walk", 0.5f, 1, 10), 1);
}

TEST(a_play_can_start_with_a_speed_or_weight_of_zero)
{
    game *g = *state;
    const zoe_vec3 at_rest = where(g, g->hero, "hand.L");
    OK(PLAY(g->hero, .clip = "run", .exact = ZOE_EXACT_WEIGHT));
    OK(zoe_player_advance(g->hero, RUN_SECONDS / 2));
    assert_vec3_near(where(g, g->hero, "hand.L"), at_rest, 1e-6f);
    assert_near(zoe_player_progress(g->hero, 0), 0.5f, 1e-5f);
    OK(PLAY(g->hero, .clip = "run", .exact = ZOE_EXACT_SPEED));
    OK(zoe_player_advance(g->hero, RUN_SECONDS / 2));
    assert_near(zoe_player_progress(g->hero, 0), 0, 0);
    assert_true(zoe_vec3_distance(where(g, g->hero, "hand.L"), at_rest) > 0.1f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE(a_loop_travels_at_its_speed_in_any_steps_and_any_technique),
        FIXTURE(a_fade_blends_velocities_and_a_masked_layer_adds_none),
        FIXTURE(the_fighters_planted_foot_stays_still_while_she_travels),
        FIXTURE(an_event_comes_once_for_each_time_that_it_is_passed),
        FIXTURE(a_clip_that_is_fading_out_or_covered_has_no_events),
        FIXTURE(a_play_can_start_with_a_speed_or_weight_of_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

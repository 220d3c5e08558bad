/* Clocks, fades and blend spaces. Each clip slides two nodes along X at one unit a second, from its
 * own starting point, so a position tells which clips are playing and when. */
#include "anim/animator.h"
#include "tests/support/check.h"
#include "tests/support/rigs.h"

enum { TWO_SECONDS_FROM_0, ONE_SECOND_FROM_10, STILL_AT_20, STILL_AT_40, CLIPS };

typedef struct fixture {
    zoe_draft draft;
    zoe_model *model;
    zoe_animator animator;
} fixture;

static int set_up(void **state)
{
    fixture *f = *state = calloc(1, sizeof *f);
    f->draft = chain_draft(2, 0, CLIPS);
    static const float ends[CLIPS][2] = {{0, 2}, {10, 11}, {20, 20}, {40, 40}};
    for (uint32_t clip = 0; clip < CLIPS; clip++)
        for (uint32_t node = 0; node < 2; node++)
            add_channel(&f->draft, clip, ZOE_PATH_TRANSLATION, node, 2,
                        (float[]){0, ends[clip][1] - ends[clip][0]},
                        (zoe_vec3[]){{ends[clip][0], 0, 0}, {ends[clip][1], 0, 0}});
    f->model = build_rig(&f->draft);
    return 0;
}

static int tear_down(void **state)
{
    fixture *f = *state;
    zoe_model_destroy(f->model);
    zoe_draft_destroy(&f->draft);
    free(f);
    return 0;
}

#define PLAY(f, stack, clip, ...)                                                                  \
    zoe_animator_play(&(f)->animator, stack, &(zoe_play){zoe_motion_of(clip), __VA_ARGS__})

static float x_of(fixture *f, uint32_t node)
{
    const zoe_mix mix = zoe_animator_mix(&f->animator, f->model);
    const zoe_arena_mark mark = zoe_arena_save(&f->draft.arena);
    const zoe_pose pose = mix_to_pose(f->model, &mix, zoe_simd_best(), &f->draft.arena);
    const float x = zoe_pose_local(&pose, node).translation.x;
    zoe_arena_rewind(&f->draft.arena, mark);
    return x;
}

static void step(fixture *f, float seconds, float expected_x, uint32_t expected_ends)
{
    assert_int_equal(zoe_animator_advance(&f->animator, f->model, seconds), expected_ends);
    assert_near(x_of(f, 1), expected_x, 1e-4);
}

TEST(a_loop_wraps_and_says_so)
{
    fixture *f = *state;
    PLAY(f, 0, TWO_SECONDS_FROM_0, .speed = 2);
    step(f, 0.75f, 1.5f, 0);
    step(f, 0.5f, 0.5f, 1);
    step(f, 0, 0.5f, 0);
    step(f, 100.25f, 1, 1);
}

TEST(once_holds_its_last_pose_and_ends_only_once)
{
    fixture *f = *state;
    PLAY(f, 0, TWO_SECONDS_FROM_0, .repeat = ZOE_ONCE);
    step(f, 1, 1, 0);
    step(f, 1, 2, 1);
    step(f, 1, 2, 0);
    PLAY(f, 0, STILL_AT_20, .repeat = ZOE_ONCE);
    step(f, 0.01f, 20, 1);
}

TEST(ping_pong_turns_at_both_ends)
{
    fixture *f = *state;
    PLAY(f, 0, TWO_SECONDS_FROM_0, .repeat = ZOE_PING_PONG);
    step(f, 2.5f, 1.5f, 1);
    step(f, 1, 0.5f, 0);
    step(f, 0.75f, 0.25f, 1);
}

TEST(reverse_starts_from_the_end_in_every_mode)
{
    fixture *f = *state;
    const float after_the_start[] = {[ZOE_LOOP] = 1.5f, [ZOE_ONCE] = 0, [ZOE_PING_PONG] = 0.5f};
    for (zoe_repeat repeat = ZOE_LOOP; repeat <= ZOE_PING_PONG; repeat++) {
        PLAY(f, 0, TWO_SECONDS_FROM_0, .repeat = repeat, .speed = -1);
        step(f, 0, 2, 0);
        step(f, 0.5f, 1.5f, 0);
        step(f, 2, after_the_start[repeat], 1);
    }
}

TEST(a_smooth_fade_runs_both_clips_and_a_frozen_one_stops_the_old)
{
    fixture *f = *state;
    for (int frozen = 0; frozen < 2; frozen++) {
        PLAY(f, 0, TWO_SECONDS_FROM_0, .speed = 1);
        step(f, 1, 1, 0);
        PLAY(f, 0, ONE_SECOND_FROM_10, .fade_seconds = 0.8f, .frozen = frozen);
        step(f, 0.4f, ((frozen ? 1 : 1.4f) + 10.4f) / 2, 0);
        step(f, 0.4f, 10.8f, 0);
        assert_int_equal(zoe_animator_mix(&f->animator, f->model).layer_count, 1);
    }
}

TEST(each_easing_follows_its_curve)
{
    fixture *f = *state;
    const float at_a_quarter[] = {[ZOE_EASE_BOTH] = 5.0f / 32,
                                  [ZOE_EASE_NONE] = 0.25f,
                                  [ZOE_EASE_IN] = 1.0f / 16,
                                  [ZOE_EASE_OUT] = 7.0f / 16};
    for (zoe_easing easing = 0; easing < ZOE_COUNT(at_a_quarter); easing++) {
        PLAY(f, 0, STILL_AT_20, .speed = 1);
        PLAY(f, 0, STILL_AT_40, .fade_seconds = 4, .easing = easing);
        zoe_animator_advance(&f->animator, f->model, 1);
        assert_near(x_of(f, 0), 20 + 20 * at_a_quarter[easing], 1e-4);
    }
}

/* There are far more interruptions than a fade stack has entries, on every layer and with every
 * kind of layer. */
TEST(no_run_of_interruptions_makes_the_pose_jump)
{
    fixture *f = *state;
    uint32_t seed = 5, fullest = 0;
    for (int frame = 0; frame < 3000; frame++) {
        const float before[] = {x_of(f, 0), x_of(f, 1)};
        const uint32_t layer = zoe_random_below(&seed, ZOE_ANIMATOR_LAYERS),
                       kind = zoe_random_below(&seed, 5);
        zoe_play play = {.masked = kind >= 3, .mask = kind % 2, .frozen = frame % 3 == 0};
        play.fade_seconds = zoe_random_between(&seed, 0.5f, 1);
        play.motion = kind ? zoe_motion_of(STILL_AT_20 + zoe_random_below(&seed, 2)) : play.motion;
        if (frame % 16 == 0) {
            zoe_animator_play(&f->animator, layer, &play);
            assert_near(x_of(f, 0), before[0], 1e-3);
            assert_near(x_of(f, 1), before[1], 1e-3);
        }
        fullest = ZOE_MAX(fullest, f->animator.layers[layer].count);
        zoe_animator_advance(&f->animator, f->model, 0.002f);
        /* One fade moves at most 40 * 1.5 / 0.5 units a second, and a few may overlap. */
        assert_near(x_of(f, 0), before[0], 0.5);
        assert_near(x_of(f, 1), before[1], 0.5);
    }
    assert_int_equal(fullest, ZOE_FADE_STACK_SIZE);
}

TEST(a_request_to_a_full_layer_waits_no_longer_than_its_own_fade)
{
    fixture *f = *state;
    for (uint32_t i = 0; i < 2 * ZOE_FADE_STACK_SIZE; i++) {
        PLAY(f, 0, STILL_AT_20, .fade_seconds = 100);
        zoe_animator_advance(&f->animator, f->model, 0.01f);
    }
    PLAY(f, 0, STILL_AT_40, .fade_seconds = 0.1f);
    for (int i = 0; i < 22; i++)
        zoe_animator_advance(&f->animator, f->model, 0.01f);
    assert_near(x_of(f, 0), 40, 1e-4);
}

TEST(layers_lie_over_each_other_and_fade_out)
{
    fixture *f = *state;
    PLAY(f, 0, STILL_AT_20, .repeat = ZOE_ONCE);
    step(f, 1, 20, 1);
    PLAY(f, 1, STILL_AT_40, .repeat = ZOE_ONCE, .weight = 0.25f);
    step(f, 1, 25, 2);
    PLAY(f, 2, TWO_SECONDS_FROM_0, .additive = true, .masked = true, .mask = 1);
    step(f, 1, 26, 0);
    assert_near(x_of(f, 0), 25, 1e-4);
    zoe_animator_play(&f->animator, 1, &(zoe_play){.fade_seconds = 1});
    step(f, 0.5f, 24, 0);
    step(f, 0.5f, 20, 4);
}

TEST(a_fade_on_a_mask_does_not_let_the_layer_below_show_through)
{
    fixture *f = *state;
    PLAY(f, 1, STILL_AT_20, .masked = true, .mask = 1);
    PLAY(f, 1, STILL_AT_40, .masked = true, .mask = 1, .fade_seconds = 1);
    zoe_animator_advance(&f->animator, f->model, 0.5f);
    assert_near(x_of(f, 1), 30, 1e-4);
    assert_near(x_of(f, 0), 0, 0);
}

TEST(clips_of_different_lengths_keep_in_step)
{
    fixture *f = *state;
    const zoe_motion both = {2, {TWO_SECONDS_FROM_0, ONE_SECOND_FROM_10}, {0.5f, 0.5f}};
    zoe_animator_play(&f->animator, 0, &(zoe_play){both});
    step(f, 0.75f, (1 + 10.5f) / 2, 0);
    zoe_animator_current(&f->animator, 0)->play.motion = zoe_motion_of(TWO_SECONDS_FROM_0);
    step(f, 0.5f, 1.5f, 0);
    PLAY(f, 0, ONE_SECOND_FROM_10, .in_step = true);
    step(f, 0, 10.75f, 0);
}

static float weight_in(const zoe_motion *motion, uint32_t clip)
{
    for (uint32_t i = 0; i < motion->count; i++)
        if (motion->clips[i] == clip)
            return motion->weights[i];
    return 0;
}

TEST(along_one_axis_a_space_blends_the_two_neighbours)
{
    const zoe_blend_space space = {3, 1, (uint32_t[]){2, 0, 1}, (float[]){5, 0, 1}};
    const float cases[][4] = {
        {-3, 1, 0, 0}, {0.25f, 0.75f, 0.25f, 0}, {4, 0, 0.25f, 0.75f}, {9, 0, 0, 1}};
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        const zoe_motion motion = zoe_motion_at(&space, cases[i]);
        for (uint32_t clip = 0; clip < 3; clip++)
            assert_near(weight_in(&motion, clip), cases[i][1 + clip], 1e-6);
    }
}

/* In eight dimensions, more clips have influence than a motion can hold. */
TEST(any_space_is_exact_at_its_clips_and_continuous_between)
{
    enum { COUNT = 20, STEPS = 400 };
    uint32_t seed = 6, clips[COUNT], fullest = 0;
    for (uint32_t dimensions = 2; dimensions <= 8; dimensions += 6) {
        float places[COUNT * 8], point[8];
        for (uint32_t i = 0; i < COUNT * dimensions; i++) {
            places[i] = zoe_random(&seed);
            clips[i / dimensions] = i / dimensions;
        }
        const zoe_blend_space space = {COUNT, dimensions, clips, places};
        zoe_motion before = zoe_motion_of(0);
        for (int i = 0; i <= STEPS; i++) {
            for (uint32_t d = 0; d < dimensions; d++)
                point[d] = zoe_lerp(places[d], places[dimensions + d], (float)i / STEPS);
            const zoe_motion motion = zoe_motion_at(&space, point);
            float total = 0;
            for (uint32_t clip = 0; clip < COUNT; clip++) {
                assert_near(weight_in(&motion, clip), weight_in(&before, clip), 0.05);
                total += weight_in(&motion, clip);
            }
            assert_near(total, 1, 1e-5);
            fullest = ZOE_MAX(fullest, motion.count);
            before = motion;
        }
        assert_near(weight_in(&before, 1), 1, 1e-5);
    }
    assert_int_equal(fullest, ZOE_MOTION_CLIPS);
}

int main(void)
{
#define FIXTURE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        FIXTURE(a_loop_wraps_and_says_so),
        FIXTURE(once_holds_its_last_pose_and_ends_only_once),
        FIXTURE(ping_pong_turns_at_both_ends),
        FIXTURE(reverse_starts_from_the_end_in_every_mode),
        FIXTURE(a_smooth_fade_runs_both_clips_and_a_frozen_one_stops_the_old),
        FIXTURE(each_easing_follows_its_curve),
        FIXTURE(no_run_of_interruptions_makes_the_pose_jump),
        FIXTURE(a_request_to_a_full_layer_waits_no_longer_than_its_own_fade),
        FIXTURE(layers_lie_over_each_other_and_fade_out),
        FIXTURE(a_fade_on_a_mask_does_not_let_the_layer_below_show_through),
        FIXTURE(clips_of_different_lengths_keep_in_step),
        FIXTURE(along_one_axis_a_space_blends_the_two_neighbours),
        FIXTURE(any_space_is_exact_at_its_clips_and_continuous_between),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

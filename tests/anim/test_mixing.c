/* Layers, masks and the hook, on an arm of three nodes whose angles can be worked out by hand. */
#include "tests/support/check.h"
#include "tests/support/rigs.h"

enum { STILL_AT_20, STILL_AT_80, FROM_10_TO_40, CLIPS };

typedef struct fixture {
    zoe_draft draft;
    zoe_model *model;
} fixture;

static int set_up(void **state)
{
    fixture *f = *state = malloc(sizeof *f);
    f->draft = chain_draft(3, 1, CLIPS);
    f->draft.weight_count = 1;
    f->draft.weights = ZOE_NEW(&f->draft.arena, zoe_morph_weight, 1);
    static const float ends[CLIPS][2] = {{20, 20}, {80, 80}, {10, 40}};
    for (uint32_t clip = 0; clip < CLIPS; clip++) {
        const float *end = ends[clip], times[] = {0, 1};
        for (uint32_t node = 0; node < 3; node++)
            add_turn(&f->draft, clip, node, end[0], end[1], 1);
        add_channel(&f->draft, clip, ZOE_PATH_TRANSLATION, 0, 2, times,
                    (zoe_vec3[]){{end[0], 0, 0}, {end[1], 0, 0}});
        add_channel(&f->draft, clip, ZOE_PATH_WEIGHT, 0, 2, times, end);
    }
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

/* In every clip the root's x and the morph weight equal the angle. */
static void expect(fixture *f, const zoe_mix *mix, double root, double rest_of_arm)
{
    const zoe_pose pose = mix_to_pose(f->model, mix, zoe_simd_best(), &f->draft.arena);
    assert_near(zoe_pose_local(&pose, 0).translation.x, root, 1e-4);
    assert_near(pose.weights[0], root, 1e-4);
    assert_near(degrees_about_z(zoe_pose_local(&pose, 0).rotation), root, 1e-3);
    assert_near(degrees_about_z(zoe_pose_local(&pose, 1).rotation), rest_of_arm, 1e-3);
    assert_near(degrees_about_z(zoe_pose_local(&pose, 2).rotation), rest_of_arm, 1e-3);
    assert_vec3_near(zoe_pose_local(&pose, 2).translation, ((zoe_vec3){0, 1, 0}), 1e-6);
}

TEST(no_layers_and_no_weight_give_the_rest_pose)
{
    expect(*state, &(zoe_mix){0}, 0, 0);
    expect(*state, MIX({STILL_AT_20, 0, 0}, {STILL_AT_80, 0, -1}, {STILL_AT_80, 0, NAN}), 0, 0);
}

TEST(weights_of_one_and_zero_give_the_clip_itself)
{
    expect(*state, MIX({STILL_AT_20, 0, 1}, {STILL_AT_80, 0, 0}), 20, 20);
    expect(*state, MIX({STILL_AT_20, 0, 0}, {STILL_AT_80, 0, 1}), 80, 80);
    expect(*state, MIX({FROM_10_TO_40, 0.5f, 0.1f}), 25, 25);
}

TEST(plain_layers_are_averaged_by_weight)
{
    expect(*state, MIX({STILL_AT_20, 0, 3}, {STILL_AT_80, 0, 3}), 50, 50);
    expect(*state, MIX({ZOE_REST, 0, 1}, {STILL_AT_80, 0, 1}, {FROM_10_TO_40, 1, 5}), 40, 40);
}

TEST(a_mask_covers_its_joint_and_descendants_by_its_weight)
{
    const zoe_layer base = {STILL_AT_20, 0, 1};
    expect(*state, MIX(base, {STILL_AT_80, 0, 1, .masked = true, .mask = 1}), 20, 80);
    expect(*state, MIX({STILL_AT_80, 0, 0.5f, .masked = true, .mask = 1}, base), 20, 50);
    expect(*state, MIX(base, {STILL_AT_80, 0, 1, .masked = true, .mask = ZOE_NONE}), 20, 20);
}

TEST(an_additive_layer_adds_its_difference_from_its_start)
{
    const zoe_layer base = {STILL_AT_80, 0, 1};
    expect(*state, MIX(base, {FROM_10_TO_40, 0, 1, true}), 80, 80);
    expect(*state, MIX(base, {FROM_10_TO_40, 1, 1, true}), 110, 110);
    expect(*state, MIX(base, {FROM_10_TO_40, 1, 0.2f, true}), 86, 86);
    expect(*state, MIX(base, {FROM_10_TO_40, 1, -2.5f, true}), 5, 5);
    expect(*state, MIX(base, {FROM_10_TO_40, 1, 1, true, true, 1}), 80, 110);
}

static void straighten(void *user, zoe_pose *pose)
{
    *(float *)user = pose->weights[0];
    zoe_pose_set_local(pose, 1, ZOE_TRANSFORM_IDENTITY);
}

TEST(settings_replace_weights_and_the_hook_comes_last)
{
    fixture *f = *state;
    float seen = 0;
    zoe_mix *mix = MIX({STILL_AT_20, 0, 1});
    mix->setting_count = 2;
    mix->settings = (zoe_weight_setting[]){{0, 0.75f}, {ZOE_NONE, 9}};
    mix->adjust = straighten;
    mix->user = &seen;
    const zoe_pose pose = mix_to_pose(f->model, mix, zoe_simd_best(), &f->draft.arena);
    assert_near(seen, 0.75, 0);
    assert_near(degrees_about_z(zoe_pose_local(&pose, 1).rotation), 0, 0);
}

/* Turns about different axes do not commute, so this pins the order of the product. */
TEST(a_clip_added_to_its_own_first_pose_is_that_clip)
{
    uint32_t seed = 4;
    zoe_draft draft = tree_draft(13, 1, &seed);
    add_random_motion(&draft, 0, &seed);
    zoe_model *model = build_rig(&draft);
    const zoe_simd simd = zoe_simd_best();
    const zoe_pose sum = mix_to_pose(model, MIX({0, 0, 1}, {0, 0.6f, 1, true}), simd, &draft.arena);
    const zoe_pose clip = mix_to_pose(model, MIX({0, 0.6f, 1}), simd, &draft.arena);
    for (uint32_t i = 0; i < 13; i++) {
        const zoe_transform a = zoe_pose_local(&sum, i), b = zoe_pose_local(&clip, i);
        assert_near(radians_between(a.rotation, b.rotation), 0, 1e-5);
        assert_vec3_near(a.translation, b.translation, 1e-6);
    }
    zoe_model_destroy(model);
    zoe_draft_destroy(&draft);
}

TEST(a_blend_goes_the_short_way_round)
{
    zoe_draft draft = chain_draft(1, 0, 2);
    add_turn(&draft, 0, 0, 150, 150, 1);
    add_turn(&draft, 1, 0, -170, -170, 1);
    zoe_model *model = build_rig(&draft);
    const zoe_pose pose =
        mix_to_pose(model, MIX({0, 0, 1}, {1, 0, 1}), zoe_simd_best(), &draft.arena);
    assert_near(degrees_about_z(zoe_pose_local(&pose, 0).rotation), 170, 1e-3);
    zoe_model_destroy(model);
    zoe_draft_destroy(&draft);
}

int main(void)
{
#define FIXTURE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        FIXTURE(no_layers_and_no_weight_give_the_rest_pose),
        FIXTURE(weights_of_one_and_zero_give_the_clip_itself),
        FIXTURE(plain_layers_are_averaged_by_weight),
        FIXTURE(a_mask_covers_its_joint_and_descendants_by_its_weight),
        FIXTURE(an_additive_layer_adds_its_difference_from_its_start),
        FIXTURE(settings_replace_weights_and_the_hook_comes_last),
        FIXTURE(a_clip_added_to_its_own_first_pose_is_that_clip),
        FIXTURE(a_blend_goes_the_short_way_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

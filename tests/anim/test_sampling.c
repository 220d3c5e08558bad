/* Clips at a moment, against the formulas of the glTF specification. */
#include "anim/keys.h"
#include "tests/support/check.h"
#include "tests/support/rigs.h"

static zoe_pose sample(const zoe_model *model, float seconds, zoe_draft *scratch)
{
    return mix_to_pose(model, MIX({0, seconds, 1}), zoe_simd_best(), &scratch->arena);
}

static void finish(zoe_model *model, zoe_draft *draft)
{
    zoe_model_destroy(model);
    zoe_draft_destroy(draft);
}

TEST(the_key_search_agrees_with_a_plain_scan)
{
    uint32_t seed = 1;
    for (int trial = 0; trial < 300; trial++) {
        float times[40] = {zoe_random_between(&seed, -1, 1)};
        const uint32_t count = 1 + zoe_random_below(&seed, 40);
        /* Uneven gaps, and some of none. */
        for (uint32_t i = 1; i < count; i++)
            times[i] = times[i - 1] + (float)(zoe_random_below(&seed, 4) * (i % 7)) / 8;
        for (uint32_t i = 0; i < 2 * count; i++) {
            const float seconds = times[i / 2] + (i % 2 ? zoe_random_between(&seed, -1, 1) : 0);
            uint32_t expected = 0;
            while (expected + 1 < count && times[expected + 1] <= seconds)
                expected++;
            const zoe_span span = zoe_find_keys(times, sizeof *times, count, seconds);
            assert_int_equal(span.from, expected);
            assert_near(zoe_lerp(times[span.from], times[span.to], span.fraction),
                        zoe_clamp(seconds, times[0], times[count - 1]), 1e-5);
        }
    }
    assert_int_equal(zoe_find_keys((float[]){0, 1, 2}, sizeof(float), 3, NAN).to, 0);
}

TEST(rotations_turn_at_a_steady_rate_however_far_apart_the_keys)
{
    enum { NODES = 36 };
    zoe_draft draft = chain_draft(NODES, 1, 1);
    for (uint32_t i = 0; i < NODES; i++)
        add_turn(&draft, 0, i, -40, -40 + 4.99f * (float)(i + 1), 2);
    zoe_model *model = build_rig(&draft);
    for (int step = 0; step <= 20; step++) {
        const zoe_pose pose = sample(model, (float)step / 10, &draft);
        for (uint32_t i = 0; i < NODES; i++)
            assert_near(degrees_about_z(zoe_pose_local(&pose, i).rotation),
                        -40 + 4.99 * (i + 1) * step / 20, 2e-5 / ZOE_DEGREE);
    }
    finish(model, &draft);
}

TEST(a_key_with_its_sign_flipped_changes_nothing)
{
    uint32_t seed = 2;
    zoe_draft draft = tree_draft(11, 1, &seed);
    add_random_motion(&draft, 0, &seed);
    zoe_model *model = build_rig(&draft);
    for (uint32_t c = 0; c < draft.clips[0].channel_count; c++)
        for (int i = 4; draft.clips[0].channels[c].path == ZOE_PATH_ROTATION && i < 8; i++)
            draft.clips[0].channels[c].values[i] *= -1;
    zoe_model *flipped = build_rig(&draft);
    for (int step = 0; step < 10; step++) {
        const zoe_pose a = sample(model, (float)step / 9, &draft);
        const zoe_pose b = sample(flipped, (float)step / 9, &draft);
        for (uint32_t i = 0; i < 11; i++)
            assert_near(
                radians_between(zoe_pose_local(&a, i).rotation, zoe_pose_local(&b, i).rotation), 0,
                0);
    }
    zoe_model_destroy(flipped);
    finish(model, &draft);
}

TEST(steps_hold_and_the_ends_of_a_clip_hold)
{
    zoe_draft draft = chain_draft(2, 1, 1);
    const zoe_vec3 keys[] = {{1, 0, 0}, {3, 0, 0}, {7, 0, 0}};
    const float times[] = {1, 2, 4};
    add_channel(&draft, 0, ZOE_PATH_TRANSLATION, 0, 3, times, keys);
    add_channel(&draft, 0, ZOE_PATH_SCALE, 1, 3, times, keys)->interpolation = ZOE_STEP;
    zoe_model *model = build_rig(&draft);
    const float cases[][3] = {{-5, 1, 1}, {1.5f, 2, 1}, {2, 3, 3}, {3.5f, 6, 3}, {99, 7, 7}};
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        const zoe_pose pose = sample(model, cases[i][0], &draft);
        assert_near(zoe_pose_local(&pose, 0).translation.x, cases[i][1], 1e-6);
        assert_near(zoe_pose_local(&pose, 1).scale.x, cases[i][2], 0);
    }
    finish(model, &draft);
}

TEST(a_cubic_spline_reproduces_a_cubic)
{
    zoe_draft draft = chain_draft(0, 0, 1);
    draft.weight_count = 2;
    draft.weights = (zoe_morph_weight[]){{.rest = 0.25f}, {0}};
    /* t cubed and its slope, at 1 and at 3. The outer tangents must not be read. */
    float keys[] = {99, 1, 3, 27, 27, 99};
    zoe_channel *channel = add_channel(&draft, 0, ZOE_PATH_WEIGHT, 1, 2, (float[]){1, 3}, keys);
    channel->interpolation = ZOE_CUBIC;
    channel->values = keys;
    zoe_model *model = build_rig(&draft);
    for (int step = 0; step <= 16; step++) {
        const zoe_pose pose = sample(model, (float)step / 4, &draft);
        assert_near(pose.weights[1], pow(zoe_clamp((float)step / 4, 1, 3), 3), 1e-5);
        assert_near(pose.weights[0], 0.25, 0);
    }
    finish(model, &draft);
}

/* Runs of neighbouring targets, gaps between them, and every count from 0 to over two groups. */
TEST(each_channel_reaches_its_own_node_and_no_other)
{
    enum { NODES = 21 };
    uint32_t seed = 3;
    for (int trial = 0; trial <= 20; trial++) {
        zoe_draft draft = tree_draft(NODES, 1, &seed);
        zoe_transform expected[NODES];
        for (uint32_t i = 0; i < NODES; i++) {
            expected[i] = draft.nodes[i].rest;
            if (zoe_random(&seed) * 20 >= (float)trial)
                continue;
            const zoe_vec3 moves[] = {{0, 0, 0}, random_vec3(&seed, 2)};
            const zoe_quat turns[] = {ZOE_QUAT_IDENTITY, random_rotation(&seed)};
            const float times[] = {0, 1};
            add_channel(&draft, 0, ZOE_PATH_TRANSLATION, i, 2, times, moves)->quantised = trial % 2;
            add_channel(&draft, 0, ZOE_PATH_ROTATION, i, 2, times, turns)->quantised = trial % 2;
            expected[i].translation = zoe_vec3_scale(moves[1], 0.3f);
            expected[i].rotation = zoe_quat_slerp(turns[0], turns[1], 0.3f);
        }
        zoe_model *model = build_rig(&draft);
        const zoe_pose pose = sample(model, 0.3f, &draft);
        for (uint32_t i = 0; i < NODES; i++) {
            const zoe_transform local = zoe_pose_local(&pose, i);
            assert_vec3_near(local.translation, expected[i].translation, trial % 2 ? 1e-4 : 1e-6);
            assert_near(radians_between(local.rotation, expected[i].rotation), 0, 1e-4);
            assert_vec3_near(local.scale, expected[i].scale, 0);
        }
        finish(model, &draft);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_key_search_agrees_with_a_plain_scan),
        cmocka_unit_test(rotations_turn_at_a_steady_rate_however_far_apart_the_keys),
        cmocka_unit_test(a_key_with_its_sign_flipped_changes_nothing),
        cmocka_unit_test(steps_hold_and_the_ends_of_a_clip_hold),
        cmocka_unit_test(a_cubic_spline_reproduces_a_cubic),
        cmocka_unit_test(each_channel_reaches_its_own_node_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

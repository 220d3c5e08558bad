#include "anim/ik.h"
#include "tests/support/check.h"
#include "tests/support/rigs.h"

typedef struct rig {
    zoe_draft draft;
    zoe_model *model;
    zoe_pose pose;
} rig;

/* Straight up from the origin. */
static rig straight_rig(uint32_t node_count, float length)
{
    rig r = {chain_draft(node_count, length, 0)};
    r.model = build_rig(&r.draft);
    r.pose = mix_to_pose(r.model, &(zoe_mix){0}, ZOE_SCALAR, &r.draft.arena);
    return r;
}

/* Bent at random, under a root that is scaled by 2 and, for odd seeds, mirrored. */
static rig bent_rig(uint32_t node_count, uint32_t *seed)
{
    rig r = straight_rig(node_count, 0.5f);
    for (uint32_t i = 0; i < node_count; i++) {
        zoe_transform local = zoe_pose_local(&r.pose, i);
        local.rotation = random_rotation(seed);
        local.scale = i ? local.scale : (zoe_vec3){*seed >> 31 ? -2.0f : 2.0f, 2, 2};
        zoe_pose_set_local(&r.pose, i, local);
    }
    return r;
}

static zoe_vec3 at(const rig *r, uint32_t node)
{
    return zoe_pose_model_from_node(&r->pose, node).origin;
}

/* Checks that every bone still has its length, which NaN would not. */
static void finish(rig *r, float length)
{
    for (uint32_t i = 1; i < r->model->node_count; i++)
        assert_near(zoe_vec3_distance(at(r, i - 1), at(r, i)), length, 1e-5);
    zoe_model_destroy(r->model);
    zoe_draft_destroy(&r->draft);
}

static zoe_vec3 random_direction(uint32_t *seed)
{
    return zoe_quat_rotate(random_rotation(seed), (zoe_vec3){1, 0, 0});
}

TEST(two_bones_put_the_elbow_where_geometry_says)
{
    for (int side = -1; side <= 1; side += 2) {
        rig r = straight_rig(3, 5);
        const zoe_vec3 target = {0, 8, 0}, pole = {0, 1, (float)side};
        assert_true(zoe_ik_two_bone(&r.pose, (zoe_limb){0, 1, 2}, target, &pole, 1));
        assert_vec3_near(at(&r, 1), ((zoe_vec3){0, 4, 3 * (float)side}), 1e-4);
        assert_vec3_near(at(&r, 2), target, 1e-4);
        finish(&r, 5);
    }
}

TEST(two_bones_reach_any_target_in_range_and_bend_toward_the_pole)
{
    uint32_t seed = 7;
    for (int trial = 0; trial < 200; trial++) {
        rig r = bent_rig(4, &seed);
        const zoe_vec3 root = at(&r, 1), direction = random_direction(&seed);
        const zoe_vec3 target =
            zoe_vec3_add_scaled(root, direction, zoe_random_between(&seed, 0.1f, 1.95f));
        const zoe_vec3 side = zoe_vec3_perpendicular(direction), pole = zoe_vec3_add(target, side);
        assert_true(
            zoe_ik_two_bone(&r.pose, (zoe_limb){1, 2, 3}, target, trial % 4 ? &pole : NULL, 1));
        assert_vec3_near(at(&r, 3), target, 1e-4);
        const zoe_vec3 out = zoe_vec3_sub(at(&r, 2), zoe_vec3_lerp(root, target, 0.5f));
        if (trial % 4)
            assert_vec3_near(zoe_vec3_normalize(out), side, 1e-3);
        finish(&r, 1);
    }
}

TEST(a_knee_stays_a_hinge_wherever_the_pole_is)
{
    rig r = straight_rig(3, 1);
    zoe_transform knee = zoe_pose_local(&r.pose, 1);
    knee.rotation = zoe_quat_from_axis((zoe_vec3){0, 0, 1}, 0.3f);
    zoe_pose_set_local(&r.pose, 1, knee);
    zoe_ik_two_bone(&r.pose, (zoe_limb){0, 1, 2}, (zoe_vec3){1, 0, 1}, &(zoe_vec3){3, 5, -7}, 1);
    const zoe_quat square = zoe_quat_from_axis((zoe_vec3){0, 0, 1}, ZOE_PI / 2);
    assert_near(radians_between(zoe_pose_local(&r.pose, 1).rotation, square), 0, 1e-5);
    finish(&r, 1);
}

TEST(a_target_out_of_reach_is_pointed_at)
{
    uint32_t seed = 8;
    for (int trial = 0; trial < 40; trial++) {
        rig r = bent_rig(4, &seed);
        const zoe_vec3 root = at(&r, 1), direction = random_direction(&seed);
        const zoe_vec3 target = zoe_vec3_add_scaled(root, direction, 50);
        assert_true(trial % 2 ? zoe_ik_two_bone(&r.pose, (zoe_limb){1, 2, 3}, target, &root, 1)
                              : zoe_ik_chain(&r.pose, 1, 3, target, 1));
        assert_vec3_near(at(&r, 3), zoe_vec3_add_scaled(root, direction, 2), 1e-3);
        finish(&r, 1);
    }
}

TEST(a_chain_reaches_its_target)
{
    uint32_t seed = 9;
    for (int trial = 0; trial < 60; trial++) {
        rig r = bent_rig(8, &seed);
        const zoe_vec3 direction = random_direction(&seed);
        const zoe_vec3 target = zoe_vec3_add_scaled(at(&r, 1), direction, 5.7f * zoe_random(&seed));
        assert_true(zoe_ik_chain(&r.pose, 1, 7, target, 1));
        assert_vec3_near(at(&r, 7), target, 1e-3);
        finish(&r, 1);
    }
}

TEST(a_straight_chain_buckles_when_pushed_along_its_line)
{
    for (int height = -3; height <= 3; height++) {
        rig r = straight_rig(5, 1);
        const zoe_vec3 target = {0, (float)height, 0};
        zoe_ik_chain(&r.pose, 0, 4, target, 1);
        assert_vec3_near(at(&r, 4), target, 1e-3);
        finish(&r, 1);
    }
}

TEST(bones_of_no_length_and_targets_on_a_joint_give_a_sane_pose)
{
    for (int trial = 0; trial < 8; trial++) {
        const float length = (float)(trial % 2);
        rig r = straight_rig(3, length);
        const zoe_vec3 target = {0, (float)(trial >> 1) - 1, 0};
        assert_true(zoe_ik_two_bone(&r.pose, (zoe_limb){0, 1, 2}, target, &target, 1));
        assert_vec3_near(at(&r, 2), zoe_vec3_scale(target, length), 1e-3);
        assert_true(zoe_ik_chain(&r.pose, 0, 2, target, 0.5f));
        assert_true(zoe_ik_look_at(&r.pose, 0, target, (zoe_vec3){0}, 1, 1));
        finish(&r, length);
    }
}

TEST(look_at_points_the_axis_within_its_limit_and_by_its_weight)
{
    const float cases[][3] = {
        {180, 1, 90}, {30, 1, 30}, {180, 0.5f, 45}, {30, 0.5f, 15}, {90, 0, 0}};
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        rig r = straight_rig(2, 1);
        zoe_ik_look_at(&r.pose, 1, (zoe_vec3){2, 0, 0}, (zoe_vec3){0, 9, 0},
                       cases[i][0] * ZOE_DEGREE, cases[i][1]);
        assert_near(degrees_about_z(zoe_pose_local(&r.pose, 1).rotation), cases[i][2], 1e-3);
        finish(&r, 1);
    }
    uint32_t seed = 10;
    for (int trial = 0; trial < 20; trial++) {
        rig r = bent_rig(3, &seed);
        const zoe_vec3 forward = random_direction(&seed), direction = random_direction(&seed);
        zoe_ik_look_at(&r.pose, 2, forward, zoe_vec3_add(at(&r, 2), direction), 4, 1);
        const zoe_vec3 pointing = zoe_affine_vector(zoe_pose_model_from_node(&r.pose, 2), forward);
        assert_vec3_near(zoe_vec3_normalize(pointing), direction, 1e-4);
        finish(&r, 1);
    }
}

TEST(nonsense_and_no_weight_change_nothing)
{
    rig r = straight_rig(ZOE_MAX_CHAIN + 1, 1);
    const zoe_vec3 fine = {1, 1, 0}, broken = {NAN, 0, 0};
    assert_false(zoe_ik_two_bone(&r.pose, (zoe_limb){2, 1, 0}, fine, NULL, 1));
    assert_false(zoe_ik_two_bone(&r.pose, (zoe_limb){0, 1, 999}, fine, NULL, 1));
    assert_false(zoe_ik_two_bone(&r.pose, (zoe_limb){0, 1, 2}, fine, &broken, 1));
    assert_false(zoe_ik_chain(&r.pose, 0, ZOE_MAX_CHAIN, fine, 1));
    assert_false(zoe_ik_chain(&r.pose, 0, 3, broken, 1));
    assert_false(zoe_ik_look_at(&r.pose, ZOE_NONE, fine, fine, 1, 1));
    assert_true(zoe_ik_two_bone(&r.pose, (zoe_limb){0, 1, 2}, fine, NULL, 0));
    assert_true(zoe_ik_chain(&r.pose, 1, ZOE_MAX_CHAIN, fine, 0));
    assert_vec3_near(at(&r, 5), ((zoe_vec3){0, 5, 0}), 1e-5);
    finish(&r, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_bones_put_the_elbow_where_geometry_says),
        cmocka_unit_test(two_bones_reach_any_target_in_range_and_bend_toward_the_pole),
        cmocka_unit_test(a_knee_stays_a_hinge_wherever_the_pole_is),
        cmocka_unit_test(a_target_out_of_reach_is_pointed_at),
        cmocka_unit_test(a_chain_reaches_its_target),
        cmocka_unit_test(a_straight_chain_buckles_when_pushed_along_its_line),
        cmocka_unit_test(bones_of_no_length_and_targets_on_a_joint_give_a_sane_pose),
        cmocka_unit_test(look_at_points_the_axis_within_its_limit_and_by_its_weight),
        cmocka_unit_test(nonsense_and_no_weight_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

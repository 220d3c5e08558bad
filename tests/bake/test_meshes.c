/* The four mesh bakers, and the steps before them. */
#include "assets/character.h"
#include "bake/mesh/simplify.h"
#include "tests/support/arm.h"
#include "tests/support/check.h"
#include "tests/support/poses.h"
#include "tests/support/rigs.h"

#define HARD 0.001f /* a softness that gives every vertex one joint */

static size_t bytes_of(const zoe_model *model)
{
    return zoe_cost_bytes(zoe_backend_for(model->technique)->cost(model));
}

static zoe_model *character(void)
{
    zoe_error error = {0};
    zoe_model *model = zoe_character_create(&zoe_heap, &error);
    require_ok(model, error);
    return model;
}

/* Positive if the triangles face the way of their normals, as they are drawn. */
static float facing(const zoe_model *model)
{
    float sum = 0;
    for (const zoe_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++)
        for (size_t i = 0; i < (size_t)mesh->triangle_count * 3; i += 3) {
            zoe_vec3 p[3];
            for (size_t c = 0; c < 3; c++)
                p[c] = zoe_shapes_at(&mesh->positions, mesh->vertex_count, 0,
                                     zoe_index_at(mesh->indices, i + c));
            sum += zoe_vec3_dot(zoe_vec3_cross(zoe_vec3_sub(p[1], p[0]), zoe_vec3_sub(p[2], p[0])),
                                zoe_shapes_at(&mesh->normals, mesh->vertex_count, 0,
                                              zoe_index_at(mesh->indices, i)));
        }
    return sum;
}

TEST(every_mesh_technique_converts_to_every_other)
{
    zoe_model *arm = arm_model(1);
    for (zoe_technique from = ZOE_RIGID; from < ZOE_TECHNIQUE_COUNT; from++) {
        zoe_model *source = must_bake(arm, (zoe_bake_options){from});
        for (zoe_technique to = ZOE_RIGID; to < ZOE_TECHNIQUE_COUNT; to++) {
            zoe_model *baked = must_bake(source, (zoe_bake_options){to});
            assert_string_equal(baked->clips[ARM_SWING].name, "swing");
            assert_near(baked->clips[ARM_SWING].duration_seconds, 1, 0);
            assert_int_equal(zoe_model_triangle_count(baked), zoe_model_triangle_count(arm));
            assert_near(worst_distance(source, baked, ZOE_REST, 0), 0, 0.03);
            assert_near(worst_distance(source, baked, ARM_SWING, 0.31f), 0, 0.05);
            assert_near(worst_distance(source, baked, ARM_BEND, 0.77f), 0,
                        to == ZOE_RIGID ? 0.25 : 0.05);
            zoe_model_destroy(baked);
        }
        zoe_model_destroy(source);
    }
    zoe_model_destroy(arm);
}

TEST(a_locator_follows_its_arc_in_all_five_techniques)
{
    zoe_model *arm = arm_model(1);
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    for (zoe_technique technique = 0; technique < ZOE_TECHNIQUE_COUNT; technique++) {
        zoe_model *baked = must_bake(
            arm,
            (zoe_bake_options){technique, ONLY_CLIP(ARM_BEND), {.height = 8, .directions = 1}});
        const uint32_t tip = zoe_model_find_node(baked, "tip");
        zoe_actor actor;
        require(tip != ZOE_NONE && baked->nodes[tip].locator);
        require(zoe_actor_create(&actor, baked, &arena));
        zoe_actor_pose_clip(&actor, 0, 0.5f, ZOE_SCALAR);
        const zoe_vec3 along = {-sqrtf(0.5f), sqrtf(0.5f), 0};
        const zoe_affine held = zoe_actor_locator(&actor, tip);
        assert_vec3_near(held.origin, ((zoe_vec3){along.x, 1 + along.y, 0}), 0.005);
        assert_vec3_near(held.y, along, 0.005);
        zoe_model_destroy(baked);
    }
    zoe_arena_destroy(&arena);
    zoe_model_destroy(arm);
}

TEST(rigid_parts_take_constant_scale_and_mirrors_into_their_vertices)
{
    const zoe_vec3 scales[] = {{3, 3, 3}, {-2, 2, 2}, {2, -2, -2}, {-1, -1, -1}};
    for (size_t i = 0; i < ZOE_COUNT(scales); i++) {
        zoe_draft draft = arm_draft(HARD);
        /* Only the forearm is left, so that no triangle spans the elbow. */
        draft.meshes[0].indices += 3 * 80;
        draft.meshes[0].triangle_count -= 80;
        draft.nodes[ARM_SHOULDER].rest.scale = scales[i];
        draft.nodes[ARM_ELBOW].rest.scale = (zoe_vec3){1, 2, 0.5f};
        zoe_model *source = finish_draft(&draft);
        zoe_model *baked = must_bake(source, (zoe_bake_options){ZOE_RIGID});
        assert_near(worst_distance(source, baked, ARM_BEND, 0.6f), 0, 1e-4);
        assert_near(worst_distance(source, baked, ARM_SWING, 0.6f), 0, 1e-4);
        assert_true(facing(baked) > 0);
        for (uint32_t n = 0; n < baked->node_count; n++)
            if (!baked->nodes[n].locator)
                assert_vec3_near(baked->nodes[n].rest.scale, ((zoe_vec3){1, 1, 1}), 0);
        zoe_model_destroy(baked);

        baked = must_bake(source, (zoe_bake_options){ZOE_VERTEX});
        assert_true(facing(baked) > 0);
        zoe_model_destroy(baked);
        zoe_model_destroy(source);
    }
}

TEST(rigid_parts_meet_at_rest_and_crack_when_bent)
{
    zoe_model *arm = arm_model(1), *baked = must_bake(arm, (zoe_bake_options){ZOE_RIGID});
    assert_int_equal(baked->part_count, 2);
    assert_int_equal(baked->skin_count + baked->weight_count, 0);
    assert_int_equal(zoe_model_vertex_count(baked), zoe_model_vertex_count(arm) + 8);
    assert_near(worst_distance(arm, baked, ZOE_REST, 0), 0, 1e-6);
    assert_true(worst_distance(arm, baked, ARM_BEND, 1) > ARM_RADIUS / 2);
    zoe_model_destroy(baked);
    zoe_model_destroy(arm);
}

TEST(frames_are_within_half_a_step_and_repeats_are_stored_once)
{
    zoe_model *arm = arm_model(1);
    for (uint32_t bits = 8; bits <= 16; bits += 8) {
        zoe_model *baked = must_bake(
            arm, (zoe_bake_options){ZOE_VERTEX, .choices = {.frames_per_second = 4, .bits = bits}});
        /* The rest pose, four of bending, and two of swinging, which comes back the way it went. */
        assert_in_range(baked->frame_count, 7, 8);
        assert_int_equal(baked->clips[ARM_SWING].frame_key_count, 5);
        assert_int_equal(baked->clips[ARM_SWING].frame_keys[4].frame, 0);
        const float step =
            zoe_box_diagonal(baked->meshes[0].positions.boxes[1]) / (float)((1 << bits) - 1);
        assert_near(worst_distance(arm, baked, ARM_BEND, 0.25f), 0, step / 2 + 1e-6);
        zoe_model_destroy(baked);
    }
    zoe_model_destroy(arm);
}

/* A point on a circle is centre + a cos t + b sin t. */
TEST(two_fitted_targets_give_any_turn_about_one_axis)
{
    zoe_model *arm = arm_model(1);
    const zoe_bake_options options = {
        ZOE_MORPH,
        ONLY_CLIP(ARM_BEND),
        {.bits = 16, .targets = 16, .fitted = true, .tolerance = 0.001f}};
    zoe_model *baked = must_bake(arm, options);
    assert_int_equal(baked->weight_count, arm->weight_count + 2);
    assert_near(worst_distance(arm, baked, ARM_BEND, 0.37f), 0, 5e-4);
    zoe_model_destroy(baked);
    zoe_model_destroy(arm);
}

TEST(fitted_targets_keep_the_limbs_of_a_clip_that_travels_far)
{
    zoe_draft draft = arm_draft(1);
    add_channel(&draft, ARM_BEND, ZOE_PATH_TRANSLATION, ARM_SHOULDER, 2, (float[]){0, 1},
                (zoe_vec3[]){{0, 0, 0}, {100, 0, 0}});
    zoe_model *arm = finish_draft(&draft);
    zoe_model *baked =
        must_bake(arm, (zoe_bake_options){ZOE_MORPH, .choices = {.bits = 32, .fitted = true}});
    assert_near(worst_distance(arm, baked, ARM_BEND, 0.9f), 0, 0.005);
    zoe_model_destroy(baked);
    zoe_model_destroy(arm);
}

TEST(one_key_pose_is_the_extreme_and_the_arm_takes_the_chord_to_it)
{
    zoe_model *arm = arm_model(HARD);
    zoe_model *baked = must_bake(
        arm, (zoe_bake_options){ZOE_MORPH, ONLY_CLIP(ARM_BEND), {.bits = 16, .targets = 1}});
    assert_int_equal(baked->weight_count, arm->weight_count + 1);
    assert_near(worst_distance(arm, baked, ARM_BEND, 1), 0, 1e-3);
    const float sagitta = sqrtf(1 + ARM_RADIUS * ARM_RADIUS) * (1 - sqrtf(0.5f));
    assert_near(worst_distance(arm, baked, ARM_BEND, 0.5f), sagitta, 3e-3);
    zoe_model_destroy(baked);
    zoe_model_destroy(arm);
}

TEST(named_weights_stay_settable_and_animated_in_morph_and_skinned_bakes)
{
    zoe_draft draft = arm_draft(1);
    add_channel(&draft, ARM_BEND, ZOE_PATH_WEIGHT, 0, 2, (float[]){0, 1}, (float[]){1, 0});
    zoe_model *arm = finish_draft(&draft);
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    for (zoe_technique technique = ZOE_MORPH; technique <= ZOE_SKINNED; technique++) {
        zoe_model *baked = must_bake(arm, (zoe_bake_options){technique});
        const zoe_weight_setting bulge = {zoe_model_find_weight(baked, "bulge"), 2};
        zoe_actor actor;
        require(bulge.weight != ZOE_NONE && zoe_actor_create(&actor, baked, &arena));
        zoe_actor_pose(&actor, &(zoe_mix){.setting_count = 1, .settings = &bulge}, ZOE_SCALAR);
        assert_near(zoe_actor_tight_bounds(&actor, ZOE_SCALAR, &arena).max.z, 3 * ARM_RADIUS, 1e-3);
        assert_near(posed_points(baked, ARM_BEND, 0.5f, ZOE_SCALAR, &arena).box.max.z,
                    1.5f * ARM_RADIUS, 1e-3);
        zoe_model_destroy(baked);
    }
    zoe_arena_destroy(&arena);
    zoe_model_destroy(arm);
}

TEST(a_jump_stays_a_jump)
{
    zoe_draft draft = arm_draft(1);
    add_channel(&draft, ARM_BEND, ZOE_PATH_TRANSLATION, ARM_SHOULDER, 2, (float[]){0, 0.51f},
                (zoe_vec3[]){{0, 0, 0}, {0, 0, 5}})
        ->interpolation = ZOE_STEP;
    zoe_model *arm = finish_draft(&draft);
    zoe_model *baked = must_bake(arm, (zoe_bake_options){ZOE_MORPH, .choices.fitted = true});
    assert_near(worst_distance(arm, baked, ARM_BEND, 0.509f), 0, 0.01);
    assert_near(worst_distance(arm, baked, ARM_BEND, 0.511f), 0, 0.01);
    zoe_model_destroy(baked);
    zoe_model_destroy(arm);
}

TEST(dropping_keys_saves_bytes_and_stays_within_the_tolerance)
{
    zoe_model *zoe = character();
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    const float diagonal = zoe_box_diagonal(posed_points(zoe, ZOE_REST, 0, ZOE_SCALAR, &arena).box);
    const float percents[] = {0, 0.5f, 3, 20};
    size_t before = SIZE_MAX;
    uint32_t seed = 7;
    for (size_t i = 0; i < ZOE_COUNT(percents); i++) {
        zoe_model *baked =
            must_bake(zoe, (zoe_bake_options){ZOE_SKINNED, .choices.tolerance = percents[i]});
        assert_true(bytes_of(baked) < before);
        before = bytes_of(baked);
        for (uint32_t trial = 0; trial < 20; trial++) {
            const uint32_t clip = trial % zoe->clip_count;
            const float seconds = zoe_random(&seed) * zoe->clips[clip].duration_seconds;
            assert_near(worst_distance(zoe, baked, clip, seconds), 0,
                        percents[i] / 100 * diagonal + 1e-4);
        }
        zoe_model_destroy(baked);
    }
    zoe_arena_destroy(&arena);
    zoe_model_destroy(zoe);
}

TEST(one_influence_is_the_heaviest)
{
    zoe_model *soft = arm_model(1), *hard = arm_model(HARD);
    zoe_model *baked = must_bake(soft, (zoe_bake_options){ZOE_SKINNED, .choices.influences = 1});
    zoe_error error = {0};
    require_ok(poses_alike(hard, baked, &error), error);
    zoe_model_destroy(baked);
    zoe_model_destroy(hard);
    zoe_model_destroy(soft);
}

TEST(nodes_that_move_nothing_are_dropped_and_like_parts_are_merged)
{
    zoe_draft draft = arm_draft(1);
    draft.nodes[ARM_TIP].locator = false;
    zoe_part parts[] = {draft.parts[0], draft.parts[0]};
    draft.parts = parts;
    draft.part_count = 2;
    zoe_model *source = finish_draft(&draft);
    zoe_model *baked = must_bake(source, (zoe_bake_options){ZOE_SKINNED});
    assert_int_equal(baked->node_count, 2);
    assert_int_equal(baked->part_count, 1);
    assert_int_equal(zoe_model_vertex_count(baked), zoe_model_vertex_count(source));
    assert_near(worst_distance(source, baked, ARM_BEND, 0.4f), 0, 1e-5);
    zoe_model_destroy(baked);
    zoe_model_destroy(source);
}

TEST(a_skeleton_is_found_again_in_the_frames_that_it_made)
{
    zoe_model *arm = arm_model(HARD);
    zoe_model *frames = must_bake(arm, (zoe_bake_options){ZOE_VERTEX, .choices.bits = 32});
    zoe_model *baked = must_bake(frames, (zoe_bake_options){ZOE_SKINNED, .choices.joints = 2});
    assert_int_equal(baked->skins[0].joint_count, 2);
    assert_near(worst_distance(frames, baked, ARM_BEND, 0.8f), 0, 1e-3);
    assert_near(worst_distance(frames, baked, ARM_SWING, 0.4f), 0, 1e-3);
    zoe_model_destroy(baked);
    zoe_model_destroy(frames);
    zoe_model_destroy(arm);
}

TEST(a_triangle_budget_is_met_by_vertices_that_move_as_before)
{
    zoe_model *zoe = character();
    const uint32_t budgets[] = {4, 100, 600};
    for (size_t i = 0; i < ZOE_COUNT(budgets); i++) {
        const zoe_bake_options options = {ZOE_SKINNED, .choices.triangles = budgets[i]};
        zoe_error error = {0};
        zoe_model *baked = zoe_bake(zoe, &options, &error);
        if (!zoe_can_simplify) {
            assert_null(baked);
            assert_contains(error.message, "libmeshoptimizer-dev");
            continue;
        }
        require_ok(baked, error);
        assert_in_range(zoe_model_triangle_count(baked), budgets[i] / 2, budgets[i]);
        assert_int_equal(baked->weight_count, zoe->weight_count);
        assert_near(worst_distance(zoe, baked, ZOE_CLIP_JUMP, 0.4f), 0, 1e-4);
        zoe_model_destroy(baked);
    }
    zoe_model_destroy(zoe);
}

/* Each strip of a flat sheet has a narrow column of the texture, far from its neighbours'. */
static zoe_model *striped_sheet(void)
{
    enum { STRIPS = 16, ROWS = 8, VERTICES = STRIPS * 2 * ROWS };
    zoe_vec3 positions[VERTICES];
    zoe_vec2 uvs[VERTICES];
    uint32_t indices[VERTICES * 3], count = 0;
    for (uint32_t v = 0; v < VERTICES; v++) {
        const uint32_t strip = v / (2 * ROWS), row = v / 2 % ROWS, side = v % 2;
        positions[v] = (zoe_vec3){(float)(strip + side), (float)row, 0};
        uvs[v] = (zoe_vec2){(float)strip + 0.1f * (float)side, (float)row};
        const uint32_t quad[] = {v, v + 1, v + 3, v, v + 3, v + 2};
        for (uint32_t i = 0; side == 0 && row + 1 < ROWS && i < 6; i++)
            indices[count++] = quad[i];
    }
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    draft.meshes = &(zoe_draft_mesh){NULL,    VERTICES,          count / 3, ZOE_NONE,
                                     indices, {1, 0, positions}, .uvs = uvs};
    draft.parts = &(zoe_part){0, ZOE_NONE, ZOE_NONE, 0};
    draft.mesh_count = draft.part_count = 1;
    return finish_draft(&draft);
}

TEST(no_simplified_triangle_crosses_a_seam)
{
    if (!zoe_can_simplify)
        skip();
    zoe_model *sheet = striped_sheet();
    for (uint32_t budget = 6; budget <= 60; budget += 54) {
        zoe_model *baked =
            must_bake(sheet, (zoe_bake_options){ZOE_RIGID, .choices.triangles = budget});
        const zoe_mesh *mesh = &baked->meshes[0];
        assert_in_range(mesh->triangle_count, 1, budget);
        for (size_t i = 0; i < (size_t)mesh->triangle_count * 3; i++)
            assert_near(mesh->uvs[zoe_index_at(mesh->indices, i)],
                        mesh->uvs[zoe_index_at(mesh->indices, i - i % 3)], 0.11);
        zoe_model_destroy(baked);
    }
    zoe_model_destroy(sheet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mesh_technique_converts_to_every_other),
        cmocka_unit_test(a_locator_follows_its_arc_in_all_five_techniques),
        cmocka_unit_test(rigid_parts_take_constant_scale_and_mirrors_into_their_vertices),
        cmocka_unit_test(rigid_parts_meet_at_rest_and_crack_when_bent),
        cmocka_unit_test(frames_are_within_half_a_step_and_repeats_are_stored_once),
        cmocka_unit_test(two_fitted_targets_give_any_turn_about_one_axis),
        cmocka_unit_test(fitted_targets_keep_the_limbs_of_a_clip_that_travels_far),
        cmocka_unit_test(one_key_pose_is_the_extreme_and_the_arm_takes_the_chord_to_it),
        cmocka_unit_test(named_weights_stay_settable_and_animated_in_morph_and_skinned_bakes),
        cmocka_unit_test(a_jump_stays_a_jump),
        cmocka_unit_test(dropping_keys_saves_bytes_and_stays_within_the_tolerance),
        cmocka_unit_test(one_influence_is_the_heaviest),
        cmocka_unit_test(nodes_that_move_nothing_are_dropped_and_like_parts_are_merged),
        cmocka_unit_test(a_skeleton_is_found_again_in_the_frames_that_it_made),
        cmocka_unit_test(a_triangle_budget_is_met_by_vertices_that_move_as_before),
        cmocka_unit_test(no_simplified_triangle_crosses_a_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Measuring, and the search that rests on it. */
#include "bake/bounds.h"
#include "bake/mesh/nearest.h"
#include "bake/mesh/simplify.h"
#include "measure/budget.h"
#include "tests/support/arm.h"
#include "tests/support/check.h"

#define DIAGONAL sqrt(4 + 8.0 * ARM_RADIUS * ARM_RADIUS)

static size_t bytes_of(const zoe_budget_point *point)
{
    return zoe_cost_bytes(point->measurement.cost);
}

static zoe_model *moved_arm(zoe_vec3 offset)
{
    zoe_draft draft = arm_draft(1);
    draft.nodes[ARM_SHOULDER].rest.translation = offset;
    zoe_model *moved = finish_draft(&draft);
    zoe_model *baked = must_bake(moved, (zoe_bake_options){ZOE_SKINNED});
    zoe_model_destroy(moved);
    return baked;
}

TEST(errors_are_those_of_a_known_displacement)
{
    zoe_model *arm = arm_model(1);
    const float distances[] = {0, 0.1f, 50};
    for (size_t i = 0; i < ZOE_COUNT(distances); i++) {
        zoe_model *moved = moved_arm((zoe_vec3){0, distances[i], 0});
        const zoe_measurement m =
            must_measure(arm, moved, (zoe_bake_options){.clips = ONLY_CLIP(ZOE_REST)});
        assert_near(m.rms_error, distances[i] / DIAGONAL, 1e-5);
        assert_near(m.worst_error, distances[i] / DIAGONAL, 1e-5);
        /* A tube slid along itself differs only at its two ends. */
        assert_near(m.pixel_error, fmin(2 * distances[i] / (2 + distances[i]), 1),
                    i == 1 ? 0.02 : 0);
        assert_true(m.has_vertex_error && m.pose_us > 0 && m.draw_us > 0);
        zoe_model_destroy(moved);
    }
    zoe_model_destroy(arm);
}

TEST(rigid_parts_are_hot_only_near_the_joint)
{
    zoe_model *arm = arm_model(1);
    const zoe_bake_options options = {ZOE_RIGID, .simd = zoe_simd_best()};
    zoe_model *baked = must_bake(arm, options);
    float heat[72], hottest = 0;
    zoe_measurement m;
    zoe_error error = {0};
    require(zoe_model_vertex_count(arm) == ZOE_COUNT(heat));
    require_ok(zoe_measure(arm, baked, &options, &m, heat, &error), error);
    for (uint32_t v = 0; v < ZOE_COUNT(heat); v++) {
        const float y = zoe_shapes_at(&arm->meshes[0].positions, ZOE_COUNT(heat), 0, v).y;
        if (fabsf(y - 1) > 0.6f)
            assert_near(heat[v], 0, 1e-5);
        hottest = zoe_max(hottest, heat[v]);
    }
    assert_true(hottest > 0.03f && hottest == m.worst_error);
    zoe_model_destroy(baked);
    zoe_model_destroy(arm);
}

/* Each of these is exact where it was sampled, and would score zero if it were measured there. */
TEST(errors_between_frames_between_directions_and_at_lost_vertices_all_count)
{
    zoe_model *arm = arm_model(0.001f);
    zoe_bake_options options = {
        ZOE_VERTEX, ONLY_CLIP(ARM_BEND), {.frames_per_second = 1, .bits = 32}};
    zoe_model *baked = must_bake(arm, options);
    const double sagitta = sqrtf(1 + ARM_RADIUS * ARM_RADIUS) * (1 - sqrt(0.5));
    assert_near(must_measure(arm, baked, options).worst_error, sagitta / DIAGONAL, 1e-3);
    zoe_model_destroy(baked);

    options = (zoe_bake_options){ZOE_SPRITE, ONLY_CLIP(ZOE_REST), {.directions = 1, .height = 180}};
    baked = must_bake(arm, options);
    const zoe_measurement m = must_measure(arm, baked, options);
    assert_true(m.pixel_error > 0.5f && !m.has_vertex_error && m.cost.textures == 0);
    zoe_model_destroy(baked);

    options = (zoe_bake_options){ZOE_SKINNED, .choices.triangles = 12};
    baked = zoe_can_simplify ? must_bake(arm, options) : NULL;
    assert_true(!baked || must_measure(arm, baked, options).rms_error > 0.005f);
    zoe_model_destroy(baked);
    zoe_model_destroy(arm);
}

TEST(the_nearest_place_on_a_sheet_is_straight_below_or_on_its_rim)
{
    enum { SIDE = 12 };
    zoe_vec3 vertices[SIDE * SIDE];
    uint32_t indices[SIDE * SIDE * 6], count = 0, seed = 3;
    for (uint32_t v = 0; v < SIDE * SIDE; v++) {
        const uint32_t x = v % SIDE, y = v / SIDE;
        const uint32_t quad[] = {v, v + 1, v + SIDE, v + 1, v + SIDE + 1, v + SIDE};
        vertices[v] = (zoe_vec3){(float)x, (float)y, 0};
        for (uint32_t i = 0; x + 1 < SIDE && y + 1 < SIDE && i < 6; i++)
            indices[count++] = quad[i];
    }
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    zoe_triangle_tree surface = {1, {vertices}};
    require(zoe_triangle_tree_build(&surface, indices, count / 3, &arena));
    for (int trial = 0; trial < 200; trial++) {
        const zoe_vec3 point = zoe_vec3_add(random_vec3(&seed, 8), (zoe_vec3){5, 5, 0});
        const zoe_surface_point spot = zoe_triangle_tree_nearest(&surface, &point);
        const zoe_vec3 below = {zoe_clamp(point.x, 0, SIDE - 1), zoe_clamp(point.y, 0, SIDE - 1),
                                0};
        assert_vec3_near(zoe_surface_point_position(&spot, vertices), below, 5e-3);
    }
    zoe_arena_destroy(&arena);
}

TEST(bounds_hold_the_whole_swing)
{
    zoe_model *arm = arm_model(1);
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    const zoe_box box = zoe_animated_bounds(arm, ONLY_CLIP(ARM_SWING), ZOE_SCALAR, &arena);
    assert_near(box.max.x, 2 * sqrt(0.75) + ARM_RADIUS / 2, 1e-4);
    assert_near(box.min.x, -ARM_RADIUS, 1e-4);
    assert_near(zoe_animated_bounds(arm, (zoe_clip_set){0}, ZOE_SCALAR, &arena).min.x, -1, 0.03);
    zoe_arena_destroy(&arena);
    zoe_model_destroy(arm);
}

static zoe_budget search(const zoe_model *source, zoe_bake_options options, size_t bytes)
{
    zoe_budget budget;
    zoe_error error = {0};
    options.simd = zoe_simd_best();
    require_ok(zoe_budget_search(source, &options, bytes, &budget, &error), error);
    return budget;
}

TEST(a_budget_names_the_least_that_fits_and_more_bytes_do_no_worse)
{
    zoe_model *arm = arm_model(1);
    zoe_bake_options options = {ZOE_VERTEX, ONLY_CLIP(ARM_BEND), {.bits = 16}};
    zoe_budget budget = search(arm, options, 1);
    assert_false(budget.fits);
    const size_t least = bytes_of(zoe_budget_best(&budget));
    assert_false(search(arm, options, least - 1).fits);

    float before = 1;
    for (size_t bytes = least; bytes <= 4 * least; bytes *= 2) {
        budget = search(arm, options, bytes);
        const zoe_budget_point *best = zoe_budget_best(&budget);
        assert_true(budget.fits && bytes_of(best) <= bytes && best->choices.bits == 16);
        assert_true(best->measurement.pixel_error < before);
        before = best->measurement.pixel_error;
    }
    for (const zoe_budget_point *p = budget.points + 1; p <= zoe_budget_best(&budget); p++)
        assert_true(bytes_of(p) > bytes_of(p - 1) &&
                    p->measurement.pixel_error <= p[-1].measurement.pixel_error);

    options.choices = zoe_budget_best(&budget)->choices;
    zoe_model *again = must_bake(arm, options);
    const zoe_measurement m = must_measure(arm, again, options);
    assert_int_equal(zoe_cost_bytes(m.cost), bytes_of(zoe_budget_best(&budget)));
    assert_near(m.pixel_error, before, 0);
    zoe_model_destroy(again);
    zoe_model_destroy(arm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_are_those_of_a_known_displacement),
        cmocka_unit_test(rigid_parts_are_hot_only_near_the_joint),
        cmocka_unit_test(errors_between_frames_between_directions_and_at_lost_vertices_all_count),
        cmocka_unit_test(the_nearest_place_on_a_sheet_is_straight_below_or_on_its_rim),
        cmocka_unit_test(bounds_hold_the_whole_swing),
        cmocka_unit_test(a_budget_names_the_least_that_fits_and_more_bytes_do_no_worse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

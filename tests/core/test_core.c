/* Maths against libm and algebra; arenas, errors and workers against their promises. */
#include "core/error.h"
#include "core/workers.h"
#include "tests/support/check.h"

TEST(trigonometry_agrees_with_libm)
{
    uint32_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        const float angle = zoe_random_between(&seed, -100, 100);
        const zoe_vec3 v = random_vec3(&seed, 1);
        assert_near(zoe_sin(angle), sin((double)angle), 1e-6);
        assert_near(zoe_cos(angle), cos((double)angle), 1e-6);
        assert_near(zoe_atan2(v.y, v.x), atan2((double)v.y, (double)v.x), 1e-6);
        assert_near(zoe_acos(v.z), acos((double)v.z), 1e-6);
    }
}

TEST(a_transform_survives_its_matrix_even_mirrored_or_flattened)
{
    uint32_t seed = 2;
    for (int i = 0; i < 500; i++) {
        zoe_transform t = {.translation = random_vec3(&seed, 5)};
        t.rotation = random_rotation(&seed);
        t.scale = random_vec3(&seed, 2);
        t.scale.y = i % 5 ? t.scale.y : 0;
        t.scale.z = i % 10 ? t.scale.z : 0;
        const zoe_vec3 p = random_vec3(&seed, 1);
        const zoe_vec3 scaled = {p.x * t.scale.x, p.y * t.scale.y, p.z * t.scale.z};
        const zoe_vec3 expected = zoe_vec3_add(zoe_quat_rotate(t.rotation, scaled), t.translation);
        const zoe_affine m = zoe_affine_from_transform(t);
        assert_vec3_near(zoe_affine_point(m, p), expected, 1e-5);
        assert_vec3_near(
            zoe_affine_point(zoe_affine_from_transform(zoe_transform_from_affine(m)), p), expected,
            1e-4);
        if (fabsf(zoe_affine_determinant(m)) > 0.1f)
            assert_vec3_near(zoe_affine_point(zoe_affine_inverse(m), expected), p, 1e-4);
    }
}

TEST(slerp_turns_evenly_and_the_least_turn_reaches_its_target)
{
    uint32_t seed = 3;
    for (int i = 0; i < 500; i++) {
        const zoe_vec3 axis = zoe_vec3_normalize(random_vec3(&seed, 1));
        const float angle = zoe_random(&seed) * 3.1f, t = zoe_random(&seed);
        const zoe_quat between =
            zoe_quat_slerp(ZOE_QUAT_IDENTITY, zoe_quat_from_axis(axis, angle), t);
        assert_near(zoe_quat_dot(between, zoe_quat_from_axis(axis, angle * t)), 1, 1e-6);
        const zoe_vec3 to =
            i % 4 ? zoe_vec3_normalize(random_vec3(&seed, 1)) : zoe_vec3_scale(axis, -1);
        assert_vec3_near(zoe_quat_rotate(zoe_quat_between(axis, to), axis), to, 1e-4);
    }
}

TEST(an_arena_aligns_reuses_and_gives_everything_back)
{
    counting_heap heap = {0};
    const zoe_allocator allocator = counting_allocator(&heap);
    zoe_arena arena = zoe_arena_create(&allocator);
    long warm = 0;
    for (int round = 0; round < 2; round++) {
        uint32_t seed = 4;
        zoe_arena_reset(&arena);
        for (int i = 0; i < 100; i++)
            assert_int_equal(
                (uintptr_t)zoe_arena_zeroed(&arena, zoe_random_below(&seed, 40000), 1) %
                    ZOE_ARENA_ALIGNMENT,
                0);
        warm = round ? warm : heap.requests;
    }
    assert_int_equal(heap.requests, warm);
    assert_false(arena.failed);
    assert_null(zoe_arena_take(&arena, SIZE_MAX / 2 + 2, 2));
    assert_true(arena.failed);
    zoe_arena_destroy(&arena);
    assert_int_equal(heap.live, 0);
}

TEST(a_fixed_arena_holds_just_what_its_footprints_add_up_to)
{
    char memory[512];
    zoe_arena arena =
        zoe_arena_fixed(memory + 1, zoe_arena_overhead() + 2 * zoe_arena_footprint(100));
    assert_non_null(zoe_arena_take(&arena, 100, 1));
    assert_non_null(zoe_arena_take(&arena, 100, 1));
    assert_null(zoe_arena_take(&arena, 1, 1));
}

TEST(an_error_is_one_line_that_names_its_places)
{
    zoe_error error = {0};
    assert_false(zoe_fail(&error, ZOE_BAD_INPUT, "no clip %s", "a\nb\033"));
    assert_false(zoe_fail_in(&error, "file %d", 7));
    assert_string_equal(error.message, "file 7: no clip a?b?");
    assert_int_equal(error.cause, ZOE_BAD_INPUT);
}

static void count_job(void *context, uint32_t job, uint32_t worker)
{
    ((uint32_t *)context)[job] += worker < 4;
}

TEST(workers_run_each_job_once)
{
    zoe_workers *workers = zoe_workers_create(&zoe_heap, 4);
    uint32_t counts[50] = {0};
    for (uint32_t jobs = 0; jobs <= ZOE_COUNT(counts); jobs++)
        zoe_workers_run(workers, count_job, counts, jobs);
    for (uint32_t job = 0; job < ZOE_COUNT(counts); job++)
        assert_int_equal(counts[job], ZOE_COUNT(counts) - job);
    zoe_workers_destroy(workers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_libm),
        cmocka_unit_test(a_transform_survives_its_matrix_even_mirrored_or_flattened),
        cmocka_unit_test(slerp_turns_evenly_and_the_least_turn_reaches_its_target),
        cmocka_unit_test(an_arena_aligns_reuses_and_gives_everything_back),
        cmocka_unit_test(a_fixed_arena_holds_just_what_its_footprints_add_up_to),
        cmocka_unit_test(an_error_is_one_line_that_names_its_places),
        cmocka_unit_test(workers_run_each_job_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

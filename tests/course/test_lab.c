/* The lab's checker. These tests do not call exercises.c, so they pass whatever a student writes.
 */
#include "demos/lab/lab.h"
#include "tests/support/check.h"

TEST(our_solutions_agree_with_the_independent_answers)
{
    for (int i = 0; i < ZOE_EXERCISE_COUNT; i++) {
        const zoe_lab_verdict verdict = zoe_lab_check(&zoe_lab_solutions, (zoe_exercise)i);
        if (verdict.advice)
            stop_test("%s: %s", zoe_exercise_names[i], verdict.example);
    }
}

TEST(every_usual_mistake_fails_and_is_told_from_the_others)
{
    for (const zoe_lab_mistake *mistake = zoe_lab_mistakes; mistake->advice; mistake++) {
        const zoe_lab_verdict verdict = zoe_lab_check(&mistake->functions, mistake->exercise);
        require(verdict.advice);
        assert_string_equal(verdict.advice, mistake->advice);
        assert_contains(verdict.example, "\nright: ");
    }
}

/* These are written as a student might, with the C library's functions. */

static zoe_quat textbook_slerp(zoe_quat a, zoe_quat b, float t)
{
    const float angle = acosf(zoe_quat_dot(a, b));
    const float p = sinf((1 - t) * angle) / sinf(angle), q = sinf(t * angle) / sinf(angle);
    return (zoe_quat){p * a.x + q * b.x, p * a.y + q * b.y, p * a.z + q * b.z, p * a.w + q * b.w};
}

static zoe_quat short_slerp(zoe_quat a, zoe_quat b, float t)
{
    return textbook_slerp(a, zoe_quat_dot(a, b) < 0 ? (zoe_quat){-b.x, -b.y, -b.z, -b.w} : b, t);
}

static zoe_quat negated_slerp(zoe_quat a, zoe_quat b, float t)
{
    const zoe_quat q = zoe_quat_slerp(a, b, t);
    return (zoe_quat){-q.x, -q.y, -q.z, -q.w};
}

static zoe_lab_angles unclamped_ik(float upper, float lower, zoe_vec2 target)
{
    const float d = hypotf(target.x, target.y);
    return (zoe_lab_angles){
        atan2f(target.y, target.x) -
            acosf((upper * upper + d * d - lower * lower) / (2 * upper * d)),
        ZOE_PI - acosf((upper * upper + lower * lower - d * d) / (2 * upper * lower))};
}

static zoe_lab_angles clamped_ik(float upper, float lower, zoe_vec2 target)
{
    const float d = hypotf(target.x, target.y);
    return (zoe_lab_angles){
        atan2f(target.y, target.x) -
            zoe_acos((upper * upper + d * d - lower * lower) / (2 * upper * d)),
        ZOE_PI - zoe_acos((upper * upper + lower * lower - d * d) / (2 * upper * lower))};
}

static int odd_cell(float bearing, int directions, float seconds, float rate, int frames)
{
    return zoe_lab_solutions.sprite_cell(bearing, directions, seconds, rate, frames) + 1000;
}

static const char *advice_for(zoe_lab_functions functions, zoe_exercise exercise)
{
    const char *advice = zoe_lab_check(&functions, exercise).advice;
    return advice ? advice : "passes";
}

TEST(a_student_gets_the_advice_that_fits)
{
    assert_contains(advice_for((zoe_lab_functions){.slerp = textbook_slerp}, ZOE_LAB_SLERP),
                    "long way round when");
    assert_contains(advice_for((zoe_lab_functions){.slerp = short_slerp}, ZOE_LAB_SLERP),
                    "are equal");
    assert_contains(advice_for((zoe_lab_functions){.slerp = negated_slerp}, ZOE_LAB_SLERP),
                    "passes");
    assert_contains(advice_for((zoe_lab_functions){.two_bone_ik = unclamped_ik}, ZOE_LAB_IK),
                    "clamp");
    assert_contains(advice_for((zoe_lab_functions){.two_bone_ik = clamped_ik}, ZOE_LAB_IK),
                    "passes");
    assert_contains(advice_for((zoe_lab_functions){.sprite_cell = odd_cell}, ZOE_LAB_SPRITE),
                    "none of the usual");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_solutions_agree_with_the_independent_answers),
        cmocka_unit_test(every_usual_mistake_fails_and_is_told_from_the_others),
        cmocka_unit_test(a_student_gets_the_advice_that_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

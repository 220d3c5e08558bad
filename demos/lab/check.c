/* Runs a set of the lab's functions on seeded inputs, and compares the results as lists of numbers.
 */
#include "demos/lab/lab.h"

#include "core/error.h"
#include "core/random.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { JOINTS = 5, MOST_NUMBERS = ZOE_LAB_SIDE * ZOE_LAB_SIDE };

#define TOLERANCE 2e-3f

const char *const zoe_exercise_names[ZOE_EXERCISE_COUNT] = {
    "sprite_cell", "slerp",        "forward_kinematics", "inverse_bind",
    "skin_vertex", "blend_morphs", "two_bone_ik",        "fill_triangle"};

typedef struct trial {
    uint32_t index, seed;
    int count, group; /* of numbers; a failure shows the group that holds the first wrong one */
    float numbers[MOST_NUMBERS];
    char inputs[400];
} trial;

static float between(trial *run, float low, float high)
{
    return zoe_random_between(&run->seed, low, high);
}

static int below(trial *run, int count)
{
    return (int)zoe_random_below(&run->seed, (uint32_t)count);
}

/* Tenths, so that a student can work an example by hand. */
static float tenths(trial *run, int low, int high)
{
    return (float)(low + below(run, high - low + 1)) / 10;
}

static zoe_vec3 any_vector(trial *run)
{
    const float x = tenths(run, -20, 20), y = tenths(run, -20, 20);
    return (zoe_vec3){x, y, tenths(run, -20, 20)};
}

static zoe_quat any_rotation(trial *run)
{
    const zoe_vec3 v = any_vector(run);
    return zoe_quat_normalize((zoe_quat){v.x, v.y, v.z, between(run, -2, 2)});
}

static zoe_affine any_matrix(trial *run)
{
    const zoe_vec3 translation = any_vector(run);
    return zoe_affine_from_transform((zoe_transform){translation, any_rotation(run), {1, 1, 1}});
}

ZOE_PRINTF(3) static void append(char *text, size_t capacity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + strlen(text), capacity - strlen(text), format, arguments);
    va_end(arguments);
}

#define DESCRIBE(run, ...) append((run)->inputs, sizeof(run)->inputs, __VA_ARGS__)

static void describe_numbers(trial *run, const char *name, const void *floats, int count)
{
    float numbers[12];
    memcpy(numbers, floats, (size_t)count * sizeof(float));
    DESCRIBE(run, "%s%s", *run->inputs ? ", " : "", name);
    for (int i = 0; i < count; i++)
        DESCRIBE(run, "%s%.3g", i ? " " : count > 1 ? " (" : " ", (double)numbers[i]);
    DESCRIBE(run, "%s", count > 1 ? ")" : "");
}

static void keep(trial *run, const void *floats, int count, int group)
{
    memcpy(run->numbers, floats, (size_t)count * sizeof(float));
    run->count = count;
    run->group = group;
}

/* ---- One trial of each exercise ---- */

/* No input lies near a boundary between cells, where rounding would decide. */
static void try_sprite(const zoe_lab_functions *f, trial *run)
{
    const int directions = 4 << below(run, 3), frames = 3 + below(run, 6);
    const float bearing = (float)(below(run, 1080) - 360) + 0.1f;
    const float seconds = tenths(run, 0, 30) + 0.05f;
    DESCRIBE(run, "bearing %.1f, %d directions, %.2f seconds, frame rate 10, %d frames",
             (double)bearing, directions, (double)seconds, frames);
    keep(run, &(float){(float)f->sprite_cell(bearing, directions, seconds, 10, frames)}, 1, 1);
}

static void try_slerp(const zoe_lab_functions *f, trial *run)
{
    const bool equal = run->index % 20 == 19;
    const zoe_quat a = equal ? ZOE_QUAT_IDENTITY : any_rotation(run),
                   b = equal ? a : any_rotation(run);
    const float t = tenths(run, 1, 9);
    describe_numbers(run, "a", &a, 4);
    describe_numbers(run, "b", &b, 4);
    describe_numbers(run, "t", &t, 1);
    /* q and -q are the same rotation, so either is right. */
    const zoe_quat q = f->slerp(a, b, t);
    const float sign = zoe_quat_dot(q, a) < 0 ? -1.0f : 1.0f;
    keep(run, (float[]){sign * q.x, sign * q.y, sign * q.z, sign * q.w}, 4, 4);
}

static void try_kinematics(const zoe_lab_functions *f, trial *run)
{
    int parents[JOINTS];
    zoe_affine locals[JOINTS], globals[JOINTS] = {0};
    DESCRIBE(run, "a random pose, with the parents");
    for (int j = 0; j < JOINTS; j++) {
        parents[j] = j ? below(run, j) : -1;
        locals[j] = any_matrix(run);
        DESCRIBE(run, " %d", parents[j]);
    }
    f->forward_kinematics(JOINTS, parents, locals, globals);
    keep(run, globals, 12 * JOINTS, 12);
}

static void try_bind(const zoe_lab_functions *f, trial *run)
{
    const zoe_vec3 translation = any_vector(run);
    const zoe_quat rotation = any_rotation(run);
    const float scale = tenths(run, 5, 20);
    describe_numbers(run, "translation", &translation, 3);
    describe_numbers(run, "rotation", &rotation, 4);
    describe_numbers(run, "scale", &scale, 1);
    const zoe_affine result = f->inverse_bind(translation, rotation, scale);
    keep(run, &result, 12, 12);
}

static void try_skin(const zoe_lab_functions *f, trial *run)
{
    const int count = 1 + below(run, 4);
    const zoe_vec3 vertex = any_vector(run);
    float weights[4], left = 1;
    zoe_affine poses[4], binds[4];
    for (int j = 0; j < count; j++) {
        weights[j] = j + 1 == count ? left : tenths(run, 1, 3);
        left -= weights[j];
        poses[j] = any_matrix(run);
        binds[j] = any_matrix(run);
    }
    describe_numbers(run, "random matrices, vertex", &vertex, 3);
    describe_numbers(run, "weights", weights, count);
    const zoe_vec3 result = f->skin_vertex(vertex, count, weights, poses, binds);
    keep(run, &result, 3, 3);
}

static void try_morph(const zoe_lab_functions *f, trial *run)
{
    const int count = 1 + below(run, 3);
    const zoe_vec3 base = any_vector(run);
    zoe_vec3 targets[3];
    float weights[3];
    describe_numbers(run, "base", &base, 3);
    for (int i = 0; i < count; i++) {
        targets[i] = any_vector(run);
        weights[i] = tenths(run, -5, 15);
        describe_numbers(run, "target", &targets[i], 3);
    }
    describe_numbers(run, "weights", weights, count);
    const zoe_vec3 result = f->blend_morphs(base, count, targets, weights);
    keep(run, &result, 3, 3);
}

/* An angle may be off by whole turns, so the places of the elbow and the hand are compared. Some
 * targets are too far or too near, but none is at the very limit, where rounding matters. */
static void try_ik(const zoe_lab_functions *f, trial *run)
{
    const float upper = tenths(run, 11, 15), lower = tenths(run, 5, 9);
    const float distance = tenths(run, 1, 28) + 0.05f, bearing = between(run, -ZOE_PI, ZOE_PI);
    const zoe_vec2 target = {distance * zoe_cos(bearing), distance * zoe_sin(bearing)};
    describe_numbers(run, "bones", (float[]){upper, lower}, 2);
    describe_numbers(run, "target", &target, 2);
    DESCRIBE(run, "; the results are the places of the elbow and the hand");
    const zoe_lab_angles angles = f->two_bone_ik(upper, lower, target);
    const float first = angles.shoulder, second = angles.shoulder + angles.elbow;
    const float x = upper * zoe_cos(first), y = upper * zoe_sin(first);
    keep(run, (float[]){x, y, x + lower * zoe_cos(second), y + lower * zoe_sin(second)}, 4, 4);
    if (!isfinite(second))
        run->numbers[0] = NAN;
}

static void try_triangle(const zoe_lab_functions *f, trial *run)
{
    zoe_lab_point p[3];
    DESCRIBE(run, "corners");
    for (int i = 0; i < 3; i++) {
        p[i].x = below(run, ZOE_LAB_SIDE + 4) - 2;
        p[i].y = i == 1 && run->index % 4 == 3 ? p[0].y : below(run, ZOE_LAB_SIDE + 4) - 2;
        if (i == 2 && run->index == ZOE_LAB_TRIALS - 1)
            p[i] = (zoe_lab_point){p[0].x + 3, p[0].y}; /* no area */
        DESCRIBE(run, " (%d %d)", p[i].x, p[i].y);
    }
    /* The spare rows take the writes of a function that forgets to stay on the screen. */
    bool rows[3][ZOE_LAB_SIDE][ZOE_LAB_SIDE] = {0};
    f->fill_triangle(p[0], p[1], p[2], rows[1]);
    for (int i = 0; i < MOST_NUMBERS; i++) {
        const int x = i % ZOE_LAB_SIDE, y = i / ZOE_LAB_SIDE;
        run->numbers[i] = rows[0][y][x] || rows[2][y][x] ? INFINITY : (float)rows[1][y][x];
    }
    run->count = MOST_NUMBERS;
    run->group = ZOE_LAB_SIDE;
}

/* ---- Judging ---- */

static trial run_trial(const zoe_lab_functions *functions, zoe_exercise exercise, uint32_t index)
{
    static void (*const tries[ZOE_EXERCISE_COUNT])(const zoe_lab_functions *, trial *) = {
        try_sprite, try_slerp, try_kinematics, try_bind, try_skin, try_morph, try_ik, try_triangle};
    trial run = {index, (index + 1) * 2654435761u};
    tries[exercise](functions, &run);
    return run;
}

/* Returns -1 if they agree. */
static int first_difference(const trial *a, const trial *b)
{
    for (int i = 0; i < a->count; i++)
        if (!(fabsf(a->numbers[i] - b->numbers[i]) <= TOLERANCE))
            return i;
    return -1;
}

static void describe_failure(zoe_lab_verdict *verdict, zoe_exercise exercise, const trial *given,
                             const trial *right, int wrong)
{
    char *text = verdict->example;
    const size_t room = sizeof verdict->example;
    const int group = wrong / given->group;
    append(text, room, "given: %s", given->inputs);
    if (given->group < given->count)
        append(text, room, "; %s %d is wrong", exercise == ZOE_LAB_TRIANGLE ? "row" : "joint",
               group);
    for (int line = 0; line < 2; line++) {
        append(text, room, line ? "\nright:" : "\nyours:");
        for (int i = 0; i < given->group; i++)
            append(text, room, " %.4g",
                   (double)(line ? right : given)->numbers[group * given->group + i]);
    }
}

/* A few trials are special cases, where versions of one mistake may differ. So nine in ten must
 * agree, and not all. */
static const char *find_mistake(const zoe_lab_functions *functions, zoe_exercise exercise)
{
    const char *advice = NULL;
    uint32_t best = ZOE_LAB_TRIALS * 9 / 10;
    for (const zoe_lab_mistake *mistake = zoe_lab_mistakes; mistake->advice; mistake++) {
        uint32_t agreed = 0, shared_failures = 0;
        for (uint32_t i = 0; mistake->exercise == exercise && i < ZOE_LAB_TRIALS; i++) {
            const trial given = run_trial(functions, exercise, i);
            const trial usual = run_trial(&mistake->functions, exercise, i);
            const trial right = run_trial(&zoe_lab_answers, exercise, i);
            agreed += first_difference(&given, &usual) < 0;
            shared_failures +=
                first_difference(&given, &usual) < 0 && first_difference(&given, &right) >= 0;
        }
        if (agreed > best && shared_failures) {
            best = agreed;
            advice = mistake->advice;
        }
    }
    return advice;
}

zoe_lab_verdict zoe_lab_check(const zoe_lab_functions *functions, zoe_exercise exercise)
{
    static const char *const not_finite[ZOE_EXERCISE_COUNT] = {
        [ZOE_LAB_SLERP] = "Some results are not numbers. When a and b are equal, the sine of their "
                          "angle is 0: use a straight line there.",
        [ZOE_LAB_IK] = "Some results are not numbers. When the target is out of reach, the cosine "
                       "leaves -1 to 1: clamp it.",
        [ZOE_LAB_TRIANGLE] =
            "It writes outside the screen. Keep x and y from 0 to ZOE_LAB_SIDE - 1."};
    zoe_lab_verdict verdict = {0};
    bool finite = true;
    for (uint32_t i = 0; i < ZOE_LAB_TRIALS; i++) {
        const trial given = run_trial(functions, exercise, i),
                    right = run_trial(&zoe_lab_answers, exercise, i);
        const int wrong = first_difference(&given, &right);
        verdict.passed += wrong < 0;
        if (wrong >= 0 && !*verdict.example)
            describe_failure(&verdict, exercise, &given, &right, wrong);
        for (int n = 0; n < given.count; n++)
            finite = finite && isfinite(given.numbers[n]);
    }
    if (verdict.passed == ZOE_LAB_TRIALS)
        return verdict;
    verdict.advice = find_mistake(functions, exercise);
    if (!verdict.advice && !finite)
        verdict.advice = not_finite[exercise]
                             ? not_finite[exercise]
                             : "Some results are not numbers. Look for a division by zero.";
    if (!verdict.advice)
        verdict.advice =
            "This is none of the usual mistakes. Work through the example that `make lab` prints.";
    return verdict;
}

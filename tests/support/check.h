/* What every test includes: cmocka, and checks on our own types. */
#ifndef ZOE_TESTS_CHECK_H
#define ZOE_TESTS_CHECK_H

#include "core/arena.h"
#include "tests/support/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Defines a test; list it in main() with cmocka_unit_test. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* cmocka leaves a failed test by longjmp; the abort tells static analysis so. */
#define stop_test(...)                                                                             \
    do {                                                                                           \
        fail_msg(__VA_ARGS__);                                                                     \
        abort();                                                                                   \
    } while (0)

/* An assertion that later lines may rely on, such as a pointer's not being NULL. */
#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition))                                                                          \
            stop_test("%s", #condition);                                                           \
    } while (0)

/* For a call that fills a zoe_error. */
#define require_ok(call, error)                                                                    \
    do {                                                                                           \
        if (!(call))                                                                               \
            stop_test("%s: %s", #call, (error).message);                                           \
    } while (0)

/* Unlike assert_float_equal, fails on NaN. */
#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        const double actual_ = (actual), expected_ = (expected);                                   \
        if (!(fabs(actual_ - expected_) <= (tolerance)))                                           \
            stop_test("%s is %.9g, not %.9g", #actual, actual_, expected_);                        \
    } while (0)

#define assert_vec3_near(actual, expected, tolerance)                                              \
    assert_near(zoe_vec3_distance(actual, expected), 0, tolerance)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            stop_test("\"%s\" lacks \"%s\"", text, part);                                          \
    } while (0)

/* An allocator that counts, and can refuse its nth request. */
typedef struct counting_heap {
    _Atomic long requests, live;
    long refuse; /* from 1; 0 refuses none */
} counting_heap;

zoe_allocator counting_allocator(counting_heap *heap);

#endif

/* For tests of the loaders themselves: drafts, models in memory, and causes of failure. */
#ifndef ZOE_TESTS_LOADING_H
#define ZOE_TESTS_LOADING_H

#include "tests/support/check.h"
#include "tests/support/sandbox.h"

/* Defines a test that is given `box`; list it in main() with sandbox_test. */
#define SANDBOX_TEST(name)                                                                         \
    static void name##_in(sandbox *box);                                                           \
    static void name(void **state)                                                                 \
    {                                                                                              \
        name##_in(*state);                                                                         \
    }                                                                                              \
    static void name##_in(sandbox *box)
#define sandbox_test(name) cmocka_unit_test_setup_teardown(name, sandbox_setup, sandbox_teardown)

int sandbox_setup(void **state);
int sandbox_teardown(void **state);

static inline zoe_bytes text_bytes(const char *text)
{
    return (zoe_bytes){(const uint8_t *)text, strlen(text)};
}

/* These write a file and return its path. */
const char *placed(sandbox *box, const char *name, zoe_bytes bytes);
const char *placed_text(sandbox *box, const char *name, const char *text);

/* Fails the test if loading fails. The draft lasts as long as the sandbox. */
const zoe_draft *loaded_draft(sandbox *box, const zoe_load *load);

/* The same for a file in the repository, given from tests/formats/. The sandbox holds the model. */
const zoe_model *loaded_sample(sandbox *box, const char *name);

/* Requires that loading fails for that cause, with a message that holds `part`. */
void require_refusal(sandbox *box, const zoe_load *load, zoe_cause cause, const char *part);

#endif

#include "tests/support/loading.h"

#include <stdio.h>

int sandbox_setup(void **state)
{
    *state = sandbox_open();
    return 0;
}

int sandbox_teardown(void **state)
{
    sandbox_close(*state);
    return 0;
}

const char *placed(sandbox *box, const char *name, zoe_bytes bytes)
{
    sandbox_put(box, name, bytes);
    return sandbox_path(box, name);
}

const char *placed_text(sandbox *box, const char *name, const char *text)
{
    return placed(box, name, text_bytes(text));
}

static void *take_from(void *arena, size_t bytes)
{
    return zoe_arena_take(arena, 1, bytes);
}

static void note_warning(void *user, const char *message)
{
    sandbox *box = user;
    const size_t used = strlen(box->warnings);
    snprintf(box->warnings + used, sizeof box->warnings - used, "%s\n", message);
}

const zoe_draft *loaded_draft(sandbox *box, const zoe_load *load)
{
    zoe_draft *draft = ZOE_NEW(&box->arena, zoe_draft, 1);
    require(draft);
    *draft = zoe_draft_create(&(zoe_allocator){take_from, NULL, &box->arena});
    box->warnings[0] = 0;
    box->error = (zoe_error){.warn = note_warning, .user = box};
    require_ok(zoe_load_draft(load, draft, &box->error), box->error);
    return draft;
}

void require_refusal(sandbox *box, const zoe_load *load, zoe_cause cause, const char *part)
{
    if (zoe_load_model(load, &zoe_heap, &box->error))
        stop_test("loaded, but should have failed with \"%s\"", part);
    assert_contains(box->error.message, part);
    assert_int_equal(box->error.cause, cause);
}

const zoe_model *loaded_sample(sandbox *box, const char *name)
{
    const zoe_load file = {zoe_format(&box->arena, "tests/formats/%s", name),
                           .options = box->options};
    return sandbox_hold(box, zoe_model_build(loaded_draft(box, &file), &box->error));
}

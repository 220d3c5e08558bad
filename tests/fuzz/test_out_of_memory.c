/* Any allocation may fail. An arena seldom calls its allocator, so failing only those calls would
 * test few places. Here the linker wraps every request to an arena, and hooks catch cJSON's. */
#include "formats/image/gif.h"
#include "formats/io/json.h"
#include "tests/support/check.h"
#include "tests/support/samples.h"

#include <errno.h>

/* Neither the linker's wrappers nor cJSON's hooks have a context. */
static counting_heap requests;
static long json_requests;

static bool refuses(zoe_arena *arena)
{
    const bool now = ++requests.requests == requests.refuse;
    arena->failed |= now;
    return now;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names. */
#define WRAP(verb, parameters, arguments)                                                          \
    void *__real_zoe_arena_##verb parameters;                                                      \
    void *__wrap_zoe_arena_##verb parameters;                                                      \
    void *__wrap_zoe_arena_##verb parameters                                                       \
    {                                                                                              \
        return refuses(arena) ? NULL : __real_zoe_arena_##verb arguments;                          \
    }
WRAP(take, (zoe_arena * arena, size_t count, size_t size), (arena, count, size))
WRAP(zeroed, (zoe_arena * arena, size_t count, size_t size), (arena, count, size))
WRAP(copy, (zoe_arena * arena, const void *items, size_t count, size_t size),
     (arena, items, count, size))
WRAP(text, (zoe_arena * arena, const char *text), (arena, text))
WRAP(append, (zoe_arena * arena, void *items, size_t count, size_t size),
     (arena, items, count, size))
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */

/* cJSON makes thousands of requests from a few places, so only some of them are refused. */
static void *json_allocate(size_t bytes)
{
    enum { ONE_IN = 23 };
    counting_heap never = {0};
    counting_heap *heap = ++json_requests % ONE_IN ? &never : &requests;
    void *memory = counting_allocator(heap).allocate(heap, bytes);
    requests.live += never.live;
    errno = memory ? errno : ENOMEM;
    return memory;
}

static void json_release(void *memory)
{
    if (memory)
        counting_allocator(&requests).release(&requests, memory);
}

typedef bool work(const char *path, const zoe_model *model, zoe_arena *arena, zoe_error *error);

static void fail_each_allocation(work *attempt, const char *path, const zoe_model *model)
{
    const zoe_allocator allocator = counting_allocator(&requests);
    cJSON_InitHooks(&(cJSON_Hooks){json_allocate, json_release});
    for (long nth = 1;; nth++) {
        zoe_error error = {0};
        zoe_arena arena = zoe_arena_create(&allocator);
        requests = (counting_heap){.refuse = nth};
        json_requests = 0;
        const bool ok = attempt(path, model, &arena, &error);
        zoe_arena_destroy(&arena);
        requests.refuse = 0;
        assert_int_equal(requests.live, 0);
        if (requests.requests < nth) {
            require_ok(ok && nth > 1, error);
            break;
        }
        if (ok || error.cause != ZOE_NO_MEMORY)
            stop_test("%s: refusing request %ld gave \"%s\"", path, nth, error.message);
    }
    cJSON_InitHooks(NULL);
}

static bool load(const char *path, const zoe_model *unused, zoe_arena *arena, zoe_error *error)
{
    (void)unused;
    zoe_model *model = zoe_load_model(&(zoe_load){path}, &arena->allocator, error);
    zoe_model_destroy(model);
    return model != NULL;
}

static bool save(const char *path, const zoe_model *model, zoe_arena *arena, zoe_error *error)
{
    return zoe_save_to_files(model, path, NULL, &(zoe_files){arena}, error);
}

static bool write_gif(const char *path, const zoe_model *model, zoe_arena *arena, zoe_error *error)
{
    (void)path;
    zoe_buffer out = {arena};
    zoe_gif *gif = zoe_gif_begin(model->images->width, model->images->height, &out, error);
    if (gif)
        zoe_gif_add(gif, model->images, 1, error);
    return gif && zoe_gif_end(gif, error);
}

TEST(loading_survives_the_refusal_of_each_request)
{
    static const char *const models[] = {"all.gltf",       "hero.LH",       "old.ls",
                                         "md2/a.md2",      "md3/lower.md3", "sheet.json",
                                         "obj/walk_1.obj", "all.zoe"};
    sandbox *box = open_samples();
    for (size_t i = 0; i < ZOE_COUNT(models); i++)
        fail_each_allocation(load, sandbox_path(box, models[i]), NULL);
    sandbox_close(box);
}

TEST(saving_survives_the_refusal_of_each_request)
{
    sandbox *box = open_samples();
    const zoe_model *skinned = sandbox_load(box, "all.glb"),
                    *frames = sandbox_load(box, "md2/a.md2");
    fail_each_allocation(save, "a.glb", skinned);
    fail_each_allocation(save, "a.zoe", skinned);
    fail_each_allocation(save, "a.glb", frames);
    fail_each_allocation(save, "a.md3", frames);
    fail_each_allocation(save, "a.json", sandbox_load(box, "sheet.json"));
    fail_each_allocation(write_gif, "a.gif", skinned);
    sandbox_close(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_survives_the_refusal_of_each_request),
        cmocka_unit_test(saving_survives_the_refusal_of_each_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

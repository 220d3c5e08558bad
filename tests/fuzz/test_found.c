/* The fuzzers' seeds, whole and damaged, and any inputs in found/ that once broke something. */
#include "formats/io/folder.h"
#include "tests/support/check.h"
#include "tests/support/samples.h"

typedef struct trial {
    sandbox *box;
    const parser *parser;
} trial;

static void require_loads(void *user, zoe_bytes seed)
{
    const trial *now = user;
    if (!exercise(now->box, now->parser, seed))
        stop_test("%s: a seed of %zu bytes is refused", now->parser->name, seed.size);
}

TEST(every_seed_loads)
{
    sandbox *box = open_samples();
    for (size_t i = 0; i < PARSER_COUNT; i++)
        each_seed(box, &parsers[i], require_loads, &(trial){box, &parsers[i]});
    sandbox_close(box);
}

/* Returns how many loaded. A file in found/ is named after its parser. */
static size_t replay_found(sandbox *box, const parser *which)
{
    zoe_folder found;
    size_t loaded = 0;
    const char *prefix = zoe_format(&box->arena, "%s-", which->name);
    require(zoe_folder_beside("tests/fuzz/found/", &box->arena, &found));
    for (size_t i = 0; i < found.count; i++) {
        if (strncmp(found.names[i], prefix, strlen(prefix)) != 0)
            continue;
        zoe_bytes input;
        const char *path = zoe_format(&box->arena, "tests/fuzz/found/%s", found.names[i]);
        require_ok(zoe_file_read(path, &box->arena, &input, &box->error), box->error);
        loaded += exercise(box, which, input);
    }
    return loaded;
}

TEST(damaged_files_are_played_or_refused_with_a_reason)
{
    enum { TRIES = 8 };
    sandbox *box = open_samples();
    uint32_t seed = 1;
    size_t loaded = 0, refused = 0;
    for (const parser *which = parsers; which < parsers + PARSER_COUNT; which++) {
        const zoe_bytes valid = sandbox_get(box, parsed_file(which));
        loaded += replay_found(box, which);
        for (int i = 0; i < TRIES; i++) {
            uint8_t *damaged = ZOE_COPY(&box->arena, valid.data, valid.size);
            damaged[zoe_random_below(&seed, (uint32_t)valid.size)] ^= (uint8_t)(1 << i);
            ++*(exercise(box, which, (zoe_bytes){damaged, valid.size}) ? &loaded : &refused);
        }
        sandbox_put(box, parsed_file(which), valid);
    }
    assert_true(loaded > PARSER_COUNT && refused > PARSER_COUNT);
    sandbox_close(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_loads),
        cmocka_unit_test(damaged_files_are_played_or_refused_with_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

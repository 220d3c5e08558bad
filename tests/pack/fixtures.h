/* The packs in version_1/, and an arena that a group of tests shares. */
#ifndef ZOE_TESTS_PACK_FIXTURES_H
#define ZOE_TESTS_PACK_FIXTURES_H

#include "formats/io/file.h"
#include "formats/pack/pack.h"
#include "tests/support/check.h"

static zoe_arena arena;

static inline int open_arena(void **state __attribute__((unused)))
{
    arena = zoe_arena_create(&zoe_heap);
    return 0;
}

static inline int close_arena(void **state __attribute__((unused)))
{
    zoe_arena_destroy(&arena);
    return 0;
}

static inline zoe_bytes fixture(zoe_technique technique)
{
    zoe_error error = {0};
    zoe_bytes bytes;
    const char *path =
        zoe_format(&arena, "tests/pack/version_1/%s.zoe", zoe_technique_name(technique));
    require_ok(zoe_file_read(path, &arena, &bytes, &error), error);
    return bytes;
}

#endif

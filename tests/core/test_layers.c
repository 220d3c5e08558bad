/* Includes point down the layers only, and the lower layers need nothing but plain C. */
#include "tests/support/check.h"

#include <glob.h>
#include <stdio.h>

#define UP_TO_SCENE " core asset raster anim technique embedded scene "
#define UP_TO_API UP_TO_SCENE "bake measure doctor formats assets api "

static const struct {
    const char *folder, *may_include;
} layers[] = {
    {"src/core/", " core "},
    {"src/asset/", " core asset "},
    {"src/raster/", " core asset raster "},
    {"src/anim/", " core asset anim "},
    {"src/formats/", " core asset formats "},
    {"src/technique/", " core asset anim technique "},
    {"src/embedded/", " core asset raster technique embedded "},
    {"src/scene/", UP_TO_SCENE},
    {"src/bake/", UP_TO_SCENE "bake "},
    {"src/measure/", UP_TO_SCENE "bake measure formats "},
    {"src/doctor/", " core asset anim doctor "},
    {"src/import/", " core asset formats import "},
    {"assets/", " core asset anim assets "},
    {"src/api/", UP_TO_API},
    {"src/ui/", " core asset raster formats ui "},
    {"src/viewer/", UP_TO_API "ui viewer "},
    {"demos/examples/", " "},
    {"demos/game/", " "},
    {"demos/", UP_TO_API "ui viewer demos "},
    {"src/web/", UP_TO_API "ui viewer demos app web "},
    {"src/app/", UP_TO_API "ui viewer demos app "},
};

/* A system header that only one file, or one folder, may use. */
static const struct {
    const char *header, *users[5];
} confined[] = {
    {"SDL", {"src/app/window.c", "demos/examples/", "demos/game/"}},
    {"assimp", {"src/import/"}},
    {"pthread", {"src/core/workers.c", "src/formats/"}},
    {"intrin", {"src/core/lanes.h"}},
    {"arm_neon", {"src/core/lanes.h"}},
    {"wasm_simd", {"src/core/lanes.h"}},
    {"JSON", {"src/formats/", "src/app/", "src/web/"}},
    {"unistd",
     {"src/core/workers.c", "src/core/platform_posix.c", "src/import/", "src/app/",
      "src/web/ports/"}},
    {"windows", {"src/core/platform_windows.c"}},
};

static bool starts_with(const char *text, const char *start)
{
    return start && strncmp(text, start, strlen(start)) == 0;
}

static void check_include(const char *path, const char *line)
{
    char folder[64], word[72];
    if (sscanf(line, "#include \"%63[a-z]%[/]", folder, word) == 2) {
        size_t layer = 0;
        while (layer < ZOE_COUNT(layers) && !starts_with(path, layers[layer].folder))
            layer++;
        snprintf(word, sizeof word, " %s ", folder);
        if (layer == ZOE_COUNT(layers) || !strstr(layers[layer].may_include, word))
            stop_test("%s may not %s", path, line);
    }
    for (size_t i = 0; starts_with(line, "#include <") && i < ZOE_COUNT(confined); i++) {
        bool allowed = !strstr(line, confined[i].header);
        for (size_t user = 0; user < ZOE_COUNT(confined[i].users); user++)
            allowed |= starts_with(path, confined[i].users[user]);
        if (!allowed)
            stop_test("%s may not %s", path, line);
    }
}

TEST(includes_point_down_the_layers)
{
    const char *const patterns[] = {"src/*/*.[ch]",    "src/*/*/*.[ch]", "src/*/*/*/*.[ch]",
                                    "assets/*.[ch]",   "demos/*.[ch]",   "demos/*/*.[ch]",
                                    "demos/*/*/*.[ch]"};
    glob_t found;
    for (size_t i = 0; i < ZOE_COUNT(patterns); i++)
        glob(patterns[i], i ? GLOB_APPEND : 0, NULL, &found);
    assert_true(found.gl_pathc > 100);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        FILE *file = fopen(found.gl_pathv[i], "r");
        require(file);
        for (char line[256]; fgets(line, sizeof line, file);)
            if (line[0] == '#')
                check_include(found.gl_pathv[i], line);
        fclose(file);
    }
    globfree(&found);
}

static bool names_a_technique(const char *path)
{
    static const char *const names[] = {"ZOE_SPRITE", "ZOE_RIGID", "ZOE_VERTEX", "ZOE_MORPH",
                                        "ZOE_SKINNED"};
    FILE *file = fopen(path, "r");
    require(file);
    bool found = false;
    for (char line[256]; fgets(line, sizeof line, file);)
        for (size_t i = 0; i < ZOE_COUNT(names); i++)
            for (const char *at = line; (at = strstr(at, names[i])) != NULL; at++)
                found |= !strchr("_ABCDEFGHIJKLMNOPQRSTUVWXYZ", at[strlen(names[i])]);
    fclose(file);
    return found;
}

/* All other code must ask asset/technique.h for a trait. */
TEST(few_files_besides_back_ends_bakers_and_formats_name_a_technique)
{
    glob_t found;
    glob("src/*/*.[ch]", 0, NULL, &found);
    glob("src/*/*/*.[ch]", GLOB_APPEND, NULL, &found);
    size_t count = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (!starts_with(path, "src/technique/") && !starts_with(path, "src/bake/techniques/") &&
            !starts_with(path, "src/bake/sprite/") && !starts_with(path, "src/formats/") &&
            !starts_with(path, "src/asset/technique."))
            count += names_a_technique(path);
    }
    globfree(&found);
    assert_in_range(count, 1, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(includes_point_down_the_layers),
        cmocka_unit_test(few_files_besides_back_ends_bakers_and_formats_name_a_technique),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

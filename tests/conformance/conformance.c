/* conformance CORPUS [GLB_FOLDER]
 * Finds every NAME.poses.tsv under CORPUS, and checks the models beside it against it. Each model
 * is then written as a GLB, read again and checked again; GLB_FOLDER keeps those files. */
#include "formats/io/path.h"
#include "formats/load.h"
#include "formats/save.h"
#include "tests/support/poses.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REFERENCE_ENDING ".poses.tsv"

/* Models that are not named after their reference. */
static const struct {
    const char *reference, *models[3];
} namesakes[] = {
    {"Stub", {"Stub.glb", "Stub.fbx", "StubZup.fbx"}},
    {"Stub.nomorph", {"Stub.dae"}},
};

typedef struct run {
    zoe_arena arena;
    const char *glb_folder;
    uint32_t passed, failed;
    pose_tally tally;
} run;

static bool check_glb(run *all, const zoe_model *model, const char *path, const char *stem,
                      zoe_error *error)
{
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    zoe_files files = {&arena};
    const char *name = zoe_format(&arena, "%s/%s.glb", all->glb_folder ? all->glb_folder : ".",
                                  zoe_path_name(path));
    zoe_model *again = NULL;
    if (name && zoe_save_to_files(model, name, NULL, &files, error) &&
        (!all->glb_folder || zoe_files_write(&files, error)))
        again = zoe_load_model(&(zoe_load){.bytes = files.items[0].bytes}, &zoe_heap, error);
    const bool ok = again && matches_reference(again, stem, &(pose_tally){0}, error) &&
                    poses_alike(model, again, error);
    zoe_model_destroy(again);
    zoe_arena_destroy(&arena);
    return ok || zoe_fail_in(error, "written as a GLB");
}

/* Whether there is such a model. */
static bool check_model(run *all, const char *path, const char *stem)
{
    if (!path || access(path, F_OK) != 0)
        return false;
    zoe_error error = {0};
    const zoe_load load = {path};
    zoe_model *model = zoe_load_model(&load, &zoe_heap, &error);
    const bool ok = model && matches_reference(model, stem, &all->tally, &error) &&
                    check_glb(all, model, path, stem, &error);
    zoe_model_destroy(model);
    if (!ok)
        printf("FAILED %s: %s\n", path, error.message);
    ++*(ok ? &all->passed : &all->failed);
    return true;
}

static void check_reference(run *all, const char *folder, const char *name)
{
    static const char *const extensions[] = {".gltf", ".glb", ".lh", ".ls", ".fbx", ".dae"};
    const char *stem = zoe_format(&all->arena, "%s/%s", folder, name);
    bool found = false;
    for (size_t i = 0; i < ZOE_COUNT(namesakes); i++) {
        const char *const *models = namesakes[i].models;
        for (size_t m = 0; m < 3 && models[m] && strcmp(name, namesakes[i].reference) == 0; m++)
            found |= check_model(all, zoe_format(&all->arena, "%s/%s", folder, models[m]), stem);
    }
    for (size_t i = 0, count = found ? 0 : ZOE_COUNT(extensions); i < count; i++)
        found |= check_model(all, zoe_format(&all->arena, "%s%s", stem, extensions[i]), stem);
    if (!found) {
        printf("FAILED %s" REFERENCE_ENDING ": no model goes with it\n", stem);
        all->failed++;
    }
}

static void check_folder(run *all, const char *folder)
{
    struct dirent **entries;
    const int count = folder ? scandir(folder, &entries, NULL, alphasort) : -1;
    for (int i = 0; i < count; i++) {
        char *name = entries[i]->d_name, *ending = strstr(name, REFERENCE_ENDING);
        if (ending) {
            *ending = 0;
            check_reference(all, folder, name);
        } else if (name[0] != '.') {
            check_folder(all, zoe_format(&all->arena, "%s/%s", folder, name));
        }
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3) {
        fputs("usage: conformance CORPUS [GLB_FOLDER]\n", stderr);
        return 2;
    }
    run all = {zoe_arena_create(&zoe_heap), argv[2]};
    check_folder(&all, argv[1]);
    zoe_arena_destroy(&all.arena);
    if (all.passed + all.failed == 0) {
        printf("FAILED: no reference poses under %s\n", argv[1]);
        return 1;
    }
    printf("%u models passed, %u failed. %u points and boxes on", all.passed, all.failed,
           all.tally.rows);
    for (zoe_simd simd = 0; simd < ZOE_SIMD_COUNT; simd++)
        if (zoe_simd_available(simd))
            printf(" %s", zoe_simd_name(simd));
    printf("; the worst is off by %.1e of its diagonal.\n", all.tally.worst);
    return all.failed ? 1 : 0;
}

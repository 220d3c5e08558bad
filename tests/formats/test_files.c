#include "formats/io/file.h"
#include "formats/io/folder.h"
#include "formats/io/path.h"
#include "tests/support/loading.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t file_count(sandbox *box)
{
    zoe_folder folder;
    size_t count = 0;
    require(zoe_folder_beside(sandbox_path(box, "any"), &box->arena, &folder));
    for (size_t i = 0; i < folder.count; i++)
        count += strspn(folder.names[i], ".") != strlen(folder.names[i]);
    return count;
}

/* ---- Reading ---- */

SANDBOX_TEST(only_a_regular_file_within_the_limit_is_read)
{
    zoe_bytes bytes;
    const char *pipe = sandbox_path(box, "pipe"), *huge = placed_text(box, "huge", "");
    require(mkfifo(pipe, 0600) == 0 && truncate(huge, (off_t)ZOE_MAX_FILE_BYTES + 1) == 0);
    const char *const cases[][2] = {{box->folder, "is a folder"},
                                    {pipe, "is a pipe"},
                                    {huge, "limit of 512 MB"},
                                    {sandbox_path(box, "absent"), "absent: cannot open"}};
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        assert_false(zoe_file_read(cases[i][0], &box->arena, &bytes, &box->error));
        assert_contains(box->error.message, cases[i][1]);
    }
}

/* ---- Writing ---- */

SANDBOX_TEST(replacing_a_file_keeps_its_mode_and_links)
{
    const char *real = placed_text(box, "real", "old"), *link = sandbox_path(box, "link");
    require(chmod(real, 0640) == 0 && symlink("real", link) == 0);
    require_ok(zoe_file_write(link, text_bytes("new"), &box->error), box->error);
    struct stat status;
    assert_true(lstat(link, &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat(real, &status) == 0 && (status.st_mode & 0777) == 0640);
    assert_string_equal(sandbox_get(box, "real").data, "new");
    assert_int_equal(file_count(box), 2);
}

SANDBOX_TEST(if_one_file_of_an_export_fails_none_is_replaced)
{
    zoe_file items[] = {{placed_text(box, "model", "old"), text_bytes("new")},
                        {sandbox_path(box, "absent/skin"), text_bytes("new")}};
    assert_false(zoe_files_write(&(zoe_files){&box->arena, 2, items}, &box->error));
    assert_contains(box->error.message, "absent/skin: cannot write");
    assert_string_equal(sandbox_get(box, "model").data, "old");
    assert_int_equal(file_count(box), 1);
}

static struct {
    sandbox *box;
    size_t files;
} when_signalled;

static void count_files(int number)
{
    (void)number;
    /* Safe here, since the signal can only interrupt pthread_sigmask. */
    when_signalled.files = file_count(when_signalled.box);
}

/* A limit on file size stands in for a full disk, and its signal for Ctrl-C in mid-write. */
SANDBOX_TEST(a_write_that_is_cut_off_leaves_the_original_and_no_temporary)
{
    const char *path = placed_text(box, "model", "old");
    struct rlimit before;
    require(getrlimit(RLIMIT_FSIZE, &before) == 0);
    when_signalled.box = box;
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = count_files}, NULL);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    const bool ok = zoe_file_write(path, text_bytes("much longer"), &box->error);
    setrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_DFL);
    assert_false(ok);
    assert_int_equal(box->error.cause, ZOE_IO_FAILED);
    assert_int_equal(when_signalled.files, 1);
    assert_string_equal(sandbox_get(box, "model").data, "old");
}

/* ---- Finding ---- */

SANDBOX_TEST(extensions_match_whole_and_in_any_case)
{
    assert_true(zoe_path_is("a.b/FOX.GLB", ".gltf .glb"));
    assert_false(zoe_path_is("fox.gl", ".gltf .glb"));
    assert_false(zoe_path_is("a.glb/fox", ".glb"));
    assert_string_equal(zoe_path_with_ending("a.b/fox.md2", "_0.pcx", &box->arena),
                        "a.b/fox_0.pcx");
}

SANDBOX_TEST(references_from_other_machines_are_found_beside_the_model)
{
    const char *model = placed_text(box, "模型 1/hero.fbx", "");
    const char *const cases[][2] = {
        {"MAPS\\skin.png", "模型 1/maps/Skin.PNG"},
        {"C:\\Users\\ann\\Maps\\Skin.png", "模型 1/maps/Skin.PNG"},
        {"/home/ann/皮 肤.png", "模型 1/皮 肤.png"},
        {"scheme://host/folder/皮 肤.png", "模型 1/皮 肤.png"},
        {"../shared/eye.png", "模型 1/../shared/eye.png"},
        {"D:/work/hair.tga", "模型 1/Textures/hair.tga"},
    };
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        const char *expected = placed_text(box, cases[i][1], "");
        const char *found = zoe_path_find(model, cases[i][0], &box->arena);
        require(found);
        assert_string_equal(found, expected);
    }
}

SANDBOX_TEST(an_absolute_path_is_never_followed)
{
    const char *model = placed_text(box, "model/hero.gltf", "");
    const char *private = placed_text(box, "private/photo.png", "");
    assert_null(zoe_path_find(model, private, &box->arena));
    assert_null(zoe_path_find(model, "..", &box->arena));
    assert_null(zoe_path_find(model, "", &box->arena));
    assert_null(zoe_path_find(NULL, "Makefile", &box->arena));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(only_a_regular_file_within_the_limit_is_read),
        sandbox_test(replacing_a_file_keeps_its_mode_and_links),
        sandbox_test(if_one_file_of_an_export_fails_none_is_replaced),
        sandbox_test(a_write_that_is_cut_off_leaves_the_original_and_no_temporary),
        sandbox_test(extensions_match_whole_and_in_any_case),
        sandbox_test(references_from_other_machines_are_found_beside_the_model),
        sandbox_test(an_absolute_path_is_never_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

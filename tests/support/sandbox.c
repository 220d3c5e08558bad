#include "tests/support/sandbox.h"

#include "core/platform.h"
#include "formats/image/image.h"
#include "formats/io/folder.h"
#include "tests/support/check.h"

#include <errno.h>
#include <unistd.h>

static void note_warning(void *user, const char *message)
{
    sandbox *box = user;
    const size_t used = strlen(box->warnings);
    snprintf(box->warnings + used, sizeof box->warnings - used, "%s\n", message);
}

static zoe_error *fresh_error(sandbox *box)
{
    box->warnings[0] = 0;
    box->error = (zoe_error){.warn = note_warning, .user = box};
    return &box->error;
}

sandbox *sandbox_open(void)
{
    sandbox *box = calloc(1, sizeof *box);
    require(box);
    box->arena = zoe_arena_create(&zoe_heap);
    const char *place = getenv("TMPDIR") ? getenv("TMPDIR") : getenv("TEMP");
    for (unsigned number = 0;; number++) {
        box->folder = zoe_format(&box->arena, "%s/zoetrope-%ld-%u", place ? place : "/tmp",
                                 (long)getpid(), number);
        require(box->folder);
        if (zoe_os_make_folder(box->folder))
            break;
        require(errno == EEXIST);
    }
    return box;
}

static void remove_tree(const char *path, zoe_arena *arena)
{
    zoe_folder folder;
    if (zoe_os_remove(path))
        return;
    require(zoe_folder_beside(zoe_format(arena, "%s/", path), arena, &folder));
    for (size_t i = 0; i < folder.count; i++)
        if (strcmp(folder.names[i], ".") != 0 && strcmp(folder.names[i], "..") != 0)
            remove_tree(zoe_format(arena, "%s/%s", path, folder.names[i]), arena);
    zoe_os_remove(path);
}

void sandbox_close(sandbox *box)
{
    while (box->model_count > 0)
        zoe_model_destroy(box->models[--box->model_count]);
    remove_tree(box->folder, &box->arena);
    zoe_arena_destroy(&box->arena);
    free(box);
}

const char *sandbox_path(sandbox *box, const char *name)
{
    const char *path = zoe_format(&box->arena, "%s/%s", box->folder, name);
    require(path);
    return path;
}

void sandbox_put(sandbox *box, const char *name, zoe_bytes bytes)
{
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++)
        zoe_os_make_folder(
            sandbox_path(box, zoe_format(&box->arena, "%.*s", (int)(slash - name), name)));
    const char *path = sandbox_path(box, name);
    FILE *file = zoe_os_remove(path) || errno == ENOENT ? zoe_os_create(path, "") : NULL;
    require(file);
    const size_t written = fwrite(bytes.data, 1, bytes.size, file);
    require(fclose(file) == 0 && written == bytes.size);
}

void sandbox_put_text(sandbox *box, const char *name, const char *text)
{
    sandbox_put(box, name, (zoe_bytes){(const uint8_t *)text, strlen(text)});
}

void sandbox_put_json(sandbox *box, const char *name, const char *text)
{
    char *json = zoe_arena_text(&box->arena, text);
    require(json);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    sandbox_put_text(box, name, json);
}

void sandbox_put_png(sandbox *box, const char *name, const zoe_image *image)
{
    zoe_buffer png = {&box->arena};
    require_ok(zoe_png_encode(image, &png, fresh_error(box)), box->error);
    sandbox_put(box, name, zoe_buffer_bytes(&png));
}

zoe_bytes sandbox_get(sandbox *box, const char *name)
{
    zoe_bytes bytes;
    zoe_error error = {0};
    require_ok(zoe_file_read(sandbox_path(box, name), &box->arena, &bytes, &error), error);
    return bytes;
}

static zoe_model *try_load(sandbox *box, const char *name, const zoe_allocator *allocator)
{
    const zoe_load load = {sandbox_path(box, name), .options = box->options};
    return zoe_load_model(&load, allocator, fresh_error(box));
}

zoe_model *sandbox_hold(sandbox *box, zoe_model *model)
{
    require_ok(model, box->error);
    require(box->model_count < ZOE_COUNT(box->models));
    return box->models[box->model_count++] = model;
}

zoe_model *sandbox_load(sandbox *box, const char *name)
{
    return sandbox_hold(box, try_load(box, name, &zoe_heap));
}

void sandbox_save(sandbox *box, const zoe_model *model, const char *name,
                  const zoe_save_options *options)
{
    zoe_files files = {&box->arena};
    const size_t skipped = strlen(box->folder) + 1;
    require_ok(zoe_save_to_files(model, sandbox_path(box, name), options, &files, fresh_error(box)),
               box->error);
    for (size_t i = 0; i < files.count; i++)
        sandbox_put(box, files.items[i].path + skipped, files.items[i].bytes);
}

const char *sandbox_refusal(sandbox *box, const char *name)
{
    if (try_load(box, name, &zoe_heap))
        stop_test("%s was accepted", name);
    return box->error.message;
}

static void starve(sandbox *box, const zoe_model *model, const char *name,
                   const zoe_save_options *options)
{
    for (long nth = 1;; nth++) {
        counting_heap heap = {.refuse = nth};
        const zoe_allocator allocator = counting_allocator(&heap);
        zoe_arena arena = zoe_arena_create(&allocator);
        zoe_model *loaded = model ? NULL : try_load(box, name, &allocator);
        const bool ok =
            loaded || (model && zoe_save_to_files(model, name, options, &(zoe_files){&arena},
                                                  fresh_error(box)));
        zoe_model_destroy(loaded);
        zoe_arena_destroy(&arena);
        assert_int_equal(heap.live, 0);
        if (heap.requests < nth) {
            require_ok(ok, box->error);
            return;
        }
        if (ok || box->error.cause != ZOE_NO_MEMORY)
            stop_test("refusing allocation %ld gave \"%s\"", nth, box->error.message);
    }
}

void sandbox_starve_load(sandbox *box, const char *name)
{
    starve(box, NULL, name, NULL);
}

void sandbox_starve_save(sandbox *box, const zoe_model *model, const char *name,
                         const zoe_save_options *options)
{
    starve(box, model, name, options);
}

void sandbox_cut_short(sandbox *box, const char *name, const char *part)
{
    const zoe_bytes whole = sandbox_get(box, part);
    for (size_t size = 0; size < whole.size; size += 1 + whole.size / 40) {
        sandbox_put(box, part, (zoe_bytes){whole.data, size});
        assert_contains(sandbox_refusal(box, name), part);
    }
    sandbox_put(box, part, whole);
}

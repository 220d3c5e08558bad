#include "formats/io/file.h"

#include "asset/limits.h"
#include "formats/io/path.h"

#include <errno.h>
#include <string.h>

static bool fail_system(zoe_error *error, const char *path, const char *action)
{
    return zoe_fail(error, ZOE_IO_FAILED, "%s: cannot %s: %s", path, action, strerror(errno));
}

/* ---- Reading ---- */

bool zoe_file_read(const char *path, zoe_arena *arena, zoe_bytes *bytes, zoe_error *error)
{
    uint64_t size = 0;
    const zoe_file_kind kind = zoe_os_file_kind(path, &size);
    if (kind == ZOE_FOLDER || kind == ZOE_DEVICE)
        return zoe_fail(error, ZOE_IO_FAILED, "%s: is %s, not a file", path,
                        kind == ZOE_FOLDER ? "a folder" : "a pipe or a device");
    if (size > ZOE_MAX_FILE_BYTES)
        return zoe_fail(error, ZOE_PAST_LIMIT, "%s: is larger than the limit of %u MB", path,
                        ZOE_MAX_FILE_BYTES >> 20);
    FILE *file = zoe_os_open_to_read(path);
    if (!file)
        return fail_system(error, path, "open");
    uint8_t *data = ZOE_TAKE(arena, uint8_t, (size_t)size + 1);
    if (data) {
        *bytes = (zoe_bytes){data, fread(data, 1, (size_t)size, file)};
        data[bytes->size] = 0;
    }
    const bool ok =
        data ? !ferror(file) || fail_system(error, path, "read") : zoe_fail_memory(error);
    fclose(file);
    return ok;
}

/* ---- Writing ---- */

typedef struct replacement {
    const char *target;    /* with links followed, so that a link stays a link */
    const char *temporary; /* NULL unless it exists */
} replacement;

/* On failure errno says why. */
static bool write_and_close(FILE *file, zoe_bytes bytes)
{
    const bool written = bytes.size == 0 || fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    return fclose(file) == 0 && written;
}

/* In the target's folder, since a rename cannot cross file systems. */
static FILE *create_temporary(replacement *job, size_t number, zoe_arena *arena)
{
    const int folder_length = (int)(zoe_path_name(job->target) - job->target);
    for (unsigned attempt = 0;; attempt++) {
        const zoe_arena_mark mark = zoe_arena_save(arena);
        const char *name =
            zoe_format(arena, "%.*s.zoetrope-%zu-%u", folder_length, job->target, number, attempt);
        FILE *file = name ? zoe_os_create(name, job->target) : NULL;
        if (file)
            job->temporary = name;
        if (file || !name || errno != EEXIST)
            return file;
        zoe_arena_rewind(arena, mark);
    }
}

static bool prepare(const zoe_file *file, size_t number, replacement *job, zoe_arena *arena,
                    zoe_error *error)
{
    char path[ZOE_PATH_BYTES];
    if (file->make_folder) {
        snprintf(path, sizeof path, "%.*s", (int)(zoe_path_name(file->path) - file->path),
                 file->path);
        zoe_os_make_folder(path);
    }
    const zoe_file_kind kind = zoe_os_file_kind(file->path, NULL);
    if (kind == ZOE_NO_FILE ? errno != ENOENT : !zoe_os_can_write(file->path))
        return fail_system(error, file->path, "write");

    FILE *out;
    if (kind == ZOE_FOLDER || kind == ZOE_DEVICE) {
        /* A device such as /dev/stdout must not be replaced. A folder fails to open. */
        out = zoe_os_open_device(file->path);
    } else {
        job->target = zoe_os_resolve(file->path, path) ? zoe_arena_text(arena, path) : file->path;
        out = job->target ? create_temporary(job, number, arena) : NULL;
    }
    if (!out && arena->failed)
        return zoe_fail_memory(error);
    return (out && write_and_close(out, file->bytes)) || fail_system(error, file->path, "write");
}

bool zoe_files_write(const zoe_files *files, zoe_error *error)
{
    replacement *jobs = ZOE_NEW(files->arena, replacement, files->count);
    if (!jobs)
        return zoe_fail_memory(error);

    /* A signal that comes now waits until every temporary has been renamed or removed. */
    zoe_os_saved signals;
    zoe_os_hold_signals(&signals);

    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++)
        ok = prepare(&files->items[i], i, &jobs[i], files->arena, error);
    for (size_t i = 0; i < files->count; i++) {
        if (!jobs[i].temporary)
            continue;
        if (ok && !zoe_os_replace(jobs[i].temporary, jobs[i].target))
            ok = fail_system(error, files->items[i].path, "write");
        if (!ok)
            zoe_os_remove(jobs[i].temporary);
    }
    zoe_os_release_signals(&signals);
    return ok;
}

bool zoe_file_write(const char *path, zoe_bytes bytes, zoe_error *error)
{
    char memory[4 * ZOE_PATH_BYTES];
    zoe_arena arena = zoe_arena_fixed(memory, sizeof memory);
    zoe_file file = {path, bytes};
    return zoe_files_write(&(zoe_files){&arena, 1, &file}, error);
}

bool zoe_files_add(zoe_files *files, const char *path, const zoe_buffer *contents, zoe_error *error)
{
    zoe_file *items = zoe_arena_append(files->arena, files->items, files->count, sizeof *items);
    if (!items || !path || contents->failed)
        return zoe_fail_memory(error);
    items[files->count++] = (zoe_file){path, zoe_buffer_bytes(contents)};
    files->items = items;
    return true;
}

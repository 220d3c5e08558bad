#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for realpath */

#include "formats/file.h"

#include "asset/limits.h"
#include "formats/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_system(zoe_error *error, const char *path, const char *action)
{
    return zoe_fail(error, ZOE_IO_FAILED, "%s: cannot %s: %s", path, action, strerror(errno));
}

/* ---- Reading ---- */

static bool read_open_file(int file, const char *path, zoe_arena *arena, zoe_bytes *bytes,
                           zoe_error *error)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return fail_system(error, path, "read");
    if (!S_ISREG(status.st_mode))
        return zoe_fail(error, ZOE_IO_FAILED, "%s: is %s, not a file", path,
                        S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device");
    if (status.st_size > (off_t)ZOE_MAX_FILE_BYTES)
        return zoe_fail(error, ZOE_PAST_LIMIT, "%s: is larger than the limit of %u MB", path,
                        ZOE_MAX_FILE_BYTES >> 20);
    const size_t size = (size_t)status.st_size;
    uint8_t *data = ZOE_TAKE(arena, uint8_t, size + 1);
    if (!data)
        return zoe_fail_memory(error);
    size_t done = 0;
    for (ssize_t got = 1; done < size && got != 0;) {
        got = read(file, data + done, size - done);
        if (got < 0 && errno != EINTR)
            return fail_system(error, path, "read");
        done += got > 0 ? (size_t)got : 0;
    }
    data[done] = 0;
    *bytes = (zoe_bytes){data, done};
    return true;
}

bool zoe_file_read(const char *path, zoe_arena *arena, zoe_bytes *bytes, zoe_error *error)
{
    /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return fail_system(error, path, "open");
    const bool ok = read_open_file(file, path, arena, bytes, error);
    close(file);
    return ok;
}

/* ---- Writing ---- */

typedef struct replacement {
    const char *target;    /* with links followed, so that a link stays a link */
    const char *temporary; /* NULL unless it exists */
} replacement;

/* Closes the file. On failure errno says why. */
static bool write_and_close(int file, zoe_bytes bytes)
{
    bool ok = true;
    for (size_t done = 0; ok && done < bytes.size;) {
        const ssize_t put = write(file, bytes.data + done, bytes.size - done);
        ok = put >= 0 || errno == EINTR;
        done += put > 0 ? (size_t)put : 0;
    }
    return close(file) == 0 && ok;
}

/* In the target's folder, since a rename cannot cross file systems. */
static int create_temporary(replacement *job, size_t number, zoe_arena *arena)
{
    const int folder_length = (int)(zoe_path_name(job->target) - job->target);
    for (unsigned attempt = 0;; attempt++) {
        const char *name = zoe_format(arena, "%.*s.zoetrope-%ld-%zu-%u", folder_length, job->target,
                                      (long)getpid(), number, attempt);
        const int file = name ? open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
        if (file >= 0)
            job->temporary = name;
        if (file >= 0 || !name || errno != EEXIST)
            return file;
    }
}

static bool prepare(const zoe_file *file, size_t number, replacement *job, zoe_arena *arena,
                    zoe_error *error)
{
    struct stat old;
    const char *name = zoe_path_name(file->path);
    const char *folder =
        file->make_folder ? zoe_format(arena, "%.*s", (int)(name - file->path), file->path) : NULL;
    if (folder)
        mkdir(folder, 0777);
    const bool exists = stat(file->path, &old) == 0;
    if (exists ? access(file->path, W_OK) != 0 : errno != ENOENT)
        return fail_system(error, file->path, "write");

    int out;
    if (exists && !S_ISREG(old.st_mode)) {
        /* A device such as /dev/stdout must not be replaced. A folder fails to open. */
        out = open(file->path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
        if (out >= 0)
            fcntl(out, F_SETFL, 0);
    } else {
        char resolved[PATH_MAX];
        job->target = realpath(file->path, resolved) ? zoe_arena_text(arena, resolved) : file->path;
        out = job->target ? create_temporary(job, number, arena) : -1;
        if (out >= 0 && exists)
            fchmod(out, old.st_mode & 0777);
    }
    if (out < 0 && arena->failed)
        return zoe_fail_memory(error);
    return (out >= 0 && write_and_close(out, file->bytes)) ||
           fail_system(error, file->path, "write");
}

bool zoe_files_write(const zoe_files *files, zoe_error *error)
{
    replacement *jobs = ZOE_NEW(files->arena, replacement, files->count);
    if (!jobs)
        return zoe_fail_memory(error);

    /* A signal that comes now waits until every temporary has been renamed or removed. */
    sigset_t held, before;
    sigemptyset(&held);
    const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    for (size_t i = 0; i < ZOE_COUNT(fatal); i++)
        sigaddset(&held, fatal[i]);
    pthread_sigmask(SIG_BLOCK, &held, &before);

    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++)
        ok = prepare(&files->items[i], i, &jobs[i], files->arena, error);
    for (size_t i = 0; i < files->count; i++) {
        if (!jobs[i].temporary)
            continue;
        if (ok && rename(jobs[i].temporary, jobs[i].target) != 0)
            ok = fail_system(error, files->items[i].path, "write");
        if (!ok)
            unlink(jobs[i].temporary);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return ok;
}

bool zoe_file_write(const char *path, zoe_bytes bytes, zoe_error *error)
{
    char memory[4 * PATH_MAX];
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

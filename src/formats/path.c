#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for realpath */

#include "formats/path.h"

#include "core/letters.h"
#include "formats/bytes.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_FOLDERS = 32 }; /* of a reference; those before are dropped untried */

const char *zoe_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *zoe_path_extension(const char *path)
{
    const char *dot = strrchr(zoe_path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool zoe_path_is(const char *path, const char *extensions)
{
    for (const char *at = extensions; (at = strchr(at, '.')); at++) {
        char one[16];
        snprintf(one, sizeof one, "%.*s", (int)strcspn(at, " "), at);
        if (zoe_same_letters(zoe_path_extension(path), one))
            return true;
    }
    return false;
}

char *zoe_path_with_ending(const char *path, const char *ending, zoe_arena *arena)
{
    return zoe_format(arena, "%.*s%s", (int)(zoe_path_extension(path) - path), path, ending);
}

bool zoe_path_is_under(const char *path, const char *from)
{
    char here[PATH_MAX], folder[PATH_MAX], file[PATH_MAX];
    snprintf(here, sizeof here, "%.*s.", (int)(zoe_path_name(from) - from), from);
    if (!realpath(here, folder) || !realpath(path, file))
        return false;
    const size_t length = strlen(folder);
    return strncmp(file, folder, length) == 0 && (length == 1 || file[length] == '/');
}

/* Respells the last part of `path`, which starts at `name`, as its folder spells it. Of several
 * spellings the first in byte order wins, since the order of a listing is chance. */
static bool respell(char *path, char *name)
{
    const char initial = *name;
    *name = 0;
    DIR *folder = opendir(*path ? path : ".");
    *name = initial;
    if (!folder)
        return false;
    bool found = false;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (zoe_same_letters(entry->d_name, name) && (!found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name));
            found = true;
        }
    }
    closedir(folder);
    return found;
}

/* Follows `steps` from the folder that is the first `length` bytes of `path`. */
static bool walk(char path[PATH_MAX], size_t length, const char *steps)
{
    for (;;) {
        const size_t size = strcspn(steps, "/\\");
        if (length + size + 2 > PATH_MAX)
            return false;
        memcpy(path + length, steps, size);
        path[length + size] = 0;
        struct stat status;
        if (stat(path, &status) != 0 && (!respell(path, path + length) || stat(path, &status) != 0))
            return false;
        if (!steps[size])
            return S_ISREG(status.st_mode);
        length += size;
        path[length++] = '/';
        steps += size + strspn(steps + size, "/\\");
    }
}

char *zoe_path_find(const char *from, const char *reference, zoe_arena *arena)
{
    char path[PATH_MAX], in_textures[PATH_MAX];
    const size_t folder_length = from ? (size_t)(zoe_path_name(from) - from) : sizeof path;
    if (folder_length >= sizeof path)
        return NULL;
    memcpy(path, from, folder_length);

    size_t folders = 0;
    for (const char *c = reference; *c; c++)
        folders += *c == '/' || *c == '\\';
    for (;; folders--) {
        const size_t size = strcspn(reference, "/\\");
        if (size && folders <= MAX_FOLDERS && walk(path, folder_length, reference))
            return zoe_arena_text(arena, path);
        if (!reference[size])
            break;
        reference += size + 1;
    }
    snprintf(in_textures, sizeof in_textures, "textures/%s", reference);
    return walk(path, folder_length, in_textures) ? zoe_arena_text(arena, path) : NULL;
}

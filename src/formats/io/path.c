#include "formats/io/path.h"

#include "core/letters.h"
#include "formats/io/bytes.h"

#include <string.h>

enum { MAX_FOLDERS = 32 }; /* of a reference; those before are dropped untried */

const char *zoe_path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !zoe_is_separator(name[-1]))
        name--;
    return name;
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
    char here[ZOE_PATH_BYTES], folder[ZOE_PATH_BYTES], file[ZOE_PATH_BYTES];
    snprintf(here, sizeof here, "%.*s.", (int)(zoe_path_name(from) - from), from);
    if (!zoe_os_resolve(here, folder) || !zoe_os_resolve(path, file))
        return false;
    const size_t length = strlen(folder);
    return strncmp(file, folder, length) == 0 &&
           (zoe_is_separator(folder[length - 1]) || zoe_is_separator(file[length]));
}

/* Respells the last part of `path`, which starts at `name`, as its folder spells it. Of several
 * spellings the first in byte order wins, since the order of a listing is chance. */
typedef struct spelling {
    char *name;
    bool found;
} spelling;

/* Of several spellings the first in byte order wins, because a listing has no fixed order. */
static void try_spelling(void *user, const char *listed)
{
    spelling *best = user;
    if (zoe_same_letters(listed, best->name) && (!best->found || strcmp(listed, best->name) < 0)) {
        memcpy(best->name, listed, strlen(best->name));
        best->found = true;
    }
}

/* Gives the last part of `path`, which starts at `name`, the letter case that its folder has. */
static bool respell(const char *path, char *name)
{
    char folder[ZOE_PATH_BYTES];
    spelling best = {0};
    best.name = name;
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    return zoe_os_list_folder(folder, try_spelling, &best) && best.found;
}

/* Follows `steps` from the folder that is the first `length` bytes of `path`. */
static bool walk(char path[ZOE_PATH_BYTES], size_t length, const char *steps)
{
    for (;;) {
        const size_t size = strcspn(steps, "/\\");
        if (length + size + 2 > ZOE_PATH_BYTES)
            return false;
        memcpy(path + length, steps, size);
        path[length + size] = 0;
        /* On Windows a colon would lead to another drive. */
        if (zoe_is_separator('\\') && strchr(path + length, ':'))
            return false;
        zoe_file_kind kind = zoe_os_file_kind(path, NULL);
        if (kind == ZOE_NO_FILE && respell(path, path + length))
            kind = zoe_os_file_kind(path, NULL);
        if (kind == ZOE_NO_FILE || !steps[size])
            return kind == ZOE_REGULAR_FILE;
        length += size;
        path[length++] = '/';
        steps += size + strspn(steps + size, "/\\");
    }
}

char *zoe_path_find(const char *from, const char *reference, zoe_arena *arena)
{
    char path[ZOE_PATH_BYTES], in_textures[ZOE_PATH_BYTES];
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

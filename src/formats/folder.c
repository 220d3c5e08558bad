#include "formats/folder.h"

#include "formats/bytes.h"
#include "formats/path.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool zoe_folder_beside(const char *path, zoe_arena *arena, zoe_folder *folder)
{
    *folder = (zoe_folder){0};
    const char *place =
        path ? zoe_format(arena, "%.*s.", (int)(zoe_path_name(path) - path), path) : NULL;
    DIR *listing = place ? opendir(place) : NULL;
    if (!listing)
        return !arena->failed;
    for (const struct dirent *entry; !arena->failed && (entry = readdir(listing));) {
        folder->names = zoe_arena_append(arena, folder->names, folder->count, sizeof(char *));
        if (folder->names)
            folder->names[folder->count++] = zoe_arena_text(arena, entry->d_name);
    }
    closedir(listing);
    if (folder->names && !arena->failed)
        qsort(folder->names, folder->count, sizeof(char *), compare_names);
    return !arena->failed;
}

#include "formats/io/folder.h"

#include "formats/io/bytes.h"
#include "formats/io/path.h"
#include "formats/reading.h"

#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

typedef struct listing {
    zoe_folder *folder;
    zoe_arena *arena;
} listing;

static void add_name(void *user, const char *name)
{
    const listing *to = user;
    zoe_folder *folder = to->folder;
    if (!to->arena->failed && ZOE_APPEND(to->arena, folder->names, folder->count))
        folder->names[folder->count++] = zoe_arena_text(to->arena, name);
}

bool zoe_folder_beside(const char *path, zoe_arena *arena, zoe_folder *folder)
{
    *folder = (zoe_folder){0};
    const char *place =
        path ? zoe_format(arena, "%.*s.", (int)(zoe_path_name(path) - path), path) : NULL;
    if (place)
        zoe_os_list_folder(place, add_name, &(listing){folder, arena});
    if (folder->names && !arena->failed)
        qsort(folder->names, folder->count, sizeof(char *), compare_names);
    return !arena->failed;
}

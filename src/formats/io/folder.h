/* The files beside a model, for formats whose parts are found by a naming convention. */
#ifndef ZOE_FORMATS_IO_FOLDER_H
#define ZOE_FORMATS_IO_FOLDER_H

#include "core/arena.h"

typedef struct zoe_folder {
    size_t count;
    const char **names; /* in byte order */
} zoe_folder;

/* Empty if `path` is NULL or its folder cannot be listed. False when out of memory. */
bool zoe_folder_beside(const char *path, zoe_arena *arena, zoe_folder *folder);

#endif

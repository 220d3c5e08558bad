/* Paths, and finding the files that a model names. */
#ifndef ZOE_FORMATS_IO_PATH_H
#define ZOE_FORMATS_IO_PATH_H

#include "core/arena.h"
#include "core/platform.h"

/* These two point into `path`. The extension has its dot, and is "" if there is none. */
const char *zoe_path_name(const char *path);
const char *zoe_path_extension(const char *path);

/* Whether the path has one of these extensions: zoe_path_is("FOX.GLB", ".gltf .glb"). */
bool zoe_path_is(const char *path, const char *extensions);

/* `path` with its extension replaced by `ending`, such as ".png" or "_07.obj". NULL when out of
 * memory. */
char *zoe_path_with_ending(const char *path, const char *ending, zoe_arena *arena);

/* Whether, with all links followed, the file lies in or below the folder of the file `from`. */
bool zoe_path_is_under(const char *path, const char *from);

/* The regular file that `reference` means when it stands in the file `from`.
 * References come from other people's machines, so backslashes and the wrong letter case are
 * accepted, and leading folders are dropped one by one until the rest is found beside `from`, or
 * at last in a "textures" folder there. Absolute paths and URLs are only ever searched in that
 * way, never followed. NULL if there is no such file, if `from` is NULL (a model in memory), or
 * when out of memory, which sets arena->failed. */
char *zoe_path_find(const char *from, const char *reference, zoe_arena *arena);

#endif

/* Whole files in and out. Messages start with the path. */
#ifndef ZOE_FORMATS_IO_FILE_H
#define ZOE_FORMATS_IO_FILE_H

#include "formats/io/bytes.h"

/* Reads a regular file of up to ZOE_MAX_FILE_BYTES. The bytes are aligned as an arena aligns, and
 * a zero follows them, outside `size`. */
bool zoe_file_read(const char *path, zoe_arena *arena, zoe_bytes *bytes, zoe_error *error);

/* Writes under a temporary name and then renames, holding off Ctrl-C meanwhile: whatever happens,
 * the path has its old contents or all of the new ones, and no temporary stays. */
bool zoe_file_write(const char *path, zoe_bytes bytes, zoe_error *error);

typedef struct zoe_file {
    const char *path;
    zoe_bytes bytes;
    bool make_folder; /* if the last folder of the path is missing */
} zoe_file;

/* An export of several files, gathered in memory. Start with `zoe_files files = {arena};`. */
typedef struct zoe_files {
    zoe_arena *arena;
    size_t count;
    zoe_file *items;
} zoe_files;

/* Borrows the path and the buffer's bytes. A NULL path or a failed buffer is "out of memory". */
bool zoe_files_add(zoe_files *files, const char *path, const zoe_buffer *contents,
                   zoe_error *error);

/* As zoe_file_write, but no file is replaced until all have been written. */
bool zoe_files_write(const zoe_files *files, zoe_error *error);

#endif

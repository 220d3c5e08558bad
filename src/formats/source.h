/* What a format's reader is given. Each reader is
 *
 *     bool zoe_NAME_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);
 *
 * and fills an empty draft, setting its technique. Its messages name the place in the file; load.c
 * adds the file's name, checks the draft and, for formats that can hold anything, classifies it. */
#ifndef ZOE_FORMATS_SOURCE_H
#define ZOE_FORMATS_SOURCE_H

#include "asset/draft.h"
#include "formats/io/bytes.h"

/* Zero is the default for each. */
typedef struct zoe_load_options {
    uint32_t cell_width, cell_height; /* of a plain grid of sprites, in texels */
    /* The zoetrope-import program. By default it is looked for beside the running program, and
     * then on the PATH. */
    const char *importer;
    /* Is called with each file that is read, so that a caller can avoid overwriting one. */
    void (*opened)(void *user, const char *path);
    void *user;
} zoe_load_options;

typedef struct zoe_source {
    const char *path; /* NULL for a model in memory, which can name no other file */
    zoe_bytes bytes;  /* gone after reading, like the scratch arena: the draft must not borrow */
    zoe_load_options options;
    zoe_arena *scratch;
    bool on_disk; /* the bytes are those of the file at `path` */
} zoe_source;

/* Finds (see zoe_path_find) and reads, into the scratch arena, a file that `source` names.
 * `found` is then a source itself, from which further names are found. */
bool zoe_source_open(const zoe_source *source, const char *reference, zoe_source *found,
                     zoe_error *error);

/* A texture that is missing or damaged does not stop a model. Give this the reason: it warns and
 * returns true, unless the failure is one that must stop the load (memory, or a limit). */
bool zoe_skip_texture(zoe_error *error);

#endif

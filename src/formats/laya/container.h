/* The container that .lm and .lani share: a version, a list of blocks and a table of strings. */
#ifndef ZOE_FORMATS_LAYA_CONTAINER_H
#define ZOE_FORMATS_LAYA_CONTAINER_H

#include "formats/source.h"

typedef struct zoe_laya_file {
    zoe_cursor in;    /* just past the header at first */
    uint32_t version; /* its place in the list of known ones */
    uint64_t base;    /* what the offsets of the data count from */
    uint32_t block_count, string_count;
    zoe_cursor blocks; /* a start and a length for each */
    const char **strings;
} zoe_laya_file;

/* The place of `version` in `known`, which ends with NULL. Any other is refused by name. */
bool zoe_laya_version(const char *version, const char *const *known, uint32_t *which,
                      zoe_error *error);

bool zoe_laya_open(const zoe_source *source, const char *const *known, zoe_laya_file *file,
                   zoe_error *error);

/* Reads a string's number. One that is not in the table fails the cursor, and gives "". */
const char *zoe_laya_string(zoe_laya_file *file);

/* A half-precision float if the file is compressed. */
float zoe_laya_number(zoe_cursor *in, bool compressed);

#define zoe_laya_fail_short(error)                                                                 \
    zoe_fail(error, ZOE_BAD_INPUT, "it is damaged or cut short: it lists more than it holds")

/* Euler angles in degrees: about Z first, then X, then Y. */
zoe_quat zoe_laya_rotation(const float degrees[3]);

#endif

/* Any model that we can read, by its content or else its extension. */
#ifndef ZOE_FORMATS_LOAD_H
#define ZOE_FORMATS_LOAD_H

#include "formats/source.h"

/* A file if `bytes.data` is NULL. Otherwise the model is in memory, and `path` is optional: it
 * names the model in messages, gives an extension, and says where to find the files it names. */
typedef struct zoe_load {
    const char *path;
    zoe_bytes bytes;
    zoe_load_options options;
} zoe_load;

/* Fills an empty draft, checked and with its technique set, but with weights and inverse bind
 * matrices as the file has them. The caller destroys it, after a failure too. */
bool zoe_load_draft(const zoe_load *load, zoe_draft *draft, zoe_error *error);

/* NULL on failure. The model does not borrow `bytes`. */
zoe_model *zoe_load_model(const zoe_load *load, const zoe_allocator *allocator, zoe_error *error);

#endif

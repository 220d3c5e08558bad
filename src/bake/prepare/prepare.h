/* Applies a user's edits to a model, before it is shown, baked or exported. */
#ifndef ZOE_BAKE_PREPARE_PREPARE_H
#define ZOE_BAKE_PREPARE_PREPARE_H

#include "asset/draft.h"
#include "bake/prepare/preparation.h"

typedef struct zoe_prepare_options {
    /* Returns the model that an edit names as its FILE, or NULL with the error set. zoe_prepare()
     * destroys it. Without this callback, such edits fail. */
    zoe_model *(*load)(void *user, const char *file, zoe_error *error);
    void *user;
    const zoe_allocator *allocator; /* NULL means zoe_heap */
} zoe_prepare_options;

/* Returns a new model that borrows nothing, or NULL. Edits apply by kind, as docs/preparing.md
 * lists them, and within a kind in the order given. A wrong name or value is ZOE_BAD_USAGE. */
zoe_model *zoe_prepare(const zoe_model *source, const zoe_preparation *preparation,
                       const zoe_prepare_options *options, zoe_error *error);

/* The same for a checked draft, in place. What no edit touches stays exactly as it was read. */
bool zoe_prepare_draft(zoe_draft *draft, const zoe_preparation *preparation,
                       const zoe_prepare_options *options, zoe_error *error);

#endif

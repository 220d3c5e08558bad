/* The edits that a user asks for before a model is shown, baked or exported. One table gives
 * their flags and their help. */
#ifndef ZOE_BAKE_PREPARE_PREPARATION_H
#define ZOE_BAKE_PREPARE_PREPARATION_H

#include "core/values.h"

typedef enum zoe_edit_kind {
    ZOE_EDIT_HIDE,
    ZOE_EDIT_ONLY,
    ZOE_EDIT_ATTACH,
    ZOE_EDIT_LOCATOR,
    ZOE_EDIT_TURN,
    ZOE_EDIT_SCALE,
    ZOE_EDIT_CLIPS_FROM,
    ZOE_EDIT_CUT,
    ZOE_EDIT_ONCE,
    ZOE_EDIT_IN_PLACE,
    ZOE_EDIT_KIND_COUNT
} zoe_edit_kind;

typedef struct zoe_edit_option {
    const char *flag;  /* without its dashes */
    const char *value; /* what help calls the value; NULL if it takes none */
    const char *help;
} zoe_edit_option;

extern const zoe_edit_option zoe_edit_options[ZOE_EDIT_KIND_COUNT];

typedef struct zoe_edit {
    zoe_edit_kind kind;
    const char *text; /* the value as it was typed */
} zoe_edit;

/* All zero leaves a model as it is. */
typedef struct zoe_preparation {
    uint32_t count;
    zoe_edit *edits;
} zoe_preparation;

/* Appends an edit. The text is borrowed. */
bool zoe_preparation_add(zoe_preparation *preparation, zoe_edit_kind kind, const char *text,
                         zoe_arena *arena, zoe_error *error);

/* Returns the edits as flags that are safe to paste into a POSIX shell, each with a space before
 * it, such as " --hide '*Shield*' --in-place". Returns NULL when out of memory. */
const char *zoe_preparation_flags(const zoe_preparation *preparation, zoe_arena *arena);

#endif

/* Finds the clips and joints that the command line names. */
#ifndef ZOE_APP_CLI_SELECTION_H
#define ZOE_APP_CLI_SELECTION_H

#include "app/session.h"

typedef struct zoe_selection {
    bool chosen;          /* by --clip or --layer; otherwise these are the model's default clip */
    bool several;         /* --clip all, or more than one */
    uint32_t clip;        /* the one to show, or ZOE_REST */
    zoe_clip_set set;     /* every clip that was named, once each */
    uint32_t layer_count; /* none without --layer; --clip is then the first of them */
    zoe_layer layers[ZOE_MAX_REQUEST_LAYERS + 1];
} zoe_selection;

/* These search the session's model. An unknown name is ZOE_BAD_USAGE, and the message lists the
 * known ones. */
bool zoe_select(zoe_session *session, zoe_selection *selection);
bool zoe_select_joint(zoe_session *session, const char *name, uint32_t *node);

/* Returns the index that a source's clip has in a bake of this set. */
uint32_t zoe_clip_in_bake(zoe_clip_set set, uint32_t clip);

/* Reports the layers that the technique cannot play, which its back end would ignore. */
void zoe_warn_of_lost_layers(zoe_session *session, const zoe_selection *selection,
                             zoe_technique technique);

/* Returns a title for the clip: its printable name, "clip 3" if it has none, or "the rest pose". */
const char *zoe_clip_title(zoe_session *session, uint32_t clip);

/* "walk", "walk and run" or "all 76 clips" */
const char *zoe_clip_set_title(zoe_session *session, zoe_clip_set set);

/* Returns the flags that select this set, such as " --clip walk --clip 3", quoted for a shell. */
const char *zoe_clip_set_flags(zoe_session *session, zoe_clip_set set);

#endif

/* Baking as the command line asks for it, with progress shown. */
#ifndef ZOE_APP_BAKING_H
#define ZOE_APP_BAKING_H

#include "app/session.h"
#include "measure/budget.h"

/* The request's choices and look. The bakes borrow textures from the session's model. */
zoe_bake_options zoe_options_for(zoe_session *session, zoe_technique technique, zoe_clip_set clips);

/* The caller owns the model. NULL on failure. */
zoe_model *zoe_session_bake(zoe_session *session, const zoe_model *source,
                            const zoe_bake_options *options);

/* In the session's arena. NULL on failure. */
const zoe_budget *zoe_session_search(zoe_session *session, const zoe_model *source,
                                     const zoe_bake_options *options, zoe_limits limits);

static inline zoe_limits zoe_limits_of(const zoe_request *request)
{
    return (zoe_limits){request->budget, request->fit, request->ram};
}

/* Such as "64.0 kB of file and 20.0 kB of RAM". */
const char *zoe_limits_title(zoe_session *session, zoe_limits limits);

/* All that `bake` needs, but for the model and --out, to make the same again. */
const char *zoe_reproducing_flags(zoe_session *session, const zoe_bake_options *options);

/* That one technique cannot hold the model is a finding, and the others go on. */
static inline bool zoe_only_this_technique_failed(const zoe_error *error)
{
    return error->cause == ZOE_UNSUPPORTED || error->cause == ZOE_PAST_LIMIT;
}

#endif

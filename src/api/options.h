/* Reads a list of zoe_option through the same tables as the command line's flags. */
#ifndef ZOE_API_OPTIONS_H
#define ZOE_API_OPTIONS_H

#include "api/handles.h"

#include "bake/choices.h"
#include "bake/prepare/preparation.h"
#include "measure/budget.h"

/* A call accepts some of these groups of options. */
enum { ZOE_PREPARING = 1, ZOE_BAKING = 2, ZOE_SAVING = 4 };

/* A model that an edit uses in place of a file. */
typedef struct zoe_stand_in {
    const char *file;
    const zoe_model *model;
} zoe_stand_in;

/* Its arrays are in the context's scratch arena. Its text is borrowed from the options. */
typedef struct zoe_settings {
    zoe_context *context;
    zoe_preparation preparation;
    uint32_t stand_in_count;
    zoe_stand_in *stand_ins;
    zoe_bake_options bake;
    const char *look, *style;
    uint32_t clip_count;
    const char **clips;
    zoe_limits limits;
} zoe_settings;

/* Adds the options to settings that already hold the context and any defaults. */
bool zoe_read_options(zoe_settings *settings, const zoe_option *options, size_t count,
                      uint32_t groups);

bool zoe_is_option(const char *name);

#endif

/* What the command line asks for. Names stay as they were typed until there is a model to find
 * them in. A released flag can never be removed, so add few. */
#ifndef ZOE_APP_CLI_REQUEST_H
#define ZOE_APP_CLI_REQUEST_H

#include "bake/bake.h"
#include "bake/prepare/preparation.h"
#include "bake/target.h"
#include "core/values.h"

typedef enum zoe_command_id {
    ZOE_COMPARE,
    ZOE_VIEW,
    ZOE_DEMO,
    ZOE_INFO,
    ZOE_POSE,
    ZOE_BAKE,
    ZOE_CONVERT,
    ZOE_DOCTOR,
    ZOE_COMMAND_COUNT
} zoe_command_id;

#define ZOE_MAX_REQUEST_LAYERS 16u

typedef struct zoe_layer_request {
    const char *clip, *mask; /* the mask may be NULL */
    float seconds, weight;
    bool additive;
} zoe_layer_request;

/* A field is zero or NULL if its flag was not given. */
typedef struct zoe_request {
    zoe_arena *arena;
    bool has_command; /* the default command is `compare` */
    zoe_command_id command;
    uint64_t given; /* bit i for zoe_flag_at(i) */
    const char *model, *lesson, *out, *framebuffer;
    zoe_preparation preparation;
    bool help, version, json, list;

    uint32_t clip_count, layer_count;
    const char **clips;
    zoe_layer_request layers[ZOE_MAX_REQUEST_LAYERS];
    bool has_seconds;
    float seconds;

    bool has_technique;
    zoe_technique technique;
    zoe_bake_choices choices;
    const zoe_target *target;
    size_t budget, fit, ram;

    const zoe_look *look;
    const char *style; /* every --style, joined by commas; `look` already has them applied */
    bool skeleton, wireframe, weights;
    const char *weight_joint;
    zoe_size size, cell;

    uint32_t pick; /* counts from 1 */
    zoe_simd simd;
    uint32_t threads;
} zoe_request;

/* The request borrows from `arguments`, and keeps the rest in `arena`. */
bool zoe_request_read(zoe_request *request, int count, char **arguments, zoe_arena *arena,
                      zoe_error *error);

/* Refuses flags that the command takes, but not in its current mode. The message is the name of the
 * flag followed by `why`, as in "--size is for a picture". */
bool zoe_request_forbid(const zoe_request *request, zoe_words *flags, const char *why,
                        zoe_error *error);

/* Fails if a baking flag was given that none of these techniques (a bit for each) reads. */
bool zoe_request_check_choices(const zoe_request *request, uint32_t techniques, zoe_error *error);

#endif

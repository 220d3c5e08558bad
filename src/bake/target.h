/* The small machines that a model can be baked for. */
#ifndef ZOE_BAKE_TARGET_H
#define ZOE_BAKE_TARGET_H

#include "core/values.h"

typedef struct zoe_target {
    const char *name;  /* as --target takes it */
    const char *title; /* for a caption */
    uint32_t hertz;
    zoe_size screen;
} zoe_target;

#define ZOE_TARGET_COUNT 3u
extern const zoe_target zoe_targets[ZOE_TARGET_COUNT];

const char *zoe_target_names(uint32_t i); /* NULL past the last */

#endif

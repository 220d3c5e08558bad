/* Measuring long animation from its start alone. Size grows in proportion to time, so a few seconds
 * tell nearly as much as ten minutes. */
#ifndef ZOE_MEASURE_EXCERPT_H
#define ZOE_MEASURE_EXCERPT_H

#include "bake/bake.h"

float zoe_clip_set_seconds(const zoe_model *model, zoe_clip_set clips);

/* Returns a copy of the model in which no clip is longer than `seconds`, or NULL on failure. It
 * borrows the model's textures. */
zoe_model *zoe_excerpt(const zoe_model *model, float seconds, const zoe_allocator *allocator,
                       zoe_error *error);

#endif

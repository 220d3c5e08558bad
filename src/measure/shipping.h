/* What must be shipped for a bake, split by how it grows with the length of the animation. */
#ifndef ZOE_MEASURE_SHIPPING_H
#define ZOE_MEASURE_SHIPPING_H

#include "asset/model.h"

/* The four parts add up to `total`, which is the size of the bake's pack. */
typedef struct zoe_shipping {
    size_t total;
    size_t textures;  /* of a mesh; the pictures of a sprite are its animation */
    size_t model;     /* the mesh, the rig, and the morph targets that the clips use */
    size_t animation; /* keys and frames: the only part that grows with time */
    size_t extras;    /* morph targets that no clip uses, which only some techniques can carry */
    float seconds;    /* of all its clips */
} zoe_shipping;

/* `scratch` is left as it was found. With `fixed_point`, the pack is of version 2. */
bool zoe_shipping_of(const zoe_model *baked, bool fixed_point, zoe_arena *scratch,
                     zoe_shipping *shipping, zoe_error *error);

/* A chart of size against time has the line once + per_second * seconds for each technique.
 * Extras are not on the line, so that all five carry the same content. */
static inline size_t zoe_shipping_once(const zoe_shipping *shipping)
{
    return shipping->textures + shipping->model;
}

static inline double zoe_shipping_per_second(const zoe_shipping *shipping)
{
    return shipping->seconds > 0 ? (double)shipping->animation / shipping->seconds : 0;
}

static inline double zoe_shipping_at(const zoe_shipping *shipping, double seconds)
{
    return (double)zoe_shipping_once(shipping) + zoe_shipping_per_second(shipping) * seconds;
}

/* Estimates the sizes for `factor` times as much animation. A factor of 0 changes nothing. */
static inline void zoe_shipping_stretch(zoe_shipping *shipping, float factor)
{
    if (factor <= 0)
        return;
    shipping->total -= shipping->animation;
    shipping->animation = (size_t)fmin((double)shipping->animation * factor, INT32_MAX);
    shipping->total += shipping->animation;
    shipping->seconds *= factor;
}

/* Returns the seconds of animation at which two lines cross, or 0 if they never do. */
double zoe_shipping_crossing(const zoe_shipping *a, const zoe_shipping *b);

/* From `seconds` on, line number `line` is the lowest. */
typedef struct zoe_smallest {
    uint32_t line;
    double seconds;
} zoe_smallest;

/* Lists the lines that are the lowest in turn, starting at no animation, and returns how many.
 * A line may be NULL. */
uint32_t zoe_shipping_smallest(const zoe_shipping *const lines[ZOE_TECHNIQUE_COUNT],
                               zoe_smallest turns[ZOE_TECHNIQUE_COUNT]);

#endif

/* The space that a model takes while its clips play. */
#ifndef ZOE_BAKE_BOUNDS_H
#define ZOE_BAKE_BOUNDS_H

#include "bake/bake.h"

/* The box around the posed vertices (or sprites) all through these clips, for framing. Poses are
 * taken 30 times a second, or more thinly where that would be slow. Empty when `scratch` runs out;
 * it is left as it was found. */
zoe_box zoe_animated_bounds(const zoe_model *model, zoe_clip_set clips, zoe_simd simd,
                            zoe_arena *scratch);

#endif

/* The space that a model takes while its clips play. */
#ifndef ZOE_BAKE_BOUNDS_H
#define ZOE_BAKE_BOUNDS_H

#include "bake/bake.h"
#include "bake/root_path.h"

/* The box around the posed vertices (or sprites) all through these clips, for framing. Poses are
 * taken 30 times a second, or more thinly where that would be slow. Empty when `scratch` runs out;
 * it is left as it was found. */
zoe_box zoe_animated_bounds(const zoe_model *model, zoe_clip_set clips, zoe_simd simd,
                            zoe_arena *scratch);

/* The same, as seen by a camera that follows the model: each pose is moved back by its clip's path
 * from zoe_root_paths_find(). */
zoe_box zoe_in_place_bounds(const zoe_model *model, zoe_clip_set clips, zoe_root_parts parts,
                            zoe_simd simd, zoe_arena *scratch);

#endif

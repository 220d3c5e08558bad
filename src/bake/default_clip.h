/* Chooses the clip to show, bake or compare when the user names none. */
#ifndef ZOE_BAKE_DEFAULT_CLIP_H
#define ZOE_BAKE_DEFAULT_CLIP_H

#include "asset/model.h"

/* Of the clips that move, prefers a plain walk, then a plain idle, then any other kind of those,
 * then the first. If none moves, returns the first that has a length, or else ZOE_NONE. */
uint32_t zoe_default_clip(const zoe_model *model);

#endif

/* The frame list of the techniques that play stored frames. */
#ifndef ZOE_BAKE_TECHNIQUES_FRAME_KEYS_H
#define ZOE_BAKE_TECHNIQUES_FRAME_KEYS_H

#include "bake/baker.h"

/* Makes one frame for each distinct hash, and a frame key for each moment. Returns the moment that
 * each frame shows, or NULL when out of memory. */
uint32_t *zoe_make_frame_keys(zoe_baker *baker, const zoe_timeline *timeline,
                              const uint64_t *hashes);

#endif

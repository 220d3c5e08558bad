/* Small built-in models to go with the character, in metres. Each function returns NULL on failure.
 */
#ifndef ZOE_ASSETS_PROPS_H
#define ZOE_ASSETS_PROPS_H

#include "asset/model.h"

/* Rigid. Its origin is the middle of its grip and its blade runs up Y, to suit either hand.
 * The character waves with her right, so it is best in her left. */
zoe_model *zoe_sword_create(const zoe_allocator *allocator, zoe_error *error);

/* Rigid. It fits the character when its origin is at head.top. */
zoe_model *zoe_hat_create(const zoe_allocator *allocator, zoe_error *error);

#define ZOE_FLAG_HEIGHT 2.0f
#define ZOE_FLAG_SECONDS 2.0f
#define ZOE_FLAG_MAX_FRAMES 256u

/* Per-vertex: a pole standing on the origin, and cloth that flies toward +X. Its one clip, `wave`,
 * loops through `frame_count` frames (1 to ZOE_FLAG_MAX_FRAMES) stored with 8, 16 or 32 bits. */
zoe_model *zoe_flag_create(const zoe_allocator *allocator, uint32_t frame_count, uint32_t bits,
                           zoe_error *error);

#endif

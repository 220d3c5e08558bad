/* Converts between a model and a pack of version 2. This runs on the desktop, not on the device. */
#ifndef ZOE_ASSET_FIXED_CODEC_H
#define ZOE_ASSET_FIXED_CODEC_H

#include "asset/draft.h"
#include "asset/fixed/layout.h"

/* Returns the pack, which lies in the arena and holds its own size; or NULL on failure. The same
 * model always gives the same bytes. It warns of whatever the pack cannot show. */
const zoe_fixed_model *zoe_fixed_encode(const zoe_model *model, zoe_arena *arena, zoe_error *error);

/* Checks the pack and fills an empty draft. The pack must be aligned, and must outlive the draft.
 */
bool zoe_fixed_decode(const void *pack, size_t size, zoe_draft *draft, zoe_error *error);

#endif

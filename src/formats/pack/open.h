/* Uses a version 1 pack in place, in flash or any other memory that never changes. Opening builds
 * only the small tables of a zoe_model, which point into the pack. It needs no heap and no files.
 * docs/pack.md has the layout. */
#ifndef ZOE_FORMATS_PACK_OPEN_H
#define ZOE_FORMATS_PACK_OPEN_H

#include "asset/model.h"
#include "asset/pack/pack_header.h"

/* The bytes that opening takes from its arena. A fixed arena needs zoe_arena_overhead() as well.
 * Returns 0 if the header is invalid; zoe_pack_open then gives the reason. */
size_t zoe_pack_memory_needed(const void *pack, size_t size);

/* Checks every byte. The pack must be aligned to four bytes, and `size` may reach past its end.
 * The model lives as long as both the pack and the arena, and has no mipmaps. NULL on failure. */
zoe_model *zoe_pack_open(const void *pack, size_t size, zoe_arena *arena, zoe_error *error);

#endif

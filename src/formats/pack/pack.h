/* Packs as files: our own format, which holds any technique just as it is played. */
#ifndef ZOE_FORMATS_PACK_PACK_H
#define ZOE_FORMATS_PACK_PACK_H

#include "formats/pack/open.h"
#include "formats/source.h"

/* A model with its own copy of the bytes, which need no alignment, and with mipmaps: bit for bit
 * the model that was written. NULL on failure. */
zoe_model *zoe_pack_load(zoe_bytes bytes, const zoe_allocator *allocator, zoe_error *error);

/* For editing. Building the draft rounds quantised numbers again, so to play, use the above. */
bool zoe_pack_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);

/* Into an empty buffer. The same model always gives the same bytes. */
bool zoe_pack_write(const zoe_model *model, zoe_buffer *out, zoe_error *error);

/* The same bytes as a header for C or C++. "art/hero.h" defines the array `hero_pack`. */
bool zoe_pack_write_c(const zoe_model *model, const char *path, zoe_buffer *out, zoe_error *error);

/* Sets the magic, version, size and checksum to suit the rest, if there is room for them.
 * A fuzzer needs this to get its changes past the checksum. */
void zoe_pack_seal(uint8_t *pack, size_t size);

#endif

/* Packs as files: our own format, which holds any technique just as it is played. */
#ifndef ZOE_FORMATS_PACK_PACK_H
#define ZOE_FORMATS_PACK_PACK_H

#include "formats/pack/open.h"
#include "formats/source.h"

/* Returns exactly the model that was written, or NULL on failure. The model has mipmaps and its own
 * copy of the bytes, so they need no alignment. */
zoe_model *zoe_pack_load(zoe_bytes bytes, const zoe_allocator *allocator, zoe_error *error);

/* Reads a pack for editing. Building the draft rounds quantised numbers again, so use
 * zoe_pack_load to play a pack. */
bool zoe_pack_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);

/* The buffer must be empty. The same model always gives the same bytes. */
bool zoe_pack_write(const zoe_model *model, zoe_buffer *out, zoe_error *error);

/* The same, as version 2. */
bool zoe_pack_write_fixed(const zoe_model *model, zoe_buffer *out, zoe_error *error);

/* Writes a pack as a header for C or C++. "art/hero.h" defines the array `hero_pack`. */
bool zoe_pack_write_c(zoe_bytes pack, zoe_technique technique, const char *path, zoe_buffer *out,
                      zoe_error *error);

/* Sets the magic, size and checksum to match the other bytes, if there is room for them. An unknown
 * version becomes 1. A fuzzer needs this to get its changes past the checksum. */
void zoe_pack_update_header(uint8_t *pack, size_t size);

#endif

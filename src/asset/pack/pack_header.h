/* The header that every version of the pack starts with. This code needs no heap, printf or
 * floating point, so the smallest machines link it too. docs/pack.md has the layout. */
#ifndef ZOE_ASSET_PACK_PACK_HEADER_H
#define ZOE_ASSET_PACK_PACK_HEADER_H

#include <stddef.h>
#include <stdint.h>

/* As in PNG, these bytes reveal a transfer that changed line ends or dropped the top bit. */
#define ZOE_PACK_MAGIC "\x89ZOE\r\n\x1a\n"

/* Version 1 holds a zoe_model, in floating point. Version 2 holds a model in fixed point. */
enum { ZOE_PACK_FLOAT_VERSION = 1, ZOE_PACK_FIXED_VERSION = 2 };

typedef struct zoe_pack_header {
    uint8_t magic[8];
    uint32_t version;
    uint32_t size;     /* of the whole pack */
    uint32_t checksum; /* of all bytes after this header */
} zoe_pack_header;

typedef struct zoe_pack_contents {
    uint32_t version;
    const uint8_t *body; /* the bytes after the header; aligned to 4 */
    uint32_t body_size;  /* a multiple of 4 */
} zoe_pack_contents;

/* Checks only the magic and the size. `size` may reach past the end of the pack. Returns NULL, or
 * a constant message that says what is wrong. The caller must check the version. */
const char *zoe_pack_read_header(const void *pack, size_t size, zoe_pack_contents *contents);

/* The same, and then checks the alignment and the checksum. */
const char *zoe_pack_check(const void *pack, size_t size, zoe_pack_contents *contents);

/* The CRC-32 of zlib and PNG. */
uint32_t zoe_pack_checksum(const void *bytes, size_t size);

#endif

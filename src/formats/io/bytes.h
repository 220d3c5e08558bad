/* Reading and writing little-endian bytes. Failure is sticky on both sides, so that code reads or
 * writes a whole record and checks once. */
#ifndef ZOE_FORMATS_IO_BYTES_H
#define ZOE_FORMATS_IO_BYTES_H

#include "core/arena.h"
#include "core/error.h"

#include <stdint.h>

typedef struct zoe_bytes {
    const uint8_t *data;
    size_t size;
} zoe_bytes;

bool zoe_bytes_start_with(zoe_bytes bytes, const char *prefix);

/* Drops a UTF-8 byte order mark. UTF-16 and UTF-32 are refused by name. */
bool zoe_bytes_as_text(zoe_bytes *bytes, zoe_error *error);

/* The length of the well-formed UTF-8 character at the start of a string, or 0. */
size_t zoe_utf8_next(const char *text, uint32_t *code);

/* ---- Reading. Past the end a cursor gives zeros and sets `failed`. ---- */

typedef struct zoe_cursor {
    zoe_bytes bytes;
    size_t at;
    bool failed;
} zoe_cursor;

void zoe_cursor_seek(zoe_cursor *cursor, uint64_t offset);

/* Steps over `count` records of `size` bytes and returns the first, or NULL if the bytes cannot
 * hold them. Call it before spending memory on a count from a file. They may be unaligned. */
const uint8_t *zoe_cursor_take(zoe_cursor *cursor, uint64_t count, size_t size);

/* The same, as a cursor over only those records; a failed one if they do not fit. */
zoe_cursor zoe_cursor_slice(zoe_cursor *cursor, uint64_t count, size_t size);

/* The same, for records that begin `offset` bytes into `bytes`. Of none, the offset is ignored. */
zoe_cursor zoe_bytes_section(zoe_bytes bytes, uint64_t offset, uint64_t count, size_t size);

uint8_t zoe_cursor_u8(zoe_cursor *cursor);
uint16_t zoe_cursor_u16(zoe_cursor *cursor);
uint32_t zoe_cursor_u32(zoe_cursor *cursor);
float zoe_cursor_float(zoe_cursor *cursor);

/* A field of `size` bytes, up to its first zero. NULL only when the arena runs out. */
char *zoe_cursor_text(zoe_cursor *cursor, size_t size, zoe_arena *arena);

/* ---- Writing. Start with `zoe_buffer out = {arena};`. Out of memory sets `failed`. ---- */

typedef struct zoe_buffer {
    zoe_arena *arena;
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} zoe_buffer;

static inline zoe_bytes zoe_buffer_bytes(const zoe_buffer *buffer)
{
    return (zoe_bytes){buffer->data, buffer->size};
}

/* Makes room for `size` more bytes. An arena keeps every copy that a buffer outgrows, so one that
 * will be large should say so first. False on failure. */
bool zoe_buffer_reserve(zoe_buffer *buffer, size_t size);

/* Adds zeros, and returns them to be filled before the next call; NULL on failure. */
uint8_t *zoe_buffer_extend(zoe_buffer *buffer, size_t size);

void zoe_buffer_add(zoe_buffer *buffer, const void *data, size_t size);
void zoe_buffer_insert(zoe_buffer *buffer, size_t offset, const void *data, size_t size);
void zoe_buffer_u8(zoe_buffer *buffer, uint8_t value);
void zoe_buffer_u16(zoe_buffer *buffer, uint16_t value);
void zoe_buffer_u32(zoe_buffer *buffer, uint32_t value);
void zoe_buffer_float(zoe_buffer *buffer, float value);

/* Replaces four bytes that were added earlier, such as an offset that was not yet known. */
void zoe_buffer_patch_u32(zoe_buffer *buffer, size_t offset, uint32_t value);

/* Adds `filler` until the size is a multiple of `alignment`. */
void zoe_buffer_align(zoe_buffer *buffer, size_t alignment, uint8_t filler);

/* Numbers get a decimal point in any locale. A zero follows the text, outside `size`. */
void zoe_buffer_print(zoe_buffer *buffer, const char *format, ...) ZOE_PRINTF(2);

/* The same, for one string. NULL when out of memory. */
char *zoe_format(zoe_arena *arena, const char *format, ...) ZOE_PRINTF(2);

#endif

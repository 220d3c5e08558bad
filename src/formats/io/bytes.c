#include "formats/io/bytes.h"

#include "core/platform.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool zoe_bytes_start_with(zoe_bytes bytes, const char *prefix)
{
    const size_t length = strlen(prefix);
    return bytes.size >= length && memcmp(bytes.data, prefix, length) == 0;
}

bool zoe_bytes_as_text(zoe_bytes *bytes, zoe_error *error)
{
    /* Without a mark, wide text shows by the zero beside its first, ASCII, character. */
    if (zoe_bytes_start_with(*bytes, "\xff\xfe") || zoe_bytes_start_with(*bytes, "\xfe\xff") ||
        (bytes->size >= 2 && (bytes->data[0] == 0 || bytes->data[1] == 0)))
        return zoe_fail(error, ZOE_UNSUPPORTED, "the text is UTF-16 or UTF-32; save it as UTF-8");
    if (zoe_bytes_start_with(*bytes, "\xef\xbb\xbf"))
        *bytes = (zoe_bytes){bytes->data + 3, bytes->size - 3};
    return true;
}

size_t zoe_utf8_next(const char *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000}; /* for each length */
    *code = (uint8_t)text[0];
    if (*code < 0x80)
        return 1;
    if (*code < 0xc0 || *code >= 0xf8)
        return 0;
    const size_t length = *code < 0xe0 ? 2 : *code < 0xf0 ? 3 : 4;
    *code &= 0x7fu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | ((uint8_t)text[i] & 0x3fu);
    }
    const bool surrogate = *code >= 0xd800 && *code < 0xe000;
    return *code >= least[length] && *code <= 0x10ffff && !surrogate ? length : 0;
}

/* ---- Reading ---- */

void zoe_cursor_seek(zoe_cursor *cursor, uint64_t offset)
{
    if (offset > cursor->bytes.size)
        cursor->failed = true;
    else
        cursor->at = (size_t)offset;
}

const uint8_t *zoe_cursor_take(zoe_cursor *cursor, uint64_t count, size_t size)
{
    size_t wanted;
    if (cursor->failed || !cursor->bytes.data || __builtin_mul_overflow(count, size, &wanted) ||
        wanted > cursor->bytes.size - cursor->at) {
        cursor->failed = true;
        return NULL;
    }
    cursor->at += wanted;
    return cursor->bytes.data + cursor->at - wanted;
}

zoe_cursor zoe_cursor_slice(zoe_cursor *cursor, uint64_t count, size_t size)
{
    const uint8_t *first = zoe_cursor_take(cursor, count, size);
    return first ? (zoe_cursor){{first, (size_t)count * size}} : (zoe_cursor){.failed = true};
}

zoe_cursor zoe_bytes_section(zoe_bytes bytes, uint64_t offset, uint64_t count, size_t size)
{
    zoe_cursor in = {bytes};
    zoe_cursor_seek(&in, count ? offset : 0);
    return zoe_cursor_slice(&in, count, size);
}

static uint32_t read_unsigned(zoe_cursor *cursor, size_t size)
{
    const uint8_t *bytes = zoe_cursor_take(cursor, 1, size);
    uint32_t value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

uint8_t zoe_cursor_u8(zoe_cursor *cursor)
{
    return (uint8_t)read_unsigned(cursor, 1);
}

uint16_t zoe_cursor_u16(zoe_cursor *cursor)
{
    return (uint16_t)read_unsigned(cursor, 2);
}

uint32_t zoe_cursor_u32(zoe_cursor *cursor)
{
    return read_unsigned(cursor, 4);
}

float zoe_cursor_float(zoe_cursor *cursor)
{
    const uint32_t bits = zoe_cursor_u32(cursor);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

char *zoe_cursor_text(zoe_cursor *cursor, size_t size, zoe_arena *arena)
{
    const char *field = (const char *)zoe_cursor_take(cursor, 1, size);
    const size_t length = field ? strnlen(field, size) : 0;
    char *text = ZOE_NEW(arena, char, length + 1);
    return text && field ? memcpy(text, field, length) : text;
}

/* ---- Writing ---- */

/* There is always room for a zero after the last byte. */
bool zoe_buffer_reserve(zoe_buffer *buffer, size_t size)
{
    if (!buffer->failed && (!buffer->data || size >= buffer->capacity - buffer->size)) {
        const size_t capacity = 2 * buffer->size + size + 1;
        uint8_t *larger = size < SIZE_MAX / 4 ? ZOE_TAKE(buffer->arena, uint8_t, capacity) : NULL;
        if (!larger) {
            buffer->failed = true;
            return false;
        }
        buffer->data = buffer->data ? memcpy(larger, buffer->data, buffer->size) : larger;
        buffer->capacity = capacity;
    }
    return !buffer->failed;
}

uint8_t *zoe_buffer_extend(zoe_buffer *buffer, size_t size)
{
    if (!zoe_buffer_reserve(buffer, size))
        return NULL;
    buffer->size += size;
    return memset(buffer->data + buffer->size - size, 0, size + 1);
}

void zoe_buffer_add(zoe_buffer *buffer, const void *data, size_t size)
{
    uint8_t *room = zoe_buffer_extend(buffer, size);
    if (room && size)
        memcpy(room, data, size);
}

void zoe_buffer_insert(zoe_buffer *buffer, size_t offset, const void *data, size_t size)
{
    const size_t after = buffer->size - offset;
    if (!zoe_buffer_extend(buffer, size))
        return;
    memmove(buffer->data + offset + size, buffer->data + offset, after);
    memcpy(buffer->data + offset, data, size);
}

static void write_unsigned(uint8_t *bytes, size_t size, uint32_t value)
{
    for (size_t i = 0; bytes && i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

void zoe_buffer_u8(zoe_buffer *buffer, uint8_t value)
{
    write_unsigned(zoe_buffer_extend(buffer, 1), 1, value);
}

void zoe_buffer_u16(zoe_buffer *buffer, uint16_t value)
{
    write_unsigned(zoe_buffer_extend(buffer, 2), 2, value);
}

void zoe_buffer_u32(zoe_buffer *buffer, uint32_t value)
{
    write_unsigned(zoe_buffer_extend(buffer, 4), 4, value);
}

void zoe_buffer_float(zoe_buffer *buffer, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    zoe_buffer_u32(buffer, bits);
}

void zoe_buffer_patch_u32(zoe_buffer *buffer, size_t offset, uint32_t value)
{
    if (!buffer->failed)
        write_unsigned(buffer->data + offset, 4, value);
}

void zoe_buffer_align(zoe_buffer *buffer, size_t alignment, uint8_t filler)
{
    while (!buffer->failed && buffer->size % alignment)
        zoe_buffer_u8(buffer, filler);
}

static void print_list(zoe_buffer *buffer, const char *format, va_list arguments)
{
    zoe_os_saved locale;
    const bool entered = zoe_os_enter_c_locale(&locale);
    buffer->failed |= !entered;
    va_list again;
    va_copy(again, arguments);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    char *room = (char *)zoe_buffer_extend(buffer, length);
    if (room)
        vsnprintf(room, length + 1, format, again);
    va_end(again);
    zoe_os_leave_c_locale(&locale);
}

void zoe_buffer_print(zoe_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_list(buffer, format, arguments);
    va_end(arguments);
}

char *zoe_format(zoe_arena *arena, const char *format, ...)
{
    zoe_buffer text = {arena};
    va_list arguments;
    va_start(arguments, format);
    print_list(&text, format, arguments);
    va_end(arguments);
    return text.failed ? NULL : (char *)text.data;
}

/* Writing a pack, as bytes or as a C array. asset/pack/stored.c gives the pieces. */
#include "formats/pack/pack.h"

#include "asset/fixed/codec.h"
#include "asset/pack/stored.h"
#include "formats/io/path.h"

#include <string.h>

enum { BYTES_PER_LINE = 16 };

void zoe_pack_update_header(uint8_t *pack, size_t size)
{
    zoe_pack_header header;
    if (size < sizeof header)
        return;
    memcpy(&header, pack, sizeof header);
    if (header.version != ZOE_PACK_FIXED_VERSION)
        header.version = ZOE_PACK_FLOAT_VERSION;
    header.size = (uint32_t)size;
    memcpy(header.magic, ZOE_PACK_MAGIC, sizeof header.magic);
    header.checksum = zoe_pack_checksum(pack + sizeof header, size - sizeof header);
    memcpy(pack, &header, sizeof header);
}

/* The buffer is already zeroed, so the padding needs no writing. */
static void put_piece(void *user, const void *piece, size_t bytes)
{
    uint8_t **next = user;
    if (bytes)
        memcpy(*next, piece, bytes);
    *next += zoe_stored_size(bytes);
}

bool zoe_pack_write(const zoe_model *model, zoe_buffer *out, zoe_error *error)
{
    zoe_store measure = {0};
    zoe_model_store(model, &measure);
    size_t size = 0;
    for (int purpose = 0; purpose < ZOE_PURPOSE_COUNT; purpose++)
        size += measure.bytes[purpose];
    if (size > ZOE_MAX_FILE_BYTES)
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "the pack would be larger than the limit of %u MB; bake fewer clips",
                        ZOE_MAX_FILE_BYTES >> 20);
    uint8_t *pack = zoe_buffer_extend(out, size), *next = pack;
    if (!pack)
        return zoe_fail_memory(error);
    zoe_model_store(model, &(zoe_store){put_piece, (void *)&next});
    zoe_pack_update_header(pack, size);
    return true;
}

bool zoe_pack_write_fixed(const zoe_model *model, zoe_buffer *out, zoe_error *error)
{
    const zoe_fixed_model *pack = zoe_fixed_encode(model, out->arena, error);
    if (!pack)
        return false;
    zoe_buffer_add(out, pack, pack->header.size);
    return !out->failed || zoe_fail_memory(error);
}

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* Only the ASCII letters and digits of the file's name are used. The suffix keeps the result from
 * being a keyword. NULL when out of memory. */
static const char *identifier_for(const char *path, zoe_arena *arena)
{
    zoe_buffer name = {arena};
    bool gap = false;
    for (const char *c = zoe_path_name(path), *end = zoe_path_extension(path); *c && c != end;
         c++) {
        if (!is_letter(*c) && !(*c >= '0' && *c <= '9')) {
            gap = name.size > 0;
            continue;
        }
        const bool leading_digit = name.size == 0 && !is_letter(*c);
        zoe_buffer_print(&name, "%s%c", leading_digit ? "model_" : gap ? "_" : "", *c);
        gap = false;
    }
    zoe_buffer_print(&name, "%s_pack", name.size ? "" : "model");
    return name.failed ? NULL : (const char *)name.data;
}

static void print_bytes(zoe_buffer *out, zoe_bytes bytes)
{
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < bytes.size; i++) {
        const char item[] = {' ', '0', 'x', digits[bytes.data[i] >> 4], digits[bytes.data[i] & 15],
                             ','};
        if (i % BYTES_PER_LINE == 0)
            zoe_buffer_add(out, "\n   ", 4);
        zoe_buffer_add(out, item, sizeof item);
    }
}

bool zoe_pack_write_c(zoe_bytes pack, zoe_technique technique, const char *path, zoe_buffer *out,
                      zoe_error *error)
{
    const char *name = identifier_for(path, out->arena);
    if (!name)
        return zoe_fail_memory(error);
    zoe_buffer_reserve(out, pack.size * sizeof " 0x00,"); /* the terminator covers line ends */
    zoe_buffer_print(out,
                     "/* A Zoetrope pack (%s), to be used in place. Include it in one file.\n"
                     " * Made by \"zoetrope bake\": bake it again rather than edit it. */\n"
                     "#ifndef %s_included\n#define %s_included\n\n#include <stdalign.h>\n\n"
                     "alignas(%u) static const unsigned char %s[%zu] = {",
                     zoe_technique_name(technique), name, name, ZOE_STORED_ALIGNMENT, name,
                     pack.size);
    print_bytes(out, pack);
    zoe_buffer_print(out, "\n};\n\n#endif\n");
    return !out->failed || zoe_fail_memory(error);
}

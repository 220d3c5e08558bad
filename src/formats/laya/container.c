#include "formats/laya/container.h"

#include <string.h>

bool zoe_laya_version(const char *version, const char *const *known, uint32_t *which,
                      zoe_error *error)
{
    for (*which = 0; known[*which]; ++*which)
        if (strcmp(version, known[*which]) == 0)
            return true;
    if (strncmp(version, "LAYA", 4) != 0)
        return zoe_fail(error, ZOE_BAD_INPUT, "it lacks a LayaAir version, such as %s", known[0]);
    return zoe_fail(error, ZOE_UNSUPPORTED,
                    "%.40s is not supported; export it again with the LayaAir 2.x plug-in",
                    version);
}

static const char *read_text(zoe_cursor *in, zoe_arena *arena)
{
    const uint16_t length = zoe_cursor_u16(in);
    return zoe_cursor_text(in, length, arena);
}

bool zoe_laya_open(const zoe_source *source, const char *const *known, zoe_laya_file *file,
                   zoe_error *error)
{
    *file = (zoe_laya_file){{source->bytes}};
    const char *version = read_text(&file->in, source->scratch);
    if (!version)
        return zoe_fail_memory(error);
    if (!zoe_laya_version(version, known, &file->version, error))
        return false;
    file->base = zoe_cursor_u32(&file->in);
    zoe_cursor_u32(&file->in); /* a size that exporters get wrong */
    file->block_count = zoe_cursor_u16(&file->in);
    file->blocks = zoe_cursor_slice(&file->in, file->block_count, 8);

    zoe_cursor strings = {source->bytes};
    zoe_cursor_seek(&strings, file->base + zoe_cursor_u32(&file->in));
    file->string_count = zoe_cursor_u16(&file->in);
    file->strings = ZOE_NEW(source->scratch, const char *, file->string_count);
    for (uint32_t i = 0; file->strings && !strings.failed && i < file->string_count; i++)
        file->strings[i] = read_text(&strings, source->scratch);
    if (source->scratch->failed)
        return zoe_fail_memory(error);
    return (!file->in.failed && !strings.failed) || zoe_laya_fail_short(error);
}

const char *zoe_laya_string(zoe_laya_file *file)
{
    const uint16_t number = zoe_cursor_u16(&file->in);
    file->in.failed |= number >= file->string_count;
    return file->in.failed ? "" : file->strings[number];
}

float zoe_laya_number(zoe_cursor *in, bool compressed)
{
    if (!compressed)
        return zoe_cursor_float(in);
    const uint32_t half = zoe_cursor_u16(in), exponent = half >> 10 & 31, fraction = half & 1023;
    const float size = exponent == 31 ? (fraction ? NAN : INFINITY)
                       : exponent == 0
                           ? (float)fraction * 0x1p-24f
                           : (float)(1024 + fraction) * (float)(1u << exponent) * 0x1p-25f;
    return half >> 15 ? -size : size;
}

zoe_quat zoe_laya_rotation(const float degrees[3])
{
    static const zoe_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    zoe_quat turns[3];
    for (int i = 0; i < 3; i++)
        turns[i] = zoe_quat_from_axis(axes[i], fmodf(degrees[i], 720) * ZOE_DEGREE);
    return zoe_quat_mul(turns[1], zoe_quat_mul(turns[0], turns[2]));
}

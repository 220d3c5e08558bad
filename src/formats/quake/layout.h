/* The records of MD2 and MD3, as the readers and the writers both know them. A header is a run of
 * 32-bit words, read and written whole. Each `_at` is a number of bytes from the header's magic. */
#ifndef ZOE_FORMATS_QUAKE_LAYOUT_H
#define ZOE_FORMATS_QUAKE_LAYOUT_H

#include "formats/io/bytes.h"

#include <string.h>

enum { QUAKE_NAME_BYTES = 64, QUAKE_FRAME_NAME_BYTES = 16 };

/* ---- MD2 ---- */

typedef struct md2_header {
    char magic[4];
    uint32_t version, skin_width, skin_height, frame_bytes;
    uint32_t skin_count, place_count, texel_count, triangle_count, command_words, frame_count;
    uint32_t skins_at, texels_at, triangles_at, frames_at, commands_at, end_at;
} md2_header;

enum {
    MD2_VERSION = 8,
    MD2_TEXEL_BYTES = 4,         /* column and row */
    MD2_TRIANGLE_BYTES = 12,     /* three places, then three texels */
    MD2_FRAME_HEADER_BYTES = 40, /* the grid's step and origin, and a name */
    MD2_PLACE_BYTES = 4,         /* steps along three axes, and a normal's number */
};

/* ---- MD3 ---- */

typedef struct md3_header {
    char magic[4];
    uint32_t version;
    char name[QUAKE_NAME_BYTES];
    uint32_t flags, frame_count, tag_count, surface_count, skin_count;
    uint32_t frames_at, tags_at, surfaces_at, end_at;
} md3_header;

typedef struct md3_surface_header {
    char magic[4], name[QUAKE_NAME_BYTES];
    uint32_t flags, frame_count, shader_count, vertex_count, triangle_count;
    uint32_t triangles_at, shaders_at, uvs_at, vertices_at, end_at;
} md3_surface_header;

enum {
    MD3_VERSION = 15,
    MD3_STEPS_PER_UNIT = 64,
    MD3_FRAME_BYTES = 56,    /* a box, a sphere and a name */
    MD3_TAG_BYTES = 112,     /* a name, an origin and three axes */
    MD3_SHADER_BYTES = 68,   /* a name, and a number that the game fills in */
    MD3_TRIANGLE_BYTES = 12, /* three vertices' numbers */
    MD3_UV_BYTES = 8,
    MD3_VERTEX_BYTES = 8, /* steps along three axes, and a normal's two angles */
};

/* False if the bytes are too few. Like our colours, this takes the machine to be little-endian. */
static inline bool zoe_quake_read_header(zoe_bytes bytes, void *header, size_t size)
{
    if (bytes.size < size)
        return false;
    memcpy(header, bytes.data, size);
    return true;
}

#endif

/* Pack version 2: a model in integers, laid out so that a small machine plays it straight from
 * flash. All numbers are little-endian. An offset counts bytes from the start of the pack and is a
 * multiple of 4; an offset of 0 means that there is no such array. A name is the offset of UTF-8
 * text that ends with a zero. This layout is released: to change it, add a version. */
#ifndef ZOE_ASSET_FIXED_LAYOUT_H
#define ZOE_ASSET_FIXED_LAYOUT_H

#include "asset/pack/pack_header.h"
#include "core/fixed.h"

#include <stdbool.h>

#define ZOE_FIXED_NONE 0xffffu /* as a node or a texture */

enum {
    ZOE_FIXED_MAX_COUNT = 65535, /* of most things, and of one part's vertices and triangles */
    ZOE_FIXED_MAX_FRAMES = 32767,
    ZOE_FIXED_MAX_BONES = 256, /* of one part */
    ZOE_FIXED_POSITION_RANGE =
        8192, /* the encoder keeps positions within this, to leave room for sums */
    ZOE_FIXED_MAX_POSITION_BITS = 24,
    ZOE_FIXED_MAX_UNIT_BITS = 40,
    ZOE_FIXED_MAX_TEXTURE_SIDE = 8192,
    ZOE_FIXED_UV_BITS = 12,    /* fraction bits of a texture coordinate */
    ZOE_FIXED_NORMAL_BITS = 6, /* of a normal */
    ZOE_FIXED_WEIGHT_BITS = 7, /* of a skin weight */
    ZOE_FIXED_TEXEL_BITS = 12  /* that a sprite's texel size has beyond those of a position */
};

typedef struct zoe_fixed_array {
    uint32_t offset, count;
} zoe_fixed_array;

/* A node's ten 16.16 numbers are its translation, its quaternion (xyzw) and its scale. */
enum {
    ZOE_FIXED_TRANSLATION = 0,
    ZOE_FIXED_ROTATION = 3,
    ZOE_FIXED_SCALE = 7,
    ZOE_FIXED_POSE = 10
};

/* Files often scale a skeleton by 0.01 and its mesh by 100, which 16.16 numbers hold badly. So
 * each node's own space is stored 2^unit_bits times larger, which brings its scale near to 1. */
typedef struct zoe_fixed_node {
    uint32_t name;
    uint16_t parent; /* earlier in the list, or ZOE_FIXED_NONE */
    int8_t unit_bits;
    uint8_t locator;
    int32_t rest[ZOE_FIXED_POSE];
} zoe_fixed_node;

typedef struct zoe_fixed_weight {
    uint32_t name;
    int32_t rest; /* 16.16 */
} zoe_fixed_weight;

/* The properties of a model are numbered: the translation, rotation and scale of each node, then
 * each morph weight, and last the number of the frame. */
typedef struct zoe_fixed_channel {
    uint32_t property;
    uint16_t key_count;
    uint8_t value_shift; /* a value times 2^value_shift is 16.16; a frame number is not shifted */
    uint8_t stepped;
    uint32_t times;  /* uint16_t[key_count], never descending */
    uint32_t values; /* int16_t[key_count][components] */
} zoe_fixed_channel;

typedef struct zoe_fixed_clip {
    uint32_t name, duration_ms;
    uint16_t time_shift; /* key times count units of 2^time_shift milliseconds */
    uint16_t once;
    zoe_fixed_array channels; /* by rising property */
} zoe_fixed_clip;

/* RGB565 with green moved to the upper half. Each channel then has five free bits above it, so
 * one multiplication lights all three. */
#define ZOE_SPREAD_MASK 0x07e0f81fu
#define ZOE_SPREAD_TRANSPARENT 0x80000000u

ZOE_FIXED_INLINE uint32_t zoe_spread(uint32_t rgb565)
{
    return (rgb565 | rgb565 << 16) & ZOE_SPREAD_MASK;
}

ZOE_FIXED_INLINE uint32_t zoe_unspread(uint32_t spread)
{
    return (uint16_t)(spread | spread >> 16);
}

#define ZOE_COLOR_KEY 0xf81fu /* magenta is the transparent texel of an RGB565 texture */

/* Rows have no gaps. Of two 4-bit texels, the first is in the low bits. A mesh's texture repeats,
 * and its sides are powers of two, from 2. */
typedef struct zoe_fixed_texture {
    uint16_t width, height;
    uint32_t bits; /* 4 or 8 with a palette, or 16 for RGB565 */
    uint32_t texels;
    uint32_t palette; /* 2^bits spread colours, as uint32_t; a sprite's first is transparent */
} zoe_fixed_texture;

/* A base mesh, a frame or a morph target. Vertices outside its range have only zeros. A part's
 * first shape has 16 bits. */
typedef struct zoe_fixed_shape {
    uint16_t first, count;
    uint32_t bits; /* 16: positions are int16_t[3]. 8: uint8_t[3], for low + n * step / 256. */
    uint32_t positions;
    uint32_t normals; /* int8_t[3]; a morph target may have none */
    int16_t low[3];
    uint16_t step[3];
} zoe_fixed_shape;

typedef struct zoe_fixed_bone {
    uint32_t node; /* or ZOE_FIXED_NONE for model space */
    zoe_fixed_affine node_from_mesh;
} zoe_fixed_bone;

/* A vertex has as many of these as make a whole weight, the heaviest first. */
typedef struct zoe_fixed_influence {
    uint8_t bone, weight;
} zoe_fixed_influence;

enum { ZOE_FIXED_DOUBLE_SIDED = 1, ZOE_FIXED_UNLIT = 2, ZOE_FIXED_CUT_OUT = 4 };

typedef struct zoe_fixed_part {
    uint32_t name;
    uint16_t vertex_count, triangle_count;
    uint16_t flags;
    uint16_t texture;      /* or ZOE_FIXED_NONE */
    uint16_t color;        /* RGB565, if it has no texture and no vertex colours */
    uint16_t first_weight; /* shape s after the base follows morph weight first_weight + s - 1 */
    uint32_t indices;      /* uint16_t[3], counter-clockwise */
    uint32_t uvs;          /* uint16_t[2], if it has a texture */
    uint32_t colors;       /* optional RGB565, if it has none */
    uint32_t influences;   /* without them, every vertex follows the first bone */
    zoe_fixed_array bones;
    zoe_fixed_array shapes; /* the frames; or the base and then the morph targets */
} zoe_fixed_part;

/* See zoe_cell. */
typedef struct zoe_fixed_cell {
    uint16_t x, y, width, height;
    int16_t left, top;
    uint16_t texture, mirrored;
} zoe_fixed_cell;

typedef struct zoe_fixed_model {
    zoe_pack_header header;
    uint8_t technique; /* a zoe_technique */
    uint8_t stepped;
    uint16_t position_bits;  /* the fraction bits of a vertex position */
    int32_t low[3], high[3]; /* the box around the rest pose, in 16.16 */
    uint32_t frame_count;    /* 0 unless the technique plays frames */
    zoe_fixed_array nodes, weights, clips, textures, parts;
    zoe_fixed_array cells; /* [frame][direction]. This and the rest are for sprites. */
    uint16_t direction_count;
    uint16_t yaw;  /* of direction 0; a whole turn is 65536 */
    uint32_t node; /* that carries the sprite, or ZOE_FIXED_NONE */
    int32_t anchor[3];
    int32_t texel_size;
} zoe_fixed_model;

#define ZOE_FIXED_AT(model, type, offset)                                                          \
    ((const type *)(const void *)((const char *)(model) + (offset)))
#define ZOE_FIXED_ITEMS(model, type, array) ZOE_FIXED_AT(model, type, (array).offset)

static inline uint32_t zoe_fixed_weight_property(const zoe_fixed_model *model, uint32_t weight)
{
    return 3 * model->nodes.count + weight;
}

static inline uint32_t zoe_fixed_frame_property(const zoe_fixed_model *model)
{
    return zoe_fixed_weight_property(model, model->weights.count);
}

static inline uint32_t zoe_fixed_components(const zoe_fixed_model *model, uint32_t property)
{
    return property >= zoe_fixed_weight_property(model, 0) ? 1 : property % 3 == 1 ? 4 : 3;
}

/* Returns an index into the palette, or RGB565. */
ZOE_FIXED_INLINE uint32_t zoe_fixed_raw_texel(const void *texels, uint32_t bits, uint32_t index)
{
    if (bits == 4)
        return (uint32_t)((const uint8_t *)texels)[index / 2] >> index % 2 * 4 & 15u;
    return bits == 8 ? ((const uint8_t *)texels)[index] : ((const uint16_t *)texels)[index];
}

/* Returns a texel as a spread colour, which may be ZOE_SPREAD_TRANSPARENT. */
ZOE_FIXED_INLINE uint32_t zoe_fixed_texel(const void *texels, const uint32_t *palette,
                                          uint32_t bits, uint32_t index)
{
    const uint32_t texel = zoe_fixed_raw_texel(texels, bits, index);
    return bits < 16                ? palette[texel]
           : texel == ZOE_COLOR_KEY ? ZOE_SPREAD_TRANSPARENT
                                    : zoe_spread(texel);
}

/* Checks every offset, count and index, so that the code that plays a pack checks nothing.
 * Returns NULL, or a constant message. */
const char *zoe_fixed_check(const void *pack, size_t size);

#endif

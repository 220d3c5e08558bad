/* A model as a pack stores it: a sequence of pieces (records and arrays), each padded to four
 * bytes, with no pointers and no offsets. docs/pack.md has the layout, which never changes. This
 * file is in `asset` because two layers need it. `formats` writes the pieces and `technique` adds
 * up their sizes, so the reported cost of a model is exactly the size of its pack. */
#ifndef ZOE_ASSET_PACK_STORED_H
#define ZOE_ASSET_PACK_STORED_H

#include "asset/model.h"

#define ZOE_STORED_ALIGNMENT 4u
#define ZOE_STORED_HEADER_BYTES 20u /* see asset/pack/pack_header.h */

/* Records hold no enum and no bool, whose sizes vary between compilers. */
typedef struct zoe_stored_model {
    uint16_t technique, flags;
    uint32_t image_count, material_count, mesh_count, part_count;
    uint32_t node_count, skin_count, weight_count, clip_count, frame_count;
} zoe_stored_model;

typedef struct zoe_stored_image {
    uint32_t width, height, flags;
} zoe_stored_image;

typedef struct zoe_stored_material {
    zoe_color color;
    uint32_t image;
    uint8_t wrap_u, wrap_v, blend, cutoff;
    uint32_t flags;
} zoe_stored_material;

typedef struct zoe_stored_mesh {
    uint32_t vertex_count, triangle_count, material;
    uint32_t frame_count, target_count, joint_count;
    uint8_t bits[4]; /* of positions, normals, position deltas and normal deltas */
    uint32_t flags;
} zoe_stored_mesh;

typedef struct zoe_stored_node {
    uint32_t parent;
    zoe_transform rest;
    uint32_t flags;
} zoe_stored_node;

typedef struct zoe_stored_clip {
    float duration_seconds;
    uint32_t track_count, target_count, time_count, float_count, quantised_count, frame_key_count;
} zoe_stored_clip;

typedef struct zoe_stored_atlas {
    uint32_t direction_count;
    zoe_vec3 anchor;
    float texel_size;
} zoe_stored_atlas;

/* Optional data follows the model in blocks. A reader skips the tags that it does not know. */
typedef struct zoe_stored_block {
    uint32_t tag, size;
} zoe_stored_block;

#define ZOE_BLOCK_YAW 0x20574159u  /* "YAW ": a float, zoe_atlas.yaw_degrees */
#define ZOE_BLOCK_ONCE 0x45434e4fu /* "ONCE": a uint32_t for each clip, 1 if it does not loop */

enum {
    ZOE_MODEL_STEPPED = 1,
    ZOE_IMAGE_INDEXED = 1,
    ZOE_MATERIAL_DOUBLE_SIDED = 1,
    ZOE_MATERIAL_UNLIT = 2,
    ZOE_MATERIAL_PIXELATED = 4,
    ZOE_MESH_WIDE_INDICES = 1,
    ZOE_MESH_UVS = 2,
    ZOE_MESH_COLORS = 4,
    ZOE_MESH_NORMAL_DELTAS = 8,
    ZOE_NODE_LOCATOR = 1,
};

/* The categories in which zoe_cost counts the pieces. */
typedef enum zoe_purpose {
    ZOE_FOR_GEOMETRY,
    ZOE_FOR_RIG,
    ZOE_FOR_ANIMATION,
    ZOE_FOR_TEXTURES,
    ZOE_PURPOSE_COUNT
} zoe_purpose;

typedef struct zoe_store {
    /* Optional. It is called for each piece in order, without the padding. */
    void (*put)(void *user, const void *piece, size_t bytes);
    void *user;
    size_t bytes[ZOE_PURPOSE_COUNT]; /* running totals, padding included */
} zoe_store;

static inline size_t zoe_stored_size(size_t bytes)
{
    return (bytes + ZOE_STORED_ALIGNMENT - 1) & ~(size_t)(ZOE_STORED_ALIGNMENT - 1);
}

/* Visits every piece of the pack. The first is a header of zeros. */
void zoe_model_store(const zoe_model *model, zoe_store *store);

#endif

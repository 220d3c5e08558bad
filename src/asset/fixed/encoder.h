/* The steps of zoe_fixed_encode(). Private to this folder. */
#ifndef ZOE_ASSET_FIXED_ENCODER_H
#define ZOE_ASSET_FIXED_ENCODER_H

#include "asset/fixed/codec.h"

typedef struct zoe_fixed_piece {
    const void *bytes;
    size_t size;
    uint64_t hash;
    uint32_t offset;
} zoe_fixed_piece;

typedef struct zoe_encoder {
    zoe_draft draft; /* its arena holds all temporary arrays */
    zoe_error *error;
    zoe_fixed_model header;
    zoe_fixed_piece *pieces;
    size_t piece_count;
    uint64_t size;
    zoe_affine *model_from_node; /* at rest */
    int32_t *unit_bits;          /* of each node */
    bool overflowed;             /* some number did not fit */
} zoe_encoder;

/* Adds bytes to the pack and returns their offset. Equal arrays are stored once. The bytes must
 * stay unchanged until the end. Failures show in the arena. */
uint32_t zoe_encoder_add(zoe_encoder *e, const void *bytes, size_t size);
uint32_t zoe_encoder_add_name(zoe_encoder *e, const char *name);

/* Rounds value * 2^bits. */
int32_t zoe_encoder_round(zoe_encoder *e, float value, int32_t bits);

/* The power of two by which a stored translation, rotation or scale differs from the model's. */
int32_t zoe_encoder_path_bits(const zoe_encoder *e, uint32_t node, zoe_path path);

/* The power of two that is nearest to the scale of a matrix, or `fallback` if it has none. */
int32_t zoe_scale_bits(zoe_affine m, int32_t fallback);

uint16_t zoe_rgb565(zoe_color color);

/* `material` gives the colour, the cut-out and the wrapping. With `repeats`, the sides become
 * powers of two. `cuts_out` tells whether any texel is transparent. */
zoe_fixed_texture zoe_encode_texture(zoe_encoder *e, const zoe_image *image,
                                     const zoe_material *material, bool repeats, bool *cuts_out);

typedef struct zoe_texture_use {
    uint32_t material;
    zoe_color tint;
    bool cuts_out;
} zoe_texture_use;

/* The textures made so far. Both arrays have room for one for each part. */
typedef struct zoe_surface_encoder {
    zoe_fixed_texture *textures;
    zoe_texture_use *uses;
    uint32_t count;
    bool blends, tints; /* what the pack could not keep */
} zoe_surface_encoder;

/* Sets a part's flags, and its colours or its texture. */
bool zoe_encode_surface(zoe_encoder *e, zoe_surface_encoder *surfaces, const zoe_draft_mesh *mesh,
                        zoe_fixed_part *part);

/* Each of these fills its arrays of the header. */
bool zoe_encode_parts(zoe_encoder *e, zoe_box *rest_box);
bool zoe_encode_clips(zoe_encoder *e);

#endif

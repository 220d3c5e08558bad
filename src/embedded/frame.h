/* A prepared frame, and what a back end needs to add an actor to it. Private to the library. */
#ifndef ZOE_EMBEDDED_FRAME_H
#define ZOE_EMBEDDED_FRAME_H

#include "embedded/pose.h"
#include "raster/scanline/scanline.h"

/* This lies at the start of the caller's block. */
typedef struct zoe_embedded_block {
    uint32_t ready;
    uint32_t format, flags;
    const uint8_t *color_map;
    zoe_scanline_frame frame;
} zoe_embedded_block;

/* One actor as the camera sees it. View space is scaled here by a power of two, so that the
 * actor's own scale is near to 1. */
typedef struct zoe_fixed_view {
    const zoe_embedded_scene *scene;
    zoe_fixed_mix mix;
    zoe_fixed_affine view_from_model;
    int32_t light[3];           /* toward the lamp, in view space */
    int32_t focal[2], shift[2]; /* 16.16, in guard bands; y is negative, since rows run downward */
    int32_t clip_bits; /* a 16.16 length in view space, times 2^clip_bits, is one in clip space */
    zoe_projection projection;
} zoe_fixed_view;

/* Where a back end puts its results. */
typedef struct zoe_embedded_output {
    zoe_scanline_frame *frame;
    zoe_screen_vertex *vertices; /* the next free one */
    void *scratch;
    uint32_t flags; /* the scene's, for its batches */
} zoe_embedded_output;

/* What one model needs in the block. */
typedef struct zoe_embedded_needs {
    size_t batches, vertices, items, scratch_bytes;
} zoe_embedded_needs;

typedef struct zoe_fixed_deformer zoe_fixed_deformer;

struct zoe_embedded_technique {
    uint8_t number; /* a zoe_technique */
    zoe_embedded_needs (*needs)(const zoe_fixed_model *model);
    void (*emit)(const zoe_fixed_view *view, const zoe_fixed_deformer *deformer,
                 zoe_embedded_output *out);
    const zoe_fixed_deformer *deformer;
};

/* Returns false if the actor is too far away for its position to be held. */
bool zoe_embedded_view(const zoe_embedded_scene *scene, const zoe_embedded_actor *actor,
                       zoe_fixed_view *view);

/* Returns NULL for an unknown technique. A program that calls this links all of them. */
const zoe_embedded_technique *zoe_embedded_technique_of(const zoe_fixed_model *pack);

zoe_scanline_texture zoe_embedded_texture(const zoe_fixed_model *model, uint32_t texture);

static inline uint32_t zoe_rgb565_of(uint32_t rgb)
{
    return (rgb >> 8 & 0xf800) | (rgb >> 5 & 0x07e0) | (rgb >> 3 & 0x001f);
}

#define ZOE_BLOCK_READY 0x7a6f6532u

#endif

/* The interface between animation and drawing. A back end turns a mix into geometry. It never
 * draws, and it is the only playback code that knows its technique. */
#ifndef ZOE_TECHNIQUE_BACKEND_H
#define ZOE_TECHNIQUE_BACKEND_H

#include "anim/mix.h"
#include "asset/batch.h"

/* Bytes needed to play a model, by kind. */
typedef struct zoe_cost {
    size_t geometry;  /* vertices, triangles and skin weights; a sprite atlas's cells */
    size_t rig;       /* nodes and inverse bind matrices */
    size_t animation; /* keys, frames and morph targets; a sprite atlas's texels */
    size_t textures;  /* the source's own, which every mesh technique shares */
} zoe_cost;

static inline size_t zoe_cost_bytes(zoe_cost cost)
{
    return cost.geometry + cost.rig + cost.animation;
}

/* How a sprite turns toward the camera. */
typedef enum zoe_facing { ZOE_FACING_SCREEN, ZOE_FACING_UPRIGHT, ZOE_FACING_FIXED } zoe_facing;

typedef struct zoe_view {
    zoe_simd simd;
    zoe_vec3 eye; /* in model space */
    zoe_facing facing;
} zoe_view;

typedef struct zoe_backend {
    zoe_technique technique;
    uint32_t capabilities; /* zoe_capability bits */

    /* Returns the number of bytes of state that one actor needs. The state has arena alignment. */
    size_t (*state_size)(const zoe_model *model);

    /* Overwrites the state with the pose, and returns a bounding box in model space. */
    zoe_box (*pose)(const zoe_model *model, const zoe_mix *mix, zoe_simd simd, void *state);

    /* One batch for each part, in order, or one for a sprite. False when the arena runs out. */
    bool (*emit)(const zoe_model *model, const void *state, const zoe_view *view, zoe_arena *arena,
                 zoe_geometry *geometry);

    /* Returns the largest number of bytes that one emit takes from its arena. */
    size_t (*emit_size)(const zoe_model *model);

    /* Returns model_from_node in the current pose. */
    zoe_affine (*locator)(const zoe_model *model, const void *state, uint32_t node);

    zoe_cost (*cost)(const zoe_model *model);
} zoe_backend;

/* A program that refers to one of these directly links only that technique. */
extern const zoe_backend zoe_sprite_backend, zoe_rigid_backend, zoe_vertex_backend,
    zoe_morph_backend, zoe_skinned_backend;

const zoe_backend *zoe_backend_for(zoe_technique technique);

#endif

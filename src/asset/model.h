/* One character, in one technique. A model never changes once built, so any number of actors and
 * threads may share it, and its arrays may lie in flash. Loaders and bakers fill a zoe_draft and
 * build it. Model space is the space of the file's scene, in the file's own units. */
#ifndef ZOE_ASSET_MODEL_H
#define ZOE_ASSET_MODEL_H

#include "asset/clip.h"
#include "asset/limits.h"
#include "asset/mesh.h"
#include "asset/technique.h"
#include "core/error.h"

/* A joint, a rigid part's pivot or a locator. A bake that has no skeleton keeps the locators as
 * parentless nodes with their own tracks (Quake 3's tags), so they work alike in all five. */
typedef struct zoe_node {
    const char *name;
    uint32_t parent;    /* earlier in the list, or ZOE_NONE */
    zoe_transform rest; /* parent_from_node */
    bool locator;       /* moves no vertices; other models attach here */
} zoe_node;

typedef struct zoe_skin {
    uint32_t joint_count;
    const uint32_t *nodes;
    const zoe_affine *joint_from_mesh; /* the inverse bind matrices */
    /* Optional, and in drafts only: each stored matrix's bottom row, less its last number. It is
     * zero in a sound file, and holds the translation of a matrix that was transposed. */
    const zoe_vec3 *bottom_rows;
} zoe_skin;

/* A mesh in its place. A skin moves it if it has one, and its node is then ignored, as in glTF. */
typedef struct zoe_part {
    uint32_t mesh;
    uint32_t node;         /* or ZOE_NONE: mesh space is model space */
    uint32_t skin;         /* or ZOE_NONE */
    uint32_t first_weight; /* morph target t follows the model's weight first_weight + t */
} zoe_part;

typedef struct zoe_morph_weight {
    const char *name;
    float rest;
} zoe_morph_weight;

/* One trimmed picture in a sprite atlas. Several cells may share a rectangle. */
typedef struct zoe_cell {
    uint16_t x, y, width, height; /* texels; an empty cell has no width */
    int16_t left, top;            /* its corner as drawn, in texels right of and below the anchor */
    uint16_t image;
    uint16_t mirrored; /* 1: the rectangle is drawn flipped left to right */
} zoe_cell;

/* Direction d shows the character from d / direction_count of a turn around it: 0 from the front
 * (+Z), a quarter from its left (+X). With eight, d + 1 is Doom's rotation digit. */
typedef struct zoe_atlas {
    uint32_t direction_count;
    const zoe_cell *cells; /* [frame][direction] */
    zoe_vec3 anchor;       /* the steady pivot, in model space */
    float texel_size;      /* in model units */
    float yaw_degrees;     /* direction 0 looks from this far round the character */
    /* Exports read the rest. A pack does not store it. */
    float pitch_degrees; /* of the camera, above the horizon */
    float eye_distance;  /* from the anchor; 0 for an orthographic camera */
    zoe_cell grid;   /* if it has a width: the size of a sheet's equal cells, and their corner */
    bool normal_map; /* the second half of the images holds the normals of the first half */
} zoe_atlas;

typedef struct zoe_model {
    zoe_technique technique;
    uint32_t image_count, material_count, mesh_count, part_count;
    uint32_t node_count, skin_count, weight_count, clip_count;
    uint32_t frame_count; /* sprite and vertex only; frame 0 is also the rest pose */
    bool stepped;         /* per-vertex frames are not interpolated */
    const zoe_image *images;
    const zoe_material *materials;
    const zoe_mesh *meshes;
    const zoe_part *parts;
    const zoe_node *nodes;
    const zoe_skin *skins;
    const zoe_morph_weight *weights;
    const zoe_clip *clips;
    zoe_atlas atlas;
    /* Owned, or NULL. If preparing hid some meshes, this is the model with all of them, the same
     * nodes and clips, and no textures. Pieces that are baked apart are framed by it, to line up.
     */
    struct zoe_model *unhidden;
    const struct zoe_fixed_model *fixed_pack; /* if it was loaded from a pack of version 2 */
    /* No two models of one process share this, unless it is 0. An address may come back as another
     * model, so a cache must use this as its key. */
    uint32_t serial;
    zoe_arena arena; /* holds this struct and whatever it owns */
} zoe_model;

static inline const zoe_technique_traits *zoe_model_traits(const zoe_model *model)
{
    return &zoe_techniques[model->technique];
}

void zoe_model_destroy(zoe_model *model); /* accepts NULL */

/* The first of that name, or ZOE_NONE. Names are never NULL, but may be empty or repeat. */
uint32_t zoe_model_find_clip(const zoe_model *model, const char *name);
uint32_t zoe_model_find_node(const zoe_model *model, const char *name);
uint32_t zoe_model_find_weight(const zoe_model *model, const char *name);

/* Over all parts, so a mesh counts once for each time it is drawn. */
uint32_t zoe_model_vertex_count(const zoe_model *model);
uint32_t zoe_model_triangle_count(const zoe_model *model);

/* How many of its technique's main element the model has; see zoe_technique_traits. */
uint32_t zoe_model_element_count(const zoe_model *model);

/* The one validator. Every model has passed it, so the code that plays one checks nothing.
 * It trusts only that each array is as long as its count says, and that a joint's box holds the
 * vertices that it moves: a wrong one can do no more than cull an actor too early. */
bool zoe_model_validate(const zoe_model *model, zoe_error *error);

#endif

/* A model as it is made and edited: plain arrays of floats, one record for each vertex or key.
 * Loaders, bakers and the art generator fill one and build it; exporters and `doctor` read one.
 * Its arrays come from its arena, or from anywhere that outlives it. Any name may be NULL. */
#ifndef ZOE_ASSET_DRAFT_H
#define ZOE_ASSET_DRAFT_H

#include "asset/model.h"

typedef struct zoe_draft_shapes {
    uint32_t count;
    uint32_t bits;     /* to store them with: 8, 16, or 0 or 32 for floats */
    zoe_vec3 *vectors; /* [shape][vertex] */
    /* Optional: the grid to quantise each shape on. By default, the box around it. */
    const zoe_box *boxes;
} zoe_draft_shapes;

/* See zoe_mesh. Building drops unused vertices and may reorder the rest. */
typedef struct zoe_draft_mesh {
    const char *name;
    uint32_t vertex_count, triangle_count;
    uint32_t material; /* or ZOE_NONE for plain white */
    uint32_t *indices;
    zoe_draft_shapes positions;
    zoe_draft_shapes normals; /* as many as positions; with none, building makes smooth ones */
    zoe_draft_shapes position_deltas, normal_deltas;
    zoe_vec2 *uvs;
    zoe_color *colors;
    /* [vertex][influence]. Building rescales each vertex's weights to add up to 1, and gives a
     * vertex that has none to joint 0. */
    uint32_t influence_count;
    uint16_t *joints;
    float *weights;
    uint32_t *origins;
} zoe_draft_mesh;

typedef struct zoe_channel {
    zoe_path path;
    zoe_interpolation interpolation;
    uint32_t target; /* a node, or a morph weight */
    uint32_t key_count;
    float *times;   /* never descending */
    float *values;  /* [key][zoe_key_size()] */
    bool quantised; /* store 16 bits for each number */
} zoe_channel;

/* Building keeps one key of a constant channel, and none if that is the rest value. */
typedef struct zoe_draft_clip {
    const char *name;
    float duration_seconds; /* building lengthens it to reach the last key or frame key */
    uint32_t channel_count, frame_key_count;
    zoe_channel *channels;
    zoe_frame_key *frame_keys;
    bool once; /* the clip is not meant to loop */
} zoe_draft_clip;

typedef struct zoe_draft {
    zoe_arena arena;
    zoe_technique technique;
    uint32_t image_count, material_count, mesh_count, part_count;
    uint32_t node_count, skin_count, weight_count, clip_count;
    uint32_t frame_count;
    bool stepped;
    bool borrow_images; /* the model points at these texels, which must outlive it */
    zoe_image *images;
    zoe_material *materials;
    zoe_draft_mesh *meshes;
    zoe_part *parts;
    zoe_node *nodes; /* in any order; if parents already come first, building keeps the numbers */
    zoe_skin *skins;
    zoe_morph_weight *weights;
    zoe_draft_clip *clips;
    zoe_atlas atlas;
} zoe_draft;

zoe_draft zoe_draft_create(const zoe_allocator *allocator);
void zoe_draft_destroy(zoe_draft *draft);

/* Checks what a file can get wrong: indices, counts, limits, cycles, numbers that are not finite.
 * Building does this itself; call it before walking a loader's draft in any other way. */
bool zoe_draft_check(const zoe_draft *draft, zoe_error *error);

/* Copies the draft into its playable form, with the draft's allocator. NULL on failure. */
zoe_model *zoe_model_build(const zoe_draft *draft, zoe_error *error);

/* Returns a new value for a model's `serial`. */
uint32_t zoe_model_next_serial(void);

/* The way back, into an empty draft. Names, texels and skins stay the model's. Each vertex's
 * influences come heaviest first. */
bool zoe_draft_from_model(zoe_draft *draft, const zoe_model *model, zoe_error *error);

/* Sets the simplest mesh technique that plays a checked draft. A named node that moves no vertices
 * and only holds things is marked as a locator. */
bool zoe_draft_classify(zoe_draft *draft, zoe_error *error);

/* Normals for every frame and morph target of a mesh whose indices are in range. Flat ones give
 * each triangle its own vertices; smooth ones are shared by vertices at the same place. */
bool zoe_draft_mesh_flat_normals(zoe_draft_mesh *mesh, zoe_arena *arena);
bool zoe_draft_mesh_smooth_normals(zoe_draft_mesh *mesh, zoe_arena *arena);

/* Replaces the vertex arrays by new ones in which vertex i is the old vertex picks[i].
 * The indices are the caller's to renumber. False when out of memory, like the two above. */
bool zoe_draft_mesh_pick_vertices(zoe_draft_mesh *mesh, const uint32_t *picks, uint32_t count,
                                  zoe_arena *arena);

#endif

/* Code shared by the four mesh techniques. Each draws the parts of a model, and they differ only in
 * how they compute the vertices. */
#ifndef ZOE_TECHNIQUE_PARTS_H
#define ZOE_TECHNIQUE_PARTS_H

#include "technique/bounds.h"
#include "technique/cost.h"
#include "technique/kernels.h"
#include "technique/nodes.h"

/* Makes one batch for each part, with the part's node transform and all data except positions and
 * normals. Returns false if the arena runs out. */
bool zoe_parts_begin(const zoe_model *model, const void *state, zoe_arena *arena,
                     zoe_geometry *geometry);

/* Returns the bytes that an emit needs: the batches, and output planes for each part that is
 * quantised or for which `moves` is true. Other parts are drawn straight from the model. */
size_t zoe_parts_emit_size(const zoe_model *model,
                           bool (*moves)(const zoe_model *model, const zoe_part *part));

/* The positions or normals of a batch that is being computed. */
typedef struct zoe_planes {
    const float *now; /* NULL before the first shape */
    float *own;       /* taken from the arena when a step first has to write */
} zoe_planes;

/* One part's vertices, as they go from stored shapes through morphing and skinning. If the arena
 * runs out, the steps after do nothing, and zoe_vertices_finish() says so. */
typedef struct zoe_vertices {
    const zoe_mesh *mesh;
    zoe_simd simd;
    zoe_arena *arena;
    zoe_planes positions, normals;
} zoe_vertices;

/* Adds weighted shapes from a stack of positions and a stack of normals, which may be empty. */
void zoe_vertices_add(zoe_vertices *vertices, const zoe_shapes *positions,
                      const zoe_shapes *normals, const zoe_term *terms, uint32_t term_count);

/* Starts with the mesh's first shape. */
void zoe_vertices_begin(zoe_vertices *vertices, const zoe_mesh *mesh, zoe_simd simd,
                        zoe_arena *arena);

/* Where the next step may write, which may be where the last one did. NULL on failure. */
float *zoe_vertices_output(const zoe_vertices *vertices, zoe_planes *planes);

static inline bool zoe_vertices_finish(const zoe_vertices *vertices, zoe_batch *batch)
{
    batch->triangles.positions = vertices->positions.now;
    batch->triangles.normals = vertices->normals.now;
    return !vertices->arena->failed;
}

/* These are defined in morph.c. The skinned back end also applies morph targets, before skinning.
 * The second function returns a box around the displacements. */
void zoe_morph_apply(const zoe_model *model, const void *state, const zoe_part *part,
                     zoe_vertices *vertices);
zoe_box zoe_morph_reach(const zoe_model *model, const void *state, const zoe_part *part);

#endif

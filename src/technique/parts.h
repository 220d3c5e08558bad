/* What the four mesh techniques share. Each draws a model's parts, and they differ only in where a
 * part's vertices come from. */
#ifndef ZOE_TECHNIQUE_PARTS_H
#define ZOE_TECHNIQUE_PARTS_H

#include "technique/cost.h"
#include "technique/kernels.h"
#include "technique/nodes.h"

/* One batch for each part, placed at its node and complete but for positions and normals.
 * False when the arena runs out. */
bool zoe_parts_begin(const zoe_model *model, const void *state, zoe_arena *arena,
                     zoe_geometry *geometry);

/* What an emit takes: the batches, and planes for the parts that `moves` picks, or that are stored
 * as steps. Floats that nothing moves are drawn from where they lie. */
size_t zoe_parts_emit_size(const zoe_model *model,
                           bool (*moves)(const zoe_model *model, const zoe_part *part));

/* A weighted sum of shapes, as positions or normals are built up. It takes planes from the arena
 * only when it first has to write, and `arena->failed` tells if they were refused. */
typedef struct zoe_shape_sum {
    zoe_simd simd;
    zoe_arena *arena;
    uint32_t vertex_count;
    const float *planes; /* the sum so far; NULL before the first shape */
    float *own;          /* the arena's planes, once taken */
} zoe_shape_sum;

typedef struct zoe_vertex_sums {
    zoe_shape_sum positions, normals;
} zoe_vertex_sums;

/* Empty sums for a mesh; and sums that hold its first shape. */
zoe_vertex_sums zoe_sums_empty(const zoe_mesh *mesh, zoe_simd simd, zoe_arena *arena);
zoe_vertex_sums zoe_sums_base(const zoe_mesh *mesh, zoe_simd simd, zoe_arena *arena);

/* A shape that the stack lacks adds nothing. */
void zoe_sum_add(zoe_shape_sum *sum, const zoe_shapes *shapes, uint32_t shape, float weight);

/* The planes to write the next step into, which may be those that hold the sum. NULL on failure. */
float *zoe_sum_output(zoe_shape_sum *sum);

/* Hands the sums to their batch. False if the arena ran out on the way. */
bool zoe_sums_finish(const zoe_vertex_sums *sums, zoe_batch *batch);

/* sum + weight * box: if vectors lie in boxes, their weighted sum lies in this. */
zoe_box zoe_box_add_scaled(zoe_box sum, zoe_box box, float weight);

/* Grows `bounds` by a box in the part's mesh space. */
void zoe_part_bound(const zoe_part *part, const void *state, zoe_box box, zoe_simd simd,
                    zoe_box *bounds);

/* Morph targets, in morph.c, which the skinned back end applies before it skins.
 * The first gives a box around the displacements. */
zoe_box zoe_morph_reach(const zoe_model *model, const void *state, const zoe_part *part);
zoe_vertex_sums zoe_morph_part(const zoe_model *model, const void *state, const zoe_part *part,
                               zoe_simd simd, zoe_arena *arena);

#endif

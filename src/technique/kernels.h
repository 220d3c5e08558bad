/* The inner loops of the mesh techniques. */
#ifndef ZOE_TECHNIQUE_KERNELS_H
#define ZOE_TECHNIQUE_KERNELS_H

#include "asset/model.h"
#include "technique/bounds.h"

/* The index of a shape, and its weight in a sum. */
typedef struct zoe_term {
    uint32_t shape;
    float weight;
} zoe_term;

#define ZOE_TERMS_AT_ONCE 12u

/* out = sum + each term's weight * shape. `sum` may be NULL for zero, or `out` itself. */
ZOE_KERNEL(void, zoe_add_shapes, const float *sum, const zoe_shapes *shapes, const zoe_term *terms,
           uint32_t term_count, uint32_t vertex_count, float *out);

/* model_from_mesh for each of a skin's joints. */
ZOE_KERNEL(void, zoe_fill_palette, const zoe_skin *skin, const zoe_matrix *model_from_node,
           zoe_matrix *palette);

/* Extends the bounds by each box that is not empty, transformed by its own matrix. */
ZOE_KERNEL(void, zoe_include_boxes, zoe_bounds *bounds, const zoe_matrix *matrices,
           const zoe_box *boxes, uint32_t count);

/* The planes of one mesh before and after skinning. They may be the same. */
typedef struct zoe_skin_planes {
    const float *positions, *normals;
    float *out_positions, *out_normals;
} zoe_skin_planes;

ZOE_KERNEL(void, zoe_skin_linear, const zoe_mesh *mesh, const zoe_matrix *palette,
           zoe_skin_planes planes);

/* A rigid motion: `real` is its rotation, and `dual` is translation * real / 2. */
typedef struct zoe_dual_quat {
    zoe_quat real, dual;
} zoe_dual_quat;

ZOE_KERNEL(void, zoe_skin_dual, const zoe_mesh *mesh, const zoe_dual_quat *palette,
           zoe_skin_planes planes);

#endif

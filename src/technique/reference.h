/* Plain skinning: one vertex at a time. Read reference.c first.
 * The vector kernels in skin_wide.c and shapes_wide.c are tested against it. */
#ifndef ZOE_TECHNIQUE_REFERENCE_H
#define ZOE_TECHNIQUE_REFERENCE_H

#include "asset/model.h"

typedef struct zoe_skinned_vertex {
    zoe_vec3 position, normal;
} zoe_skinned_vertex;

/* Fills model_from_mesh for each of the skin's joints. */
void zoe_reference_palette(const zoe_skin *skin, const zoe_affine *model_from_node,
                           zoe_affine *palette);

/* One vertex of a skinned mesh, in model space. `morphs` has a weight for each of the mesh's morph
 * targets. */
zoe_skinned_vertex zoe_reference_skin(const zoe_mesh *mesh, uint32_t vertex, const float *morphs,
                                      const zoe_affine *palette);

#endif

/* Segmentation of a skinned mesh into rigid parts. */
#ifndef ZOE_BAKE_MESH_SEGMENT_H
#define ZOE_BAKE_MESH_SEGMENT_H

#include "bake/baker.h"

/* Returns the joint that each triangle goes to, or NULL when out of memory.
 * `sums` has a zero for each joint, before and after the call. */
uint64_t *zoe_triangle_owners(const zoe_draft_mesh *mesh, float *sums, zoe_arena *arena);

#endif

/* Edits to a draft's parts that several bakers make. */
#ifndef ZOE_BAKE_MESH_PARTS_H
#define ZOE_BAKE_MESH_PARTS_H

#include "bake/baker.h"

/* Where the draft's vertices go in its rest pose. */
typedef struct zoe_rest_pose {
    zoe_affine *model_from_node;
    zoe_affine **palettes; /* for each skin and joint, model_from_mesh */
} zoe_rest_pose;

bool zoe_rest_pose_of(zoe_baker *baker, zoe_rest_pose *rest);
zoe_affine zoe_rest_model_from_mesh(const zoe_rest_pose *rest, const zoe_draft *draft,
                                    uint32_t part, uint32_t vertex);

/* Takes a part's first shape and its morph targets into model space, as it stands at rest, and
 * frees it from its node and skin. The second form does so to all parts, and drops the skins. */
bool zoe_flatten_part(zoe_baker *baker, const zoe_rest_pose *rest, uint32_t part);
bool zoe_flatten(zoe_baker *baker);

/* Adds the morph targets into the base shapes at their rest weights, and drops the weights. */
bool zoe_freeze_weights(zoe_baker *baker);

/* Keeps only the vertices that the indices name, and renumbers those in place. `map` has an entry
 * for each old vertex, all ZOE_NONE before and after, so that many small meshes can be cut from one
 * large one in linear time. */
bool zoe_compact_mesh(zoe_draft_mesh *mesh, uint32_t *map, zoe_arena *arena);
uint32_t *zoe_all_none(zoe_arena *arena, uint32_t count);

void zoe_turn_triangles_over(zoe_draft_mesh *mesh); /* in place */

/* Refuses so many shapes of so many vertices if they are past the limit. */
bool zoe_check_shape_count(const zoe_baker *baker, uint64_t shape_vertices, const char *remedy);
uint32_t zoe_draft_vertex_count(const zoe_draft *draft);

#endif

/* The steps of zoe_model_build(). Private to this folder. */
#ifndef ZOE_ASSET_BUILD_BUILD_H
#define ZOE_ASSET_BUILD_BUILD_H

#include "asset/draft.h"

/* A model that points at the draft's own arrays wherever the two share a type.
 * It has no meshes and no clips. */
zoe_model zoe_draft_outline(const zoe_draft *draft);

/* Each node's place in an order where parents come first. NULL on failure, as for a cycle. */
uint32_t *zoe_draft_rank_nodes(const zoe_draft *draft, zoe_arena *scratch, zoe_error *error);

/* One past the highest joint that has weight; 0 if the mesh is not skinned. */
uint32_t zoe_draft_mesh_joint_count(const zoe_draft_mesh *mesh);

/* These take checked input, and give false only when an arena runs out. */
bool zoe_build_mesh(zoe_mesh *mesh, const zoe_draft_mesh *draft, zoe_arena *arena,
                    zoe_arena *scratch);
bool zoe_build_clip(zoe_clip *clip, const zoe_draft_clip *draft, const zoe_model *model,
                    const uint32_t *node_ranks, zoe_arena *arena, zoe_arena *scratch);

#endif

/* Merging parts, so that they are drawn in fewer batches. */
#ifndef ZOE_BAKE_MESH_MERGE_H
#define ZOE_BAKE_MESH_MERGE_H

#include "bake/baker.h"

/* Joins parts that are placed and drawn alike. Each must have one shape. */
bool zoe_merge_parts(zoe_baker *baker);

#endif

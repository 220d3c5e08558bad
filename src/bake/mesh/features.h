/* Finds the details that simplifying must keep although they are small, such as eyes and badges.
 * Geometric error cannot see them, because they are flat and differ only in colour. */
#ifndef ZOE_BAKE_MESH_FEATURES_H
#define ZOE_BAKE_MESH_FEATURES_H

#include "bake/mesh/unweld.h"

typedef enum zoe_feature_mark {
    ZOE_PLAIN_VERTEX,
    ZOE_IN_FEATURE,
    ZOE_FEATURE_CORNER /* one of the few vertices that span the feature */
} zoe_feature_mark;

/* Returns a zoe_feature_mark for each vertex, for at most `most` features. `places` gives each
 * vertex the first one at its position. NULL when out of memory. */
uint8_t *zoe_mark_features(const zoe_draft *draft, const zoe_welded *welded, const uint32_t *places,
                           uint32_t most, zoe_arena *arena);

#endif

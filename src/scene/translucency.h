/* Puts an actor's translucent triangles in order. Private to this folder.
 * Blending is right only from far to near. Sorting by centres cannot order surfaces that cross, or
 * that belong to different batches. But much that is marked as translucent is mostly opaque, such
 * as hair. So the opaque texels are drawn first with the depth buffer, which orders them exactly.
 */
#ifndef ZOE_SCENE_TRANSLUCENCY_H
#define ZOE_SCENE_TRANSLUCENCY_H

#include "asset/batch.h"
#include "raster/style.h"

#define ZOE_OPAQUE_CUTOFF 250 /* filtering may round an alpha of 255 down a little */

/* False where the order does not matter, and where the style sorts everything itself. */
static inline bool zoe_needs_sorting(const zoe_material *material, const zoe_style *style)
{
    return material && material->blend == ZOE_BLEND_ALPHA && style->hiding != ZOE_PAINTER;
}

/* Returns the indices of the batches from far to near, or NULL when the arena runs out. */
const uint32_t *zoe_order_batches(const zoe_geometry *geometry, zoe_affine view_from_model,
                                  zoe_arena *scratch);

/* Gives the batch new indices from far to near, in `arena`. Returns false when an arena runs out.
 */
bool zoe_sort_triangles(zoe_batch *batch, zoe_affine view_from_model, zoe_arena *arena,
                        zoe_arena *scratch);

#endif

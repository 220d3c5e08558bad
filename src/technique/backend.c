/* This function has its own file because it refers to every back end. A program that never calls it
 * links only the techniques that it uses. */
#include "technique/backend.h"

const zoe_backend *zoe_backend_for(zoe_technique technique)
{
    static const zoe_backend *const backends[ZOE_TECHNIQUE_COUNT] = {
        [ZOE_SPRITE] = &zoe_sprite_backend,   [ZOE_RIGID] = &zoe_rigid_backend,
        [ZOE_VERTEX] = &zoe_vertex_backend,   [ZOE_MORPH] = &zoe_morph_backend,
        [ZOE_SKINNED] = &zoe_skinned_backend,
    };
    return backends[technique];
}

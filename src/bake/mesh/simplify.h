/* Mesh simplification. */
#ifndef ZOE_BAKE_MESH_SIMPLIFY_H
#define ZOE_BAKE_MESH_SIMPLIFY_H

#include "bake/baker.h"

/* False in a build without meshoptimizer. */
extern const bool zoe_can_simplify;

/* Meets the triangle budget. The vertices that remain are not changed. */
bool zoe_simplify(zoe_baker *baker);

#endif

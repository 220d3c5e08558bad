/* Skinning decomposition: a skeleton for motion that has none. */
#ifndef ZOE_BAKE_FIT_DECOMPOSE_H
#define ZOE_BAKE_FIT_DECOMPOSE_H

#include "bake/baker.h"

/* Replaces whatever moved the vertices by a fitted skeleton and weights. */
bool zoe_decompose(zoe_baker *baker);

#endif

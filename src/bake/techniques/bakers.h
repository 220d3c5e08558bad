/* One baker for each technique. Each edits the draft until it is of that technique. */
#ifndef ZOE_BAKE_TECHNIQUES_BAKERS_H
#define ZOE_BAKE_TECHNIQUES_BAKERS_H

#include "bake/baker.h"

bool zoe_bake_sprite(zoe_baker *baker);
bool zoe_bake_rigid(zoe_baker *baker);
bool zoe_bake_vertex(zoe_baker *baker);
bool zoe_bake_morph(zoe_baker *baker);
bool zoe_bake_skinned(zoe_baker *baker);

#endif

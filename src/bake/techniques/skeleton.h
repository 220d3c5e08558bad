/* The last steps that the rigid and skinned bakers share. */
#ifndef ZOE_BAKE_TECHNIQUES_SKELETON_H
#define ZOE_BAKE_TECHNIQUES_SKELETON_H

#include "bake/baker.h"

/* The last steps of rigid and skinned bakes: merge, prune, and store as tightly as was chosen. */
bool zoe_finish_skeleton(zoe_baker *baker);

#endif

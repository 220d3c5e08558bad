/* What a game learns from one step of an animator: events, and root motion. */
#ifndef ZOE_ANIM_PLAYBACK_H
#define ZOE_ANIM_PLAYBACK_H

#include "anim/animator.h"
#include "asset/root_motion.h"

/* Counts how often the clip reached a point, from 0 to 1, in the latest advance. Only the heaviest
 * clip of each visible layer's current motion counts, so that a walk and a run that are blended do
 * not both make footsteps. */
uint32_t zoe_animator_passed(const zoe_animator *animator, uint32_t clip, float progress);

/* Returns the motion of the node `root` during the next `seconds`, in the space that the character
 * has at the start of them. The animator does not change. */
zoe_root zoe_animator_travel(const zoe_animator *animator, const zoe_model *model, uint32_t root,
                             float seconds);

#endif

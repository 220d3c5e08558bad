/* Plays the clips of one rig (the source) on another (the target). */
#ifndef ZOE_BAKE_PREPARE_RETARGET_H
#define ZOE_BAKE_PREPARE_RETARGET_H

#include "asset/draft.h"

/* Returns, for each node of the target, the source's node of the same name or ZOE_NONE. Namespaces,
 * letter case and punctuation do not count. NULL when out of memory. */
uint32_t *zoe_match_joints(const zoe_draft *target, const zoe_draft *source, zoe_arena *arena);

typedef struct zoe_retargeter zoe_retargeter;

/* Compares the two rest poses. The source's parents come before their children, as in a draft that
 * was made from a model. NULL when out of memory. */
zoe_retargeter *zoe_retargeter_create(const zoe_draft *target, const zoe_draft *source,
                                      const uint32_t *matches, zoe_arena *scratch);

/* Gives `to` the channels of the target's nodes, in `arena`, with room for those of the source's
 * morph weights. */
bool zoe_retarget_clip(zoe_retargeter *retargeter, const zoe_draft_clip *from, zoe_draft_clip *to,
                       zoe_arena *arena, zoe_error *error);

/* Adds a copy of a channel, with another target. `to` must have room for it. */
void zoe_copy_channel(const zoe_channel *channel, uint32_t target, zoe_draft_clip *to,
                      zoe_arena *arena);

#endif

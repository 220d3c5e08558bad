/* Samples the channels of a draft, which the edits need before there is a model to pose. */
#ifndef ZOE_BAKE_PREPARE_CHANNELS_H
#define ZOE_BAKE_PREPARE_CHANNELS_H

#include "asset/draft.h"

/* Writes the channel's value at that time. For a cubic channel, `slope` receives its rate of change
 * unless it is NULL. Rotations are not normalised. */
void zoe_channel_sample(const zoe_channel *channel, float seconds, float *value, float *slope);

/* Fills parent_from_node for every node. A NULL clip gives the rest pose. */
void zoe_draft_pose(const zoe_draft *draft, const zoe_draft_clip *clip, float seconds,
                    zoe_transform *locals);

/* Multiplies such transforms up to the root. ZOE_NONE gives the identity. */
zoe_affine zoe_draft_model_from_node(const zoe_draft *draft, const zoe_transform *locals,
                                     uint32_t node);

/* Returns ascending times from 0 to `seconds`, at which linear keys can follow all these channels.
 * NULL when out of memory. */
float *zoe_merge_key_times(const zoe_channel *channels, uint32_t channel_count, float seconds,
                           uint32_t *count, zoe_arena *arena);

#endif

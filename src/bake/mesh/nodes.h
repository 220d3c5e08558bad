/* Edits to a draft's nodes and their channels. */
#ifndef ZOE_BAKE_MESH_NODES_H
#define ZOE_BAKE_MESH_NODES_H

#include "bake/baker.h"

/* Drops the channels of every path whose bit is set. */
void zoe_drop_channels(zoe_draft *draft, uint32_t paths);

/* Adds `count` zeroed channels to a clip, and returns the first. NULL when out of memory. */
zoe_channel *zoe_add_channels(zoe_draft_clip *clip, uint32_t count, zoe_arena *arena);

/* Gives a node a channel for each of its first `path_count` paths, through transforms[moment]. */
bool zoe_fill_channels(zoe_channel *channels, uint32_t path_count, uint32_t node,
                       const zoe_transform *transforms, const zoe_timeline *timeline, uint32_t clip,
                       zoe_arena *arena);

/* Replaces the nodes by tags: the locators alone, with no parents, keyed at these moments. */
bool zoe_keep_tags(zoe_baker *baker, const zoe_timeline *timeline, zoe_interpolation interpolation);

#endif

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

/* Fills a channel of translation or rotation that follows a path with at least one key, to within
 * the tolerance. Returns false when out of memory. */
bool zoe_root_channel(zoe_channel *channel, const zoe_root_path *root_path, zoe_path path,
                      uint32_t node, float tolerance, zoe_arena *arena);

/* Sets the root motion of each moment, so that the source is posed on the spot. zoe_keep_tags()
 * then gives that motion back as a track of its own. */
bool zoe_take_root_motion(zoe_baker *baker, zoe_timeline *timeline, zoe_root_parts parts);

/* Replaces the nodes by tags: the locators alone, keyed at these moments. If root motion was taken
 * out, node 0 is the carrier, and the tags and the parts hang from it. */
bool zoe_keep_tags(zoe_baker *baker, const zoe_timeline *timeline, zoe_interpolation interpolation);

#endif

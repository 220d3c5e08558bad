/* Shows take any model, so they find its clips and joints by their likely names. */
#ifndef ZOE_VIEWER_NAMES_H
#define ZOE_VIEWER_NAMES_H

#include "asset/model.h"

/* `words` are in lower case, with a space between them. Each is looked for in turn, in any part of
 * a name and in either case. Both give ZOE_NONE if nothing matches. */

/* Only a clip that moves. The shortest name is the plainest: "Walk" rather than "Walk_Back". */
uint32_t zoe_clip_called(const zoe_model *model, const char *words);

/* Only a node that is `among` those marked; of several, the first, since parents come first. */
uint32_t zoe_node_called(const zoe_model *model, const bool *among, const char *words);

/* The node of a bake that stands for one of its source's, or ZOE_NONE. */
uint32_t zoe_same_node(const zoe_model *source, const zoe_model *baked, uint32_t node);

#endif

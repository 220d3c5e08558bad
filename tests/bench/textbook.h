/* Skeletal animation as the textbooks give it: one joint or one vertex at a time. It is the peer of
 * the animation rows, built with the same flags, and also the answer that they are checked by. */
#ifndef ZOE_BENCH_TEXTBOOK_H
#define ZOE_BENCH_TEXTBOOK_H

#include "asset/draft.h"

/* A binary search for each channel, then lerp or slerp. The pose must hold the rest values. */
void textbook_sample(const zoe_draft_clip *clip, float seconds, zoe_transform *pose);

/* Lerp, and normalised lerp for rotations. */
void textbook_blend(zoe_transform *pose, const zoe_transform *layer, uint32_t count, float t);

void textbook_local_to_model(const zoe_node *nodes, const zoe_transform *pose, uint32_t count,
                             zoe_affine *model_from_node);

/* Blends four matrices for each vertex, and applies the result to its position and normal. */
void textbook_skin(const zoe_draft_mesh *mesh, const zoe_affine *palette, zoe_vec3 *positions,
                   zoe_vec3 *normals);

#endif

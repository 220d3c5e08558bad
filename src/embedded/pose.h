/* Sampling and blending in fixed point. Nothing is kept between frames, so an actor needs no
 * memory of its own. */
#ifndef ZOE_EMBEDDED_POSE_H
#define ZOE_EMBEDDED_POSE_H

#include "asset/fixed/layout.h"
#include "embedded/zoetrope_embedded.h"

typedef struct zoe_fixed_layer {
    const zoe_fixed_channel *channels, *end; /* none for the rest pose */
    uint32_t time;                           /* in the unit of the clip's keys */
    int32_t weight;                          /* 16.16 */
    uint32_t frames[2];                      /* on either side of the time */
    int32_t frame_fraction;
} zoe_fixed_layer;

typedef struct zoe_fixed_mix {
    const zoe_fixed_model *model;
    uint32_t layer_count;
    zoe_fixed_layer layers[2];
} zoe_fixed_mix;

void zoe_fixed_mix_of(const zoe_embedded_actor *actor, zoe_fixed_mix *mix);

void zoe_fixed_parent_from_node(const zoe_fixed_mix *mix, uint32_t node, zoe_fixed_affine *result);

/* Multiplies the transforms up to the root. ZOE_FIXED_NONE gives the identity. */
void zoe_fixed_model_from_node(const zoe_fixed_mix *mix, uint32_t node, zoe_fixed_affine *result);

int32_t zoe_fixed_morph_weight(const zoe_fixed_mix *mix, uint32_t weight);

#endif

/* A mix describes the pose to show now. It has no history, so any time can be shown in any order
 * and on any thread. */
#ifndef ZOE_ANIM_MIX_H
#define ZOE_ANIM_MIX_H

#include "anim/pose.h"

#define ZOE_REST ZOE_NONE /* as a clip: the nodes' own transforms and default morph weights */

/* Plain layers are averaged by weight. Then, in order, a masked layer replaces its joint and that
 * joint's descendants by its weight, and an additive one adds its change since its time 0. */
typedef struct zoe_layer {
    uint32_t clip;
    float seconds; /* clamped to the clip; the animator does the looping */
    float weight;
    bool additive, masked;
    uint32_t mask; /* a node */
} zoe_layer;

/* Replaces what the layers gave for one morph weight. */
typedef struct zoe_weight_setting {
    uint32_t weight;
    float value;
} zoe_weight_setting;

/* A zeroed mix is the rest pose. A back end ignores the features that it does not support. */
typedef struct zoe_mix {
    uint32_t layer_count, setting_count;
    const zoe_layer *layers;
    const zoe_weight_setting *settings;
    /* Optional. Changes the local pose after mixing and before skinning: look-at, IK. */
    void (*adjust)(void *user, zoe_pose *pose);
    void *user;
    bool dual_quaternions; /* instead of linear blend skinning */
} zoe_mix;

typedef enum zoe_capability {
    ZOE_CAN_FADE = 1 << 0,
    ZOE_CAN_MASK = 1 << 1,
    ZOE_CAN_ADD = 1 << 2,
    ZOE_CAN_IK = 1 << 3,
    ZOE_CAN_LOCATE = 1 << 4,
} zoe_capability;

/* Returns true for a plain layer with a positive weight, which is part of the average. */
static inline bool zoe_layer_is_averaged(const zoe_layer *layer)
{
    return !layer->additive && !layer->masked && layer->weight > 0;
}

/* A mask has one plane for the nodes and one for the morph weights. */
static inline size_t zoe_mask_floats(const zoe_model *model)
{
    return (size_t)zoe_padded(model->node_count) + zoe_padded(model->weight_count);
}

/* Returns the number of scratch floats that zoe_mix_pose() needs. */
static inline size_t zoe_mix_scratch_floats(const zoe_model *model)
{
    return 2 * zoe_pose_floats(model) + zoe_mask_floats(model);
}

/* Fills the pose, leaving out whatever needs a capability that is not given. */
void zoe_mix_pose(const zoe_mix *mix, uint32_t capabilities, zoe_simd simd, float *scratch,
                  zoe_pose *pose);

#endif

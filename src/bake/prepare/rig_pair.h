/* What rig_pair.c finds out about two rigs, and retarget.c uses. Private to those two files. */
#ifndef ZOE_BAKE_PREPARE_RIG_PAIR_H
#define ZOE_BAKE_PREPARE_RIG_PAIR_H

#include "bake/prepare/retarget.h"

#define NOISE 1e-5f /* relative differences below this come from rounding */

typedef struct rig {
    const zoe_draft *draft;
    zoe_transform *locals;
    zoe_affine *rest, *now; /* model_from_node */
    zoe_affine *bind;       /* mesh_from_joint, or zero for a node that is in no skin */
} rig;

struct zoe_retargeter {
    rig target, source;
    zoe_arena *scratch;
    const uint32_t *matches;
    uint32_t *order;   /* of the target's nodes, parents first */
    uint32_t *anchors; /* for each of them, its nearest ancestor that has a match, or ZOE_NONE */
    uint32_t hips, foot;
    zoe_quat facing; /* turns the source's model space into the target's */
    float ratio;     /* of the target's size to the source's */
    float leg;       /* of the target */
    bool identical;  /* the channels can be copied as they are */
    bool absolute;   /* the joints' axes agree, but the rest poses cannot be compared */
};

static inline zoe_quat rotation_of(zoe_affine m)
{
    return zoe_transform_from_affine(m).rotation;
}

static inline zoe_affine parent_matrix(const rig *of, const zoe_affine *matrices, uint32_t node)
{
    const uint32_t parent = of->draft->nodes[node].parent;
    return parent == ZOE_NONE ? ZOE_AFFINE_IDENTITY : matrices[parent];
}

#endif

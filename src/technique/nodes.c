/* The state holds the mixer's scratch memory, followed by the local pose. After mixing, the scratch
 * memory is reused for the matrices, which are smaller. */
#include "technique/nodes.h"

#include "anim/kernels.h"

void zoe_nodes_pose(const zoe_model *model, const zoe_mix *mix, uint32_t capabilities,
                    zoe_simd simd, void *state)
{
    zoe_pose pose = zoe_pose_in(model, (float *)state + zoe_mix_scratch_floats(model));
    zoe_mix_pose(mix, capabilities, simd, state, &pose);
    ZOE_PICK(simd, zoe_local_to_model)(&pose, state);
}

zoe_affine zoe_nodes_locator(const zoe_model *model, const void *state, uint32_t node)
{
    return zoe_matrix_to_affine(zoe_node_matrix(state, node < model->node_count ? node : ZOE_NONE));
}

const float *zoe_nodes_weights(const zoe_model *model, const void *state)
{
    const float *end = (const float *)state + zoe_nodes_size(model) / sizeof(float);
    return end - zoe_padded(model->weight_count);
}

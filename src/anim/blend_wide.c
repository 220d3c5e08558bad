/* Blending local poses. Joints are blended within their parents, not in model space, which is why
 * a skeleton keeps its limbs' lengths through a cross-fade and per-vertex animation does not. */
#include "anim/kernels.h"
#include "anim/rotations.h"

static const size_t vector_planes[] = {ZOE_TRANSLATION_PLANE,     ZOE_TRANSLATION_PLANE + 1,
                                       ZOE_TRANSLATION_PLANE + 2, ZOE_SCALE_PLANE,
                                       ZOE_SCALE_PLANE + 1,       ZOE_SCALE_PLANE + 2};

ZOE_INLINE zoe_floats share_at(zoe_share share, size_t index)
{
    return share.mask ? zoe_load(share.mask + index) * share.amount : zoe_splat(share.amount);
}

/* In this form, shares of 0 and 1 give the ends exactly. */
ZOE_INLINE void blend_numbers(const float *layer, zoe_floats share, float *pose)
{
    zoe_store(pose, zoe_load(pose) * (1.0f - share) + zoe_load(layer) * share);
}

void ZOE_WIDE(zoe_blend_pose)(const zoe_pose *layer, zoe_share share, bool normalize,
                              const zoe_pose *pose)
{
    const size_t stride = pose->stride, rotations = ZOE_ROTATION_PLANE * stride;
    for (size_t node = 0; node < stride; node += ZOE_LANES) {
        const float *in = layer->planes + node;
        float *out = pose->planes + node;
        const zoe_floats t = share_at(share, node);
        ZOE_UNROLL
        for (size_t i = 0; i < ZOE_COUNT(vector_planes); i++)
            blend_numbers(in + vector_planes[i] * stride, t, out + vector_planes[i] * stride);

        const zoe_quats from = zoe_quats_load(out + rotations, stride);
        const zoe_quats to = zoe_quats_load(in + rotations, stride);
        const zoe_quats sum = zoe_quats_add_scaled(zoe_quats_scale(from, 1.0f - t), to,
                                                   zoe_short_way(t, zoe_quats_dot(from, to)));
        zoe_quats_store(out + rotations, stride, normalize ? zoe_quats_normalize(sum) : sum);
    }
    for (size_t i = 0; i < pose->model->weight_count; i += ZOE_LANES)
        blend_numbers(layer->weights + i, share_at(share, stride + i), pose->weights + i);
}

ZOE_INLINE void add_numbers(const float *origin, const float *layer, zoe_floats share, float *pose)
{
    zoe_store(pose, zoe_load(pose) + (zoe_load(layer) - zoe_load(origin)) * share);
}

void ZOE_WIDE(zoe_add_pose)(const zoe_pose *origin, const zoe_pose *layer, zoe_share share,
                            const zoe_pose *pose)
{
    const size_t stride = pose->stride;
    zoe_slerp slerp;
    zoe_slerp_prepare(&slerp, share.amount);
    for (size_t node = 0; node < stride; node += ZOE_LANES) {
        const zoe_floats t = share_at(share, node);
        for (size_t i = 0; i < ZOE_COUNT(vector_planes); i++) {
            const size_t at = vector_planes[i] * stride + node;
            add_numbers(origin->planes + at, layer->planes + at, t, pose->planes + at);
        }

        /* The rotation difference is computed and applied in the joint's own frame. Outside the
         * mask it is the identity. */
        const size_t at = ZOE_ROTATION_PLANE * stride + node;
        const zoe_quats from = zoe_quats_load(origin->planes + at, stride);
        const zoe_quats reached =
            zoe_quats_slerp(&slerp, from, zoe_quats_load(layer->planes + at, stride));
        zoe_quats turn = zoe_quats_mul(zoe_quats_inverse(from), reached);
        turn = zoe_quats_scale(turn, zoe_select(t != 0.0f, zoe_splat(1), zoe_splat(0)));
        turn.w = zoe_select(t != 0.0f, turn.w, zoe_splat(1));
        const zoe_quats base = zoe_quats_load(pose->planes + at, stride);
        zoe_quats_store(pose->planes + at, stride, zoe_quats_normalize(zoe_quats_mul(base, turn)));
    }
    for (size_t i = 0; i < pose->model->weight_count; i += ZOE_LANES)
        add_numbers(origin->weights + i, layer->weights + i, share_at(share, stride + i),
                    pose->weights + i);
}

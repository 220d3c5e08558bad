/* Local poses to model space: model_from_node = model_from_parent * parent_from_node.
 * Parents come before their children, so one pass in order does it, with no recursion. */
#include "anim/kernels.h"
#include "anim/matrix_lanes.h"
#include "anim/rotations.h"

/* zoe_affine_from_transform(), for a node in each lane. */
ZOE_INLINE void compose(const float *planes, size_t stride, zoe_affine out[ZOE_LANES])
{
    const zoe_quats q = zoe_quats_load(planes + ZOE_ROTATION_PLANE * stride, stride);
    const zoe_floats x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    const zoe_floats xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
    const zoe_floats xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    const zoe_floats wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    const float *scale = planes + ZOE_SCALE_PLANE * stride;
    const zoe_floats sx = zoe_load(scale), sy = zoe_load(scale + stride),
                     sz = zoe_load(scale + 2 * stride);
    const float *origin = planes + ZOE_TRANSLATION_PLANE * stride;
    /* A matrix is twelve numbers, column after column. They are stored four at a time. */
    float *numbers = (float *)out;
    zoe_store_records(numbers, sizeof *out, (1.0f - (yy + zz)) * sx, (xy + wz) * sx, (xz - wy) * sx,
                      (xy - wz) * sy);
    zoe_store_records(numbers + 4, sizeof *out, (1.0f - (xx + zz)) * sy, (yz + wx) * sy,
                      (xz + wy) * sz, (yz - wx) * sz);
    zoe_store_records(numbers + 8, sizeof *out, (1.0f - (xx + yy)) * sz, zoe_load(origin),
                      zoe_load(origin + stride), zoe_load(origin + 2 * stride));
}

void ZOE_WIDE(zoe_local_to_model)(const zoe_pose *pose, zoe_matrix *model_from_node)
{
    enum { GROUP = 4 * ZOE_LANES };
    const zoe_node *nodes = pose->model->nodes;
    const size_t count = pose->model->node_count;
    for (size_t first = 0; first < count; first += GROUP) {
        const size_t taken = ZOE_MIN(count - first, GROUP);
        zoe_affine locals[GROUP];
        for (size_t i = 0; i < taken; i += ZOE_LANES)
            compose(pose->planes + first + i, pose->stride, locals + i);
        for (size_t i = 0; i < taken; i++)
            zoe_store_product(&model_from_node[first + i],
                              zoe_matrix_of(model_from_node, nodes[first + i].parent), &locals[i]);
    }
}

/* Local poses to model space: model_from_node = model_from_parent * parent_from_node.
 * Parents come before their children, so one pass in order does it, with no recursion. */
#include "anim/kernels.h"
#include "anim/rotations.h"

/* The matrices of one group of nodes: elements[column][row][lane]. */
typedef struct local_matrices {
    float elements[4][3][ZOE_LANES];
} local_matrices;

ZOE_INLINE void store_column(float column[3][ZOE_LANES], zoe_floats x, zoe_floats y, zoe_floats z,
                             zoe_floats scale)
{
    zoe_store(column[0], x * scale);
    zoe_store(column[1], y * scale);
    zoe_store(column[2], z * scale);
}

/* zoe_affine_from_transform(), for a node in each lane. */
ZOE_INLINE void compose(const float *planes, size_t stride, local_matrices *out)
{
    const zoe_quats q = zoe_quats_load(planes + ZOE_ROTATION_PLANE * stride, stride);
    const zoe_floats x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    const zoe_floats xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
    const zoe_floats xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    const zoe_floats wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    const float *scale = planes + ZOE_SCALE_PLANE * stride;
    store_column(out->elements[0], 1.0f - (yy + zz), xy + wz, xz - wy, zoe_load(scale));
    store_column(out->elements[1], xy - wz, 1.0f - (xx + zz), yz + wx, zoe_load(scale + stride));
    store_column(out->elements[2], xz + wy, yz - wx, 1.0f - (xx + yy),
                 zoe_load(scale + 2 * stride));
    ZOE_UNROLL
    for (size_t row = 0; row < 3; row++)
        zoe_store(out->elements[3][row], zoe_load(planes + (ZOE_TRANSLATION_PLANE + row) * stride));
}

ZOE_INLINE zoe_column column_in(const zoe_matrix *parent, const local_matrices *locals,
                                size_t column, size_t lane)
{
    const float(*rows)[ZOE_LANES] = locals->elements[column];
    return zoe_matrix_vector(parent, rows[0][lane], rows[1][lane], rows[2][lane]);
}

void ZOE_WIDE(zoe_local_to_model)(const zoe_pose *pose, zoe_matrix *model_from_node)
{
    const zoe_node *nodes = pose->model->nodes;
    const size_t count = pose->model->node_count;
    for (size_t first = 0; first < count; first += ZOE_LANES) {
        local_matrices locals;
        compose(pose->planes + first, pose->stride, &locals);
        for (size_t lane = 0; lane < ZOE_MIN(count - first, ZOE_LANES); lane++) {
            const zoe_matrix *parent = zoe_matrix_of(model_from_node, nodes[first + lane].parent);
            model_from_node[first + lane] = (zoe_matrix){
                column_in(parent, &locals, 0, lane), column_in(parent, &locals, 1, lane),
                column_in(parent, &locals, 2, lane),
                column_in(parent, &locals, 3, lane) + parent->origin};
        }
    }
}

/* Skins packets of vertices that share their joints (see zoe_skin_weights). One matrix at a time is
 * broadcast to all lanes and multiplied by the weight of the vertex in each lane. Gathering a
 * different matrix for each lane would be slower than scalar code. */
#include "anim/matrix_lanes.h"
#include "anim/rotations.h"
#include "technique/kernels.h"

void ZOE_WIDE(zoe_fill_palette)(const zoe_skin *skin, const zoe_matrix *model_from_node,
                                zoe_matrix *palette)
{
    /* Take the vertex into the joint's frame as it was bound, then out as it is posed now. */
    const zoe_skin s = *skin;
    for (size_t joint = 0; joint < s.joint_count; joint++)
        zoe_store_product(&palette[joint], &model_from_node[s.nodes[joint]],
                          &s.joint_from_mesh[joint]);
}

void ZOE_WIDE(zoe_include_boxes)(zoe_bounds *bounds, const zoe_matrix *matrices,
                                 const zoe_box *boxes, uint32_t count)
{
    zoe_bounds sum = *bounds;
    for (size_t i = 0; i < count; i++)
        if (!zoe_box_is_empty(boxes[i]))
            zoe_bounds_include(&sum, &matrices[i], &boxes[i]);
    *bounds = sum;
}

typedef struct vectors {
    zoe_floats x, y, z;
} vectors;

ZOE_INLINE vectors load_vectors(const float *planes, size_t stride)
{
    return (vectors){zoe_load(planes), zoe_load(planes + stride), zoe_load(planes + 2 * stride)};
}

ZOE_INLINE void store_vectors(float *planes, size_t stride, vectors v)
{
    zoe_store(planes, v.x);
    zoe_store(planes + stride, v.y);
    zoe_store(planes + 2 * stride, v.z);
}

ZOE_INLINE vectors add(vectors a, vectors b)
{
    return (vectors){a.x + b.x, a.y + b.y, a.z + b.z};
}

ZOE_INLINE vectors scale(vectors v, zoe_floats factor)
{
    return (vectors){v.x * factor, v.y * factor, v.z * factor};
}

/* The weights of one entry, for the vertices from `vertex` on. */
ZOE_INLINE zoe_floats load_weights(const zoe_skin_weights *skin, size_t entry, size_t vertex)
{
    const size_t first = entry * ZOE_PACKET_VERTICES + vertex % ZOE_PACKET_VERTICES;
    return zoe_to_floats(zoe_load_u16(skin->weights + first)) * (1.0f / ZOE_FULL_WEIGHT);
}

/* ---- Linear blending ---- */

typedef struct matrices {
    vectors x, y, z, origin;
} matrices;

/* Reading single floats lets the compiler broadcast each one directly from memory. */
ZOE_INLINE vectors scale_column(const zoe_column *column, zoe_floats weight)
{
    const float *numbers = (const float *)column;
    return (vectors){numbers[0] * weight, numbers[1] * weight, numbers[2] * weight};
}

ZOE_INLINE matrices blend_matrices(const zoe_skin_weights *skin, const zoe_matrix *palette,
                                   size_t vertex)
{
    const uint32_t *span = skin->starts + vertex / ZOE_PACKET_VERTICES;
    const zoe_matrix *m = &palette[skin->joints[span[0]]];
    zoe_floats weight = load_weights(skin, span[0], vertex);
    matrices sum = {scale_column(&m->x, weight), scale_column(&m->y, weight),
                    scale_column(&m->z, weight), scale_column(&m->origin, weight)};
    for (size_t entry = span[0] + 1; entry < span[1]; entry++) {
        m = &palette[skin->joints[entry]];
        weight = load_weights(skin, entry, vertex);
        sum.x = add(sum.x, scale_column(&m->x, weight));
        sum.y = add(sum.y, scale_column(&m->y, weight));
        sum.z = add(sum.z, scale_column(&m->z, weight));
        sum.origin = add(sum.origin, scale_column(&m->origin, weight));
    }
    return sum;
}

ZOE_INLINE vectors transform(const matrices *m, vectors v)
{
    return add(add(scale(m->x, v.x), scale(m->y, v.y)), scale(m->z, v.z));
}

void ZOE_WIDE(zoe_skin_linear)(const zoe_mesh *mesh, const zoe_matrix *palette,
                               zoe_skin_planes planes)
{
    const zoe_skin_weights skin = mesh->skin;
    const size_t stride = zoe_padded(mesh->vertex_count);
    for (size_t v = 0; v < stride; v += ZOE_LANES) {
        const matrices m = blend_matrices(&skin, palette, v);
        const vectors position = load_vectors(planes.positions + v, stride);
        store_vectors(planes.out_positions + v, stride, add(m.origin, transform(&m, position)));
        const vectors normal = load_vectors(planes.normals + v, stride);
        store_vectors(planes.out_normals + v, stride, transform(&m, normal));
    }
}

/* ---- Dual quaternions, after Kavan, Collins, Zara and O'Sullivan, 2007 ---- */

ZOE_INLINE zoe_quats broadcast(zoe_quat q)
{
    return (zoe_quats){zoe_splat(q.x), zoe_splat(q.y), zoe_splat(q.z), zoe_splat(q.w)};
}

ZOE_INLINE vectors cross(vectors a, vectors b)
{
    return (vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

ZOE_INLINE vectors rotate(zoe_quats q, vectors v)
{
    const vectors axis = {q.x, q.y, q.z};
    const vectors twice = cross(add(axis, axis), v);
    return add(add(v, scale(twice, q.w)), cross(axis, twice));
}

void ZOE_WIDE(zoe_skin_dual)(const zoe_mesh *mesh, const zoe_dual_quat *palette,
                             zoe_skin_planes planes)
{
    const zoe_skin_weights *skin = &mesh->skin;
    const size_t stride = zoe_padded(mesh->vertex_count);
    for (size_t v = 0; v < stride; v += ZOE_LANES) {
        const uint32_t *span = skin->starts + v / ZOE_PACKET_VERTICES;
        zoe_quats real = {0}, dual = {0};
        for (size_t entry = span[0]; entry < span[1]; entry++) {
            const zoe_dual_quat *joint = &palette[skin->joints[entry]];
            const zoe_floats weight = zoe_short_way(load_weights(skin, entry, v),
                                                    zoe_quats_dot(real, broadcast(joint->real)));
            real = zoe_quats_add_scaled(real, broadcast(joint->real), weight);
            dual = zoe_quats_add_scaled(dual, broadcast(joint->dual), weight);
        }
        /* Normalised, any such sum is again a rigid motion. A sum of matrices is not. */
        const zoe_floats inverse_length = zoe_quats_inverse_length(real);
        real = zoe_quats_scale(real, inverse_length);
        const zoe_quats shift =
            zoe_quats_mul(zoe_quats_scale(dual, 2.0f * inverse_length), zoe_quats_inverse(real));
        const vectors position = rotate(real, load_vectors(planes.positions + v, stride));
        store_vectors(planes.out_positions + v, stride,
                      add(position, (vectors){shift.x, shift.y, shift.z}));
        store_vectors(planes.out_normals + v, stride,
                      rotate(real, load_vectors(planes.normals + v, stride)));
    }
}

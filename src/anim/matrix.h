/* A zoe_affine laid out for speed: each column is padded to four floats and handled as one value.
 * A child needs its parent's matrix, so joints are processed one after another. SIMD is therefore
 * used inside one matrix product and not across joints. */
#ifndef ZOE_ANIM_MATRIX_H
#define ZOE_ANIM_MATRIX_H

#include "asset/mesh.h"

typedef float zoe_column __attribute__((vector_size(16)));

typedef struct zoe_matrix {
    zoe_column x, y, z, origin;
} zoe_matrix;

static inline zoe_column zoe_column_from(zoe_vec3 v)
{
    return (zoe_column){v.x, v.y, v.z, 0};
}

static inline zoe_vec3 zoe_column_to_vec3(zoe_column c)
{
    return (zoe_vec3){c[0], c[1], c[2]};
}

/* Compilers turn this loop into one instruction. */
static inline zoe_column zoe_column_min(zoe_column a, zoe_column b)
{
    zoe_column least;
    for (int i = 0; i < 4; i++)
        least[i] = zoe_min(a[i], b[i]);
    return least;
}

static inline zoe_column zoe_column_max(zoe_column a, zoe_column b)
{
    zoe_column most;
    for (int i = 0; i < 4; i++)
        most[i] = zoe_max(a[i], b[i]);
    return most;
}

/* ZOE_NONE, as a parent or as a part's node, stands for model space itself. */
static inline const zoe_matrix *zoe_matrix_of(const zoe_matrix *model_from_node, uint32_t node)
{
    static const zoe_matrix identity = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 0}};
    return node == ZOE_NONE ? &identity : &model_from_node[node];
}

static inline zoe_matrix zoe_matrix_from(zoe_affine m)
{
    return (zoe_matrix){zoe_column_from(m.x), zoe_column_from(m.y), zoe_column_from(m.z),
                        zoe_column_from(m.origin)};
}

static inline zoe_affine zoe_matrix_to_affine(const zoe_matrix *m)
{
    return (zoe_affine){zoe_column_to_vec3(m->x), zoe_column_to_vec3(m->y),
                        zoe_column_to_vec3(m->z), zoe_column_to_vec3(m->origin)};
}

static inline zoe_column zoe_matrix_vector(const zoe_matrix *m, float x, float y, float z)
{
    return m->x * x + m->y * y + m->z * z;
}

static inline zoe_matrix zoe_matrix_mul(const zoe_matrix *c_from_b, const zoe_affine *b_from_a)
{
    const zoe_affine *b = b_from_a;
    return (zoe_matrix){zoe_matrix_vector(c_from_b, b->x.x, b->x.y, b->x.z),
                        zoe_matrix_vector(c_from_b, b->y.x, b->y.y, b->y.z),
                        zoe_matrix_vector(c_from_b, b->z.x, b->z.y, b->z.z),
                        zoe_matrix_vector(c_from_b, b->origin.x, b->origin.y, b->origin.z) +
                            c_from_b->origin};
}

#endif

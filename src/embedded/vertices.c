/* Takes each vertex from mesh space to the screen in one pass, with 32-bit products only. */
#include "embedded/deform.h"

typedef struct lit_point {
    int32_t x, y, z, light;
} lit_point;

ZOE_FIXED_INLINE int32_t dot(const int32_t *row, int32_t x, int32_t y, int32_t z)
{
    return (int32_t)((uint32_t)row[0] * (uint32_t)x + (uint32_t)row[1] * (uint32_t)y +
                     (uint32_t)row[2] * (uint32_t)z);
}

ZOE_FIXED_INLINE int32_t transform_axis(const int32_t row[4], const int16_t *p)
{
    return zoe_wrapping_add(dot(row, p[0], p[1], p[2]) >> ZOE_CLIP_MATRIX_BITS, row[3]);
}

ZOE_FIXED_INLINE lit_point transform(const zoe_clip_bone *bone, const int16_t *p, const int8_t *n)
{
    return (lit_point){
        transform_axis(bone->clip_from_mesh[0], p), transform_axis(bone->clip_from_mesh[1], p),
        transform_axis(bone->clip_from_mesh[2], p), dot(bone->light, n[0], n[1], n[2])};
}

ZOE_FIXED_INLINE uint8_t light_level(int32_t light)
{
    return (uint8_t)zoe_int_min(ZOE_DARKEST + (light >> 10), ZOE_BRIGHTEST);
}

static int16_t outside_coordinate(int32_t value)
{
    return (int16_t)zoe_int_clamp(value >> ZOE_OUTSIDE_SHIFT, -INT16_MAX, INT16_MAX);
}

/* `ambient_level` is the level of the side that faces away from the lamp. */
ZOE_FIXED_INLINE void finish(const zoe_part_job *job, const zoe_projection *projection, lit_point p,
                             uint8_t ambient_level, zoe_screen_vertex *vertex)
{
    const bool back = p.light < 0;
    vertex->light[back] = light_level(job->ambient + (back ? -p.light : p.light));
    vertex->light[!back] = ambient_level;
    if (zoe_is_inside(projection, p.x, p.y, p.z)) {
        zoe_project(projection, p.x, p.y, p.z, vertex);
    } else {
        vertex->x = outside_coordinate(p.x);
        vertex->y = outside_coordinate(p.y);
        vertex->depth = (uint16_t)outside_coordinate(p.z);
        vertex->light[0] |= ZOE_OUTSIDE;
    }
}

void zoe_fixed_transform_rigid(const zoe_part_job *job)
{
    const zoe_projection projection = job->view->projection;
    const uint8_t ambient_level = light_level(job->ambient);
    const int16_t *position = job->vertices.positions;
    const int8_t *normal = job->vertices.normals;
    zoe_screen_vertex *vertex = job->projected, *const end = vertex + job->part->vertex_count;
    for (; vertex < end; vertex++, position += 3, normal += 3)
        finish(job, &projection, transform(job->bones, position, normal), ambient_level, vertex);
}

/* Adds a share of the way from the first bone's point to another's. That difference is small even
 * where the coordinates are large, so the product fits. */
ZOE_FIXED_INLINE int32_t toward(int32_t sum, int32_t first, int32_t other, int32_t weight)
{
    return zoe_wrapping_add(sum,
                            (int32_t)(((uint32_t)other - (uint32_t)first) * (uint32_t)weight) >>
                                ZOE_FIXED_WEIGHT_BITS);
}

/* Linear blend skinning. The projection is linear until its division, so the points can be blended
 * in clip space. */
void zoe_fixed_transform_skinned(const zoe_part_job *job)
{
    const zoe_projection projection = job->view->projection;
    const uint8_t ambient_level = light_level(job->ambient);
    const zoe_fixed_influence *influence =
        ZOE_FIXED_AT(job->view->mix.model, zoe_fixed_influence, job->part->influences);
    const int16_t *position = job->vertices.positions;
    const int8_t *normal = job->vertices.normals;
    zoe_screen_vertex *vertex = job->projected, *const end = vertex + job->part->vertex_count;
    for (; vertex < end; vertex++, position += 3, normal += 3, influence++) {
        const lit_point first = transform(job->bones + influence->bone, position, normal);
        lit_point sum = first;
        for (int32_t total = influence->weight; total < 1 << ZOE_FIXED_WEIGHT_BITS;
             total += influence->weight) {
            const int32_t weight = (++influence)->weight;
            const lit_point p = transform(job->bones + influence->bone, position, normal);
            sum = (lit_point){toward(sum.x, first.x, p.x, weight),
                              toward(sum.y, first.y, p.y, weight),
                              toward(sum.z, first.z, p.z, weight),
                              toward(sum.light, first.light, p.light, weight)};
        }
        finish(job, &projection, sum, ambient_level, vertex);
    }
}

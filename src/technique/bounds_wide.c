/* Bounds without touching a vertex. A skinned vertex is an average of where its joints put it, so
 * it lies within the box around their boxes. */
#include "core/lanes.h"
#include "technique/kernels.h"

/* Written lane by lane, which compilers turn into one instruction. */
ZOE_INLINE zoe_column least(zoe_column a, zoe_column b)
{
    zoe_column result;
    for (int i = 0; i < 4; i++)
        result[i] = zoe_min(a[i], b[i]);
    return result;
}

ZOE_INLINE zoe_column most(zoe_column a, zoe_column b)
{
    zoe_column result;
    for (int i = 0; i < 4; i++)
        result[i] = zoe_max(a[i], b[i]);
    return result;
}

/* Each axis of a box moves its corners by one of two amounts, whatever the other axes do. */
ZOE_INLINE void add_axis(zoe_column axis, float min, float max, zoe_column *low, zoe_column *high)
{
    *low += least(axis * min, axis * max);
    *high += most(axis * min, axis * max);
}

void ZOE_WIDE(zoe_bound_boxes)(const zoe_matrix *matrices, const zoe_box *boxes, uint32_t count,
                               const zoe_box *reach, zoe_box *bounds)
{
    zoe_column min = zoe_column_from(bounds->min), max = zoe_column_from(bounds->max);
    for (uint32_t i = 0; i < count; i++) {
        const zoe_box *box = &boxes[i];
        if (zoe_box_is_empty(*box))
            continue;
        const zoe_matrix *m = &matrices[i];
        zoe_column low = m->origin, high = m->origin;
        add_axis(m->x, box->min.x + reach->min.x, box->max.x + reach->max.x, &low, &high);
        add_axis(m->y, box->min.y + reach->min.y, box->max.y + reach->max.y, &low, &high);
        add_axis(m->z, box->min.z + reach->min.z, box->max.z + reach->max.z, &low, &high);
        min = least(min, low);
        max = most(max, high);
    }
    *bounds = (zoe_box){zoe_column_to_vec3(min), zoe_column_to_vec3(max)};
}

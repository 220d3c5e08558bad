/* Conservative bounding boxes of poses, computed without reading any vertex. */
#ifndef ZOE_TECHNIQUE_BOUNDS_H
#define ZOE_TECHNIQUE_BOUNDS_H

#include "anim/matrix.h"

/* A zoe_box stored as two vectors, for accumulating bounds. */
typedef struct zoe_bounds {
    zoe_column min, max;
} zoe_bounds;

static inline zoe_bounds zoe_bounds_empty(void)
{
    return (zoe_bounds){zoe_column_from(ZOE_BOX_EMPTY.min), zoe_column_from(ZOE_BOX_EMPTY.max)};
}

static inline zoe_box zoe_bounds_box(const zoe_bounds *bounds)
{
    return (zoe_box){zoe_column_to_vec3(bounds->min), zoe_column_to_vec3(bounds->max)};
}

/* Returns sum + weight * box. If each vector lies in its box, their weighted sum lies in the
 * result. */
static inline zoe_box zoe_box_add_scaled(zoe_box sum, zoe_box box, float weight)
{
    return (zoe_box){zoe_vec3_add_scaled(sum.min, weight < 0 ? box.max : box.min, weight),
                     zoe_vec3_add_scaled(sum.max, weight < 0 ? box.min : box.max, weight)};
}

/* Extends the bounds by a box that is transformed by `m`. Each axis of the box contributes one of
 * two offsets to a corner, independently of the other axes (Arvo, 1990). */
static inline void zoe_bounds_include(zoe_bounds *bounds, const zoe_matrix *m, const zoe_box *box)
{
    const zoe_column x0 = m->x * box->min.x, y0 = m->y * box->min.y, z0 = m->z * box->min.z;
    const zoe_column x1 = m->x * box->max.x, y1 = m->y * box->max.y, z1 = m->z * box->max.z;
    bounds->min = zoe_column_min(bounds->min, m->origin + zoe_column_min(x0, x1) +
                                                  zoe_column_min(y0, y1) + zoe_column_min(z0, z1));
    bounds->max = zoe_column_max(bounds->max, m->origin + zoe_column_max(x0, x1) +
                                                  zoe_column_max(y0, y1) + zoe_column_max(z0, z1));
}

#endif

/* The best bake that fits in so many bytes, and how error falls as bytes grow. */
#ifndef ZOE_MEASURE_BUDGET_H
#define ZOE_MEASURE_BUDGET_H

#include "measure/measure.h"

/* Baking with these choices gives this measurement, whose two times are left at zero. */
typedef struct zoe_budget_point {
    zoe_bake_choices choices;
    zoe_measurement measurement;
} zoe_budget_point;

#define ZOE_MAX_BUDGET_POINTS 64u

/* From point to point, bytes rise and pixel error falls (or, where that ties, vertex error). */
typedef struct zoe_budget {
    /* If so, the last point is the best. If not, the only point is the least that would fit. */
    bool fits;
    uint32_t point_count; /* at least 1 */
    zoe_budget_point points[ZOE_MAX_BUDGET_POINTS];
} zoe_budget;

static inline const zoe_budget_point *zoe_budget_best(const zoe_budget *budget)
{
    return &budget->points[budget->point_count - 1];
}

/* Searches those choices of options->technique that are zero, and holds the others. More bytes
 * never give a greater pixel error. Time grows with `bytes`, so for a curve ask for a few times the
 * default bake's size. That nothing fits is not a failure. */
bool zoe_budget_search(const zoe_model *source, const zoe_bake_options *options, size_t bytes,
                       zoe_budget *budget, zoe_error *error);

#endif

/* The best bake within a limit on its size, and how error falls as the size grows. */
#ifndef ZOE_MEASURE_BUDGET_H
#define ZOE_MEASURE_BUDGET_H

#include "measure/measure.h"

/* Zero means no limit. With only `budget`, bakes are ranked by pixel error and textures are left as
 * they are. Otherwise they are ranked by visible error. */
typedef struct zoe_limits {
    size_t budget; /* the mesh, the rig and the animation, without textures */
    size_t fit;    /* everything that is written */
    size_t ram;    /* the working memory of the options' target */
    /* Optional: the file that will be written. Its format decides what `fit` counts. Without one,
     * and for a C header, that is the pack. */
    const char *path;
    float stretch; /* if the source is an excerpt; see zoe_shipping_stretch() */
} zoe_limits;

static inline bool zoe_has_limits(zoe_limits limits)
{
    return limits.budget || limits.fit || limits.ram;
}

static inline bool zoe_is_plain_budget(zoe_limits limits)
{
    return limits.budget && !limits.fit && !limits.ram;
}

/* Baking with these choices gives this measurement. It has no times and no vertex errors, and a
 * pixel error only under a plain budget. */
typedef struct zoe_budget_point {
    zoe_bake_choices choices;
    zoe_measurement measurement;
    size_t file_bytes;
} zoe_budget_point;

/* The size and the error by which points are ranked under these limits. */
size_t zoe_point_bytes(zoe_limits limits, const zoe_budget_point *point);
float zoe_point_error(zoe_limits limits, const zoe_budget_point *point);

bool zoe_limits_allow(zoe_limits limits, const zoe_budget_point *point);

/* A point that is allowed beats one that is not. Of two that are allowed, the one with less error
 * wins, and then the smaller. Of two that are not, the one nearer to its limits wins. */
bool zoe_point_is_better(zoe_limits limits, const zoe_budget_point *a, const zoe_budget_point *b);

#define ZOE_MAX_BUDGET_POINTS 64u

/* From point to point, size rises and error falls. */
typedef struct zoe_budget {
    /* If so, the last point is the best. If not, the only point is the nearest to fitting. */
    bool fits;
    uint32_t point_count; /* at least 1 */
    zoe_budget_point points[ZOE_MAX_BUDGET_POINTS];
} zoe_budget;

static inline const zoe_budget_point *zoe_budget_best(const zoe_budget *budget)
{
    return &budget->points[budget->point_count - 1];
}

/* Searches those choices of options->technique that are zero, and holds the others. More bytes
 * never give a greater error. Time grows with the limit. That nothing fits is not a failure. */
bool zoe_limits_search(const zoe_model *source, const zoe_bake_options *options, zoe_limits limits,
                       zoe_budget *budget, zoe_error *error);

static inline bool zoe_budget_search(const zoe_model *source, const zoe_bake_options *options,
                                     size_t bytes, zoe_budget *budget, zoe_error *error)
{
    return zoe_limits_search(source, options, (zoe_limits){.budget = bytes}, budget, error);
}

/* Such as "--fit 81234": the least limits that would allow the point. */
typedef struct zoe_limits_text {
    char text[96];
} zoe_limits_text;

zoe_limits_text zoe_limits_needed(zoe_limits limits, const zoe_budget_point *point);

#endif

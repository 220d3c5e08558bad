/* Compares bakes under a user's limits. */
#include "measure/budget.h"

#include <stdio.h>
#include <string.h>

enum { LIMIT_COUNT = 3 };

typedef struct use {
    const char *flag;
    size_t allowed, used;
} use;

static void list_uses(zoe_limits limits, const zoe_budget_point *point, use uses[LIMIT_COUNT])
{
    uses[0] = (use){"budget", limits.budget, zoe_cost_bytes(point->measurement.cost)};
    uses[1] = (use){"fit", limits.fit, point->file_bytes};
    uses[2] = (use){"ram", limits.ram, point->measurement.estimate.ram_bytes};
}

/* The largest share of any limit that the point takes. */
static double fullness(zoe_limits limits, const zoe_budget_point *point)
{
    use uses[LIMIT_COUNT];
    list_uses(limits, point, uses);
    double most = 0;
    for (int i = 0; i < LIMIT_COUNT; i++)
        most = fmax(most, uses[i].allowed ? (double)uses[i].used / (double)uses[i].allowed : 0);
    return most;
}

size_t zoe_point_bytes(zoe_limits limits, const zoe_budget_point *point)
{
    return limits.budget && !limits.fit ? zoe_cost_bytes(point->measurement.cost)
                                        : point->file_bytes;
}

float zoe_point_error(zoe_limits limits, const zoe_budget_point *point)
{
    return zoe_is_plain_budget(limits) ? point->measurement.pixel_error
                                       : point->measurement.visible_error;
}

bool zoe_limits_allow(zoe_limits limits, const zoe_budget_point *point)
{
    return fullness(limits, point) <= 1;
}

bool zoe_point_is_better(zoe_limits limits, const zoe_budget_point *a, const zoe_budget_point *b)
{
    if (!zoe_limits_allow(limits, a) || !zoe_limits_allow(limits, b))
        return fullness(limits, a) < fullness(limits, b);
    if (zoe_point_error(limits, a) != zoe_point_error(limits, b))
        return zoe_point_error(limits, a) < zoe_point_error(limits, b);
    return zoe_point_bytes(limits, a) < zoe_point_bytes(limits, b);
}

zoe_limits_text zoe_limits_needed(zoe_limits limits, const zoe_budget_point *point)
{
    use uses[LIMIT_COUNT];
    list_uses(limits, point, uses);
    zoe_limits_text needed = {""};
    for (int i = 0; i < LIMIT_COUNT; i++) {
        const size_t length = strlen(needed.text);
        if (uses[i].allowed && uses[i].used > uses[i].allowed)
            snprintf(needed.text + length, sizeof needed.text - length, "%s--%s %zu",
                     length ? " " : "", uses[i].flag, uses[i].used);
    }
    return needed;
}

/* Each choice has a ladder of values, from cheap to dear. The search starts at the foot of them all
 * and climbs, one rung at a time, whichever ladder buys the most for its bytes. The budget decides
 * only where the climb stops, never where it goes. A larger budget therefore sees every bake that a
 * smaller one saw, which is why it cannot do worse. */
#include "measure/budget.h"

#include "bake/choices.h"
#include "bake/mesh/simplify.h"
#include "measure/error_meter.h"

#include <string.h>

#define MOST_RUNGS 24u
#define MOST_LADDERS 5u
#define MOST_BAKES (MOST_LADDERS * MOST_LADDERS * MOST_RUNGS + 2)
/* The steps for which a ladder's last gain is trusted to say that it is not the best. */
#define PATIENCE 3u
/* When few pixels are right, the count of them hardly moves; vertex error still shows the way. */
#define VERTEX_ERROR_WEIGHT 10.0f
/* Where no rung gains anything yet, this share of the error stands in, and the cheapest wins. */
#define LEAST_FALL 0.002f
#define LEAST_GROWTH 0.005f /* of the bytes, so that a rung which costs nothing can be compared */
#define LEAST_SPRITE_BYTES 20000 /* for a second of the default bake; a character takes 200,000 */

typedef struct ladder {
    const char *flag;
    uint32_t count;
    float rungs[MOST_RUNGS]; /* zero is the default: all triangles, all keys, all influences */
} ladder;

#define LADDER(flag, ...)                                                                          \
    {                                                                                              \
        flag, sizeof((float[]){__VA_ARGS__}) / sizeof(float),                                      \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

static const ladder ladders[] = {
    LADDER("triangles", 50, 100, 200, 300, 450, 650, 900, 1300, 1900, 2800, 4000, 6000, 9000, 14000,
           20000, 35000, 60000, 100000, 200000, 400000, 1000000, 0),
    /* Pixel error alone would not mind a walk that stands still, or a sprite that is a blob. */
    LADDER("frame-rate", 4, 6, 8, 10, 12, 15, 20, 30, 45, 60),
    LADDER("bits", 8, 16, 32),
    LADDER("directions", 1, 4, 6, 8, 12, 16, 32),
    LADDER("mirror", 1, 0),
    LADDER("sprite-height", 16, 22, 32, 44, 64, 90, 128, 180),
    LADDER("tolerance", 30, 12, 5, 2, 1, 0.4f, 0.1f, 0),
    LADDER("influences", 1, 2, 0),
    LADDER("joints", 2, 4, 6, 9, 12, 16, 24, 32, 48, 64),
    LADDER("targets", 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128),
    LADDER("fitted", 1),
};

typedef struct axis {
    ladder ladder;
    const zoe_choice *choice;
    uint32_t rung;
    uint32_t age; /* steps since `above` was baked */
    float gain;
    zoe_budget_point above;
} axis;

typedef struct search {
    const zoe_bake_options *options;
    zoe_bake_options quiet; /* the same, but it reports `done` in place of one bake's progress */
    zoe_error *error;
    zoe_error_meter meter;
    float done;
    uint32_t axis_count, seen_count;
    axis axes[MOST_LADDERS];
    zoe_budget_point *seen;
} search;

static size_t bytes_of(const zoe_budget_point *point)
{
    return zoe_cost_bytes(point->measurement.cost);
}

static void report_progress(void *user, float bake_done)
{
    const search *s = user;
    (void)bake_done;
    if (s->options->on_progress)
        s->options->on_progress(s->options->user, s->done);
}

static bool try_point(search *s, zoe_budget_point *point)
{
    zoe_bake_options options = s->quiet;
    options.choices = point->choices;
    zoe_model *baked = zoe_bake(s->meter.source, &options, s->error);
    const bool ok = baked && zoe_error_meter_read(&s->meter, baked, &point->measurement) &&
                    zoe_error_meter_read_details(&s->meter, baked, &point->measurement, NULL);
    zoe_model_destroy(baked);
    if (ok)
        s->seen[s->seen_count++] = *point;
    return ok;
}

static bool past_limit(const search *s)
{
    return s->error->cause == ZOE_PAST_LIMIT;
}

/* ---- Ladders ---- */

static bool is_searched(const zoe_choice *choice, const zoe_model *source,
                        const zoe_bake_options *options)
{
    if (!zoe_choice_applies(choice, options->technique) ||
        zoe_choice_get(choice, &options->choices) != 0)
        return false;
    if (choice->offset == offsetof(zoe_bake_choices, triangles))
        return zoe_can_simplify && zoe_techniques[options->technique].has_mesh;
    if (choice->offset == offsetof(zoe_bake_choices, joints))
        return !zoe_model_traits(source)->has_skeleton;
    return true;
}

/* A budget of as many triangles as there are is no budget, so the ladder ends there. */
static void shorten_to(ladder *triangles, uint32_t all)
{
    uint32_t below = 0;
    while (triangles->rungs[below] > 0 && triangles->rungs[below] < (float)all)
        below++;
    triangles->rungs[below] = 0;
    triangles->count = below + 1;
}

static void choose_axes(search *s, const zoe_model *source)
{
    for (const zoe_choice *choice = zoe_choices; choice < zoe_choices + ZOE_CHOICE_COUNT; choice++)
        for (const ladder *l = ladders; l < ladders + ZOE_COUNT(ladders); l++) {
            if (strcmp(l->flag, choice->flag) != 0 || !is_searched(choice, source, s->options))
                continue;
            axis *next = &s->axes[s->axis_count++];
            *next = (axis){*l, choice, .age = PATIENCE};
            if (choice->offset == offsetof(zoe_bake_choices, triangles))
                shorten_to(&next->ladder, zoe_model_triangle_count(source));
        }
}

static bool has_rung_above(const axis *a)
{
    return a->rung + 1 < a->ladder.count;
}

static float score(const zoe_budget_point *point)
{
    return point->measurement.pixel_error + VERTEX_ERROR_WEIGHT * point->measurement.rms_error;
}

static bool look_up(search *s, axis *a, const zoe_budget_point *here)
{
    a->above.choices = here->choices;
    zoe_choice_store(a->choice, &a->above.choices, a->ladder.rungs[a->rung + 1]);
    a->age = 0;
    if (!try_point(s, &a->above)) {
        a->ladder.count = a->rung + 1;
        return past_limit(s);
    }
    const float fall = zoe_max(score(here) - score(&a->above), 0) + LEAST_FALL * score(here);
    const float growth = 1 - (float)bytes_of(here) / (float)bytes_of(&a->above);
    a->gain = fall / zoe_max(growth, LEAST_GROWTH);
    return true;
}

/* The one to look up or climb next, or NULL at the top of them all. */
static axis *most_promising(search *s)
{
    axis *best = NULL;
    for (axis *a = s->axes; a < s->axes + s->axis_count; a++) {
        if (has_rung_above(a) && a->age >= PATIENCE)
            return a;
        if (has_rung_above(a) && (!best || a->gain > best->gain))
            best = a;
    }
    return best;
}

static bool climb(search *s, size_t bytes)
{
    zoe_budget_point here = {s->options->choices};
    uint32_t steps = 0, most_steps = 1;
    for (const axis *a = s->axes; a < s->axes + s->axis_count; a++) {
        zoe_choice_store(a->choice, &here.choices, a->ladder.rungs[0]);
        most_steps += a->ladder.count - 1;
    }
    if (!try_point(s, &here))
        return false;
    while (bytes_of(&here) <= bytes && here.measurement.pixel_error > 0) {
        axis *next = most_promising(s);
        if (!next)
            break;
        if (next->age > 0) {
            if (!look_up(s, next, &here))
                return false;
            continue;
        }
        const float spent = (float)bytes_of(&here) / (float)bytes;
        s->done = zoe_max(s->done, zoe_max((float)++steps / (float)most_steps, 0.9f * spent));
        here = next->above;
        next->rung++;
        for (axis *a = s->axes; a < s->axes + s->axis_count; a++)
            a->age++;
    }
    return true;
}

/* The default bake competes too, so that a budget which it fits does no worse. Only sprites are
 * slow enough to be worth ruling out first. */
static bool default_may_fit(const zoe_model *source, const zoe_bake_options *options, size_t bytes)
{
    double seconds = 0;
    for (uint32_t i = 0; i < zoe_clip_set_count(options->clips, source); i++)
        seconds += source->clips[zoe_clip_set_at(options->clips, i)].duration_seconds;
    return zoe_techniques[options->technique].has_mesh || !zoe_model_traits(source)->has_mesh ||
           seconds * LEAST_SPRITE_BYTES <= (double)bytes;
}

/* ---- The answer ---- */

static bool is_closer(const zoe_budget_point *a, const zoe_budget_point *b)
{
    if (a->measurement.pixel_error != b->measurement.pixel_error)
        return a->measurement.pixel_error < b->measurement.pixel_error;
    return a->measurement.rms_error < b->measurement.rms_error;
}

/* Of equals, the smallest. NULL if none fits. */
static const zoe_budget_point *best_within(const search *s, size_t bytes)
{
    const zoe_budget_point *best = NULL;
    for (const zoe_budget_point *p = s->seen; p < s->seen + s->seen_count; p++)
        if (bytes_of(p) <= bytes &&
            (!best || is_closer(p, best) || (!is_closer(best, p) && bytes_of(p) < bytes_of(best))))
            best = p;
    return best;
}

static void list_best(const search *s, size_t bytes, zoe_budget *budget)
{
    uint32_t first = ZOE_MAX_BUDGET_POINTS;
    for (const zoe_budget_point *p = best_within(s, bytes); p && first > 0;
         p = best_within(s, bytes_of(p) - 1))
        budget->points[--first] = *p;
    budget->fits = first < ZOE_MAX_BUDGET_POINTS;
    if (!budget->fits) {
        size_t least = SIZE_MAX;
        for (uint32_t i = 0; i < s->seen_count; i++)
            least = ZOE_MIN(least, bytes_of(&s->seen[i]));
        budget->points[--first] = *best_within(s, least);
    }
    budget->point_count = ZOE_MAX_BUDGET_POINTS - first;
    memmove(budget->points, budget->points + first, budget->point_count * sizeof *budget->points);
}

bool zoe_budget_search(const zoe_model *source, const zoe_bake_options *options, size_t bytes,
                       zoe_budget *budget, zoe_error *error)
{
    if (!zoe_bake_check(source, options, error))
        return false;
    search s = {options, *options, error};
    s.quiet.on_progress = report_progress;
    s.quiet.user = &s;
    s.quiet.borrow_images = true;
    choose_axes(&s, source);

    bool ok = zoe_error_meter_begin(&s.meter, source, &s.quiet, 0, error);
    s.seen = ZOE_TAKE(&s.meter.task.arena, zoe_budget_point, MOST_BAKES);
    ok = ok && (s.seen || zoe_fail_memory(error));
    if (ok && default_may_fit(source, options, bytes))
        ok = try_point(&s, &(zoe_budget_point){options->choices}) || past_limit(&s);
    ok = ok && climb(&s, bytes);
    if (ok) {
        list_best(&s, bytes, budget);
        s.done = 1;
        report_progress(&s, 1);
    }
    zoe_task_end(&s.meter.task);
    return ok;
}

/* Greedy search. Each option's values are sorted by size, smallest first. The search starts with
 * the smallest value of every option, and then always takes the step that removes the most error
 * for its bytes. The limit decides only where the search stops, not where it goes. So a larger
 * limit sees every bake that a smaller one saw, and cannot do worse. */
#include "measure/budget.h"

#include "bake/choices.h"
#include "bake/mesh/simplify.h"
#include "formats/io/path.h"
#include "formats/save.h"
#include "measure/error_meter.h"
#include "measure/excerpt.h"

#include <string.h>

#define MOST_VALUES 24u
#define MOST_AXES 8u
#define MOST_BAKES (MOST_AXES * MOST_AXES * MOST_VALUES + 2)
/* For this many steps, an option's last gain is trusted to show that it is not the best. */
#define PATIENCE 5u
/* Where no step gains anything yet, this share of the error stands in, and the cheapest wins. */
#define LEAST_FALL 0.002f
#define LEAST_GROWTH 0.005f /* of the bytes, so that a step which costs nothing can be compared */
#define LEAST_SPRITE_BYTES 20000 /* for a second of the default bake; a character takes 200,000 */

enum { NEEDS_MOTION = 1, COUNTS_TEXTURES = 2, CHANGES_RAM = 4 };

typedef struct option {
    const char *flag;
    uint32_t traits, count;
    float values[MOST_VALUES]; /* zero is the default: all triangles, all keys, all influences */
} option;

#define OPTION(flag, traits, ...)                                                                  \
    {                                                                                              \
        flag, traits, sizeof((float[]){__VA_ARGS__}) / sizeof(float),                              \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

static const option options_searched[] = {
    OPTION("triangles", CHANGES_RAM, 50, 100, 200, 300, 450, 650, 900, 1300, 1900, 2800, 4000, 6000,
           9000, 14000, 20000, 35000, 60000, 100000, 200000, 400000, 1000000, 0),
    OPTION("texture-size", COUNTS_TEXTURES, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 0),
    OPTION("colors", COUNTS_TEXTURES, 16, 256, 0),
    /* The least values are not lower, because no error measure sees that a walk stands still. */
    OPTION("frame-rate", NEEDS_MOTION, 4, 6, 8, 10, 12, 15, 20, 30, 45, 60),
    OPTION("bits", 0, 8, 16, 32),
    OPTION("directions", 0, 1, 4, 6, 8, 12, 16, 32),
    OPTION("mirror", 0, 1, 0),
    OPTION("sprite-height", 0, 16, 22, 32, 44, 64, 90, 128, 180),
    OPTION("tolerance", NEEDS_MOTION, 30, 12, 5, 2, 1, 0.4f, 0.1f, 0),
    OPTION("influences", NEEDS_MOTION, 1, 2, 0),
    OPTION("joints", NEEDS_MOTION, 2, 4, 6, 9, 12, 16, 24, 32, 48, 64),
    OPTION("targets", NEEDS_MOTION, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128),
    OPTION("fitted", NEEDS_MOTION, 1),
};

typedef struct axis {
    option option;
    const zoe_choice *choice;
    uint32_t at;
    uint32_t age; /* steps since `next` was baked */
    float gain;
    zoe_budget_point next;
} axis;

typedef struct search {
    const zoe_bake_options *options;
    zoe_bake_options quiet; /* the same, but it reports `done` in place of one bake's progress */
    zoe_limits limits;
    zoe_error *error;
    zoe_error_meter meter;
    float done;
    uint32_t axis_count, seen_count;
    axis axes[MOST_AXES];
    zoe_budget_point *seen;
} search;

/* ---- One point ---- */

static void report_progress(void *user, float bake_done)
{
    const search *s = user;
    (void)bake_done;
    if (s->options->on_progress)
        s->options->on_progress(s->options->user, s->done);
}

static bool count_file_bytes(search *s, const zoe_model *baked, zoe_budget_point *point)
{
    const char *path = s->limits.path;
    zoe_shipping_stretch(&point->measurement.shipping, s->limits.stretch);
    point->file_bytes = point->measurement.shipping.total;
    if (!s->limits.fit || !path || zoe_path_is(path, ".zoe .h"))
        return true;
    zoe_arena arena = zoe_arena_create(&s->meter.task.arena.allocator);
    zoe_files files = {&arena};
    zoe_error quiet = {0}; /* the real export gives the warnings */
    const bool ok = zoe_save_to_files(baked, path, &point->choices.save, &files, &quiet);
    point->file_bytes = 0;
    for (size_t i = 0; i < files.count; i++)
        point->file_bytes += files.items[i].bytes.size;
    zoe_arena_destroy(&arena);
    return ok || zoe_fail(s->error, quiet.cause, "%s", quiet.message);
}

static bool try_point(search *s, zoe_budget_point *point)
{
    zoe_bake_options options = s->quiet;
    options.choices = point->choices;
    zoe_model *baked = zoe_bake(s->meter.source, &options, s->error);
    zoe_measurement *m = &point->measurement;
    const bool ok =
        baked && zoe_error_meter_read(&s->meter, baked, m) && count_file_bytes(s, baked, point) &&
        (!zoe_is_plain_budget(s->limits) || zoe_pixel_error(&s->meter, baked, &m->pixel_error));
    zoe_model_destroy(baked);
    if (ok)
        s->seen[s->seen_count++] = *point;
    return ok;
}

static bool past_limit(const search *s)
{
    return s->error->cause == ZOE_PAST_LIMIT;
}

/* ---- Which options are searched ---- */

static bool anything_moves(const zoe_model *source, zoe_clip_set clips)
{
    for (uint32_t i = 0; i < zoe_clip_set_count(clips, source); i++) {
        const zoe_clip *clip = &source->clips[zoe_clip_set_at(clips, i)];
        if (clip->duration_seconds > 0 && (clip->track_count || clip->frame_key_count))
            return true;
    }
    return false;
}

static bool is_searched(const search *s, const option *o, const zoe_choice *choice,
                        const zoe_model *source)
{
    const zoe_bake_options *options = s->options;
    const bool has_mesh = zoe_techniques[options->technique].has_mesh;
    if (!zoe_choice_applies(choice, options->technique) ||
        zoe_choice_get(choice, &options->choices) != 0 ||
        (o->traits & NEEDS_MOTION && !anything_moves(source, options->clips)) ||
        (o->traits & COUNTS_TEXTURES &&
         (!s->limits.fit || options->choices.palette || (has_mesh && !source->image_count))) ||
        (!(o->traits & CHANGES_RAM) && !s->limits.fit && !s->limits.budget))
        return false;
    if (choice->offset == offsetof(zoe_bake_choices, height))
        return options->choices.grid.width == 0; /* a grid sets the height itself */
    if (choice->offset == offsetof(zoe_bake_choices, triangles))
        return zoe_can_simplify && has_mesh;
    return choice->offset != offsetof(zoe_bake_choices, joints) ||
           !zoe_model_traits(source)->has_skeleton;
}

/* Returns the value from which an option changes nothing more, or 0 if there is none. A target's
 * default is such an end too, since more would be too slow for the machine. */
static float ceiling_of(const search *s, const zoe_choice *choice, const zoe_model *source)
{
    float most = 0;
    if (choice->offset == offsetof(zoe_bake_choices, triangles))
        most = (float)zoe_model_triangle_count(source);
    for (uint32_t i = 0;
         choice->offset == offsetof(zoe_bake_choices, texture_size) && i < source->image_count; i++)
        most = zoe_max(most, (float)ZOE_MAX(source->images[i].width, source->images[i].height));
    const zoe_bake_choices defaults =
        zoe_target_choices(s->options->target, s->options->technique, (zoe_bake_choices){0});
    const float suited = (float)zoe_choice_get(choice, &defaults);
    return suited > 0 && (most == 0 || suited < most) ? suited : most;
}

static void end_at(option *o, float ceiling)
{
    uint32_t below = 0;
    while (below + 1 < o->count && o->values[below] > 0 && o->values[below] < ceiling)
        below++;
    o->values[below] = 0;
    o->count = below + 1;
}

/* Keeps every second value, and the last. */
static void thin_out(option *o)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < o->count; i++)
        if (i % 2 == 0 || i + 1 == o->count)
            o->values[kept++] = o->values[i];
    o->count = kept;
}

static void choose_axes(search *s, const zoe_model *source)
{
    for (const option *o = options_searched; o < options_searched + ZOE_COUNT(options_searched);
         o++) {
        const zoe_choice *choice = zoe_choice_named(o->flag);
        if (!is_searched(s, o, choice, source))
            continue;
        axis *next = &s->axes[s->axis_count++];
        *next = (axis){*o, choice, .age = PATIENCE};
        if (ceiling_of(s, choice, source) > 0)
            end_at(&next->option, ceiling_of(s, choice, source));
        /* Long clips are slow to convert, so the other techniques get a coarser search. */
        if (s->limits.stretch > 0 && s->options->technique != source->technique &&
            next->option.count > 4)
            thin_out(&next->option);
    }
}

/* ---- The search ---- */

static bool can_step(const axis *a)
{
    return a->at + 1 < a->option.count;
}

/* While few pixels are right, their count hardly moves. The visible error still shows the way. */
static float score(const zoe_budget_point *point)
{
    return point->measurement.pixel_error + point->measurement.visible_error;
}

static bool look_ahead(search *s, axis *a, const zoe_budget_point *here)
{
    a->next.choices = here->choices;
    zoe_choice_store(a->choice, &a->next.choices, a->option.values[a->at + 1]);
    a->age = 0;
    const bool baked = try_point(s, &a->next);
    /* No other option makes up for too much RAM, so only this one ends. */
    if (!baked || !zoe_limits_allow((zoe_limits){.ram = s->limits.ram}, &a->next)) {
        a->option.count = a->at + 1;
        return baked || past_limit(s);
    }
    const float fall = zoe_max(score(here) - score(&a->next), 0) + LEAST_FALL * score(here);
    const float growth =
        1 - (float)zoe_point_bytes(s->limits, here) / (float)zoe_point_bytes(s->limits, &a->next);
    a->gain = fall / zoe_max(growth, LEAST_GROWTH);
    return true;
}

/* Returns the axis to try or to step along next, or NULL at the end of them all. */
static axis *most_promising(search *s)
{
    axis *best = NULL;
    for (axis *a = s->axes; a < s->axes + s->axis_count; a++) {
        if (can_step(a) && a->age >= PATIENCE)
            return a;
        if (can_step(a) && (!best || a->gain > best->gain))
            best = a;
    }
    return best;
}

static bool climb(search *s)
{
    zoe_budget_point here = {s->options->choices};
    uint32_t steps = 0, most_steps = 1;
    for (const axis *a = s->axes; a < s->axes + s->axis_count; a++) {
        zoe_choice_store(a->choice, &here.choices, a->option.values[0]);
        most_steps += a->option.count - 1;
    }
    if (!try_point(s, &here))
        return false;
    while (zoe_limits_allow(s->limits, &here) && zoe_point_error(s->limits, &here) > 0) {
        axis *best = most_promising(s);
        if (!best)
            break;
        if (best->age > 0) {
            if (!look_ahead(s, best, &here))
                return false;
            continue;
        }
        s->done = (float)++steps / (float)most_steps;
        here = best->next;
        best->at++;
        for (axis *a = s->axes; a < s->axes + s->axis_count; a++)
            a->age++;
    }
    return true;
}

/* The default bake competes too, so that a limit which it fits does no worse. Only sprites are slow
 * enough to be worth ruling out first. */
static bool default_may_fit(const zoe_model *source, const zoe_bake_options *options,
                            zoe_limits limits)
{
    const size_t bytes = limits.fit ? limits.fit : limits.budget;
    const double seconds =
        zoe_clip_set_seconds(source, options->clips) * zoe_max(limits.stretch, 1);
    return zoe_techniques[options->technique].has_mesh || !zoe_model_traits(source)->has_mesh ||
           bytes == 0 || seconds * LEAST_SPRITE_BYTES <= (double)bytes;
}

/* Returns NULL if no point is smaller than `bytes`. */
static const zoe_budget_point *best_below(const search *s, size_t bytes)
{
    const zoe_budget_point *best = NULL;
    for (const zoe_budget_point *p = s->seen; p < s->seen + s->seen_count; p++)
        if (zoe_point_bytes(s->limits, p) < bytes &&
            (!best || zoe_point_is_better(s->limits, p, best)))
            best = p;
    return best;
}

static void list_best(const search *s, zoe_budget *budget)
{
    uint32_t first = ZOE_MAX_BUDGET_POINTS;
    const zoe_budget_point *p = best_below(s, SIZE_MAX);
    budget->fits = zoe_limits_allow(s->limits, p);
    do {
        budget->points[--first] = *p;
        p = best_below(s, zoe_point_bytes(s->limits, p));
    } while (p && first > 0 && zoe_limits_allow(s->limits, p));
    budget->point_count = ZOE_MAX_BUDGET_POINTS - first;
    memmove(budget->points, budget->points + first, budget->point_count * sizeof *budget->points);
}

bool zoe_limits_search(const zoe_model *source, const zoe_bake_options *options, zoe_limits limits,
                       zoe_budget *budget, zoe_error *error)
{
    if (limits.ram && !options->target)
        return zoe_fail(error, ZOE_BAD_USAGE, "--ram needs a --target: m4, m0 or gba");
    if (!zoe_bake_check(source, options, error))
        return false;
    search s = {options, *options, limits, error};
    s.quiet.on_progress = report_progress;
    s.quiet.user = &s;
    s.quiet.borrow_images = true;
    choose_axes(&s, source);

    bool ok = zoe_error_meter_begin(&s.meter, source, &s.quiet, 0, error);
    /* The figures of an excerpt are estimates in any case, so half of the views will do. */
    s.meter.seen.count /= limits.stretch > 0 ? 2 : 1;
    s.seen = ZOE_TAKE(&s.meter.task.arena, zoe_budget_point, MOST_BAKES);
    ok = ok && (s.seen || zoe_fail_memory(error));
    if (ok && s.axis_count && default_may_fit(source, options, limits))
        ok = try_point(&s, &(zoe_budget_point){options->choices}) || past_limit(&s);
    ok = ok && climb(&s);
    if (ok) {
        list_best(&s, budget);
        s.done = 1;
        report_progress(&s, 1);
    }
    zoe_task_end(&s.meter.task);
    return ok;
}

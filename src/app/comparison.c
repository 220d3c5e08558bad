#include "app/comparison.h"

#include "ui/theme.h"

/* Advice where no budget is given: find the fewest bytes in which some bake looks like its source,
 * and allow a few more if they buy a better one. */
#define FAITHFUL_ERROR 0.05f
#define SPARE_SHARE 0.25

/* Curves stop at so many times the size of a faithful bake: more is slow, and decides nothing. */
#define REACH_FACTOR 3

static uint32_t point_count(const zoe_entry *entry)
{
    return entry->obstacle ? 0 : entry->curve ? entry->curve->point_count : 1;
}

static zoe_budget_point point_at(const zoe_entry *entry, uint32_t i)
{
    return entry->curve ? entry->curve->points[i]
                        : (zoe_budget_point){entry->options.choices, entry->measurement};
}

/* Of any bake whose pixel error is no greater; SIZE_MAX if there is none. */
static size_t fewest_bytes(const zoe_comparison *comparison, float pixel_error)
{
    size_t fewest = SIZE_MAX;
    for (const zoe_entry *entry = comparison->entries;
         entry < comparison->entries + ZOE_TECHNIQUE_COUNT; entry++)
        for (uint32_t i = 0; i < point_count(entry); i++) {
            const zoe_measurement m = point_at(entry, i).measurement;
            if (m.pixel_error <= pixel_error)
                fewest = ZOE_MIN(fewest, zoe_cost_bytes(m.cost));
        }
    return fewest;
}

/* ---- Measuring ---- */

static bool make_entry(zoe_session *session, zoe_entry *entry)
{
    const zoe_model *source = session->model;
    if (session->request.budget) {
        entry->curve = zoe_session_search(session, &entry->options, session->request.budget);
        if (!entry->curve)
            return false;
        entry->options.choices = zoe_budget_best(entry->curve)->choices;
    }
    entry->heat = ZOE_NEW(&session->arena, float, zoe_model_vertex_count(source));
    if (!entry->heat)
        return zoe_fail_memory(session->error);
    entry->model = zoe_session_keep(session, zoe_session_bake(session, &entry->options));
    return entry->model && zoe_measure(source, entry->model, &entry->options, &entry->measurement,
                                       entry->heat, session->error);
}

/* All five are searched to the same size, or comparing them would favour the larger. */
static bool search_curves(zoe_session *session, zoe_comparison *comparison)
{
    zoe_entry *const end = comparison->entries + ZOE_TECHNIQUE_COUNT;
    for (const zoe_entry *entry = comparison->entries; entry < end; entry++)
        if (!entry->obstacle)
            comparison->reach = ZOE_MAX(comparison->reach, zoe_entry_bytes(entry));
    const size_t faithful = fewest_bytes(comparison, FAITHFUL_ERROR);
    if (faithful < comparison->reach / REACH_FACTOR)
        comparison->reach = faithful * REACH_FACTOR;
    for (zoe_entry *entry = comparison->entries; entry < end; entry++) {
        if (entry->obstacle)
            continue;
        entry->curve = zoe_session_search(session, &entry->options, comparison->reach);
        if (!entry->curve)
            return false;
    }
    return true;
}

bool zoe_comparison_make(zoe_session *session, zoe_clip_set clips, bool with_curves,
                         zoe_comparison *comparison)
{
    *comparison = (zoe_comparison){clips, session->request.budget};
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        zoe_entry *entry = &comparison->entries[t];
        entry->options =
            zoe_like_for_like(session->model, zoe_options_for(session, (zoe_technique)t, clips));
        entry->obstacle = zoe_bake_obstacle(session->model, (zoe_technique)t, clips);
        if (entry->obstacle)
            continue;
        if (make_entry(session, entry)) {
            entry->fits = !entry->curve || entry->curve->fits;
            continue;
        }
        if (!zoe_only_this_technique_failed(session->error))
            return false;
        entry->obstacle = zoe_text(&session->arena, "%s", session->error->message);
    }
    return !with_curves || session->request.budget || search_curves(session, comparison);
}

/* ---- Advice ---- */

zoe_candidate zoe_comparison_best_within(const zoe_comparison *comparison, size_t bytes)
{
    zoe_candidate best = {0};
    for (const zoe_entry *entry = comparison->entries;
         entry < comparison->entries + ZOE_TECHNIQUE_COUNT; entry++)
        for (uint32_t i = 0; i < point_count(entry); i++) {
            const zoe_budget_point point = point_at(entry, i);
            if (zoe_cost_bytes(point.measurement.cost) <= bytes &&
                (!best.entry || zoe_is_more_faithful(&point.measurement, &best.point.measurement)))
                best = (zoe_candidate){entry, point};
        }
    return best;
}

const char *zoe_candidate_flags(zoe_session *session, const zoe_candidate *candidate)
{
    zoe_bake_options options = candidate->entry->options;
    options.choices = candidate->point.choices;
    return zoe_reproducing_flags(session, &options);
}

zoe_advice zoe_comparison_advise(zoe_session *session, const zoe_comparison *comparison)
{
    zoe_arena *arena = &session->arena;
    const size_t budget = session->request.budget, least = fewest_bytes(comparison, 1);
    const size_t faithful = fewest_bytes(comparison, FAITHFUL_ERROR);
    if (least == SIZE_MAX)
        return (zoe_advice){.reason = "No technique can hold this model."};
    if (budget && least > budget)
        return (zoe_advice){.reason =
                                zoe_text(arena, "Nothing fits in %s. The least that would is %s.",
                                         zoe_counted(arena, budget, "byte", "bytes"),
                                         zoe_grouped(arena, least))};

    size_t bytes = SIZE_MAX;
    const char *why = "Nothing comes nearer to the source.";
    if (budget) {
        bytes = budget;
        why = zoe_text(arena, "Nothing within %s comes nearer to the source.",
                       zoe_bytes_figure(budget).text);
    } else if (faithful != SIZE_MAX) {
        bytes = faithful + (size_t)((double)faithful * SPARE_SHARE);
        why = zoe_text(arena, "No bake %s that is much smaller keeps within %.0f%% of the source.",
                       comparison->reach ? "tried" : "here", 100 * FAITHFUL_ERROR);
    }
    const zoe_candidate best = zoe_comparison_best_within(comparison, bytes);
    const zoe_measurement *m = &best.point.measurement;
    return (zoe_advice){best, zoe_text(arena, "It takes %s, with a pixel error of %s. %s",
                                       zoe_bytes_figure(zoe_cost_bytes(m->cost)).text,
                                       zoe_percent(arena, m->pixel_error), why)};
}

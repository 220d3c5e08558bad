#include "app/comparison.h"

#include "app/cli/selection.h"
#include "measure/excerpt.h"

/* Advice where no limit is given: find the fewest bytes in which some bake looks like its source,
 * and allow a few more if they buy a better one. */
#define FAITHFUL_ERROR 0.05f
#define SPARE_SHARE 0.25

/* Curves stop at so many times the size of a faithful bake: more is slow, and decides nothing. */
#define REACH_FACTOR 2

/* The length of an excerpt, over all clips. One is made only if it is less than half of the whole.
 */
#define EXCERPT_SECONDS 4.0f
#define LEAST_CLIP_SECONDS 1.0f

/* An entry's own bake comes first, and then the points of its curve. */
static uint32_t point_count(const zoe_entry *entry)
{
    return entry->obstacle || entry->flattered ? 0
           : entry->curve                      ? 1 + entry->curve->point_count
                                               : 1;
}

static zoe_budget_point point_at(const zoe_entry *entry, uint32_t i)
{
    return i ? entry->curve->points[i - 1] : zoe_entry_point(entry);
}

/* Of any bake whose visible error is no greater; SIZE_MAX if there is none. */
static size_t fewest_bytes(const zoe_comparison *comparison, float visible_error)
{
    size_t fewest = SIZE_MAX;
    for (const zoe_entry *entry = comparison->entries;
         entry < comparison->entries + ZOE_TECHNIQUE_COUNT; entry++)
        for (uint32_t i = 0; i < point_count(entry); i++)
            if (point_at(entry, i).measurement.visible_error <= visible_error)
                fewest = ZOE_MIN(fewest, point_at(entry, i).file_bytes);
    return fewest;
}

/* ---- Measuring ---- */

static bool bake_entry(zoe_session *session, const zoe_model *source, zoe_entry *entry)
{
    entry->heat = ZOE_NEW(&session->arena, float, zoe_model_vertex_count(source));
    if (!entry->heat)
        return zoe_fail_memory(session->error);
    entry->model = zoe_session_keep(session, zoe_session_bake(session, source, &entry->options));
    return entry->model && zoe_measure(source, entry->model, &entry->options, &entry->measurement,
                                       entry->heat, session->error);
}

static bool make_entry(zoe_session *session, const zoe_comparison *comparison, zoe_entry *entry)
{
    const zoe_limits limits = comparison->limits;
    if (zoe_has_limits(limits)) {
        entry->curve = zoe_session_search(session, comparison->source, &entry->options, limits);
        if (!entry->curve)
            return false;
        entry->options.choices = zoe_budget_best(entry->curve)->choices;
    } else {
        entry->options = zoe_like_for_like(session->model, entry->options);
    }
    if (!bake_entry(session, comparison->source, entry))
        return false;
    zoe_shipping_stretch(&entry->measurement.shipping, comparison->stretch);
    entry->fits = !entry->curve || entry->curve->fits;
    return true;
}

/* All five are searched to the same size, or comparing them would favour the larger. The source's
 * own technique goes first, because it soonest shows how small a faithful bake can be. */
static bool search_curves(zoe_session *session, zoe_comparison *comparison)
{
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        comparison->reach =
            ZOE_MAX(comparison->reach, comparison->entries[t].measurement.shipping.total);
    for (uint32_t i = 0; i < ZOE_TECHNIQUE_COUNT; i++) {
        zoe_entry *entry =
            &comparison->entries[(session->model->technique + i) % ZOE_TECHNIQUE_COUNT];
        if (entry->obstacle || entry->flattered)
            continue;
        const size_t faithful = fewest_bytes(comparison, FAITHFUL_ERROR);
        if (faithful < comparison->reach / REACH_FACTOR)
            comparison->reach = faithful * REACH_FACTOR;
        const zoe_bake_options options =
            zoe_options_for(session, entry->options.technique, comparison->clips);
        entry->curve = zoe_session_search(
            session, comparison->source, &options,
            (zoe_limits){.fit = comparison->reach, .stretch = comparison->stretch});
        if (!entry->curve)
            return false;
    }
    return true;
}

static bool take_excerpt(zoe_session *session, zoe_comparison *comparison)
{
    const zoe_model *model = session->model;
    const float whole = zoe_clip_set_seconds(model, comparison->clips);
    const float count = (float)zoe_clip_set_count(comparison->clips, model);
    const float each = zoe_max(EXCERPT_SECONDS / zoe_max(count, 1), LEAST_CLIP_SECONDS);
    if (whole <= 2 * each * count)
        return true;
    comparison->source =
        zoe_session_keep(session, zoe_excerpt(model, each, &zoe_heap, session->error));
    if (comparison->source)
        comparison->stretch = whole / zoe_clip_set_seconds(comparison->source, comparison->clips);
    return comparison->source != NULL;
}

bool zoe_comparison_make(zoe_session *session, zoe_clip_set clips, bool with_curves, bool quick,
                         zoe_comparison *comparison)
{
    const zoe_limits limits = zoe_limits_of(&session->request);
    *comparison = (zoe_comparison){clips, limits, session->model,
                                   .reach = limits.fit ? limits.fit : limits.budget};
    if (quick && !zoe_has_limits(limits) && !take_excerpt(session, comparison))
        return false;
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        zoe_entry *entry = &comparison->entries[t];
        entry->options = zoe_options_for(session, (zoe_technique)t, clips);
        entry->obstacle = zoe_bake_obstacle(session->model, (zoe_technique)t, clips);
        entry->flattered = comparison->stretch > 0 &&
                           zoe_techniques[t].element == ZOE_ELEMENT_MORPH_TARGET &&
                           t != session->model->technique;
        if (entry->obstacle || make_entry(session, comparison, entry))
            continue;
        if (!zoe_only_this_technique_failed(session->error))
            return false;
        entry->obstacle = zoe_text(&session->arena, "%s", session->error->message);
    }
    return !with_curves || zoe_has_limits(limits) || search_curves(session, comparison);
}

/* ---- Advice ---- */

zoe_candidate zoe_comparison_best_within(const zoe_comparison *comparison, size_t bytes)
{
    const zoe_limits limits = comparison->limits;
    zoe_candidate best = {0};
    for (const zoe_entry *entry = comparison->entries;
         entry < comparison->entries + ZOE_TECHNIQUE_COUNT; entry++)
        for (uint32_t i = 0; i < point_count(entry); i++) {
            const zoe_budget_point point = point_at(entry, i);
            if (zoe_point_bytes(limits, &point) <= bytes &&
                (!best.entry || zoe_point_is_better(limits, &point, &best.point)))
                best = (zoe_candidate){entry, point};
        }
    return best;
}

static zoe_bake_options options_of(const zoe_candidate *candidate)
{
    zoe_bake_options options = candidate->entry->options;
    options.choices = candidate->point.choices;
    return options;
}

const char *zoe_candidate_flags(zoe_session *session, const zoe_candidate *candidate)
{
    const zoe_bake_options options = options_of(candidate);
    return zoe_reproducing_flags(session, &options);
}

static const char *explain(zoe_session *session, const zoe_comparison *comparison,
                           const zoe_candidate *best)
{
    const zoe_measurement *m = &best->point.measurement;
    const uint32_t baked = zoe_clip_set_count(comparison->clips, session->model),
                   all = session->model->clip_count;
    zoe_buffer text = {&session->arena};
    zoe_buffer_print(&text, "Its pack takes %s, textures included, with a visible error of %s.",
                     zoe_quantity_text(m, ZOE_SHIPPED_BYTES).text,
                     zoe_quantity_text(m, ZOE_VISIBLE_ERROR).text);
    if (m->estimate.target)
        zoe_buffer_print(&text, " On a %s it needs %s of RAM, and plays at about %s.",
                         m->estimate.target->title, zoe_quantity_text(m, ZOE_TARGET_RAM).text,
                         zoe_quantity_text(m, ZOE_TARGET_FPS).text);
    if (baked < all)
        zoe_buffer_print(
            &text, " It holds only %s, of the model's %u clips; --clip all measures them all.",
            zoe_clip_set_title(session, comparison->clips), all);
    const zoe_limits limits = comparison->limits;
    if (zoe_has_limits(limits))
        zoe_buffer_print(&text, " Nothing within %s comes nearer to the source.%s",
                         zoe_limits_title(session, limits),
                         zoe_is_plain_budget(limits) ? " To bound the whole file, use --fit." : "");
    else if (fewest_bytes(comparison, FAITHFUL_ERROR) != SIZE_MAX)
        zoe_buffer_print(&text,
                         " No bake %s that is much smaller keeps its visible error within %.0f%%.",
                         comparison->reach ? "tried" : "here", 100 * FAITHFUL_ERROR);
    else
        zoe_buffer_print(&text, " Nothing comes nearer to the source.");
    return zoe_text_of(&text);
}

zoe_advice zoe_comparison_advise(zoe_session *session, const zoe_comparison *comparison)
{
    zoe_arena *arena = &session->arena;
    const zoe_limits limits = comparison->limits;
    const size_t faithful = fewest_bytes(comparison, FAITHFUL_ERROR);
    const bool by_size = !zoe_has_limits(limits) && faithful != SIZE_MAX;
    const zoe_candidate best = zoe_comparison_best_within(
        comparison, by_size ? faithful + (size_t)((double)faithful * SPARE_SHARE) : SIZE_MAX);
    if (!best.entry)
        return (zoe_advice){.reason = "No technique can hold this model."};
    if (!zoe_limits_allow(limits, &best.point))
        return (zoe_advice){.reason =
                                zoe_text(arena, "Nothing fits in %s. The least that would is %s.",
                                         zoe_limits_title(session, limits),
                                         zoe_limits_needed(limits, &best.point).text)};
    return (zoe_advice){best, explain(session, comparison, &best)};
}

bool zoe_advice_bake(zoe_session *session, const zoe_comparison *comparison, zoe_advice *advice,
                     zoe_entry *entry)
{
    *entry = (zoe_entry){.options = options_of(&advice->best), .fits = true};
    if (!bake_entry(session, session->model, entry))
        return false;
    advice->best.point = zoe_entry_point(entry);
    advice->reason = explain(session, comparison, &advice->best);
    return true;
}

const char *zoe_comparison_growth(zoe_session *session, const zoe_comparison *comparison)
{
    const zoe_shipping *lines[ZOE_TECHNIQUE_COUNT];
    zoe_smallest turns[ZOE_TECHNIQUE_COUNT];
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        lines[t] =
            comparison->entries[t].fits ? &comparison->entries[t].measurement.shipping : NULL;
    const uint32_t count = zoe_shipping_smallest(lines, turns);
    zoe_buffer text = {&session->arena};
    for (uint32_t i = 0; i < count; i++)
        if (i == 0)
            zoe_buffer_print(&text, "The smallest to ship is %s%s",
                             zoe_technique_names(turns[0].line),
                             count > 1 ? " at first" : ", at any length");
        else
            zoe_buffer_print(&text, ", then %s from %g s%s", zoe_technique_names(turns[i].line),
                             zoe_round_to_digits(turns[i].seconds, 2),
                             i == 1 ? " of animation" : "");
    zoe_buffer_print(&text, "%s", count ? "." : "");
    return zoe_text_of(&text);
}

#include "app/study.h"

#include "stage/theme.h"

const zoe_ability zoe_abilities[ZOE_ABILITY_COUNT] = {
    {ZOE_CAN_FADE, "fade", "Cross-fade between clips"},
    {ZOE_CAN_MASK, "mask", "Play a clip on part of the body"},
    {ZOE_CAN_ADD, "additive", "Add one clip on top of another"},
    {ZOE_CAN_IK, "ik", "Reach and look with IK"},
    {ZOE_CAN_LOCATE, "locators", "Hold props on locators"},
};

static bool make_entry(zoe_session *session, zoe_entry *entry)
{
    const zoe_model *source = session->model;
    if (session->request.budget) {
        entry->search = zoe_session_search(session, &entry->options, session->request.budget);
        if (!entry->search)
            return false;
        entry->options.choices = zoe_budget_best(entry->search)->choices;
    }
    entry->heat = ZOE_NEW(&session->arena, float, zoe_model_vertex_count(source));
    if (!entry->heat)
        return zoe_fail_memory(session->error);
    entry->model = zoe_session_keep(session, zoe_session_bake(session, &entry->options));
    return entry->model && zoe_measure(source, entry->model, &entry->options, &entry->measurement,
                                       entry->heat, session->error);
}

static float frame_us(const zoe_entry *entry)
{
    return entry->measurement.pose_us + entry->measurement.draw_us;
}

static bool is_smaller(const zoe_entry *entry, const zoe_entry *rival)
{
    return !rival || zoe_entry_bytes(entry) < zoe_entry_bytes(rival);
}

static void rank(zoe_study *study, bool has_budget)
{
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        const zoe_entry *entry = &study->entries[t];
        if (!zoe_entry_fits(entry))
            continue;
        if (is_smaller(entry, study->smallest))
            study->smallest = entry;
        if (!study->fastest || frame_us(entry) < frame_us(study->fastest))
            study->fastest = entry;
        if (!study->most_faithful ||
            zoe_is_more_faithful(&entry->measurement, &study->most_faithful->measurement))
            study->most_faithful = entry;
        if (entry->measurement.pixel_error <= ZOE_FAITHFUL_ERROR && is_smaller(entry, study->best))
            study->best = entry;
    }
    if (has_budget || !study->best)
        study->best = study->most_faithful;
}

bool zoe_study_make(zoe_session *session, zoe_clip_set clips, zoe_study *study)
{
    *study = (zoe_study){clips};
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        zoe_entry *entry = &study->entries[t];
        entry->options = zoe_options_for(session, (zoe_technique)t, clips);
        entry->obstacle = zoe_bake_obstacle(session->model, (zoe_technique)t, clips);
        if (entry->obstacle || make_entry(session, entry))
            continue;
        /* That one technique cannot hold the model is a finding, and the other four go on. */
        const zoe_cause cause = session->error->cause;
        if (cause != ZOE_UNSUPPORTED && cause != ZOE_PAST_LIMIT)
            return false;
        entry->obstacle = zoe_text(&session->arena, "%s", session->error->message);
    }
    rank(study, session->request.budget != 0);
    return true;
}

const char *zoe_study_reason(zoe_session *session, const zoe_study *study)
{
    zoe_arena *arena = &session->arena;
    const zoe_figure budget = zoe_bytes_figure(session->request.budget);
    if (!study->best) {
        const zoe_entry *least = NULL;
        for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
            if (!study->entries[t].obstacle && is_smaller(&study->entries[t], least))
                least = &study->entries[t];
        if (!least)
            return "No technique can hold this model.";
        return zoe_text(arena, "Nothing fits in %s. The least that would is %s bytes, as %s.",
                        budget.text, zoe_grouped(arena, zoe_entry_bytes(least)),
                        zoe_entry_name(least));
    }
    const float error = study->best->measurement.pixel_error;
    const char *figures =
        zoe_text(arena, "%s, with %s of its pixels off",
                 zoe_bytes_figure(zoe_entry_bytes(study->best)).text, zoe_percent(arena, error));
    if (session->request.budget)
        return zoe_text(arena, "It is the nearest to the source within %s: %s.", budget.text,
                        figures);
    if (error > ZOE_FAITHFUL_ERROR)
        return zoe_text(arena, "It is the nearest to the source: %s.", figures);
    return zoe_text(arena, "It is the smallest of those within %.0f%% of the source: %s.",
                    100 * ZOE_FAITHFUL_ERROR, figures);
}

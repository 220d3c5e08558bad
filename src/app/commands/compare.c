/* zoetrope compare: all five techniques, as a show, a table, JSON or a report. */
#include "app/present.h"
#include "app/report/report.h"
#include "app/results.h"
#include "app/window.h"
#include "doctor/doctor.h"
#include "formats/io/path.h"
#include "ui/theme.h"

#define NAME_WIDTH 19
#define CELL_WIDTH 12
#define MOST_REPORT_CLIPS 12u

static const char *extensions(uint32_t i)
{
    return ZOE_WORD_AT(i, ".png", ".gif", ".html");
}

static const char *show_flags(uint32_t i)
{
    return ZOE_WORD_AT(i, "time", "layer", "overlay", "size");
}

/* ---- For people ---- */

static void print_row(zoe_buffer *out, const char *name, const char *const *cells, size_t count)
{
    zoe_print_cell(out, -NAME_WIDTH, name);
    for (size_t i = 0; i < count; i++)
        zoe_print_cell(out, CELL_WIDTH, cells[i]);
    zoe_buffer_print(out, "\n");
}

/* A row for each figure and a column for each technique. A row that has no figure is left out. */
static void print_quantity(zoe_buffer *out, const zoe_comparison *comparison, zoe_quantity quantity)
{
    zoe_amount amounts[ZOE_TECHNIQUE_COUNT];
    const char *cells[ZOE_TECHNIQUE_COUNT];
    bool any = false;
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        const zoe_entry *entry = &comparison->entries[t];
        amounts[t] = zoe_quantity_text(&entry->measurement, quantity);
        cells[t] = entry->fits ? amounts[t].text : "-";
        any |= entry->fits && zoe_quantity_is_shown(&entry->measurement, quantity);
    }
    if (any)
        print_row(out, zoe_quantities[quantity].title, cells, ZOE_TECHNIQUE_COUNT);
}

static void print_absences(zoe_session *session, const zoe_comparison *comparison)
{
    for (const zoe_entry *entry = comparison->entries;
         entry < comparison->entries + ZOE_TECHNIQUE_COUNT; entry++) {
        const zoe_budget_point point = zoe_entry_point(entry);
        if (entry->obstacle)
            zoe_print_wrapped(&session->out, 0,
                              zoe_text(&session->arena, "%s: %s", zoe_entry_name(entry),
                                       zoe_printable(&session->arena, entry->obstacle)));
        else if (!entry->fits)
            zoe_print_wrapped(&session->out, 0,
                              zoe_text(&session->arena,
                                       "%s: Nothing fits; the least that would is %s.",
                                       zoe_entry_name(entry),
                                       zoe_limits_needed(comparison->limits, &point).text));
    }
}

static void print_abilities(zoe_buffer *out)
{
    const char *cells[ZOE_TECHNIQUE_COUNT];
    for (const zoe_ability *ability = zoe_abilities; ability < zoe_abilities + ZOE_ABILITY_COUNT;
         ability++) {
        for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
            cells[t] = zoe_is_able((zoe_technique)t, ability) ? "yes" : "no";
        print_row(out, ability->title, cells, ZOE_TECHNIQUE_COUNT);
    }
}

static void print_advice(zoe_session *session, const zoe_comparison *comparison)
{
    zoe_buffer *out = &session->out;
    const zoe_advice advice = zoe_comparison_advise(session, comparison);
    if (!advice.best.entry) {
        zoe_print_wrapped(out, 0, advice.reason);
        return;
    }
    zoe_print_wrapped(
        out, 0,
        zoe_text(out->arena, "Use %s. %s", zoe_entry_name(advice.best.entry), advice.reason));
    zoe_buffer_print(out, "\nFlags for 'zoetrope bake':\n");
    const bool limited = zoe_has_limits(comparison->limits);
    if (!limited)
        zoe_buffer_print(out, "  %s\n", zoe_candidate_flags(session, &advice.best));
    for (uint32_t t = 0; limited && t < ZOE_TECHNIQUE_COUNT; t++)
        if (comparison->entries[t].fits)
            zoe_buffer_print(out, "  %s\n",
                             zoe_reproducing_flags(session, &comparison->entries[t].options));
}

static void print_text(zoe_session *session, const zoe_comparison *comparison)
{
    zoe_arena *arena = &session->arena;
    zoe_buffer *out = &session->out;
    zoe_buffer_print(out, "%s, %s\n\n", zoe_printable(arena, session->name),
                     zoe_clip_set_title(session, comparison->clips));
    const char *names[ZOE_TECHNIQUE_COUNT];
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        names[t] = zoe_technique_names(t);
    print_row(out, "", names, ZOE_TECHNIQUE_COUNT);
    for (uint32_t quantity = 0; quantity < ZOE_QUANTITY_COUNT; quantity++)
        print_quantity(out, comparison, (zoe_quantity)quantity);
    print_abilities(out);
    zoe_buffer_print(out, "\n");
    print_absences(session, comparison);
    zoe_print_wrapped(
        out, 0,
        zoe_text(arena, "%s %s", zoe_comparison_growth(session, comparison), zoe_reference_remark));
    zoe_buffer_print(out, "\n");
    print_advice(session, comparison);
}

/* ---- For programs ---- */

static void add_entry(zoe_session *session, zoe_json_writer *json, cJSON *list,
                      const zoe_entry *entry)
{
    cJSON *item = zoe_json_add(json, list, NULL, cJSON_CreateObject());
    zoe_json_add_text(json, item, "name", zoe_entry_name(entry));
    zoe_json_add(json, item, "available", cJSON_CreateBool(!entry->obstacle));
    if (entry->obstacle) {
        zoe_json_add_text(json, item, "reason", entry->obstacle);
        static const char *const keys[] = {"bytes",        "pose_us",     "draw_us",
                                           "pixel_error",  "total_bytes", "bytes_per_second",
                                           "visible_error"};
        for (size_t i = 0; i < ZOE_COUNT(keys); i++)
            zoe_json_add(json, item, keys[i], cJSON_CreateNull());
    } else {
        if (zoe_has_limits(zoe_limits_of(&session->request)))
            zoe_json_add(json, item, "fits", cJSON_CreateBool(entry->fits));
        zoe_json_add_measurement(json, item, &entry->measurement);
        zoe_json_add_figure(json, item, "pose_us", entry->measurement.pose_us);
        zoe_json_add_figure(json, item, "draw_us", entry->measurement.draw_us);
        zoe_json_add_text(json, item, "flags", zoe_reproducing_flags(session, &entry->options));
    }
    cJSON *can = zoe_json_add(json, item, "capabilities", cJSON_CreateObject());
    for (uint32_t a = 0; a < ZOE_ABILITY_COUNT; a++)
        zoe_json_add(json, can, zoe_abilities[a].key,
                     cJSON_CreateBool(zoe_is_able(entry->options.technique, &zoe_abilities[a])));
}

static void print_json(zoe_session *session, const zoe_comparison *comparison)
{
    zoe_json_writer json = zoe_json_begin();
    zoe_json_add_text(&json, json.root, "model", session->name);
    zoe_json_add_clip_set(&json, session->model, comparison->clips);
    if (session->request.budget)
        zoe_json_add_number(&json, json.root, "budget", (double)session->request.budget);
    const zoe_entry *best = zoe_comparison_advise(session, comparison).best.entry;
    zoe_json_add(&json, json.root, "recommended",
                 best ? cJSON_CreateString(zoe_entry_name(best)) : cJSON_CreateNull());
    cJSON *list = zoe_json_add(&json, json.root, "techniques", cJSON_CreateArray());
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        add_entry(session, &json, list, &comparison->entries[t]);
    zoe_session_print_json(session, &json);
}

/* ---- The command ---- */

/* With a comparison, the panels show its bakes' choices. */
static bool show(zoe_session *session, const zoe_selection *selection,
                 const zoe_comparison *comparison, zoe_show_settings settings)
{
    zoe_bake_choices *choices = ZOE_NEW(&session->arena, zoe_bake_choices, ZOE_TECHNIQUE_COUNT);
    if (!choices)
        return zoe_fail_memory(session->error);
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        choices[t] = comparison ? comparison->entries[t].options.choices : session->request.choices;
    const zoe_bake_options options =
        zoe_options_for(session, session->model->technique, selection->set);
    settings.bake = &options;
    settings.choices = choices;
    settings.timed = true;
    return zoe_present(session, &zoe_compare_show, settings);
}

/* Advice is for shipping, so a report covers every clip, unless there are very many. */
static zoe_clip_set clips_to_report(const zoe_session *session, const zoe_selection *selection)
{
    const bool all = !selection->chosen && !session->request.json &&
                     session->model->clip_count <= MOST_REPORT_CLIPS;
    return all ? (zoe_clip_set){0} : selection->set;
}

static bool run(zoe_session *session)
{
    const zoe_request *request = &session->request;
    zoe_selection selection;
    zoe_show_settings settings;
    if (!zoe_session_check_out(session, extensions) || !zoe_session_load(session) ||
        !zoe_select(session, &selection) || !zoe_settings_for(session, &selection, &settings))
        return false;

    const bool report = request->out && zoe_path_is(request->out, ".html");
    const bool picture = request->out && !report;
    const bool limited = zoe_has_limits(zoe_limits_of(request));
    const bool figures = report || request->json || limited || selection.several;
    if (figures && !picture &&
        !zoe_request_forbid(request, show_flags,
                            "is for the window, a .png or a .gif; the figures and the report are "
                            "of whole clips, one at a time",
                            session->error))
        return false;
    if (!figures) {
        if (picture || request->framebuffer || zoe_window_available(session->error))
            return show(session, &selection, NULL, settings);
        zoe_say(&session->progress, "%s", session->error->message);
    }

    zoe_comparison comparison;
    if (!picture && zoe_doctor_is_needed(session->model, &zoe_heap)) /* a show says so itself */
        zoe_session_suggest_doctor(session);
    if (!zoe_comparison_make(session, report ? clips_to_report(session, &selection) : selection.set,
                             report, report && !request->json, &comparison) ||
        (picture && !show(session, &selection, &comparison, settings)) ||
        (report && !zoe_report_write(session, &comparison, selection.clip)))
        return false;
    if (request->json)
        print_json(session, &comparison);
    else if (!report || limited)
        print_text(session, &comparison);
    return true;
}

const zoe_command zoe_compare_command = {
    "compare",
    "[MODEL]",
    "play and measure all five techniques side by side",
    "Bakes the model into all five techniques and plays them side by side, each over its measured "
    "cost and error. --out writes a .png, a .gif or an .html report. --target shows and estimates "
    "a small machine. With --json, a limit or "
    "several clips, or where there is no display, it prints the figures instead of opening a "
    "window.",
    {"Fox.glb --clip Run --look ps1", "Fox.glb --clip all --target gba --fit 64k",
     "Fox.glb --out report.html"},
    run,
};

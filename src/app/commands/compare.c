/* zoetrope compare: all five techniques, as a show, a table, JSON or a report. */
#include "app/present.h"
#include "app/report/report.h"
#include "app/results.h"
#include "app/window.h"
#include "doctor/doctor.h"
#include "formats/path.h"
#include "ui/theme.h"

#define NAME_WIDTH 9
#define CELL_WIDTH 11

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

static void print_figures(zoe_session *session, const zoe_entry *entry)
{
    zoe_arena *arena = &session->arena;
    const zoe_measurement *m = &entry->measurement;
    if (!entry->fits) {
        zoe_print_cell(&session->out, -NAME_WIDTH - 2, zoe_entry_name(entry));
        zoe_print_wrapped(&session->out, NAME_WIDTH + 2,
                          entry->obstacle
                              ? zoe_printable(arena, entry->obstacle)
                              : zoe_text(arena, "Nothing fits; the least that would is %s bytes.",
                                         zoe_grouped(arena, zoe_entry_bytes(entry))));
        return;
    }
    const zoe_figure bytes = zoe_bytes_figure(zoe_entry_bytes(entry));
    const zoe_figure pose = zoe_time_figure(m->pose_us), draw = zoe_time_figure(m->draw_us);
    const char *const cells[] = {bytes.text,
                                 pose.text,
                                 draw.text,
                                 zoe_percent(arena, m->pixel_error),
                                 m->has_vertex_error ? zoe_percent(arena, m->rms_error) : "-",
                                 m->has_vertex_error ? zoe_percent(arena, m->worst_error) : "-"};
    print_row(&session->out, zoe_entry_name(entry), cells, ZOE_COUNT(cells));
}

static void print_abilities(zoe_buffer *out)
{
    const char *cells[ZOE_ABILITY_COUNT];
    for (uint32_t a = 0; a < ZOE_ABILITY_COUNT; a++)
        cells[a] = zoe_abilities[a].key;
    print_row(out, "", cells, ZOE_ABILITY_COUNT);
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        for (uint32_t a = 0; a < ZOE_ABILITY_COUNT; a++)
            cells[a] = zoe_is_able((zoe_technique)t, &zoe_abilities[a]) ? "yes" : "no";
        print_row(out, zoe_technique_names(t), cells, ZOE_ABILITY_COUNT);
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
    if (!session->request.budget)
        zoe_buffer_print(out, "  %s\n", zoe_candidate_flags(session, &advice.best));
    for (uint32_t t = 0; session->request.budget && t < ZOE_TECHNIQUE_COUNT; t++)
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
    static const char *const headings[2][6] = {
        {"", "pose", "draw", "pixel", "vertex", "worst"},
        {"bytes", "time", "time", "error", "error", "vertex"}};
    print_row(out, "", headings[0], 6);
    print_row(out, "", headings[1], 6);
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        print_figures(session, &comparison->entries[t]);
    zoe_buffer_print(out, "\n");
    print_abilities(out);

    const size_t textures =
        zoe_backend_for(session->model->technique)->cost(session->model).textures;
    if (textures)
        zoe_buffer_print(out, "\nAll but sprites also need the model's textures: %s.\n",
                         zoe_bytes_figure(textures).text);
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
        static const char *const keys[] = {"bytes", "pose_us", "draw_us", "pixel_error"};
        for (size_t i = 0; i < ZOE_COUNT(keys); i++)
            zoe_json_add(json, item, keys[i], cJSON_CreateNull());
    } else {
        if (session->request.budget)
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
    const bool figures = report || request->json || request->budget || selection.several;
    if (figures && !picture &&
        !zoe_request_forbid(request, show_flags,
                            "is for the window, a .png or a .gif; the figures and the report are "
                            "of whole clips, one at a time",
                            session->error))
        return false;
    if (!figures) {
        if (picture || zoe_window_available(session->error))
            return show(session, &selection, NULL, settings);
        zoe_say(&session->progress, "%s", session->error->message);
    }

    zoe_comparison comparison;
    if (!picture && zoe_doctor_is_needed(session->model, &zoe_heap)) /* a show says so itself */
        zoe_session_suggest_doctor(session);
    if (!zoe_comparison_make(session, selection.set, report, &comparison) ||
        (picture && !show(session, &selection, &comparison, settings)) ||
        (report && !zoe_report_write(session, &comparison, selection.clip)))
        return false;
    if (request->json)
        print_json(session, &comparison);
    else if (!report || request->budget)
        print_text(session, &comparison);
    return true;
}

const zoe_command zoe_compare_command = {
    "compare",
    "[MODEL]",
    "play and measure all five techniques side by side",
    "Bakes the model into all five techniques and plays them side by side, each over its measured "
    "cost and error. --out writes a .png, a .gif or an .html report. With --json, --budget or "
    "several clips, or where there is no display, it prints the figures instead of opening a "
    "window.",
    {"Fox.glb --clip Run --look ps1", "Fox.glb --clip all --budget 64k",
     "Fox.glb --out report.html"},
    run,
};

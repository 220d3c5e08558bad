/* zoetrope bake: bakes one technique and exports it for a game engine. */
#include "app/baking.h"
#include "app/cli/selection.h"
#include "app/results.h"
#include "doctor/doctor.h"
#include "formats/io/path.h"
#include "formats/quake/quake.h"
#include "formats/save.h"
#include "measure/quantities.h"
#include "ui/theme.h"

#define FEWEST_TRIANGLES 1000u /* simplifying further cannot fix an export */

typedef struct bake_result {
    zoe_bake_options options;
    zoe_model *model;
    zoe_files files;
    zoe_measurement measurement;
} bake_result;

/* ---- Which technique ---- */

/* Sets a bit for each technique that the request allows and the output format can hold. */
static bool find_candidates(zoe_session *session, uint32_t *candidates)
{
    const zoe_request *request = &session->request;
    if (request->has_technique) {
        *candidates = 1u << request->technique;
        return zoe_save_check_options(request->out, request->technique, &request->choices.save,
                                      session->error);
    }
    if (!zoe_has_limits(zoe_limits_of(request)))
        return zoe_fail(session->error, ZOE_BAD_USAGE,
                        "bake needs --technique (%s), --fit or --budget",
                        zoe_list_words(zoe_technique_names).text);
    *candidates = 0;
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        if (zoe_save_check_options(request->out, (zoe_technique)t, &request->choices.save,
                                   &(zoe_error){0}))
            *candidates |= 1u << t;
    if (*candidates == 0)
        return zoe_fail(session->error, ZOE_BAD_USAGE,
                        "%s: bake writes no such format; 'zoetrope bake --help' lists them",
                        request->out);
    return zoe_request_check_choices(request, *candidates, session->error);
}

static bool check_request(zoe_session *session, uint32_t *candidates)
{
    const zoe_request *request = &session->request;
    zoe_error *error = session->error;
    if (!request->out)
        return zoe_fail(error, ZOE_BAD_USAGE,
                        "bake needs --out FILE; the extension picks the format");
    if (!find_candidates(session, candidates))
        return false;
    if (request->look && !(*candidates & ~zoe_mesh_techniques()))
        return zoe_fail(error, ZOE_BAD_USAGE, "bake takes --look and --style only for sprites");
    return zoe_session_check_out(session, NULL);
}

/* Searches each candidate technique, and keeps the best choices within the limits. */
static bool choose_within(zoe_session *session, zoe_limits limits, uint32_t candidates,
                          zoe_bake_options *options)
{
    const zoe_bake_options asked = *options;
    const zoe_budget_point *best = NULL;
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        zoe_bake_options trial = asked;
        trial.technique = (zoe_technique)t;
        if (!(candidates >> t & 1))
            continue;
        const zoe_budget *found = zoe_session_search(session, session->model, &trial, limits);
        if (!found && !zoe_only_this_technique_failed(session->error))
            return zoe_fail_in(session->error, "%s", session->name);
        if (!found || (best && !zoe_point_is_better(limits, zoe_budget_best(found), best)))
            continue;
        best = zoe_budget_best(found);
        options->technique = trial.technique;
        options->choices = best->choices;
    }
    if (!best)
        return zoe_fail_in(session->error, "%s", session->name);
    return zoe_limits_allow(limits, best) ||
           zoe_fail(session->error, ZOE_PAST_LIMIT,
                    "%s: nothing fits in %s; the least that would is %s", session->name,
                    zoe_limits_title(session, limits), zoe_limits_needed(limits, best).text);
}

/* ---- Baking ---- */

/* Lowers the frame rate and the triangle count to what an MD2 or MD3 holds, before any baking. It
 * never overrides a value that the user gave. */
static bool fit_quake_limits(zoe_session *session, zoe_bake_options *options)
{
    const zoe_request *request = &session->request;
    const zoe_model *source = session->model;
    zoe_bake_choices *choices = &options->choices;
    const float rate = choices->frames_per_second;
    const uint32_t all = zoe_model_triangle_count(source);
    const uint32_t triangles = choices->triangles ? ZOE_MIN(choices->triangles, all) : all;
    zoe_quake_plan plan = {source,
                           zoe_clip_set_count(options->clips, source),
                           options->clips.count ? options->clips.clips : NULL,
                           rate,
                           triangles,
                           request->choices.frames_per_second > 0,
                           request->choices.triangles > 0};
    if (!zoe_quake_fit_plan(request->out, &plan, session->error))
        return false;
    if (plan.frames_per_second != rate)
        choices->frames_per_second = plan.frames_per_second;
    if (plan.triangles != triangles)
        choices->triangles = plan.triangles;
    return true;
}

/* Only the MD2 and MD3 writers can count vertices, surfaces and bytes. After one has refused a
 * bake for those, this lowers the triangle count, and says whether to try again. */
static bool simplify_further(const zoe_session *session, bake_result *self)
{
    const zoe_request *request = &session->request;
    zoe_bake_choices *choices = &self->options.choices;
    const uint32_t had =
        choices->triangles ? choices->triangles : zoe_model_triangle_count(self->model);
    choices->triangles = had - had / 8;
    return session->error->cause == ZOE_PAST_LIMIT && zoe_path_is(request->out, ".md2 .md3") &&
           request->choices.triangles == 0 && choices->triangles >= FEWEST_TRIANGLES;
}

static bool make_files(zoe_session *session, bake_result *self)
{
    const zoe_request *request = &session->request;
    const zoe_bake_choices asked = self->options.choices, *choices = &self->options.choices;
    zoe_save_options options = request->choices.save;
    options.fixed_point = request->target != NULL;
    if (zoe_path_is(request->out, ".md2 .md3") && !fit_quake_limits(session, &self->options))
        return false;
    for (;;) {
        self->model = zoe_session_bake(session, session->model, &self->options);
        if (!self->model)
            return zoe_fail_in(session->error, "%s", session->name);
        self->files = (zoe_files){&session->arena};
        if (zoe_save_to_files(self->model, request->out, &options, &self->files, session->error))
            break;
        const bool again = simplify_further(session, self);
        zoe_model_destroy(self->model);
        if (!again)
            return false;
    }
    if (choices->triangles != asked.triangles)
        zoe_say(&session->progress, "simplified to %u triangles, to be within the format's limits",
                zoe_model_triangle_count(self->model));
    if (choices->frames_per_second != asked.frames_per_second)
        zoe_say(&session->progress, "baked at %g frames a second, to be within the format's limits",
                choices->frames_per_second);
    return zoe_session_keep(session, self->model) != NULL;
}

/* ---- Results ---- */

static void print_text(zoe_session *session, const bake_result *self)
{
    zoe_arena *arena = &session->arena;
    zoe_buffer *out = &session->out;
    const zoe_measurement *m = &self->measurement;
    zoe_buffer_print(out, "%s, %s, as %s\n", zoe_printable(arena, session->name),
                     zoe_clip_set_title(session, self->options.clips),
                     zoe_technique_name(self->options.technique));
    if (!m->estimate.target)
        zoe_print_cost(out, m->cost);
    if (m->estimate.target)
        zoe_buffer_print(out, "  %-10s %s of flash (pack %s), %s of RAM, about %s\n",
                         m->estimate.target->name, zoe_quantity_text(m, ZOE_TARGET_FLASH).text,
                         zoe_quantity_text(m, ZOE_SHIPPED_BYTES).text,
                         zoe_quantity_text(m, ZOE_TARGET_RAM).text,
                         zoe_quantity_text(m, ZOE_TARGET_FPS).text);
    zoe_buffer_print(out, "  error      %s visible; %s of pixels",
                     zoe_percent(arena, m->visible_error), zoe_percent(arena, m->pixel_error));
    if (m->has_vertex_error)
        zoe_buffer_print(out, "; vertices %s RMS, %s at worst", zoe_percent(arena, m->rms_error),
                         zoe_percent(arena, m->worst_error));
    zoe_buffer_print(out, "\n  flags      %s\n", zoe_reproducing_flags(session, &self->options));
}

static void print_json(zoe_session *session, const bake_result *self)
{
    zoe_json_writer json = zoe_json_begin();
    zoe_json_add_text(&json, json.root, "model", session->name);
    zoe_json_add_clip_set(&json, session->model, self->options.clips);
    zoe_json_add_text(&json, json.root, "technique", zoe_technique_name(self->options.technique));
    zoe_json_add_measurement(&json, json.root, &self->measurement);
    zoe_json_add_text(&json, json.root, "flags", zoe_reproducing_flags(session, &self->options));
    zoe_json_add_files(&json, &self->files);
    zoe_session_print_json(session, &json);
}

/* The file is usually larger than the budget. This says why, so that it does not look like a bug.
 */
static void explain_budget(zoe_session *session, zoe_cost cost)
{
    if (!zoe_path_is(session->request.out, ".zoe .h"))
        zoe_say(&session->progress,
                "the budget counts bytes as a .zoe pack stores them; --fit counts this format's");
    else if (zoe_cost_bytes(cost) + cost.textures > session->request.budget)
        zoe_say(
            &session->progress,
            "the model's textures, %s in memory, come on top of the budget; --fit counts them too",
            zoe_bytes_figure(cost.textures).text);
}

static bool run(zoe_session *session)
{
    const zoe_request *request = &session->request;
    uint32_t candidates;
    zoe_selection selection;
    if (!check_request(session, &candidates) || !zoe_session_load(session) ||
        !zoe_select(session, &selection))
        return false;
    if (zoe_doctor_is_needed(session->model, &zoe_heap))
        zoe_session_suggest_doctor(session);

    const zoe_clip_set clips = selection.chosen ? selection.set : (zoe_clip_set){0};
    zoe_limits limits = zoe_limits_of(request);
    limits.path = request->out;
    bake_result self = {zoe_options_for(session, request->technique, clips)};
    if (zoe_path_is(request->out, ".md2") && request->choices.frames_per_second == 0 &&
        !zoe_has_limits(limits))
        self.options.choices.frames_per_second = ZOE_MD2_FRAMES_PER_SECOND;
    if ((zoe_has_limits(limits) && !choose_within(session, limits, candidates, &self.options)) ||
        !make_files(session, &self) ||
        !zoe_measure(session->model, self.model, &self.options, &self.measurement, NULL,
                     session->error) ||
        !zoe_session_write(session, &self.files))
        return false;
    if (zoe_is_plain_budget(limits))
        explain_budget(session, self.measurement.cost);
    (request->json ? print_json : print_text)(session, &self);
    return true;
}

const zoe_command zoe_bake_command = {
    "bake",
    "[MODEL] --technique NAME --out FILE",
    "bake one technique and export it",
    "Bakes all clips, or those chosen, into one technique and exports it: sprites as .json with a "
    "PNG sheet; per-vertex frames as .md2 or .md3; any mesh as .glb; anything as a .zoe pack, or "
    "as the same bytes in a C header, .h. With --target the pack is in fixed point, for small "
    "machines. With --fit, --ram or --budget it searches the choices that were not "
    "given, --technique among them, and prints the flags that reproduce the result.",
    {"Fox.glb --technique sprite --directions 4 --mirror --out fox.json",
     "Fox.glb --technique vertex --clip Walk --clip Run --out fox.md2",
     "Fox.glb --technique morph --fitted --targets 16 --out fox-morph.glb",
     "Fox.glb --target m0 --fit 64k --out fox.h"},
    run,
};

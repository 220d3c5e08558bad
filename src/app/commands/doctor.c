/* zoetrope doctor: doctor/doctor.h's diagnosis in words or JSON, its repair, and its picture. */
#include "doctor/doctor.h"
#include "app/lineup.h"
#include "app/present.h"
#include "app/results.h"
#include "formats/gltf/gltf.h"
#include "formats/io/path.h"

#define INDENT 5

typedef struct patient {
    zoe_draft draft;
    zoe_diagnosis diagnosis;
    zoe_diagnosis treatment; /* the same, but with --pick's explanation standing alone */
    bool written;
} patient;

static const char *extensions(uint32_t i)
{
    return ZOE_WORD_AT(i, ".glb", ".png", ".gif");
}

static const char *picture_flags(uint32_t i)
{
    return ZOE_WORD_AT(i, "clip", "time", "size");
}

static bool has_skin_that_is(const zoe_diagnosis *diagnosis, zoe_verdict verdict)
{
    for (uint32_t s = 0; s < diagnosis->skin_count; s++)
        if (diagnosis->skins[s].verdict == verdict)
            return true;
    return false;
}

static bool plan_treatment(zoe_session *session, patient *self)
{
    const uint32_t pick = session->request.pick;
    self->treatment = self->diagnosis;
    if (pick == 0)
        return true;
    if (!has_skin_that_is(&self->diagnosis, ZOE_AMBIGUOUS))
        return zoe_fail(session->error, ZOE_BAD_USAGE,
                        "--pick is for an ambiguous rig, and %s is %s", session->name,
                        zoe_verdict_name(self->diagnosis.verdict));
    zoe_skin_report *skins =
        ZOE_COPY(&session->arena, self->diagnosis.skins, self->diagnosis.skin_count);
    if (!skins)
        return zoe_fail_memory(session->error);
    self->treatment.skins = skins;
    for (zoe_skin_report *skin = skins; skin < skins + self->diagnosis.skin_count; skin++) {
        if (skin->verdict != ZOE_AMBIGUOUS)
            continue;
        if (pick > skin->explanation_count)
            return zoe_fail(session->error, ZOE_BAD_USAGE, "--pick takes 1 to %u for this rig",
                            skin->explanation_count);
        skin->verdict = ZOE_REPAIRABLE;
        skin->explanations += pick - 1;
        skin->explanation_count = 1;
    }
    return true;
}

/* ---- The repair ---- */

static bool write_repair(zoe_session *session, patient *self)
{
    const char *out = session->request.out;
    const bool faults_remain = has_skin_that_is(&self->treatment, ZOE_AMBIGUOUS) ||
                               has_skin_that_is(&self->treatment, ZOE_SUSPECT);
    if (faults_remain && !has_skin_that_is(&self->treatment, ZOE_REPAIRABLE)) {
        zoe_say(&session->progress, "%s is not written, since no repair is certain", out);
        return true;
    }
    if (faults_remain)
        zoe_warn(session->error, "%s: only the repairable skins are repaired", out);
    zoe_buffer glb = {&session->arena};
    if (!zoe_doctor_repair(&self->draft, &self->treatment, session->error) ||
        !zoe_glb_write(&self->draft, &glb, session->error))
        return zoe_fail_in(session->error, "%s", out);
    self->written = zoe_session_write_out(session, &glb);
    return self->written;
}

/* ---- The picture ---- */

/* The model with explanation `rank` undone in each skin, or the last of a skin that has fewer. */
static bool add_repaired(zoe_session *session, const patient *self, uint32_t rank,
                         zoe_lineup_panel *panel)
{
    zoe_draft draft = self->draft; /* only read, so it may share the original's arrays */
    draft.skins = ZOE_COPY(&session->arena, draft.skins, draft.skin_count);
    if (!draft.skins)
        return zoe_fail_memory(session->error);
    for (uint32_t s = 0; s < draft.skin_count; s++) {
        const zoe_skin_report *skin = &self->treatment.skins[s];
        if (skin->explanation_count == 0)
            continue;
        const zoe_explanation *explanation =
            &skin->explanations[ZOE_MIN(rank, skin->explanation_count - 1)];
        draft.skins[s] = explanation->skin;
        if (!panel->note || skin->verdict == ZOE_AMBIGUOUS)
            panel->note = zoe_mistake_name(explanation->mistake);
    }
    panel->model = zoe_session_keep(session, zoe_model_build(&draft, session->error));
    return panel->model != NULL;
}

static bool write_picture(zoe_session *session, patient *self)
{
    const zoe_diagnosis *diagnosis = &self->treatment;
    session->model = zoe_session_keep(session, zoe_model_build(&self->draft, session->error));
    zoe_selection selection;
    zoe_show_settings settings;
    if (!session->model || !zoe_select(session, &selection) ||
        !zoe_settings_for(session, &selection, &settings))
        return false;

    const bool healthy = diagnosis->verdict == ZOE_HEALTHY;
    zoe_lineup lineup = {.caption = "Nothing is wrong with this rig's bind poses.", .count = 1};
    uint32_t rivals = 0;
    for (uint32_t s = 0; s < diagnosis->skin_count; s++) {
        const zoe_skin_report *skin = &diagnosis->skins[s];
        if (skin->verdict == ZOE_SUSPECT && rivals == 0)
            lineup.caption = skin->evidence;
        if (skin->explanation_count <= rivals)
            continue;
        rivals = ZOE_MIN(skin->explanation_count, ZOE_MAX_LINEUP - 1);
        lineup.caption = rivals == 1 ? skin->explanations[0].words
                                     : "Each of these repairs fits the evidence. Choose the one "
                                       "that looks right, and give its flag to doctor.";
    }
    lineup.panels[0] =
        (zoe_lineup_panel){session->model, rivals ? "Before" : "As it is",
                           zoe_verdict_name(diagnosis->verdict), healthy ? ZOE_GOOD : ZOE_BAD};
    for (uint32_t rank = 0; rank < rivals; rank++) {
        zoe_lineup_panel *panel = &lineup.panels[lineup.count++];
        panel->heading = rivals == 1 ? "After" : zoe_text(&session->arena, "--pick %u", rank + 1);
        panel->color = rivals == 1 ? ZOE_GOOD : ZOE_ACCENT;
        if (!add_repaired(session, self, rank, panel))
            return false;
    }
    settings.user = &lineup;
    self->written = zoe_present(session, &zoe_lineup_show, settings);
    return self->written;
}

/* ---- For people ---- */

static void print_item(zoe_buffer *out, const char *mark, const char *text)
{
    zoe_buffer_print(out, "  %-*s", INDENT - 2, mark);
    zoe_print_wrapped(out, INDENT, zoe_printable(out->arena, text));
}

static void print_skin(zoe_buffer *out, const patient *self, uint32_t index)
{
    const zoe_skin_report *skin = &self->diagnosis.skins[index];
    zoe_buffer_print(
        out, "\nSkin %u, of %s: %s\n", index,
        zoe_counted(out->arena, self->draft.skins[index].joint_count, "joint", "joints"),
        zoe_verdict_name(skin->verdict));
    print_item(out, "", skin->evidence);
    for (uint32_t e = 0; e < skin->explanation_count; e++) {
        zoe_buffer_print(out, "\n");
        print_item(out, skin->explanation_count > 1 ? zoe_text(out->arena, "%u.", e + 1) : "",
                   skin->explanations[e].words);
        print_item(out, "", skin->explanations[e].evidence);
    }
}

static void print_weights(zoe_buffer *out, const zoe_diagnosis *diagnosis)
{
    zoe_arena *arena = out->arena;
    zoe_buffer_print(out, "\nWeights, of %s\n",
                     zoe_counted(arena, diagnosis->skinned_vertex_count, "vertex", "vertices"));
    if (diagnosis->unnormalised_count)
        print_item(out, "",
                   zoe_text(arena,
                            "The weights of %s do not sum to 1; the worst sum is %.3g. Zoetrope "
                            "rescales them, but other engines may not.",
                            zoe_counted(arena, diagnosis->unnormalised_count, "vertex", "vertices"),
                            diagnosis->worst_weight_sum));
    if (diagnosis->weightless_count)
        print_item(out, "",
                   zoe_text(arena, "%s no weight. The repair binds each to its nearest joint.",
                            zoe_counted(arena, diagnosis->weightless_count, "vertex has",
                                        "vertices have")));
    if (!diagnosis->unnormalised_count && !diagnosis->weightless_count)
        print_item(out, "", "Every vertex has weights, and they sum to 1.");
}

static const char *next_step(const zoe_diagnosis *diagnosis)
{
    if (has_skin_that_is(diagnosis, ZOE_AMBIGUOUS))
        return "See the rivals with --out rivals.gif, then write one with --pick N --out "
               "FIXED.glb.";
    if (has_skin_that_is(diagnosis, ZOE_REPAIRABLE))
        return "Write the repair with --out FIXED.glb, or see it first with --out repair.gif.";
    if (diagnosis->verdict == ZOE_SUSPECT)
        return "No known mistake explains this. Export the model again, from its bind pose.";
    if (diagnosis->unnormalised_count || diagnosis->weightless_count)
        return "Mend the weights with --out FIXED.glb.";
    return NULL;
}

static void print_text(zoe_session *session, const patient *self)
{
    zoe_buffer *out = &session->out;
    const zoe_diagnosis *diagnosis = &self->diagnosis;
    zoe_buffer_print(out, "%s: %s\n", zoe_printable(out->arena, session->name),
                     zoe_verdict_name(diagnosis->verdict));
    if (diagnosis->skin_count == 0) {
        zoe_buffer_print(out, "\nIt has no skin, and so no bind pose to get wrong.\n");
        return;
    }
    for (uint32_t s = 0; s < diagnosis->skin_count; s++)
        print_skin(out, self, s);
    print_weights(out, diagnosis);
    const char *step = self->written ? NULL : next_step(diagnosis);
    if (step) {
        zoe_buffer_print(out, "\n");
        zoe_print_wrapped(out, 0, step);
    }
}

/* ---- For programs ---- */

static void add_errors(zoe_json_writer *json, cJSON *item, zoe_bind_errors errors)
{
    zoe_json_add_figure(json, item, "bone_error", errors.bones);
    zoe_json_add_figure(json, item, "flesh_error", errors.drift);
}

static void add_skin(zoe_json_writer *json, cJSON *item, const zoe_skin_report *skin)
{
    zoe_json_add_text(json, item, "verdict", zoe_verdict_name(skin->verdict));
    zoe_json_add_text(json, item, "evidence", skin->evidence);
    zoe_json_add(json, item, "rest_is_bind_pose", cJSON_CreateBool(skin->rest_is_bind_pose));
    add_errors(json, item, skin->found);
    cJSON *list = zoe_json_add(json, item, "explanations", cJSON_CreateArray());
    for (uint32_t e = 0; e < skin->explanation_count; e++) {
        const zoe_explanation *explanation = &skin->explanations[e];
        cJSON *entry = zoe_json_add(json, list, NULL, cJSON_CreateObject());
        zoe_json_add_text(json, entry, "mistake", zoe_mistake_name(explanation->mistake));
        zoe_json_add_text(json, entry, "description", explanation->words);
        zoe_json_add_text(json, entry, "evidence", explanation->evidence);
        add_errors(json, entry, explanation->repaired);
    }
}

static void print_json(zoe_session *session, const patient *self)
{
    const zoe_diagnosis *diagnosis = &self->diagnosis;
    zoe_json_writer json = zoe_json_begin();
    zoe_json_add_text(&json, json.root, "model", session->name);
    zoe_json_add_text(&json, json.root, "verdict", zoe_verdict_name(diagnosis->verdict));
    cJSON *skins = zoe_json_add(&json, json.root, "skins", cJSON_CreateArray());
    for (uint32_t s = 0; s < diagnosis->skin_count; s++)
        add_skin(&json, zoe_json_add(&json, skins, NULL, cJSON_CreateObject()),
                 &diagnosis->skins[s]);
    zoe_json_add_number(&json, json.root, "skinned_vertices", diagnosis->skinned_vertex_count);
    zoe_json_add_number(&json, json.root, "unnormalized_vertices", diagnosis->unnormalised_count);
    zoe_json_add_number(&json, json.root, "weightless_vertices", diagnosis->weightless_count);
    zoe_json_add_files(&json, &(zoe_files){NULL, self->written, &(zoe_file){session->request.out}});
    zoe_session_print_json(session, &json);
}

/* ---- The command ---- */

static bool attend(zoe_session *session, patient *self, bool picture)
{
    if (!zoe_doctor_examine(&self->draft, &session->arena, &self->diagnosis, session->error) ||
        !plan_treatment(session, self))
        return false;
    if (session->request.out && !(picture ? write_picture : write_repair)(session, self))
        return false;
    session->found_fault = self->diagnosis.verdict != ZOE_HEALTHY;
    (session->request.json ? print_json : print_text)(session, self);
    return true;
}

static bool run(zoe_session *session)
{
    const zoe_request *request = &session->request;
    if (!zoe_session_check_out(session, extensions))
        return false;
    const bool picture = request->out && !zoe_path_is(request->out, ".glb");
    if (!picture &&
        !zoe_request_forbid(request, picture_flags,
                            "is for doctor's picture: give --out a .png or a .gif", session->error))
        return false;
    if (request->pick && !request->out)
        return zoe_fail(session->error, ZOE_BAD_USAGE, "--pick needs --out");
    patient self = {0};
    const bool ok = zoe_session_load_draft(session, &self.draft) && attend(session, &self, picture);
    zoe_draft_destroy(&self.draft);
    return ok;
}

const zoe_command zoe_doctor_command = {
    "doctor",
    "[MODEL]",
    "diagnose and repair broken bind poses",
    "Says which mistake a rig's inverse bind matrices have, and on what evidence, and checks its "
    "weights. --out with a .glb writes the repair; with a .png or .gif, a picture of before and "
    "after. The status is 3 unless the bind poses were healthy, even when a repair is written.",
    {"hero.glb", "hero.glb --out fixed.glb", "hero.glb --out before-and-after.gif"},
    run,
};

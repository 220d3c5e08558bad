/* zoetrope convert: any mesh model as a GLB. It goes from the reader's draft straight to the
 * writer, so keys, weights and vertex order stay as the file has them. */
#include "app/results.h"
#include "app/session.h"
#include "doctor/doctor.h"
#include "formats/gltf/gltf.h"

static const char *extensions(uint32_t i)
{
    return ZOE_WORD_AT(i, ".glb");
}

static bool convert(zoe_session *session, const zoe_draft *draft)
{
    zoe_error *error = session->error;
    if (!zoe_techniques[draft->technique].has_mesh)
        return zoe_fail(error, ZOE_UNSUPPORTED,
                        "%s: a GLB cannot hold sprites; 'zoetrope bake' writes sheets and packs",
                        session->name);
    zoe_diagnosis diagnosis;
    if (!zoe_doctor_examine(draft, &session->arena, &diagnosis, error))
        return false;
    if (diagnosis.verdict != ZOE_HEALTHY)
        zoe_session_suggest_doctor(session);

    zoe_buffer glb = {&session->arena};
    zoe_files files = {&session->arena};
    if (!zoe_glb_write(draft, &glb, error))
        return zoe_fail_in(error, "%s", session->request.out);
    if (!zoe_files_add(&files, session->request.out, &glb, error) ||
        !zoe_session_write(session, &files))
        return false;
    if (session->request.json) {
        zoe_json_writer json = zoe_json_begin();
        zoe_json_add_text(&json, json.root, "model", session->name);
        zoe_json_add_files(&json, &files);
        zoe_session_print_json(session, &json);
    }
    return true;
}

static bool run(zoe_session *session)
{
    if (!session->request.out)
        return zoe_fail(session->error, ZOE_BAD_USAGE, "convert needs --out FILE.glb");
    if (!zoe_session_check_out(session, extensions))
        return false;
    zoe_draft draft;
    const bool ok = zoe_session_load_draft(session, &draft) && convert(session, &draft);
    zoe_draft_destroy(&draft);
    return ok;
}

const zoe_command zoe_convert_command = {
    "convert",
    "[MODEL] --out FILE.glb",
    "write any mesh model as a GLB",
    "Writes any mesh model as one GLB, with its skin, morph targets, clips and textures. Nothing "
    "is baked or repaired: for that, see bake and doctor.",
    {"hero.lh --out hero.glb", "hero.fbx --out hero.glb"},
    run,
};

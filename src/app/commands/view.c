/* zoetrope view: one model in one technique. */
#include "app/baking.h"
#include "app/present.h"

static bool run(zoe_session *session)
{
    const zoe_request *request = &session->request;
    zoe_selection selection;
    zoe_show_settings settings;
    if (!zoe_session_check_out(session, zoe_picture_extensions) || !zoe_session_load(session) ||
        !zoe_select(session, &selection) || !zoe_settings_for(session, &selection, &settings))
        return false;

    const zoe_technique technique =
        request->has_technique ? request->technique : session->model->technique;
    zoe_warn_of_lost_layers(session, &selection, technique);

    const zoe_bake_options options = zoe_options_for(session, technique, selection.set);
    settings.bake = &options;
    return zoe_present(session, &zoe_view_show, settings);
}

const zoe_command zoe_view_command = {
    "view",
    "[MODEL]",
    "play one model, as authored or in one technique",
    "Plays one model in a window, as it was authored or baked into --technique. With --out it "
    "writes a .png of one moment or a .gif of one loop, of exactly --size pixels and with no "
    "labels.",
    {"Fox.glb --clip Run", "--technique rigid --look ps1 --out rigid.gif",
     "--clip walk --layer clip=wave,mask=chest --overlay skeleton",
     "--style mapping=affine,snap --size 320x240 --out wobble.gif"},
    run,
};

/* zoetrope demo: the lessons of demos/. */
#include "app/present.h"
#include "demos/demos.h"

static void list_text(zoe_buffer *out)
{
    for (uint32_t i = 0; i < ZOE_LESSON_COUNT; i++)
        zoe_buffer_print(out, "%-9s %s\n", zoe_lessons[i]->name, zoe_lessons[i]->summary);
}

static void list_json(zoe_session *session)
{
    zoe_json_writer json = zoe_json_begin();
    cJSON *list = zoe_json_add(&json, json.root, "demos", cJSON_CreateArray());
    for (uint32_t i = 0; i < ZOE_LESSON_COUNT; i++) {
        cJSON *item = zoe_json_add(&json, list, NULL, cJSON_CreateObject());
        zoe_json_add_text(&json, item, "name", zoe_lessons[i]->name);
        zoe_json_add_text(&json, item, "title", zoe_lessons[i]->title);
        zoe_json_add_text(&json, item, "summary", zoe_lessons[i]->summary);
    }
    zoe_session_print_json(session, &json);
}

static bool run(zoe_session *session)
{
    const zoe_request *request = &session->request;
    if (request->list && (request->lesson || request->out))
        return zoe_fail(session->error, ZOE_BAD_USAGE, "demo --list takes no NAME and no --out");
    if (request->list) {
        if (request->json)
            list_json(session);
        else
            list_text(&session->out);
        return true;
    }
    if (request->json)
        return zoe_fail(session->error, ZOE_BAD_USAGE, "demo takes --json only with --list");

    const zoe_show_kind *kind = &zoe_lesson_menu;
    if (request->lesson) {
        uint32_t index;
        if (!zoe_read_word("demo", request->lesson, zoe_lesson_names, &index, session->error))
            return false;
        kind = zoe_lessons[index];
    }
    zoe_selection selection;
    zoe_show_settings settings;
    if (!zoe_session_check_out(session, zoe_picture_extensions) || !zoe_session_load(session) ||
        !zoe_select(session, &selection) || !zoe_settings_for(session, &selection, &settings))
        return false;
    /* A lesson makes its own choice of whatever the user has left open. */
    settings.has_clip = selection.chosen;
    settings.model = request->model ? session->model : NULL;
    return zoe_present(session, kind, settings);
}

const zoe_command zoe_demo_command = {
    "demo",
    "[NAME [MODEL]]",
    "open a lesson, or the menu of lessons",
    "Opens a lesson or, with no NAME, their menu. Left alone a lesson plays itself, so --out with "
    "a .gif makes a finished slide. With MODEL, it is about your character.",
    {"--list", "bindpose Fox.glb", "skinning --size 1280x720 --out skinning.gif"},
    run,
};

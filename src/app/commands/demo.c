/* zoetrope demo: the lessons of demos/. */
#include "app/present.h"
#include "demos/demos.h"

static const char *lesson_flags(uint32_t i)
{
    return ZOE_WORD_AT(i, "clip", "time", "look", "style");
}

static const char *picture_flags(uint32_t i)
{
    return ZOE_WORD_AT(i, "out", "size");
}

static void list_text(zoe_session *session)
{
    for (uint32_t i = 0; i < ZOE_LESSON_COUNT; i++)
        zoe_buffer_print(&session->out, "%-9s %s\n", zoe_lessons[i]->name, zoe_lessons[i]->summary);
}

static void list_json(zoe_session *session)
{
    zoe_json_writer json = zoe_json_begin();
    cJSON *demos = zoe_json_add(&json, json.root, "demos", cJSON_CreateArray());
    for (uint32_t i = 0; i < ZOE_LESSON_COUNT; i++) {
        cJSON *item = zoe_json_add(&json, demos, NULL, cJSON_CreateObject());
        zoe_json_add_text(&json, item, "name", zoe_lessons[i]->name);
        zoe_json_add_text(&json, item, "title", zoe_lessons[i]->title);
        zoe_json_add_text(&json, item, "summary", zoe_lessons[i]->summary);
    }
    zoe_session_print_json(session, &json);
}

static bool list(zoe_session *session)
{
    const zoe_request *request = &session->request;
    static const char why[] = "means nothing to demo --list";
    if (request->lesson)
        return zoe_fail(session->error, ZOE_BAD_USAGE, "demo --list takes no NAME");
    if (!zoe_request_forbid(request, lesson_flags, why, session->error) ||
        !zoe_request_forbid(request, picture_flags, why, session->error))
        return false;
    (request->json ? list_json : list_text)(session);
    return true;
}

static bool run(zoe_session *session)
{
    const zoe_request *request = &session->request;
    if (request->list)
        return list(session);
    if (request->json)
        return zoe_fail(session->error, ZOE_BAD_USAGE, "demo takes --json only with --list");
    if (request->out && !request->lesson &&
        !zoe_request_forbid(request, lesson_flags,
                            "needs a lesson's NAME: the menu's picture is always the same",
                            session->error))
        return false;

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

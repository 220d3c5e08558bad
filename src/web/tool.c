/* tool.wasm: the zoetrope program itself, for page/tool-worker.js, which gives it a file system in
 * memory. Each entry point takes a command line, writes files, and returns an exit status. */
#include "web/web.h"

#include "app/baking.h"
#include "app/present.h"
#include "formats/image/color_list.h"
#include "formats/pack/pack.h"
#include "formats/save.h"

EXPORTED(int, tool_run, int count, char **arguments)
{
    return zoe_program_main(count, arguments);
}

static int finish(zoe_session *session, bool ok)
{
    ok = ok && zoe_session_flush(session);
    if (!ok)
        zoe_say(&session->progress, "%s", session->error->message);
    zoe_session_close(session);
    return !ok;
}

/* ---- Opening a model ---- */

static void add_meshes(zoe_json_writer *json, const zoe_model *model)
{
    cJSON *meshes = zoe_json_add(json, json->root, "meshes", cJSON_CreateArray());
    for (uint32_t p = 0; p < model->part_count; p++) {
        const zoe_part *part = &model->parts[p];
        const bool placed = part->node != ZOE_NONE && *model->nodes[part->node].name;
        const char *name = placed ? model->nodes[part->node].name : model->meshes[part->mesh].name;
        if (*name)
            zoe_json_add_text(json, meshes, NULL, name);
    }
}

/* Some formats are written only for an engine. */
static bool can_save(const char *path, zoe_technique technique)
{
    for (uint32_t engine = 0; engine < ZOE_ENGINE_COUNT; engine++)
        if (zoe_save_check_options(path, technique, &(zoe_save_options){.engine = engine},
                                   &(zoe_error){0}))
            return true;
    return false;
}

static void add_techniques(zoe_json_writer *json, zoe_session *session)
{
    static const char *const extensions[] = {".glb", ".json", ".png", ".tres", ".aseprite",
                                             ".md2", ".md3",  ".zoe", ".h"};
    cJSON *techniques = zoe_json_add(json, json->root, "techniques", cJSON_CreateArray());
    for (zoe_technique t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        cJSON *item = zoe_json_add(json, techniques, NULL, cJSON_CreateObject());
        zoe_json_add_text(json, item, "name", zoe_techniques[t].name);
        zoe_json_add_text(json, item, "title", zoe_techniques[t].title);
        cJSON *formats = zoe_json_add(json, item, "formats", cJSON_CreateArray());
        for (size_t i = 0; i < ZOE_COUNT(extensions); i++)
            if (can_save(zoe_text(&session->arena, "a%s", extensions[i]), t))
                zoe_json_add_text(json, formats, NULL, extensions[i]);
    }
}

static void add_flag(zoe_json_writer *json, cJSON *flags, const zoe_flag *flag)
{
    cJSON *item = zoe_json_add(json, flags, NULL, cJSON_CreateObject());
    zoe_json_add_text(json, item, "name", flag->name);
    zoe_json_add_text(json, item, "value", flag->value);
    zoe_json_add_text(json, item, "help", flag->choice ? flag->choice->help : flag->help);
    zoe_json_add_text(json, item, "role", flag->edit ? "edit" : flag->choice ? "choice" : "own");
    zoe_json_add(json, item, "exportOnly",
                 cJSON_CreateBool(flag->choice && flag->choice->export_only));
    cJSON *techniques = zoe_json_add(json, item, "techniques", cJSON_CreateArray());
    for (zoe_technique t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        if (!flag->choice || zoe_choice_applies(flag->choice, t))
            zoe_json_add_text(json, techniques, NULL, zoe_techniques[t].name);
    zoe_words *words = flag->choice ? flag->choice->words : flag->words;
    cJSON *list = zoe_json_add(json, item, "words", cJSON_CreateArray());
    for (uint32_t i = 0; words && words(i); i++)
        zoe_json_add_text(json, list, NULL, words(i));
}

static void print_description(zoe_session *session)
{
    const zoe_model *model = session->model;
    zoe_json_writer json = zoe_json_begin();
    zoe_json_add_text(&json, json.root, "technique", zoe_model_traits(model)->name);
    add_meshes(&json, model->unhidden ? model->unhidden : model);
    cJSON *clips = zoe_json_add(&json, json.root, "clips", cJSON_CreateArray());
    for (uint32_t i = 0; i < model->clip_count; i++)
        zoe_json_add_text(&json, clips, NULL, model->clips[i].name);
    add_techniques(&json, session);
    cJSON *flags = zoe_json_add(&json, json.root, "flags", cJSON_CreateArray());
    for (uint32_t i = 0; i < ZOE_ALL_FLAG_COUNT; i++) {
        const zoe_flag flag = zoe_flag_at(i);
        add_flag(&json, flags, &flag);
    }
    zoe_session_print_json(session, &json);
}

static bool write_palette(zoe_session *session, const char *path)
{
    const char *source = session->request.choices.palette_file;
    const zoe_color_list *list =
        source ? zoe_color_list_load(source, &session->arena, session->error) : NULL;
    return !source ||
           (list &&
            zoe_file_write(path, (zoe_bytes){(const uint8_t *)list, sizeof *list}, session->error));
}

/* Reads and prepares the model, and writes it and any --palette for show.wasm. It prints what the
 * page needs for its form: the model's meshes and clips, and the program's flags. */
EXPORTED(int, tool_open, int count, char **arguments, const char *pack_path,
         const char *palette_path)
{
    zoe_error error;
    zoe_session session;
    zoe_buffer pack = {&session.arena};
    const bool ok = zoe_session_open(&session, count, arguments, &error) &&
                    zoe_session_load(&session) && zoe_pack_write(session.model, &pack, &error) &&
                    zoe_file_write(pack_path, zoe_buffer_bytes(&pack), &error) &&
                    write_palette(&session, palette_path);
    if (ok)
        print_description(&session);
    return finish(&session, ok);
}

/* ---- Pictures ---- */

static bool write_picture(zoe_session *session, const char *name, const char *state)
{
    const zoe_request *request = &session->request;
    const zoe_show_kind *kind = zoe_web_show_named(name, session->error);
    if (!kind || !zoe_session_load(session))
        return false;
    const zoe_bake_options options =
        zoe_options_for(session, session->model->technique, (zoe_clip_set){0});
    const bool plain = !request->model && request->preparation.count == 0;
    return zoe_present(session, kind,
                       (zoe_show_settings){.model = plain ? NULL : session->model,
                                           .model_name = plain ? NULL : session->name,
                                           .look = request->look,
                                           .target = request->target,
                                           .bake = &options,
                                           .state = state,
                                           .simd = request->simd,
                                           .hosted = true});
}

/* Writes a show to --out. Unlike the commands, it can start in any state of the controls. */
EXPORTED(int, tool_picture, int count, char **arguments, const char *name, const char *state)
{
    zoe_error error;
    zoe_session session;
    const bool ok = zoe_session_open(&session, count, arguments, &error) &&
                    write_picture(&session, name, state);
    return finish(&session, ok);
}

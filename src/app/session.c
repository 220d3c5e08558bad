#include "app/session.h"

#include "assets/character.h"
#include "bake/prepare/prepare.h"
#include "formats/io/path.h"
#include "ui/theme.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define MOST_NAMED 6u /* more files than this are counted, not listed */

static void warn(void *progress, const char *message)
{
    zoe_say(progress, "warning: %s", message);
}

bool zoe_session_open(zoe_session *session, int count, char **arguments, zoe_error *error)
{
    *session = (zoe_session){.arena = zoe_arena_create(&zoe_heap), .error = error};
    session->out.arena = &session->arena;
    *error = (zoe_error){.warn = warn, .user = &session->progress};
    if (!zoe_request_read(&session->request, count, arguments, &session->arena, error))
        return false;
    const char *path = session->request.model;
    session->name = path ? zoe_path_name(path) : "Zoe";
    session->workers = zoe_workers_create(&zoe_heap, session->request.threads);
    return session->workers || zoe_fail_memory(error);
}

void zoe_session_close(zoe_session *session)
{
    while (session->kept_count) /* a bake may borrow from its source */
        zoe_model_destroy(session->kept[--session->kept_count]);
    if (session->workers)
        zoe_workers_destroy(session->workers);
    zoe_arena_destroy(&session->arena);
}

/* ---- Reading ---- */

static void note_input(void *user, const char *path)
{
    zoe_session *session = user;
    const char **inputs =
        zoe_arena_append(&session->arena, session->inputs, session->input_count, sizeof *inputs);
    if (inputs) {
        inputs[session->input_count++] = zoe_or_empty(zoe_arena_text(&session->arena, path));
        session->inputs = inputs;
    }
}

static zoe_load load_of(zoe_session *session, const char *path)
{
    const zoe_size cell = session->request.cell;
    return (zoe_load){path, .options = {(uint32_t)cell.width, (uint32_t)cell.height,
                                        .opened = note_input, .user = session}};
}

zoe_model *zoe_session_read(void *session, const char *path, zoe_error *error)
{
    const zoe_load load = load_of(session, path);
    return zoe_load_model(&load, &zoe_heap, error);
}

/* Only the reader of plain images uses --cell: sheets and packs know their own cells. */
static bool check_cell(const zoe_session *session, zoe_technique technique)
{
    const zoe_request *request = &session->request;
    if (!request->cell.width ||
        (!zoe_techniques[technique].has_mesh && !zoe_path_is(request->model, ".json .zoe")))
        return true;
    return zoe_fail(session->error, ZOE_BAD_USAGE, "--cell cuts up an image, and %s is not one",
                    session->name);
}

bool zoe_session_load(zoe_session *session)
{
    const zoe_request *request = &session->request;
    zoe_model *model = request->model ? zoe_session_read(session, request->model, session->error)
                                      : zoe_character_create(&zoe_heap, session->error);
    if (model && request->preparation.count) {
        zoe_model *source = model;
        model = zoe_prepare(source, &request->preparation,
                            &(zoe_prepare_options){zoe_session_read, session}, session->error);
        zoe_model_destroy(source);
    }
    session->model = zoe_session_keep(session, model);
    return session->model && check_cell(session, session->model->technique);
}

bool zoe_session_load_draft(zoe_session *session, zoe_draft *draft)
{
    const zoe_load load = load_of(session, session->request.model);
    *draft = zoe_draft_create(&zoe_heap);
    const bool read = load.path ? zoe_load_draft(&load, draft, session->error)
                                : zoe_character_draft(draft, session->error);
    return read && check_cell(session, draft->technique) &&
           zoe_prepare_draft(draft, &session->request.preparation,
                             &(zoe_prepare_options){zoe_session_read, session}, session->error);
}

const zoe_model *zoe_session_keep(zoe_session *session, zoe_model *model)
{
    if (!model)
        return NULL;
    zoe_model **kept =
        zoe_arena_append(&session->arena, session->kept, session->kept_count, sizeof *kept);
    if (!kept) {
        zoe_model_destroy(model);
        (void)zoe_fail_memory(session->error);
        return NULL;
    }
    session->kept = kept;
    return kept[session->kept_count++] = model;
}

void zoe_session_suggest_doctor(zoe_session *session)
{
    zoe_warn(session->error, "%s: the rig looks broken; 'zoetrope doctor' says how", session->name);
}

/* ---- Writing ---- */

/* Files are compared by device and inode, since links and "./" give one file many names. */
static bool check_apart(const char *output, const char *input, zoe_error *error)
{
    if (!zoe_os_same_file(output, input))
        return true;
    return zoe_fail(error, ZOE_BAD_USAGE,
                    "%s: the model is read from this file; give --out another name or folder",
                    output);
}

bool zoe_session_check_out(zoe_session *session, zoe_words *extensions)
{
    const zoe_request *request = &session->request;
    const char *out = request->out;
    if (!out)
        return true;
    bool known = !extensions;
    for (uint32_t i = 0; !known && extensions(i); i++)
        known = zoe_path_is(out, extensions(i));
    if (!known)
        return zoe_fail(session->error, ZOE_BAD_USAGE, "--out for %s must end in %s, unlike '%s'",
                        zoe_command_names(request->command), zoe_list_words(extensions).text, out);

    const char *folder = zoe_text(&session->arena, "%.*s.", (int)(zoe_path_name(out) - out), out);
    if (zoe_os_file_kind(folder, NULL) == ZOE_NO_FILE)
        return zoe_fail(session->error, ZOE_IO_FAILED, "%s: cannot write in its folder: %s", out,
                        strerror(errno));
    return !request->model || check_apart(out, request->model, session->error);
}

bool zoe_session_write(zoe_session *session, const zoe_files *files)
{
    if (session->arena.failed)
        return zoe_fail_memory(session->error);
    for (size_t f = 0; f < files->count; f++)
        for (size_t i = 0; i < session->input_count; i++)
            if (!check_apart(files->items[f].path, session->inputs[i], session->error))
                return false;
    if (!zoe_files_write(files, session->error))
        return false;

    if (files->count > MOST_NAMED)
        zoe_say(&session->progress, "wrote %s, and %zu files beside it", session->request.out,
                files->count - 1);
    for (size_t f = 0; f < files->count && files->count <= MOST_NAMED; f++)
        zoe_say(&session->progress, "wrote %s (%s)", files->items[f].path,
                zoe_bytes_figure(files->items[f].bytes.size).text);
    return true;
}

bool zoe_session_write_out(zoe_session *session, const zoe_buffer *contents)
{
    zoe_files files = {&session->arena};
    return zoe_files_add(&files, session->request.out, contents, session->error) &&
           zoe_session_write(session, &files);
}

void zoe_session_print_json(zoe_session *session, zoe_json_writer *json)
{
    zoe_json_finish(json, true, &session->out);
    if (session->out.size && session->out.data[session->out.size - 1] != '\n')
        zoe_buffer_u8(&session->out, '\n');
}

bool zoe_session_flush(zoe_session *session)
{
    zoe_buffer *out = &session->out;
    if (out->failed || session->arena.failed)
        return zoe_fail_memory(session->error);
    zoe_progress_erase(&session->progress);
    if (out->size == 0)
        return true;
    if (fwrite(out->data, 1, out->size, stdout) != out->size || fflush(stdout) != 0) {
        session->unheard = errno == EPIPE;
        return zoe_fail(session->error, ZOE_IO_FAILED, "standard output: %s", strerror(errno));
    }
    out->size = 0;
    return true;
}

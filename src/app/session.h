/* One run of one command: the model that it reads, and the results and files that it writes. */
#ifndef ZOE_APP_SESSION_H
#define ZOE_APP_SESSION_H

#include "app/cli/flags.h"
#include "app/cli/terminal.h"
#include "formats/io/file.h"
#include "formats/io/json.h"
#include "formats/load.h"

struct zoe_session {
    zoe_request request;
    zoe_arena arena; /* checked for failure before anything is written */
    zoe_error *error;
    zoe_workers *workers;
    zoe_progress progress;
    zoe_buffer out;   /* results, on their way to standard output */
    bool found_fault; /* for the exit status */
    bool unheard;     /* the pipe was closed, as by `head`; that needs no message */

    const zoe_model *model; /* once loaded */
    const char *name;       /* the model's, without its folder */

    size_t input_count, kept_count;
    const char **inputs; /* every file that the model was read from */
    zoe_model **kept;
};

/* The session must not move afterwards. Close it even if this fails. */
bool zoe_session_open(zoe_session *session, int count, char **arguments, zoe_error *error);
void zoe_session_close(zoe_session *session);

/* Loads the request's model or the built-in character, and applies the preparing flags. The caller
 * destroys the draft. */
bool zoe_session_load(zoe_session *session);
bool zoe_session_load_draft(zoe_session *session, zoe_draft *draft);

/* Reads another model with the same options. The caller owns it. This is a zoe_window_loader. */
zoe_model *zoe_session_read(void *session, const char *path, zoe_error *error);

/* Destroys the model with the session, and returns it. NULL passes through. */
const zoe_model *zoe_session_keep(zoe_session *session, zoe_model *model);

void zoe_session_suggest_doctor(zoe_session *session);

/* Checks that --out, if given, has one of these extensions, is in a folder that exists, and is not
 * the model. Call it before any long work. NULL allows any extension. */
bool zoe_session_check_out(zoe_session *session, zoe_words *extensions);

/* Writes all files or none, and lists them. It refuses to replace a file that was read. */
bool zoe_session_write(zoe_session *session, const zoe_files *files);
bool zoe_session_write_out(zoe_session *session, const zoe_buffer *contents);

/* Adds the tree to the results, and frees it. */
void zoe_session_print_json(zoe_session *session, zoe_json_writer *json);

/* Sends the results so far to standard output. */
bool zoe_session_flush(zoe_session *session);

#endif

/* The zoetrope program. request.c reads the command line by the tables in flags.c, and the command,
 * from commands/, runs in a session. */
#include "app/cli/help.h"
#include "app/session.h"
#include "core/platform.h"

enum { DONE, FAILED, MISUSED, FOUND_FAULT };

static bool run(zoe_session *session)
{
    const zoe_request *request = &session->request;
    if (request->help && request->has_command)
        zoe_help_command(&session->out, request->command);
    else if (request->help)
        zoe_help_overall(&session->out);
    else if (request->version)
        zoe_buffer_print(&session->out, "zoetrope %s\n", ZOE_VERSION);
    else
        return zoe_commands[request->command]->run(session);
    return true;
}

int main(int count, char **arguments)
{
    zoe_os_start_program(&count, &arguments);
    zoe_error error;
    zoe_session session;
    int status = DONE;
    if (!zoe_session_open(&session, count, arguments, &error) || !run(&session) ||
        !zoe_session_flush(&session)) {
        if (!session.unheard)
            zoe_say(&session.progress, "%s", error.message);
        status = error.cause == ZOE_BAD_USAGE ? MISUSED : FAILED;
    } else if (session.found_fault) {
        status = FOUND_FAULT;
    }
    zoe_session_close(&session);
    return status;
}

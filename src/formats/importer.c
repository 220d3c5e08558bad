#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for pipe2 and environ */

#include "formats/importer.h"

#include "formats/gltf/gltf.h"
#include "formats/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRAM "zoetrope-import"

enum { OUTPUT, MESSAGES, STREAM_COUNT };

/* The exit status when the program, or Assimp's library, turns out to be missing. */
enum { NOT_STARTED = 127 };

/* A name without a slash is searched for on the PATH. */
static const char *choose_program(const zoe_source *source, char beside[static PATH_MAX])
{
    if (source->options.importer)
        return source->options.importer;
    const ssize_t length = readlink("/proc/self/exe", beside, PATH_MAX - sizeof PROGRAM);
    beside[length > 0 ? length : 0] = 0;
    memcpy(beside + (zoe_path_name(beside) - beside), PROGRAM, sizeof PROGRAM);
    return length > 0 && access(beside, X_OK) == 0 ? beside : PROGRAM;
}

/* No shell sees the path. Returns 0 or an error number, and leaves open only the reading ends. */
static int start(const char *program, const char *path, pid_t *child, struct pollfd *streams)
{
    posix_spawn_file_actions_t actions;
    int pipes[STREAM_COUNT][2] = {{-1, -1}, {-1, -1}};
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure)
        return failure;
    for (int i = 0; !failure && i < STREAM_COUNT; i++)
        failure = pipe2(pipes[i], O_CLOEXEC) != 0
                      ? errno
                      : posix_spawn_file_actions_adddup2(&actions, pipes[i][1], STDOUT_FILENO + i);
    char *arguments[] = {(char *)program, (char *)path, "-", NULL};
    if (!failure)
        failure = posix_spawnp(child, program, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < STREAM_COUNT && pipes[i][0] >= 0; i++) {
        close(pipes[i][1]);
        if (failure)
            close(pipes[i][0]);
        streams[i] = (struct pollfd){pipes[i][0], POLLIN};
    }
    return failure;
}

/* Reads both at once, since the child stops when either pipe is full. */
static void collect(struct pollfd *streams, zoe_buffer *texts)
{
    while (streams[OUTPUT].fd >= 0 || streams[MESSAGES].fd >= 0) {
        if (poll(streams, STREAM_COUNT, -1) < 0)
            continue;
        for (int i = 0; i < STREAM_COUNT; i++) {
            if (!streams[i].revents)
                continue;
            char piece[16384];
            const ssize_t got = read(streams[i].fd, piece, sizeof piece);
            if (got < 0 && errno == EINTR)
                continue;
            zoe_buffer_add(&texts[i], piece, got > 0 ? (size_t)got : 0);
            if (got <= 0 || texts[i].failed || texts[i].size > ZOE_MAX_FILE_BYTES) {
                close(streams[i].fd);
                streams[i].fd = -1;
            }
        }
    }
}

static const char *after(const char *line, const char *prefix)
{
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

/* Passes the child's lines on, and returns the one that best explains a failure. */
static const char *relay(const zoe_source *source, char *line, const zoe_error *error)
{
    const char *reason = PROGRAM " failed and gave no reason";
    for (char *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = 0;
        const char *opened = after(line, ZOE_IMPORTER_OPENED);
        const char *warning = after(line, ZOE_IMPORTER_WARNING);
        const char *failure = after(line, ZOE_IMPORTER_ERROR);
        if (opened && source->options.opened)
            source->options.opened(source->options.user, opened);
        else if (warning)
            zoe_warn(error, "%s", warning);
        else if (!opened && *line)
            reason = failure ? failure : line;
    }
    return reason;
}

static bool fail_start(const char *program, int failure, zoe_error *error)
{
    return zoe_fail(error, failure == ENOENT ? ZOE_UNSUPPORTED : ZOE_IO_FAILED,
                    "this format is read by %s, which cannot be started (%s); put it on the "
                    "PATH (building it needs libassimp-dev), or export the model as glTF",
                    program, strerror(failure));
}

bool zoe_importer_read(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    if (!source->on_disk)
        return zoe_fail(error, ZOE_UNSUPPORTED,
                        "this format can be loaded only from a file; convert it to GLB first");
    char beside[PATH_MAX];
    const char *program = choose_program(source, beside);
    struct pollfd streams[STREAM_COUNT] = {{-1}, {-1}};
    pid_t child = 0;
    const int failure = start(program, source->path, &child, streams);
    if (failure)
        return fail_start(program, failure, error);

    zoe_buffer texts[STREAM_COUNT] = {{source->scratch}, {source->scratch}};
    collect(streams, texts);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (texts[OUTPUT].failed || texts[MESSAGES].failed || !texts[MESSAGES].data)
        return zoe_fail_memory(error);

    const char *reason = relay(source, (char *)texts[MESSAGES].data, error);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "Assimp did not finish in %d seconds; export the model as glTF",
                        ZOE_IMPORTER_SECONDS);
    if (WIFSIGNALED(status))
        return zoe_fail(error, ZOE_BAD_INPUT,
                        "Assimp crashed on this file (%s); export the model as glTF",
                        strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) == NOT_STARTED)
        return fail_start(program, ENOENT, error);
    if (status != 0 || texts[OUTPUT].size == 0)
        return zoe_fail(error, ZOE_BAD_INPUT, "%s", reason);
    const zoe_source glb = {.bytes = zoe_buffer_bytes(&texts[OUTPUT]), .scratch = source->scratch};
    return zoe_gltf_read(&glb, draft, error) || zoe_fail_in(error, "the GLB from " PROGRAM);
}

#include "formats/importer.h"

#include "formats/gltf/gltf.h"
#include "formats/io/path.h"

#include <errno.h>
#include <string.h>

#define PROGRAM "zoetrope-import"

static bool receive(void *user, zoe_stream stream, const void *bytes, size_t size)
{
    zoe_buffer *text = (zoe_buffer *)user + stream;
    zoe_buffer_add(text, bytes, size);
    return !text->failed && text->size <= ZOE_MAX_FILE_BYTES;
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
    char beside[ZOE_PATH_BYTES];
    const char *program = source->options.importer                 ? source->options.importer
                          : zoe_os_program_beside(PROGRAM, beside) ? beside
                                                                   : PROGRAM;
    zoe_buffer texts[ZOE_STREAM_COUNT] = {{source->scratch}, {source->scratch}};
    zoe_buffer *output = &texts[ZOE_STANDARD_OUTPUT], *messages = &texts[ZOE_STANDARD_ERROR];
    zoe_child child = {(const char *const[]){program, source->path, "-", NULL}, receive, texts};
    if (!zoe_os_run(&child))
        return fail_start(program, errno, error);
    zoe_buffer_u8(messages, 0);
    if (output->failed || messages->failed)
        return zoe_fail_memory(error);

    const char *reason = relay(source, (char *)messages->data, error);
    if (child.out_of_time)
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "Assimp did not finish in %d seconds; export the model as glTF",
                        ZOE_IMPORTER_SECONDS);
    if (child.crash)
        return zoe_fail(error, ZOE_BAD_INPUT,
                        "Assimp crashed on this file (%s); export the model as glTF", child.crash);
    if (child.exit_status != 0 || output->size == 0)
        return zoe_fail(error, ZOE_BAD_INPUT, "%s", reason);
    const zoe_source glb = {.bytes = zoe_buffer_bytes(output), .scratch = source->scratch};
    return zoe_gltf_read(&glb, draft, error) || zoe_fail_in(error, "the GLB from " PROGRAM);
}

/* zoetrope-import: any format that we leave to Assimp, to GLB. It is a program of its own because
 * Assimp crashes on some ordinary files, and takes 6 MB to load. formats/importer.c starts it. */
#include "core/platform.h"
#include "formats/gltf/gltf.h"
#include "formats/importer.h"
#include "formats/io/file.h"
#include "import/import.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "usage: zoetrope-import MODEL OUT.glb\n"
    "Converts a model (" ZOE_IMPORTER_EXTENSIONS " .obj) with Assimp.\n"
    "If OUT.glb is -, the GLB goes to standard output. zoetrope starts this program itself.\n";

static void print_warning(void *user, const char *message)
{
    (void)user;
    fprintf(stderr, ZOE_IMPORTER_WARNING "%s\n", message);
}

static void print_opened(void *user, const char *path)
{
    (void)user;
    if (!strchr(path, '\n'))
        fprintf(stderr, ZOE_IMPORTER_OPENED "%s\n", path);
}

static bool convert(const char *path, zoe_draft *draft, zoe_buffer *glb, zoe_error *error)
{
    zoe_source source = {path, .options.opened = print_opened, .scratch = &draft->arena};
    importer job = {&source, NULL, draft, &draft->arena, error};
    job.node_names = job.image_names = job.textures.paths = (zoe_table){job.arena};
    return zoe_file_read(path, job.arena, &source.bytes, error) &&
           (job.scene = import_open(&source, error)) && import_nodes(&job) &&
           import_materials(&job) && import_parts(&job) && import_clips(&job) &&
           zoe_draft_check(draft, error) && zoe_glb_write(draft, glb, error);
}

static bool write_result(const char *path, FILE *output, zoe_bytes glb, zoe_error *error)
{
    if (strcmp(path, "-") != 0)
        return zoe_file_write(path, glb, error);
    return (output && fwrite(glb.data, 1, glb.size, output) == glb.size && fflush(output) == 0) ||
           zoe_fail(error, ZOE_IO_FAILED, "cannot write to standard output");
}

int main(int argc, char **argv)
{
    zoe_os_start_program(&argc, &argv);
    if (argc != 3) {
        const bool asked = argc == 2 && strcmp(argv[1], "--help") == 0;
        fputs(usage, asked ? stdout : stderr);
        return asked ? 0 : 2;
    }
    /* A damaged file can send Assimp into a crash or an endless loop, and it may print. */
    zoe_os_limit_program(ZOE_IMPORTER_SECONDS);
    FILE *output = fdopen(dup(STDOUT_FILENO), "wb");
    dup2(STDERR_FILENO, STDOUT_FILENO);

    zoe_error error = {.warn = print_warning};
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    zoe_buffer glb = {&draft.arena};
    const bool ok = convert(argv[1], &draft, &glb, &error) &&
                    write_result(argv[2], output, zoe_buffer_bytes(&glb), &error);
    if (!ok)
        fprintf(stderr, ZOE_IMPORTER_ERROR "%s\n", error.message);
    /* Not a return: taking Assimp's scene apart is slow, and one more chance to crash. */
    fflush(stderr);
    _exit(ok ? 0 : 1);
}

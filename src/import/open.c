/* Running Assimp. It reads through our own files, so a material library or an animation that the
 * model names is found as textures are: beside it, in any letter case, and nowhere else. */
#include "formats/path.h"
#include "import/import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

typedef struct open_file {
    struct aiFile calls; /* first, so that Assimp's pointer is ours */
    zoe_cursor cursor;
} open_file;

static zoe_cursor *cursor_of(struct aiFile *file)
{
    return &((open_file *)file)->cursor;
}

static size_t file_read(struct aiFile *file, char *to, size_t size, size_t count)
{
    zoe_cursor *cursor = cursor_of(file);
    count = size ? ZOE_MIN(count, (cursor->bytes.size - cursor->at) / size) : 0;
    memcpy(to, cursor->bytes.data + cursor->at, count * size);
    cursor->at += count * size;
    return count;
}

static size_t file_tell(struct aiFile *file)
{
    return cursor_of(file)->at;
}

static size_t file_size(struct aiFile *file)
{
    return cursor_of(file)->bytes.size;
}

static enum aiReturn file_seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    offset += origin == aiOrigin_CUR   ? file_tell(file)
              : origin == aiOrigin_END ? file_size(file)
                                       : 0;
    if (offset > file_size(file))
        return aiReturn_FAILURE;
    cursor_of(file)->at = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *file_open(struct aiFileIO *files, const char *name, const char *mode)
{
    (void)mode;
    const zoe_source *source = (const zoe_source *)files->UserData;
    zoe_source found = *source;
    zoe_error ignored = {0};
    open_file *file = ZOE_NEW(source->scratch, open_file, 1);
    if (!file || (strcmp(name, zoe_path_name(source->path)) != 0 &&
                  !zoe_source_open(source, name, &found, &ignored)))
        return NULL;
    /* Few of Assimp's readers expect a byte order mark. */
    if (zoe_bytes_start_with(found.bytes, "\xef\xbb\xbf"))
        zoe_bytes_as_text(&found.bytes, &ignored);
    *file = (open_file){{file_read, NULL, file_tell, file_size, file_seek}, {found.bytes}};
    return &file->calls;
}

static void file_close(struct aiFileIO *files, struct aiFile *file)
{
    (void)files;
    (void)file;
}

static void explain_failure(const zoe_source *source, zoe_error *error)
{
    const char *reason = aiGetErrorString();
    zoe_bytes text = source->bytes;
    if (zoe_path_is(source->path, ".dae") && strstr((const char *)text.data, "<morph"))
        zoe_error_set(error, ZOE_UNSUPPORTED,
                      "Assimp cannot read a DAE with morph targets; export it as glTF or FBX, or "
                      "without shape keys");
    else if (zoe_path_is(source->path, ".fbx .x .mdl") || zoe_bytes_as_text(&text, error))
        zoe_error_set(error, ZOE_BAD_INPUT, "Assimp cannot read it: %.*s",
                      (int)strcspn(reason, "\n"), reason);
}

const struct aiScene *import_open(const zoe_source *source, zoe_error *error)
{
    struct aiFileIO files = {file_open, file_close, (char *)source};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    /* Kept pivots become nodes of their own, but the animation can still include them. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    const struct aiScene *scene = aiImportFileExWithProperties(
        zoe_path_name(source->path), aiProcess_Triangulate, &files, settings);
    aiReleasePropertyStore(settings);
    if (scene && scene->mRootNode)
        return scene;
    explain_failure(source, error);
    return NULL;
}

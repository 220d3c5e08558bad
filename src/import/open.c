/* Running Assimp. It reads through our own files, so a material library or an animation that the
 * model names is found as textures are: beside it, in any letter case, and nowhere else. */
#include "formats/io/path.h"
#include "import/import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

#define TEXT_EXTENSIONS ".obj .mtl .smd .bvh .md5mesh .md5anim"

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

/* What Assimp met on its way through the files, since it would not tell us. */
typedef struct visit {
    const zoe_source *source;
    zoe_error *error;
    bool refused;
    const char *lost_library; /* the MTL file that it asked for, unless it then found another */
} visit;

static struct aiFile *file_open(struct aiFileIO *calls, const char *name, const char *mode)
{
    (void)mode;
    visit *seen = (visit *)calls->UserData;
    const zoe_source *source = seen->source;
    const bool is_model = strcmp(name, zoe_path_name(source->path)) == 0;
    zoe_source found = *source;
    const bool exists = is_model || zoe_source_open(source, name, &found, &(zoe_error){0});
    if (zoe_path_is(name, ".mtl") && (exists || !seen->lost_library))
        seen->lost_library = exists ? NULL : zoe_arena_text(source->scratch, name);
    open_file *file = exists ? ZOE_NEW(source->scratch, open_file, 1) : NULL;
    if (!file)
        return NULL;
    /* Few of Assimp's readers expect a byte order mark, and UTF-16 can crash them. */
    if ((zoe_path_is(name, TEXT_EXTENSIONS) || zoe_bytes_start_with(found.bytes, "\xef\xbb\xbf")) &&
        !zoe_bytes_as_text(&found.bytes, seen->error)) {
        if (!is_model)
            zoe_error_locate(seen->error, "%s", found.path);
        seen->refused = true;
        return NULL;
    }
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
    visit seen = {source, error};
    struct aiFileIO files = {file_open, file_close, (char *)&seen};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    /* Kept pivots become nodes of their own, but the animation can still include them. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    const struct aiScene *scene = aiImportFileExWithProperties(
        zoe_path_name(source->path), aiProcess_Triangulate, &files, settings);
    aiReleasePropertyStore(settings);
    if (seen.refused)
        return NULL;
    if (seen.lost_library)
        zoe_warn(error, "drawing without materials: cannot find \"%.200s\"", seen.lost_library);
    if (scene && scene->mRootNode)
        return scene;
    explain_failure(source, error);
    return NULL;
}

/* What a page has in place of threads, Assimp, a framebuffer and realpath(). */
#include "app/framebuffer.h"
#include "core/workers.h"
#include "formats/importer.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

zoe_workers *zoe_workers_create(const zoe_allocator *allocator, uint32_t count)
{
    static zoe_workers caller_alone = {1};
    (void)allocator, (void)count;
    return &caller_alone;
}

void zoe_workers_destroy(zoe_workers *workers)
{
    (void)workers;
}

bool zoe_importer_read(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    (void)source, (void)draft;
    return zoe_fail(error, ZOE_UNSUPPORTED,
                    "the page cannot read this format; convert it to GLB in Blender, or with "
                    "`zoetrope convert FILE --out model.glb`");
}

bool zoe_framebuffer_run(zoe_session *session, zoe_show *show)
{
    (void)show;
    return zoe_fail(session->error, ZOE_UNSUPPORTED, "the page has no framebuffer");
}

#ifdef __wasi__

char *realpath(const char *restrict path, char *restrict resolved);

/* The file system has no links, so this only removes "." and "..". */
char *realpath(const char *restrict path, char *restrict resolved)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    if (strlen(path) + 2 > PATH_MAX) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    size_t end = 0;
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        if (length == 2 && memcmp(path, "..", 2) == 0) {
            while (end > 0 && resolved[--end] != '/')
                continue;
        } else if (length > 1 || (length == 1 && *path != '.')) {
            resolved[end++] = '/';
            memcpy(resolved + end, path, length);
            end += length;
        }
    }
    if (end == 0)
        resolved[end++] = '/';
    resolved[end] = '\0';
    return resolved;
}

#endif

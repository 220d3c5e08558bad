#include "formats/source.h"

#include "formats/io/file.h"
#include "formats/io/path.h"

bool zoe_source_open(const zoe_source *source, const char *reference, zoe_source *found,
                     zoe_error *error)
{
    const char *path = zoe_path_find(source->path, reference, source->scratch);
    if (!path && source->scratch->failed)
        return zoe_fail_memory(error);
    if (!path)
        return zoe_fail(error, ZOE_IO_FAILED, "cannot find \"%.200s\"; %s", reference,
                        source->path ? "put it beside the model"
                                     : "a model in memory must hold all of its parts");
    *found = (zoe_source){path, {0}, source->options, source->scratch, true};
    if (source->options.opened)
        source->options.opened(source->options.user, path);
    return zoe_file_read(path, source->scratch, &found->bytes, error);
}

bool zoe_skip_texture(zoe_error *error)
{
    if (error->cause == ZOE_NO_MEMORY || error->cause == ZOE_PAST_LIMIT)
        return false;
    zoe_warn(error, "drawing without a texture: %s", error->message);
    error->cause = ZOE_NO_FAILURE;
    error->message[0] = 0;
    return true;
}

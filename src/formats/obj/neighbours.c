/* Decides which of the numbered files beside an OBJ are frames of the same mesh. */
#include "formats/obj/obj.h"

#include "asset/validate.h"
#include "core/letters.h"
#include "formats/flipbook.h"
#include "formats/io/folder.h"
#include "formats/io/path.h"
#include "formats/obj/file.h"

#include <stdlib.h>
#include <string.h>

typedef struct mesh_size {
    uint32_t vertices, triangles; /* none if the file cannot be parsed */
} mesh_size;

zoe_numbered zoe_obj_split_name(const char *name)
{
    return zoe_split_number(name, (size_t)(zoe_path_extension(name) - name));
}

static int compare_frames(const void *left, const void *right)
{
    const zoe_obj_frame *a = left, *b = right;
    return a->number != b->number ? (a->number < b->number ? -1 : 1) : strcmp(a->name, b->name);
}

static bool list_candidates(const zoe_source *source, zoe_obj_frames *frames)
{
    const char *own = source->path ? zoe_path_name(source->path) : "";
    const zoe_numbered wanted = zoe_obj_split_name(own);
    zoe_folder folder = {0};
    if (wanted.digit_count && !zoe_folder_beside(source->path, source->scratch, &folder))
        return false;
    *frames = (zoe_obj_frames){1, ZOE_NEW(source->scratch, zoe_obj_frame, folder.count + 1)};
    if (!frames->items)
        return false;
    frames->items[0] = (zoe_obj_frame){wanted.number, own};
    for (size_t i = 0; i < folder.count; i++) {
        const char *name = folder.names[i];
        const zoe_numbered split = zoe_obj_split_name(name);
        if (zoe_path_is(name, ".obj") && split.digit_count && split.number != wanted.number &&
            split.stem_length == wanted.stem_length &&
            zoe_starts_like(name, own, split.stem_length))
            frames->items[frames->count++] = (zoe_obj_frame){split.number, name};
    }
    qsort(frames->items + 1, frames->count - 1, sizeof *frames->items, compare_frames);
    return true;
}

/* `name` is NULL for the source itself. */
static mesh_size measure(const zoe_source *source, const char *name, zoe_error *reason)
{
    const zoe_arena_mark mark = zoe_arena_save(source->scratch);
    zoe_source file = *source;
    zoe_obj obj;
    const bool parsed = (!name || zoe_source_open(source, name, &file, reason)) &&
                        zoe_obj_parse(&file, &obj, reason);
    zoe_arena_rewind(source->scratch, mark);
    return parsed ? (mesh_size){obj.counts[ZOE_OBJ_POSITION], obj.triangle_count} : (mesh_size){0};
}

/* If not, `reason` says why. */
static bool matches(const zoe_source *source, const char *name, mesh_size own, zoe_error *reason)
{
    const mesh_size size = measure(source, name, reason);
    return size.triangles &&
           ((size.vertices == own.vertices && size.triangles == own.triangles) ||
            zoe_fail(reason, ZOE_BAD_INPUT, "it has %u vertices and %u triangles, not %u and %u",
                     size.vertices, size.triangles, own.vertices, own.triangles));
}

bool zoe_obj_find_frames(const zoe_source *source, zoe_obj_frames *frames, zoe_error *error)
{
    if (!list_candidates(source, frames))
        return zoe_fail_memory(error);
    if (!zoe_validate_count(frames->count, ZOE_MAX_FRAMES, "frames", error))
        return false;
    zoe_error reason = {0}, first_reason = {0};
    const mesh_size own = frames->count > 1 ? measure(source, NULL, &reason) : (mesh_size){0};
    uint32_t kept = 1;
    for (uint32_t i = 1; own.triangles && i < frames->count; i++) {
        const zoe_obj_frame frame = frames->items[i];
        if (frame.number == frames->items[kept - 1].number)
            zoe_error_set(&reason, ZOE_BAD_INPUT, "there is already a frame %u", frame.number);
        else if (matches(source, frame.name, own, &reason)) {
            frames->items[kept++] = frame;
            continue;
        }
        if (!first_reason.cause) {
            first_reason = reason;
            zoe_error_locate(&first_reason, "%.100s", frame.name);
        }
    }
    if (source->scratch->failed)
        return zoe_fail_memory(error);
    if (kept > 1)
        zoe_warn(error,
                 "playing %u numbered files as frames, with %.100s as the rest pose; to open it "
                 "alone, rename it",
                 kept, frames->items->name);
    if (kept > 1 && first_reason.cause)
        zoe_warn(error, "left %u out of the sequence; %s", frames->count - kept,
                 first_reason.message);
    frames->count = kept;
    return true;
}

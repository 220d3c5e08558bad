#include "formats/sheet/frames.h"

#include "asset/validate.h"
#include "formats/io/path.h"
#include "formats/sheet/pieces.h"
#include "formats/sheet/sheet.h"
#include "formats/shelves.h"
#include "formats/texture.h"

/* Members that are absent keep their values. */
static bool read_rectangle(const cJSON *parent, const char *key, zoe_rectangle *r, zoe_error *error)
{
    const cJSON *json = zoe_json_get(parent, key);
    const uint32_t limit = ZOE_MAX_IMAGE_SIDE + 1;
    return (zoe_json_below(json, "x", limit, &r->x, error) &&
            zoe_json_below(json, "y", limit, &r->y, error) &&
            zoe_json_below(json, "w", limit, &r->width, error) &&
            zoe_json_below(json, "h", limit, &r->height, error)) ||
           zoe_fail_in(error, "\"%s\"", key);
}

static bool read_point(const cJSON *json, zoe_vec2 *point, zoe_error *error)
{
    return zoe_json_float(json, "x", &point->x, error) &&
           zoe_json_float(json, "y", &point->y, error);
}

/* Aseprite has no pivot for a frame, but a slice may have one. This takes the first. */
static bool read_slice_pivot(const cJSON *meta, zoe_vec2 *pivot, zoe_error *error)
{
    for (const cJSON *slice = zoe_json_first(meta, "slices"); slice; slice = slice->next) {
        const cJSON *key = zoe_json_first(slice, "keys");
        zoe_vec2 corner = {0}, within = {0};
        if (!zoe_json_get(key, "pivot"))
            continue;
        if (!read_point(zoe_json_get(key, "bounds"), &corner, error) ||
            !read_point(zoe_json_get(key, "pivot"), &within, error))
            return zoe_fail_in(error, "\"slices\"");
        *pivot = (zoe_vec2){corner.x + within.x, corner.y + within.y};
        break;
    }
    return true;
}

static int16_t whole_texels(float offset)
{
    return (int16_t)floorf(zoe_clamp(offset, INT16_MIN, INT16_MAX) + 0.5f);
}

/* `pivot` is in texels of the untrimmed canvas, or NaN for the middle of its bottom edge. */
static bool read_frame(const cJSON *json, const zoe_image *image, zoe_vec2 pivot, uint32_t i,
                       zoe_sheet_frames *frames, zoe_error *error)
{
    zoe_rectangle at = {.width = ZOE_NONE, .height = ZOE_NONE};
    if (!read_rectangle(json, "frame", &at, error))
        return false;
    if (at.width == ZOE_NONE || at.height == ZOE_NONE)
        return zoe_fail(error, ZOE_BAD_INPUT, "it has no \"frame\" with a \"w\" and an \"h\"");
    const cJSON *own_pivot = zoe_json_get(json, zoe_json_get(json, "anchor") ? "anchor" : "pivot");
    zoe_rectangle canvas = at;
    zoe_vec2 kept = {0}, share = {0.5f, 1};
    frames->milliseconds[i] = 1000 * ZOE_SHEET_FRAME_SECONDS;
    if (!read_rectangle(json, "sourceSize", &canvas, error) ||
        !read_point(zoe_json_get(json, "spriteSourceSize"), &kept, error) ||
        !read_point(own_pivot, &share, error) ||
        !zoe_json_flag(json, "rotated", &frames->rotated[i], error) ||
        !zoe_json_float(json, "duration", &frames->milliseconds[i], error))
        return false;
    if (frames->milliseconds[i] < 0)
        return zoe_fail(error, ZOE_BAD_INPUT, "its \"duration\" is negative");
    if (at.x + (frames->rotated[i] ? at.height : at.width) > image->width ||
        at.y + (frames->rotated[i] ? at.width : at.height) > image->height)
        return zoe_fail(error, ZOE_BAD_INPUT, "it lies outside the image, which is %ux%u",
                        image->width, image->height);

    if (own_pivot || isnan(pivot.x))
        pivot = (zoe_vec2){share.x * (float)canvas.width, share.y * (float)canvas.height};
    frames->cells[i] = (zoe_cell){(uint16_t)at.x,
                                  (uint16_t)at.y,
                                  (uint16_t)(at.height ? at.width : 0),
                                  (uint16_t)at.height,
                                  whole_texels(kept.x - pivot.x),
                                  whole_texels(kept.y - pivot.y)};
    return true;
}

/* Opens the image that the JSON names. If that is missing, as after both files were renamed, it
 * opens the PNG that has the JSON's own name. */
static bool open_image(const zoe_source *source, const char *named, zoe_source *file,
                       zoe_error *error)
{
    const char *same_name = zoe_path_with_ending(zoe_path_name(source->path ? source->path : ""),
                                                 ".png", source->scratch);
    if (!same_name)
        return zoe_fail_memory(error);
    const bool lost = named && !zoe_path_find(source->path, named, source->scratch) &&
                      zoe_path_find(source->path, same_name, source->scratch);
    if (lost)
        zoe_warn(error, "cannot find \"%.200s\"; using %.200s", named, same_name);
    return zoe_source_open(source, named && !lost ? named : same_name, file, error);
}

/* A page is the whole JSON or, in TexturePacker's form for Phaser 3, one of its "textures". */
static bool read_page(const zoe_source *source, const cJSON *page, zoe_textures *textures,
                      zoe_draft *draft, zoe_sheet_frames *frames, zoe_error *error)
{
    const cJSON *meta = zoe_json_get(page, "meta");
    const char *named = zoe_json_text(meta ? meta : page, "image", NULL);
    zoe_source file = {0};
    uint32_t image;
    zoe_vec2 pivot = {NAN, NAN};
    if (!open_image(source, named, &file, error) ||
        !zoe_texture_reserve(textures, file.bytes, file.path, draft, &image, error) ||
        !read_slice_pivot(meta, &pivot, error))
        return false;
    for (const cJSON *json = zoe_json_first(page, "frames"); json; json = json->next) {
        const uint32_t i = frames->count++;
        frames->names[i] = json->string ? json->string : zoe_json_text(json, "filename", "");
        if (!read_frame(json, &draft->images[image], pivot, i, frames, error))
            return zoe_fail_in(error, "frame %u, \"%.60s\"", i, frames->names[i]);
        frames->cells[i].image = (uint16_t)image;
    }
    return true;
}

static const cJSON *first_page(const zoe_sheet_pack *pack)
{
    return zoe_json_get(pack->root, "frames") ? pack->root : zoe_json_first(pack->root, "textures");
}

bool zoe_sheet_frames_read(const zoe_sheet_packs *packs, zoe_draft *draft, zoe_sheet_frames *frames,
                           zoe_error *error)
{
    const zoe_sheet_pack *const end = packs->items + packs->count;
    uint32_t pages = 0;
    uint64_t total = 0;
    for (const zoe_sheet_pack *pack = packs->items; pack < end; pack++)
        for (const cJSON *page = first_page(pack); page; page = page->next, pages++)
            total += (uint32_t)cJSON_GetArraySize(zoe_json_get(page, "frames"));
    if (total == 0)
        return zoe_fail(error, ZOE_BAD_INPUT, "this is not a sprite sheet: it has no \"frames\"%s",
                        zoe_json_get(packs->items->root, "asset") ? "; if it is glTF, name it .gltf"
                                                                  : "");
    if (!zoe_validate_count(total, ZOE_MAX_FRAMES, "frames", error) ||
        !zoe_validate_count(pages, ZOE_MAX_SHEET_PAGES, "textures", error))
        return false;

    const uint32_t count = (uint32_t)total;
    zoe_arena *scratch = packs->items->file.scratch;
    *frames = (zoe_sheet_frames){0, ZOE_NEW(scratch, const char *, count),
                                 ZOE_NEW(scratch, zoe_cell, count), ZOE_NEW(scratch, bool, count),
                                 ZOE_NEW(scratch, float, count)};
    if (scratch->failed)
        return zoe_fail_memory(error);
    zoe_textures textures = {{scratch}};
    for (const zoe_sheet_pack *pack = packs->items; pack < end; pack++)
        for (const cJSON *page = first_page(pack); page; page = page->next)
            if (!read_page(&pack->file, page, &textures, draft, frames, error))
                return false;
    if (!zoe_textures_decode(&textures, true, draft, error))
        return false;

    bool any_rotated = false;
    for (uint32_t i = 0; i < count; i++)
        any_rotated |= frames->rotated[i];
    if (!any_rotated)
        return true;
    draft->image_count = 1;
    return zoe_cells_repack(draft->images, frames->cells, frames->rotated, count, &draft->arena,
                            scratch, &draft->images[0], error);
}

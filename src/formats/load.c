#include "formats/load.h"

#include "formats/gltf/gltf.h"
#include "formats/importer.h"
#include "formats/io/file.h"
#include "formats/io/path.h"
#include "formats/laya/laya.h"
#include "formats/obj/obj.h"
#include "formats/pack/pack.h"
#include "formats/quake/quake.h"
#include "formats/sheet/sheet.h"

typedef struct format {
    const char *extensions;
    const char *magic; /* how its files begin, if they all begin alike */
    bool (*read)(const zoe_source *source, zoe_draft *draft, zoe_error *error);
    bool classify; /* the format can hold several techniques, and does not say which */
} format;

/* A lone OBJ goes to Assimp where there is one, since that can split concave faces. */
static bool read_obj(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    zoe_obj_frames frames;
    if (!zoe_obj_find_frames(source, &frames, error))
        return false;
    if (source->on_disk && frames.count == 1) {
        if (zoe_importer_read(source, draft, error))
            return zoe_draft_check(draft, error) && zoe_draft_classify(draft, error);
        if (error->cause != ZOE_UNSUPPORTED)
            return false;
    }
    return zoe_obj_read(source, &frames, draft, error);
}

static const format formats[] = {
    {".glb .gltf .vrm", "glTF", zoe_gltf_read, true},
    {".lh .ls", NULL, zoe_laya_read, true},
    {".lm", NULL, zoe_laya_mesh_read, true},
    {".zoe", "\x89ZOE", zoe_pack_read},
    {"", "IDPO", zoe_mdl_read}, /* other files named .mdl go to Assimp */
    {".md2", "IDP2", zoe_md2_read},
    {".md3", "IDP3", zoe_md3_read},
    {".json", NULL, zoe_sheet_read},
    {".png .gif .bmp .tga .jpg .jpeg .webp", NULL, zoe_grid_read},
    {".obj", NULL, read_obj},
    {ZOE_IMPORTER_EXTENSIONS, NULL, zoe_importer_read, true},
};

static bool is_json(zoe_bytes bytes)
{
    zoe_error ignored = {0};
    size_t at = 0;
    if (!zoe_bytes_as_text(&bytes, &ignored))
        return false;
    while (at < bytes.size && bytes.data[at] <= ' ')
        at++;
    return at < bytes.size && bytes.data[at] == '{';
}

static const format *choose_format(const zoe_source *source)
{
    for (size_t i = 0; i < ZOE_COUNT(formats); i++)
        if (formats[i].magic && zoe_bytes_start_with(source->bytes, formats[i].magic))
            return &formats[i];
    for (size_t i = 0; source->path && i < ZOE_COUNT(formats); i++)
        if (zoe_path_is(source->path, formats[i].extensions))
            return &formats[i];
    /* Of the formats in JSON, only glTF can be whole in one file. */
    return is_json(source->bytes) ? &formats[0] : NULL;
}

static bool fail_unknown(const zoe_source *source, zoe_error *error)
{
    zoe_buffer known = {source->scratch};
    for (size_t i = 0; i < ZOE_COUNT(formats); i++)
        zoe_buffer_print(&known, "%s%s", *formats[i].extensions ? " " : "", formats[i].extensions);
    return known.failed ? zoe_fail_memory(error)
                        : zoe_fail(error, ZOE_UNSUPPORTED, "not a format that Zoetrope reads:%s",
                                   (const char *)known.data);
}

static bool read_draft(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    if (source->bytes.size == 0)
        return zoe_fail(error, ZOE_BAD_INPUT, "the file is empty");
    if (zoe_bytes_start_with(source->bytes, "version https://git-lfs"))
        return zoe_fail(error, ZOE_BAD_INPUT,
                        "this is a Git LFS pointer, not the model; run \"git lfs pull\"");
    const format *chosen = choose_format(source);
    if (!chosen)
        return fail_unknown(source, error);
    const bool read = chosen->read(source, draft, error);
    /* A reader may have carried on without a name, or mistaken a file for missing. */
    if (source->scratch->failed || draft->arena.failed)
        return zoe_fail_memory(error);
    return read && zoe_draft_check(draft, error) &&
           (!chosen->classify || zoe_draft_classify(draft, error));
}

static const char *name_of(const zoe_load *load)
{
    return load->path ? load->path : "the model in memory";
}

static bool open_source(const zoe_load *load, zoe_arena *scratch, zoe_source *source,
                        zoe_error *error)
{
    *source = (zoe_source){load->path, load->bytes, load->options, scratch, !load->bytes.data};
    if (load->bytes.size > ZOE_MAX_FILE_BYTES)
        return zoe_fail(error, ZOE_PAST_LIMIT, "%s: is larger than the limit of %u MB",
                        name_of(load), ZOE_MAX_FILE_BYTES >> 20);
    if (load->bytes.data)
        return true;
    if (!load->path)
        return zoe_fail(error, ZOE_BAD_USAGE, "loading needs a path or bytes");
    if (load->options.opened)
        load->options.opened(load->options.user, load->path);
    return zoe_file_read(load->path, scratch, &source->bytes, error);
}

bool zoe_load_draft(const zoe_load *load, zoe_draft *draft, zoe_error *error)
{
    zoe_arena scratch = zoe_arena_create(&draft->arena.allocator);
    zoe_source source;
    const bool ok = open_source(load, &scratch, &source, error) &&
                    (read_draft(&source, draft, error) || zoe_fail_in(error, "%s", name_of(load)));
    zoe_arena_destroy(&scratch);
    return ok;
}

static zoe_model *read_model(const zoe_source *source, const zoe_allocator *allocator,
                             zoe_error *error)
{
    /* A pack is a model already, and building it again would round its numbers again. */
    if (zoe_bytes_start_with(source->bytes, ZOE_PACK_MAGIC))
        return zoe_pack_load(source->bytes, allocator, error);
    zoe_draft draft = zoe_draft_create(allocator);
    const bool read = read_draft(source, &draft, error);
    zoe_arena_destroy(source->scratch);
    zoe_model *model = read ? zoe_model_build(&draft, error) : NULL;
    zoe_draft_destroy(&draft);
    return model;
}

zoe_model *zoe_load_model(const zoe_load *load, const zoe_allocator *allocator, zoe_error *error)
{
    zoe_arena scratch = zoe_arena_create(allocator);
    zoe_source source;
    zoe_model *model = NULL;
    if (open_source(load, &scratch, &source, error) &&
        !(model = read_model(&source, allocator, error)))
        zoe_error_locate(error, "%s", name_of(load));
    zoe_arena_destroy(&scratch);
    return model;
}

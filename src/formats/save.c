#include "formats/save.h"

#include "formats/gltf/gltf.h"
#include "formats/pack/pack.h"
#include "formats/path.h"
#include "formats/quake/quake.h"
#include "formats/sheet/sheet.h"

#include <stdio.h>
#include <string.h>

typedef struct save_job {
    const zoe_model *model;
    const char *path;
    zoe_save_options options;
    zoe_files *files;
    zoe_error *error;
} save_job;

static bool save_glb(const save_job *job)
{
    zoe_draft draft = zoe_draft_create(&job->files->arena->allocator);
    zoe_buffer out = {job->files->arena};
    const bool ok = zoe_draft_from_model(&draft, job->model, job->error) &&
                    zoe_glb_write(&draft, &out, job->error);
    zoe_draft_destroy(&draft);
    return ok && zoe_files_add(job->files, job->path, &out, job->error);
}

static bool save_md2(const save_job *job)
{
    return zoe_md2_write(job->model, job->path, job->files, job->error);
}

static bool save_md3(const save_job *job)
{
    return zoe_md3_write(job->model, job->path, job->files, job->error);
}

static bool save_sheet(const save_job *job)
{
    return zoe_sheet_write(job->model, job->path, job->options.doom_frames, job->files, job->error);
}

/* A model that came from a fixed-point pack stays one. */
static bool make_pack(const save_job *job, zoe_buffer *out)
{
    const bool fixed_point = job->options.fixed_point || job->model->fixed_pack;
    return (fixed_point ? zoe_pack_write_fixed : zoe_pack_write)(job->model, out, job->error);
}

static bool save_pack(const save_job *job)
{
    zoe_buffer out = {job->files->arena};
    return make_pack(job, &out) && zoe_files_add(job->files, job->path, &out, job->error);
}

static bool save_c_array(const save_job *job)
{
    zoe_buffer pack = {job->files->arena}, out = pack;
    return make_pack(job, &pack) &&
           zoe_pack_write_c(zoe_buffer_bytes(&pack), job->model->technique, job->path, &out,
                            job->error) &&
           zoe_files_add(job->files, job->path, &out, job->error);
}

typedef struct format {
    const char *extension;
    uint32_t techniques; /* a bit for each that it can hold */
    bool (*save)(const save_job *job);
    uint32_t engines; /* a bit for each zoe_engine that it goes with */
} format;

static const format formats[] = {
    {".glb", ~(1u << ZOE_SPRITE), save_glb},
    {".md2", 1u << ZOE_VERTEX, save_md2, 1u << ZOE_QUAKE2},
    {".md3", 1u << ZOE_VERTEX, save_md3, 1u << ZOE_QUAKE3},
    {".json", 1u << ZOE_SPRITE, save_sheet},
    {".zoe", ~0u, save_pack},
    {".h", ~0u, save_c_array},
};

static const format *choose_format(const char *path, zoe_technique technique, zoe_error *error)
{
    char choices[128] = "";
    for (size_t i = 0; i < ZOE_COUNT(formats); i++) {
        if (!(formats[i].techniques >> technique & 1))
            continue;
        if (zoe_path_is(path, formats[i].extension))
            return &formats[i];
        const size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, " %s", formats[i].extension);
    }
    zoe_error_set(error, ZOE_BAD_USAGE, "%.300s: a %s model can be written as:%s", path,
                  zoe_technique_name(technique), choices);
    return NULL;
}

bool zoe_save_check(const char *path, zoe_technique technique, zoe_error *error)
{
    return choose_format(path, technique, error) != NULL;
}

static bool check_engine(const char *path, uint32_t engine, zoe_error *error)
{
    if (engine >= ZOE_ENGINE_COUNT)
        return zoe_fail(error, ZOE_BAD_USAGE, "no such engine");
    char choices[128] = "";
    for (size_t i = 0; i < ZOE_COUNT(formats); i++) {
        if (!(formats[i].engines >> engine & 1))
            continue;
        if (zoe_path_is(path, formats[i].extension))
            return true;
        const size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s", used ? " or " : "",
                 formats[i].extension);
    }
    return zoe_fail(error, ZOE_BAD_USAGE, "with --engine %s, --out must end in %s",
                    zoe_engine_names(engine - 1), choices);
}

bool zoe_save_check_options(const char *path, zoe_technique technique,
                            const zoe_save_options *options, zoe_error *error)
{
    if (options && options->doom_frames && !zoe_path_is(path, ".json"))
        return zoe_fail(error, ZOE_BAD_USAGE,
                        "--doom-frames goes with a sprite sheet: --out X.json");
    if (options && options->engine && !check_engine(path, options->engine, error))
        return false;
    return zoe_save_check(path, technique, error);
}

bool zoe_save_to_files(const zoe_model *model, const char *path, const zoe_save_options *options,
                       zoe_files *files, zoe_error *error)
{
    const save_job job = {model, path, options ? *options : (zoe_save_options){0}, files, error};
    const format *chosen = choose_format(path, model->technique, error);
    if (!chosen)
        return false;
    return (chosen->save(&job) && (!files->arena->failed || zoe_fail_memory(error))) ||
           zoe_fail_in(error, "%s", path);
}

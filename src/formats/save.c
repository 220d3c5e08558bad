#include "formats/save.h"

#include "formats/gltf/gltf.h"
#include "formats/io/path.h"
#include "formats/pack/pack.h"
#include "formats/quake/quake.h"
#include "formats/sprites/sprites.h"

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
    return zoe_md2_write(job->model, job->path, (zoe_engine)job->options.engine,
                         job->options.keep_scale, job->files, job->error);
}

static bool save_md3(const save_job *job)
{
    return zoe_md3_write(job->model, job->path, (zoe_engine)job->options.engine,
                         job->options.keep_scale, job->files, job->error);
}

static bool save_sheet(const save_job *job)
{
    return zoe_sprites_write(job->model, job->path, &job->options, job->files, job->error);
}

static bool save_aseprite(const save_job *job)
{
    return zoe_aseprite_write(job->model, job->path, job->files, job->error);
}

/* A model that came from a fixed-point pack stays one. */
static bool make_pack(const save_job *job, zoe_buffer *out)
{
    if (job->model->atlas.normal_map)
        return zoe_fail(job->error, ZOE_BAD_USAGE,
                        "a pack cannot hold a --normal-map; write a .json or .aseprite file");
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

#define ENGINE(name) (1u << ZOE_##name)

static const format formats[] = {
    {".glb", ~(1u << ZOE_SPRITE), save_glb, ENGINE(NO_ENGINE)},
    {".md2", 1u << ZOE_VERTEX, save_md2, ENGINE(NO_ENGINE) | ENGINE(QUAKE2)},
    {".md3", 1u << ZOE_VERTEX, save_md3, ENGINE(NO_ENGINE) | ENGINE(QUAKE3)},
    {".tres", 1u << ZOE_SPRITE, save_sheet, ENGINE(GODOT)},
    {".png", 1u << ZOE_SPRITE, save_sheet, ENGINE(GAMEMAKER) | ENGINE(RPGMAKER)},
    {".json", 1u << ZOE_SPRITE, save_sheet,
     ENGINE(NO_ENGINE) | ENGINE(PHASER) | ENGINE(GODOT) | ENGINE(GAMEMAKER) | ENGINE(RPGMAKER)},
    {".aseprite", 1u << ZOE_SPRITE, save_aseprite, ENGINE(NO_ENGINE)},
    {".zoe", ~0u, save_pack, ENGINE(NO_ENGINE)},
    {".h", ~0u, save_c_array, ENGINE(NO_ENGINE)},
};

/* Only Godot reads a .tres file, so that extension needs no --engine. */
static zoe_save_options complete_options(const char *path, const zoe_save_options *given)
{
    zoe_save_options options = given ? *given : (zoe_save_options){0};
    if (options.engine == ZOE_NO_ENGINE && zoe_path_is(path, ".tres"))
        options.engine = ZOE_GODOT;
    return options;
}

static const format *choose_format(const char *path, zoe_technique technique, uint32_t engine,
                                   zoe_error *error)
{
    char choices[128] = "";
    for (size_t i = 0; engine < ZOE_ENGINE_COUNT && i < ZOE_COUNT(formats); i++) {
        if (!(formats[i].techniques >> technique & formats[i].engines >> engine & 1))
            continue;
        if (zoe_path_is(path, formats[i].extension))
            return &formats[i];
        const size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, " %s", formats[i].extension);
    }
    const char *name = zoe_technique_name(technique);
    if (engine >= ZOE_ENGINE_COUNT)
        zoe_error_set(error, ZOE_BAD_USAGE, "no such engine");
    else if (engine == ZOE_NO_ENGINE)
        zoe_error_set(error, ZOE_BAD_USAGE, "%.300s: a %s model can be written as:%s", path, name,
                      choices);
    else if (!choices[0])
        zoe_error_set(error, ZOE_BAD_USAGE, "%.300s: %s takes no %s model", path,
                      zoe_engine_names(engine - 1), name);
    else
        zoe_error_set(error, ZOE_BAD_USAGE, "%.300s: for --engine %s, the name must end in:%s",
                      path, zoe_engine_names(engine - 1), choices);
    return NULL;
}

static const format *check(const char *path, zoe_technique technique,
                           const zoe_save_options *options, zoe_error *error)
{
    const format *chosen = choose_format(path, technique, options->engine, error);
    if (!chosen || chosen->save == save_sheet || !(options->doom_frames || options->max_sheet))
        return chosen;
    zoe_error_set(error, ZOE_BAD_USAGE, "--%s goes with a sprite sheet: --out X.json",
                  options->doom_frames ? "doom-frames" : "max-sheet");
    return NULL;
}

bool zoe_save_check(const char *path, zoe_technique technique, zoe_error *error)
{
    return zoe_save_check_options(path, technique, NULL, error);
}

bool zoe_save_check_options(const char *path, zoe_technique technique,
                            const zoe_save_options *options, zoe_error *error)
{
    const zoe_save_options complete = complete_options(path, options);
    return check(path, technique, &complete, error) != NULL;
}

bool zoe_save_to_files(const zoe_model *model, const char *path, const zoe_save_options *options,
                       zoe_files *files, zoe_error *error)
{
    const save_job job = {model, path, complete_options(path, options), files, error};
    const format *chosen = check(path, model->technique, &job.options, error);
    if (!chosen)
        return false;
    return (chosen->save(&job) && (!files->arena->failed || zoe_fail_memory(error))) ||
           zoe_fail_in(error, "%s", path);
}

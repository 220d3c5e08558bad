/* The way through a bake: check, open the source as a draft, run the steps, build. */
#include "bake/choices.h"
#include "bake/fit/decompose.h"
#include "bake/mesh/palettise.h"
#include "bake/mesh/simplify.h"
#include "bake/target.h"
#include "bake/techniques/bakers.h"

static bool anything_moves(const zoe_model *model)
{
    for (uint32_t c = 0; c < model->clip_count; c++)
        if (model->clips[c].track_count > 0 || model->clips[c].frame_key_count > 0)
            return true;
    return false;
}

const char *zoe_bake_obstacle(const zoe_model *source, zoe_technique technique, zoe_clip_set clips)
{
    zoe_error error = {0};
    if (!zoe_clip_set_check(clips, source, &error))
        return "The model has no such clip.";
    if (!zoe_model_traits(source)->has_mesh)
        return !zoe_techniques[technique].has_mesh
                   ? NULL
                   : "Sprites are only pictures: they hold no mesh.";
    if (zoe_model_triangle_count(source) == 0)
        return "The model has no triangles.";
    if (zoe_techniques[technique].has_skeleton && !anything_moves(source) &&
        !zoe_model_traits(source)->has_skeleton)
        return "The model has no skeleton, and no motion to fit one to.";
    return NULL;
}

bool zoe_bake_check(const zoe_model *source, const zoe_bake_options *options, zoe_error *error)
{
    if ((unsigned)options->technique >= ZOE_TECHNIQUE_COUNT)
        return zoe_fail(error, ZOE_BAD_USAGE, "no such technique");
    if (!zoe_clip_set_check(options->clips, source, error) ||
        !zoe_choices_check(&options->choices, error))
        return false;
    if (options->choices.palette_file && !options->choices.palette)
        return zoe_fail(error, ZOE_BAD_USAGE, "--palette: the file has not been read");
    const char *obstacle = zoe_bake_obstacle(source, options->technique, options->clips);
    return !obstacle || zoe_fail(error, ZOE_UNSUPPORTED, "%s", obstacle);
}

/* The same model as far as anyone can tell, but with only these clips. It owns nothing. */
static const zoe_model *with_clips(const zoe_model *model, zoe_clip_set set, zoe_arena *arena)
{
    const uint32_t count = zoe_clip_set_count(set, model);
    zoe_model *view = ZOE_COPY(arena, model, 1);
    zoe_clip *clips = ZOE_TAKE(arena, zoe_clip, count);
    if (!view || !clips)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        clips[i] = model->clips[zoe_clip_set_at(set, i)];
    view->clip_count = count;
    view->clips = clips;
    view->fixed_pack = NULL;
    view->serial = zoe_model_next_serial();
    return view;
}

static bool give_each_part_a_mesh(zoe_draft *draft)
{
    zoe_draft_mesh *meshes = ZOE_TAKE(&draft->arena, zoe_draft_mesh, draft->part_count);
    if (!meshes)
        return false;
    uint32_t origin = 0;
    for (uint32_t p = 0; p < draft->part_count; p++) {
        zoe_draft_mesh *mesh = &meshes[p];
        *mesh = draft->meshes[draft->parts[p].mesh];
        draft->parts[p].mesh = p;
        mesh->indices = ZOE_COPY(&draft->arena, mesh->indices, (size_t)mesh->triangle_count * 3);
        mesh->origins = ZOE_TAKE(&draft->arena, uint32_t, mesh->vertex_count);
        if (!mesh->indices || !mesh->origins)
            return false;
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            mesh->origins[v] = origin++;
    }
    draft->meshes = meshes;
    draft->mesh_count = draft->part_count;
    return true;
}

static bool open_source(zoe_baker *baker)
{
    zoe_task *task = &baker->task;
    const zoe_model *source = baker->whole_source;
    if (!zoe_task_reference_box(task, source, &baker->box))
        return false;
    baker->diagonal = zoe_box_diagonal(baker->box);
    baker->source = with_clips(source, task->options->clips, &task->arena);
    if (!baker->source)
        return zoe_baker_fail_memory(baker);
    if (!zoe_draft_from_model(&baker->draft, baker->source, task->error))
        return false;
    baker->draft.borrow_images = task->options->borrow_images;
    return give_each_part_a_mesh(&baker->draft) || zoe_baker_fail_memory(baker);
}

static bool shrink_textures(zoe_baker *baker)
{
    zoe_draft *draft = &baker->draft;
    for (zoe_image *image = draft->images; image < draft->images + draft->image_count; image++)
        while (ZOE_MAX(image->width, image->height) > baker->choices.texture_size) {
            if (!image->half && !zoe_image_add_mipmaps(image, &draft->arena))
                return zoe_baker_fail_memory(baker);
            *image = *image->half;
        }
    draft->borrow_images = false;
    return true;
}

static bool run_steps(zoe_baker *baker)
{
    static bool (*const bakers[ZOE_TECHNIQUE_COUNT])(zoe_baker *) = {
        [ZOE_SPRITE] = zoe_bake_sprite,   [ZOE_RIGID] = zoe_bake_rigid,
        [ZOE_VERTEX] = zoe_bake_vertex,   [ZOE_MORPH] = zoe_bake_morph,
        [ZOE_SKINNED] = zoe_bake_skinned,
    };
    const zoe_technique technique = baker->task.options->technique;
    const zoe_model *source = baker->whole_source;
    zoe_bake_choices *choices = &baker->choices;
    if (choices->triangles >= zoe_model_triangle_count(source))
        choices->triangles = 0;
    const bool fit = zoe_techniques[technique].has_skeleton &&
                     (choices->joints || !zoe_model_traits(source)->has_skeleton);

    if (!open_source(baker) || (choices->triangles && !zoe_simplify(baker)) ||
        (fit && !zoe_decompose(baker)) || !bakers[technique](baker))
        return false;
    baker->draft.technique = technique;
    return !zoe_techniques[technique].has_mesh ||
           ((!choices->texture_size || shrink_textures(baker)) && zoe_palettise_textures(baker));
}

zoe_model *zoe_bake(const zoe_model *source, const zoe_bake_options *options, zoe_error *error)
{
    if (!zoe_bake_check(source, options, error))
        return NULL;
    zoe_baker baker = {
        .whole_source = source,
        .choices = zoe_target_choices(options->target, options->technique, options->choices)};
    zoe_task_begin(&baker.task, options, error);
    baker.draft = zoe_draft_create(&baker.task.arena.allocator);

    zoe_model *model = run_steps(&baker) ? zoe_model_build(&baker.draft, error) : NULL;
    if (model)
        zoe_task_report(&baker.task, 1);
    zoe_draft_destroy(&baker.draft);
    zoe_task_end(&baker.task);
    return model;
}

/* Preparing, baking and saving models. */
#include "api/options.h"

#include "bake/prepare/prepare.h"
#include "formats/image/color_list.h"
#include "formats/load.h"
#include "formats/save.h"
#include "measure/budget.h"
#include "scene/switches.h"

#include <string.h>

/* ---- Preparing ---- */

/* zoe_prepare() destroys what this returns, so a caller's model is copied. */
static zoe_model *load_for_edit(void *user, const char *file, zoe_error *error)
{
    const zoe_settings *settings = user;
    const zoe_allocator *allocator = &settings->context->allocator;
    for (uint32_t i = 0; i < settings->stand_in_count; i++)
        if (strcmp(settings->stand_ins[i].file, file) == 0)
            return zoe_prepare(settings->stand_ins[i].model, &(zoe_preparation){0},
                               &(zoe_prepare_options){.allocator = allocator}, error);
    return zoe_load_model(&(zoe_load){file}, allocator, error);
}

static zoe_model *prepare(zoe_settings *settings, const zoe_model *source)
{
    zoe_context *context = settings->context;
    const zoe_prepare_options options = {
        .load = load_for_edit, .user = settings, .allocator = &context->allocator};
    return zoe_prepare(source, &settings->preparation, &options, &context->error);
}

zoe_status zoe_model_prepare(zoe_context *context, const zoe_model *source,
                             const zoe_option *options, size_t option_count, zoe_model **model)
{
    zoe_settings settings = {context};
    const zoe_holding *holding =
        zoe_begin_making(context, model) ? zoe_ordinary_holding_of(context, source) : NULL;
    return zoe_finish(
        context, holding && zoe_read_options(&settings, options, option_count, ZOE_PREPARING) &&
                     zoe_adopt(context, prepare(&settings, holding->model), model));
}

/* ---- Baking ---- */

static zoe_settings settings_from(zoe_context *context, const zoe_model *source,
                                  const zoe_bake_desc *d)
{
    const zoe_bake_options bake = {
        .technique = d->technique ? (zoe_technique)(d->technique - 1) : source->technique,
        .choices = {.triangles = d->triangles,
                    .frames_per_second = d->frames_per_second,
                    .bits = d->bits,
                    .stepped = d->stepped,
                    .directions = d->directions,
                    .mirror = d->mirror,
                    .height = d->height,
                    .pitch_degrees = d->pitch_degrees,
                    .colors = d->colors,
                    .tolerance = d->tolerance,
                    .influences = d->influences,
                    .joints = d->joints,
                    .targets = d->targets,
                    .fitted = d->fitted,
                    .texture_size = d->texture_size},
        .allocator = &context->allocator,
        .workers = context->workers,
        .simd = context->simd,
    };
    return (zoe_settings){context, .bake = bake, .look = d->look};
}

static bool find_clips(zoe_settings *settings, const zoe_model *model, const zoe_bake_desc *d)
{
    zoe_context *context = settings->context;
    const uint32_t count = settings->clip_count ? settings->clip_count : d->clip_count;
    const char *const *names = settings->clip_count ? settings->clips : d->clips;
    if (!zoe_check_choice(context, count, ZOE_MAX_CLIPS, "clip_count") ||
        (count && !zoe_check_given(context, names, "clips")))
        return false;
    uint32_t *clips = ZOE_TAKE(&context->scratch, uint32_t, count);
    if (!clips)
        return zoe_fail_memory(&context->error);
    for (uint32_t i = 0; i < count; i++) {
        if (!zoe_find_clip(context, model, names[i], &clips[i]))
            return false;
        if (clips[i] == ZOE_REST && count > 1)
            return zoe_misuse(context, "every bake has the rest pose: name it alone or not at all");
    }
    settings->bake.clips = (zoe_clip_set){count, clips};
    return true;
}

static bool find_look(zoe_settings *settings)
{
    zoe_context *context = settings->context;
    settings->bake.look = zoe_look_named(context, settings->look);
    if (!settings->bake.look || !settings->style)
        return settings->bake.look != NULL;
    zoe_look *look = ZOE_COPY(&context->scratch, settings->bake.look, 1);
    char *list = zoe_arena_text(&context->scratch, settings->style);
    settings->bake.look = look;
    return look && list ? zoe_style_apply(look, "--style", list, &context->error)
                        : zoe_fail_memory(&context->error);
}

static bool read_palette(zoe_context *context, zoe_bake_choices *choices)
{
    if (choices->palette_file)
        choices->palette =
            zoe_color_list_load(choices->palette_file, &context->scratch, &context->error);
    return choices->palette || !choices->palette_file;
}

static bool choose_within_limits(zoe_settings *settings, const zoe_model *source)
{
    zoe_context *context = settings->context;
    if (!zoe_has_limits(settings->limits))
        return true;
    zoe_budget *budget = ZOE_TAKE(&context->scratch, zoe_budget, 1);
    if (!budget)
        return zoe_fail_memory(&context->error);
    if (!zoe_limits_search(source, &settings->bake, settings->limits, budget, &context->error))
        return false;
    settings->bake.choices = zoe_budget_best(budget)->choices;
    return budget->fits ||
           zoe_fail(&context->error, ZOE_PAST_LIMIT, "nothing fits; the least that would is %s",
                    zoe_limits_needed(settings->limits, zoe_budget_best(budget)).text);
}

static bool bake(zoe_context *context, const zoe_model *source, const zoe_bake_desc *d,
                 zoe_model **handle)
{
    zoe_settings settings = settings_from(context, source, d);
    if (!zoe_choices_check(&settings.bake.choices, &context->error) ||
        !zoe_read_options(&settings, d->options, d->option_count, ZOE_PREPARING | ZOE_BAKING) ||
        !find_look(&settings) || !read_palette(context, &settings.bake.choices))
        return false;
    zoe_model *prepared = NULL;
    if (settings.preparation.count)
        source = prepared = prepare(&settings, source);
    const bool ready =
        source && find_clips(&settings, source, d) && choose_within_limits(&settings, source);
    zoe_model *baked = ready ? zoe_bake(source, &settings.bake, &context->error) : NULL;
    zoe_model_destroy(prepared);
    if (!zoe_adopt(context, baked, handle))
        return false;
    zoe_holding_of(context, *handle)->for_target = settings.bake.target != NULL;
    return true;
}

zoe_status zoe_model_bake(zoe_context *context, const zoe_model *source, const zoe_bake_desc *desc,
                          zoe_model **model)
{
    zoe_bake_desc d;
    const zoe_holding *holding =
        zoe_begin_making(context, model) ? zoe_ordinary_holding_of(context, source) : NULL;
    return zoe_finish(
        context, holding && zoe_read_desc(context, desc, &d, sizeof d) &&
                     zoe_check_choice(context, d.technique, ZOE_TECHNIQUE_SKINNED, "technique") &&
                     bake(context, holding->model, &d, model));
}

/* ---- Saving ---- */

static bool hand_over(zoe_context *context, const zoe_files *files, const zoe_save_desc *d)
{
    context->hook_depth++;
    size_t done = 0;
    for (const zoe_file *file = files->items; done < files->count; file++, done++)
        if (!d->write(d->user, file->path, file->bytes.data, file->bytes.size))
            break;
    context->hook_depth--;
    return done == files->count ||
           zoe_fail(&context->error, ZOE_IO_FAILED, "%s: the write callback failed",
                    files->items[done].path);
}

static bool save(zoe_context *context, const zoe_holding *holding, const zoe_save_desc *d)
{
    zoe_settings settings = {context, .bake.choices.save.fixed_point = holding->for_target};
    if (!zoe_check_given(context, d->path, "path") ||
        !zoe_read_options(&settings, d->options, d->option_count, ZOE_SAVING))
        return false;
    /* An export can be large, and the scratch arena would keep its memory. */
    zoe_arena arena = zoe_arena_create(&context->allocator);
    zoe_files files = {&arena};
    const bool ok =
        zoe_save_to_files(holding->model, d->path, &settings.bake.choices.save, &files,
                          &context->error) &&
        (d->write ? hand_over(context, &files, d) : zoe_files_write(&files, &context->error));
    zoe_arena_destroy(&arena);
    return ok;
}

zoe_status zoe_model_save(zoe_context *context, const zoe_model *model, const zoe_save_desc *desc)
{
    zoe_save_desc d;
    const zoe_holding *holding =
        zoe_begin(context) ? zoe_ordinary_holding_of(context, model) : NULL;
    return zoe_finish(context, holding && zoe_read_desc(context, desc, &d, sizeof d) &&
                                   save(context, holding, &d));
}

/* Models: loading, baking, and finding things in them by name. */
#include "api/handles.h"

#include "assets/character.h"
#include "assets/props.h"
#include "bake/choices.h"
#include "formats/load.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(ZOE_ABLE_TO_FADE == +ZOE_CAN_FADE && ZOE_ABLE_TO_MASK == +ZOE_CAN_MASK &&
                   ZOE_ABLE_TO_ADD == +ZOE_CAN_ADD && ZOE_ABLE_TO_ADJUST == +ZOE_CAN_IK &&
                   ZOE_ABLE_TO_LOCATE == +ZOE_CAN_LOCATE,
               "abilities are capabilities");

/* ---- Ownership ---- */

static bool find_rest_bounds(const zoe_context *context, const zoe_model *model, zoe_box *bounds)
{
    zoe_arena scratch = zoe_arena_create(&context->allocator);
    zoe_actor actor;
    if (zoe_actor_create(&actor, model, &scratch))
        *bounds = zoe_actor_tight_bounds(&actor, context->simd, &scratch);
    const bool ok = !scratch.failed;
    zoe_arena_destroy(&scratch);
    return ok;
}

bool zoe_adopt(zoe_context *context, zoe_model *made, zoe_model **model)
{
    if (!made)
        return false;
    zoe_holding *holding = ZOE_NEW(&made->arena, zoe_holding, 1);
    const zoe_color **unpacked = ZOE_NEW(&made->arena, const zoe_color *, made->image_count);
    zoe_box bounds = ZOE_BOX_EMPTY;
    if (!holding || !unpacked || !find_rest_bounds(context, made, &bounds)) {
        zoe_model_destroy(made);
        return zoe_fail_memory(&context->error);
    }
    *holding = (zoe_holding){context->holdings, made, .rest_bounds = bounds, .unpacked = unpacked};
    context->holdings = holding;
    *model = made;
    return true;
}

/* The pointer is only compared, so a model that is long gone is an error and not a crash. */
zoe_holding *zoe_holding_of(zoe_context *context, const zoe_model *model)
{
    for (zoe_holding *holding = context->holdings; holding; holding = holding->next)
        if (holding->model == model && !holding->released)
            return holding;
    (void)zoe_misuse(context, "the model is NULL, has been released, or is another context's");
    return NULL;
}

void zoe_drop_if_unused(zoe_context *context, zoe_holding *holding)
{
    if (!holding->released || holding->player_count)
        return;
    zoe_holding **link = &context->holdings;
    while (*link != holding)
        link = &(*link)->next;
    *link = holding->next;
    zoe_model_destroy(holding->model);
}

zoe_status zoe_model_release(zoe_context *context, zoe_model *model)
{
    if (!model)
        return ZOE_OK;
    zoe_holding *holding = zoe_begin(context) ? zoe_holding_of(context, model) : NULL;
    if (holding) {
        holding->released = true;
        zoe_drop_if_unused(context, holding);
    }
    return zoe_finish(context, holding);
}

/* ---- Creation ---- */

zoe_status zoe_model_load(zoe_context *context, const zoe_load_desc *desc, zoe_model **model)
{
    zoe_load_desc d;
    if (!zoe_begin_making(context, model) || !zoe_read_desc(context, desc, &d, sizeof d))
        return zoe_finish(context, false);
    if (!d.bytes && (!d.path || d.byte_count))
        return zoe_finish(context, zoe_misuse(context, "give a path, or bytes and their count"));
    const zoe_load load = {d.path, {d.bytes, d.byte_count}, {d.cell_width, d.cell_height}};
    zoe_model *made = zoe_load_model(&load, &context->allocator, &context->error);
    return zoe_finish(context, zoe_adopt(context, made, model));
}

static zoe_model *make_builtin(zoe_context *context, const char *name)
{
    if (strcmp(name, "character") == 0)
        return zoe_character_create(&context->allocator, &context->error);
    if (strcmp(name, "sword") == 0)
        return zoe_sword_create(&context->allocator, &context->error);
    if (strcmp(name, "hat") == 0)
        return zoe_hat_create(&context->allocator, &context->error);
    (void)zoe_misuse(context, "there is no built-in \"%s\": use character, sword or hat", name);
    return NULL;
}

zoe_status zoe_model_load_builtin(zoe_context *context, const char *name, zoe_model **model)
{
    return zoe_finish(context, zoe_begin_making(context, model) &&
                                   zoe_check_given(context, name, "the name") &&
                                   zoe_adopt(context, make_builtin(context, name), model));
}

static bool find_clips(zoe_context *context, const zoe_model *model, const zoe_bake_desc *d,
                       zoe_clip_set *set)
{
    if (!zoe_check_choice(context, d->clip_count, ZOE_MAX_CLIPS, "clip_count") ||
        (d->clip_count && !zoe_check_given(context, d->clips, "clips")))
        return false;
    uint32_t *clips = ZOE_TAKE(&context->scratch, uint32_t, d->clip_count);
    if (!clips)
        return zoe_fail_memory(&context->error);
    for (uint32_t i = 0; i < d->clip_count; i++) {
        if (!zoe_find_clip(context, model, d->clips[i], &clips[i]))
            return false;
        if (clips[i] == ZOE_REST && d->clip_count > 1)
            return zoe_misuse(context, "every bake has the rest pose: name it alone or not at all");
    }
    *set = (zoe_clip_set){d->clip_count, clips};
    return true;
}

static zoe_model *bake(zoe_context *context, const zoe_model *source, const zoe_bake_desc *d)
{
    zoe_bake_options options = {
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
        .look = zoe_look_named(context, d->look),
        .allocator = &context->allocator,
        .workers = context->workers,
        .simd = context->simd,
    };
    const bool ok = options.look && zoe_choices_check(&options.choices, &context->error) &&
                    find_clips(context, source, d, &options.clips);
    return ok ? zoe_bake(source, &options, &context->error) : NULL;
}

zoe_status zoe_model_bake(zoe_context *context, const zoe_model *source, const zoe_bake_desc *desc,
                          zoe_model **model)
{
    zoe_bake_desc d;
    return zoe_finish(
        context, zoe_begin_making(context, model) && zoe_holding_of(context, source) &&
                     zoe_read_desc(context, desc, &d, sizeof d) &&
                     zoe_check_choice(context, d.technique, ZOE_TECHNIQUE_SKINNED, "technique") &&
                     zoe_adopt(context, bake(context, source, &d), model));
}

/* ---- Queries ---- */

zoe_status zoe_model_describe(zoe_context *context, const zoe_model *model, zoe_model_info *info)
{
    const zoe_holding *holding = zoe_begin(context) ? zoe_holding_of(context, model) : NULL;
    if (!holding)
        return zoe_finish(context, false);
    const zoe_backend *backend = zoe_backend_for(model->technique);
    const zoe_box box =
        zoe_box_is_empty(holding->rest_bounds) ? (zoe_box){0} : holding->rest_bounds;
    const zoe_model_info known = {.bytes = zoe_cost_bytes(backend->cost(model)),
                                  .technique = (uint32_t)model->technique + 1,
                                  .abilities = backend->capabilities,
                                  .vertex_count = zoe_model_vertex_count(model),
                                  .triangle_count = zoe_model_triangle_count(model),
                                  .clip_count = model->clip_count,
                                  .node_count = model->node_count,
                                  .morph_count = model->weight_count,
                                  .min = {box.min.x, box.min.y, box.min.z},
                                  .max = {box.max.x, box.max.y, box.max.z}};
    return zoe_finish(context, zoe_write_desc(context, info, &known, sizeof known));
}

const char *zoe_model_clip_name(const zoe_model *model, uint32_t index)
{
    return model && index < model->clip_count ? model->clips[index].name : NULL;
}

float zoe_model_clip_seconds(const zoe_model *model, uint32_t index)
{
    return model ? zoe_clip_seconds(model, index) : 0;
}

const char *zoe_model_node_name(const zoe_model *model, uint32_t index)
{
    return model && index < model->node_count ? model->nodes[index].name : NULL;
}

const char *zoe_model_morph_name(const zoe_model *model, uint32_t index)
{
    return model && index < model->weight_count ? model->weights[index].name : NULL;
}

/* On entry `*index` is the result of a search by name. If that failed, the name is read as a
 * number. */
static bool or_by_number(zoe_context *context, const zoe_model *model, const char *kind,
                         const char *name, uint32_t count, uint32_t *index)
{
    if (*index != ZOE_NONE)
        return true;
    const bool digits = name[0] && name[strspn(name, "0123456789")] == '\0';
    if (!digits || strtoul(name, NULL, 10) >= count)
        return zoe_misuse(context, "the %s model has no %s \"%s\" among its %lu",
                          zoe_technique_name(model->technique), kind, name, (unsigned long)count);
    *index = (uint32_t)strtoul(name, NULL, 10);
    return true;
}

bool zoe_find_clip(zoe_context *context, const zoe_model *model, const char *name, uint32_t *clip)
{
    if (!zoe_check_given(context, name, "a clip's name"))
        return false;
    *clip = zoe_model_find_clip(model, name);
    return strcmp(name, "rest") == 0 ||
           or_by_number(context, model, "clip", name, model->clip_count, clip);
}

bool zoe_find_node(zoe_context *context, const zoe_model *model, const char *name, uint32_t *node)
{
    if (!zoe_check_given(context, name, "a node's name"))
        return false;
    *node = zoe_model_find_node(model, name);
    return or_by_number(context, model, "node", name, model->node_count, node);
}

bool zoe_find_morph(zoe_context *context, const zoe_model *model, const char *name,
                    uint32_t *weight)
{
    if (!zoe_check_given(context, name, "a morph weight's name"))
        return false;
    *weight = zoe_model_find_weight(model, name);
    return or_by_number(context, model, "morph weight", name, model->weight_count, weight);
}

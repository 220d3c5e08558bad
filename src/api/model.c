/* Loading models, and describing them. */
#include "api/handles.h"

#include "assets/character.h"
#include "assets/props.h"
#include "formats/load.h"

#include <string.h>

_Static_assert(ZOE_ABLE_TO_FADE == +ZOE_CAN_FADE && ZOE_ABLE_TO_MASK == +ZOE_CAN_MASK &&
                   ZOE_ABLE_TO_ADD == +ZOE_CAN_ADD && ZOE_ABLE_TO_ADJUST == +ZOE_CAN_IK &&
                   ZOE_ABLE_TO_LOCATE == +ZOE_CAN_LOCATE,
               "abilities are capabilities");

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
    if (strcmp(name, "fighter") == 0)
        return zoe_fighter_create(&context->allocator, &context->error);
    if (strcmp(name, "sword") == 0)
        return zoe_sword_create(&context->allocator, &context->error);
    if (strcmp(name, "hat") == 0)
        return zoe_hat_create(&context->allocator, &context->error);
    (void)zoe_misuse(context, "there is no built-in \"%s\": use character, fighter, sword or hat",
                     name);
    return NULL;
}

zoe_status zoe_model_load_builtin(zoe_context *context, const char *name, zoe_model **model)
{
    return zoe_finish(context, zoe_begin_making(context, model) &&
                                   zoe_check_given(context, name, "the name") &&
                                   zoe_adopt(context, make_builtin(context, name), model));
}

static zoe_model_info describe(const zoe_holding *holding)
{
    const zoe_model *model = holding->model;
    const zoe_box box =
        zoe_box_is_empty(holding->rest_bounds) ? (zoe_box){0} : holding->rest_bounds;
    return (zoe_model_info){
        .bytes = zoe_cost_bytes(holding->backend->cost(model)) + holding->custom.bytes,
        .technique = holding->custom.build ? ZOE_TECHNIQUE_CUSTOM : (uint32_t)model->technique + 1,
        .abilities = holding->backend->capabilities,
        .vertex_count = zoe_model_vertex_count(model),
        .triangle_count = zoe_model_triangle_count(model),
        .clip_count = model->clip_count,
        .node_count = model->node_count,
        .morph_count = model->weight_count,
        .min = {box.min.x, box.min.y, box.min.z},
        .max = {box.max.x, box.max.y, box.max.z}};
}

zoe_status zoe_model_describe(zoe_context *context, const zoe_model *model, zoe_model_info *info)
{
    const zoe_holding *holding = zoe_begin(context) ? zoe_holding_of(context, model) : NULL;
    if (!holding)
        return zoe_finish(context, false);
    const zoe_model_info known = describe(holding);
    return zoe_finish(context, zoe_write_desc(context, info, &known, sizeof known));
}

const char *zoe_model_clip_name(const zoe_model *model, uint32_t index)
{
    return zoe_name_of_clip(zoe_model_of(model), index);
}

float zoe_model_clip_seconds(const zoe_model *model, uint32_t index)
{
    const zoe_model *found = zoe_model_of(model);
    return found ? zoe_clip_seconds(found, index) : 0;
}

const char *zoe_model_node_name(const zoe_model *model, uint32_t index)
{
    return zoe_name_of_node(zoe_model_of(model), index);
}

const char *zoe_model_morph_name(const zoe_model *model, uint32_t index)
{
    return zoe_name_of_morph(zoe_model_of(model), index);
}

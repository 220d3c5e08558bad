#include "asset/model.h"

#include <string.h>

void zoe_model_destroy(zoe_model *model)
{
    if (model && model->unhidden)
        zoe_arena_destroy(&model->unhidden->arena);
    if (model)
        zoe_arena_destroy(&model->arena);
}

uint32_t zoe_model_find_clip(const zoe_model *model, const char *name)
{
    for (uint32_t i = 0; i < model->clip_count; i++)
        if (strcmp(model->clips[i].name, name) == 0)
            return i;
    return ZOE_NONE;
}

uint32_t zoe_model_find_node(const zoe_model *model, const char *name)
{
    for (uint32_t i = 0; i < model->node_count; i++)
        if (strcmp(model->nodes[i].name, name) == 0)
            return i;
    return ZOE_NONE;
}

uint32_t zoe_model_find_weight(const zoe_model *model, const char *name)
{
    for (uint32_t i = 0; i < model->weight_count; i++)
        if (strcmp(model->weights[i].name, name) == 0)
            return i;
    return ZOE_NONE;
}

uint32_t zoe_model_vertex_count(const zoe_model *model)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->part_count; i++)
        count += model->meshes[model->parts[i].mesh].vertex_count;
    return count;
}

uint32_t zoe_model_triangle_count(const zoe_model *model)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->part_count; i++)
        count += model->meshes[model->parts[i].mesh].triangle_count;
    return count;
}

uint32_t zoe_model_element_count(const zoe_model *model)
{
    uint32_t joints = 0;
    switch (zoe_model_traits(model)->element) {
    case ZOE_ELEMENT_PICTURE:
        return model->frame_count * model->atlas.direction_count;
    case ZOE_ELEMENT_PART:
        return model->part_count;
    case ZOE_ELEMENT_FRAME:
        return model->frame_count;
    case ZOE_ELEMENT_MORPH_TARGET:
        return model->weight_count;
    case ZOE_ELEMENT_JOINT:
        for (uint32_t s = 0; s < model->skin_count; s++)
            joints = ZOE_MAX(joints, model->skins[s].joint_count);
        break;
    }
    return joints;
}

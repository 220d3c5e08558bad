/* Finds clips, nodes and morph weights by name. */
#include "api/handles.h"

#include <stdlib.h>
#include <string.h>

const char *zoe_name_of_clip(const zoe_model *model, uint32_t index)
{
    return model && index < model->clip_count ? model->clips[index].name : NULL;
}

const char *zoe_name_of_node(const zoe_model *model, uint32_t index)
{
    return model && index < model->node_count ? model->nodes[index].name : NULL;
}

const char *zoe_name_of_morph(const zoe_model *model, uint32_t index)
{
    return model && index < model->weight_count ? model->weights[index].name : NULL;
}

/* Names may repeat, so the item's own index is tried first. */
uint32_t zoe_counterpart(zoe_name_of *name, const zoe_model *from, uint32_t index,
                         const zoe_model *to)
{
    const char *wanted = name(from, index);
    if (!wanted)
        return ZOE_NONE;
    if (name(to, index) && strcmp(name(to, index), wanted) == 0)
        return index;
    for (uint32_t i = 0; wanted[0] && name(to, i); i++)
        if (strcmp(name(to, i), wanted) == 0)
            return i;
    return ZOE_NONE;
}

/* On entry `*index` is the result of a search by name. If that failed, the name is read as a
 * number. */
static bool or_by_number(zoe_context *context, const char *kind, const char *name, uint32_t count,
                         uint32_t *index)
{
    if (*index != ZOE_NONE)
        return true;
    const bool digits = name[0] && name[strspn(name, "0123456789")] == '\0';
    if (!digits || strtoul(name, NULL, 10) >= count)
        return zoe_misuse(context, "the model has no %s \"%s\" among its %lu", kind, name,
                          (unsigned long)count);
    *index = (uint32_t)strtoul(name, NULL, 10);
    return true;
}

bool zoe_find_clip(zoe_context *context, const zoe_model *model, const char *name, uint32_t *clip)
{
    if (!zoe_check_given(context, name, "a clip's name"))
        return false;
    *clip = zoe_model_find_clip(model, name);
    return strcmp(name, "rest") == 0 ||
           or_by_number(context, "clip", name, model->clip_count, clip);
}

bool zoe_find_node(zoe_context *context, const zoe_model *model, const char *name, uint32_t *node)
{
    if (!zoe_check_given(context, name, "a node's name"))
        return false;
    *node = zoe_model_find_node(model, name);
    return or_by_number(context, "node", name, model->node_count, node);
}

bool zoe_find_morph(zoe_context *context, const zoe_model *model, const char *name,
                    uint32_t *weight)
{
    if (!zoe_check_given(context, name, "a morph weight's name"))
        return false;
    *weight = zoe_model_find_weight(model, name);
    return or_by_number(context, "morph weight", name, model->weight_count, weight);
}

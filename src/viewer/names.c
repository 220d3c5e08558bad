/* Searching a model's names. */
#include "viewer/names.h"

#include "bake/default_clip.h"
#include "core/letters.h"
#include "viewer/show.h"

#include <string.h>

static bool has_first_word(const char *name, const char *words)
{
    const size_t length = strcspn(words, " ");
    for (; *name; name++)
        if (zoe_starts_like(name, words, length))
            return true;
    return false;
}

static const char *after_first_word(const char *words)
{
    words += strcspn(words, " ");
    return words + strspn(words, " ");
}

uint32_t zoe_clip_called(const zoe_model *model, const char *words)
{
    uint32_t best = ZOE_NONE;
    for (; *words && best == ZOE_NONE; words = after_first_word(words))
        for (uint32_t i = 0; i < model->clip_count; i++) {
            const zoe_clip *clip = &model->clips[i];
            if (clip->duration_seconds > 0 && has_first_word(clip->name, words) &&
                (best == ZOE_NONE || strlen(clip->name) < strlen(model->clips[best].name)))
                best = i;
        }
    return best;
}

uint32_t zoe_node_called(const zoe_model *model, const bool *among, const char *words)
{
    for (; *words; words = after_first_word(words))
        for (uint32_t i = 0; i < model->node_count; i++)
            if (among[i] && has_first_word(model->nodes[i].name, words))
                return i;
    return ZOE_NONE;
}

uint32_t zoe_same_node(const zoe_model *source, const zoe_model *baked, uint32_t node)
{
    const char *name = source->nodes[node].name;
    if (node < baked->node_count && strcmp(baked->nodes[node].name, name) == 0)
        return node;
    return *name ? zoe_model_find_node(baked, name) : ZOE_NONE;
}

uint32_t zoe_show_default_clip(const zoe_model *model)
{
    return zoe_default_clip(model);
}

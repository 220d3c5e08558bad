/* The order of the edits, and the two that only set a flag. */
#include "bake/prepare/editor.h"

#include <string.h>

static bool mark_locators(zoe_editor *editor, const char *text)
{
    zoe_draft *draft = editor->draft;
    bool found = false;
    for (uint32_t n = 0; strchr(text, '*') && n < draft->node_count; n++)
        if (zoe_name_matches(text, draft->nodes[n].name))
            found = draft->nodes[n].locator = true;
    const uint32_t node = found ? ZOE_NONE : zoe_editor_find_node(editor, text);
    if (node != ZOE_NONE)
        found = draft->nodes[node].locator = true;
    return found;
}

static bool mark_once(zoe_editor *editor, const char *text)
{
    zoe_draft *draft = editor->draft;
    bool found = false;
    for (uint32_t c = 0; strchr(text, '*') && c < draft->clip_count; c++)
        if (zoe_name_matches(text, draft->clips[c].name))
            found = draft->clips[c].once = true;
    const uint32_t clip = found ? ZOE_NONE : zoe_editor_find_clip(editor, text);
    if (clip != ZOE_NONE)
        found = draft->clips[clip].once = true;
    return found;
}

/* Clips and props are added before the model is turned and scaled, so that they go with it. */
static const struct step {
    zoe_edit_kind kind;
    bool (*apply)(zoe_editor *editor, const char *text);
} steps[] = {
    {ZOE_EDIT_CLIPS_FROM, zoe_edit_clips_from},
    {ZOE_EDIT_ATTACH, zoe_edit_attach},
    {ZOE_EDIT_LOCATOR, mark_locators},
    {ZOE_EDIT_CUT, zoe_edit_cut},
    {ZOE_EDIT_ONCE, mark_once},
    {ZOE_EDIT_TURN, zoe_edit_turn},
    {ZOE_EDIT_SCALE, zoe_edit_scale},
    {ZOE_EDIT_IN_PLACE, zoe_edit_in_place},
};

static const char *or_empty(const char *name)
{
    return name ? name : "";
}

/* A loader's draft may leave out what building would fill in. */
static void fill_gaps(zoe_draft *draft)
{
    for (zoe_node *node = draft->nodes; node < draft->nodes + draft->node_count; node++)
        node->name = or_empty(node->name);
    for (uint32_t m = 0; m < draft->mesh_count; m++)
        draft->meshes[m].name = or_empty(draft->meshes[m].name);
    for (uint32_t w = 0; w < draft->weight_count; w++)
        draft->weights[w].name = or_empty(draft->weights[w].name);
    for (zoe_draft_clip *clip = draft->clips; clip < draft->clips + draft->clip_count; clip++) {
        clip->name = or_empty(clip->name);
        for (const zoe_channel *c = clip->channels; c < clip->channels + clip->channel_count; c++)
            clip->duration_seconds = zoe_max(clip->duration_seconds, c->times[c->key_count - 1]);
        for (uint32_t k = 0; k < clip->frame_key_count; k++)
            clip->duration_seconds = zoe_max(clip->duration_seconds, clip->frame_keys[k].seconds);
    }
}

static bool edit(zoe_draft *draft, const zoe_preparation *preparation,
                 const zoe_prepare_options *options, zoe_model **unhidden, zoe_error *error)
{
    zoe_editor editor = {draft, &draft->arena,     options,
                         error, draft->node_count, draft->part_count};
    const zoe_edit *const end = preparation->edits + preparation->count;
    bool hides = false;
    fill_gaps(draft);
    for (const struct step *step = steps; step < steps + ZOE_COUNT(steps); step++)
        for (const zoe_edit *e = preparation->edits; e < end; e++) {
            hides |= e->kind == ZOE_EDIT_HIDE || e->kind == ZOE_EDIT_ONLY;
            if (e->kind == step->kind && !step->apply(&editor, e->text))
                return zoe_fail_in(error, "--%s", zoe_edit_options[e->kind].flag);
        }
    if (hides && unhidden) {
        *unhidden = zoe_editor_build_bare(&editor);
        if (!*unhidden)
            return false;
    }
    return (!hides || zoe_edit_visibility(&editor, preparation)) &&
           (zoe_drop_unused(draft) || zoe_fail_memory(error));
}

bool zoe_prepare_draft(zoe_draft *draft, const zoe_preparation *preparation,
                       const zoe_prepare_options *options, zoe_error *error)
{
    return preparation->count == 0 ||
           (edit(draft, preparation, options, NULL, error) && zoe_draft_check(draft, error));
}

zoe_model *zoe_prepare(const zoe_model *source, const zoe_preparation *preparation,
                       const zoe_prepare_options *options, zoe_error *error)
{
    zoe_draft draft = zoe_draft_create(options->allocator ? options->allocator : &zoe_heap);
    zoe_model *unhidden = NULL;
    const bool ok =
        zoe_draft_from_model(&draft, source, error) &&
        (preparation->count == 0 || edit(&draft, preparation, options, &unhidden, error));
    zoe_model *model = ok ? zoe_model_build(&draft, error) : NULL;
    if (model)
        model->unhidden = unhidden;
    else
        zoe_model_destroy(unhidden);
    zoe_draft_destroy(&draft);
    return model;
}

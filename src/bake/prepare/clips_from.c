/* --clips-from: which clips to take, what to call them, and what to tell the user. */
#include "asset/root_motion.h"
#include "bake/prepare/editor.h"
#include "bake/prepare/retarget.h"
#include "core/letters.h"

#include <stdio.h>
#include <string.h>

typedef struct donor {
    const char *file;
    zoe_draft draft;
    const uint32_t *matches; /* for each node of the edited model */
    uint32_t *weights;       /* for each morph weight of the donor, the model's or ZOE_NONE */
} donor;

/* What programs call a clip that the artist did not name. A number may follow. */
static bool is_stock_name(const char *name)
{
    static const char *const stock[] = {
        "",      "mixamo.com", "take",    "unreal take",    "anim",         "animation", "motion",
        "scene", "action",     "default", "armatureaction", "combinedanim", "clip",      "layer"};
    const char *bar = strrchr(name, '|'), *last = bar ? bar + 1 : name;
    for (size_t i = 0; i < ZOE_COUNT(stock); i++) {
        const size_t length = strlen(stock[i]);
        if (zoe_starts_like(last, stock[i], length) &&
            last[length + strspn(last + length, "0123456789_. ")] == '\0')
            return true;
    }
    return strstr(name, "mixamo.com") != NULL;
}

/* Mixamo's files have an empty "Take 001" beside their clip. */
static void drop_empty_takes(zoe_draft *draft)
{
    uint32_t kept = 0;
    for (uint32_t c = 0; c < draft->clip_count; c++)
        if (draft->clips[c].channel_count || !is_stock_name(draft->clips[c].name))
            draft->clips[kept++] = draft->clips[c];
    draft->clip_count = kept;
}

static bool has_clip(const zoe_draft *draft, const char *name)
{
    for (uint32_t c = 0; c < draft->clip_count; c++)
        if (strcmp(draft->clips[c].name, name) == 0)
            return true;
    return false;
}

static const char *unused_name(zoe_editor *editor, const char *wanted)
{
    const size_t room = strlen(wanted) + 16;
    char *name = ZOE_TAKE(editor->arena, char, room);
    if (!name)
        return NULL;
    snprintf(name, room, "%s", wanted);
    for (unsigned number = 2; has_clip(editor->draft, name); number++)
        snprintf(name, room, "%s_%u", wanted, number);
    return name;
}

/* Several meshes may have a weight of one name, so they pair up in their order. */
static uint32_t *match_weights(const zoe_draft *target, zoe_draft *source)
{
    uint32_t *weights = ZOE_TAKE(&source->arena, uint32_t, source->weight_count);
    bool *taken = ZOE_NEW(&source->arena, bool, target->weight_count);
    for (uint32_t s = 0; weights && taken && s < source->weight_count; s++) {
        weights[s] = ZOE_NONE;
        for (uint32_t t = 0; weights[s] == ZOE_NONE && t < target->weight_count; t++)
            if (!taken[t] && zoe_same_letters(target->weights[t].name, source->weights[s].name)) {
                weights[s] = t;
                taken[t] = true;
            }
    }
    return taken ? weights : NULL;
}

/* Names the joints of the model's skins that the file does not have. */
static void warn_of_idle_joints(zoe_editor *editor, donor *from)
{
    const zoe_draft *draft = editor->draft;
    const char **idle = ZOE_TAKE(&from->draft.arena, const char *, draft->node_count);
    bool *seen = ZOE_NEW(&from->draft.arena, bool, draft->node_count);
    uint32_t count = 0;
    for (uint32_t s = 0; idle && seen && s < draft->skin_count; s++)
        for (uint32_t j = 0; j < draft->skins[s].joint_count; j++) {
            const uint32_t node = draft->skins[s].nodes[j];
            if (!seen[node] && from->matches[node] == ZOE_NONE)
                idle[count++] = draft->nodes[node].name;
            seen[node] = true;
        }
    if (count)
        zoe_warn(editor->error,
                 "%s has no match for these joints, which only follow their parents: %s",
                 from->file, zoe_names_list(ZOE_NAMES(idle, count)).text);
}

static bool check_matches(zoe_editor *editor, donor *from)
{
    enum { MOVES = 1, MATCHED = 2 };
    const zoe_draft *draft = editor->draft, *source = &from->draft;
    uint8_t *marks = ZOE_NEW(&from->draft.arena, uint8_t, source->node_count);
    const char **lost = ZOE_TAKE(&from->draft.arena, const char *, source->node_count);
    if (!marks || !lost)
        return zoe_fail_memory(editor->error);
    bool weights_match = false;
    for (const zoe_draft_clip *clip = source->clips; clip < source->clips + source->clip_count;
         clip++)
        for (const zoe_channel *c = clip->channels; c < clip->channels + clip->channel_count; c++)
            if (c->path == ZOE_PATH_WEIGHT)
                weights_match |= from->weights[c->target] != ZOE_NONE;
            else
                marks[c->target] = MOVES;
    for (uint32_t n = 0; n < draft->node_count; n++)
        if (from->matches[n] != ZOE_NONE)
            marks[from->matches[n]] |= MATCHED;
    uint32_t found = 0, lost_count = 0;
    for (uint32_t n = 0; n < source->node_count; n++) {
        found += marks[n] == (MOVES | MATCHED);
        /* Assimp splits an FBX joint's pivots into helper nodes. Their motion reaches the joint. */
        const bool helper = strstr(source->nodes[n].name, "$AssimpFbx$");
        found += helper && marks[n] == MOVES;
        if (!helper && marks[n] == MOVES)
            lost[lost_count++] = source->nodes[n].name;
    }
    const zoe_name_list names = zoe_names_list(ZOE_NAMES(lost, lost_count));
    if (!weights_match &&
        (found == 0 || 4 * found < ZOE_MIN(found + lost_count, draft->node_count)))
        return zoe_fail(editor->error, ZOE_BAD_USAGE,
                        "%s is for another rig: only %u of the %u joints that it moves match the "
                        "model's by name. These do not: %s",
                        from->file, (unsigned)found, (unsigned)(found + lost_count), names.text);
    if (lost_count)
        zoe_warn(editor->error, "%s moves joints that the model does not have: %s", from->file,
                 names.text);
    warn_of_idle_joints(editor, from);
    return true;
}

static bool add_clips(zoe_editor *editor, donor *from)
{
    zoe_draft *source = &from->draft;
    drop_empty_takes(source);
    if (source->clip_count == 0)
        return zoe_fail(editor->error, ZOE_BAD_USAGE, "%s has no clips", from->file);
    from->matches = zoe_match_joints(editor->draft, source, &source->arena);
    from->weights = match_weights(editor->draft, source);
    zoe_retargeter *retargeter =
        from->matches ? zoe_retargeter_create(editor->draft, source, from->matches, &source->arena)
                      : NULL;
    const char *stem = zoe_editor_stem(editor, from->file);
    if (!retargeter || !from->weights || !stem)
        return zoe_fail_memory(editor->error);
    if (!check_matches(editor, from))
        return false;
    bool warned = false;
    for (const zoe_draft_clip *clip = source->clips; clip < source->clips + source->clip_count;
         clip++) {
        const char *wanted =
            source->clip_count == 1 && is_stock_name(clip->name) ? stem : clip->name;
        zoe_draft_clip added = {unused_name(editor, wanted), clip->duration_seconds,
                                .once = clip->once};
        if (!added.name)
            return zoe_fail_memory(editor->error);
        if (!warned && strcmp(added.name, wanted) != 0) {
            zoe_warn(editor->error, "%s: clips whose names are taken get a number, such as '%.60s'",
                     from->file, added.name);
            warned = true;
        }
        if (!zoe_retarget_clip(retargeter, clip, &added, editor->arena, editor->error))
            return false;
        for (const zoe_channel *c = clip->channels; c < clip->channels + clip->channel_count; c++)
            if (c->path == ZOE_PATH_WEIGHT && from->weights[c->target] != ZOE_NONE)
                zoe_copy_channel(c, from->weights[c->target], &added, editor->arena);
        if (editor->arena->failed || !zoe_editor_add_clip(editor, added))
            return zoe_fail_memory(editor->error);
    }
    return true;
}

bool zoe_edit_clips_from(zoe_editor *editor, const char *text)
{
    zoe_error *error = editor->error;
    if (zoe_techniques[editor->draft->technique].plays_frames)
        return zoe_fail(error, ZOE_UNSUPPORTED,
                        "the model plays stored frames and has no joints; add clips before baking");
    zoe_model *model = zoe_editor_load(editor, text);
    if (!model)
        return false;
    donor from = {text, zoe_draft_create(&editor->arena->allocator)};
    const bool ok =
        (!zoe_model_traits(model)->plays_frames ||
         zoe_fail(error, ZOE_UNSUPPORTED, "%s holds stored frames, not the motion of joints",
                  text)) &&
        (zoe_model_root_record(model) == ZOE_NONE || zoe_editor_root_record(editor) != ZOE_NONE) &&
        zoe_draft_from_model(&from.draft, model, error) && add_clips(editor, &from);
    zoe_draft_destroy(&from.draft);
    zoe_model_destroy(model);
    return ok;
}

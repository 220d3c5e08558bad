#include "bake/prepare/preparation.h"

#include <string.h>

const zoe_edit_option zoe_edit_options[ZOE_EDIT_KIND_COUNT] = {
    [ZOE_EDIT_HIDE] = {"hide", "NODE",
                       "leave out the meshes of a node and its descendants; * matches anything"},
    [ZOE_EDIT_ONLY] = {"only", "NODE", "keep only such meshes; repeatable, like --hide"},
    [ZOE_EDIT_ATTACH] = {"attach", "FILE@NODE", "hang another model from a node"},
    [ZOE_EDIT_LOCATOR] = {"locator", "NODE", "keep a node as a locator in every technique"},
    [ZOE_EDIT_TURN] = {"turn", "DEGREES", "turn the model about Y"},
    [ZOE_EDIT_SCALE] = {"scale", "FACTOR", "scale the model about the origin"},
    [ZOE_EDIT_CLIPS_FROM] = {"clips-from", "FILE",
                             "add that file's clips, matched by joint name; repeatable"},
    [ZOE_EDIT_CUT] = {"cut", "NEW=OLD[@START:END]",
                      "add a clip that is another, or a stretch of it in seconds"},
    [ZOE_EDIT_ONCE] = {"once", "CLIP", "mark a clip as not looping"},
    [ZOE_EDIT_IN_PLACE] = {"in-place", NULL, "take out travel along the ground, and record it"},
};

bool zoe_preparation_add(zoe_preparation *preparation, zoe_edit_kind kind, const char *text,
                         zoe_arena *arena, zoe_error *error)
{
    zoe_edit *edits =
        zoe_arena_append(arena, preparation->edits, preparation->count, sizeof *edits);
    if (!edits)
        return zoe_fail_memory(error);
    edits[preparation->count++] = (zoe_edit){kind, text};
    preparation->edits = edits;
    return true;
}

static char *append(char *at, const char *text)
{
    while (*text)
        *at++ = *text++;
    return at;
}

static char *append_quoted(char *at, const char *text)
{
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-.,/:@+=";
    if (*text && *text != '=' && text[strspn(text, plain)] == '\0')
        return append(at, text);
    *at++ = '\'';
    for (; *text; text++)
        at = append(at, *text == '\'' ? "'\\''" : (const char[]){*text, '\0'});
    return append(at, "'");
}

const char *zoe_preparation_flags(const zoe_preparation *preparation, zoe_arena *arena)
{
    size_t bytes = 1;
    for (uint32_t i = 0; i < preparation->count; i++) {
        const zoe_edit *edit = &preparation->edits[i];
        const zoe_edit_option *option = &zoe_edit_options[edit->kind];
        bytes += sizeof " -- ''" + strlen(option->flag);
        bytes += option->value ? 4 * strlen(edit->text) : 0;
    }
    char *flags = ZOE_NEW(arena, char, bytes), *at = flags;
    for (uint32_t i = 0; flags && i < preparation->count; i++) {
        const zoe_edit *edit = &preparation->edits[i];
        const zoe_edit_option *option = &zoe_edit_options[edit->kind];
        at = append(append(at, " --"), option->flag);
        if (option->value) /* after a space, a leading dash would look like the next flag */
            at = append_quoted(append(at, edit->text[0] == '-' ? "=" : " "), edit->text);
    }
    return flags;
}

#include "bake/prepare/editor.h"

#include "asset/root_motion.h"

#include <string.h>

void *zoe_grown(zoe_arena *arena, const void *items, size_t count, size_t extra, size_t size)
{
    void *grown = zoe_arena_zeroed(arena, count + extra, size);
    if (grown && items && count)
        memcpy(grown, items, count * size);
    return grown;
}

uint32_t zoe_editor_add_node(zoe_editor *editor, zoe_node node)
{
    zoe_draft *draft = editor->draft;
    if (!ZOE_GROW(editor->arena, draft->nodes, draft->node_count, 1)) {
        (void)zoe_fail_memory(editor->error);
        return ZOE_NONE;
    }
    draft->nodes[draft->node_count] = node;
    return draft->node_count++;
}

bool zoe_editor_add_clip(zoe_editor *editor, zoe_draft_clip clip)
{
    zoe_draft *draft = editor->draft;
    if (!ZOE_GROW(editor->arena, draft->clips, draft->clip_count, 1))
        return zoe_fail_memory(editor->error);
    draft->clips[draft->clip_count++] = clip;
    return true;
}

bool zoe_is_root_node(const zoe_node *node, const char *name)
{
    return node->parent == ZOE_NONE && strcmp(node->name, name) == 0;
}

uint32_t zoe_editor_root_record(zoe_editor *editor)
{
    for (uint32_t n = 0; n < editor->draft->node_count; n++)
        if (zoe_is_root_node(&editor->draft->nodes[n], ZOE_ROOT_RECORD))
            return n;
    return zoe_editor_add_node(editor,
                               (zoe_node){ZOE_ROOT_RECORD, ZOE_NONE, ZOE_TRANSFORM_IDENTITY, true});
}

static uint32_t find(zoe_editor *editor, zoe_names names, const char *kind, const char *text)
{
    const uint32_t found = zoe_names_find(names, text);
    if (found == ZOE_NONE)
        (void)zoe_names_refuse(names, kind, text, editor->error);
    return found;
}

uint32_t zoe_editor_find_node(zoe_editor *editor, const char *name)
{
    return find(editor, ZOE_NAMES(editor->draft->nodes, editor->draft->node_count), "node", name);
}

uint32_t zoe_editor_find_clip(zoe_editor *editor, const char *name)
{
    return find(editor, ZOE_NAMES(editor->draft->clips, editor->draft->clip_count), "clip", name);
}

zoe_model *zoe_editor_load(zoe_editor *editor, const char *file)
{
    if (editor->options->load)
        return editor->options->load(editor->options->user, file, editor->error);
    zoe_error_set(editor->error, ZOE_UNSUPPORTED, "%s: other files cannot be read here", file);
    return NULL;
}

zoe_model *zoe_editor_build_bare(zoe_editor *editor)
{
    zoe_draft bare = *editor->draft;
    if (!zoe_techniques[bare.technique].has_mesh)
        return zoe_model_build(&bare, editor->error);
    bare.image_count = 0;
    bare.materials = ZOE_COPY(editor->arena, bare.materials, bare.material_count);
    if (!bare.materials) {
        (void)zoe_fail_memory(editor->error);
        return NULL;
    }
    for (uint32_t m = 0; m < bare.material_count; m++)
        bare.materials[m].image = ZOE_NONE;
    return zoe_model_build(&bare, editor->error);
}

const char *zoe_editor_stem(zoe_editor *editor, const char *file)
{
    const char *slash = strrchr(file, '/');
    char *stem = zoe_arena_text(editor->arena, slash ? slash + 1 : file);
    char *dot = stem ? strrchr(stem, '.') : NULL;
    if (dot && dot != stem)
        *dot = '\0';
    return stem;
}

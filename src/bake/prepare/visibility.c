/* --hide and --only. They drop parts and keep every node, so that locators and clips still work. */
#include "bake/prepare/editor.h"

#include <string.h>

/* A prop answers only to the names from its own file. So "--hide hand --attach axe.glb@hand" swaps
 * a weapon. */
static bool is_named(const zoe_editor *editor, uint32_t part, const char *pattern)
{
    const zoe_draft *draft = editor->draft;
    const uint32_t first = part >= editor->first_prop_part ? editor->first_prop_node : 0;
    const uint32_t numbered = zoe_index_from(pattern, draft->node_count);
    for (uint32_t n = draft->parts[part].node; n != ZOE_NONE && n >= first;
         n = draft->nodes[n].parent)
        if (n == numbered || zoe_name_matches(pattern, draft->nodes[n].name))
            return true;
    return zoe_name_matches(pattern, draft->meshes[draft->parts[part].mesh].name);
}

static bool refuse_pattern(const zoe_editor *editor, const char *pattern)
{
    const zoe_draft *draft = editor->draft;
    const char **names = ZOE_TAKE(editor->arena, const char *, draft->part_count);
    if (!names)
        return zoe_fail_memory(editor->error);
    for (uint32_t p = 0; p < draft->part_count; p++) {
        const zoe_part *part = &draft->parts[p];
        names[p] = part->node != ZOE_NONE && *draft->nodes[part->node].name
                       ? draft->nodes[part->node].name
                       : draft->meshes[part->mesh].name;
    }
    const bool is_node =
        zoe_names_find(ZOE_NAMES(draft->nodes, draft->node_count), pattern) != ZOE_NONE;
    return zoe_names_refuse(ZOE_NAMES(names, draft->part_count),
                            is_node ? "mesh under the node" : "mesh", pattern, editor->error);
}

/* Marks the parts that any edit of this kind names. */
static bool mark_parts(const zoe_editor *editor, const zoe_preparation *preparation,
                       zoe_edit_kind kind, bool *marks)
{
    for (const zoe_edit *e = preparation->edits; e < preparation->edits + preparation->count; e++) {
        bool found = e->kind != kind;
        for (uint32_t p = 0; e->kind == kind && p < editor->draft->part_count; p++)
            if (is_named(editor, p, e->text))
                found = marks[p] = true;
        if (!found && !refuse_pattern(editor, e->text))
            return zoe_fail_in(editor->error, "--%s", zoe_edit_options[kind].flag);
    }
    return true;
}

bool zoe_edit_visibility(zoe_editor *editor, const zoe_preparation *preparation)
{
    zoe_draft *draft = editor->draft;
    const uint32_t count = draft->part_count, first_prop = editor->first_prop_part;
    bool *hidden = ZOE_NEW(editor->arena, bool, count),
         *chosen = ZOE_NEW(editor->arena, bool, count);
    if (!hidden || !chosen)
        return zoe_fail_memory(editor->error);
    if (!mark_parts(editor, preparation, ZOE_EDIT_HIDE, hidden) ||
        !mark_parts(editor, preparation, ZOE_EDIT_ONLY, chosen))
        return false;
    /* Props were asked for too, so --only leaves them alone unless it names one. */
    const bool any_chosen = memchr(chosen, true, count);
    const bool prop_chosen = memchr(chosen + first_prop, true, count - first_prop);
    draft->part_count = 0;
    for (uint32_t p = 0; p < count; p++)
        if (!hidden[p] && (chosen[p] || !(p < first_prop ? any_chosen : prop_chosen)))
            draft->parts[draft->part_count++] = draft->parts[p];
    return draft->part_count ||
           zoe_fail(editor->error, ZOE_BAD_USAGE, "--hide leaves no mesh to draw");
}

/* Each of `user_count` structs holds an index into `items`; `index` is that of the first. Drops the
 * items that none refers to, and renumbers the indices. */
static bool compact(void *items, uint32_t *count, size_t size, uint32_t *index, uint32_t user_count,
                    size_t user_size, zoe_arena *arena)
{
    uint32_t *numbers = ZOE_NEW(arena, uint32_t, *count), kept = 0;
    if (!numbers)
        return false;
    const size_t stride = user_size / sizeof *index;
    for (uint32_t u = 0; u < user_count; u++)
        if (index[u * stride] != ZOE_NONE)
            numbers[index[u * stride]] = 1;
    for (uint32_t i = 0; i < *count; i++)
        if (numbers[i]) {
            memmove((char *)items + kept * size, (char *)items + i * size, size);
            numbers[i] = kept++;
        }
    for (uint32_t u = 0; u < user_count; u++)
        if (index[u * stride] != ZOE_NONE)
            index[u * stride] = numbers[index[u * stride]];
    *count = kept;
    return true;
}

bool zoe_drop_unused(zoe_draft *d)
{
    return d->part_count == 0 ||
           (compact(d->meshes, &d->mesh_count, sizeof *d->meshes, &d->parts->mesh, d->part_count,
                    sizeof *d->parts, &d->arena) &&
            compact(d->materials, &d->material_count, sizeof *d->materials, &d->meshes->material,
                    d->mesh_count, sizeof *d->meshes, &d->arena) &&
            compact(d->images, &d->image_count, sizeof *d->images,
                    d->material_count ? &d->materials->image : NULL, d->material_count,
                    sizeof *d->materials, &d->arena));
}

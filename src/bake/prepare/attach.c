/* --attach. The prop is frozen in its rest pose, and hangs from a new node that has the name of its
 * file. Its locators come with it. */
#include "bake/prepare/channels.h"
#include "bake/prepare/editor.h"
#include "scene/actor.h"

#include <string.h>

static bool add_materials(zoe_editor *editor, const zoe_model *prop)
{
    zoe_draft *draft = editor->draft;
    zoe_arena *arena = editor->arena;
    if (!ZOE_GROW(arena, draft->materials, draft->material_count, prop->material_count) ||
        !ZOE_GROW(arena, draft->images, draft->image_count, prop->image_count))
        return false;
    for (uint32_t m = 0; m < prop->material_count; m++) {
        zoe_material material = prop->materials[m];
        material.name = zoe_arena_text(arena, material.name);
        material.image += material.image == ZOE_NONE ? 0 : draft->image_count;
        draft->materials[draft->material_count++] = material;
    }
    for (const zoe_image *from = prop->images; from < prop->images + prop->image_count; from++) {
        const size_t count = (size_t)from->width * from->height;
        draft->images[draft->image_count++] = (zoe_image){
            from->width, from->height, from->texels ? ZOE_COPY(arena, from->texels, count) : NULL,
            from->texels ? NULL : ZOE_COPY(arena, from->indices, count),
            from->texels ? NULL : ZOE_COPY(arena, from->palette, 256)};
    }
    return !arena->failed;
}

/* In per-vertex animation, every mesh has every frame. */
static zoe_draft_shapes still_shapes(zoe_editor *editor, const zoe_vec3 *vectors, uint32_t count)
{
    const uint32_t frames = ZOE_MAX(editor->draft->frame_count, 1u);
    zoe_vec3 *copies = ZOE_TAKE(editor->arena, zoe_vec3, (size_t)frames * count);
    for (size_t f = 0; copies && f < frames; f++)
        memcpy(copies + f * count, vectors, count * sizeof *vectors);
    return (zoe_draft_shapes){.count = frames, .vectors = copies};
}

static bool add_parts(zoe_editor *editor, const zoe_actor *prop, zoe_draft *unpacked, uint32_t node)
{
    zoe_draft *draft = editor->draft;
    zoe_arena *arena = editor->arena;
    const uint32_t vertex_count = zoe_model_vertex_count(prop->model);
    zoe_vec3 *positions = ZOE_TAKE(&unpacked->arena, zoe_vec3, vertex_count);
    zoe_vec3 *normals = ZOE_TAKE(&unpacked->arena, zoe_vec3, vertex_count);
    if (!positions || !normals ||
        !zoe_actor_vertices(prop, zoe_simd_best(), &unpacked->arena, positions, normals) ||
        !ZOE_GROW(arena, draft->meshes, draft->mesh_count, unpacked->part_count) ||
        !ZOE_GROW(arena, draft->parts, draft->part_count, unpacked->part_count))
        return false;
    for (uint32_t p = 0; p < unpacked->part_count; p++) {
        const zoe_part *part = &unpacked->parts[p];
        const zoe_draft_mesh *from = &unpacked->meshes[part->mesh];
        const uint32_t count = from->vertex_count;
        const size_t corners = 3 * (size_t)from->triangle_count;
        const zoe_draft_mesh mesh = {.name = zoe_arena_text(arena, from->name),
                                     .vertex_count = count,
                                     .triangle_count = from->triangle_count,
                                     .material = draft->material_count + from->material,
                                     .indices = ZOE_COPY(arena, from->indices, corners),
                                     .positions = still_shapes(editor, positions, count),
                                     .normals = still_shapes(editor, normals, count),
                                     .uvs = from->uvs ? ZOE_COPY(arena, from->uvs, count) : NULL,
                                     .colors = from->colors ? ZOE_COPY(arena, from->colors, count)
                                                            : NULL};
        /* The mirror is now in the vertices, so the winding must change with it. */
        const bool mirrored = part->skin == ZOE_NONE &&
                              zoe_affine_determinant(zoe_actor_locator(prop, part->node)) < 0;
        for (size_t c = 0; mirrored && mesh.indices && c < corners; c += 3) {
            mesh.indices[c] = from->indices[c + 1];
            mesh.indices[c + 1] = from->indices[c];
        }
        draft->parts[draft->part_count++] = (zoe_part){draft->mesh_count, node, ZOE_NONE, 0};
        draft->meshes[draft->mesh_count++] = mesh;
        positions += count;
        normals += count;
    }
    return !arena->failed;
}

/* Many rigs convert their units with a scale on the armature. The prop keeps its own size. */
static uint32_t add_prop_node(zoe_editor *editor, const char *file, uint32_t parent)
{
    const zoe_draft *draft = editor->draft;
    zoe_transform *rest = ZOE_TAKE(editor->arena, zoe_transform, draft->node_count);
    zoe_node node = {zoe_editor_stem(editor, file), parent, ZOE_TRANSFORM_IDENTITY};
    if (!rest || !node.name) {
        (void)zoe_fail_memory(editor->error);
        return ZOE_NONE;
    }
    zoe_draft_pose(draft, NULL, 0, rest);
    const float scale = zoe_vec3_length(zoe_draft_model_from_node(draft, rest, parent).y);
    if (scale > 0 && fabsf(scale - 1) > 1e-4f)
        node.rest.scale = (zoe_vec3){1 / scale, 1 / scale, 1 / scale};
    return zoe_editor_add_node(editor, node);
}

static bool add_prop(zoe_editor *editor, const zoe_model *prop, zoe_draft *unpacked, uint32_t node)
{
    zoe_actor actor;
    if (!zoe_draft_from_model(unpacked, prop, editor->error))
        return false;
    if (!zoe_actor_create(&actor, prop, &unpacked->arena) ||
        !add_parts(editor, &actor, unpacked, node) || !add_materials(editor, prop))
        return zoe_fail_memory(editor->error);
    for (uint32_t n = 0; n < prop->node_count; n++) {
        if (!prop->nodes[n].locator)
            continue;
        const zoe_node locator = {zoe_arena_text(editor->arena, prop->nodes[n].name), node,
                                  zoe_transform_from_affine(zoe_actor_locator(&actor, n)), true};
        if (!locator.name || zoe_editor_add_node(editor, locator) == ZOE_NONE)
            return zoe_fail_memory(editor->error);
    }
    return true;
}

bool zoe_edit_attach(zoe_editor *editor, const char *text)
{
    zoe_error *error = editor->error;
    char *file = zoe_arena_text(editor->arena, text);
    if (!file)
        return zoe_fail_memory(error);
    char *at = strrchr(file, '@');
    if (!at || at == file || !at[1])
        return zoe_fail(error, ZOE_BAD_USAGE, "expected FILE@NODE, such as axe.glb@hand, not '%s'",
                        text);
    *at = '\0';
    if (!zoe_techniques[editor->draft->technique].has_mesh)
        return zoe_fail(error, ZOE_UNSUPPORTED,
                        "sprites cannot hold a mesh; attach it before baking");
    const uint32_t parent = zoe_editor_find_node(editor, at + 1);
    const uint32_t node = parent == ZOE_NONE ? ZOE_NONE : add_prop_node(editor, file, parent);
    zoe_model *prop = node == ZOE_NONE ? NULL : zoe_editor_load(editor, file);
    if (!prop)
        return false;
    zoe_draft unpacked = zoe_draft_create(&editor->arena->allocator);
    const bool ok = prop->part_count ? add_prop(editor, prop, &unpacked, node)
                                     : zoe_fail(error, ZOE_UNSUPPORTED, "%s has no mesh", file);
    zoe_draft_destroy(&unpacked);
    zoe_model_destroy(prop);
    return ok;
}

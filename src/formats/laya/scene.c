/* Attaches meshes, materials, skins and clips to the tree of nodes. A scene may name one file many
 * times, so each is read once. */
#include "formats/laya/laya.h"

#include "asset/validate.h"
#include "formats/laya/clip.h"
#include "formats/laya/material.h"
#include "formats/laya/mesh.h"
#include "formats/laya/tree.h"
#include "formats/reading.h"

#include <string.h>

typedef struct scene {
    const zoe_source *source;
    zoe_draft *draft;
    zoe_error *error;
    zoe_laya_tree tree;
    zoe_textures textures;
    zoe_table file_numbers, material_numbers, mesh_numbers;
    uint32_t file_count;
    zoe_laya_mesh *files;
    zoe_laya_material *materials; /* one for each of the draft's */
    uint64_t triangle_count, joint_count, value_count;
} scene;

static scene new_scene(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    const zoe_table empty = {source->scratch};
    return (scene){source, draft, error, {0}, {empty}, empty, empty, empty};
}

/* ---- Files ---- */

static bool find_mesh_file(scene *s, const char *path, uint32_t *number)
{
    *number = zoe_table_put(&s->file_numbers, 0, path, s->file_count);
    if (*number < s->file_count)
        return true;
    if (*number == ZOE_NONE || !ZOE_APPEND(s->source->scratch, s->files, s->file_count))
        return zoe_fail_memory(s->error);
    zoe_source file;
    return zoe_source_open(s->source, path, &file, s->error) &&
           (zoe_laya_mesh_open(&file, &s->files[s->file_count++], s->error) ||
            zoe_fail_in(s->error, "%s", file.path));
}

/* An empty path, or one that leads nowhere, gives plain white. */
static bool find_material(scene *s, const char *path, uint32_t *number)
{
    zoe_draft *draft = s->draft;
    *number = zoe_table_put(&s->material_numbers, 0, path, draft->material_count);
    if (*number < draft->material_count)
        return true;
    if (*number == ZOE_NONE || !ZOE_APPEND(s->source->scratch, s->materials, *number) ||
        !ZOE_APPEND(&draft->arena, draft->materials, *number))
        return zoe_fail_memory(s->error);
    zoe_laya_material *material = &s->materials[*number];
    *material = ZOE_LAYA_MATERIAL_DEFAULT;
    zoe_source file;
    if (*path && zoe_source_open(s->source, path, &file, s->error)) {
        if (!zoe_laya_material_read(&file, &s->textures, draft, material, s->error))
            return zoe_fail_in(s->error, "%s", file.path);
    } else if (*path && !zoe_skip_texture(s->error)) {
        return false;
    }
    draft->materials[draft->material_count++] = material->material;
    return true;
}

/* ---- Parts ---- */

static bool find_mesh(scene *s, uint32_t file, uint32_t submesh, uint32_t material, bool skinned,
                      uint32_t *number)
{
    zoe_draft *draft = s->draft;
    zoe_arena *scratch = s->source->scratch;
    const uint64_t key = (uint64_t)file << 40 | (uint64_t)submesh << 20 | material << 1 | skinned;
    *number = zoe_table_put(&s->mesh_numbers, key, NULL, draft->mesh_count);
    if (*number < draft->mesh_count)
        return true;
    if (*number == ZOE_NONE || !ZOE_APPEND(&draft->arena, draft->meshes, *number))
        return zoe_fail_memory(s->error);
    zoe_draft_mesh *mesh = &draft->meshes[draft->mesh_count++];
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    if (!zoe_laya_submesh(&s->files[file], submesh, skinned, &draft->arena, scratch, mesh,
                          s->error))
        return zoe_fail_in(s->error, "submesh %u", submesh);
    zoe_arena_rewind(scratch, mark);
    mesh->material = material;
    zoe_laya_material_apply(&s->materials[material], mesh);
    return zoe_validate_count(s->triangle_count += mesh->triangle_count, ZOE_MAX_TRIANGLES,
                              "triangles", s->error);
}

/* The node lists a material for each submesh, or fewer. */
static bool add_parts(scene *s, uint32_t file, const cJSON *props, uint32_t node, uint32_t skin)
{
    zoe_draft *draft = s->draft;
    const cJSON *entry = zoe_json_first(props, "materials");
    for (uint32_t i = 0; i < s->files[file].submesh_count; i++) {
        zoe_part part = {.node = node, .skin = skin};
        uint32_t material;
        if (!zoe_validate_count(draft->part_count + 1, ZOE_MAX_PARTS, "parts", s->error) ||
            !find_material(s, zoe_json_text(entry, "path", ""), &material) ||
            !find_mesh(s, file, i, material, skin != ZOE_NONE, &part.mesh))
            return false;
        if (!ZOE_APPEND(&draft->arena, draft->parts, draft->part_count))
            return zoe_fail_memory(s->error);
        draft->parts[draft->part_count++] = part;
        entry = entry ? entry->next : NULL;
    }
    return true;
}

static bool find_bones(const scene *s, const zoe_laya_mesh *file, const cJSON *listed,
                       uint32_t avatar, uint32_t *nodes)
{
    for (uint32_t b = 0; b < file->bone_count; b++) {
        uint32_t instance;
        if (avatar != ZOE_NONE)
            nodes[b] = zoe_table_find(&s->tree.bones, avatar, file->bone_names[b]);
        else if (!listed)
            nodes[b] = ZOE_NONE;
        else if (zoe_json_item_below(listed, "bones", ZOE_NONE, &instance, s->error))
            nodes[b] = zoe_table_find(&s->tree.instances, instance, NULL);
        else
            return false;
        if (nodes[b] == ZOE_NONE)
            return zoe_fail(s->error, ZOE_BAD_INPUT, "its bone \"%.60s\" is not in %s",
                            file->bone_names[b],
                            avatar != ZOE_NONE ? "the avatar" : "the hierarchy");
        listed = listed ? listed->next : NULL;
    }
    return true;
}

/* As in the engine, a mesh that no Animator moves is drawn rigid: `*skin` stays ZOE_NONE. */
static bool add_skin(scene *s, const zoe_laya_mesh *file, const zoe_laya_node *node, uint32_t *skin)
{
    zoe_draft *draft = s->draft;
    if (file->bone_count == 0 || file->offsets[ZOE_LAYA_WEIGHTS] == ZOE_NONE ||
        file->offsets[ZOE_LAYA_SLOTS] == ZOE_NONE)
        return true;
    if (node->animated_by == ZOE_NONE) {
        zoe_warn(s->error, "no Animator is above the skinned mesh \"%.60s\", so it is rigid",
                 file->name);
        return true;
    }
    const cJSON *listed = zoe_json_first(zoe_json_get(node->json, "props"), "bones");
    const uint32_t avatar = listed ? ZOE_NONE : s->tree.nodes[node->animated_by].avatar;
    if (!zoe_validate_count(s->joint_count += file->bone_count, ZOE_MAX_PALETTE, "joints in skins",
                            s->error))
        return false;
    uint32_t *nodes = ZOE_TAKE(&draft->arena, uint32_t, file->bone_count);
    if (!nodes || !ZOE_APPEND(&draft->arena, draft->skins, draft->skin_count) ||
        !zoe_laya_bind_matrices(file, &draft->arena, &draft->skins[draft->skin_count]))
        return zoe_fail_memory(s->error);
    *skin = draft->skin_count++;
    draft->skins[*skin].nodes = nodes;
    return find_bones(s, file, listed, avatar, nodes);
}

static bool add_mesh_node(scene *s, uint32_t n)
{
    const zoe_laya_node *node = &s->tree.nodes[n];
    const cJSON *props = zoe_json_get(node->json, "props");
    const char *type = zoe_json_text(node->json, "type", "");
    const char *path = zoe_json_text(props, "meshPath", "");
    const bool skinned = strcmp(type, "SkinnedMeshSprite3D") == 0;
    if (!node->active || !*path)
        return true;
    if (!skinned && strcmp(type, "MeshSprite3D") != 0) {
        zoe_warn(s->error, "leaving out %.200s: a \"%.40s\" is not supported", path, type);
        return true;
    }
    uint32_t file, skin = ZOE_NONE;
    return find_mesh_file(s, path, &file) &&
           (((!skinned || add_skin(s, &s->files[file], node, &skin)) &&
             add_parts(s, file, props, n, skin)) ||
            zoe_fail_in(s->error, "%.200s", path));
}

/* ---- Clips ---- */

static bool add_clip(scene *s, const cJSON *state, uint32_t owner)
{
    zoe_draft *draft = s->draft;
    const char *path = zoe_json_text(state, "clipPath", "");
    if (!*path)
        return true;
    if (!zoe_validate_count(draft->clip_count + 1, ZOE_MAX_CLIPS, "clips", s->error))
        return false;
    if (!ZOE_APPEND(&draft->arena, draft->clips, draft->clip_count))
        return zoe_fail_memory(s->error);
    zoe_draft_clip *clip = &draft->clips[draft->clip_count++];
    clip->name = zoe_json_text(state, "name", NULL);

    const uint32_t avatar = s->tree.nodes[owner].avatar;
    const zoe_laya_targets targets = {&s->tree.children, avatar != ZOE_NONE ? avatar : owner,
                                      avatar != ZOE_NONE, &s->value_count};
    const zoe_arena_mark mark = zoe_arena_save(s->source->scratch);
    zoe_source file;
    if (!zoe_source_open(s->source, path, &file, s->error))
        return false;
    if (!zoe_laya_clip_read(&file, &targets, &draft->arena, clip, s->error))
        return zoe_fail_in(s->error, "%s", file.path);
    zoe_arena_rewind(s->source->scratch, mark);
    return true;
}

/* Layers and their masks are for mixing at run time: each state is a clip that plays alone. */
static bool add_clips(scene *s, uint32_t owner)
{
    const cJSON *animator = s->tree.nodes[owner].animator;
    for (const cJSON *layer = zoe_json_first(animator, "layers"); layer; layer = layer->next)
        for (const cJSON *state = zoe_json_first(layer, "states"); state; state = state->next)
            if (!add_clip(s, state, owner))
                return false;
    return true;
}

/* The exporter adds ".ls" to the names of binary textures, such as sky.ltcb.ls. Each starts with
 * the length of its version in two bytes, and then the version. */
static bool is_binary_texture(zoe_bytes bytes)
{
    return bytes.size > 2 &&
           zoe_bytes_start_with((zoe_bytes){bytes.data + 2, bytes.size - 2}, "LAYA");
}

bool zoe_laya_read(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    scene s = new_scene(source, draft, error);
    if (is_binary_texture(source->bytes))
        return zoe_fail(error, ZOE_UNSUPPORTED,
                        "this is a LayaAir texture or other binary file, not a scene; open the .ls "
                        "or .lh that uses it");
    cJSON *root = zoe_json_parse(source->bytes, error);
    bool ok = root && zoe_laya_tree_read(source, root, draft, &s.tree, error);
    for (uint32_t n = 0; ok && n < draft->node_count; n++)
        ok = add_mesh_node(&s, n) && add_clips(&s, n);
    cJSON_Delete(root);
    if (ok && draft->part_count == 0)
        zoe_warn(error, "the scene has no active mesh, so there is nothing to draw");
    return ok && zoe_textures_decode(&s.textures, false, draft, error);
}

bool zoe_laya_mesh_read(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    zoe_laya_mesh file;
    scene s = new_scene(source, draft, error);
    s.files = &file;
    return zoe_laya_mesh_open(source, &file, error) && add_parts(&s, 0, NULL, ZOE_NONE, ZOE_NONE);
}

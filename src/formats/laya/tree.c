#include "formats/laya/tree.h"

#include "asset/validate.h"
#include "formats/laya/container.h"
#include "formats/reading.h"

#include <string.h>

static const char *const versions[] = {"LAYAHIERARCHY:01", "LAYAHIERARCHY:02", "LAYASCENE3D:01",
                                       "LAYASCENE3D:02", NULL};
static const char *const avatar_versions[] = {"LAYAAVATAR:01", NULL};

typedef struct walk {
    const zoe_source *source;
    zoe_draft *draft;
    zoe_laya_tree *tree;
    zoe_error *error;
} walk;

static bool read_transform(const cJSON *props, const char *place_key, zoe_transform *rest,
                           zoe_error *error)
{
    float t[3] = {0}, r[4] = {0, 0, 0, 1}, degrees[3] = {0}, s[3] = {1, 1, 1};
    if (!zoe_json_floats(props, place_key, 3, t, error) ||
        !zoe_json_floats(props, "rotation", 4, r, error) ||
        !zoe_json_floats(props, "rotationEuler", 3, degrees, error) ||
        !zoe_json_floats(props, "scale", 3, s, error))
        return false;
    const bool euler = !zoe_json_get(props, "rotation") && zoe_json_get(props, "rotationEuler");
    const zoe_quat rotation =
        euler ? zoe_laya_rotation(degrees) : zoe_quat_normalize((zoe_quat){r[0], r[1], r[2], r[3]});
    *rest = (zoe_transform){{t[0], t[1], t[2]}, rotation, {s[0], s[1], s[2]}};
    return true;
}

/* The new node is the draft's last. */
static bool add_node(const walk *w, const cJSON *json, const char *place_key, uint32_t parent)
{
    zoe_draft *draft = w->draft;
    const cJSON *props = zoe_json_get(json, "props");
    const uint32_t n = draft->node_count;
    if (!cJSON_IsObject(json))
        return zoe_fail(w->error, ZOE_BAD_INPUT, "node %u is missing, or not an object", n);
    if (!zoe_validate_count(n + 1, ZOE_MAX_NODES, "nodes", w->error))
        return false;
    const char *name = zoe_arena_text(&draft->arena, zoe_json_text(props, "name", ""));
    if (!name || !ZOE_APPEND(&draft->arena, draft->nodes, n) ||
        !ZOE_APPEND(w->source->scratch, w->tree->nodes, n))
        return zoe_fail_memory(w->error);
    draft->nodes[draft->node_count++] = (zoe_node){name, parent};
    w->tree->nodes[n] = (zoe_laya_node){.avatar = ZOE_NONE, .animated_by = ZOE_NONE};
    return read_transform(props, place_key, &draft->nodes[n].rest, w->error) ||
           zoe_fail_in(w->error, "node \"%.60s\"", name);
}

static bool remember(const walk *w, zoe_table *table, uint32_t scope, const char *name,
                     uint32_t node)
{
    return zoe_table_put(table, scope, name, node) != ZOE_NONE || zoe_fail_memory(w->error);
}

static bool children_of(const walk *w, const cJSON *json, zoe_json_list *children)
{
    return zoe_json_array(json, "child", w->source->scratch, children, w->error);
}

/* ---- Avatars ---- */

/* Recursion here and below is as deep as the JSON, which the parser limits. */
static bool add_bones(const walk *w, const cJSON *json, uint32_t parent, uint32_t root)
{
    const uint32_t n = w->draft->node_count;
    zoe_json_list children;
    if (!add_node(w, json, "translate", parent) || !children_of(w, json, &children))
        return false;
    const char *name = w->draft->nodes[n].name;
    if (n == root) /* the engine ignores its transform */
        w->draft->nodes[n].rest = ZOE_TRANSFORM_IDENTITY;
    if (!remember(w, &w->tree->bones, root, name, n) ||
        (n != root && !remember(w, &w->tree->children, parent, name, n)))
        return false;
    for (uint32_t i = 0; i < children.count; i++)
        if (!add_bones(w, children.items[i], n, root))
            return false;
    return true;
}

/* A linked node, such as a weapon, takes its bone's place in the world. */
static void link_sprites(const walk *w, const cJSON *avatar, uint32_t owner, uint32_t root)
{
    for (const cJSON *link = zoe_json_first(avatar, "linkSprites"); link; link = link->next) {
        const uint32_t bone = zoe_table_find(&w->tree->bones, root, link->string);
        uint32_t node = owner;
        for (const cJSON *step = link->child; step; step = step->next)
            if (node != ZOE_NONE && cJSON_IsString(step) && *step->valuestring)
                node = zoe_table_find(&w->tree->children, node, step->valuestring);
        if (bone != ZOE_NONE && node != ZOE_NONE && node != owner) {
            w->draft->nodes[node].parent = bone;
            w->draft->nodes[node].rest = ZOE_TRANSFORM_IDENTITY;
        }
    }
}

static bool add_avatar(const walk *w, const cJSON *avatar, uint32_t owner)
{
    const char *path = zoe_json_text(avatar, "path", "");
    zoe_source file;
    if (!*path)
        return true;
    if (!zoe_source_open(w->source, path, &file, w->error))
        return false;
    cJSON *json = zoe_json_parse(file.bytes, w->error);
    const uint32_t root = w->draft->node_count;
    uint32_t version;
    const bool ok =
        json &&
        zoe_laya_version(zoe_json_text(json, "version", ""), avatar_versions, &version, w->error) &&
        add_bones(w, zoe_json_get(json, "rootNode"), owner, root);
    cJSON_Delete(json);
    if (!ok)
        return zoe_fail_in(w->error, "%s", file.path);
    w->tree->nodes[owner].avatar = root;
    link_sprites(w, avatar, owner, root);
    return true;
}

/* ---- The hierarchy ---- */

static const cJSON *find_animator(const cJSON *json)
{
    for (const cJSON *item = zoe_json_first(json, "components"); item; item = item->next)
        if (strcmp(zoe_json_text(item, "type", ""), "Animator") == 0)
            return item;
    return NULL;
}

static bool add_sprites(const walk *w, const cJSON *json, uint32_t parent,
                        const zoe_laya_node *above)
{
    const uint32_t n = w->draft->node_count;
    uint32_t instance = ZOE_NONE;
    zoe_json_list children;
    if (!add_node(w, json, "position", parent) || !children_of(w, json, &children) ||
        !zoe_json_below(json, "instanceID", ZOE_NONE, &instance, w->error) ||
        !remember(w, &w->tree->instances, instance, NULL, n) ||
        !remember(w, &w->tree->children, parent, w->draft->nodes[n].name, n))
        return false;

    /* A prefab's root may be switched off, for the game to switch on. */
    const bool off = cJSON_IsFalse(zoe_json_get(zoe_json_get(json, "props"), "active"));
    const cJSON *animator = find_animator(json);
    const zoe_laya_node own = {json, animator, ZOE_NONE, animator ? n : above->animated_by,
                               parent == ZOE_NONE || (above->active && !off)};
    w->tree->nodes[n] = own;
    for (uint32_t i = 0; i < children.count; i++)
        if (!add_sprites(w, children.items[i], n, &own))
            return false;
    return add_avatar(w, zoe_json_get(animator, "avatar"), n);
}

bool zoe_laya_tree_read(const zoe_source *source, const cJSON *root, zoe_draft *draft,
                        zoe_laya_tree *tree, zoe_error *error)
{
    const char *version = zoe_json_text(root, "version", "");
    if (zoe_json_get(root, "_$ver"))
        version = "LAYAAIR 3.x";
    else if (!*version && zoe_json_get(root, "type"))
        version = "LAYAAIR 1.x";
    uint32_t which;
    *tree = (zoe_laya_tree){NULL, {source->scratch}, {source->scratch}, {source->scratch}};
    return zoe_laya_version(version, versions, &which, error) &&
           add_sprites(&(walk){source, draft, tree, error}, zoe_json_get(root, "data"), ZOE_NONE,
                       &(zoe_laya_node){.animated_by = ZOE_NONE});
}

/* The node tree, the meshes that are attached to it, their morph weights, and skins.
 * Every node is kept, with its number, but only those in the chosen scene are drawn. */
#include "formats/gltf/reader.h"

/* ---- Nodes ---- */

static bool read_transform(const gltf_reader *reader, const cJSON *json, zoe_transform *rest)
{
    float t[3] = {0, 0, 0}, r[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1}, columns[16];
    if (!zoe_json_floats(json, "translation", 3, t, reader->error) ||
        !zoe_json_floats(json, "rotation", 4, r, reader->error) ||
        !zoe_json_floats(json, "scale", 3, s, reader->error) ||
        !zoe_json_floats(json, "matrix", 16, columns, reader->error))
        return false;
    const zoe_quat rotation = zoe_quat_normalize((zoe_quat){r[0], r[1], r[2], r[3]});
    *rest = zoe_json_get(json, "matrix")
                ? zoe_transform_from_affine(zoe_affine_from_columns(columns))
                : (zoe_transform){{t[0], t[1], t[2]}, rotation, {s[0], s[1], s[2]}};
    return true;
}

static bool read_node(gltf_reader *reader, uint32_t index)
{
    const cJSON *json = reader->json.nodes.items[index];
    zoe_node *nodes = reader->draft->nodes;
    gltf_node *node = &reader->nodes[index];
    zoe_json_list children;
    nodes[index].name = zoe_gltf_name(reader, json);
    nodes[index].locator = cJSON_IsTrue(zoe_json_get(zoe_json_get(json, "extras"), "locator"));
    node->holder = index;
    node->invisible =
        cJSON_IsFalse(zoe_json_get(zoe_gltf_extension(json, "KHR_node_visibility"), "visible"));
    if (!read_transform(reader, json, &nodes[index].rest) ||
        !zoe_gltf_optional(reader, json, "mesh", &reader->json.meshes, &node->mesh) ||
        !zoe_gltf_optional(reader, json, "skin", &reader->json.skins, &node->skin) ||
        !zoe_json_array(json, "children", reader->scratch, &children, reader->error))
        return false;
    for (uint32_t i = 0, child; i < children.count; i++) {
        if (!zoe_json_item_below(children.items[i], "children", reader->json.nodes.count, &child,
                                 reader->error))
            return false;
        if (nodes[child].parent != ZOE_NONE && nodes[child].parent != index)
            return zoe_fail(reader->error, ZOE_BAD_INPUT,
                            "its child %u already has node %u for a parent", child,
                            nodes[child].parent);
        nodes[child].parent = index;
    }
    return true;
}

/* Lists the nodes so that each comes after its parent. NULL on failure, as for a cycle. */
static uint32_t *order_nodes(const gltf_reader *reader)
{
    enum { UNSEEN, ON_PATH, LISTED };
    const zoe_node *nodes = reader->draft->nodes;
    const uint32_t count = reader->json.nodes.count;
    uint8_t *states = ZOE_NEW(reader->scratch, uint8_t, count);
    uint32_t *path = ZOE_TAKE(reader->scratch, uint32_t, count);
    uint32_t *order = ZOE_NEW(reader->scratch, uint32_t, count);
    if (!states || !path || !order) {
        (void)zoe_fail_memory(reader->error);
        return NULL;
    }
    for (uint32_t start = 0, listed = 0; start < count; start++) {
        uint32_t length = 0, node = start;
        for (; node != ZOE_NONE && states[node] == UNSEEN; node = nodes[node].parent) {
            states[node] = ON_PATH;
            path[length++] = node;
        }
        if (node != ZOE_NONE && states[node] == ON_PATH) {
            zoe_error_set(reader->error, ZOE_BAD_INPUT,
                          "nodes[%u] is its own ancestor: the nodes form a cycle", node);
            return NULL;
        }
        while (length-- > 0) {
            states[path[length]] = LISTED;
            order[listed++] = path[length];
        }
    }
    return order;
}

/* Drops the meshes of nodes outside the scene. A file with no scene shows every node. */
static bool choose_scene(const gltf_reader *reader, const uint32_t *parents_first)
{
    const uint32_t count = reader->json.nodes.count;
    bool *shown = ZOE_NEW(reader->scratch, bool, count);
    uint32_t scene = 0;
    zoe_json_list roots = {0};
    if (!shown)
        return zoe_fail_memory(reader->error);
    if (!zoe_json_below(reader->root, "scene", reader->json.scenes.count, &scene, reader->error))
        return false;
    if (reader->json.scenes.count && !zoe_json_array(reader->json.scenes.items[scene], "nodes",
                                                     reader->scratch, &roots, reader->error))
        return zoe_fail_in(reader->error, "scenes[%u]", scene);
    for (uint32_t i = 0, root; i < roots.count; i++) {
        if (!zoe_json_item_below(roots.items[i], "nodes", count, &root, reader->error))
            return zoe_fail_in(reader->error, "scenes[%u]", scene);
        shown[root] = true;
    }
    for (uint32_t i = 0; roots.count && i < count; i++) {
        const uint32_t node = parents_first[i], parent = reader->draft->nodes[node].parent;
        shown[node] |= parent != ZOE_NONE && shown[parent];
        if (!shown[node])
            reader->nodes[node].mesh = ZOE_NONE;
    }
    return true;
}

bool zoe_gltf_add_nodes(const gltf_reader *reader, uint64_t count, uint32_t *first)
{
    zoe_draft *draft = reader->draft;
    *first = draft->node_count;
    if (!zoe_validate_count(*first + count, ZOE_MAX_NODES, "nodes", reader->error))
        return false;
    for (uint64_t i = 0; i < count; i++) {
        if (!ZOE_APPEND(&draft->arena, draft->nodes, draft->node_count))
            return zoe_fail_memory(reader->error);
        draft->nodes[draft->node_count++] = (zoe_node){NULL, ZOE_NONE, ZOE_TRANSFORM_IDENTITY};
    }
    return true;
}

/* A VRM 0.x avatar faces -Z, unlike every other glTF. A new root turns it round. */
static bool turn_vrm0(const gltf_reader *reader)
{
    uint32_t root;
    if (!zoe_gltf_extension(reader->root, "VRM") || zoe_gltf_extension(reader->root, "VRMC_vrm"))
        return true;
    if (!zoe_gltf_add_nodes(reader, 1, &root))
        return false;
    zoe_node *nodes = reader->draft->nodes;
    nodes[root].rest.rotation = (zoe_quat){0, 1, 0, 0};
    for (uint32_t n = 0; n < root; n++)
        if (nodes[n].parent == ZOE_NONE)
            nodes[n].parent = root;
    return true;
}

bool zoe_gltf_read_nodes(gltf_reader *reader)
{
    const uint32_t count = reader->json.nodes.count;
    uint32_t first;
    if (!zoe_gltf_add_nodes(reader, count, &first))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!read_node(reader, i))
            return zoe_fail_in(reader->error, "nodes[%u]", i);
    const uint32_t *parents_first = order_nodes(reader);
    if (!parents_first || !choose_scene(reader, parents_first) ||
        !zoe_gltf_read_visibility(reader, parents_first) || !zoe_gltf_read_instances(reader))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (reader->nodes[i].mesh != ZOE_NONE)
            reader->meshes[reader->nodes[i].mesh].uses += reader->nodes[i].instance_count;
    /* A file with no nodes shows every mesh. */
    for (uint32_t i = 0; count == 0 && i < reader->json.meshes.count; i++)
        reader->meshes[i].uses = 1;
    return turn_vrm0(reader);
}

/* ---- Parts ---- */

/* Each node has weights of its own, even where nodes share a mesh. */
static bool add_weights(const gltf_reader *reader, const cJSON *json, gltf_node *node)
{
    zoe_draft *draft = reader->draft;
    const cJSON *mesh = reader->json.meshes.items[node->mesh];
    node->first_weight = draft->weight_count;
    node->weight_count = reader->meshes[node->mesh].target_count;
    if (!node->weight_count)
        return true;
    if (!zoe_validate_count(draft->weight_count + node->weight_count, ZOE_MAX_MORPH_WEIGHTS,
                            "morph weights", reader->error))
        return false;
    float *rests = ZOE_NEW(reader->scratch, float, node->weight_count);
    if (!rests)
        return zoe_fail_memory(reader->error);
    if (!zoe_json_floats(zoe_json_get(json, "weights") ? json : mesh, "weights", node->weight_count,
                         rests, reader->error))
        return false;

    const cJSON *name = zoe_json_first(zoe_json_get(mesh, "extras"), "targetNames");
    for (uint32_t t = 0; t < node->weight_count; t++, name = name ? name->next : NULL) {
        if (!ZOE_APPEND(&draft->arena, draft->weights, draft->weight_count))
            return zoe_fail_memory(reader->error);
        draft->weights[draft->weight_count++] =
            (zoe_morph_weight){zoe_arena_text(&draft->arena, cJSON_GetStringValue(name)), rests[t]};
    }
    return true;
}

static bool add_parts(const gltf_reader *reader, const cJSON *json, gltf_node *node)
{
    zoe_draft *draft = reader->draft;
    const gltf_mesh *group = &reader->meshes[node->mesh];
    const uint64_t count = (uint64_t)group->count * node->instance_count;
    if (!zoe_validate_count(draft->part_count + count, ZOE_MAX_PARTS, "parts", reader->error) ||
        !add_weights(reader, json, node))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!ZOE_APPEND(&draft->arena, draft->parts, draft->part_count))
            return zoe_fail_memory(reader->error);
        const uint32_t mesh = group->first + i % group->count;
        const uint32_t skin = draft->meshes[mesh].influence_count ? node->skin : ZOE_NONE;
        draft->parts[draft->part_count++] =
            (zoe_part){mesh, node->first_instance + i / group->count, skin, node->first_weight};
    }
    return true;
}

bool zoe_gltf_read_parts(gltf_reader *reader)
{
    for (uint32_t i = 0; i < reader->json.nodes.count; i++)
        if (reader->nodes[i].mesh != ZOE_NONE &&
            !add_parts(reader, reader->json.nodes.items[i], &reader->nodes[i]))
            return zoe_fail_in(reader->error, "nodes[%u]", i);
    for (uint32_t i = 0; reader->json.nodes.count == 0 && i < reader->json.meshes.count; i++)
        if (!add_parts(reader, NULL,
                       &(gltf_node){i, ZOE_NONE, .first_instance = ZOE_NONE, .instance_count = 1}))
            return zoe_fail_in(reader->error, "meshes[%u]", i);
    return true;
}

/* ---- Skins ---- */

static bool read_inverse_binds(gltf_reader *reader, const cJSON *json, zoe_skin *skin)
{
    zoe_affine *matrices = ZOE_TAKE(&reader->draft->arena, zoe_affine, skin->joint_count);
    zoe_vec3 *bottom_rows = ZOE_NEW(&reader->draft->arena, zoe_vec3, skin->joint_count);
    if (!matrices || !bottom_rows)
        return zoe_fail_memory(reader->error);
    skin->joint_from_mesh = matrices;
    for (uint32_t j = 0; j < skin->joint_count; j++)
        matrices[j] = ZOE_AFFINE_IDENTITY;
    if (!zoe_json_get(json, "inverseBindMatrices"))
        return true;

    const gltf_accessor *stored = zoe_gltf_accessor(reader, json, "inverseBindMatrices", 16);
    if (!stored)
        return false;
    if (stored->count < skin->joint_count)
        return zoe_fail(reader->error, ZOE_BAD_INPUT, "has %u joints, but %u inverse bind matrices",
                        skin->joint_count, stored->count);
    for (uint32_t j = 0; j < skin->joint_count; j++) {
        float columns[16];
        if (!zoe_gltf_floats(reader, stored, &j, 1, columns))
            return false;
        matrices[j] = zoe_affine_from_columns(columns);
        bottom_rows[j] = (zoe_vec3){columns[3], columns[7], columns[11]};
        if (columns[3] != 0 || columns[7] != 0 || columns[11] != 0)
            skin->bottom_rows = bottom_rows;
    }
    return true;
}

static bool read_skin(gltf_reader *reader, const cJSON *json, zoe_skin *skin, uint64_t *total)
{
    zoe_json_list joints;
    if (!zoe_json_array(json, "joints", reader->scratch, &joints, reader->error) ||
        !zoe_validate_count(joints.count, ZOE_MAX_NODES, "joints", reader->error) ||
        !zoe_validate_count(*total += joints.count, ZOE_MAX_PALETTE, "joints in all skins",
                            reader->error))
        return false;
    uint32_t *nodes = ZOE_TAKE(&reader->draft->arena, uint32_t, joints.count);
    if (!nodes)
        return zoe_fail_memory(reader->error);
    *skin = (zoe_skin){joints.count, nodes};
    for (uint32_t j = 0; j < joints.count; j++)
        if (!zoe_json_item_below(joints.items[j], "joints", reader->json.nodes.count, &nodes[j],
                                 reader->error))
            return false;
    return read_inverse_binds(reader, json, skin);
}

bool zoe_gltf_read_skins(gltf_reader *reader)
{
    zoe_draft *draft = reader->draft;
    draft->skins = ZOE_NEW(&draft->arena, zoe_skin, reader->json.skins.count);
    if (!draft->skins)
        return zoe_fail_memory(reader->error);
    draft->skin_count = reader->json.skins.count;
    uint64_t total = 0;
    for (uint32_t i = 0; i < draft->skin_count; i++)
        if (!read_skin(reader, reader->json.skins.items[i], &draft->skins[i], &total))
            return zoe_fail_in(reader->error, "skins[%u]", i);
    return true;
}

/* The node tree, the meshes that hang on it, their morph weights, and skins.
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

typedef enum presence { UNKNOWN, ON_THE_WAY, SHOWN, HIDDEN } presence;

/* A node is shown if it, or an ancestor, is listed. Each node is settled once, on the way to a
 * root; meeting that way again is a cycle. */
static bool settle(const gltf_reader *reader, const bool *listed, uint32_t start, uint8_t *states,
                   uint32_t *way)
{
    uint32_t length = 0, node = start;
    for (; node != ZOE_NONE && states[node] == UNKNOWN; node = reader->draft->nodes[node].parent) {
        states[node] = ON_THE_WAY;
        way[length++] = node;
    }
    if (node != ZOE_NONE && states[node] == ON_THE_WAY)
        return zoe_fail(reader->error, ZOE_BAD_INPUT,
                        "nodes[%u] is its own ancestor: the nodes form a cycle", node);
    for (bool shown = node != ZOE_NONE && states[node] == SHOWN; length-- > 0;) {
        shown |= listed[way[length]];
        states[way[length]] = shown ? SHOWN : HIDDEN;
    }
    return true;
}

static bool choose_scene(gltf_reader *reader)
{
    const uint32_t count = reader->json.nodes.count;
    bool *listed = ZOE_NEW(reader->scratch, bool, count);
    uint8_t *states = ZOE_NEW(reader->scratch, uint8_t, count);
    uint32_t *way = ZOE_TAKE(reader->scratch, uint32_t, count);
    uint32_t scene = 0;
    zoe_json_list roots = {0};
    if (!listed || !states || !way)
        return zoe_fail_memory(reader->error);
    if (!zoe_json_below(reader->root, "scene", reader->json.scenes.count, &scene, reader->error))
        return false;
    if (reader->json.scenes.count && !zoe_json_array(reader->json.scenes.items[scene], "nodes",
                                                     reader->scratch, &roots, reader->error))
        return zoe_fail_in(reader->error, "scenes[%u]", scene);
    for (uint32_t i = 0, root; i < roots.count; i++) {
        if (!zoe_json_item_below(roots.items[i], "nodes", count, &root, reader->error))
            return zoe_fail_in(reader->error, "scenes[%u]", scene);
        listed[root] = true;
    }

    /* A file with no scene shows every node, and one with no nodes every mesh. */
    for (uint32_t i = 0; i < count; i++) {
        if (!settle(reader, listed, i, states, way))
            return false;
        if (states[i] == HIDDEN && roots.count)
            reader->nodes[i].mesh = ZOE_NONE;
        if (reader->nodes[i].mesh != ZOE_NONE)
            reader->meshes[reader->nodes[i].mesh].uses++;
    }
    for (uint32_t i = 0; count == 0 && i < reader->json.meshes.count; i++)
        reader->meshes[i].uses = 1;
    return true;
}

bool zoe_gltf_read_nodes(gltf_reader *reader)
{
    zoe_draft *draft = reader->draft;
    draft->nodes = ZOE_NEW(&draft->arena, zoe_node, reader->json.nodes.count);
    if (!draft->nodes)
        return zoe_fail_memory(reader->error);
    draft->node_count = reader->json.nodes.count;
    for (uint32_t i = 0; i < draft->node_count; i++)
        draft->nodes[i].parent = ZOE_NONE;
    for (uint32_t i = 0; i < draft->node_count; i++)
        if (!read_node(reader, i))
            return zoe_fail_in(reader->error, "nodes[%u]", i);
    return choose_scene(reader);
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

static bool add_parts(const gltf_reader *reader, uint32_t index, gltf_node *node)
{
    zoe_draft *draft = reader->draft;
    const gltf_mesh *group = &reader->meshes[node->mesh];
    if (!zoe_validate_count(draft->part_count + group->count, ZOE_MAX_PARTS, "parts",
                            reader->error) ||
        !add_weights(reader, index == ZOE_NONE ? NULL : reader->json.nodes.items[index], node))
        return false;
    for (uint32_t mesh = group->first; mesh < group->first + group->count; mesh++) {
        if (!ZOE_APPEND(&draft->arena, draft->parts, draft->part_count))
            return zoe_fail_memory(reader->error);
        const uint32_t skin = draft->meshes[mesh].influence_count ? node->skin : ZOE_NONE;
        draft->parts[draft->part_count++] = (zoe_part){mesh, index, skin, node->first_weight};
    }
    return true;
}

bool zoe_gltf_read_parts(gltf_reader *reader)
{
    for (uint32_t i = 0; i < reader->json.nodes.count; i++)
        if (reader->nodes[i].mesh != ZOE_NONE && !add_parts(reader, i, &reader->nodes[i]))
            return zoe_fail_in(reader->error, "nodes[%u]", i);
    for (uint32_t i = 0; reader->json.nodes.count == 0 && i < reader->json.meshes.count; i++)
        if (!add_parts(reader, ZOE_NONE, &(gltf_node){i, ZOE_NONE}))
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

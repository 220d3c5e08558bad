/* EXT_mesh_gpu_instancing. Each instance becomes a child node that draws the same mesh. */
#include "formats/gltf/reader.h"

enum { TRANSLATION, ROTATION, SCALE, ATTRIBUTE_COUNT };

/* `*count` stays ZOE_NONE if the node has none of the three attributes. */
static bool open_attributes(gltf_reader *reader, const cJSON *attributes,
                            const gltf_accessor *accessors[ATTRIBUTE_COUNT], uint32_t *count)
{
    static const char *const keys[ATTRIBUTE_COUNT] = {"TRANSLATION", "ROTATION", "SCALE"};
    for (int a = 0; a < ATTRIBUTE_COUNT; a++) {
        if (!zoe_json_get(attributes, keys[a]))
            continue;
        accessors[a] = zoe_gltf_accessor(reader, attributes, keys[a], a == ROTATION ? 4 : 3);
        if (!accessors[a])
            return false;
        if (*count != ZOE_NONE && accessors[a]->count != *count)
            return zoe_fail(reader->error, ZOE_BAD_INPUT, "%s has %u instances, not %u", keys[a],
                            accessors[a]->count, *count);
        *count = accessors[a]->count;
    }
    return true;
}

static bool add_instances(gltf_reader *reader, const cJSON *attributes, gltf_node *node)
{
    const gltf_accessor *accessors[ATTRIBUTE_COUNT] = {0};
    uint32_t count = ZOE_NONE;
    if (!open_attributes(reader, attributes, accessors, &count))
        return false;
    if (count == ZOE_NONE)
        return true;
    if (!zoe_gltf_add_nodes(reader, count, &node->first_instance))
        return false;
    node->instance_count = count;
    for (uint32_t i = 0; i < count; i++) {
        zoe_node *instance = &reader->draft->nodes[node->first_instance + i];
        zoe_transform *rest = &instance->rest;
        void *const fields[ATTRIBUTE_COUNT] = {&rest->translation, &rest->rotation, &rest->scale};
        for (int a = 0; a < ATTRIBUTE_COUNT; a++)
            if (accessors[a] && !zoe_gltf_floats(reader, accessors[a], &i, 1, fields[a]))
                return false;
        rest->rotation = zoe_quat_normalize(rest->rotation);
        instance->parent = node->holder;
    }
    return true;
}

bool zoe_gltf_read_instances(gltf_reader *reader)
{
    for (uint32_t n = 0; n < reader->json.nodes.count; n++) {
        const cJSON *json = reader->json.nodes.items[n];
        const cJSON *attributes =
            zoe_json_get(zoe_gltf_extension(json, "EXT_mesh_gpu_instancing"), "attributes");
        gltf_node *node = &reader->nodes[n];
        node->first_instance = node->holder;
        node->instance_count = 1;
        if (!attributes || node->mesh == ZOE_NONE)
            continue;
        if (node->skin != ZOE_NONE)
            zoe_warn(reader->error, "nodes[%u] is skinned, so it is drawn once, not instanced", n);
        else if (!add_instances(reader, attributes, node))
            return zoe_fail_in(reader->error, "nodes[%u]: EXT_mesh_gpu_instancing", n);
    }
    return true;
}

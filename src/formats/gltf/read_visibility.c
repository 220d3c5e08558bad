/* KHR_node_visibility. A hidden node hides the meshes at and below it, but still moves its joints.
 * Our clips have no visibility channel, so they hide a mesh by scaling it to zero. For that, the
 * mesh is attached through extra nodes, the "hiders": one for each node above it that a clip hides.
 */
#include "formats/gltf/reader.h"

#include <string.h>

static void find_animated(const gltf_reader *reader)
{
    for (uint32_t a = 0; a < reader->json.animations.count; a++)
        for (const cJSON *channel = zoe_json_first(reader->json.animations.items[a], "channels");
             channel; channel = channel->next) {
            const gltf_pointer pointer = zoe_gltf_pointer(reader, zoe_json_get(channel, "target"));
            if (pointer.node != ZOE_NONE && strcmp(pointer.property, GLTF_VISIBLE_PROPERTY) == 0)
                reader->nodes[pointer.node].visibility_animated = true;
        }
}

static uint32_t toggle_above(const gltf_reader *reader, uint32_t node)
{
    const uint32_t parent = reader->draft->nodes[node].parent;
    return parent == ZOE_NONE ? ZOE_NONE : reader->nodes[parent].toggle;
}

typedef struct hiding {
    bool always, at_rest;
} hiding;

/* Drops the meshes that are never seen. A skin ignores its mesh's node, so it cannot have hiders.
 */
static bool drop_hidden_meshes(const gltf_reader *reader, const uint32_t *parents_first)
{
    hiding *hidden = ZOE_NEW(reader->scratch, hiding, reader->json.nodes.count);
    if (!hidden)
        return zoe_fail_memory(reader->error);
    bool skin_toggled = false;
    for (uint32_t i = 0; i < reader->json.nodes.count; i++) {
        const uint32_t n = parents_first[i], parent = reader->draft->nodes[n].parent;
        gltf_node *node = &reader->nodes[n];
        if (parent != ZOE_NONE)
            hidden[n] = hidden[parent];
        hidden[n].at_rest |= node->invisible;
        hidden[n].always |= node->invisible && !node->visibility_animated;
        node->toggle = node->visibility_animated ? n : toggle_above(reader, n);
        const bool skinned = node->mesh != ZOE_NONE && node->skin != ZOE_NONE;
        skin_toggled |= skinned && node->toggle != ZOE_NONE;
        if (skinned ? hidden[n].at_rest : hidden[n].always)
            node->mesh = ZOE_NONE;
    }
    if (skin_toggled)
        zoe_warn(reader->error, "clips cannot hide or show a skinned mesh; it stays as it starts");
    return true;
}

static uint32_t first_toggle(const gltf_node *node)
{
    return node->mesh != ZOE_NONE && node->skin == ZOE_NONE ? node->toggle : ZOE_NONE;
}

/* The hiders that follow one node are numbered together, like the morph weights of one mesh. */
static bool add_hiders(const gltf_reader *reader)
{
    const uint32_t count = reader->json.nodes.count;
    gltf_node *nodes = reader->nodes;
    for (uint32_t n = 0, total = count; n < count; n++)
        for (uint32_t t = first_toggle(&nodes[n]); t != ZOE_NONE; t = toggle_above(reader, t)) {
            if (!zoe_validate_count(++total, ZOE_MAX_NODES, "nodes", reader->error))
                return false;
            nodes[t].hider_count++;
        }
    for (uint32_t n = 0; n < count; n++) {
        if (!zoe_gltf_add_nodes(reader, nodes[n].hider_count, &nodes[n].first_hider))
            return false;
        nodes[n].hider_count = 0;
    }
    for (uint32_t n = 0; n < count; n++)
        for (uint32_t t = first_toggle(&nodes[n]); t != ZOE_NONE; t = toggle_above(reader, t)) {
            const uint32_t hider = nodes[t].first_hider + nodes[t].hider_count++;
            reader->draft->nodes[hider].parent = nodes[n].holder;
            if (nodes[t].invisible)
                reader->draft->nodes[hider].rest.scale = (zoe_vec3){0};
            nodes[n].holder = hider;
        }
    return true;
}

bool zoe_gltf_read_visibility(gltf_reader *reader, const uint32_t *parents_first)
{
    find_animated(reader);
    return drop_hidden_meshes(reader, parents_first) && add_hiders(reader);
}

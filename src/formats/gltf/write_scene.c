/* Nodes and skins. The draft's nodes keep their numbers, and more follow where glTF is stricter
 * than we are: a node holds one mesh, a skin lists a node once, and its joints have one root. */
#include "formats/gltf/writer.h"

#include <string.h>

typedef struct out_node {
    cJSON *json, *children;
    uint32_t parent;
    uint32_t root;    /* its topmost ancestor, once known */
    uint32_t in_skin; /* the last skin that listed it, plus one */
    bool has_mesh;
} out_node;

typedef struct out_tree {
    gltf_writer *writer;
    out_node *nodes; /* with room for all that can be added */
} out_tree;

static uint32_t add_node(out_tree *tree, const char *name, uint32_t parent)
{
    const uint32_t index = tree->writer->nodes.count;
    cJSON *json = zoe_glb_item(tree->writer, &tree->writer->nodes, name);
    tree->nodes[index] = (out_node){.json = json, .parent = parent, .root = ZOE_NONE};
    return index;
}

static void write_node(out_tree *tree, const zoe_node *node)
{
    gltf_writer *writer = tree->writer;
    cJSON *json = tree->nodes[add_node(tree, node->name, node->parent)].json;
    const zoe_transform *rest = &node->rest, identity = ZOE_TRANSFORM_IDENTITY;
    const zoe_quat rotation = zoe_glb_unit_rotation(rest->rotation);
    if (memcmp(&rest->translation, &identity.translation, sizeof identity.translation) != 0)
        zoe_glb_floats(writer, json, "translation", &rest->translation, 3);
    if (memcmp(&rotation, &identity.rotation, sizeof rotation) != 0)
        zoe_glb_floats(writer, json, "rotation", &rotation, 4);
    if (memcmp(&rest->scale, &identity.scale, sizeof identity.scale) != 0)
        zoe_glb_floats(writer, json, "scale", &rest->scale, 3);
    if (node->locator)
        zoe_json_add(&writer->json, zoe_glb_object(writer, json, "extras"), "locator",
                     cJSON_CreateTrue());
}

static void group_parts(out_tree *tree)
{
    gltf_writer *writer = tree->writer;
    const zoe_draft *draft = writer->draft;
    gltf_group *last = NULL;
    for (uint32_t i = 0; i < draft->part_count; i++) {
        const zoe_part *part = &draft->parts[i];
        const zoe_draft_mesh *mesh = &draft->meshes[part->mesh];
        if (!mesh->triangle_count)
            continue;
        gltf_group group = {i,
                            1,
                            part->node,
                            mesh->influence_count ? part->skin : ZOE_NONE,
                            mesh->position_deltas.count ? part->first_weight : 0,
                            zoe_glb_target_count(mesh)};
        if (last && last->first_part + last->part_count == i && part[-1].node == part->node &&
            last->skin == group.skin && last->first_weight == group.first_weight &&
            last->target_count == group.target_count) {
            last->part_count++;
            continue;
        }
        if (group.node == ZOE_NONE || tree->nodes[group.node].has_mesh)
            group.node = add_node(tree, mesh->name, group.node);
        out_node *node = &tree->nodes[group.node];
        node->has_mesh = true;
        zoe_glb_number(writer, node->json, "mesh", writer->group_count);
        last = &writer->groups[writer->group_count++];
        *last = group;
    }
}

static uint32_t root_of(out_tree *tree, uint32_t start)
{
    uint32_t top = start;
    while (tree->nodes[top].root == ZOE_NONE && tree->nodes[top].parent != ZOE_NONE)
        top = tree->nodes[top].parent;
    const uint32_t root = tree->nodes[top].root == ZOE_NONE ? top : tree->nodes[top].root;
    for (uint32_t node = start; node != top; node = tree->nodes[node].parent)
        tree->nodes[node].root = root;
    return root;
}

/* Returns whether its joints have several roots. */
static bool write_skin(out_tree *tree, const zoe_skin *skin)
{
    gltf_writer *writer = tree->writer;
    cJSON *json = zoe_glb_item(writer, &writer->skins, NULL);
    cJSON *joints = zoe_glb_array(writer, json, "joints");
    float *columns = ZOE_TAKE(writer->scratch, float, 16 * skin->joint_count);
    bool scattered = false;
    for (uint32_t j = 0; columns && j < skin->joint_count; j++) {
        uint32_t node = skin->nodes[j];
        scattered |= root_of(tree, node) != root_of(tree, skin->nodes[0]);
        if (tree->nodes[node].in_skin == writer->skins.count)
            node = add_node(tree, NULL, node);
        tree->nodes[node].in_skin = writer->skins.count;
        zoe_glb_number(writer, joints, NULL, node);
        zoe_affine_to_columns(skin->joint_from_mesh[j], columns + 16 * j);
    }
    zoe_glb_number(
        writer, json, "inverseBindMatrices",
        zoe_glb_accessor(writer, (gltf_data){columns, skin->joint_count, 16, GLTF_FLOAT}));
    return scattered;
}

/* Only those in use. `numbers` is zeroed, and gets each one's number in the file, plus one. */
static bool write_skins(out_tree *tree, uint32_t *numbers)
{
    gltf_writer *writer = tree->writer;
    bool scattered = false;
    for (uint32_t i = 0; i < writer->group_count; i++) {
        const gltf_group *group = &writer->groups[i];
        if (group->skin == ZOE_NONE)
            continue;
        if (!numbers[group->skin]) {
            scattered |= write_skin(tree, &writer->draft->skins[group->skin]);
            numbers[group->skin] = writer->skins.count;
        }
        zoe_glb_number(writer, tree->nodes[group->node].json, "skin", numbers[group->skin] - 1);
    }
    return scattered;
}

static void link_nodes(out_tree *tree, uint32_t common_root)
{
    gltf_writer *writer = tree->writer;
    zoe_glb_number(writer, writer->json.root, "scene", 0);
    cJSON *roots =
        zoe_glb_array(writer, zoe_glb_item(writer, &(gltf_list){"scenes"}, NULL), "nodes");
    for (uint32_t i = 0; i < writer->nodes.count; i++) {
        uint32_t parent = tree->nodes[i].parent;
        parent = parent == ZOE_NONE && i != common_root ? common_root : parent;
        out_node *above = parent == ZOE_NONE ? NULL : &tree->nodes[parent];
        if (above && !above->children)
            above->children = zoe_glb_array(writer, above->json, "children");
        zoe_glb_number(writer, above ? above->children : roots, NULL, i);
    }
}

bool zoe_glb_write_scene(gltf_writer *writer)
{
    const zoe_draft *draft = writer->draft;
    size_t most = draft->node_count + draft->part_count + 1;
    for (uint32_t i = 0; i < draft->skin_count; i++)
        most += draft->skins[i].joint_count;
    out_tree tree = {writer, ZOE_NEW(writer->scratch, out_node, most)};
    uint32_t *skin_numbers = ZOE_NEW(writer->scratch, uint32_t, draft->skin_count);
    writer->groups = ZOE_NEW(writer->scratch, gltf_group, draft->part_count);
    if (!tree.nodes || !skin_numbers || !writer->groups)
        return false;
    for (uint32_t i = 0; i < draft->node_count; i++)
        write_node(&tree, &draft->nodes[i]);
    group_parts(&tree);
    const bool scattered = write_skins(&tree, skin_numbers);
    link_nodes(&tree, scattered ? add_node(&tree, NULL, ZOE_NONE) : ZOE_NONE);
    return true;
}

/* Skinning, as in Half-Life (1998) and every game since: one mesh that joints bend. Its size is
 * vertices plus joints times keys. A skinned source is only trimmed; rigid parts become one skin
 * whose vertices each follow one joint; anything else has had a skeleton fitted to it. */
#include "bake/mesh/parts.h"
#include "bake/techniques/bakers.h"
#include "bake/techniques/skeleton.h"

/* Keeps each vertex's first joints, which are its heaviest, and shares out the rest's weight. */
static bool limit_influences(zoe_draft_mesh *mesh, uint32_t most, zoe_arena *arena)
{
    const uint32_t before = mesh->influence_count;
    if (before <= most)
        return true;
    const size_t slots = (size_t)mesh->vertex_count * most;
    uint16_t *joints = ZOE_TAKE(arena, uint16_t, slots);
    float *weights = ZOE_TAKE(arena, float, slots);
    if (!joints || !weights)
        return false;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        float sum = 0;
        for (uint32_t i = 0; i < most; i++)
            sum += mesh->weights[v * before + i];
        for (uint32_t i = 0; i < most; i++) {
            joints[v * most + i] = mesh->joints[v * before + i];
            weights[v * most + i] = mesh->weights[v * before + i] / sum;
        }
    }
    mesh->influence_count = most;
    mesh->joints = joints;
    mesh->weights = weights;
    return true;
}

static bool bind_to_one_joint(zoe_draft_mesh *mesh, uint32_t joint, zoe_arena *arena)
{
    mesh->influence_count = 1;
    mesh->joints = ZOE_TAKE(arena, uint16_t, mesh->vertex_count);
    mesh->weights = ZOE_TAKE(arena, float, mesh->vertex_count);
    if (!mesh->joints || !mesh->weights)
        return false;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        mesh->joints[v] = (uint16_t)joint;
        mesh->weights[v] = 1;
    }
    return true;
}

/* Every node becomes a joint, and the rest pose the bind pose. A part that is flattened or mirrored
 * at rest stays rigid: the first has no inverse bind matrix, and engines disagree on the second. */
static bool skin_rigid_parts(zoe_baker *baker)
{
    zoe_draft *draft = &baker->draft;
    zoe_rest_pose rest;
    zoe_skin *skin = ZOE_TAKE(&draft->arena, zoe_skin, 1);
    uint32_t *nodes = ZOE_TAKE(&draft->arena, uint32_t, draft->node_count);
    zoe_affine *joint_from_mesh = ZOE_TAKE(&draft->arena, zoe_affine, draft->node_count);
    if (!skin || !nodes || !joint_from_mesh || !zoe_rest_pose_of(baker, &rest))
        return zoe_baker_fail_memory(baker);
    for (uint32_t n = 0; n < draft->node_count; n++) {
        nodes[n] = n;
        joint_from_mesh[n] = zoe_affine_inverse(rest.model_from_node[n]);
    }
    for (uint32_t p = 0; p < draft->part_count; p++) {
        const uint32_t node = draft->parts[p].node;
        if (node == ZOE_NONE || !(zoe_affine_determinant(joint_from_mesh[node]) > 0))
            continue;
        if (!zoe_flatten_part(baker, &rest, p) ||
            !bind_to_one_joint(&draft->meshes[p], node, &draft->arena))
            return zoe_baker_fail_memory(baker);
        draft->parts[p].skin = 0;
    }
    *skin = (zoe_skin){draft->node_count, nodes, joint_from_mesh};
    draft->skins = skin;
    draft->skin_count = 1;
    return true;
}

bool zoe_bake_skinned(zoe_baker *baker)
{
    zoe_draft *draft = &baker->draft;
    if (draft->skin_count == 0 && !skin_rigid_parts(baker))
        return false;
    for (uint32_t m = 0; baker->choices.influences && m < draft->mesh_count; m++)
        if (!limit_influences(&draft->meshes[m], baker->choices.influences, &draft->arena))
            return zoe_baker_fail_memory(baker);
    return zoe_finish_skeleton(baker);
}

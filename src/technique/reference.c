/* How a pose moves a mesh, by linear blend skinning. anim/reference.c has made the pose.
 *
 * The mesh was attached to the skeleton in the bind pose, in which joint j stood at B[j]. If the
 * joint now stands at G[j], a vertex v that follows it alone is at
 *
 *     G[j] * inverse(B[j]) * v
 *
 * Read it from the right: into the joint's space as it was, and out of it as it is. A vertex near
 * several joints takes a weighted average of these places.
 * `zoetrope demo skinning` follows one vertex through the steps. */
#include "technique/reference.h"

/* The two matrices are the same for every vertex, so multiply them once for each joint. Files store
 * inverse(B), which is called the inverse bind matrix. */
void zoe_reference_palette(const zoe_skin *skin, const zoe_affine *model_from_node,
                           zoe_affine *palette)
{
    for (uint32_t j = 0; j < skin->joint_count; j++)
        palette[j] = zoe_affine_mul(model_from_node[skin->nodes[j]], skin->joint_from_mesh[j]);
}

/* Morph targets were sculpted in the bind pose, so they are added before skinning. */
static zoe_vec3 morphed(const zoe_mesh *mesh, const zoe_shapes *base, const zoe_shapes *deltas,
                        uint32_t vertex, const float *morphs)
{
    zoe_vec3 sum = zoe_shapes_at(base, mesh->vertex_count, 0, vertex);
    for (uint32_t target = 0; target < deltas->count; target++)
        sum = zoe_vec3_add_scaled(sum, zoe_shapes_at(deltas, mesh->vertex_count, target, vertex),
                                  morphs[target]);
    return sum;
}

zoe_skinned_vertex zoe_reference_skin(const zoe_mesh *mesh, uint32_t vertex, const float *morphs,
                                      const zoe_affine *palette)
{
    const zoe_vec3 position =
        morphed(mesh, &mesh->positions, &mesh->position_deltas, vertex, morphs);
    const zoe_vec3 normal = morphed(mesh, &mesh->normals, &mesh->normal_deltas, vertex, morphs);

    /* Eight vertices share one list of joints. A joint that this vertex ignores has weight 0. */
    const zoe_skin_weights *skin = &mesh->skin;
    const uint32_t packet = vertex / ZOE_PACKET_VERTICES;
    zoe_skinned_vertex sum = {0};
    for (uint32_t entry = skin->starts[packet]; entry < skin->starts[packet + 1]; entry++) {
        const zoe_affine joint = palette[skin->joints[entry]];
        const float weight = (float)zoe_skin_weight(skin, entry, vertex) / ZOE_FULL_WEIGHT;
        sum.position = zoe_vec3_add_scaled(sum.position, zoe_affine_point(joint, position), weight);
        /* A normal is a direction, so it turns but does not move. This is exact unless a joint is
         * scaled more along one axis than another. */
        sum.normal = zoe_vec3_add_scaled(sum.normal, zoe_affine_vector(joint, normal), weight);
    }
    sum.normal = zoe_vec3_normalize(sum.normal);
    return sum;
}

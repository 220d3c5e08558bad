/* The skinning kernel does the same for eight vertices at once, with the two matrices made one. */
#include "demos/lessons/skinning_steps.h"

void zoe_follow_vertex(const zoe_actor *actor, uint32_t vertex, zoe_skinning_steps *skinning_steps)
{
    const zoe_model *model = actor->model;
    const zoe_part *part = model->parts;
    for (; vertex >= model->meshes[part->mesh].vertex_count; part++)
        vertex -= model->meshes[part->mesh].vertex_count;
    const zoe_mesh *mesh = &model->meshes[part->mesh];
    skinning_steps->bound = zoe_shapes_at(&mesh->positions, mesh->vertex_count, 0, vertex);
    skinning_steps->posed = (zoe_vec3){0};
    skinning_steps->influence_count = 0;
    if (part->skin == ZOE_NONE)
        return;

    const zoe_skin *skin = &model->skins[part->skin];
    const uint32_t *entries = &mesh->skin.starts[vertex / ZOE_PACKET_VERTICES];
    for (uint32_t entry = entries[0]; entry < entries[1]; entry++) {
        const uint16_t joint = mesh->skin.joints[entry];
        const uint16_t share =
            mesh->skin.weights[entry * ZOE_PACKET_VERTICES + vertex % ZOE_PACKET_VERTICES];
        if (share == 0 || skinning_steps->influence_count == ZOE_MAX_INFLUENCES)
            continue;
        zoe_influence pull = {skin->nodes[joint], (float)share / ZOE_FULL_WEIGHT,
                              skin->joint_from_mesh[joint],
                              zoe_actor_locator(actor, skin->nodes[joint])};
        pull.in_joint = zoe_affine_point(pull.joint_from_mesh, skinning_steps->bound);
        pull.in_model = zoe_affine_point(pull.model_from_joint, pull.in_joint);
        skinning_steps->posed =
            zoe_vec3_add_scaled(skinning_steps->posed, pull.in_model, pull.weight);

        uint32_t place = skinning_steps->influence_count++;
        for (; place > 0 && skinning_steps->influences[place - 1].weight < pull.weight; place--)
            skinning_steps->influences[place] = skinning_steps->influences[place - 1];
        skinning_steps->influences[place] = pull;
    }
}

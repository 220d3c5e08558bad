/* The skinning kernel does the same for eight vertices at once, with the two matrices made one. */
#include "demos/journey.h"

void zoe_follow_vertex(const zoe_actor *actor, uint32_t vertex, zoe_journey *journey)
{
    const zoe_model *model = actor->model;
    const zoe_part *part = model->parts;
    for (; vertex >= model->meshes[part->mesh].vertex_count; part++)
        vertex -= model->meshes[part->mesh].vertex_count;
    const zoe_mesh *mesh = &model->meshes[part->mesh];
    journey->bound = zoe_shapes_at(&mesh->positions, mesh->vertex_count, 0, vertex);
    journey->posed = (zoe_vec3){0};
    journey->pull_count = 0;
    if (part->skin == ZOE_NONE)
        return;

    const zoe_skin *skin = &model->skins[part->skin];
    const uint32_t *entries = &mesh->skin.starts[vertex / ZOE_PACKET_VERTICES];
    for (uint32_t entry = entries[0]; entry < entries[1]; entry++) {
        const uint16_t joint = mesh->skin.joints[entry];
        const uint16_t share =
            mesh->skin.weights[entry * ZOE_PACKET_VERTICES + vertex % ZOE_PACKET_VERTICES];
        if (share == 0 || journey->pull_count == ZOE_MAX_INFLUENCES)
            continue;
        zoe_pull pull = {skin->nodes[joint], (float)share / ZOE_FULL_WEIGHT,
                         skin->joint_from_mesh[joint],
                         zoe_actor_locator(actor, skin->nodes[joint])};
        pull.in_joint = zoe_affine_point(pull.joint_from_mesh, journey->bound);
        pull.in_model = zoe_affine_point(pull.model_from_joint, pull.in_joint);
        journey->posed = zoe_vec3_add_scaled(journey->posed, pull.in_model, pull.weight);

        uint32_t place = journey->pull_count++;
        for (; place > 0 && journey->pulls[place - 1].weight < pull.weight; place--)
            journey->pulls[place] = journey->pulls[place - 1];
        journey->pulls[place] = pull;
    }
}

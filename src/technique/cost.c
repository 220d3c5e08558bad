#include "technique/cost.h"

#include <string.h>

static size_t name_bytes(const char *name)
{
    return strlen(name) + 1;
}

static size_t shapes_bytes(const zoe_shapes *shapes, uint32_t vertex_count)
{
    return zoe_shapes_plane_bytes(shapes, vertex_count) + shapes->count * sizeof(zoe_box);
}

static size_t skin_weights_bytes(const zoe_mesh *mesh)
{
    if (mesh->skin.joint_count == 0)
        return 0;
    const size_t packets = zoe_mesh_packet_count(mesh), entries = mesh->skin.starts[packets];
    return (packets + 1) * sizeof(uint32_t) +
           entries * (1 + ZOE_PACKET_VERTICES) * sizeof(uint16_t) +
           mesh->skin.joint_count * sizeof(zoe_box);
}

static void add_mesh(zoe_cost *cost, const zoe_mesh *mesh)
{
    const uint32_t count = mesh->vertex_count;
    const size_t index_bytes = mesh->indices.narrow ? sizeof(uint16_t) : sizeof(uint32_t);
    cost->geometry += 3 * (size_t)mesh->triangle_count * index_bytes + skin_weights_bytes(mesh);
    cost->geometry += mesh->uvs ? 2 * sizeof(float) * zoe_padded(count) : 0;
    cost->geometry += mesh->colors ? sizeof(zoe_color) * zoe_padded(count) : 0;

    /* The first shape is the mesh, and any further frames are its animation. */
    const size_t frames =
        shapes_bytes(&mesh->positions, count) + shapes_bytes(&mesh->normals, count);
    const size_t first = frames / mesh->positions.count;
    cost->geometry += first;
    cost->animation += frames - first + shapes_bytes(&mesh->position_deltas, count) +
                       shapes_bytes(&mesh->normal_deltas, count);
}

static size_t clip_bytes(const zoe_clip *clip)
{
    return name_bytes(clip->name) + sizeof clip->duration_seconds +
           clip->track_count * sizeof(zoe_track) + clip->cue_count * sizeof(zoe_cue) +
           ((size_t)clip->time_count + clip->float_count) * sizeof(float) +
           ((size_t)clip->target_count + clip->quantised_count) * sizeof(uint16_t);
}

zoe_cost zoe_model_cost(const zoe_model *model)
{
    zoe_cost cost = {.geometry = model->part_count * sizeof(zoe_part)};
    for (uint32_t i = 0; i < model->mesh_count; i++)
        add_mesh(&cost, &model->meshes[i]);
    for (uint32_t i = 0; i < model->node_count; i++)
        cost.rig += name_bytes(model->nodes[i].name) + sizeof(uint32_t) + sizeof(zoe_transform);
    for (uint32_t i = 0; i < model->skin_count; i++)
        cost.rig += model->skins[i].joint_count * (sizeof(uint32_t) + sizeof(zoe_affine));
    for (uint32_t i = 0; i < model->weight_count; i++)
        cost.rig += name_bytes(model->weights[i].name) + sizeof(float);
    for (uint32_t i = 0; i < model->clip_count; i++)
        cost.animation += clip_bytes(&model->clips[i]);

    /* A sprite's pictures are its animation. */
    const bool sprite = model->technique == ZOE_SPRITE;
    for (uint32_t i = 0; i < model->image_count; i++)
        *(sprite ? &cost.animation : &cost.textures) += zoe_image_bytes(&model->images[i]);
    if (sprite)
        cost.geometry +=
            (size_t)model->frame_count * model->atlas.direction_count * sizeof(zoe_cell);
    return cost;
}

/* A model back to a draft, for editing or exporting. Vertices and nodes keep their numbers. */
#include "asset/draft.h"

static zoe_draft_shapes unpack_shapes(const zoe_shapes *shapes, uint32_t vertex_count,
                                      zoe_arena *arena)
{
    if (shapes->count == 0)
        return (zoe_draft_shapes){0};
    zoe_vec3 *vectors = ZOE_TAKE(arena, zoe_vec3, (size_t)shapes->count * vertex_count);
    for (uint32_t s = 0; vectors && s < shapes->count; s++)
        for (uint32_t v = 0; v < vertex_count; v++)
            vectors[(size_t)s * vertex_count + v] = zoe_shapes_at(shapes, vertex_count, s, v);
    return (zoe_draft_shapes){shapes->count, shapes->bits, vectors, NULL};
}

/* Lists a vertex's influences, heaviest first, and returns how many. */
static uint32_t list_influences(const zoe_skin_weights *skin, uint32_t vertex,
                                uint16_t joints[ZOE_MAX_INFLUENCES],
                                float weights[ZOE_MAX_INFLUENCES])
{
    const uint32_t packet = vertex / ZOE_PACKET_VERTICES;
    uint32_t count = 0;
    for (uint32_t e = skin->starts[packet]; e < skin->starts[packet + 1]; e++) {
        const float weight = (float)zoe_skin_weight(skin, e, vertex) / ZOE_FULL_WEIGHT;
        if (weight == 0)
            continue;
        uint32_t at = count++;
        for (; at > 0 && weights[at - 1] < weight; at--) {
            joints[at] = joints[at - 1];
            weights[at] = weights[at - 1];
        }
        joints[at] = skin->joints[e];
        weights[at] = weight;
    }
    return count;
}

static void unpack_skin(zoe_draft_mesh *draft, const zoe_mesh *mesh, zoe_arena *arena)
{
    uint32_t most = 1;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        uint16_t joints[ZOE_MAX_INFLUENCES];
        float weights[ZOE_MAX_INFLUENCES];
        const uint32_t count = list_influences(&mesh->skin, v, joints, weights);
        most = ZOE_MAX(most, count);
    }
    const size_t slots = (size_t)mesh->vertex_count * most;
    draft->influence_count = most;
    draft->joints = ZOE_NEW(arena, uint16_t, slots);
    draft->weights = ZOE_NEW(arena, float, slots);
    for (uint32_t v = 0; draft->joints && draft->weights && v < mesh->vertex_count; v++)
        list_influences(&mesh->skin, v, draft->joints + (size_t)v * most,
                        draft->weights + (size_t)v * most);
}

static void unpack_mesh(zoe_draft_mesh *draft, const zoe_mesh *mesh, zoe_arena *arena)
{
    const uint32_t count = mesh->vertex_count;
    *draft =
        (zoe_draft_mesh){.name = mesh->name,
                         .vertex_count = count,
                         .triangle_count = mesh->triangle_count,
                         .material = mesh->material,
                         .indices = ZOE_TAKE(arena, uint32_t, 3 * (size_t)mesh->triangle_count),
                         .positions = unpack_shapes(&mesh->positions, count, arena),
                         .normals = unpack_shapes(&mesh->normals, count, arena),
                         .position_deltas = unpack_shapes(&mesh->position_deltas, count, arena),
                         .normal_deltas = unpack_shapes(&mesh->normal_deltas, count, arena),
                         .uvs = mesh->uvs ? ZOE_TAKE(arena, zoe_vec2, count) : NULL,
                         .colors = mesh->colors ? ZOE_COPY(arena, mesh->colors, count) : NULL,
                         .origins = mesh->origins ? ZOE_COPY(arena, mesh->origins, count) : NULL};
    for (uint32_t i = 0; draft->indices && i < 3 * mesh->triangle_count; i++)
        draft->indices[i] = zoe_index_at(mesh->indices, i);
    for (uint32_t v = 0; mesh->uvs && draft->uvs && v < count; v++)
        draft->uvs[v] = (zoe_vec2){mesh->uvs[v], mesh->uvs[zoe_padded(count) + v]};
    if (mesh->skin.joint_count)
        unpack_skin(draft, mesh, arena);
}

static zoe_channel unpack_channel(const zoe_clip *clip, const zoe_track *track, uint32_t channel,
                                  zoe_arena *arena)
{
    const size_t count = (size_t)zoe_track_value_count(track) / track->channel_count;
    float *values = ZOE_TAKE(arena, float, count);
    for (size_t i = 0; values && i < count; i++)
        values[i] = zoe_track_value(clip, track, channel, i);
    return (zoe_channel){.path = track->path,
                         .interpolation = track->interpolation,
                         .target = clip->targets[track->first_target + channel],
                         .key_count = track->key_count,
                         .times =
                             ZOE_COPY(arena, clip->times + track->first_time, track->key_count),
                         .values = values,
                         .quantised = track->step != 0};
}

static void unpack_clip(zoe_draft_clip *draft, const zoe_clip *clip, zoe_arena *arena)
{
    size_t count = 0;
    for (uint32_t t = 0; t < clip->track_count; t++)
        count += clip->tracks[t].channel_count;
    *draft =
        (zoe_draft_clip){.name = clip->name,
                         .duration_seconds = clip->duration_seconds,
                         .once = clip->once,
                         .frame_key_count = clip->frame_key_count,
                         .channels = ZOE_NEW(arena, zoe_channel, count),
                         .frame_keys = ZOE_COPY(arena, clip->frame_keys, clip->frame_key_count)};
    for (uint32_t t = 0; draft->channels && t < clip->track_count; t++)
        for (uint32_t c = 0; c < clip->tracks[t].channel_count; c++)
            draft->channels[draft->channel_count++] =
                unpack_channel(clip, &clip->tracks[t], c, arena);
}

bool zoe_draft_from_model(zoe_draft *draft, const zoe_model *model, zoe_error *error)
{
    zoe_arena *arena = &draft->arena;
    draft->technique = model->technique;
    draft->frame_count = model->frame_count;
    draft->stepped = model->stepped;
    draft->atlas = model->atlas;
    draft->images = ZOE_COPY(arena, model->images, draft->image_count = model->image_count);
    draft->materials =
        ZOE_COPY(arena, model->materials, draft->material_count = model->material_count);
    draft->parts = ZOE_COPY(arena, model->parts, draft->part_count = model->part_count);
    draft->nodes = ZOE_COPY(arena, model->nodes, draft->node_count = model->node_count);
    draft->skins = ZOE_COPY(arena, model->skins, draft->skin_count = model->skin_count);
    draft->weights = ZOE_COPY(arena, model->weights, draft->weight_count = model->weight_count);
    draft->meshes = ZOE_NEW(arena, zoe_draft_mesh, draft->mesh_count = model->mesh_count);
    draft->clips = ZOE_NEW(arena, zoe_draft_clip, draft->clip_count = model->clip_count);
    for (uint32_t i = 0; draft->meshes && i < model->mesh_count; i++)
        unpack_mesh(&draft->meshes[i], &model->meshes[i], arena);
    for (uint32_t i = 0; draft->clips && i < model->clip_count; i++)
        unpack_clip(&draft->clips[i], &model->clips[i], arena);
    return !arena->failed || zoe_fail_memory(error);
}

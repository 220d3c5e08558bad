/* The one validator: the outline, then the vertices and keys in their playable form. */
#include "asset/validate.h"

static bool check_shapes(const zoe_shapes *shapes, uint32_t vertex_count, const char *what,
                         zoe_error *error)
{
    if (shapes->count == 0)
        return true;
    if (shapes->bits != 8 && shapes->bits != 16 && shapes->bits != 32)
        return zoe_fail(error, ZOE_BAD_INPUT, "%s must have 8, 16 or 32 bits", what);
    const size_t float_bytes =
        shapes->bits == 32 ? zoe_shapes_plane_bytes(shapes, vertex_count) : 0;
    return zoe_validate_finite(shapes->boxes, shapes->count * sizeof(zoe_box), what, error) &&
           zoe_validate_finite(shapes->planes, float_bytes, what, error);
}

static bool check_skin_weights(const zoe_mesh *mesh, zoe_error *error)
{
    const zoe_skin_weights *skin = &mesh->skin;
    if (skin->joint_count == 0)
        return true;
    const uint32_t packets = zoe_mesh_packet_count(mesh);
    /* With every start in order, the last one is the count that the arrays are trusted for. */
    for (uint32_t p = 0; p < packets; p++)
        if (skin->starts[p] >= skin->starts[p + 1] ||
            skin->starts[p + 1] - skin->starts[p] > ZOE_PACKET_VERTICES * ZOE_MAX_INFLUENCES)
            return zoe_fail(error, ZOE_BAD_INPUT, "its skin weights are out of order");
    for (uint32_t entry = 0; entry < skin->starts[packets]; entry++)
        if (skin->joints[entry] >= skin->joint_count)
            return zoe_fail(error, ZOE_BAD_INPUT, "a skin weight names a joint that is not there");
    return true;
}

static bool check_mesh(const zoe_model *model, const zoe_mesh *mesh, zoe_error *error)
{
    const uint32_t count = mesh->vertex_count;
    const size_t uv_bytes = mesh->uvs ? 2 * sizeof(float) * zoe_padded(count) : 0;
    return zoe_validate_index(mesh->material, model->material_count, "material", error) &&
           zoe_validate_indices(mesh->indices, mesh->triangle_count, count, error) &&
           check_shapes(&mesh->positions, count, "positions", error) &&
           check_shapes(&mesh->normals, count, "normals", error) &&
           check_shapes(&mesh->position_deltas, count, "morph targets", error) &&
           check_shapes(&mesh->normal_deltas, count, "morph normals", error) &&
           zoe_validate_finite(mesh->uvs, uv_bytes, "texture coordinates", error) &&
           check_skin_weights(mesh, error);
}

static bool check_track(const zoe_model *model, const zoe_clip *clip, const zoe_track *track,
                        zoe_error *error)
{
    if (track->path >= ZOE_PATH_COUNT || track->interpolation > ZOE_CUBIC || !track->channel_count)
        return zoe_fail(error, ZOE_BAD_INPUT, "it is of no known kind");
    const uint64_t values_end =
        track->first_value + zoe_track_value_count(track) + ZOE_MAX_LANES - 1;
    if ((uint64_t)track->first_target + track->channel_count > clip->target_count ||
        (uint64_t)track->first_time + track->key_count > clip->time_count ||
        values_end > (track->step == 0 ? clip->float_count : clip->quantised_count))
        return zoe_fail(error, ZOE_BAD_INPUT, "it reaches past its clip's data");
    const uint16_t *targets = clip->targets + track->first_target;
    for (uint32_t c = 1; c < track->channel_count; c++)
        if (targets[c] <= targets[c - 1])
            return zoe_fail(error, ZOE_BAD_INPUT, "its targets are out of order");
    const float range[] = {track->bias, track->bias + 65535 * track->step};
    return zoe_validate_target(model, track->path, targets[track->channel_count - 1], error) &&
           zoe_validate_times(clip->times + track->first_time, track->key_count, error) &&
           zoe_validate_finite(range, sizeof range, "its range", error);
}

/* `values` sums over clips. Tracks may share data, so it is checked before any is walked. */
static bool check_clip(const zoe_model *model, const zoe_clip *clip, uint64_t *values,
                       zoe_error *error)
{
    for (uint32_t t = 0; t < clip->track_count; t++) {
        *values += zoe_track_value_count(&clip->tracks[t]);
        if (!zoe_validate_count(*values, ZOE_MAX_KEY_VALUES, "numbers in keys", error) ||
            !check_track(model, clip, &clip->tracks[t], error))
            return zoe_fail_in(error, "track %u", (unsigned)t);
    }
    return zoe_validate_finite(clip->floats, clip->float_count * sizeof(float), "its keys",
                               error) &&
           zoe_validate_timeline(model, clip->duration_seconds, clip->cues, clip->cue_count, error);
}

bool zoe_model_validate(const zoe_model *model, zoe_error *error)
{
    if (!zoe_validate_outline(model, error))
        return false;
    for (uint32_t i = 0; i < model->node_count; i++)
        if (model->nodes[i].parent != ZOE_NONE && model->nodes[i].parent >= i)
            return zoe_fail(error, ZOE_BAD_INPUT, "node %u comes before its parent", (unsigned)i);
    for (uint32_t i = 0; i < model->part_count; i++) {
        const zoe_part *part = &model->parts[i];
        if (part->skin != ZOE_NONE && model->meshes[part->mesh].skin.joint_count == 0)
            return zoe_fail(error, ZOE_BAD_INPUT, "part %u has a skin but no weights", (unsigned)i);
    }
    for (uint32_t i = 0; i < model->mesh_count; i++)
        if (!check_mesh(model, &model->meshes[i], error))
            return zoe_fail_in(error, "mesh %u", (unsigned)i);
    uint64_t values = 0;
    for (uint32_t i = 0; i < model->clip_count; i++)
        if (!check_clip(model, &model->clips[i], &values, error))
            return zoe_fail_in(error, "clip %u", (unsigned)i);
    return true;
}

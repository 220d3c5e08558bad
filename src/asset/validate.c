/* The one validator: the outline, then the vertices and keys in their playable form. */
#include "asset/validate.h"

/* ---- Meshes ---- */

/* A model is culled by its boxes, and whole numbers are unpacked by their sizes. */
static bool is_sound_box(zoe_box box)
{
    const zoe_vec3 size = zoe_box_size(box);
    return size.x >= 0 && size.y >= 0 && size.z >= 0 && isfinite(size.x + size.y + size.z);
}

/* That of a joint which moves no vertex. */
static bool is_blank_box(zoe_box box)
{
    return box.min.x == INFINITY && box.min.y == INFINITY && box.min.z == INFINITY &&
           box.max.x == -INFINITY && box.max.y == -INFINITY && box.max.z == -INFINITY;
}

/* NaN lies within nothing. */
static bool lies_within(const float *numbers, size_t count, float least, float most)
{
    for (size_t i = 0; i < count; i++)
        if (!(numbers[i] >= least && numbers[i] <= most))
            return false;
    return true;
}

static bool box_holds_planes(zoe_box box, const float *planes, size_t stride)
{
    return lies_within(planes, stride, box.min.x, box.max.x) &&
           lies_within(planes + stride, stride, box.min.y, box.max.y) &&
           lies_within(planes + 2 * stride, stride, box.min.z, box.max.z);
}

static bool check_shapes(const zoe_shapes *shapes, uint32_t vertex_count, const char *what,
                         zoe_error *error)
{
    if (shapes->count && shapes->bits != 8 && shapes->bits != 16 && shapes->bits != 32)
        return zoe_fail(error, ZOE_BAD_INPUT, "%s must have 8, 16 or 32 bits", what);
    const size_t stride = zoe_padded(vertex_count);
    for (uint32_t s = 0; s < shapes->count; s++) {
        if (!is_sound_box(shapes->boxes[s]))
            return zoe_fail(error, ZOE_BAD_INPUT,
                            "the box around its %s is inside out or has no finite size", what);
        if (shapes->bits == 32 &&
            !box_holds_planes(shapes->boxes[s], (const float *)shapes->planes + 3 * stride * s,
                              stride))
            return zoe_fail(error, ZOE_BAD_INPUT, "its %s are NaN, or outside their box", what);
    }
    return true;
}

static bool check_vertex_weights(const zoe_skin_weights *skin, uint32_t vertex, zoe_error *error)
{
    const uint32_t *span = skin->starts + vertex / ZOE_PACKET_VERTICES;
    uint32_t sum = 0, influences = 0;
    for (uint32_t entry = span[0]; entry < span[1]; entry++) {
        const uint32_t weight = zoe_skin_weight(skin, entry, vertex);
        sum += weight;
        influences += weight > 0;
    }
    if (sum != ZOE_FULL_WEIGHT)
        return zoe_fail(error, ZOE_BAD_INPUT, "its skin weights do not add up to one");
    return zoe_validate_count(influences, ZOE_MAX_INFLUENCES, "joints on a vertex", error);
}

static bool check_skin_weights(const zoe_mesh *mesh, zoe_error *error)
{
    const zoe_skin_weights *skin = &mesh->skin;
    if (skin->joint_count == 0)
        return true;
    const uint32_t packets = zoe_mesh_packet_count(mesh);
    /* With every start in order, the last one is the count that the arrays are trusted for. */
    bool ordered = skin->starts[0] == 0;
    for (uint32_t p = 0; ordered && p < packets; p++)
        ordered = skin->starts[p] < skin->starts[p + 1] &&
                  skin->starts[p + 1] - skin->starts[p] <= ZOE_PACKET_VERTICES * ZOE_MAX_INFLUENCES;
    if (!ordered)
        return zoe_fail(error, ZOE_BAD_INPUT, "its skin weights are out of order");
    for (uint32_t joint = 0; joint < skin->joint_count; joint++)
        if (!is_sound_box(skin->boxes[joint]) && !is_blank_box(skin->boxes[joint]))
            return zoe_fail(error, ZOE_BAD_INPUT,
                            "the box of joint %u is inside out or has no finite size",
                            (unsigned)joint);
    for (uint32_t entry = 0; entry < skin->starts[packets]; entry++)
        if (skin->joints[entry] >= skin->joint_count ||
            zoe_box_is_empty(skin->boxes[skin->joints[entry]]))
            return zoe_fail(error, ZOE_BAD_INPUT, "a skin weight names a joint that has no box");
    for (uint32_t v = 0; v < zoe_padded(mesh->vertex_count); v++)
        if (!check_vertex_weights(skin, v, error))
            return zoe_fail_in(error, "vertex %u", (unsigned)v);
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

/* ---- Nodes and clips ---- */

/* Any other length would stretch what it turns. The margin is far above 16-bit rounding. */
static bool check_rotation(float squared_length, zoe_error *error)
{
    return fabsf(squared_length - 1) <= 0.01f ||
           zoe_fail(error, ZOE_BAD_INPUT, "a rotation is not of unit length");
}

static bool check_node(const zoe_node *node, uint32_t index, zoe_error *error)
{
    if (node->parent != ZOE_NONE && node->parent >= index)
        return zoe_fail(error, ZOE_BAD_INPUT, "it comes before its parent");
    return check_rotation(zoe_quat_dot(node->rest.rotation, node->rest.rotation), error);
}

/* A cubic rotation is normalised as it is sampled, so its keys may have any length. */
static bool check_rotation_keys(const zoe_clip *clip, const zoe_track *track, zoe_error *error)
{
    if (track->path != ZOE_PATH_ROTATION || track->interpolation == ZOE_CUBIC)
        return true;
    for (uint32_t c = 0; c < track->channel_count; c++)
        for (size_t key = 0; key < track->key_count; key++) {
            float squared_length = 0;
            for (size_t i = 4 * key; i < 4 * key + 4; i++) {
                const float number = zoe_track_value(clip, track, c, i);
                squared_length += number * number;
            }
            if (!check_rotation(squared_length, error))
                return false;
        }
    return true;
}

static bool check_in_time(const zoe_clip *clip, float seconds, zoe_error *error)
{
    return seconds <= clip->duration_seconds ||
           zoe_fail(error, ZOE_BAD_INPUT, "a key or frame comes after the clip's end");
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
    const float range[] = {track->bias, track->bias + UINT16_MAX * track->step};
    const float *times = clip->times + track->first_time;
    return zoe_validate_target(model, track->path, targets[track->channel_count - 1], error) &&
           zoe_validate_times(times, track->key_count, error) &&
           check_in_time(clip, times[track->key_count - 1], error) &&
           zoe_validate_finite(range, sizeof range, "its range", error) &&
           check_rotation_keys(clip, track, error);
}

/* Tracks may share times. If they shared targets or values, a small pack could ask for any amount
 * of work, so those are counted before a track is walked. `all_values` sums over clips. */
static bool check_tracks(const zoe_model *model, const zoe_clip *clip, uint64_t *all_values,
                         zoe_error *error)
{
    uint64_t channels = 0, values = 0;
    for (uint32_t t = 0; t < clip->track_count; t++) {
        const zoe_track *track = &clip->tracks[t];
        channels += track->channel_count;
        values += zoe_track_value_count(track);
        if (channels > clip->target_count ||
            values > (uint64_t)clip->float_count + clip->quantised_count)
            return zoe_fail(error, ZOE_BAD_INPUT, "its tracks need more data than it has");
        if (!zoe_validate_count(*all_values + values, ZOE_MAX_KEY_VALUES, "numbers in keys",
                                error) ||
            !check_track(model, clip, track, error))
            return zoe_fail_in(error, "track %u", (unsigned)t);
    }
    *all_values += values;
    return true;
}

static bool check_clip(const zoe_model *model, const zoe_clip *clip, uint64_t *all_values,
                       zoe_error *error)
{
    const uint32_t frame_keys = clip->frame_key_count;
    return zoe_validate_timeline(model, clip->duration_seconds, clip->frame_keys, frame_keys,
                                 error) &&
           (frame_keys == 0 ||
            check_in_time(clip, clip->frame_keys[frame_keys - 1].seconds, error)) &&
           zoe_validate_finite(clip->floats, clip->float_count * sizeof(float), "its keys",
                               error) &&
           check_tracks(model, clip, all_values, error);
}

bool zoe_model_validate(const zoe_model *model, zoe_error *error)
{
    if (!zoe_validate_outline(model, error))
        return false;
    for (uint32_t i = 0; i < model->node_count; i++)
        if (!check_node(&model->nodes[i], i, error))
            return zoe_fail_in(error, "node %u", (unsigned)i);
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

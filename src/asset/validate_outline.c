/* Checks on how a model's pieces refer to each other, and on its limits. */
#include "asset/validate.h"

#include <string.h>

bool zoe_validate_count(uint64_t count, uint32_t limit, const char *what, zoe_error *error)
{
    return count <= limit ||
           zoe_fail(error, ZOE_PAST_LIMIT, "too many %s: the limit is %u", what, (unsigned)limit);
}

bool zoe_validate_finite(const void *floats, size_t bytes, const char *what, zoe_error *error)
{
    for (size_t at = 0; at < bytes; at += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)floats + at, sizeof value);
        if (!isfinite(value))
            return zoe_fail(error, ZOE_BAD_INPUT, "NaN or infinity in %s", what);
    }
    return true;
}

bool zoe_validate_index(uint32_t index, uint32_t count, const char *what, zoe_error *error)
{
    return index < count || zoe_fail(error, ZOE_BAD_INPUT, "there is no %s %u (there are %u)", what,
                                     (unsigned)index, (unsigned)count);
}

static bool exists_or_none(uint32_t index, uint32_t count, const char *what, zoe_error *error)
{
    return index == ZOE_NONE || zoe_validate_index(index, count, what, error);
}

bool zoe_validate_indices(zoe_indices indices, uint32_t triangle_count, uint32_t vertex_count,
                          zoe_error *error)
{
    if (triangle_count && !indices.narrow && !indices.wide)
        return zoe_fail(error, ZOE_BAD_INPUT, "its triangles have no indices");
    for (uint32_t corner = 0; corner < 3 * triangle_count; corner++)
        if (!zoe_validate_index(zoe_index_at(indices, corner), vertex_count, "vertex", error))
            return zoe_fail_in(error, "triangle %u", (unsigned)corner / 3);
    return true;
}

static bool sane_seconds(float seconds, zoe_error *error)
{
    return fabsf(seconds) <= ZOE_MAX_CLIP_SECONDS ||
           zoe_fail(error, ZOE_BAD_INPUT, "a time is not a number within %u seconds",
                    (unsigned)ZOE_MAX_CLIP_SECONDS);
}

bool zoe_validate_times(const float *times, uint32_t count, zoe_error *error)
{
    if (count == 0)
        return zoe_fail(error, ZOE_BAD_INPUT, "it has no keys");
    for (uint32_t k = 0; k < count; k++) {
        if (!sane_seconds(times[k], error))
            return false;
        if (k && times[k] < times[k - 1])
            return zoe_fail(error, ZOE_BAD_INPUT, "time runs backwards at key %u", (unsigned)k);
    }
    return true;
}

bool zoe_validate_target(const zoe_model *model, zoe_path path, uint32_t target, zoe_error *error)
{
    return path == ZOE_PATH_WEIGHT
               ? zoe_validate_index(target, model->weight_count, "morph weight", error)
               : zoe_validate_index(target, model->node_count, "node", error);
}

bool zoe_validate_timeline(const zoe_model *model, float duration_seconds,
                           const zoe_frame_key *frame_keys, uint32_t frame_key_count,
                           zoe_error *error)
{
    if (duration_seconds < 0)
        return zoe_fail(error, ZOE_BAD_INPUT, "its duration is negative");
    if (zoe_model_traits(model)->plays_frames && frame_key_count == 0)
        return zoe_fail(error, ZOE_BAD_INPUT, "it has no frames");
    for (uint32_t i = 0; i < frame_key_count; i++) {
        if (!zoe_validate_index(frame_keys[i].frame, model->frame_count, "frame", error) ||
            !sane_seconds(frame_keys[i].seconds, error))
            return false;
        if (i && frame_keys[i].seconds < frame_keys[i - 1].seconds)
            return zoe_fail(error, ZOE_BAD_INPUT, "time runs backwards at frame %u", (unsigned)i);
    }
    return sane_seconds(duration_seconds, error);
}

static bool check_image(const zoe_model *model, uint32_t index, zoe_error *error)
{
    const zoe_image *image = &model->images[index];
    if (!image->width || !image->height || !(image->texels || (image->indices && image->palette)))
        return zoe_fail(error, ZOE_BAD_INPUT, "it has no texels");
    return zoe_validate_count(ZOE_MAX(image->width, image->height), ZOE_MAX_IMAGE_SIDE,
                              "texels along a side", error);
}

static bool check_material(const zoe_model *model, uint32_t index, zoe_error *error)
{
    const zoe_material *material = &model->materials[index];
    return exists_or_none(material->image, model->image_count, "image", error) &&
           zoe_validate_index(material->wrap_u, ZOE_WRAP_MIRROR + 1, "wrap mode", error) &&
           zoe_validate_index(material->wrap_v, ZOE_WRAP_MIRROR + 1, "wrap mode", error) &&
           zoe_validate_index(material->blend, ZOE_BLEND_COUNT, "blend mode", error);
}

static bool check_mesh(const zoe_model *model, uint32_t index, zoe_error *error)
{
    const zoe_mesh *mesh = &model->meshes[index];
    const uint32_t frames = zoe_has_vertex_frames(model->technique) ? model->frame_count : 1;
    const uint32_t targets = mesh->position_deltas.count;
    if (mesh->positions.count != frames || mesh->normals.count != frames)
        return zoe_fail(error, ZOE_BAD_INPUT, "it should have %u frames of positions and normals",
                        (unsigned)frames);
    if (mesh->normal_deltas.count && mesh->normal_deltas.count != targets)
        return zoe_fail(error, ZOE_BAD_INPUT, "only some of its morph targets have normals");
    if (targets && !zoe_model_traits(model)->has_morph_targets)
        return zoe_fail(error, ZOE_BAD_INPUT, "a %s model cannot have morph targets",
                        zoe_technique_name(model->technique));
    return zoe_validate_count(mesh->vertex_count, ZOE_MAX_VERTICES, "vertices", error) &&
           zoe_validate_count(mesh->triangle_count, ZOE_MAX_TRIANGLES, "triangles", error) &&
           zoe_validate_count(targets, ZOE_MAX_MORPH_WEIGHTS, "morph targets", error) &&
           zoe_validate_count(mesh->skin.joint_count, ZOE_MAX_NODES, "joints", error);
}

static bool check_node(const zoe_model *model, uint32_t index, zoe_error *error)
{
    const zoe_node *node = &model->nodes[index];
    return exists_or_none(node->parent, model->node_count, "parent node", error) &&
           zoe_validate_finite(&node->rest, sizeof node->rest, "its transform", error);
}

static bool check_weight(const zoe_model *model, uint32_t index, zoe_error *error)
{
    return zoe_validate_finite(&model->weights[index].rest, sizeof(float), "its default", error);
}

static bool check_skin(const zoe_model *model, uint32_t index, zoe_error *error)
{
    const zoe_skin *skin = &model->skins[index];
    if (!zoe_validate_count(skin->joint_count, ZOE_MAX_NODES, "joints", error))
        return false;
    for (uint32_t j = 0; j < skin->joint_count; j++)
        if (!zoe_validate_index(skin->nodes[j], model->node_count, "node", error))
            return false;
    return zoe_validate_finite(skin->joint_from_mesh, skin->joint_count * sizeof(zoe_affine),
                               "its inverse bind matrices", error);
}

static bool check_part(const zoe_model *model, uint32_t index, zoe_error *error)
{
    const zoe_part *part = &model->parts[index];
    if (!zoe_validate_index(part->mesh, model->mesh_count, "mesh", error) ||
        !exists_or_none(part->node, model->node_count, "node", error) ||
        !exists_or_none(part->skin, model->skin_count, "skin", error))
        return false;
    const zoe_mesh *mesh = &model->meshes[part->mesh];
    const uint32_t targets = mesh->position_deltas.count;
    if (targets && (uint64_t)part->first_weight + targets > model->weight_count)
        return zoe_fail(error, ZOE_BAD_INPUT, "it has more morph targets than weights");
    if (!zoe_model_traits(model)->has_mesh ||
        (part->skin != ZOE_NONE && !zoe_model_traits(model)->has_skins))
        return zoe_fail(error, ZOE_BAD_INPUT, "a %s model cannot have such a part",
                        zoe_technique_name(model->technique));
    return part->skin == ZOE_NONE || mesh->skin.joint_count == 0 ||
           zoe_validate_index(mesh->skin.joint_count - 1, model->skins[part->skin].joint_count,
                              "joint", error);
}

static bool check_cell(const zoe_model *model, uint32_t index, zoe_error *error)
{
    const zoe_cell *cell = &model->atlas.cells[index];
    if (cell->mirrored > 1)
        return zoe_fail(error, ZOE_BAD_INPUT, "it is neither mirrored nor plain");
    if (cell->width == 0)
        return true;
    if (!zoe_validate_index(cell->image, model->image_count, "image", error))
        return false;
    const zoe_image *image = &model->images[cell->image];
    return ((uint32_t)cell->x + cell->width <= image->width &&
            (uint32_t)cell->y + cell->height <= image->height) ||
           zoe_fail(error, ZOE_BAD_INPUT, "it lies outside its image");
}

static bool check_flipbook(const zoe_model *model, zoe_error *error)
{
    const zoe_atlas *atlas = &model->atlas;
    if (zoe_model_traits(model)->plays_frames && model->frame_count == 0)
        return zoe_fail(error, ZOE_BAD_INPUT, "the model has no frames");
    if (zoe_model_traits(model)->has_mesh)
        return true;
    if (!atlas->direction_count || !atlas->cells || !(atlas->texel_size > 0))
        return zoe_fail(error, ZOE_BAD_INPUT, "the sprite atlas has no directions or no size");
    return zoe_validate_count(atlas->direction_count, ZOE_MAX_DIRECTIONS, "directions", error) &&
           zoe_validate_finite(&atlas->anchor, sizeof atlas->anchor, "the pivot", error) &&
           zoe_validate_finite(&atlas->texel_size, sizeof(float), "the texel size", error);
}

/* Instancing lets a small file ask for a great deal of work, so the sums are limited too. */
static bool check_totals(const zoe_model *model, zoe_error *error)
{
    uint64_t vertices = 0, triangles = 0, stored = 0, blended = 0, joints = 0, bound = 0;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const zoe_mesh *mesh = &model->meshes[i];
        stored += (uint64_t)zoe_padded(mesh->vertex_count) *
                  (mesh->positions.count + mesh->position_deltas.count);
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        const zoe_mesh *mesh = &model->meshes[model->parts[i].mesh];
        vertices += mesh->vertex_count;
        triangles += mesh->triangle_count;
        blended += (uint64_t)(mesh->vertex_count + 1) * mesh->position_deltas.count;
        bound += mesh->skin.joint_count;
    }
    for (uint32_t i = 0; i < model->skin_count; i++)
        joints += model->skins[i].joint_count;
    return zoe_validate_count(vertices, ZOE_MAX_VERTICES, "vertices", error) &&
           zoe_validate_count(triangles, ZOE_MAX_TRIANGLES, "triangles", error) &&
           zoe_validate_count(ZOE_MAX(stored, blended), ZOE_MAX_SHAPE_VERTICES,
                              "vertices in frames and morph targets", error) &&
           zoe_validate_count(ZOE_MAX(joints, bound), ZOE_MAX_PALETTE, "joints in skins", error);
}

bool zoe_validate_outline(const zoe_model *model, zoe_error *error)
{
    if (!zoe_validate_index(model->technique, ZOE_TECHNIQUE_COUNT, "technique", error) ||
        !zoe_validate_count(model->frame_count, ZOE_MAX_FRAMES, "frames", error) ||
        !zoe_validate_count(model->clip_count, ZOE_MAX_CLIPS, "clips", error) ||
        !check_flipbook(model, error))
        return false;
    const uint32_t cells =
        !zoe_model_traits(model)->has_mesh ? model->frame_count * model->atlas.direction_count : 0;
    /* Each kind comes after those that it refers to. */
    const struct {
        const char *one, *many;
        uint32_t count, limit;
        bool (*check)(const zoe_model *, uint32_t, zoe_error *);
    } kinds[] = {
        {"image", "images", model->image_count, ZOE_MAX_PARTS, check_image},
        {"material", "materials", model->material_count, ZOE_MAX_PARTS, check_material},
        {"mesh", "meshes", model->mesh_count, ZOE_MAX_PARTS, check_mesh},
        {"node", "nodes", model->node_count, ZOE_MAX_NODES, check_node},
        {"morph weight", "morph weights", model->weight_count, ZOE_MAX_MORPH_WEIGHTS, check_weight},
        {"skin", "skins", model->skin_count, ZOE_MAX_PARTS, check_skin},
        {"part", "parts", model->part_count, ZOE_MAX_PARTS, check_part},
        {"sprite cell", "sprite cells", cells, UINT32_MAX, check_cell},
    };
    for (size_t k = 0; k < ZOE_COUNT(kinds); k++) {
        if (!zoe_validate_count(kinds[k].count, kinds[k].limit, kinds[k].many, error))
            return false;
        for (uint32_t i = 0; i < kinds[k].count; i++)
            if (!kinds[k].check(model, i, error))
                return zoe_fail_in(error, "%s %u", kinds[k].one, (unsigned)i);
    }
    return check_totals(model, error);
}

/* The validator's checks, made on a draft before anything walks it. */
#include "asset/build/build.h"
#include "asset/validate.h"

static bool check_shapes(const zoe_draft_shapes *shapes, uint32_t vertex_count, const char *what,
                         zoe_error *error)
{
    const size_t bytes = (size_t)shapes->count * vertex_count * sizeof(zoe_vec3);
    if (bytes && !shapes->vectors)
        return zoe_fail(error, ZOE_BAD_INPUT, "its %s are missing", what);
    if (shapes->bits % 8 || shapes->bits == 24 || shapes->bits > 32)
        return zoe_fail(error, ZOE_BAD_USAGE, "%s must have 8, 16 or 32 bits", what);
    return zoe_validate_finite(shapes->vectors, bytes, what, error);
}

static bool check_mesh(const zoe_draft *draft, const zoe_draft_mesh *mesh, zoe_error *error)
{
    const uint32_t count = mesh->vertex_count;
    return (mesh->material == ZOE_NONE ||
            zoe_validate_index(mesh->material, draft->material_count, "material", error)) &&
           zoe_validate_indices((zoe_indices){.wide = mesh->indices}, mesh->triangle_count, count,
                                error) &&
           check_shapes(&mesh->positions, count, "positions", error) &&
           check_shapes(&mesh->normals, count, "normals", error) &&
           check_shapes(&mesh->position_deltas, count, "morph targets", error) &&
           check_shapes(&mesh->normal_deltas, count, "morph normals", error) &&
           zoe_validate_finite(mesh->uvs, mesh->uvs ? count * sizeof *mesh->uvs : 0,
                               "texture coordinates", error) &&
           zoe_validate_count(mesh->influence_count, ZOE_MAX_INFLUENCES, "joints on a vertex",
                              error) &&
           zoe_validate_finite(mesh->weights, sizeof(float) * count * mesh->influence_count,
                               "skin weights", error);
}

static bool check_channel(const zoe_model *outline, const zoe_channel *channel, uint64_t *values,
                          zoe_error *error)
{
    const uint64_t count =
        (uint64_t)channel->key_count * zoe_key_size(channel->path, channel->interpolation);
    *values += count;
    return zoe_validate_count(*values, ZOE_MAX_KEY_VALUES, "numbers in keys", error) &&
           zoe_validate_target(outline, channel->path, channel->target, error) &&
           zoe_validate_times(channel->times, channel->key_count, error) &&
           zoe_validate_finite(channel->values, (size_t)count * sizeof(float), "its keys", error);
}

static bool check_clips(const zoe_draft *draft, const zoe_model *outline, zoe_error *error)
{
    uint64_t values = 0;
    for (uint32_t i = 0; i < draft->clip_count; i++) {
        const zoe_draft_clip *clip = &draft->clips[i];
        for (uint32_t c = 0; c < clip->channel_count; c++)
            if (!check_channel(outline, &clip->channels[c], &values, error))
                return zoe_fail_in(error, "clip %u, channel %u", (unsigned)i, (unsigned)c);
        if (!zoe_validate_timeline(outline, clip->duration_seconds, clip->frame_keys,
                                   clip->frame_key_count, error))
            return zoe_fail_in(error, "clip %u", (unsigned)i);
    }
    return true;
}

/* The counts that the built mesh will have, at most. */
static zoe_mesh summarize(const zoe_draft_mesh *mesh)
{
    return (zoe_mesh){.vertex_count = mesh->vertex_count,
                      .triangle_count = mesh->triangle_count,
                      .positions.count = mesh->positions.count,
                      .normals.count =
                          mesh->normals.count ? mesh->normals.count : mesh->positions.count,
                      .position_deltas.count = mesh->position_deltas.count,
                      .normal_deltas.count = mesh->normal_deltas.count,
                      .skin.joint_count = zoe_draft_mesh_joint_count(mesh)};
}

static bool check(const zoe_draft *draft, zoe_arena *scratch, zoe_error *error)
{
    zoe_mesh *meshes = ZOE_NEW(scratch, zoe_mesh, draft->mesh_count);
    if (!meshes)
        return zoe_fail_memory(error);
    zoe_model outline = zoe_draft_outline(draft);
    for (uint32_t i = 0; i < draft->mesh_count; i++)
        meshes[i] = summarize(&draft->meshes[i]);
    outline.meshes = meshes;
    outline.mesh_count = draft->mesh_count;
    outline.clip_count = draft->clip_count;
    if (!zoe_validate_outline(&outline, error) || !zoe_draft_rank_nodes(draft, scratch, error))
        return false;
    for (uint32_t i = 0; i < draft->mesh_count; i++)
        if (!check_mesh(draft, &draft->meshes[i], error))
            return zoe_fail_in(error, "mesh %u", (unsigned)i);
    return check_clips(draft, &outline, error);
}

bool zoe_draft_check(const zoe_draft *draft, zoe_error *error)
{
    zoe_arena scratch = zoe_arena_create(&draft->arena.allocator);
    const bool ok = check(draft, &scratch, error);
    zoe_arena_destroy(&scratch);
    return ok;
}

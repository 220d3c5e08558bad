#include "scene/actor.h"

bool zoe_actor_create_with(zoe_actor *actor, const zoe_model *model, const zoe_backend *backend,
                           zoe_arena *arena)
{
    *actor = (zoe_actor){.model = model,
                         .backend = backend,
                         .state = zoe_arena_zeroed(arena, backend->state_size(model), 1),
                         .world_from_model = ZOE_AFFINE_IDENTITY,
                         .tint = ZOE_WHITE};
    if (actor->state)
        zoe_actor_pose(actor, &(zoe_mix){0}, zoe_simd_best());
    return actor->state != NULL;
}

bool zoe_actor_create(zoe_actor *actor, const zoe_model *model, zoe_arena *arena)
{
    return zoe_actor_create_with(actor, model, zoe_backend_for(model->technique), arena);
}

void zoe_actor_pose(zoe_actor *actor, const zoe_mix *mix, zoe_simd simd)
{
    actor->bounds = actor->backend->pose(actor->model, mix, simd, actor->state);
    zoe_layer *heaviest = actor->heaviest;
    heaviest[0] = heaviest[1] = (zoe_layer){.clip = ZOE_REST};
    for (uint32_t i = 0; i < mix->layer_count; i++) {
        const zoe_layer *layer = &mix->layers[i];
        if (!zoe_layer_is_averaged(layer) || layer->weight < heaviest[1].weight)
            continue;
        heaviest[1] = layer->weight < heaviest[0].weight ? *layer : heaviest[0];
        heaviest[0] = layer->weight < heaviest[0].weight ? heaviest[0] : *layer;
    }
}

void zoe_actor_pose_clip(zoe_actor *actor, uint32_t clip, float seconds, zoe_simd simd)
{
    const zoe_layer layer = {.clip = clip, .seconds = seconds, .weight = 1};
    zoe_actor_pose(actor, &(zoe_mix){.layer_count = 1, .layers = &layer}, simd);
}

zoe_view zoe_actor_view(const zoe_actor *actor, const zoe_camera *camera, zoe_simd simd)
{
    const zoe_vec3 eye = zoe_camera_eye_for(camera, actor->world_from_model.origin);
    return (zoe_view){simd, zoe_affine_point(zoe_affine_inverse(actor->world_from_model), eye),
                      actor->facing};
}

zoe_affine zoe_actor_locator(const zoe_actor *actor, uint32_t node)
{
    return zoe_affine_mul(actor->world_from_model,
                          actor->backend->locator(actor->model, actor->state, node));
}

/* Fills each of `positions`, `normals` and `bounds` that is not NULL. */
static bool read_vertices(const zoe_actor *actor, zoe_simd simd, zoe_arena *scratch,
                          zoe_vec3 *positions, zoe_vec3 *normals, zoe_box *bounds)
{
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    zoe_geometry geometry = {0};
    const bool ok = actor->backend->emit(actor->model, actor->state, &(zoe_view){.simd = simd},
                                         scratch, &geometry);
    for (uint32_t b = 0; ok && b < geometry.batch_count; b++) {
        const zoe_triangles *in = &geometry.batches[b].triangles;
        const zoe_affine world_from_mesh =
            zoe_affine_mul(actor->world_from_model, geometry.batches[b].model_from_mesh);
        const zoe_affine for_normals = zoe_affine_for_normals(world_from_mesh);
        for (uint32_t v = 0; v < in->vertex_count; v++) {
            const zoe_vec3 p = zoe_affine_point(world_from_mesh,
                                                zoe_planes_at(in->positions, in->vertex_count, v));
            if (positions)
                *positions++ = p;
            if (normals)
                *normals++ = zoe_vec3_normalize(zoe_affine_vector(
                    for_normals, zoe_planes_at(in->normals, in->vertex_count, v)));
            if (bounds)
                *bounds = zoe_box_include(*bounds, p);
        }
    }
    zoe_arena_rewind(scratch, mark);
    return ok;
}

bool zoe_actor_vertices(const zoe_actor *actor, zoe_simd simd, zoe_arena *scratch,
                        zoe_vec3 *positions, zoe_vec3 *normals)
{
    return !zoe_model_traits(actor->model)->has_mesh ||
           read_vertices(actor, simd, scratch, positions, normals, NULL);
}

zoe_box zoe_actor_tight_bounds(const zoe_actor *actor, zoe_simd simd, zoe_arena *scratch)
{
    if (!zoe_model_traits(actor->model)->has_mesh)
        return zoe_box_transform(actor->world_from_model, actor->bounds);
    zoe_box bounds = ZOE_BOX_EMPTY;
    read_vertices(actor, simd, scratch, NULL, NULL, &bounds);
    return bounds;
}

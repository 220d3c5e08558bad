/* Edits to a draft's parts that several bakers make. */
#include "bake/mesh/parts.h"
#include "bake/mesh/nodes.h"

bool zoe_rest_pose_of(zoe_baker *baker, zoe_rest_pose *rest)
{
    const zoe_draft *draft = &baker->draft;
    zoe_arena *arena = &baker->task.arena;
    zoe_affine *model_from_node = ZOE_TAKE(arena, zoe_affine, draft->node_count);
    *rest = (zoe_rest_pose){model_from_node, ZOE_TAKE(arena, zoe_affine *, draft->skin_count)};
    if (!model_from_node || !rest->palettes)
        return zoe_baker_fail_memory(baker);
    for (uint32_t n = 0; n < draft->node_count; n++) {
        const zoe_node *node = &draft->nodes[n];
        model_from_node[n] = zoe_affine_from_transform(node->rest);
        if (node->parent != ZOE_NONE)
            model_from_node[n] = zoe_affine_mul(model_from_node[node->parent], model_from_node[n]);
    }
    for (uint32_t s = 0; s < draft->skin_count; s++) {
        const zoe_skin *skin = &draft->skins[s];
        zoe_affine *palette = rest->palettes[s] = ZOE_TAKE(arena, zoe_affine, skin->joint_count);
        if (!palette)
            return zoe_baker_fail_memory(baker);
        for (uint32_t j = 0; j < skin->joint_count; j++)
            palette[j] = zoe_affine_mul(model_from_node[skin->nodes[j]], skin->joint_from_mesh[j]);
    }
    return true;
}

zoe_affine zoe_rest_model_from_mesh(const zoe_rest_pose *rest, const zoe_draft *draft,
                                    uint32_t part, uint32_t vertex)
{
    const zoe_part *place = &draft->parts[part];
    if (place->skin == ZOE_NONE)
        return place->node == ZOE_NONE ? ZOE_AFFINE_IDENTITY : rest->model_from_node[place->node];
    const zoe_draft_mesh *mesh = &draft->meshes[part];
    zoe_affine sum = {0};
    for (uint32_t i = 0; i < mesh->influence_count; i++) {
        const size_t at = (size_t)vertex * mesh->influence_count + i;
        const zoe_affine m = rest->palettes[place->skin][mesh->joints[at]];
        const float w = mesh->weights[at];
        sum = (zoe_affine){zoe_vec3_add_scaled(sum.x, m.x, w), zoe_vec3_add_scaled(sum.y, m.y, w),
                           zoe_vec3_add_scaled(sum.z, m.z, w),
                           zoe_vec3_add_scaled(sum.origin, m.origin, w)};
    }
    return sum;
}

/* Gives the shapes vectors of their own, to be edited. */
static bool own_shapes(zoe_draft_shapes *shapes, uint32_t count, uint32_t vertex_count,
                       zoe_arena *arena)
{
    if (count == 0)
        return true;
    zoe_vec3 *vectors = ZOE_COPY(arena, shapes->vectors, (size_t)count * vertex_count);
    *shapes = (zoe_draft_shapes){.count = count, .vectors = vectors};
    return vectors != NULL;
}

static void transform_deltas(zoe_draft_shapes *deltas, uint32_t vertex_count, uint32_t vertex,
                             zoe_affine m, float scale)
{
    for (uint32_t t = 0; t < deltas->count; t++) {
        zoe_vec3 *delta = &deltas->vectors[(size_t)t * vertex_count + vertex];
        *delta = zoe_vec3_scale(zoe_affine_vector(m, *delta), scale);
    }
}

void zoe_turn_triangles_over(zoe_draft_mesh *mesh)
{
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        uint32_t *corners = &mesh->indices[(size_t)t * 3];
        const uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
}

bool zoe_flatten_part(zoe_baker *baker, const zoe_rest_pose *rest, uint32_t part)
{
    zoe_draft *draft = &baker->draft;
    zoe_draft_mesh *mesh = &draft->meshes[part];
    const uint32_t count = mesh->vertex_count;
    if (!own_shapes(&mesh->positions, 1, count, &draft->arena) ||
        !own_shapes(&mesh->normals, 1, count, &draft->arena) ||
        !own_shapes(&mesh->position_deltas, mesh->position_deltas.count, count, &draft->arena) ||
        !own_shapes(&mesh->normal_deltas, mesh->normal_deltas.count, count, &draft->arena))
        return zoe_baker_fail_memory(baker);

    uint32_t mirrored = 0;
    for (uint32_t v = 0; v < count; v++) {
        const zoe_affine m = zoe_rest_model_from_mesh(rest, draft, part, v);
        const zoe_affine for_normals = zoe_affine_for_normals(m);
        const zoe_vec3 normal = zoe_affine_vector(for_normals, mesh->normals.vectors[v]);
        const float length = zoe_vec3_length(normal), to_unit = length > 0 ? 1 / length : 0;
        mesh->positions.vectors[v] = zoe_affine_point(m, mesh->positions.vectors[v]);
        mesh->normals.vectors[v] = zoe_vec3_scale(normal, to_unit);
        transform_deltas(&mesh->position_deltas, count, v, m, 1);
        transform_deltas(&mesh->normal_deltas, count, v, for_normals, to_unit);
        mirrored += zoe_affine_determinant(m) < 0;
    }
    if (mirrored > count / 2)
        zoe_turn_triangles_over(mesh);
    mesh->influence_count = 0;
    draft->parts[part].node = draft->parts[part].skin = ZOE_NONE;
    return true;
}

bool zoe_flatten(zoe_baker *baker)
{
    zoe_draft *draft = &baker->draft;
    zoe_rest_pose rest;
    if (!zoe_rest_pose_of(baker, &rest))
        return false;
    for (uint32_t p = 0; p < draft->part_count; p++)
        if (!zoe_flatten_part(baker, &rest, p))
            return false;
    for (uint32_t c = 0; c < draft->clip_count; c++)
        draft->clips[c].frame_key_count = 0;
    draft->skin_count = draft->frame_count = 0;
    draft->stepped = false;
    return true;
}

static bool freeze(zoe_draft_shapes *base, zoe_draft_shapes *deltas, uint32_t vertex_count,
                   const zoe_morph_weight *weights, zoe_arena *arena)
{
    if (!own_shapes(base, 1, vertex_count, arena))
        return false;
    for (uint32_t t = 0; t < deltas->count; t++)
        for (uint32_t v = 0; v < vertex_count; v++)
            base->vectors[v] = zoe_vec3_add_scaled(
                base->vectors[v], deltas->vectors[(size_t)t * vertex_count + v], weights[t].rest);
    *deltas = (zoe_draft_shapes){0};
    return true;
}

bool zoe_freeze_weights(zoe_baker *baker)
{
    zoe_draft *draft = &baker->draft;
    for (uint32_t p = 0; p < draft->part_count; p++) {
        zoe_draft_mesh *mesh = &draft->meshes[p];
        if (mesh->position_deltas.count == 0)
            continue;
        const zoe_morph_weight *weights = &draft->weights[draft->parts[p].first_weight];
        const uint32_t count = mesh->vertex_count;
        if (!freeze(&mesh->positions, &mesh->position_deltas, count, weights, &draft->arena) ||
            !freeze(&mesh->normals, &mesh->normal_deltas, count, weights, &draft->arena))
            return zoe_baker_fail_memory(baker);
        draft->parts[p].first_weight = 0;
    }
    draft->weight_count = 0;
    zoe_drop_channels(draft, 1 << ZOE_PATH_WEIGHT);
    return true;
}

/* ---- Vertices ---- */

uint32_t *zoe_all_none(zoe_arena *arena, uint32_t count)
{
    uint32_t *numbers = ZOE_TAKE(arena, uint32_t, count);
    for (uint32_t i = 0; numbers && i < count; i++)
        numbers[i] = ZOE_NONE;
    return numbers;
}

bool zoe_compact_mesh(zoe_draft_mesh *mesh, uint32_t *map, zoe_arena *arena)
{
    const uint32_t corners = mesh->triangle_count * 3;
    uint32_t *picks = ZOE_TAKE(arena, uint32_t, ZOE_MIN(corners, mesh->vertex_count));
    if (!picks)
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < corners; i++) {
        const uint32_t vertex = mesh->indices[i];
        if (map[vertex] == ZOE_NONE) {
            map[vertex] = count;
            picks[count++] = vertex;
        }
        mesh->indices[i] = map[vertex];
    }
    for (uint32_t i = 0; i < count; i++)
        map[picks[i]] = ZOE_NONE;
    return zoe_draft_mesh_pick_vertices(mesh, picks, count, arena);
}

uint32_t zoe_draft_vertex_count(const zoe_draft *draft)
{
    uint32_t count = 0;
    for (uint32_t m = 0; m < draft->mesh_count; m++)
        count += draft->meshes[m].vertex_count;
    return count;
}

bool zoe_check_shape_count(const zoe_baker *baker, uint64_t shape_vertices, const char *remedy)
{
    if (shape_vertices <= ZOE_MAX_SHAPE_VERTICES)
        return true;
    return zoe_fail(baker->task.error, ZOE_PAST_LIMIT,
                    "that stores %llu vertices, and the limit is %u: %s",
                    (unsigned long long)shape_vertices, ZOE_MAX_SHAPE_VERTICES, remedy);
}

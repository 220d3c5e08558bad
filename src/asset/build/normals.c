/* Normals for meshes that have none: the sum of the faces around each vertex, weighted by area. */
#include "asset/build/order.h"
#include "asset/draft.h"
#include "core/hash.h"

#include <string.h>

/* `leaders` gives for each vertex the first of those that share its normal. */
static void sum_faces(const zoe_draft_mesh *mesh, const uint32_t *leaders,
                      const zoe_vec3 *positions, zoe_vec3 *normals)
{
    memset(normals, 0, mesh->vertex_count * sizeof *normals);
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *corners = &mesh->indices[3 * t];
        const zoe_vec3 face =
            zoe_vec3_cross(zoe_vec3_sub(positions[corners[1]], positions[corners[0]]),
                           zoe_vec3_sub(positions[corners[2]], positions[corners[0]]));
        for (int c = 0; c < 3; c++)
            normals[leaders[corners[c]]] = zoe_vec3_add(normals[leaders[corners[c]]], face);
    }
    /* Backwards, so that a leader's sum is read by all its followers before it is replaced. */
    for (uint32_t v = mesh->vertex_count; v-- > 0;) {
        const zoe_vec3 unit = zoe_vec3_normalize(normals[leaders[v]]);
        normals[v] = zoe_vec3_dot(unit, unit) > 0.5f ? unit : (zoe_vec3){0, 1, 0};
    }
}

static bool make_normals(zoe_draft_mesh *mesh, const uint32_t *leaders, zoe_arena *arena)
{
    const size_t count = mesh->vertex_count;
    const uint32_t frames = mesh->positions.count, targets = mesh->position_deltas.count;
    zoe_vec3 *normals = ZOE_NEW(arena, zoe_vec3, count * frames);
    zoe_vec3 *deltas = ZOE_NEW(arena, zoe_vec3, count * targets);
    zoe_vec3 *morphed = ZOE_NEW(arena, zoe_vec3, targets ? count : 0);
    if (!normals || !deltas || !morphed)
        return false;
    for (uint32_t f = 0; f < frames; f++)
        sum_faces(mesh, leaders, mesh->positions.vectors + f * count, normals + f * count);
    for (uint32_t t = 0; t < targets; t++) {
        zoe_vec3 *delta = deltas + t * count;
        for (size_t v = 0; v < count; v++)
            morphed[v] = zoe_vec3_add(mesh->positions.vectors[v],
                                      mesh->position_deltas.vectors[t * count + v]);
        sum_faces(mesh, leaders, morphed, delta);
        for (size_t v = 0; v < count; v++)
            delta[v] = zoe_vec3_sub(delta[v], normals[v]);
    }
    mesh->normals = (zoe_draft_shapes){frames, mesh->normals.bits, normals, NULL};
    mesh->normal_deltas = (zoe_draft_shapes){targets, mesh->normal_deltas.bits, deltas, NULL};
    return true;
}

bool zoe_draft_mesh_flat_normals(zoe_draft_mesh *mesh, zoe_arena *arena)
{
    const uint32_t corners = 3 * mesh->triangle_count;
    uint32_t *own = ZOE_TAKE(arena, uint32_t, corners);
    if (!own || !zoe_draft_mesh_pick_vertices(mesh, mesh->indices, corners, arena))
        return false;
    for (uint32_t i = 0; i < corners; i++)
        own[i] = i;
    mesh->indices = own;
    return make_normals(mesh, own, arena);
}

/* Over every frame, so that lips which touch in only one keep their own normals. */
static uint64_t hash_of_path(const zoe_draft_mesh *mesh, uint32_t vertex)
{
    uint64_t hash = 0;
    for (size_t f = 0; f < mesh->positions.count; f++) {
        /* Adding zero turns -0 into 0. */
        const zoe_vec3 p =
            zoe_vec3_add(mesh->positions.vectors[f * mesh->vertex_count + vertex], (zoe_vec3){0});
        hash = zoe_hash_words(hash, &p, sizeof p);
    }
    return hash;
}

bool zoe_draft_mesh_smooth_normals(zoe_draft_mesh *mesh, zoe_arena *arena)
{
    uint64_t *keys = ZOE_TAKE(arena, uint64_t, mesh->vertex_count);
    if (!keys)
        return false;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        keys[v] = hash_of_path(mesh, v);
    const uint32_t *leaders = zoe_first_with_key(keys, mesh->vertex_count, arena);
    return leaders && make_normals(mesh, leaders, arena);
}

/* Parts that are placed and drawn alike become one. A model that was made of many pieces, or cut
 * into them, then pays for one batch and one set of padded planes. */
#include "bake/mesh/merge.h"
#include "asset/build/order.h"
#include "core/hash.h"

#include <string.h>

static uint64_t merge_key(const zoe_draft *draft, uint32_t p)
{
    const zoe_draft_mesh *mesh = &draft->meshes[p];
    const zoe_part *part = &draft->parts[p];
    /* Translucent parts are sorted by depth when they are drawn, so each stays alone. */
    const bool translucent =
        mesh->material != ZOE_NONE && draft->materials[mesh->material].blend > ZOE_BLEND_MASK;
    const uint32_t traits[] = {mesh->material,
                               translucent ? p : ZOE_NONE,
                               part->skin,
                               part->skin == ZOE_NONE ? part->node : ZOE_NONE,
                               mesh->position_deltas.count ? part->first_weight : ZOE_NONE,
                               mesh->position_deltas.count,
                               mesh->normal_deltas.count,
                               mesh->uvs != NULL,
                               mesh->colors != NULL};
    return zoe_hash_words(0, traits, sizeof traits);
}

static void make_room(zoe_draft_shapes *shapes, uint32_t vertex_count, zoe_arena *arena)
{
    shapes->vectors = ZOE_TAKE(arena, zoe_vec3, (size_t)shapes->count * vertex_count);
    shapes->boxes = NULL;
}

static void place_shapes(zoe_draft_shapes *to, uint32_t to_count, uint32_t first,
                         const zoe_draft_shapes *from, uint32_t from_count)
{
    for (uint32_t s = 0; s < to->count; s++)
        memcpy(to->vectors + (size_t)s * to_count + first, from->vectors + (size_t)s * from_count,
               from_count * sizeof(zoe_vec3));
}

static void place_mesh(zoe_draft_mesh *to, const zoe_draft_mesh *from, uint32_t first_vertex,
                       uint32_t first_triangle)
{
    const uint32_t all = to->vertex_count, count = from->vertex_count;
    for (size_t i = 0; i < (size_t)from->triangle_count * 3; i++)
        to->indices[(size_t)first_triangle * 3 + i] = first_vertex + from->indices[i];
    place_shapes(&to->positions, all, first_vertex, &from->positions, count);
    place_shapes(&to->normals, all, first_vertex, &from->normals, count);
    place_shapes(&to->position_deltas, all, first_vertex, &from->position_deltas, count);
    place_shapes(&to->normal_deltas, all, first_vertex, &from->normal_deltas, count);
    for (uint32_t v = 0; v < count; v++) {
        const size_t at = first_vertex + v;
        to->origins[at] = from->origins[v];
        if (to->uvs && from->uvs)
            to->uvs[at] = from->uvs[v];
        if (to->colors && from->colors)
            to->colors[at] = from->colors[v];
        for (uint32_t i = 0; i < from->influence_count; i++) {
            const size_t slot = (size_t)v * from->influence_count + i;
            to->joints[at * to->influence_count + i] = from->joints[slot];
            to->weights[at * to->influence_count + i] = from->weights[slot];
        }
    }
}

static bool join(zoe_draft_mesh *joined, const zoe_draft_mesh *meshes, const uint32_t *members,
                 uint32_t member_count, zoe_arena *arena)
{
    *joined = meshes[members[0]];
    if (member_count == 1)
        return true;
    for (uint32_t m = 1; m < member_count; m++) {
        const zoe_draft_mesh *mesh = &meshes[members[m]];
        joined->vertex_count += mesh->vertex_count;
        joined->triangle_count += mesh->triangle_count;
        joined->influence_count = ZOE_MAX(joined->influence_count, mesh->influence_count);
    }
    const uint32_t count = joined->vertex_count;
    make_room(&joined->positions, count, arena);
    make_room(&joined->normals, count, arena);
    make_room(&joined->position_deltas, count, arena);
    make_room(&joined->normal_deltas, count, arena);
    joined->indices = ZOE_TAKE(arena, uint32_t, (size_t)joined->triangle_count * 3);
    joined->origins = ZOE_TAKE(arena, uint32_t, count);
    joined->uvs = joined->uvs ? ZOE_TAKE(arena, zoe_vec2, count) : NULL;
    joined->colors = joined->colors ? ZOE_TAKE(arena, zoe_color, count) : NULL;
    joined->joints = ZOE_NEW(arena, uint16_t, (size_t)count * joined->influence_count);
    joined->weights = ZOE_NEW(arena, float, (size_t)count * joined->influence_count);
    if (arena->failed)
        return false;
    for (uint32_t m = 0, vertex = 0, triangle = 0; m < member_count; m++) {
        const zoe_draft_mesh *mesh = &meshes[members[m]];
        place_mesh(joined, mesh, vertex, triangle);
        vertex += mesh->vertex_count;
        triangle += mesh->triangle_count;
    }
    return true;
}

bool zoe_merge_parts(zoe_baker *baker)
{
    zoe_draft *draft = &baker->draft;
    const uint32_t count = draft->part_count;
    uint64_t *keys = ZOE_TAKE(&baker->task.arena, uint64_t, count);
    zoe_draft_mesh *meshes = ZOE_TAKE(&draft->arena, zoe_draft_mesh, count);
    zoe_part *parts = ZOE_TAKE(&draft->arena, zoe_part, count);
    if (!keys || !meshes || !parts)
        return zoe_baker_fail_memory(baker);
    for (uint32_t p = 0; p < count; p++)
        keys[p] = merge_key(draft, p);
    /* Each group is drawn where its first part was. */
    const uint32_t *firsts = zoe_first_with_key(keys, count, &baker->task.arena);
    for (uint32_t p = 0; firsts && p < count; p++)
        keys[p] = firsts[p];
    const uint32_t *order = zoe_order_by_key(keys, count, &baker->task.arena);
    if (!firsts || !order)
        return zoe_baker_fail_memory(baker);

    uint32_t merged = 0;
    for (uint32_t from = 0, to; from < count; from = to, merged++) {
        /* Past 16 bits of vertices, the indices would double in size. */
        uint32_t vertices = draft->meshes[order[from]].vertex_count;
        for (to = from + 1; to < count && keys[order[to]] == keys[order[from]]; to++) {
            vertices += draft->meshes[order[to]].vertex_count;
            if (vertices > UINT16_MAX)
                break;
        }
        if (!join(&meshes[merged], draft->meshes, order + from, to - from, &draft->arena))
            return zoe_baker_fail_memory(baker);
        parts[merged] = draft->parts[order[from]];
        parts[merged].mesh = merged;
    }
    draft->meshes = meshes;
    draft->parts = parts;
    draft->mesh_count = draft->part_count = merged;
    return true;
}

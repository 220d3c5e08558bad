/* What is done to a draft both before building and during it. */
#include "asset/build/build.h"

#include <string.h>

zoe_draft zoe_draft_create(const zoe_allocator *allocator)
{
    return (zoe_draft){.arena = zoe_arena_create(allocator), .technique = ZOE_SKINNED};
}

void zoe_draft_destroy(zoe_draft *draft)
{
    zoe_arena_destroy(&draft->arena);
    *draft = zoe_draft_create(&draft->arena.allocator);
}

zoe_model zoe_draft_outline(const zoe_draft *draft)
{
    return (zoe_model){.technique = draft->technique,
                       .image_count = draft->image_count,
                       .material_count = draft->material_count,
                       .part_count = draft->part_count,
                       .node_count = draft->node_count,
                       .skin_count = draft->skin_count,
                       .weight_count = draft->weight_count,
                       .frame_count = draft->frame_count,
                       .stepped = draft->stepped,
                       .images = draft->images,
                       .materials = draft->materials,
                       .parts = draft->parts,
                       .nodes = draft->nodes,
                       .skins = draft->skins,
                       .weights = draft->weights,
                       .atlas = draft->atlas};
}

uint32_t *zoe_draft_rank_nodes(const zoe_draft *draft, zoe_arena *scratch, zoe_error *error)
{
    const uint32_t count = draft->node_count;
    uint32_t *ranks = ZOE_TAKE(scratch, uint32_t, count);
    uint32_t *waiting = ZOE_TAKE(scratch, uint32_t, count);
    if (!ranks || !waiting) {
        (void)zoe_fail_memory(error);
        return NULL;
    }
    memset(ranks, 0xff, count * sizeof *ranks);
    for (uint32_t i = 0, ranked = 0; i < count; i++) {
        /* Climb to a ranked ancestor, then rank on the way back down. */
        uint32_t depth = 0;
        for (uint32_t n = i; n != ZOE_NONE && ranks[n] == ZOE_NONE; n = draft->nodes[n].parent) {
            if (depth == count) {
                zoe_error_set(error, ZOE_BAD_INPUT, "node %u is its own ancestor", (unsigned)n);
                return NULL;
            }
            waiting[depth++] = n;
        }
        while (depth)
            ranks[waiting[--depth]] = ranked++;
    }
    return ranks;
}

uint32_t zoe_draft_mesh_joint_count(const zoe_draft_mesh *mesh)
{
    const size_t slots = (size_t)mesh->vertex_count * mesh->influence_count;
    uint32_t count = slots ? 1 : 0;
    for (size_t i = 0; i < slots; i++)
        if (mesh->weights[i] > 0 && mesh->joints[i] >= count)
            count = mesh->joints[i] + 1u;
    return count;
}

typedef struct picking {
    const uint32_t *picks;
    uint32_t count, old_count;
    zoe_arena *arena;
} picking;

/* From `layers` arrays that lie one after another. An absent array stays absent. */
static void *pick(const picking *p, const void *items, size_t size, uint32_t layers)
{
    char *picked = items ? zoe_arena_take(p->arena, (size_t)p->count * layers, size) : NULL;
    for (size_t layer = 0; picked && layer < layers; layer++)
        for (uint32_t i = 0; i < p->count; i++)
            memcpy(picked + (layer * p->count + i) * size,
                   (const char *)items + (layer * p->old_count + p->picks[i]) * size, size);
    return picked;
}

bool zoe_draft_mesh_pick_vertices(zoe_draft_mesh *mesh, const uint32_t *picks, uint32_t count,
                                  zoe_arena *arena)
{
    const picking p = {picks, count, mesh->vertex_count, arena};
    zoe_draft_shapes *const stacks[] = {&mesh->positions, &mesh->normals, &mesh->position_deltas,
                                        &mesh->normal_deltas};
    for (size_t i = 0; i < ZOE_COUNT(stacks); i++)
        stacks[i]->vectors = pick(&p, stacks[i]->vectors, sizeof(zoe_vec3), stacks[i]->count);
    mesh->uvs = pick(&p, mesh->uvs, sizeof *mesh->uvs, 1);
    mesh->colors = pick(&p, mesh->colors, sizeof *mesh->colors, 1);
    mesh->joints = pick(&p, mesh->joints, mesh->influence_count * sizeof *mesh->joints, 1);
    mesh->weights = pick(&p, mesh->weights, mesh->influence_count * sizeof *mesh->weights, 1);
    mesh->origins = pick(&p, mesh->origins, sizeof *mesh->origins, 1);
    mesh->vertex_count = count;
    return !arena->failed;
}

/* Morph targets: vertex = base + the sum of weight * target, where a target is a displacement for
 * every vertex, and only the few weights are animated.
 * Era:  faces, from Half-Life 2 (2004) to today, where they are also called blend shapes.
 * Cost: one mesh of storage for each target, and one pass over the vertices for each one in use.
 * Flaw: vertices travel in straight lines, so a limb that should swing gets shorter on the way. */
#include "technique/parts.h"

#define CAPABILITIES (ZOE_CAN_FADE | ZOE_CAN_ADD | ZOE_CAN_LOCATE)

zoe_box zoe_morph_reach(const zoe_model *model, const void *state, const zoe_part *part)
{
    const zoe_shapes *deltas = &model->meshes[part->mesh].position_deltas;
    const float *weights = zoe_nodes_weights(model, state);
    zoe_box reach = {0};
    for (uint32_t t = 0; t < deltas->count; t++)
        reach = zoe_box_add_scaled(reach, deltas->boxes[t], weights[part->first_weight + t]);
    return reach;
}

void zoe_morph_apply(const zoe_model *model, const void *state, const zoe_part *part,
                     zoe_vertices *vertices)
{
    const zoe_mesh *mesh = vertices->mesh;
    const float *weights = zoe_nodes_weights(model, state);
    for (uint32_t target = 0; target < mesh->position_deltas.count;) {
        zoe_term terms[ZOE_TERMS_AT_ONCE];
        uint32_t count = 0;
        for (; target < mesh->position_deltas.count && count < ZOE_TERMS_AT_ONCE; target++)
            if (weights[part->first_weight + target] != 0)
                terms[count++] = (zoe_term){target, weights[part->first_weight + target]};
        zoe_vertices_add(vertices, &mesh->position_deltas, &mesh->normal_deltas, terms, count);
    }
}

static zoe_box pose(const zoe_model *model, const zoe_mix *mix, zoe_simd simd, void *state)
{
    zoe_nodes_pose(model, mix, CAPABILITIES, simd, state);
    zoe_bounds bounds = zoe_bounds_empty();
    for (uint32_t i = 0; i < model->part_count; i++) {
        const zoe_part *part = &model->parts[i];
        const zoe_box base = model->meshes[part->mesh].positions.boxes[0];
        const zoe_box morphed = zoe_box_add_scaled(base, zoe_morph_reach(model, state, part), 1);
        zoe_bounds_include(&bounds, zoe_node_matrix(state, part->node), &morphed);
    }
    return zoe_bounds_box(&bounds);
}

static bool emit(const zoe_model *model, const void *state, const zoe_view *view, zoe_arena *arena,
                 zoe_geometry *geometry)
{
    bool ok = zoe_parts_begin(model, state, arena, geometry);
    for (uint32_t i = 0; ok && i < model->part_count; i++) {
        const zoe_part *part = &model->parts[i];
        zoe_vertices vertices;
        zoe_vertices_begin(&vertices, &model->meshes[part->mesh], view->simd, arena);
        zoe_morph_apply(model, state, part, &vertices);
        ok = zoe_vertices_finish(&vertices, &geometry->batches[i]);
    }
    return ok;
}

static bool moves(const zoe_model *model, const zoe_part *part)
{
    return model->meshes[part->mesh].position_deltas.count > 0;
}

static size_t emit_size(const zoe_model *model)
{
    return zoe_parts_emit_size(model, moves);
}

const zoe_backend zoe_morph_backend = {
    .technique = ZOE_MORPH,
    .capabilities = CAPABILITIES,
    .state_size = zoe_nodes_size,
    .pose = pose,
    .emit = emit,
    .emit_size = emit_size,
    .locator = zoe_nodes_locator,
    .cost = zoe_model_cost,
};

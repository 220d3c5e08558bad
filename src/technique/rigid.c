/* Rigid parts: a character is separate solid pieces, each fixed to one node of a hierarchy.
 * Era:  the first 3D characters, from Virtua Fighter (1993) to Final Fantasy VII (1997).
 * Cost: the least of any mesh. No vertex is touched here; each piece only gets its own matrix.
 * Flaw: nothing bends, so joints crack open or cut into each other. */
#include "technique/parts.h"

#define CAPABILITIES (ZOE_CAN_FADE | ZOE_CAN_MASK | ZOE_CAN_ADD | ZOE_CAN_IK | ZOE_CAN_LOCATE)

static zoe_box pose(const zoe_model *model, const zoe_mix *mix, zoe_simd simd, void *state)
{
    zoe_nodes_pose(model, mix, CAPABILITIES, simd, state);
    zoe_bounds bounds = zoe_bounds_empty();
    for (uint32_t i = 0; i < model->part_count; i++) {
        const zoe_part *part = &model->parts[i];
        zoe_bounds_include(&bounds, zoe_node_matrix(state, part->node),
                           model->meshes[part->mesh].positions.boxes);
    }
    return zoe_bounds_box(&bounds);
}

static bool emit(const zoe_model *model, const void *state, const zoe_view *view, zoe_arena *arena,
                 zoe_geometry *geometry)
{
    bool ok = zoe_parts_begin(model, state, arena, geometry);
    for (uint32_t i = 0; ok && i < model->part_count; i++) {
        zoe_vertices vertices;
        zoe_vertices_begin(&vertices, &model->meshes[model->parts[i].mesh], view->simd, arena);
        ok = zoe_vertices_finish(&vertices, &geometry->batches[i]);
    }
    return ok;
}

static size_t emit_size(const zoe_model *model)
{
    return zoe_parts_emit_size(model, NULL);
}

const zoe_backend zoe_rigid_backend = {
    .technique = ZOE_RIGID,
    .capabilities = CAPABILITIES,
    .state_size = zoe_nodes_size,
    .pose = pose,
    .emit = emit,
    .emit_size = emit_size,
    .locator = zoe_nodes_locator,
    .cost = zoe_model_cost,
};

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

zoe_vertex_sums zoe_morph_part(const zoe_model *model, const void *state, const zoe_part *part,
                               zoe_simd simd, zoe_arena *arena)
{
    const zoe_mesh *mesh = &model->meshes[part->mesh];
    const float *weights = zoe_nodes_weights(model, state);
    zoe_vertex_sums sums = zoe_sums_base(mesh, simd, arena);
    for (uint32_t t = 0; t < mesh->position_deltas.count; t++) {
        const float weight = weights[part->first_weight + t];
        if (weight == 0)
            continue;
        zoe_sum_add(&sums.positions, &mesh->position_deltas, t, weight);
        zoe_sum_add(&sums.normals, &mesh->normal_deltas, t, weight);
    }
    return sums;
}

static zoe_box pose(const zoe_model *model, const zoe_mix *mix, zoe_simd simd, void *state)
{
    zoe_nodes_pose(model, mix, CAPABILITIES, simd, state);
    zoe_box bounds = ZOE_BOX_EMPTY;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const zoe_part *part = &model->parts[i];
        const zoe_box base = model->meshes[part->mesh].positions.boxes[0];
        zoe_part_bound(part, state,
                       zoe_box_add_scaled(base, zoe_morph_reach(model, state, part), 1), simd,
                       &bounds);
    }
    return bounds;
}

static bool emit(const zoe_model *model, const void *state, const zoe_view *view, zoe_arena *arena,
                 zoe_geometry *geometry)
{
    bool ok = zoe_parts_begin(model, state, arena, geometry);
    for (uint32_t i = 0; ok && i < model->part_count; i++) {
        const zoe_vertex_sums sums =
            zoe_morph_part(model, state, &model->parts[i], view->simd, arena);
        ok = zoe_sums_finish(&sums, &geometry->batches[i]);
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

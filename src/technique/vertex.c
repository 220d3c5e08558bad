/* Per-vertex animation: every vertex is stored for every frame, and playing is looking them up.
 * Era:  Quake (1996) stepped through its frames; Quake II and III interpolated between them.
 * Cost: almost no arithmetic, but storage that grows with vertices times frames.
 * Flaw: it knows nothing of limbs. A fade moves vertices in straight lines, so limbs shrink, and
 *       with 8 bits the surface wobbles. */
#include "anim/keys.h"
#include "technique/parts.h"

#define CAPABILITIES (ZOE_CAN_FADE | ZOE_CAN_LOCATE)

enum { MAX_FRAMES_BLENDED = 32 }; /* two for each layer; of more, the heaviest are kept */

typedef struct frame_blend {
    uint32_t count;
    zoe_term terms[MAX_FRAMES_BLENDED];
} frame_blend;

static size_t state_size(const zoe_model *model)
{
    return zoe_nodes_size(model) + sizeof(frame_blend);
}

static void add_frame(frame_blend *blend, uint32_t frame, float weight)
{
    if (!(weight > 0))
        return;
    uint32_t place = 0;
    for (uint32_t i = 0; i < blend->count; i++) {
        if (blend->terms[i].shape == frame) {
            blend->terms[i].weight += weight;
            return;
        }
        if (blend->terms[i].weight < blend->terms[place].weight)
            place = i;
    }
    if (blend->count < MAX_FRAMES_BLENDED)
        place = blend->count++;
    else if (blend->terms[place].weight >= weight)
        return;
    blend->terms[place] = (zoe_term){frame, weight};
}

static void blend_frames(const zoe_model *model, const zoe_mix *mix, frame_blend *blend)
{
    blend->count = 0;
    for (uint32_t i = 0; i < mix->layer_count; i++) {
        const zoe_layer *layer = &mix->layers[i];
        if (!zoe_layer_is_averaged(layer))
            continue;
        const zoe_span frames = zoe_flip_at(model, layer->clip, layer->seconds).frames;
        const float t = model->stepped ? 0 : frames.fraction;
        add_frame(blend, frames.from, layer->weight * (1 - t));
        add_frame(blend, frames.to, layer->weight * t);
    }
    if (blend->count == 0)
        add_frame(blend, 0, 1);

    float total = 0;
    for (uint32_t i = 0; i < blend->count; i++)
        total += blend->terms[i].weight;
    for (uint32_t i = 0; i < blend->count; i++)
        blend->terms[i].weight /= total;
}

static zoe_box pose(const zoe_model *model, const zoe_mix *mix, zoe_simd simd, void *state)
{
    zoe_nodes_pose(model, mix, CAPABILITIES, simd, state);
    frame_blend *blend = (void *)((char *)state + zoe_nodes_size(model));
    blend_frames(model, mix, blend);
    zoe_bounds bounds = zoe_bounds_empty();
    for (uint32_t i = 0; i < model->part_count; i++) {
        const zoe_part *part = &model->parts[i];
        const zoe_box *boxes = model->meshes[part->mesh].positions.boxes;
        zoe_box box = {0};
        for (uint32_t t = 0; t < blend->count; t++)
            box = zoe_box_add_scaled(box, boxes[blend->terms[t].shape], blend->terms[t].weight);
        zoe_bounds_include(&bounds, zoe_node_matrix(state, part->node), &box);
    }
    return zoe_bounds_box(&bounds);
}

static bool emit(const zoe_model *model, const void *state, const zoe_view *view, zoe_arena *arena,
                 zoe_geometry *geometry)
{
    const frame_blend *blend = (const void *)((const char *)state + zoe_nodes_size(model));
    bool ok = zoe_parts_begin(model, state, arena, geometry);
    for (uint32_t i = 0; ok && i < model->part_count; i++) {
        const zoe_mesh *mesh = &model->meshes[model->parts[i].mesh];
        zoe_vertices vertices = {mesh, view->simd, arena};
        zoe_vertices_add(&vertices, &mesh->positions, &mesh->normals, blend->terms, blend->count);
        ok = zoe_vertices_finish(&vertices, &geometry->batches[i]);
    }
    return ok;
}

static bool moves(const zoe_model *model, const zoe_part *part)
{
    return model->meshes[part->mesh].positions.count > 1;
}

static size_t emit_size(const zoe_model *model)
{
    return zoe_parts_emit_size(model, moves);
}

const zoe_backend zoe_vertex_backend = {
    .technique = ZOE_VERTEX,
    .capabilities = CAPABILITIES,
    .state_size = state_size,
    .pose = pose,
    .emit = emit,
    .emit_size = emit_size,
    .locator = zoe_nodes_locator,
    .cost = zoe_model_cost,
};

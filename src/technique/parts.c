#include "technique/parts.h"

bool zoe_parts_begin(const zoe_model *model, const void *state, zoe_arena *arena,
                     zoe_geometry *geometry)
{
    zoe_batch *batches = ZOE_TAKE(arena, zoe_batch, model->part_count);
    if (!batches)
        return false;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const zoe_part *part = &model->parts[i];
        const zoe_mesh *mesh = &model->meshes[part->mesh];
        const zoe_material *material = &model->materials[mesh->material];
        batches[i] = (zoe_batch){
            .model_from_mesh =
                zoe_nodes_locator(model, state, part->skin == ZOE_NONE ? part->node : ZOE_NONE),
            .material = material,
            .triangles = {.vertex_count = mesh->vertex_count,
                          .triangle_count = mesh->triangle_count,
                          .indices = mesh->indices,
                          .uvs = mesh->uvs,
                          .colors = mesh->colors,
                          .image =
                              material->image == ZOE_NONE ? NULL : &model->images[material->image]},
        };
    }
    *geometry = (zoe_geometry){model->part_count, batches};
    return true;
}

static size_t planes_floats(uint32_t vertex_count)
{
    return 3 * (size_t)zoe_padded(vertex_count);
}

size_t zoe_parts_emit_size(const zoe_model *model,
                           bool (*moves)(const zoe_model *model, const zoe_part *part))
{
    size_t bytes = zoe_arena_footprint(model->part_count * sizeof(zoe_batch));
    for (uint32_t i = 0; i < model->part_count; i++) {
        const zoe_mesh *mesh = &model->meshes[model->parts[i].mesh];
        const size_t planes =
            zoe_arena_footprint(planes_floats(mesh->vertex_count) * sizeof(float));
        const bool moved = moves && moves(model, &model->parts[i]);
        bytes += moved || mesh->positions.bits != 32 ? planes : 0;
        bytes += moved || mesh->normals.bits != 32 ? planes : 0;
    }
    return bytes;
}

zoe_vertex_sums zoe_sums_empty(const zoe_mesh *mesh, zoe_simd simd, zoe_arena *arena)
{
    const zoe_shape_sum empty = {.simd = simd, .arena = arena, .vertex_count = mesh->vertex_count};
    return (zoe_vertex_sums){empty, empty};
}

zoe_vertex_sums zoe_sums_base(const zoe_mesh *mesh, zoe_simd simd, zoe_arena *arena)
{
    zoe_vertex_sums sums = zoe_sums_empty(mesh, simd, arena);
    zoe_sum_add(&sums.positions, &mesh->positions, 0, 1);
    zoe_sum_add(&sums.normals, &mesh->normals, 0, 1);
    return sums;
}

float *zoe_sum_output(zoe_shape_sum *sum)
{
    if (!sum->own)
        sum->own = ZOE_TAKE(sum->arena, float, planes_floats(sum->vertex_count));
    return sum->own;
}

void zoe_sum_add(zoe_shape_sum *sum, const zoe_shapes *shapes, uint32_t shape, float weight)
{
    if (shape >= shapes->count)
        return;
    if (!sum->planes && weight == 1 && shapes->bits == 32) {
        sum->planes = (const float *)shapes->planes + shape * planes_floats(sum->vertex_count);
        return;
    }
    float *out = zoe_sum_output(sum);
    if (!out)
        return;
    ZOE_PICK(sum->simd, zoe_add_shape)(sum->planes, shapes, shape, weight, sum->vertex_count, out);
    sum->planes = out;
}

bool zoe_sums_finish(const zoe_vertex_sums *sums, zoe_batch *batch)
{
    batch->triangles.positions = sums->positions.planes;
    batch->triangles.normals = sums->normals.planes;
    return !sums->positions.arena->failed;
}

zoe_box zoe_box_add_scaled(zoe_box sum, zoe_box box, float weight)
{
    return (zoe_box){zoe_vec3_add_scaled(sum.min, weight < 0 ? box.max : box.min, weight),
                     zoe_vec3_add_scaled(sum.max, weight < 0 ? box.min : box.max, weight)};
}

void zoe_part_bound(const zoe_part *part, const void *state, zoe_box box, zoe_simd simd,
                    zoe_box *bounds)
{
    if (part->node == ZOE_NONE) {
        *bounds = zoe_box_union(*bounds, box);
        return;
    }
    const zoe_matrix *model_from_mesh = &zoe_nodes_matrices(state)[part->node];
    ZOE_PICK(simd, zoe_bound_boxes)(model_from_mesh, &box, 1, &(zoe_box){0}, bounds);
}

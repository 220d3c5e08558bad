#include "technique/parts.h"

bool zoe_parts_begin(const zoe_model *model, const void *state, zoe_arena *arena,
                     zoe_geometry *geometry)
{
    zoe_batch *batches = ZOE_NEW(arena, zoe_batch, model->part_count);
    if (!batches)
        return false;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const zoe_part *part = &model->parts[i];
        const zoe_mesh *mesh = &model->meshes[part->mesh];
        const zoe_material *material = &model->materials[mesh->material];
        const uint32_t node = part->skin == ZOE_NONE ? part->node : ZOE_NONE;
        batches[i].model_from_mesh = zoe_matrix_to_affine(zoe_node_matrix(state, node));
        batches[i].material = material;
        zoe_triangles *triangles = &batches[i].triangles;
        triangles->vertex_count = mesh->vertex_count;
        triangles->triangle_count = mesh->triangle_count;
        triangles->indices = mesh->indices;
        triangles->uvs = mesh->uvs;
        triangles->colors = mesh->colors;
        triangles->image = material->image == ZOE_NONE ? NULL : &model->images[material->image];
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

float *zoe_vertices_output(const zoe_vertices *vertices, zoe_planes *planes)
{
    if (!planes->own)
        planes->own = ZOE_TAKE(vertices->arena, float, planes_floats(vertices->mesh->vertex_count));
    return planes->own;
}

static void add_shapes(const zoe_vertices *vertices, zoe_planes *planes, const zoe_shapes *shapes,
                       const zoe_term *terms, uint32_t term_count)
{
    const uint32_t vertex_count = vertices->mesh->vertex_count;
    if (!planes->now && shapes->bits == 32 && term_count == 1 && terms->weight == 1) {
        planes->now = (const float *)shapes->planes + terms->shape * planes_floats(vertex_count);
        return;
    }
    for (uint32_t first = 0; first < term_count && zoe_vertices_output(vertices, planes);
         first += ZOE_TERMS_AT_ONCE) {
        const uint32_t count = ZOE_MIN(term_count - first, ZOE_TERMS_AT_ONCE);
        ZOE_PICK(vertices->simd, zoe_add_shapes)
        (planes->now, shapes, terms + first, count, vertex_count, planes->own);
        planes->now = planes->own;
    }
}

void zoe_vertices_add(zoe_vertices *vertices, const zoe_shapes *positions,
                      const zoe_shapes *normals, const zoe_term *terms, uint32_t term_count)
{
    add_shapes(vertices, &vertices->positions, positions, terms, term_count);
    if (normals->count)
        add_shapes(vertices, &vertices->normals, normals, terms, term_count);
}

void zoe_vertices_begin(zoe_vertices *vertices, const zoe_mesh *mesh, zoe_simd simd,
                        zoe_arena *arena)
{
    static const zoe_term first = {0, 1};
    *vertices = (zoe_vertices){mesh, simd, arena};
    if (mesh->positions.bits == 32 && mesh->normals.bits == 32 && mesh->normals.count) {
        vertices->positions.now = mesh->positions.planes;
        vertices->normals.now = mesh->normals.planes;
        return;
    }
    zoe_vertices_add(vertices, &mesh->positions, &mesh->normals, &first, 1);
}

#include "scene/translucency.h"

#include "raster/ordering.h"

const uint32_t *zoe_order_batches(const zoe_geometry *geometry, zoe_affine view_from_model,
                                  zoe_arena *scratch)
{
    float *view_z = ZOE_NEW(scratch, float, geometry->batch_count);
    for (uint32_t b = 0; view_z && b < geometry->batch_count; b++) {
        const zoe_batch *batch = &geometry->batches[b];
        const uint32_t count = batch->triangles.vertex_count;
        zoe_box box = ZOE_BOX_EMPTY;
        for (uint32_t v = 0; v < count; v += 1 + count / 64)
            box = zoe_box_include(box, zoe_planes_at(batch->triangles.positions, count, v));
        const zoe_affine view_from_mesh = zoe_affine_mul(view_from_model, batch->model_from_mesh);
        view_z[b] = count ? zoe_affine_point(view_from_mesh, zoe_box_centre(box)).z : 0;
    }
    return view_z ? zoe_order_by_depth(view_z, geometry->batch_count, ZOE_USUAL_SLOTS, scratch)
                  : NULL;
}

bool zoe_sort_triangles(zoe_batch *batch, zoe_affine view_from_model, zoe_arena *arena,
                        zoe_arena *scratch)
{
    zoe_triangles *mesh = &batch->triangles;
    const zoe_affine m = zoe_affine_mul(view_from_model, batch->model_from_mesh);
    const zoe_vec3 toward_eye = {m.x.z, m.y.z, m.z.z};
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    float *view_z = ZOE_NEW(scratch, float, mesh->triangle_count);
    uint32_t *indices = ZOE_TAKE(arena, uint32_t, 3 * (size_t)mesh->triangle_count);
    if (!view_z || !indices)
        return false;
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        view_z[i / 3] += zoe_vec3_dot(toward_eye, zoe_planes_at(mesh->positions, mesh->vertex_count,
                                                                zoe_index_at(mesh->indices, i)));
    const uint32_t *order =
        zoe_order_by_depth(view_z, mesh->triangle_count, ZOE_USUAL_SLOTS, scratch);
    if (!order)
        return false;
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        indices[i] = zoe_index_at(mesh->indices, 3 * (size_t)order[i / 3] + i % 3);
    mesh->indices = (zoe_indices){.wide = indices};
    zoe_arena_rewind(scratch, mark);
    return true;
}

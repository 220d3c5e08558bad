#include "tests/support/probes.h"

#include "tests/support/check.h"
#include "tests/support/poses.h"

float distance_to_pose(const zoe_model *model, uint32_t clip, float seconds, zoe_vec3 point)
{
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    const point_cloud cloud = posed_points(model, clip, seconds, zoe_simd_best(), &arena);
    require(cloud.points);
    float least = INFINITY;
    for (uint32_t v = 0; v < cloud.count; v++)
        least = zoe_min(zoe_vec3_distance(cloud.points[v], point), least);
    zoe_arena_destroy(&arena);
    return least;
}

zoe_vec3 first_face_normal(const zoe_model *model)
{
    const zoe_mesh *mesh = model->meshes;
    zoe_vec3 p[3];
    for (size_t c = 0; c < 3; c++)
        p[c] =
            zoe_shapes_at(&mesh->positions, mesh->vertex_count, 0, zoe_index_at(mesh->indices, c));
    return zoe_vec3_normalize(zoe_vec3_cross(zoe_vec3_sub(p[1], p[0]), zoe_vec3_sub(p[2], p[0])));
}

zoe_vec2 uv_near(const zoe_model *model, zoe_vec3 point)
{
    const zoe_mesh *mesh = model->meshes;
    zoe_vec2 uv = {NAN, NAN};
    float least = INFINITY;
    for (uint32_t v = 0; mesh->uvs && v < mesh->vertex_count; v++) {
        const float distance =
            zoe_vec3_distance(zoe_shapes_at(&mesh->positions, mesh->vertex_count, 0, v), point);
        if (distance < least)
            uv = (zoe_vec2){mesh->uvs[v], mesh->uvs[zoe_padded(mesh->vertex_count) + v]};
        least = zoe_min(least, distance);
    }
    return uv;
}

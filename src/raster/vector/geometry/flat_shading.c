/* Flat shading. A vertex can carry only one normal, so each triangle gets three of its own. */
#include "raster/vector/run.h"

static zoe_vec2 middle_uv(const zoe_triangles *in, const uint32_t corners[3])
{
    const float *u = in->uvs, *v = in->uvs + zoe_padded(in->vertex_count);
    return (zoe_vec2){(u[corners[0]] + u[corners[1]] + u[corners[2]]) / 3,
                      (v[corners[0]] + v[corners[1]] + v[corners[2]]) / 3};
}

bool zoe_split_faces(const zoe_queuing *q, zoe_triangles *triangles, bool one_normal,
                     bool one_texel)
{
    const zoe_triangles in = *triangles;
    const uint32_t count = 3 * in.triangle_count;
    const size_t stride = zoe_padded(count);
    uint32_t *indices = ZOE_TAKE(q->arena, uint32_t, count);
    float *positions = ZOE_NEW(q->scratch, float, 8 * stride);
    zoe_color *colors = ZOE_NEW(q->scratch, zoe_color, stride);
    if (!indices || !positions || !colors)
        return false;
    float *normals = positions + 3 * stride, *uvs = positions + 6 * stride;
    for (uint32_t first = 0; first < count; first += 3) {
        uint32_t corners[3];
        zoe_vec3 p[3];
        for (uint32_t c = 0; c < 3; c++) {
            corners[c] = zoe_index_at(in.indices, first + c);
            p[c] = zoe_planes_at(in.positions, in.vertex_count, corners[c]);
        }
        const zoe_vec3 face =
            zoe_vec3_normalize(zoe_vec3_cross(zoe_vec3_sub(p[1], p[0]), zoe_vec3_sub(p[2], p[0])));
        for (uint32_t c = 0; c < 3; c++) {
            const uint32_t v = indices[first + c] = first + c;
            zoe_planes_set(positions, count, v, p[c]);
            if (in.normals)
                zoe_planes_set(normals, count, v,
                               one_normal ? zoe_vec3_scale(face, in.mirrored ? -1.0f : 1.0f)
                                          : zoe_planes_at(in.normals, in.vertex_count, corners[c]));
            if (in.uvs) {
                const zoe_vec2 own = {in.uvs[corners[c]],
                                      in.uvs[zoe_padded(in.vertex_count) + corners[c]]};
                const zoe_vec2 uv = one_texel ? middle_uv(&in, corners) : own;
                uvs[v] = uv.x;
                uvs[stride + v] = uv.y;
            }
            colors[v] = in.colors ? in.colors[corners[c]] : ZOE_WHITE;
        }
    }
    triangles->vertex_count = count;
    triangles->indices = (zoe_indices){.wide = indices};
    triangles->positions = positions;
    triangles->normals = in.normals ? normals : NULL;
    triangles->uvs = in.uvs ? uvs : NULL;
    triangles->colors = in.colors ? colors : NULL;
    return true;
}

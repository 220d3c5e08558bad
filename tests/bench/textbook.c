#include "tests/bench/textbook.h"

static inline zoe_quat weighted_sum(zoe_quat a, float wa, zoe_quat b, float wb)
{
    return (zoe_quat){a.x * wa + b.x * wb, a.y * wa + b.y * wb, a.z * wa + b.z * wb,
                      a.w * wa + b.w * wb};
}

static inline zoe_quat nlerp(zoe_quat a, zoe_quat b, float t)
{
    const zoe_quat q = weighted_sum(a, 1 - t, b, zoe_quat_dot(a, b) < 0 ? -t : t);
    const float scale = 1 / sqrtf(zoe_quat_dot(q, q));
    return (zoe_quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

static zoe_quat slerp(zoe_quat a, zoe_quat b, float t)
{
    const float cosine = zoe_quat_dot(a, b);
    if (fabsf(cosine) > 0.9995f)
        return nlerp(a, b, t);
    const float angle = acosf(fabsf(cosine)), scale = 1 / sinf(angle);
    return weighted_sum(a, sinf((1 - t) * angle) * scale, b,
                        sinf(t * angle) * (cosine < 0 ? -scale : scale));
}

void textbook_sample(const zoe_draft_clip *clip, float seconds, zoe_transform *pose)
{
    for (const zoe_channel *c = clip->channels; c < clip->channels + clip->channel_count; c++) {
        uint32_t low = 0, high = c->key_count - 1;
        while (high - low > 1) {
            const uint32_t middle = (low + high) / 2;
            if (c->times[middle] <= seconds)
                low = middle;
            else
                high = middle;
        }
        const float t =
            zoe_clamp((seconds - c->times[low]) / (c->times[high] - c->times[low]), 0, 1);
        const zoe_quat *rotations = (const zoe_quat *)c->values;
        const zoe_vec3 *vectors = (const zoe_vec3 *)c->values;
        if (c->path == ZOE_PATH_ROTATION)
            pose[c->target].rotation = slerp(rotations[low], rotations[high], t);
        else if (c->path == ZOE_PATH_SCALE)
            pose[c->target].scale = zoe_vec3_lerp(vectors[low], vectors[high], t);
        else
            pose[c->target].translation = zoe_vec3_lerp(vectors[low], vectors[high], t);
    }
}

void textbook_blend(zoe_transform *pose, const zoe_transform *layer, uint32_t count, float t)
{
    for (uint32_t i = 0; i < count; i++)
        pose[i] = (zoe_transform){zoe_vec3_lerp(pose[i].translation, layer[i].translation, t),
                                  nlerp(pose[i].rotation, layer[i].rotation, t),
                                  zoe_vec3_lerp(pose[i].scale, layer[i].scale, t)};
}

void textbook_local_to_model(const zoe_node *nodes, const zoe_transform *pose, uint32_t count,
                             zoe_affine *model_from_node)
{
    for (uint32_t i = 0; i < count; i++) {
        const zoe_affine local = zoe_affine_from_transform(pose[i]);
        model_from_node[i] = nodes[i].parent == ZOE_NONE
                                 ? local
                                 : zoe_affine_mul(model_from_node[nodes[i].parent], local);
    }
}

void textbook_skin(const zoe_draft_mesh *mesh, const zoe_affine *palette, zoe_vec3 *positions,
                   zoe_vec3 *normals)
{
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        const float *w = mesh->weights + 4 * v;
        const uint16_t *joints = mesh->joints + 4 * v;
        const float *a = (const float *)&palette[joints[0]],
                    *b = (const float *)&palette[joints[1]];
        const float *c = (const float *)&palette[joints[2]],
                    *d = (const float *)&palette[joints[3]];
        float m[12];
        for (int i = 0; i < 12; i++)
            m[i] = a[i] * w[0] + b[i] * w[1] + c[i] * w[2] + d[i] * w[3];
        const zoe_affine blended = {
            {m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}, {m[9], m[10], m[11]}};
        positions[v] = zoe_affine_point(blended, mesh->positions.vectors[v]);
        normals[v] = zoe_affine_vector(blended, mesh->normals.vectors[v]);
    }
}

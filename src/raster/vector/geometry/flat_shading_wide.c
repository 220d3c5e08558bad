/* Flat shading. A vertex can carry only one normal, so each triangle gets three of its own. The new
 * vertices are all first corners, then all second corners, then all third corners. */
#include "core/lanes.h"
#include "raster/vector/kernels.h"

typedef struct splitting {
    uint32_t corners[3][ZOE_LANES];
    size_t from_stride, to_stride, corner_stride;
} splitting;

/* Reads one plane at the three corners. */
static void gather(const splitting *s, const void *plane, zoe_floats values[3])
{
    ZOE_UNROLL
    for (int c = 0; c < 3; c++)
        values[c] = (zoe_floats)zoe_gather_at(plane, s->corners[c]);
}

ZOE_INLINE void put(const splitting *s, void *plane, zoe_floats a, zoe_floats b, zoe_floats c)
{
    zoe_store_words(plane, (zoe_words)a);
    zoe_store_words((float *)plane + s->corner_stride, (zoe_words)b);
    zoe_store_words((float *)plane + 2 * s->corner_stride, (zoe_words)c);
}

/* `planes` points at this packet's first corners. Positions, normals, u, v and colours follow one
 * another there. */
static void split_packet(const splitting *s, const zoe_triangles *in, float *planes,
                         bool one_normal, bool one_texel)
{
    zoe_floats p[3][3], values[3];
    for (size_t axis = 0; axis < 3; axis++) {
        gather(s, in->positions + axis * s->from_stride, p[axis]);
        put(s, planes + axis * s->to_stride, p[axis][0], p[axis][1], p[axis][2]);
    }
    for (size_t axis = 0; in->normals && axis < 3; axis++) {
        if (one_normal) {
            const zoe_floats *a = p[(axis + 1) % 3], *b = p[(axis + 2) % 3];
            const zoe_floats cross = (a[1] - a[0]) * (b[2] - b[0]) - (b[1] - b[0]) * (a[2] - a[0]);
            values[0] = values[1] = values[2] = in->mirrored ? -cross : cross;
        } else {
            gather(s, in->normals + axis * s->from_stride, values);
        }
        put(s, planes + (3 + axis) * s->to_stride, values[0], values[1], values[2]);
    }
    for (size_t axis = 0; in->uvs && axis < 2; axis++) {
        gather(s, in->uvs + axis * s->from_stride, values);
        if (one_texel)
            values[0] = values[1] = values[2] = (values[0] + values[1] + values[2]) / 3;
        put(s, planes + (6 + axis) * s->to_stride, values[0], values[1], values[2]);
    }
    if (in->colors) {
        gather(s, in->colors, values);
        put(s, planes + 8 * s->to_stride, values[0], values[1], values[2]);
    }
}

bool ZOE_WIDE(zoe_split_faces)(const zoe_queuing *q, zoe_triangles *triangles, bool one_normal,
                               bool one_texel)
{
    const zoe_triangles in = *triangles;
    const uint32_t padded = zoe_padded(in.triangle_count), count = 3 * padded;
    uint32_t *indices = ZOE_TAKE(q->arena, uint32_t, count);
    float *planes = ZOE_TAKE(q->scratch, float, 9 * (size_t)count);
    if (!indices || !planes)
        return false;
    splitting s = {.from_stride = zoe_padded(in.vertex_count), count, padded};
    for (uint32_t first = 0; first < padded; first += ZOE_LANES) {
        for (uint32_t t = first; t < first + ZOE_LANES; t++) {
            const size_t source = ZOE_MIN(t, in.triangle_count - 1);
            ZOE_UNROLL
            for (uint32_t c = 0; c < 3; c++) {
                s.corners[c][t - first] = zoe_index_at(in.indices, 3 * source + c);
                indices[3 * t + c] = c * padded + t;
            }
        }
        split_packet(&s, &in, planes + first, one_normal, one_texel);
    }
    triangles->vertex_count = count;
    triangles->indices = (zoe_indices){.wide = indices};
    triangles->positions = planes;
    triangles->normals = in.normals ? planes + 3 * s.to_stride : NULL;
    triangles->uvs = in.uvs ? planes + 6 * s.to_stride : NULL;
    triangles->colors = in.colors ? (const void *)(planes + 8 * s.to_stride) : NULL;
    return true;
}

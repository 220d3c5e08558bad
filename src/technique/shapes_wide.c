/* Weighted sums of shapes. The same loop applies morph targets, interpolates per-vertex frames and
 * decodes quantised meshes. */
#include "core/lanes.h"
#include "technique/kernels.h"

ZOE_INLINE zoe_floats load_numbers(const void *planes, uint32_t bits, size_t index)
{
    if (bits == 32)
        return zoe_load((const float *)planes + index);
    return zoe_to_floats(bits == 16 ? zoe_load_u16((const uint16_t *)planes + index)
                                    : zoe_load_u8((const uint8_t *)planes + index));
}

/* A stored value is min + number * step. With the weights folded in, all the mins make one offset,
 * and each term is left with one multiplication. */
typedef struct folded_terms {
    zoe_floats offsets[3], factors[ZOE_TERMS_AT_ONCE][3];
    size_t starts[ZOE_TERMS_AT_ONCE]; /* in the planes */
    size_t count;
} folded_terms;

ZOE_INLINE void add_terms(const float *sum, const void *planes, uint32_t bits,
                          const folded_terms *terms, size_t stride, float *out)
{
    for (size_t v = 0; v < stride; v += ZOE_LANES) {
        zoe_floats total[3];
        ZOE_UNROLL
        for (size_t axis = 0; axis < 3; axis++)
            total[axis] = sum ? terms->offsets[axis] + zoe_load(sum + axis * stride + v)
                              : terms->offsets[axis];
        for (size_t t = 0; t < terms->count; t++) {
            ZOE_UNROLL
            for (size_t axis = 0; axis < 3; axis++)
                total[axis] += terms->factors[t][axis] *
                               load_numbers(planes, bits, terms->starts[t] + axis * stride + v);
        }
        ZOE_UNROLL
        for (size_t axis = 0; axis < 3; axis++)
            zoe_store(out + axis * stride + v, total[axis]);
    }
}

ZOE_INLINE void broadcast(zoe_vec3 v, zoe_floats axes[3])
{
    axes[0] = zoe_splat(v.x);
    axes[1] = zoe_splat(v.y);
    axes[2] = zoe_splat(v.z);
}

void ZOE_WIDE(zoe_add_shapes)(const float *sum, const zoe_shapes *shapes, const zoe_term *terms,
                              uint32_t term_count, uint32_t vertex_count, float *out)
{
    const size_t stride = zoe_padded(vertex_count);
    folded_terms folded;
    zoe_vec3 offset = {0, 0, 0};
    for (size_t t = 0; t < term_count; t++) {
        zoe_vec3 step = {1, 1, 1};
        if (shapes->bits != 32) {
            step = zoe_shapes_step(shapes, terms[t].shape);
            offset =
                zoe_vec3_add_scaled(offset, shapes->boxes[terms[t].shape].min, terms[t].weight);
        }
        broadcast(zoe_vec3_scale(step, terms[t].weight), folded.factors[t]);
        folded.starts[t] = 3 * stride * terms[t].shape;
    }
    broadcast(offset, folded.offsets);
    folded.count = term_count;

    /* Each call is inlined and specialised for its number format. */
    if (shapes->bits == 32)
        add_terms(sum, shapes->planes, 32, &folded, stride, out);
    else if (shapes->bits == 16)
        add_terms(sum, shapes->planes, 16, &folded, stride, out);
    else
        add_terms(sum, shapes->planes, 8, &folded, stride, out);
}

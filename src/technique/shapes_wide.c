/* One loop serves morph targets and per-vertex frames alike, and unpacks quantised meshes. */
#include "core/lanes.h"
#include "technique/kernels.h"

ZOE_INLINE zoe_floats load_numbers(const void *planes, uint32_t bits, size_t index)
{
    if (bits == 32)
        return zoe_load((const float *)planes + index);
    return zoe_to_floats(bits == 16 ? zoe_load_u16((const uint16_t *)planes + index)
                                    : zoe_load_u8((const uint8_t *)planes + index));
}

/* out = sum + offset + number * factor. The weight has been folded into the last two. */
ZOE_INLINE void add_plane(const float *sum, const void *planes, uint32_t bits, size_t first,
                          float offset, float factor, size_t count, float *out)
{
    for (size_t i = 0; sum && i < count; i += ZOE_LANES)
        zoe_store(out + i,
                  zoe_load(sum + i) + (offset + load_numbers(planes, bits, first + i) * factor));
    for (size_t i = 0; !sum && i < count; i += ZOE_LANES)
        zoe_store(out + i, offset + load_numbers(planes, bits, first + i) * factor);
}

void ZOE_WIDE(zoe_add_shape)(const float *sum, const zoe_shapes *shapes, uint32_t shape,
                             float weight, uint32_t vertex_count, float *out)
{
    const bool floats = shapes->bits == 32;
    const zoe_vec3 min = floats ? (zoe_vec3){0, 0, 0} : shapes->boxes[shape].min;
    const zoe_vec3 step = floats ? (zoe_vec3){1, 1, 1} : zoe_shapes_step(shapes, shape);
    const float offsets[3] = {min.x * weight, min.y * weight, min.z * weight};
    const float factors[3] = {step.x * weight, step.y * weight, step.z * weight};
    const size_t count = zoe_padded(vertex_count);
    for (size_t axis = 0; axis < 3; axis++, out += count) {
        const float *in = sum ? sum + axis * count : NULL;
        const size_t first = (3 * (size_t)shape + axis) * count;
        if (floats)
            add_plane(in, shapes->planes, 32, first, offsets[axis], factors[axis], count, out);
        else if (shapes->bits == 16)
            add_plane(in, shapes->planes, 16, first, offsets[axis], factors[axis], count, out);
        else
            add_plane(in, shapes->planes, 8, first, offsets[axis], factors[axis], count, out);
    }
}

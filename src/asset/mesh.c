#include "asset/mesh.h"

size_t zoe_shapes_plane_bytes(const zoe_shapes *shapes, uint32_t vertex_count)
{
    return (size_t)shapes->count * 3 * zoe_padded(vertex_count) * (shapes->bits / 8);
}

zoe_vec3 zoe_shapes_step(const zoe_shapes *shapes, uint32_t shape)
{
    const float steps = shapes->bits == 8 ? 255.0f : 65535.0f;
    const zoe_vec3 size = zoe_box_size(shapes->boxes[shape]);
    return (zoe_vec3){size.x / steps, size.y / steps, size.z / steps};
}

static float whole_number(const zoe_shapes *shapes, size_t at)
{
    if (shapes->bits == 8)
        return (float)((const uint8_t *)shapes->planes)[at];
    return (float)((const uint16_t *)shapes->planes)[at];
}

zoe_vec3 zoe_shapes_at(const zoe_shapes *shapes, uint32_t vertex_count, uint32_t shape,
                       uint32_t vertex)
{
    const size_t stride = zoe_padded(vertex_count), first = 3 * stride * shape;
    if (shapes->bits == 32)
        return zoe_planes_at((const float *)shapes->planes + first, vertex_count, vertex);
    const zoe_vec3 min = shapes->boxes[shape].min, step = zoe_shapes_step(shapes, shape);
    return (zoe_vec3){min.x + whole_number(shapes, first + vertex) * step.x,
                      min.y + whole_number(shapes, first + stride + vertex) * step.y,
                      min.z + whole_number(shapes, first + 2 * stride + vertex) * step.z};
}

/* Camera-facing quads, as one batch of two triangles each, from far to near. */
#include "api/drawing.h"

#include "raster/ordering.h"

#define MAX_QUADS 65536u

typedef struct billboard {
    float positions[3][ZOE_MAX_LANES], uvs[2][ZOE_MAX_LANES];
    zoe_material material;
    zoe_image image;
} billboard;

static bool check_quad(zoe_context *context, const zoe_quad *quad)
{
    return zoe_check_numbers(context, quad->position, 3, "position") &&
           zoe_check_range(context, quad->width, 0, 1e9f, "width") &&
           zoe_check_range(context, quad->height, 0, 1e9f, "height") &&
           zoe_check_range(context, quad->roll_radians, -1e6f, 1e6f, "roll_radians") &&
           zoe_check_choice(context, quad->surface, ZOE_SURFACE_ADDITIVE, "surface") &&
           (!quad->texels || (zoe_check_range(context, (float)quad->texture_width, 1,
                                              ZOE_MAX_IMAGE_SIDE, "texture_width") &&
                              zoe_check_range(context, (float)quad->texture_height, 1,
                                              ZOE_MAX_IMAGE_SIDE, "texture_height")));
}

static zoe_batch make_batch(const zoe_quad *quad, zoe_affine world_from_view, billboard *memory)
{
    static const uint16_t indices[] = {0, 2, 1, 1, 2, 3};
    *memory =
        (billboard){.material = {.color = quad->color ? zoe_swap_color(quad->color) : ZOE_WHITE,
                                 .wrap_u = ZOE_WRAP_CLAMP,
                                 .wrap_v = ZOE_WRAP_CLAMP,
                                 .blend = zoe_blend_of_surface(quad->surface),
                                 .cutoff = 128,
                                 .unlit = true},
                    .image = {quad->texture_width, quad->texture_height, quad->texels}};
    const float sine = zoe_sin(quad->roll_radians), cosine = zoe_cos(quad->roll_radians);
    for (uint32_t i = 0; i < 4; i++) {
        const float u = memory->uvs[0][i] = (float)(i & 1), v = memory->uvs[1][i] = (float)(i >> 1);
        const float x = (u - 0.5f) * quad->width;
        const float y = (0.5f - v) * (quad->height > 0 ? quad->height : quad->width);
        memory->positions[0][i] = x * cosine - y * sine;
        memory->positions[1][i] = x * sine + y * cosine;
    }
    world_from_view.origin = zoe_vec3_from(quad->position);
    return (zoe_batch){.model_from_mesh = world_from_view,
                       .material = &memory->material,
                       .triangles = {.vertex_count = 4,
                                     .triangle_count = 2,
                                     .indices.narrow = indices,
                                     .positions = memory->positions[0],
                                     .uvs = memory->uvs[0],
                                     .image = quad->texels ? &memory->image : NULL}};
}

bool zoe_drawing_add_quads(zoe_drawing *drawing)
{
    zoe_context *context = drawing->context;
    zoe_scene *scene = &drawing->scene;
    const zoe_quad *quads = drawing->desc.quads;
    const uint32_t count = drawing->desc.quad_count;
    if (count == 0)
        return true;
    if (!zoe_check_choice(context, count, MAX_QUADS, "quad_count") ||
        !zoe_check_given(context, quads, "quads"))
        return false;
    float *depths = ZOE_TAKE(&context->scratch, float, count);
    billboard *memory = ZOE_TAKE(&context->scratch, billboard, count);
    zoe_batch *batches = ZOE_TAKE(&context->scratch, zoe_batch, count);
    if (!depths || !memory || !batches)
        return zoe_fail_memory(&context->error);
    for (uint32_t i = 0; i < count; i++) {
        if (!check_quad(context, &quads[i]))
            return zoe_fail_in(&context->error, "quads[%lu]", (unsigned long)i);
        depths[i] =
            -zoe_affine_point(scene->camera.view_from_world, zoe_vec3_from(quads[i].position)).z;
    }
    const uint32_t *order = zoe_order_by_depth(depths, count, ZOE_USUAL_SLOTS, &context->scratch);
    if (!order)
        return zoe_fail_memory(&context->error);
    const zoe_affine world_from_view = zoe_affine_inverse(scene->camera.view_from_world);
    for (uint32_t i = 0; i < count; i++)
        batches[i] = make_batch(&quads[order[count - 1 - i]], world_from_view, &memory[i]);
    scene->overlays = batches;
    scene->overlay_count = count;
    return true;
}

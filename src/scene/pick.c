#include "scene/pick.h"

#include "raster/reference.h"

zoe_ray zoe_ray_through(const zoe_frame *frame, zoe_vec2 pixel)
{
    const zoe_vec3 origin = zoe_unproject(frame, pixel, 0);
    return (zoe_ray){origin, zoe_vec3_sub(zoe_unproject(frame, pixel, 1), origin), frame->near,
                     frame->far};
}

/* It tests the sphere around the box, doubled, since a sprite turns and may leave its box. */
bool zoe_ray_may_hit(const zoe_ray *ray, zoe_box box)
{
    const zoe_vec3 to_centre = zoe_vec3_sub(zoe_box_centre(box), ray->origin);
    return zoe_vec3_length(zoe_vec3_cross(to_centre, zoe_vec3_normalize(ray->direction))) <=
           zoe_box_diagonal(box);
}

/* Asks the plain rasterizer whether it would draw this point of a triangle. */
static bool is_drawn(const zoe_material *material, const zoe_triangles *mesh,
                     const uint32_t corners[3], const float weights[3])
{
    float varyings[ZOE_VARYING_COUNT] = {0};
    for (int c = 0; c < 3; c++) {
        const zoe_color color =
            zoe_color_mul(material->color, mesh->colors ? mesh->colors[corners[c]] : ZOE_WHITE);
        varyings[ZOE_VARYING_ALPHA] +=
            weights[c] * (float)zoe_color_channel(color, ZOE_ALPHA) / 255;
        if (mesh->uvs) {
            varyings[ZOE_VARYING_U] += weights[c] * mesh->uvs[corners[c]];
            varyings[ZOE_VARYING_V] +=
                weights[c] * mesh->uvs[zoe_padded(mesh->vertex_count) + corners[c]];
        }
    }
    const zoe_reference_surface surface = {.style = &(zoe_style){0},
                                           .image = mesh->uvs ? mesh->image : NULL,
                                           .wrap_u = material->wrap_u,
                                           .wrap_v = material->wrap_v,
                                           .blend = material->blend,
                                           .cutoff = material->cutoff};
    return zoe_reference_shade(&surface, varyings, 0, 0, &(zoe_color){0});
}

/* The test of Moller and Trumbore (1997). It solves origin + depth * direction = a + s (b - a) +
 * t (c - a) by Cramer's rule. The determinant is positive if the ray meets the front. */
static uint32_t cast_at_triangles(zoe_ray *ray, const zoe_batch *batch, zoe_affine view_from_mesh)
{
    const zoe_triangles *mesh = &batch->triangles;
    const zoe_material material = batch->material ? *batch->material : ZOE_MATERIAL_DEFAULT;
    const bool mirrored = mesh->mirrored != (zoe_affine_determinant(view_from_mesh) < 0);
    uint32_t hit = ZOE_NONE;
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        uint32_t corners[3];
        zoe_vec3 p[3];
        for (size_t c = 0; c < 3; c++) {
            corners[c] = zoe_index_at(mesh->indices, 3 * (size_t)triangle + c);
            p[c] = zoe_affine_point(view_from_mesh,
                                    zoe_planes_at(mesh->positions, mesh->vertex_count, corners[c]));
        }
        const zoe_vec3 ab = zoe_vec3_sub(p[1], p[0]), ac = zoe_vec3_sub(p[2], p[0]);
        const zoe_vec3 from_a = zoe_vec3_sub(ray->origin, p[0]);
        const zoe_vec3 first = zoe_vec3_cross(ray->direction, ac),
                       second = zoe_vec3_cross(from_a, ab);
        const float determinant = zoe_vec3_dot(ab, first);
        if (determinant == 0 || (!material.double_sided && (determinant > 0) == mirrored))
            continue;
        const float s = zoe_vec3_dot(from_a, first) / determinant;
        const float t = zoe_vec3_dot(ray->direction, second) / determinant;
        const float depth = zoe_vec3_dot(ac, second) / determinant;
        if (s >= 0 && t >= 0 && s + t <= 1 && depth >= ray->near && depth < ray->far &&
            is_drawn(&material, mesh, corners, (const float[]){1 - s - t, s, t})) {
            ray->far = depth;
            hit = triangle;
        }
    }
    return hit;
}

static bool hits_sprite(zoe_ray *ray, const zoe_sprite *sprite, zoe_affine view_from_mesh)
{
    const zoe_cell *cell = &sprite->cell;
    const zoe_vec3 anchor = zoe_affine_point(view_from_mesh, sprite->anchor);
    const zoe_vec3 point = zoe_vec3_add_scaled(ray->origin, ray->direction, -anchor.z);
    const float size = sprite->texel_size * zoe_vec3_length(view_from_mesh.y);
    const float x = (point.x - anchor.x) / size - (float)cell->left;
    const float y = (anchor.y - point.y) / size - (float)cell->top;
    if (!(-anchor.z >= ray->near && -anchor.z < ray->far && x >= 0 && x < (float)cell->width &&
          y >= 0 && y < (float)cell->height))
        return false;
    const uint32_t column = cell->mirrored ? cell->width - 1u - (uint32_t)x : (uint32_t)x;
    const zoe_color texel = zoe_image_at(sprite->image, cell->x + column, cell->y + (uint32_t)y);
    if (zoe_color_channel(texel, ZOE_ALPHA) < 128)
        return false;
    ray->far = -anchor.z;
    return true;
}

uint32_t zoe_ray_cast(zoe_ray *ray, const zoe_batch *batch, zoe_affine view_from_model)
{
    const zoe_affine view_from_mesh = zoe_affine_mul(view_from_model, batch->model_from_mesh);
    uint32_t hit = cast_at_triangles(ray, batch, view_from_mesh);
    for (uint32_t i = 0; i < batch->sprite_count; i++)
        if (hits_sprite(ray, &batch->sprites[i], view_from_mesh))
            hit = i;
    return hit;
}

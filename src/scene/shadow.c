#include "scene/shadow.h"

_Static_assert(ZOE_BLOB_VERTICES % ZOE_MAX_LANES == 0, "the blob's planes need no padding");

static uint16_t *add_triangle(uint16_t *next, uint32_t a, uint32_t b, uint32_t c)
{
    *next++ = (uint16_t)(a % ZOE_BLOB_VERTICES);
    *next++ = (uint16_t)(b % ZOE_BLOB_VERTICES);
    *next++ = (uint16_t)(c % ZOE_BLOB_VERTICES);
    return next;
}

void zoe_blob_make(zoe_blob *blob)
{
    uint16_t *next = blob->indices;
    /* Even vertices form the dark inner ring, and odd vertices form the transparent rim. */
    for (uint32_t v = 0; v < ZOE_BLOB_VERTICES; v++) {
        const float angle = (float)v * (2 * ZOE_PI / ZOE_BLOB_VERTICES), radius = v % 2 ? 1 : 0.6f;
        zoe_planes_set(blob->positions, ZOE_BLOB_VERTICES, v,
                       (zoe_vec3){radius * zoe_sin(angle), 0, radius * zoe_cos(angle)});
        blob->colors[v] = v % 2 ? 0 : ZOE_WHITE;
        next = add_triangle(next, v, v + 1, v + 2);
    }
    for (uint32_t v = 2; v + 2 < ZOE_BLOB_VERTICES; v += 2)
        next = add_triangle(next, 0, v, v + 2);
}

zoe_box zoe_rough_bounds(const zoe_geometry *geometry)
{
    zoe_box box = ZOE_BOX_EMPTY;
    for (uint32_t b = 0; b < geometry->batch_count; b++) {
        const zoe_batch *batch = &geometry->batches[b];
        const uint32_t count = batch->triangles.vertex_count;
        for (uint32_t v = 0; v < count; v += 8 + count / 256)
            box = zoe_box_include(
                box, zoe_affine_point(batch->model_from_mesh,
                                      zoe_planes_at(batch->triangles.positions, count, v)));
    }
    return box;
}

zoe_batch zoe_blob_under(const zoe_blob *blob, const zoe_actor *actor, float floor_y)
{
    const zoe_vec3 size = zoe_box_size(actor->bounds);
    const zoe_affine *m = &actor->world_from_model;
    zoe_vec3 centre = zoe_affine_point(*m, zoe_box_centre(actor->bounds));
    centre.y = floor_y;
    const float radius = 0.25f * (size.x + size.z) * zoe_vec3_length(m->y);
    return (zoe_batch){.model_from_mesh = {{radius, 0, 0}, {0, radius, 0}, {0, 0, radius}, centre},
                       .triangles = {.vertex_count = ZOE_BLOB_VERTICES,
                                     .triangle_count = ZOE_BLOB_TRIANGLES,
                                     .indices.narrow = blob->indices,
                                     .positions = blob->positions,
                                     .colors = blob->colors}};
}

zoe_affine zoe_floor_from_world(zoe_vec3 toward_light, float floor_y)
{
    /* The shadow is cast twice as steeply as the light, so that it stays near the feet and in the
     * picture. */
    const float height = 2 * zoe_max(toward_light.y, 0.5f);
    const zoe_vec3 slide = {-toward_light.x / height, 0, -toward_light.z / height};
    return (zoe_affine){
        {1, 0, 0}, slide, {0, 0, 1}, {-slide.x * floor_y, floor_y, -slide.z * floor_y}};
}

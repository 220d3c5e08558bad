#include "scene/memory.h"

#include "raster/ordering.h"
#include "scene/slice.h"
#include "scene/translucency.h"

/* A translucent batch is queued twice, and the second time with sorted indices. Returns the scratch
 * bytes that the sorting needs. */
static size_t count_sorting(zoe_raster_bytes *bytes, const zoe_style *style, const zoe_batch *batch,
                            uint32_t batch_count)
{
    const uint32_t triangles = batch->triangles.triangle_count;
    zoe_count_batch(bytes, style, batch, false);
    bytes->kept += zoe_arena_footprint(3 * sizeof(uint32_t) * triangles);
    return zoe_ordering_bytes(triangles, ZOE_USUAL_SLOTS) +
           zoe_ordering_bytes(batch_count, ZOE_USUAL_SLOTS);
}

/* Returns the scratch bytes that the actor needs beside those of the rasterizer. */
static size_t count_actor(zoe_raster_bytes *bytes, const zoe_style *style, const zoe_actor *actor)
{
    const zoe_model *model = actor->model;
    const zoe_shadow shadow = zoe_actor_shadow(actor, style);
    size_t sorting = 0;
    if (shadow == ZOE_BLOB_SHADOW)
        zoe_count_batch(bytes, style,
                        &(zoe_batch){.triangles = {ZOE_BLOB_VERTICES, ZOE_BLOB_TRIANGLES}}, true);
    if (!zoe_model_traits(model)->has_mesh)
        zoe_count_batch(bytes, style, &(zoe_batch){.sprite_count = 1}, false);
    if (!zoe_model_traits(model)->has_mesh && model->material_count &&
        zoe_needs_sorting(model->materials, style))
        sorting =
            count_sorting(bytes, style, &(zoe_batch){.sprite_count = 1, .triangles = {4, 2}}, 1);
    for (uint32_t i = 0; i < model->part_count; i++) {
        const zoe_mesh *mesh = &model->meshes[model->parts[i].mesh];
        const zoe_batch batch = {.triangles = {mesh->vertex_count, mesh->triangle_count}};
        zoe_count_batch(bytes, style, &batch, false);
        if (shadow == ZOE_PLANAR_SHADOW)
            zoe_count_batch(bytes, style, &batch, true);
        if (zoe_needs_sorting(&model->materials[mesh->material], style)) {
            const size_t needed = count_sorting(bytes, style, &batch, model->part_count);
            sorting = ZOE_MAX(sorting, needed);
        }
    }
    return sorting + actor->backend->emit_size(model);
}

zoe_raster_bytes zoe_count_scene(const zoe_scene *scene, uint32_t clipped_triangles)
{
    const zoe_style *style = &scene->style;
    zoe_raster_bytes bytes = {0};
    size_t emitted = 0;
    for (uint32_t i = 0; i < scene->scenery_count; i++)
        zoe_count_batch(&bytes, style, &scene->scenery[i], false);
    for (uint32_t i = 0; i < scene->overlay_count; i++)
        zoe_count_batch(&bytes, style, &scene->overlays[i], false);
    for (uint32_t i = 0; i < scene->actor_count; i++) {
        const size_t one = count_actor(&bytes, style, &scene->actors[i]);
        emitted = ZOE_MAX(emitted, one);
    }
    bytes.scratch += emitted;
    zoe_count_frame(&bytes, style, clipped_triangles);
    bytes.kept +=
        zoe_arena_overhead() + (style->shadow ? zoe_arena_footprint(sizeof(zoe_blob)) : 0) +
        (scene->actor_count > 1 ? zoe_ordering_bytes(scene->actor_count, ZOE_USUAL_SLOTS) : 0);
    bytes.kept += zoe_arena_footprint(scene->lamp_count * sizeof(zoe_light_source));
    const size_t tile = zoe_arena_footprint(zoe_tile_bytes(ZOE_SMALL_TILE_HEIGHT));
    bytes.scratch = zoe_arena_overhead() + ZOE_MAX(bytes.scratch, tile);
    return bytes;
}

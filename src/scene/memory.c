#include "scene/memory.h"

#include "raster/ordering.h"
#include "scene/slice.h"

static void count_actor(zoe_raster_bytes *bytes, const zoe_style *style, const zoe_actor *actor)
{
    const zoe_model *model = actor->model;
    const zoe_shadow shadow = zoe_actor_shadow(actor, style);
    if (shadow == ZOE_BLOB_SHADOW)
        zoe_count_batch(bytes, style,
                        &(zoe_batch){.triangles = {ZOE_BLOB_VERTICES, ZOE_BLOB_TRIANGLES}}, true);
    if (!zoe_model_traits(model)->has_mesh)
        zoe_count_batch(bytes, style, &(zoe_batch){.sprite_count = 1}, false);
    for (uint32_t i = 0; i < model->part_count; i++) {
        const zoe_mesh *mesh = &model->meshes[model->parts[i].mesh];
        const zoe_batch batch = {.triangles = {mesh->vertex_count, mesh->triangle_count}};
        zoe_count_batch(bytes, style, &batch, false);
        if (shadow == ZOE_PLANAR_SHADOW)
            zoe_count_batch(bytes, style, &batch, true);
    }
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
        const size_t one = scene->actors[i].backend->emit_size(scene->actors[i].model);
        emitted = ZOE_MAX(emitted, one);
        count_actor(&bytes, style, &scene->actors[i]);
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

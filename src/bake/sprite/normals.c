#include "bake/sprite/normals.h"

#include "bake/sprite/cutout.h"

const zoe_image *zoe_make_stencils(const zoe_model *model, zoe_arena *arena)
{
    zoe_image *stencils = ZOE_NEW(arena, zoe_image, model->image_count);
    for (uint32_t m = 0; stencils && m < model->material_count; m++) {
        const uint32_t number = model->materials[m].image;
        if (number == ZOE_NONE || model->materials[m].blend == ZOE_BLEND_OPAQUE ||
            stencils[number].texels)
            continue;
        const zoe_image *image = &model->images[number];
        zoe_color *texels = ZOE_TAKE(arena, zoe_color, (size_t)image->width * image->height);
        if (!texels)
            return NULL;
        stencils[number] = (zoe_image){image->width, image->height, texels};
        for (uint32_t y = 0; y < image->height; y++)
            for (uint32_t x = 0; x < image->width; x++)
                *texels++ = zoe_image_at(image, x, y) | ZOE_RGBA(255, 255, 255, 0);
    }
    return stencils;
}

/* The result is white and unlit, and covers what the material covers in a sprite. */
static zoe_material stencil_material(zoe_material material)
{
    if (material.blend != ZOE_BLEND_OPAQUE && material.blend != ZOE_BLEND_MASK) {
        material.blend = ZOE_BLEND_MASK;
        material.cutoff = ZOE_LEAST_SOLID_ALPHA;
    }
    material.color |= ZOE_RGBA(255, 255, 255, 0);
    material.unlit = true;
    material.double_sided = false;
    return material;
}

/* `facing` is 1 for the front of the triangles and -1 for their back. */
static bool paint_with_normals(zoe_batch *batch, zoe_affine view_from_world, float facing,
                               zoe_arena *arena)
{
    zoe_triangles *mesh = &batch->triangles;
    const zoe_affine view_from_mesh =
        zoe_affine_for_normals(zoe_affine_mul(view_from_world, batch->model_from_mesh));
    zoe_color *colors = ZOE_NEW(arena, zoe_color, zoe_padded(mesh->vertex_count));
    for (uint32_t v = 0; colors && v < mesh->vertex_count; v++) {
        zoe_vec3 n = {0, 0, facing};
        if (mesh->normals)
            n = zoe_affine_vector(view_from_mesh,
                                  zoe_planes_at(mesh->normals, mesh->vertex_count, v));
        n = zoe_vec3_scale(zoe_vec3_normalize(n), facing / 2);
        colors[v] = zoe_color_from_floats(n.x + 0.5f, n.y + 0.5f, n.z + 0.5f, 0) |
                    (mesh->colors ? mesh->colors[v] & ZOE_BLACK : ZOE_BLACK);
    }
    mesh->colors = colors;
    mesh->normals = NULL;
    mesh->mirrored ^= facing < 0;
    return colors != NULL;
}

bool zoe_render_normals(zoe_worker *worker, const zoe_actor *actor, const zoe_image *stencils,
                        zoe_camera camera, const zoe_picture *picture)
{
    zoe_arena *arena = &worker->scratch;
    zoe_geometry geometry;
    if (!actor->backend->emit(actor->model, actor->state, &(zoe_view){worker->simd}, arena,
                              &geometry))
        return false;
    zoe_batch *batches = ZOE_TAKE(arena, zoe_batch, 2 * (size_t)geometry.batch_count);
    zoe_material *materials = ZOE_TAKE(arena, zoe_material, geometry.batch_count);
    if (!batches || !materials)
        return false;
    zoe_scene scene = {.camera = camera, .style.filter = ZOE_BILINEAR, .scenery = batches};
    for (uint32_t b = 0; b < geometry.batch_count; b++) {
        zoe_batch batch = geometry.batches[b];
        const zoe_material own = batch.material ? *batch.material : ZOE_MATERIAL_DEFAULT;
        materials[b] = stencil_material(own);
        batch.material = &materials[b];
        batch.model_from_mesh = zoe_affine_mul(actor->world_from_model, batch.model_from_mesh);
        const bool has_holes = batch.triangles.image && own.blend != ZOE_BLEND_OPAQUE;
        batch.triangles.image = has_holes ? &stencils[own.image] : NULL;
        for (int side = 0; side <= own.double_sided; side++) {
            batches[scene.scenery_count] = batch;
            if (!paint_with_normals(&batches[scene.scenery_count++], camera.view_from_world,
                                    side ? -1.0f : 1.0f, arena))
                return false;
        }
    }
    return zoe_worker_render(worker, &scene, picture);
}

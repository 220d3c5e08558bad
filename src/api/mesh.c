/* Conversion between models and the caller's plain arrays. The input makes a static model, and the
 * output gives a posed model to another renderer. */
#include "api/handles.h"

#include "asset/draft.h"

_Static_assert(ZOE_EDGE_REPEAT == +ZOE_WRAP_REPEAT && ZOE_EDGE_CLAMP == +ZOE_WRAP_CLAMP &&
                   ZOE_EDGE_MIRROR == +ZOE_WRAP_MIRROR && ZOE_SURFACE_OPAQUE == +ZOE_BLEND_OPAQUE &&
                   ZOE_SURFACE_CUTOUT == +ZOE_BLEND_MASK && ZOE_SURFACE_BLENDED == +ZOE_BLEND_ALPHA,
               "the public numbers are a material's");

/* ---- In ---- */

static bool check_mesh(zoe_context *context, const zoe_mesh_desc *d)
{
    return zoe_check_given(context, d->positions, "positions") &&
           zoe_check_given(context, d->indices, "indices") &&
           zoe_check_range(context, (float)d->vertex_count, 1, ZOE_MAX_VERTICES, "vertex_count") &&
           zoe_check_range(context, (float)d->triangle_count, 1, ZOE_MAX_TRIANGLES,
                           "triangle_count") &&
           zoe_check_choice(context, d->texture_width, ZOE_MAX_IMAGE_SIDE, "texture_width") &&
           zoe_check_choice(context, d->texture_height, ZOE_MAX_IMAGE_SIDE, "texture_height") &&
           zoe_check_choice(context, d->edge_u, ZOE_EDGE_MIRROR, "edge_u") &&
           zoe_check_choice(context, d->edge_v, ZOE_EDGE_MIRROR, "edge_v") &&
           zoe_check_choice(context, d->surface, ZOE_SURFACE_ADDITIVE, "surface") &&
           zoe_check_range(context, d->cutoff, 0, 1, "cutoff") &&
           (!d->texels || zoe_check_given(context, d->uvs, "a texture is given, but uvs"));
}

bool zoe_read_mesh(zoe_context *context, const zoe_mesh_desc *desc, zoe_mesh_desc *copy)
{
    return zoe_read_desc(context, desc, copy, sizeof *copy) && check_mesh(context, copy);
}

zoe_material zoe_material_of(const zoe_mesh_desc *mesh)
{
    return (zoe_material){.color = mesh->color ? zoe_swap_color(mesh->color) : ZOE_WHITE,
                          .image = mesh->texels ? 0 : ZOE_NONE,
                          .wrap_u = (zoe_wrap)mesh->edge_u,
                          .wrap_v = (zoe_wrap)mesh->edge_v,
                          .blend = zoe_blend_of_surface(mesh->surface),
                          .cutoff =
                              (uint8_t)((mesh->cutoff > 0 ? mesh->cutoff : 0.5f) * 255 + 0.5f),
                          .double_sided = mesh->double_sided,
                          .unlit = mesh->unlit,
                          .pixelated = mesh->pixelated};
}

/* A draft's arrays are not const, and the caller's bytes need not be aligned as colours are. */
static void *copy_if_given(zoe_arena *arena, const void *items, size_t count, size_t size)
{
    return items ? zoe_arena_copy(arena, items, count, size) : NULL;
}

static zoe_model *build(zoe_context *context, const zoe_mesh_desc *d, zoe_draft *draft)
{
    zoe_arena *arena = &draft->arena;
    const uint32_t count = d->vertex_count;
    zoe_image image = {d->texture_width, d->texture_height};
    image.texels = copy_if_given(arena, d->texels, image.width * image.height, sizeof(zoe_color));
    zoe_material material = zoe_material_of(d);
    zoe_draft_mesh mesh = {.vertex_count = count, .triangle_count = d->triangle_count};
    mesh.indices = ZOE_COPY(arena, d->indices, 3 * (size_t)d->triangle_count);
    mesh.positions.count = 1;
    mesh.positions.vectors = copy_if_given(arena, d->positions, count, sizeof(zoe_vec3));
    mesh.normals.count = d->normals != NULL;
    mesh.normals.vectors = copy_if_given(arena, d->normals, count, sizeof(zoe_vec3));
    mesh.uvs = copy_if_given(arena, d->uvs, count, sizeof(zoe_vec2));
    mesh.colors = copy_if_given(arena, d->colors, count, sizeof(zoe_color));
    if (arena->failed) {
        (void)zoe_fail_memory(&context->error);
        return NULL;
    }
    if (!zoe_draft_classify(draft, &context->error))
        return NULL;
    zoe_draft whole = *draft;
    whole.image_count = d->texels != NULL;
    whole.material_count = whole.mesh_count = whole.part_count = 1;
    whole.images = &image;
    whole.materials = &material;
    whole.meshes = &mesh;
    whole.parts = &(zoe_part){.node = ZOE_NONE, .skin = ZOE_NONE};
    return zoe_model_build(&whole, &context->error);
}

zoe_status zoe_model_load_mesh(zoe_context *context, const zoe_mesh_desc *desc, zoe_model **model)
{
    zoe_mesh_desc d;
    if (!zoe_begin_making(context, model) || !zoe_read_mesh(context, desc, &d))
        return zoe_finish(context, false);
    zoe_draft draft = zoe_draft_create(&context->allocator);
    zoe_model *made = build(context, &d, &draft);
    zoe_draft_destroy(&draft);
    return zoe_finish(context, zoe_adopt(context, made, model));
}

/* ---- Out ---- */

static const zoe_color *unpack(const zoe_image *image, zoe_arena *arena)
{
    const size_t count = (size_t)image->width * image->height;
    zoe_color *texels = ZOE_TAKE(arena, zoe_color, count);
    for (size_t i = 0; texels && i < count; i++)
        texels[i] = image->palette[image->indices[i]];
    return texels;
}

/* An image with a palette is unpacked once, and kept with its model. The pieces of a custom model
 * come from other models, so theirs are kept only until the next fetch. */
static const zoe_color *texels_of(zoe_player *player, const zoe_image *image)
{
    zoe_holding *holding = player->body.holding;
    if (image->texels)
        return image->texels;
    if (holding->custom.build)
        return unpack(image, &player->fetched);
    const zoe_color **unpacked = &holding->unpacked[image - holding->model->images];
    if (!*unpacked)
        *unpacked = unpack(image, &holding->model->arena);
    return *unpacked;
}

static bool describe_surface(zoe_player *player, const zoe_batch *batch, zoe_mesh_desc *mesh)
{
    const zoe_material *material = batch->material;
    const zoe_image *image = batch->triangles.image;
    mesh->edge_u = material->wrap_u;
    mesh->edge_v = material->wrap_v;
    mesh->color = zoe_swap_color(material->color);
    mesh->surface = material->blend == ZOE_BLEND_ADD
                        ? ZOE_SURFACE_ADDITIVE
                        : ZOE_MIN((uint32_t)material->blend, ZOE_SURFACE_BLENDED);
    mesh->cutoff = (float)material->cutoff / 255;
    mesh->double_sided = material->double_sided;
    mesh->unlit = material->unlit;
    mesh->pixelated = material->pixelated;
    if (!image)
        return true;
    mesh->texture_width = image->width;
    mesh->texture_height = image->height;
    mesh->texels = (const uint8_t *)texels_of(player, image);
    return mesh->texels != NULL;
}

static bool describe_vertices(const zoe_triangles *in, zoe_affine world_from_mesh, zoe_arena *arena,
                              zoe_mesh_desc *mesh)
{
    const uint32_t count = in->vertex_count;
    zoe_vec3 *positions = ZOE_TAKE(arena, zoe_vec3, count);
    zoe_vec3 *normals = in->normals ? ZOE_TAKE(arena, zoe_vec3, count) : NULL;
    zoe_vec2 *uvs = in->uvs ? ZOE_TAKE(arena, zoe_vec2, count) : NULL;
    uint32_t *indices = ZOE_TAKE(arena, uint32_t, 3 * (size_t)in->triangle_count);
    if (arena->failed)
        return false;
    const zoe_affine for_normals = zoe_affine_for_normals(world_from_mesh);
    for (uint32_t v = 0; v < count; v++) {
        positions[v] = zoe_affine_point(world_from_mesh, zoe_planes_at(in->positions, count, v));
        if (normals)
            normals[v] = zoe_vec3_normalize(
                zoe_affine_vector(for_normals, zoe_planes_at(in->normals, count, v)));
        if (uvs)
            uvs[v] = (zoe_vec2){in->uvs[v], in->uvs[zoe_padded(count) + v]};
    }
    /* A mirroring transform reverses the winding, and swapping two corners restores it. */
    const bool mirrored = in->mirrored != (zoe_affine_determinant(world_from_mesh) < 0);
    for (size_t corner = 0; corner < 3 * (size_t)in->triangle_count; corner += 3) {
        indices[corner] = zoe_index_at(in->indices, corner);
        indices[corner + 1] = zoe_index_at(in->indices, corner + (mirrored ? 2 : 1));
        indices[corner + 2] = zoe_index_at(in->indices, corner + (mirrored ? 1 : 2));
    }
    *mesh = (zoe_mesh_desc){.size = sizeof *mesh,
                            .vertex_count = count,
                            .triangle_count = in->triangle_count,
                            .positions = (const float *)positions,
                            .normals = (const float *)normals,
                            .uvs = (const float *)uvs,
                            .colors = copy_if_given(arena, in->colors, count, sizeof *in->colors),
                            .indices = indices};
    return !arena->failed;
}

/* Without an eye, a custom model is seen from far along its own +Z. */
static zoe_vec3 eye_for(zoe_player *player, const float eye[3])
{
    return eye ? zoe_vec3_from(eye)
               : zoe_affine_point(zoe_player_world_from_model(player), ZOE_DISTANT_EYE);
}

static bool fetch(zoe_player *player, const float eye[3], const zoe_mesh_desc *const **meshes,
                  uint32_t *count)
{
    zoe_context *context = player->context;
    const zoe_actor *actor = &player->body.actor;
    const zoe_affine world_from_model = zoe_player_world_from_model(player);
    zoe_player_refresh(player);
    zoe_view view = {.simd = context->simd, .facing = ZOE_FACING_FIXED};
    if (eye && player->options.card != ZOE_CARD_FIXED) {
        view.eye = zoe_affine_point(zoe_affine_inverse(world_from_model), zoe_vec3_from(eye));
        view.facing = ZOE_FACING_UPRIGHT;
    }
    zoe_geometry geometry;
    if (!actor->backend->emit(actor->model, actor->state, &view, &context->scratch, &geometry))
        return false;

    zoe_arena_reset(&player->fetched);
    const zoe_mesh_desc **list =
        ZOE_TAKE(&player->fetched, const zoe_mesh_desc *, geometry.batch_count);
    zoe_mesh_desc *made = ZOE_TAKE(&player->fetched, zoe_mesh_desc, geometry.batch_count);
    if (!list || !made)
        return false;
    uint32_t filled = 0;
    for (const zoe_batch *batch = geometry.batches; batch < geometry.batches + geometry.batch_count;
         batch++) {
        if (batch->triangles.triangle_count == 0)
            continue;
        if (!describe_vertices(&batch->triangles,
                               zoe_affine_mul(world_from_model, batch->model_from_mesh),
                               &player->fetched, made) ||
            !describe_surface(player, batch, made))
            return false;
        list[filled++] = made++;
    }
    *meshes = list;
    *count = filled;
    return true;
}

zoe_status zoe_player_fetch(zoe_player *player, const float eye[3],
                            const zoe_mesh_desc *const **meshes, uint32_t *count)
{
    zoe_context *context = zoe_context_of(player);
    if (meshes)
        *meshes = NULL;
    if (count)
        *count = 0;
    return zoe_finish(context,
                      player && zoe_begin(context) && zoe_check_given(context, meshes, "meshes") &&
                          zoe_check_given(context, count, "count") &&
                          (!eye || zoe_check_numbers(context, eye, 3, "eye")) &&
                          (!player->body.holding->custom.build ||
                           zoe_player_build(player, eye_for(player, eye))) &&
                          (fetch(player, eye, meshes, count) || zoe_fail_memory(&context->error)));
}

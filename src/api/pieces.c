/* zoe_emit(): turns the pieces of a custom model into batches, in the context's scratch arena. */
#include "api/handles.h"

#include "asset/draft.h"
#include "technique/sprite.h"

#include <string.h>

typedef struct placing {
    zoe_context *context;
    zoe_affine model_from_piece;
    zoe_color tint;
} placing;

/* What the rasterizer assumes for a sprite that has no material. */
static const zoe_material cut_out = {.color = ZOE_WHITE,
                                     .image = ZOE_NONE,
                                     .wrap_u = ZOE_WRAP_CLAMP,
                                     .wrap_v = ZOE_WRAP_CLAMP,
                                     .blend = ZOE_BLEND_MASK,
                                     .cutoff = 128};

static bool add_batch(const placing *p, zoe_batch batch)
{
    zoe_arena *arena = &p->context->scratch;
    zoe_geometry *geometry = &p->context->pieces->geometry;
    zoe_material *tinted = p->tint == ZOE_WHITE ? NULL : ZOE_COPY(arena, batch.material, 1);
    zoe_batch *batches =
        zoe_arena_append(arena, geometry->batches, geometry->batch_count, sizeof batch);
    if (arena->failed)
        return zoe_fail_memory(&p->context->error);
    if (tinted) {
        tinted->color = zoe_color_mul(tinted->color, p->tint);
        if (zoe_color_channel(p->tint, ZOE_ALPHA) < 255 && tinted->blend <= ZOE_BLEND_MASK)
            tinted->blend = ZOE_BLEND_ALPHA;
        batch.material = tinted;
    }
    batches[geometry->batch_count++] = batch;
    geometry->batches = batches;
    return true;
}

static void include_box(const placing *p, zoe_box in_piece)
{
    zoe_box *bounds = &p->context->pieces->bounds;
    *bounds = zoe_box_union(*bounds, zoe_box_transform(p->model_from_piece, in_piece));
}

/* A sprite turns by itself, so the piece's matrix gives it only a place and a size. */
static bool add_sprite(const placing *p, zoe_sprite sprite, const zoe_material *material)
{
    zoe_pieces *pieces = p->context->pieces;
    sprite.anchor = zoe_affine_point(p->model_from_piece, sprite.anchor);
    sprite.texel_size *= zoe_vec3_length(p->model_from_piece.y);
    const zoe_sprite *copy = ZOE_COPY(&p->context->scratch, &sprite, 1);
    pieces->bounds = zoe_box_union(
        pieces->bounds, zoe_cells_bounds(&sprite.cell, 1, sprite.anchor, sprite.texel_size));
    pieces->has_sprites = true;
    return add_batch(p, (zoe_batch){.model_from_mesh = ZOE_AFFINE_IDENTITY,
                                    .material = material ? material : &cut_out,
                                    .sprite_count = 1,
                                    .sprites = copy});
}

/* ---- Models ---- */

static bool emit_model(const placing *p, const zoe_model *handle)
{
    zoe_context *context = p->context;
    const zoe_holding *holding = zoe_ordinary_holding_of(context, handle);
    if (!holding)
        return false;
    zoe_actor actor;
    zoe_geometry geometry;
    const zoe_view view = {context->simd, zoe_affine_point(zoe_affine_inverse(p->model_from_piece),
                                                           context->pieces->eye)};
    if (!zoe_actor_create(&actor, holding->model, &context->scratch) ||
        !actor.backend->emit(actor.model, actor.state, &view, &context->scratch, &geometry))
        return zoe_fail_memory(&context->error);
    if (zoe_model_traits(actor.model)->has_mesh)
        include_box(p, holding->rest_bounds);
    bool ok = true;
    for (uint32_t i = 0; ok && i < geometry.batch_count; i++) {
        zoe_batch batch = geometry.batches[i];
        batch.model_from_mesh = zoe_affine_mul(p->model_from_piece, batch.model_from_mesh);
        if (batch.sprite_count)
            ok = add_sprite(p, *batch.sprites, batch.material);
        else if (batch.triangles.triangle_count)
            ok = add_batch(p, batch);
    }
    return ok;
}

/* ---- Meshes and sprites ---- */

/* The texels are borrowed, unless they are not aligned as colours are. */
static const zoe_image *read_image(zoe_context *context, const uint8_t *texels, uint32_t width,
                                   uint32_t height)
{
    if (!zoe_check_given(context, texels, "texels") ||
        !zoe_check_range(context, (float)width, 1, ZOE_MAX_IMAGE_SIDE, "texture_width") ||
        !zoe_check_range(context, (float)height, 1, ZOE_MAX_IMAGE_SIDE, "texture_height"))
        return NULL;
    const void *aligned =
        (uintptr_t)texels % sizeof(zoe_color)
            ? zoe_arena_copy(&context->scratch, texels, (size_t)width * height, sizeof(zoe_color))
            : (const void *)texels;
    const zoe_image *image = ZOE_COPY(&context->scratch, (&(zoe_image){width, height, aligned}), 1);
    return (aligned && image) || zoe_fail_memory(&context->error) ? image : NULL;
}

/* Converts `count` vectors to padded planes. Returns NULL on failure. */
static const float *read_planes(zoe_context *context, const float *vectors, uint32_t count,
                                size_t components, const char *what)
{
    const size_t stride = zoe_padded(count);
    if (!zoe_check_numbers(context, vectors, count * components, what))
        return NULL;
    float *planes = ZOE_TAKE(&context->scratch, float, components *stride);
    for (size_t axis = 0; planes && axis < components; axis++)
        for (size_t v = 0; v < stride; v++)
            planes[axis * stride + v] = vectors[ZOE_MIN(v, count - 1) * components + axis];
    return planes || zoe_fail_memory(&context->error) ? planes : NULL;
}

static uint32_t *read_indices(zoe_context *context, const zoe_mesh_desc *d)
{
    const size_t count = 3 * (size_t)d->triangle_count;
    for (size_t i = 0; i < count; i++)
        if (!zoe_check_choice(context, d->indices[i], d->vertex_count - 1, "an index"))
            return NULL;
    uint32_t *indices = ZOE_COPY(&context->scratch, d->indices, count);
    return indices || zoe_fail_memory(&context->error) ? indices : NULL;
}

static bool read_normals(zoe_context *context, const zoe_mesh_desc *d, zoe_triangles *out)
{
    if (!d->normals && d->unlit)
        return true;
    zoe_draft_mesh mesh = {.vertex_count = d->vertex_count,
                           .triangle_count = d->triangle_count,

                           .positions.count = 1};
    if (!d->normals) {
        mesh.indices = ZOE_COPY(&context->scratch, d->indices, 3 * (size_t)d->triangle_count);
        mesh.positions.vectors =
            zoe_arena_copy(&context->scratch, d->positions, d->vertex_count, sizeof(zoe_vec3));
        if (!mesh.indices || !mesh.positions.vectors ||
            !zoe_draft_mesh_smooth_normals(&mesh, &context->scratch))
            return zoe_fail_memory(&context->error);
    }
    const float *normals = d->normals ? d->normals : (const float *)mesh.normals.vectors;
    out->normals = read_planes(context, normals, d->vertex_count, 3, "normals");
    return out->normals != NULL;
}

static bool read_triangles(zoe_context *context, const zoe_mesh_desc *d, zoe_triangles *out)
{
    const uint32_t count = d->vertex_count;
    uint32_t *indices = read_indices(context, d);
    *out = (zoe_triangles){count, d->triangle_count, {.wide = indices}};
    out->positions = indices ? read_planes(context, d->positions, count, 3, "positions") : NULL;
    if (!out->positions || !read_normals(context, d, out))
        return false;
    if (d->texels) {
        out->uvs = read_planes(context, d->uvs, count, 2, "uvs");
        out->image = read_image(context, d->texels, d->texture_width, d->texture_height);
        if (!out->uvs || !out->image)
            return false;
    }
    if (!d->colors)
        return true;
    zoe_color *colors = ZOE_NEW(&context->scratch, zoe_color, zoe_padded(count));
    if (!colors)
        return zoe_fail_memory(&context->error);
    out->colors = memcpy(colors, d->colors, count * sizeof *colors);
    return true;
}

static bool emit_mesh(const placing *p, const zoe_mesh_desc *desc)
{
    zoe_mesh_desc d;
    zoe_batch batch = {.model_from_mesh = p->model_from_piece};
    if (!zoe_read_mesh(p->context, desc, &d) || !read_triangles(p->context, &d, &batch.triangles))
        return false;
    const zoe_material material = zoe_material_of(&d);
    batch.material = ZOE_COPY(&p->context->scratch, &material, 1);
    zoe_box box = ZOE_BOX_EMPTY;
    for (size_t v = 0; v < d.vertex_count; v++)
        box = zoe_box_include(box, zoe_vec3_from(d.positions + 3 * v));
    include_box(p, box);
    return batch.material ? add_batch(p, batch) : zoe_fail_memory(&p->context->error);
}

static bool emit_sprite(const placing *p, const zoe_sprite_desc *desc)
{
    enum { MAX_PIVOT = INT16_MAX - ZOE_MAX_IMAGE_SIDE };
    zoe_context *context = p->context;
    zoe_sprite_desc d;
    if (!zoe_read_desc(context, desc, &d, sizeof d))
        return false;
    const zoe_image *image = read_image(context, d.texels, d.texture_width, d.texture_height);
    if (!image || !zoe_check_choice(context, d.x, image->width - 1, "x") ||
        !zoe_check_choice(context, d.y, image->height - 1, "y") ||
        !zoe_check_choice(context, d.width, image->width - d.x, "width") ||
        !zoe_check_choice(context, d.height, image->height - d.y, "height") ||
        !zoe_check_range(context, (float)d.pivot[0], -MAX_PIVOT, MAX_PIVOT, "pivot") ||
        !zoe_check_range(context, (float)d.pivot[1], -MAX_PIVOT, MAX_PIVOT, "pivot") ||
        !zoe_check_range(context, d.texel_size, 0, 1e9f, "texel_size"))
        return false;
    const zoe_cell cell = {.x = (uint16_t)d.x,
                           .y = (uint16_t)d.y,
                           .width = (uint16_t)(d.width ? d.width : image->width - d.x),
                           .height = (uint16_t)(d.height ? d.height : image->height - d.y),
                           .left = (int16_t)-d.pivot[0],
                           .top = (int16_t)-d.pivot[1],
                           .mirrored = d.mirrored};
    const float texel_size = d.texel_size > 0 ? d.texel_size : 1;
    return add_sprite(p, (zoe_sprite){{0, 0, 0}, texel_size, image, cell}, NULL);
}

static bool emit(zoe_context *context, const zoe_piece_desc *desc)
{
    zoe_piece_desc d;
    if (!zoe_read_desc(context, desc, &d, sizeof d))
        return false;
    if ((d.model != NULL) + (d.mesh != NULL) + (d.sprite != NULL) != 1)
        return zoe_misuse(context, "give a piece one of model, mesh and sprite");
    placing p = {context, ZOE_AFFINE_IDENTITY, d.tint ? zoe_swap_color(d.tint) : ZOE_WHITE};
    if (d.matrix && !zoe_read_matrix(context, d.matrix, &p.model_from_piece))
        return false;
    if (d.model)
        return emit_model(&p, d.model);
    return d.mesh ? emit_mesh(&p, d.mesh) : emit_sprite(&p, d.sprite);
}

zoe_status zoe_emit(zoe_context *context, const zoe_piece_desc *desc)
{
    if (!context || !context->pieces)
        return zoe_finish(context, context && zoe_misuse(context, "zoe_emit() works only inside a "
                                                                  "custom model's callback"));
    /* After a failure the later pieces are skipped, so that the first message stays. */
    context->pieces->failed = context->pieces->failed || !emit(context, desc);
    return zoe_finish(context, !context->pieces->failed);
}

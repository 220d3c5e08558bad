/* Queues sprites. A plain cut-out becomes a blit. A sprite that is tinted, blended, fogged or
 * otherwise styled becomes two triangles. */
#include "raster/vector/run.h"

static const zoe_material cut_out = {.color = ZOE_WHITE,
                                     .wrap_u = ZOE_WRAP_CLAMP,
                                     .wrap_v = ZOE_WRAP_CLAMP,
                                     .blend = ZOE_BLEND_MASK,
                                     .cutoff = 128};

/* The pixels whose centres a span of texels covers, along one axis. */
typedef struct span {
    int32_t first, last;
    int32_t texel, step; /* with 16 fraction bits */
} span;

/* `start` is the span's position and `scale` is the pixels per texel. Returns false if the span
 * covers no pixel. */
static bool cover(span *s, float start, float scale, uint32_t texels, int32_t size)
{
    const float end = start + scale * (float)texels;
    if (!(end > 0 && start < (float)size && scale > 0 && scale < 1e6f))
        return false;
    s->first = size - (int32_t)((float)size + 0.5f - zoe_max(start, 0));
    s->last = size - (int32_t)((float)size + 0.5f - zoe_min(end, (float)size)) - 1;
    const float step = zoe_min(1 / scale, (float)texels);
    s->texel =
        (int32_t)(zoe_clamp(((float)s->first + 0.5f - start) / scale, 0, (float)texels) * 65536);
    s->step = (int32_t)(step * 65536);
    return s->first <= s->last;
}

static void add_blit(zoe_run *run, zoe_blit *blit, const zoe_frame *frame, const zoe_sprite *sprite,
                     zoe_vec3 anchor, float size)
{
    const zoe_cell *cell = &sprite->cell;
    if (!(-anchor.z >= frame->near) || !cell->width || !cell->height)
        return;
    const float inverse_w = 1 / zoe_divisor(frame, -anchor.z);
    const zoe_vec2 zoom = {frame->focal.x * inverse_w, frame->focal.y * inverse_w};
    span x, y;
    if (!cover(&x, frame->centre.x + (anchor.x + (float)cell->left * size) * zoom.x, size * zoom.x,
               cell->width, frame->width) ||
        !cover(&y, frame->centre.y - (anchor.y - (float)cell->top * size) * zoom.y, size * zoom.y,
               cell->height, frame->height))
        return;
    *blit = (zoe_blit){.image = sprite->image,
                       .u = cell->mirrored ? (cell->x + cell->width) * 65536 - 1 - x.texel
                                           : cell->x * 65536 + x.texel,
                       .v = cell->y * 65536 + y.texel,
                       .u_step = cell->mirrored ? -x.step : x.step,
                       .v_step = y.step,
                       .inverse_depth = zoe_inverse_depth(frame, -anchor.z),
                       .left = cell->x,
                       .right = (uint16_t)(cell->x + cell->width - 1),
                       .bottom = (uint16_t)(cell->y + cell->height - 1)};
    zoe_items *items = &run->items;
    items->numbers[items->count] = (uint32_t)(blit - run->blits);
    items->mins[items->count] = zoe_corner(x.first, y.first);
    items->maxs[items->count++] = zoe_corner(x.last, y.last);
    run->min = zoe_corner_min(run->min, zoe_corner(x.first, y.first));
    run->max = zoe_corner_max(run->max, zoe_corner(x.last, y.last));
}

static bool queue_blits(const zoe_queuing *q, const zoe_batch *batch, const zoe_material *material,
                        zoe_affine view_from_mesh, float scale)
{
    const zoe_surface *surface = zoe_surface_create(q, material, NULL, batch->depth, false);
    for (uint32_t first = 0; first < batch->sprite_count; first += ZOE_RUN_ITEMS) {
        const uint32_t count = ZOE_MIN(batch->sprite_count - first, ZOE_RUN_ITEMS);
        zoe_blit *blits = ZOE_TAKE(q->arena, zoe_blit, count);
        zoe_run run = {.surface = surface,
                       .blits = blits,
                       .items = zoe_items_create(q->arena, count),
                       .min = UINT32_MAX};
        if (!surface || !blits || !run.items.numbers)
            return false;
        for (uint32_t i = 0; i < count; i++) {
            const zoe_sprite *sprite = &batch->sprites[first + i];
            add_blit(&run, &blits[i], q->frame, sprite,
                     zoe_affine_point(view_from_mesh, sprite->anchor), sprite->texel_size * scale);
        }
        if (!zoe_queue_run(q, &run))
            return false;
    }
    return true;
}

static bool queue_quad(const zoe_queuing *q, zoe_batch quad, const zoe_sprite *sprite,
                       zoe_vec3 anchor, float size, zoe_color tint)
{
    static const uint16_t indices[6] = {0, 2, 1, 1, 2, 3};
    const zoe_cell *cell = &sprite->cell;
    if (!cell->width || !cell->height)
        return true;
    float positions[3 * ZOE_MAX_LANES] = {0}, uvs[2 * ZOE_MAX_LANES] = {0};
    for (int i = 0; i < 4; i++) {
        const int across = i % 2 * cell->width, down = i / 2 * cell->height;
        zoe_planes_set(positions, 4, (uint32_t)i,
                       (zoe_vec3){anchor.x + (float)(cell->left + across) * size,
                                  anchor.y - (float)(cell->top + down) * size, anchor.z});
        /* Stay just inside the cell, so that its neighbours in the atlas never show. */
        const float u = zoe_clamp((float)(cell->mirrored ? cell->width - across : across), 0.01f,
                                  (float)cell->width - 0.01f);
        const float v = zoe_clamp((float)down, 0.01f, (float)cell->height - 0.01f);
        uvs[i] = ((float)cell->x + u) / (float)sprite->image->width;
        uvs[ZOE_MAX_LANES + (uint32_t)i] = ((float)cell->y + v) / (float)sprite->image->height;
    }
    quad.triangles = (zoe_triangles){.vertex_count = 4,
                                     .triangle_count = 2,
                                     .indices.narrow = indices,
                                     .positions = positions,
                                     .uvs = uvs,
                                     .image = sprite->image};
    return zoe_queue_triangles(q, &quad, 1, &(zoe_placement){ZOE_AFFINE_IDENTITY, tint, false});
}

bool zoe_queue_sprites(const zoe_queuing *q, const zoe_batch *batch, const zoe_placement *placement)
{
    const zoe_style *style = &q->frame->style;
    const zoe_affine view_from_mesh =
        zoe_affine_mul(placement->view_from_model, batch->model_from_mesh);
    const float scale = zoe_vec3_length(view_from_mesh.y);
    zoe_material material = batch->material ? *batch->material : cut_out;
    material.pixelated = true;
    if (material.blend == ZOE_BLEND_MASK && (material.color & placement->tint) == ZOE_WHITE &&
        !zoe_style_has_fog(style) && !zoe_style_has_light_table(style) && !style->wire_color &&
        style->rasterizer == ZOE_VECTOR_RASTERIZER)
        return queue_blits(q, batch, &material, view_from_mesh, scale);

    const zoe_batch quad = {
        .model_from_mesh = ZOE_AFFINE_IDENTITY, .material = &material, .depth = batch->depth};
    for (uint32_t i = 0; i < batch->sprite_count; i++) {
        const zoe_sprite *sprite = &batch->sprites[i];
        if (!queue_quad(q, quad, sprite, zoe_affine_point(view_from_mesh, sprite->anchor),
                        sprite->texel_size * scale, placement->tint))
            return false;
    }
    return true;
}

#include "scene/slice.h"

#include "scene/translucency.h"

zoe_shadow zoe_actor_shadow(const zoe_actor *actor, const zoe_style *style)
{
    return style->shadow && !zoe_model_traits(actor->model)->has_mesh ? ZOE_BLOB_SHADOW
                                                                      : style->shadow;
}

/* Frustum culling. It tests the axis-aligned box around the actor's bounds in view space. */
static bool in_view(const zoe_frame *frame, zoe_affine view_from_model, zoe_box bounds, bool loose)
{
    zoe_box box = zoe_box_transform(view_from_model, bounds);
    if (loose) {
        /* A sprite faces the screen and a blob is round, so either may extend outside the box. */
        const float reach = zoe_box_diagonal(box);
        box = (zoe_box){zoe_vec3_sub(box.min, (zoe_vec3){reach, reach, reach}),
                        zoe_vec3_add(box.max, (zoe_vec3){reach, reach, reach})};
    }
    if (zoe_box_is_empty(box) || -box.min.z < frame->near || -box.max.z > frame->far)
        return false;
    /* The picture's sides as slopes, with a pixel to spare for snapping and edges. */
    const float left = -(frame->centre.x + 1) / frame->focal.x;
    const float right = ((float)frame->width + 1 - frame->centre.x) / frame->focal.x;
    const float top = (frame->centre.y + 1) / frame->focal.y;
    const float bottom = (frame->centre.y - (float)frame->height - 1) / frame->focal.y;
    const float near = zoe_divisor(frame, -box.max.z), far = zoe_divisor(frame, -box.min.z);
    return box.max.x >= zoe_min(left * near, left * far) &&
           box.min.x <= zoe_max(right * near, right * far) &&
           box.max.y >= zoe_min(bottom * near, bottom * far) &&
           box.min.y <= zoe_max(top * near, top * far);
}

/* Queues the first of the batches, and any that can be joined to it. Returns how many. */
static uint32_t queue(zoe_slice *slice, const zoe_shot *shot, zoe_queue *to,
                      const zoe_batch *batches, uint32_t count, zoe_placement placement)
{
    count = zoe_count_joinable(&shot->frame, batches, count);
    zoe_queue_batches(to, &shot->frame, batches, count, &placement, &slice->arena, &slice->scratch);
    return count;
}

static bool is_sorted(const zoe_shot *shot, const zoe_batch *batch)
{
    return batch->triangles.triangle_count &&
           zoe_needs_sorting(batch->material, &shot->frame.style);
}

static void queue_sorted(zoe_slice *slice, const zoe_shot *shot, zoe_queue *translucent,
                         zoe_batch batch, zoe_placement placement)
{
    zoe_material cut_out = *batch.material;
    cut_out.blend = ZOE_BLEND_MASK;
    cut_out.cutoff = ZOE_OPAQUE_CUTOFF;
    zoe_batch opaque = batch;
    opaque.material = &cut_out;
    if (batch.depth == ZOE_DEPTH_SOLID && zoe_color_channel(placement.tint, ZOE_ALPHA) == 255 &&
        zoe_color_channel(cut_out.color, ZOE_ALPHA) >= ZOE_OPAQUE_CUTOFF)
        queue(slice, shot, &slice->queues[ZOE_PASS_SOLID], &opaque, 1, placement);
    if (zoe_sort_triangles(&batch, placement.view_from_model, &slice->arena, &slice->scratch))
        queue(slice, shot, translucent, &batch, 1, placement);
}

static void queue_body(zoe_slice *slice, const zoe_shot *shot, const zoe_geometry *geometry,
                       zoe_placement placement)
{
    zoe_queue translucent = {0};
    uint32_t sorted_count = 0;
    for (uint32_t i = 0; i < geometry->batch_count;) {
        const zoe_batch *batch = &geometry->batches[i];
        if (is_sorted(shot, batch)) {
            sorted_count++;
            i++;
            continue;
        }
        const bool blends = zoe_color_channel(placement.tint, ZOE_ALPHA) < 255 ||
                            (batch->material && batch->material->blend > ZOE_BLEND_MASK);
        i += queue(slice, shot, blends ? &translucent : &slice->queues[ZOE_PASS_SOLID], batch,
                   geometry->batch_count - i, placement);
    }
    const uint32_t *order =
        sorted_count ? zoe_order_batches(geometry, placement.view_from_model, &slice->scratch)
                     : NULL;
    for (uint32_t i = 0; order && i < geometry->batch_count; i++)
        if (is_sorted(shot, &geometry->batches[order[i]]))
            queue_sorted(slice, shot, &translucent, geometry->batches[order[i]], placement);
    /* Actors come near to far, so each one's translucent parts go before those of the last. */
    zoe_queue_join(&translucent, slice->queues[ZOE_PASS_TRANSLUCENT]);
    slice->queues[ZOE_PASS_TRANSLUCENT] = translucent;
}

static zoe_placement place_body(const zoe_shot *shot, const zoe_actor *actor)
{
    const zoe_scene *scene = shot->scene;
    zoe_placement body = {zoe_affine_mul(scene->camera.view_from_world, actor->world_from_model),
                          actor->tint};
    if (scene->lights_sprites && !zoe_model_traits(actor->model)->has_mesh) {
        const zoe_vec3 centre =
            zoe_affine_point(actor->world_from_model, zoe_box_centre(actor->bounds));
        body.tint = zoe_color_mul(body.tint, zoe_scene_light_at(scene, centre));
    }
    return body;
}

/* `bounds` is around the shadow's model, which `view_from_model` lays flat. */
static zoe_placement place_shadow(zoe_affine view_from_model, zoe_box bounds)
{
    const zoe_affine m = view_from_model;
    const zoe_vec3 farthest = {m.x.z < 0 ? bounds.max.x : bounds.min.x,
                               m.y.z < 0 ? bounds.max.y : bounds.min.y,
                               m.z.z < 0 ? bounds.max.z : bounds.min.z};
    return (zoe_placement){m, ZOE_SHADOW_COLOR, true, .shadow_end = zoe_affine_point(m, farthest)};
}

static void queue_blob(zoe_slice *slice, const zoe_shot *shot, const zoe_actor *actor,
                       const zoe_geometry *geometry, float floor_y)
{
    zoe_actor fitted = *actor;
    if (zoe_model_traits(actor->model)->has_mesh)
        fitted.bounds = zoe_rough_bounds(geometry);
    const zoe_batch blob = zoe_blob_under(shot->blob, &fitted, floor_y);
    const zoe_box bounds =
        zoe_box_transform(blob.model_from_mesh, (zoe_box){{-1, 0, -1}, {1, 0, 1}});
    queue(slice, shot, &slice->queues[ZOE_PASS_SHADOWS], &blob, 1,
          place_shadow(shot->scene->camera.view_from_world, bounds));
}

static void queue_actor(zoe_slice *slice, const zoe_shot *shot, zoe_actor *actor)
{
    const zoe_frame *frame = &shot->frame;
    const zoe_camera *camera = &shot->scene->camera;
    if (actor->mix)
        zoe_actor_pose(actor, actor->mix, frame->simd);

    const zoe_shadow shadow = zoe_actor_shadow(actor, &frame->style);
    const float floor_y = shot->scene->floor_y + actor->shadow_height;
    const zoe_placement body = place_body(shot, actor);
    const zoe_affine view_from_floor =
        zoe_affine_mul(camera->view_from_world, zoe_floor_from_world(shot->toward_light, floor_y));
    const zoe_placement projected =
        place_shadow(zoe_affine_mul(view_from_floor, actor->world_from_model), actor->bounds);
    const bool seen = in_view(frame, body.view_from_model, actor->bounds,
                              !zoe_model_traits(actor->model)->has_mesh);
    const bool shadow_seen = shadow && in_view(frame, projected.view_from_model, actor->bounds,
                                               shadow == ZOE_BLOB_SHADOW);
    if (!seen && !shadow_seen)
        return;

    const zoe_view view = zoe_actor_view(actor, camera, frame->simd);
    const zoe_arena_mark mark = zoe_arena_save(&slice->scratch);
    zoe_geometry geometry;
    if (actor->backend->emit(actor->model, actor->state, &view, &slice->scratch, &geometry)) {
        if (shadow_seen && shadow == ZOE_BLOB_SHADOW)
            queue_blob(slice, shot, actor, &geometry, floor_y);
        for (uint32_t i = 0;
             shadow_seen && shadow == ZOE_PLANAR_SHADOW && i < geometry.batch_count;)
            i += queue(slice, shot, &slice->queues[ZOE_PASS_SHADOWS], &geometry.batches[i],
                       geometry.batch_count - i, projected);
        if (seen)
            queue_body(slice, shot, &geometry, body);
    }
    zoe_arena_rewind(&slice->scratch, mark);
}

/* The index at which slice `number` begins, in a list of `count` items. The product is split,
 * because a 64-bit division takes much code on a small chip. */
static uint32_t share(const zoe_shot *shot, uint32_t count, uint32_t number)
{
    const uint32_t slices = shot->slice_count;
    return count / slices * number + count % slices * number / slices;
}

static void queue_batches(zoe_slice *slice, const zoe_shot *shot, uint32_t number, zoe_pass pass,
                          const zoe_batch *batches, uint32_t count)
{
    const zoe_placement placement = {shot->scene->camera.view_from_world, ZOE_WHITE,
                                     .scenery = pass == ZOE_PASS_SCENERY};
    for (uint32_t i = share(shot, count, number), end = share(shot, count, number + 1); i < end;
         i++)
        queue(slice, shot, &slice->queues[pass], &batches[i], 1, placement);
}

void zoe_slice_fill(zoe_slice *slice, const zoe_shot *shot, uint32_t number)
{
    const zoe_scene *scene = shot->scene;
    for (int pass = 0; pass < ZOE_PASS_COUNT; pass++)
        slice->queues[pass] = (zoe_queue){0};
    queue_batches(slice, shot, number, ZOE_PASS_SCENERY, scene->scenery, scene->scenery_count);
    const uint32_t end = share(shot, scene->actor_count, number + 1);
    for (uint32_t i = share(shot, scene->actor_count, number); i < end; i++)
        queue_actor(slice, shot, &scene->actors[shot->order ? shot->order[i] : i]);
    queue_batches(slice, shot, number, ZOE_PASS_OVERLAYS, scene->overlays, scene->overlay_count);
    /* A small mesh may be queued as triangles in the next frame. Reserve that memory now, so that
     * the next frame does not allocate. */
    size_t saved_bytes = 0;
    for (int pass = 0; pass < ZOE_PASS_COUNT; pass++)
        saved_bytes += slice->queues[pass].saved_bytes;
    zoe_arena_reserve(&slice->arena, saved_bytes);
}

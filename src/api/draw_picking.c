/* From the world to the screen, and from the screen to a player. */
#include "api/drawing.h"

#include "scene/pick.h"

static zoe_frame frame_of(const zoe_drawing *drawing)
{
    return zoe_scene_frame(&drawing->scene, (int32_t)drawing->desc.width,
                           (int32_t)drawing->desc.height, drawing->context->simd);
}

zoe_status zoe_project(zoe_context *context, const zoe_draw_desc *desc, const float point[3],
                       float pixel[3])
{
    zoe_drawing drawing;
    if (!zoe_drawing_begin(&drawing, context, desc) ||
        !zoe_check_numbers(context, point, 3, "point") || !zoe_check_given(context, pixel, "pixel"))
        return zoe_finish(context, false);
    const zoe_frame frame = frame_of(&drawing);
    const zoe_vec3 p = zoe_affine_point(drawing.scene.camera.view_from_world, zoe_vec3_from(point));
    const float w = zoe_divisor(&frame, -p.z);
    pixel[0] = p.z < 0 ? frame.centre.x + frame.focal.x * p.x / w : 0;
    pixel[1] = p.z < 0 ? frame.centre.y - frame.focal.y * p.y / w : 0;
    pixel[2] = -p.z;
    return ZOE_OK;
}

static bool cast_at_player(const zoe_drawing *drawing, zoe_player *player, zoe_ray *ray,
                           zoe_hit *hit)
{
    zoe_context *context = drawing->context;
    const zoe_camera *camera = &drawing->scene.camera;
    const zoe_actor *actor = &player->body.actor;
    zoe_player_refresh(player);
    const zoe_affine view_from_model =
        zoe_affine_mul(camera->view_from_world, actor->world_from_model);
    if (!zoe_ray_may_hit(ray, zoe_box_transform(view_from_model, actor->bounds)))
        return true;
    const zoe_arena_mark mark = zoe_arena_save(&context->scratch);
    const zoe_view view = zoe_actor_view(actor, camera, context->simd);
    zoe_geometry geometry;
    if (!actor->backend->emit(actor->model, actor->state, &view, &context->scratch, &geometry))
        return zoe_fail_memory(&context->error);
    for (uint32_t i = 0, mesh = 0; i < geometry.batch_count; i++) {
        const uint32_t triangle = zoe_ray_cast(ray, &geometry.batches[i], view_from_model);
        if (triangle != ZOE_NONE)
            *hit = (zoe_hit){sizeof *hit, player, mesh, triangle};
        mesh += geometry.batches[i].triangles.triangle_count > 0;
    }
    zoe_arena_rewind(&context->scratch, mark);
    return true;
}

static bool pick(const zoe_drawing *drawing, zoe_vec2 pixel, zoe_hit *hit)
{
    const zoe_frame frame = frame_of(drawing);
    zoe_ray ray = zoe_ray_through(&frame, pixel);
    for (uint32_t i = 0; i < drawing->desc.player_count; i++)
        if (!cast_at_player(drawing, drawing->desc.players[i], &ray, hit))
            return false;
    if (hit->player) {
        const zoe_vec3 p =
            zoe_affine_point(zoe_affine_inverse(drawing->scene.camera.view_from_world),
                             zoe_vec3_add_scaled(ray.origin, ray.direction, ray.far));
        hit->position[0] = p.x;
        hit->position[1] = p.y;
        hit->position[2] = p.z;
        hit->depth = ray.far;
    }
    return true;
}

zoe_status zoe_pick(zoe_context *context, const zoe_draw_desc *desc, float x, float y, zoe_hit *hit)
{
    zoe_drawing drawing;
    zoe_hit found = {sizeof found};
    return zoe_finish(context, zoe_drawing_begin(&drawing, context, desc) &&
                                   zoe_check_numbers(context, &x, 1, "x") &&
                                   zoe_check_numbers(context, &y, 1, "y") &&
                                   zoe_drawing_build_players(&drawing) &&
                                   pick(&drawing, (zoe_vec2){x, y}, &found) &&
                                   zoe_write_desc(context, hit, &found, sizeof found));
}

/* From a viewport to a scene, and from the scene to the canvas. An era's look is rendered at its
 * own coarse resolution and then enlarged with no filter. */
#include "viewer/viewport.h"

#include "viewer/scenery.h"

#include <string.h>

#define FOCAL_LENGTH 2.4f /* a long lens, so that a sprite's one fixed view is not far wrong */

/* A box with some size, whatever was given. */
static zoe_box subject_of(const zoe_viewport *viewport)
{
    const float diagonal = zoe_box_diagonal(viewport->subject);
    return diagonal > 0 && isfinite(diagonal) ? viewport->subject
                                              : (zoe_box){{-0.5f, 0, -0.5f}, {0.5f, 1, 0.5f}};
}

zoe_camera zoe_viewport_camera(const zoe_stage *stage, const zoe_viewport *viewport)
{
    if (viewport->camera)
        return *viewport->camera;
    const zoe_box subject = subject_of(viewport);
    const zoe_orbit orbit = viewport->orbit ? *viewport->orbit : stage->orbit;
    const float aspect = zoe_clamp(viewport->rect.width / viewport->rect.height, 0.01f, 100);
    const float distance = zoe_camera_fit(subject, orbit.pitch_radians, FOCAL_LENGTH, aspect);
    return zoe_camera_orbit(zoe_box_centre(subject), distance * 1.04f / orbit.zoom,
                            orbit.yaw_radians, orbit.pitch_radians, FOCAL_LENGTH);
}

zoe_vec2 zoe_viewport_project(const zoe_stage *stage, const zoe_viewport *viewport, zoe_vec3 point)
{
    const zoe_camera camera = zoe_viewport_camera(stage, viewport);
    const zoe_area area = zoe_canvas_area(&stage->canvas, viewport->rect);
    const zoe_vec3 pixel =
        zoe_camera_project(&camera, point, area.right - area.left, area.bottom - area.top);
    if (!(pixel.z > 0))
        return (zoe_vec2){NAN, NAN};
    return (zoe_vec2){((float)area.left + pixel.x) / stage->canvas.scale,
                      ((float)area.top + pixel.y) / stage->canvas.scale};
}

/* ---- The scene ---- */

/* The light turns with the camera, as it did when each direction of a sprite was baked. */
static zoe_scene empty_scene(zoe_camera camera, zoe_box subject)
{
    zoe_scene scene = {.camera = camera,
                       .light = zoe_light_default(),
                       .sky_top = ZOE_SKY,
                       .sky_bottom = ZOE_SKY,
                       .floor_y = subject.min.y};
    scene.light.direction =
        zoe_affine_vector(zoe_affine_inverse(camera.view_from_world), scene.light.direction);
    return scene;
}

static bool add_scenery(zoe_stage *stage, const zoe_viewport *viewport, zoe_scene *scene)
{
    zoe_batch *batches = ZOE_TAKE(&stage->frame, zoe_batch, 1 + viewport->scenery_count);
    if (!batches)
        return false;
    scene->scenery = batches;
    if (!viewport->no_floor &&
        !zoe_floor_batch(stage, subject_of(viewport), scene, &batches[scene->scenery_count++]))
        return false;
    for (uint32_t i = 0; i < viewport->scenery_count; i++)
        batches[scene->scenery_count++] = viewport->scenery[i];
    return true;
}

static bool compose(zoe_stage *stage, const zoe_viewport *viewport, const zoe_look *look,
                    zoe_scene *scene, zoe_error *error)
{
    const zoe_palette *palette = NULL;
    if (look->light_rows) {
        palette = zoe_viewport_palette(stage, viewport, look, error);
        if (!palette)
            return false;
    }
    const zoe_box subject = subject_of(viewport);
    *scene = empty_scene(zoe_viewport_camera(stage, viewport), subject);
    scene->actors = viewport->actors;
    scene->actor_count = viewport->actor_count;
    zoe_look_apply(look, palette,
                   zoe_vec3_distance(zoe_camera_eye(&scene->camera), zoe_box_centre(subject)),
                   scene);
    if (viewport->wireframe && !scene->style.wire_color)
        scene->style.wire_color = ZOE_BACKDROP;
    if (!add_scenery(stage, viewport, scene) ||
        (viewport->weights && !zoe_paint_weights(stage, scene, viewport->weight_node)))
        return zoe_fail_memory(error);
    return true;
}

/* The scanline rasterizer draws neither edges nor custom back ends, such as painted weights. */
static void suit_rasterizer(zoe_scene *scene)
{
    zoe_style *style = &scene->style;
    if (style->rasterizer != ZOE_SCANLINE_RASTERIZER)
        return;
    bool plain = !style->wire_color;
    for (uint32_t i = 0; i < scene->actor_count; i++)
        plain &= scene->actors[i].backend == zoe_backend_for(scene->actors[i].model->technique);
    if (!plain)
        style->rasterizer = ZOE_VECTOR_RASTERIZER;
}

/* ---- Pixels ---- */

/* What to render at. In a layout, the look's pixels are as large as if its screen were as high as
 * the stage. A bare picture is that whole screen, unless the user has given a size. */
static zoe_size resolution(const zoe_stage *stage, const zoe_look *look, zoe_size room)
{
    if (!zoe_look_is_coarse(look))
        return room;
    if (stage->bare)
        return stage->settings.width ? room : (zoe_size){look->width, look->height};
    const float points = ZOE_STAGE_HEIGHT / (float)look->height;
    const float high = zoe_max(floorf(points * stage->canvas.scale + 0.5f), 1);
    const float wide =
        zoe_max(high * (look->style.pixel_aspect > 0 ? look->style.pixel_aspect : 1), 1);
    return (zoe_size){(int32_t)ceilf((float)room.width / wide),
                      (int32_t)ceilf((float)room.height / high)};
}

static bool render(zoe_stage *stage, const zoe_viewport *viewport, zoe_scene *scene, zoe_size size,
                   zoe_error *error)
{
    const zoe_canvas *canvas = &stage->canvas;
    const zoe_area area = zoe_canvas_area(canvas, viewport->rect);
    const zoe_area seen = zoe_canvas_within(canvas, viewport->rect).clip;
    if (memcmp(&area, &seen, sizeof area) == 0 && size.width == area.right - area.left &&
        size.height == area.bottom - area.top) {
        const zoe_picture part =
            zoe_picture_crop(&canvas->picture, area.left, area.top, size.width, size.height);
        return zoe_render(stage->renderer, scene, &part, error);
    }
    const zoe_picture coarse = zoe_picture_create(&stage->frame, size.width, size.height);
    if (!coarse.pixels)
        return zoe_fail_memory(error);
    if (!zoe_render(stage->renderer, scene, &coarse, error))
        return false;
    const zoe_image image = {(uint32_t)size.width, (uint32_t)size.height, coarse.pixels};
    zoe_draw_image(canvas, viewport->rect, &image, (zoe_area){0, 0, size.width, size.height});
    return true;
}

bool zoe_viewport_draw(zoe_stage *stage, const zoe_viewport *viewport, zoe_error *error)
{
    const zoe_area area = zoe_canvas_area(&stage->canvas, viewport->rect);
    if (zoe_area_is_empty(zoe_canvas_within(&stage->canvas, viewport->rect).clip))
        return true;
    const zoe_look *look = viewport->look ? viewport->look : stage->look;
    const zoe_size room = {area.right - area.left, area.bottom - area.top};
    const zoe_size size = resolution(stage, look, room);
    zoe_scene scene;
    if (!compose(stage, viewport, look, &scene, error))
        return false;
    scene.style.pixel_aspect =
        (float)room.width * (float)size.height / ((float)room.height * (float)size.width);
    if (viewport->adjust)
        viewport->adjust(viewport->user, &scene);

    suit_rasterizer(&scene);

    const zoe_saved_corners corners = zoe_corners_save(&stage->canvas, viewport->rect);
    if (!render(stage, viewport, &scene, size, error)) {
        /* A model that is too large for a small machine must not close the window. */
        if (!stage->settings.interactive || error->cause == ZOE_NO_MEMORY)
            return false;
        zoe_stage_label(stage, 0.5f, 0.35f, ZOE_BAD, error->message);
    }
    if (!stage->bare && !stage->settings.hosted)
        zoe_corners_round(&stage->canvas, viewport->rect, ZOE_RADIUS, corners);
    for (uint32_t i = 0; viewport->skeleton && i < viewport->actor_count; i++)
        zoe_viewport_draw_skeleton(stage, viewport, &viewport->actors[i],
                                   viewport->weights ? viewport->weight_node : ZOE_NONE);
    return true;
}

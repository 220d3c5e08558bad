#include "demos/worlds/world.h"

void zoe_world_begin(zoe_stage *stage, float loop_seconds)
{
    stage->loop_seconds = loop_seconds;
    stage->caption = "";
    stage->orbit = (zoe_orbit){0, 0, 1};
    stage->sway_radians = 0;
    stage->film_rate = 10;
}

zoe_rect zoe_world_panel(zoe_stage *stage, zoe_rect *side, const char *heading,
                         const char *description)
{
    *side = stage->content;
    const zoe_rect rect = zoe_cut_left(side, 0.66f * side->width);
    zoe_cut_left(side, ZOE_GAP);
    return zoe_stage_panel(stage, &(zoe_panel){rect, heading, .description = description});
}

/* A quadratic B-spline: from the middle of one side to the middle of the next, pulled toward the
 * corner between them. */
zoe_route_point zoe_route_at(const zoe_vec2 *points, uint32_t count, float laps)
{
    const float along = zoe_fraction(laps) * (float)count, t = zoe_fraction(along);
    zoe_vec3 p[3];
    for (uint32_t i = 0; i < 3; i++) {
        const zoe_vec2 point = points[((uint32_t)along + i) % count];
        p[i] = (zoe_vec3){point.x, 0, point.y};
    }
    const zoe_vec3 before = zoe_vec3_lerp(p[0], p[1], (1 + t) / 2);
    const zoe_vec3 after = zoe_vec3_lerp(p[1], p[2], t / 2);
    return (zoe_route_point){zoe_vec3_lerp(before, after, t),
                             zoe_vec3_normalize(zoe_vec3_sub(after, before))};
}

zoe_map zoe_map_fit(const zoe_stage *stage, zoe_rect rect, zoe_rect bounds)
{
    const float scale = 0.96f * zoe_min(rect.width / bounds.width, rect.height / bounds.height);
    const zoe_vec2 middle = zoe_rect_point(rect, 0.5f, 0.5f);
    const zoe_vec2 centre = zoe_rect_point(bounds, 0.5f, 0.5f);
    return (zoe_map){zoe_canvas_within(&stage->canvas, rect),
                     {middle.x - centre.x * scale, middle.y - centre.y * scale},
                     scale};
}

zoe_vec2 zoe_map_point(const zoe_map *map, zoe_vec3 point)
{
    return (zoe_vec2){map->origin.x + point.x * map->scale, map->origin.y + point.z * map->scale};
}

zoe_rect zoe_map_rect(const zoe_map *map, zoe_rect bounds)
{
    const zoe_vec2 corner = zoe_map_point(map, (zoe_vec3){bounds.x, 0, bounds.y});
    return (zoe_rect){corner.x, corner.y, bounds.width * map->scale, bounds.height * map->scale};
}

void zoe_map_camera(const zoe_map *map, const zoe_pinhole *camera, float depth, zoe_color color)
{
    const zoe_vec2 eye = zoe_map_point(map, camera->eye);
    for (int side = 0; side < 2; side++) {
        const zoe_vec3 ray =
            zoe_pinhole_ray(camera, 2 * camera->centre.x * (float)side, camera->centre.y);
        zoe_draw_line(&map->canvas, eye,
                      zoe_map_point(map, zoe_vec3_add_scaled(camera->eye, ray, depth)), 1.5f,
                      color);
    }
    zoe_draw_spot(&map->canvas, eye, 3.5f, color);
}

/* What the five worlds share. Each world fills a screen of colours and depths by its own method.
 * It then gives both arrays to zoe_draw() with `keep_pixels`, which adds the characters. For the
 * two pictures to fit, both must use the same camera, and a depth must be the distance along the
 * line of sight, not along the ray. */
#ifndef ZOE_DEMOS_WORLDS_WORLD_H
#define ZOE_DEMOS_WORLDS_WORLD_H

#include "demos/lessons/cast.h"
#include "demos/worlds/art.h"

extern const zoe_show_kind zoe_raycast_lesson, zoe_mode7_lesson, zoe_backdrop_lesson,
    zoe_lightmap_lesson, zoe_terrain_lesson;

/* The screens of the early 1990s had about this many rows. */
#define ZOE_WORLD_ROWS 190

/* Sets the loop and the film rate. Dragging then changes the stage's orbit, which starts at 0. */
void zoe_world_begin(zoe_stage *stage, float loop_seconds);

/* Declares the large panel at the left, and leaves the remaining room in `side`. */
zoe_rect zoe_world_panel(zoe_stage *stage, zoe_rect *side, const char *heading,
                         const char *description);

/* ---- Routes ---- */

typedef struct zoe_route_point {
    zoe_vec3 position, direction; /* on y = 0; the direction has unit length */
} zoe_route_point;

/* A smooth closed curve that passes near each (x, z) point. One lap adds 1 to `laps`. */
zoe_route_point zoe_route_at(const zoe_vec2 *points, uint32_t count, float laps);

static inline float zoe_yaw_of(zoe_vec3 direction)
{
    return zoe_atan2(direction.x, direction.z);
}

static inline zoe_vec3 zoe_direction_of(float yaw_radians)
{
    return (zoe_vec3){zoe_sin(yaw_radians), 0, zoe_cos(yaw_radians)};
}

/* ---- Maps ---- */

/* A view from above, with +X to the right and +Z downward. */
typedef struct zoe_map {
    zoe_canvas canvas; /* clipped to the panel */
    zoe_vec2 origin;   /* where the world's origin is, in points */
    float scale;       /* points for each unit of the world */
} zoe_map;

/* Fits the part of the world in `bounds`, whose y is the world's z, into the panel's rectangle. */
zoe_map zoe_map_fit(const zoe_stage *stage, zoe_rect rect, zoe_rect bounds);
zoe_vec2 zoe_map_point(const zoe_map *map, zoe_vec3 point);
zoe_rect zoe_map_rect(const zoe_map *map, zoe_rect bounds);

/* Draws the eye, and the two sides of its view as far as `depth`. */
void zoe_map_camera(const zoe_map *map, const zoe_pinhole *camera, float depth, zoe_color color);

#endif

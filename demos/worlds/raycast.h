/* The heart of raycast.c: one ray through a grid of unit cells. */
#ifndef ZOE_DEMOS_WORLDS_RAYCAST_H
#define ZOE_DEMOS_WORLDS_RAYCAST_H

#include "core/maths.h"

typedef struct zoe_grid_hit {
    float depth; /* the hit is at start + depth * ray */
    char cell;
    bool faces_x; /* the wall's normal is along X, not Z */
    float u;      /* across the wall, from 0 to 1 */
    uint32_t steps;
} zoe_grid_hit;

/* `rows[z][x]` is '.' for an empty cell. Walls must surround the start. After `max_steps` grid
 * lines the ray stops, even in an empty cell. */
zoe_grid_hit zoe_grid_cast(const char *const *rows, zoe_vec3 start, zoe_vec3 ray,
                           uint32_t max_steps);

#endif

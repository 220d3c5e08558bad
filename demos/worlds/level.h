/* The level of lightmap.c, compiled as Quake's tools did: first the tree and its visible sets, and
 * then the light on each face. */
#ifndef ZOE_DEMOS_WORLDS_LEVEL_H
#define ZOE_DEMOS_WORLDS_LEVEL_H

#include "demos/worlds/art.h"
#include "demos/worlds/bsp.h"

#define ZOE_LEVEL_HEIGHT 3.6f
#define ZOE_LUXEL 0.3f /* the side of one light map texel, in metres */
#define ZOE_LEVEL_LAMPS 9u

typedef struct zoe_level_lamp {
    zoe_vec3 position;
    uint32_t color; /* 0xRRGGBB */
    float range;
} zoe_level_lamp;

extern const zoe_level_lamp zoe_level_lamps[ZOE_LEVEL_LAMPS];

/* A point's place on a face is (dot(point, across), dot(point, down)), in metres. */
typedef struct zoe_face {
    zoe_polygon polygon;
    zoe_vec3 normal, across, down;
    zoe_pattern pattern;
    zoe_vec2 first; /* the place of the first luxel */
    int32_t columns, rows;
    zoe_vec3 *luxels;
} zoe_face;

typedef struct zoe_level {
    zoe_bsp tree;
    zoe_face walls[ZOE_BSP_MAX_WALLS];
    zoe_face floors[ZOE_BSP_MAX_LEAVES], ceilings[ZOE_BSP_MAX_LEAVES];
} zoe_level;

/* Returns false when out of memory. */
bool zoe_level_compile(zoe_level *level, zoe_arena *arena);

/* The light at a place on a face: blended from four luxels, or that of the nearest one. */
zoe_vec3 zoe_face_light(const zoe_face *face, zoe_vec2 place, bool blend);

#endif

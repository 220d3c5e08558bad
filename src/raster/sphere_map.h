/* The texture for sphere-mapped shine. */
#ifndef ZOE_RASTER_SPHERE_MAP_H
#define ZOE_RASTER_SPHERE_MAP_H

#include "raster/style.h"

#define ZOE_SPHERE_MAP_SIDE 32u

/* Draws a mirror ball under a light that is given in view space. Returns NULL when out of
 * memory. */
const zoe_image *zoe_sphere_map_create(const zoe_light *light, zoe_arena *arena);

#endif

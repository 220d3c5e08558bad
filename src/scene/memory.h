/* Upper bounds on the two arenas of a renderer that has no heap. Private to this folder. */
#ifndef ZOE_SCENE_MEMORY_H
#define ZOE_SCENE_MEMORY_H

#include "raster/vector/memory.h"
#include "scene/scene.h"

/* With no heap, RAM matters more than setting a triangle up again for each tile it crosses. */
#define ZOE_SMALL_TILE_HEIGHT 16

/* The scratch also has room for the tile, which is drawn once queueing is done with it. */
zoe_raster_bytes zoe_count_scene(const zoe_scene *scene, uint32_t clipped_triangles);

#endif

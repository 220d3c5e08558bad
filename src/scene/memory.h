/* Upper bounds on the two arenas of a renderer that has no heap. Private to this folder. */
#ifndef ZOE_SCENE_MEMORY_H
#define ZOE_SCENE_MEMORY_H

#include "raster/vector/memory.h"
#include "scene/scene.h"

/* Without a heap, tiles are low. That saves RAM, but a triangle is set up again for each tile that
 * it crosses. */
#define ZOE_SMALL_TILE_HEIGHT 16

/* The scratch size includes the tile, which uses that memory after queueing has finished. */
zoe_raster_bytes zoe_count_scene(const zoe_scene *scene, uint32_t clipped_triangles);

#endif

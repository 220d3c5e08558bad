/* Clipping at the near plane and the guard band. It is rare, so it does not use SIMD. */
#ifndef ZOE_RASTER_VECTOR_GEOMETRY_CLIP_H
#define ZOE_RASTER_VECTOR_GEOMETRY_CLIP_H

#include "raster/vector/run.h"

#define ZOE_MAX_CLIPPED_CORNERS (3 + ZOE_PLANE_COUNT)

/* Makes a vertex that still needs clipping. The point is in the space of zoe_frame_projection(). */
zoe_vertex zoe_unprojected_vertex(zoe_vec3 point, zoe_color color);

/* Writes a convex polygon of projected vertices. Returns their count, which is 0 or at least 3. */
uint32_t zoe_clip_triangle(const zoe_frame *frame, const zoe_vertex *const corners[3],
                           zoe_vertex polygon[ZOE_MAX_CLIPPED_CORNERS]);

/* Clips and projects both ends in place. Returns false if nothing is left. */
bool zoe_clip_line(const zoe_frame *frame, zoe_vertex ends[2]);

/* Returns the projected middle of an edge in space. Both ends are projected. */
zoe_vertex zoe_edge_midpoint(const zoe_frame *frame, const zoe_vertex *near, const zoe_vertex *far);

#endif

/* Cutting at the near plane and the guard band. It is rare, so it is done one at a time. */
#ifndef ZOE_RASTER_VECTOR_GEOMETRY_CLIP_H
#define ZOE_RASTER_VECTOR_GEOMETRY_CLIP_H

#include "raster/vector/run.h"

#define ZOE_MAX_CLIPPED_CORNERS (3 + ZOE_PLANE_COUNT)

/* A vertex at a point given as zoe_frame_projection() gives it, still to be clipped. */
zoe_vertex zoe_unprojected_vertex(zoe_vec3 point, zoe_color color);

/* Leaves a convex polygon of projected vertices, and returns how many: 0, or 3 and more. */
uint32_t zoe_clip_triangle(const zoe_frame *frame, const zoe_vertex *const corners[3],
                           zoe_vertex polygon[ZOE_MAX_CLIPPED_CORNERS]);

/* Clips and projects both ends in place. False if nothing is left. */
bool zoe_clip_line(const zoe_frame *frame, zoe_vertex ends[2]);

#endif

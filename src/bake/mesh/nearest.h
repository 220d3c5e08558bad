/* The point of a surface that stands best for a given point, when both are known in a few poses. */
#ifndef ZOE_BAKE_MESH_NEAREST_H
#define ZOE_BAKE_MESH_NEAREST_H

#include "core/arena.h"
#include "core/maths.h"

#define ZOE_TREE_POSES 3u

/* A place on a triangle. */
typedef struct zoe_surface_point {
    uint32_t corners[3];
    float shares[3];
} zoe_surface_point;

static inline zoe_vec3 zoe_surface_point_position(const zoe_surface_point *spot,
                                                  const zoe_vec3 *vertices)
{
    zoe_vec3 sum = zoe_vec3_scale(vertices[spot->corners[0]], spot->shares[0]);
    sum = zoe_vec3_add_scaled(sum, vertices[spot->corners[1]], spot->shares[1]);
    return zoe_vec3_add_scaled(sum, vertices[spot->corners[2]], spot->shares[2]);
}

/* A surface of triangles, ready to be searched. */
typedef struct zoe_triangle_tree {
    uint32_t pose_count;
    const zoe_vec3 *poses[ZOE_TREE_POSES];
    uint32_t triangle_count, leaf_count;
    uint32_t *indices;
    zoe_box *boxes; /* a binary tree in pose 0: box i holds boxes 2i and 2i + 1 */
} zoe_triangle_tree;

/* Takes in `count` triangles, at least one, once the poses are set. False when out of memory. */
bool zoe_triangle_tree_build(zoe_triangle_tree *surface, const uint32_t *indices, uint32_t count,
                             zoe_arena *arena);

/* Of each triangle's nearest place in pose 0, the one that stays nearest through all the poses:
 * a hand may touch a thigh, but not for long. `point` has an entry for each pose. */
zoe_surface_point zoe_triangle_tree_nearest(const zoe_triangle_tree *surface,
                                            const zoe_vec3 *point);

#endif

/* The point of a surface that stands best for a given point, when both are known in a few poses. */
#ifndef ZOE_BAKE_MESH_NEAREST_H
#define ZOE_BAKE_MESH_NEAREST_H

#include "core/arena.h"
#include "core/maths.h"

#define ZOE_SHELL_POSES 3u

/* A place on a triangle. */
typedef struct zoe_spot {
    uint32_t corners[3];
    float shares[3];
} zoe_spot;

static inline zoe_vec3 zoe_spot_position(const zoe_spot *spot, const zoe_vec3 *vertices)
{
    zoe_vec3 sum = zoe_vec3_scale(vertices[spot->corners[0]], spot->shares[0]);
    sum = zoe_vec3_add_scaled(sum, vertices[spot->corners[1]], spot->shares[1]);
    return zoe_vec3_add_scaled(sum, vertices[spot->corners[2]], spot->shares[2]);
}

/* A surface of triangles, ready to be searched. */
typedef struct zoe_shell {
    uint32_t pose_count;
    const zoe_vec3 *poses[ZOE_SHELL_POSES];
    uint32_t triangle_count, leaf_count;
    uint32_t *indices;
    zoe_box *boxes; /* a binary tree in pose 0: box i holds boxes 2i and 2i + 1 */
} zoe_shell;

/* Takes in `count` triangles, at least one, once the poses are set. False when out of memory. */
bool zoe_shell_index(zoe_shell *surface, const uint32_t *indices, uint32_t count, zoe_arena *arena);

/* Of each triangle's nearest place in pose 0, the one that stays nearest through all the poses:
 * a hand may touch a thigh, but not for long. `point` has an entry for each pose. */
zoe_spot zoe_shell_nearest(const zoe_shell *surface, const zoe_vec3 *point);

#endif

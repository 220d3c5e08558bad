/* A binary space partitioning (BSP) tree (Fuchs, Kedem and Naylor, 1980).
 * Each node cuts space in two along a wall, until every piece is either solid or an empty convex
 * room, called a leaf. Quake's planes may lean any way. These all stand upright, so that the tree
 * can be drawn on a map; every y is therefore 0. */
#ifndef ZOE_DEMOS_WORLDS_BSP_H
#define ZOE_DEMOS_WORLDS_BSP_H

#include "core/arena.h"
#include "core/maths.h"

#define ZOE_BSP_MAX_LEAVES 64u /* so that a set of leaves is one uint64_t */
#define ZOE_BSP_MAX_WALLS 128u
#define ZOE_BSP_MAX_CORNERS 16u
#define ZOE_BSP_SOLID ZOE_NONE

/* The empty side is the one that zoe_wall_normal() points to. */
typedef struct zoe_wall {
    zoe_vec3 from, to;
    uint32_t material;
} zoe_wall;

static inline zoe_vec3 zoe_wall_normal(const zoe_wall *wall)
{
    return zoe_vec3_normalize((zoe_vec3){wall->from.z - wall->to.z, 0, wall->to.x - wall->from.x});
}

/* Convex. */
typedef struct zoe_polygon {
    uint32_t count;
    zoe_vec3 corners[ZOE_BSP_MAX_CORNERS];
} zoe_polygon;

/* Returns the part where dot(normal, point) >= offset. */
zoe_polygon zoe_polygon_clip(const zoe_polygon *polygon, zoe_vec3 normal, float offset);
zoe_vec3 zoe_polygon_centre(const zoe_polygon *polygon);

typedef struct zoe_bsp_leaf {
    zoe_polygon floor;
    uint32_t first_wall, wall_count;
    uint64_t visible; /* the potentially visible set (PVS): a bit for each leaf */
} zoe_bsp_leaf;

typedef struct zoe_bsp_node {
    uint32_t leaf;   /* or ZOE_NONE, if the node is cut */
    zoe_vec3 normal; /* the front is where dot(normal, point) >= offset */
    float offset;
    uint32_t front, back; /* nodes, or ZOE_BSP_SOLID */
} zoe_bsp_node;

/* Node 0 is the root. */
typedef struct zoe_bsp {
    uint32_t node_count, leaf_count, wall_count;
    zoe_bsp_node nodes[ZOE_BSP_MAX_WALLS + ZOE_BSP_MAX_LEAVES];
    zoe_bsp_leaf leaves[ZOE_BSP_MAX_LEAVES];
    zoe_wall walls[ZOE_BSP_MAX_WALLS]; /* cut to fit their leaves */
} zoe_bsp;

/* The walls must enclose the empty space, within 100 units of the origin. Returns false if the
 * level needs more leaves or walls than a tree can hold. */
bool zoe_bsp_build(zoe_bsp *tree, const zoe_wall *walls, uint32_t count);

/* Returns the leaf that holds a point, or ZOE_BSP_SOLID. */
uint32_t zoe_bsp_locate(const zoe_bsp *tree, zoe_vec3 point);

/* Returns true if no wall lies between the points. Adds to `*passed` each leaf that the line goes
 * through before it is stopped. */
bool zoe_bsp_trace(const zoe_bsp *tree, zoe_vec3 from, zoe_vec3 to, uint64_t *passed);

/* Lists every leaf, so that none can hide a later one from this eye. */
void zoe_bsp_far_to_near(const zoe_bsp *tree, zoe_vec3 eye, uint32_t order[ZOE_BSP_MAX_LEAVES]);

#endif

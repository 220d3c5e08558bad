#include "demos/worlds/bsp.h"

#define ON_PLANE 1e-3f

zoe_polygon zoe_polygon_clip(const zoe_polygon *polygon, zoe_vec3 normal, float offset)
{
    /* Sutherland and Hodgman's method. A convex polygon gains at most one corner. */
    zoe_polygon kept = {0};
    for (uint32_t i = 0; i < polygon->count; i++) {
        const zoe_vec3 a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->count];
        const float side_a = zoe_vec3_dot(normal, a) - offset;
        const float side_b = zoe_vec3_dot(normal, b) - offset;
        if (side_a >= 0 && kept.count < ZOE_BSP_MAX_CORNERS)
            kept.corners[kept.count++] = a;
        /* The same order from both ends, so that two polygons cut a shared edge at one point. */
        if (side_a * side_b < 0 && kept.count < ZOE_BSP_MAX_CORNERS)
            kept.corners[kept.count++] = side_a > 0
                                             ? zoe_vec3_lerp(a, b, side_a / (side_a - side_b))
                                             : zoe_vec3_lerp(b, a, side_b / (side_b - side_a));
    }
    return kept;
}

zoe_vec3 zoe_polygon_centre(const zoe_polygon *polygon)
{
    zoe_vec3 centre = {0};
    for (uint32_t i = 0; i < polygon->count; i++)
        centre = zoe_vec3_add_scaled(centre, polygon->corners[i], 1 / (float)polygon->count);
    return centre;
}

static float side_of(const zoe_bsp_node *node, zoe_vec3 point)
{
    return zoe_vec3_dot(node->normal, point) - node->offset;
}

/* ---- Building ---- */

typedef struct wall_list {
    uint32_t count;
    zoe_wall walls[ZOE_BSP_MAX_WALLS];
    bool used[ZOE_BSP_MAX_WALLS]; /* an ancestor has cut along this wall */
} wall_list;

static zoe_bsp_node plane_of(const zoe_wall *wall)
{
    const zoe_vec3 normal = zoe_wall_normal(wall);
    return (zoe_bsp_node){ZOE_NONE, normal, zoe_vec3_dot(normal, wall->from)};
}

/* Keeps what lies in front of the plane for a `sign` of 1, or behind it for -1. */
static void keep_side(const wall_list *list, const zoe_bsp_node *plane, float sign, wall_list *kept)
{
    kept->count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        zoe_wall wall = list->walls[i];
        const float from = sign * side_of(plane, wall.from), to = sign * side_of(plane, wall.to);
        const bool on_plane = fabsf(from) < ON_PLANE && fabsf(to) < ON_PLANE;
        if (on_plane ? sign * zoe_vec3_dot(zoe_wall_normal(&wall), plane->normal) < 0
                     : zoe_max(from, to) < ON_PLANE)
            continue;
        if (zoe_min(from, to) <= -ON_PLANE)
            *(from < 0 ? &wall.from : &wall.to) =
                zoe_vec3_lerp(wall.from, wall.to, from / (from - to));
        kept->used[kept->count] = list->used[i] || on_plane;
        kept->walls[kept->count++] = wall;
    }
}

/* A good cut splits few walls and leaves about as many on each side. ZOE_NONE if all are used. */
static uint32_t choose_wall(const wall_list *list)
{
    uint32_t best = ZOE_NONE, least = UINT32_MAX;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->used[i])
            continue;
        wall_list side;
        const zoe_bsp_node plane = plane_of(&list->walls[i]);
        keep_side(list, &plane, 1, &side);
        const uint32_t front = side.count;
        keep_side(list, &plane, -1, &side);
        const uint32_t cost = 3 * (front + side.count) + ZOE_MAX(front, side.count);
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

static bool build(zoe_bsp *tree, const wall_list *list, const zoe_polygon *space, uint32_t *made)
{
    /* Behind a wall, and with no wall facing into it, a space is solid. */
    *made = ZOE_BSP_SOLID;
    if (list->count == 0)
        return true;
    if (tree->node_count == ZOE_COUNT(tree->nodes))
        return false;
    *made = tree->node_count++;
    zoe_bsp_node *node = &tree->nodes[*made];
    const uint32_t cut = choose_wall(list);
    if (cut == ZOE_NONE) {
        if (tree->leaf_count == ZOE_BSP_MAX_LEAVES ||
            tree->wall_count + list->count > ZOE_BSP_MAX_WALLS)
            return false;
        *node = (zoe_bsp_node){tree->leaf_count};
        tree->leaves[tree->leaf_count++] = (zoe_bsp_leaf){*space, tree->wall_count, list->count};
        for (uint32_t i = 0; i < list->count; i++)
            tree->walls[tree->wall_count++] = list->walls[i];
        return true;
    }
    *node = plane_of(&list->walls[cut]);
    for (int back = 0; back < 2; back++) {
        const float sign = back ? -1.0f : 1.0f;
        const zoe_polygon half =
            zoe_polygon_clip(space, zoe_vec3_scale(node->normal, sign), sign * node->offset);
        wall_list side;
        keep_side(list, node, sign, &side);
        if (!build(tree, &side, &half, back ? &node->back : &node->front))
            return false;
    }
    return true;
}

/* Quake finds these sets exactly, by clipping views through chains of doorways. Sampling is far
 * shorter to write: send a fan of rays from points all round the edge of each leaf. */
static void find_visible_sets(zoe_bsp *tree)
{
    enum { RAYS = 180 };
    const float spacing = 0.5f;
    float turn = 0;
    for (uint32_t i = 0; i < tree->leaf_count; i++) {
        zoe_bsp_leaf *leaf = &tree->leaves[i];
        const zoe_vec3 centre = zoe_polygon_centre(&leaf->floor);
        for (uint32_t edge = 0; edge < leaf->floor.count; edge++) {
            const zoe_vec3 a = leaf->floor.corners[edge];
            const zoe_vec3 b = leaf->floor.corners[(edge + 1) % leaf->floor.count];
            const int points = 1 + (int)(zoe_vec3_distance(a, b) / spacing);
            for (int point = 0; point < points; point++) {
                const zoe_vec3 from =
                    zoe_vec3_lerp(zoe_vec3_lerp(a, b, (float)point / (float)points), centre, 0.01f);
                turn = fmodf(turn + 0.618f, 1); /* so that no two fans are alike */
                for (int ray = 0; ray < RAYS; ray++) {
                    const float angle = 2 * ZOE_PI * ((float)ray + turn) / RAYS;
                    const zoe_vec3 way = {zoe_sin(angle), 0, zoe_cos(angle)};
                    zoe_bsp_trace(tree, from, zoe_vec3_add_scaled(from, way, 300), &leaf->visible);
                }
            }
        }
    }
    /* Sight works both ways. */
    for (uint32_t i = 0; i < tree->leaf_count; i++)
        for (uint32_t j = 0; j < tree->leaf_count; j++)
            tree->leaves[j].visible |= (tree->leaves[i].visible >> j & 1) << i;
}

bool zoe_bsp_build(zoe_bsp *tree, const zoe_wall *walls, uint32_t count)
{
    if (count == 0 || count > ZOE_BSP_MAX_WALLS)
        return false;
    wall_list list = {count};
    for (uint32_t i = 0; i < count; i++)
        list.walls[i] = walls[i];
    const zoe_polygon space = {4, {{-100, 0, -100}, {100, 0, -100}, {100, 0, 100}, {-100, 0, 100}}};
    uint32_t root;
    tree->node_count = tree->leaf_count = tree->wall_count = 0;
    if (!build(tree, &list, &space, &root))
        return false;
    find_visible_sets(tree);
    return true;
}

/* ---- Asking ---- */

uint32_t zoe_bsp_locate(const zoe_bsp *tree, zoe_vec3 point)
{
    for (uint32_t at = 0; at != ZOE_BSP_SOLID;) {
        const zoe_bsp_node *node = &tree->nodes[at];
        if (node->leaf != ZOE_NONE)
            return node->leaf;
        at = side_of(node, point) >= 0 ? node->front : node->back;
    }
    return ZOE_BSP_SOLID;
}

static bool trace(const zoe_bsp *tree, uint32_t at, zoe_vec3 from, zoe_vec3 to, uint64_t *passed)
{
    while (at != ZOE_BSP_SOLID) {
        const zoe_bsp_node *node = &tree->nodes[at];
        if (node->leaf != ZOE_NONE) {
            *passed |= (uint64_t)1 << node->leaf;
            return true;
        }
        const float start = side_of(node, from), end = side_of(node, to);
        if ((start >= 0) != (end >= 0)) {
            /* The near part of the line must be clear before the far part matters. */
            const zoe_vec3 middle = zoe_vec3_lerp(from, to, start / (start - end));
            if (!trace(tree, start >= 0 ? node->front : node->back, from, middle, passed))
                return false;
            from = middle;
        }
        at = end >= 0 ? node->front : node->back;
    }
    return false;
}

bool zoe_bsp_trace(const zoe_bsp *tree, zoe_vec3 from, zoe_vec3 to, uint64_t *passed)
{
    return trace(tree, 0, from, to, passed);
}

/* Nothing beyond a plane can hide anything on the eye's side of it. So no sorting is needed. */
static uint32_t *list_leaves(const zoe_bsp *tree, uint32_t at, zoe_vec3 eye, uint32_t *next)
{
    if (at == ZOE_BSP_SOLID)
        return next;
    const zoe_bsp_node *node = &tree->nodes[at];
    if (node->leaf != ZOE_NONE) {
        *next = node->leaf;
        return next + 1;
    }
    const bool in_front = side_of(node, eye) >= 0;
    next = list_leaves(tree, in_front ? node->back : node->front, eye, next);
    return list_leaves(tree, in_front ? node->front : node->back, eye, next);
}

void zoe_bsp_far_to_near(const zoe_bsp *tree, zoe_vec3 eye, uint32_t order[ZOE_BSP_MAX_LEAVES])
{
    list_leaves(tree, 0, eye, order);
}

/* A search down a tree of boxes, which is built by sorting and needs no pointers. */
#include "bake/mesh/nearest.h"

#include "asset/build/order.h"

#define LEAF_TRIANGLES 4u
#define MOST_LEAVES 256u /* that one search opens */

/* Interleaving the bits of x, y and z (Morton order) puts neighbours in space near in the list. */
static uint64_t morton_key(zoe_vec3 point, zoe_box box)
{
    const zoe_vec3 at =
        zoe_vec3_scale(zoe_vec3_sub(point, box.min), 0x1p20f / zoe_box_diagonal(box));
    const float axes[] = {at.x, at.y, at.z};
    uint64_t key = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const uint64_t cell = (uint64_t)zoe_clamp(axes[axis], 0, 0x1p20f);
        for (uint32_t bit = 0; bit <= 20; bit++)
            key |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return key;
}

bool zoe_triangle_tree_build(zoe_triangle_tree *surface, const uint32_t *indices, uint32_t count,
                             zoe_arena *arena)
{
    surface->triangle_count = count;
    const zoe_vec3 *vertices = surface->poses[0];
    uint32_t leaves = 1;
    while (leaves * LEAF_TRIANGLES < count)
        leaves *= 2;
    surface->leaf_count = leaves;
    surface->indices = ZOE_TAKE(arena, uint32_t, (size_t)count * 3);
    zoe_box *boxes = surface->boxes = ZOE_TAKE(arena, zoe_box, 2 * leaves);
    uint64_t *keys = ZOE_TAKE(arena, uint64_t, count);
    if (!surface->indices || !boxes || !keys)
        return false;

    zoe_box all = ZOE_BOX_EMPTY;
    for (size_t i = 0; i < (size_t)count * 3; i++)
        all = zoe_box_include(all, vertices[indices[i]]);
    for (size_t t = 0; t < count; t++) {
        const uint32_t *corners = indices + t * 3;
        const zoe_surface_point middle = {{corners[0], corners[1], corners[2]},
                                          {0.34f, 0.33f, 0.33f}};
        keys[t] = morton_key(zoe_surface_point_position(&middle, vertices), all);
    }
    const uint32_t *order = zoe_order_by_key(keys, count, arena);
    if (!order)
        return false;

    for (uint32_t i = leaves; i < 2 * leaves; i++)
        boxes[i] = ZOE_BOX_EMPTY;
    for (size_t i = 0; i < (size_t)count * 3; i++) {
        zoe_box *leaf = &boxes[leaves + i / 3 / LEAF_TRIANGLES];
        surface->indices[i] = indices[(size_t)order[i / 3] * 3 + i % 3];
        *leaf = zoe_box_include(*leaf, vertices[surface->indices[i]]);
    }
    for (size_t i = leaves - 1; i > 0; i--)
        boxes[i] = zoe_box_union(boxes[2 * i], boxes[2 * i + 1]);
    return true;
}

static float squared(zoe_vec3 v)
{
    return zoe_vec3_dot(v, v);
}

/* Straight below the point if that is inside the triangle, and else on the nearest edge. */
static zoe_surface_point nearest_on_triangle(const uint32_t *corners, const zoe_vec3 *vertices,
                                             zoe_vec3 point)
{
    zoe_surface_point spot = {{corners[0], corners[1], corners[2]}, {1, 0, 0}};
    zoe_vec3 to[3];
    for (int i = 0; i < 3; i++)
        to[i] = zoe_vec3_sub(vertices[corners[i]], point);
    const zoe_vec3 normal =
        zoe_vec3_normalize(zoe_vec3_cross(zoe_vec3_sub(to[1], to[0]), zoe_vec3_sub(to[2], to[0])));
    float areas[3];
    for (int i = 0; i < 3; i++)
        areas[i] = zoe_vec3_dot(zoe_vec3_cross(to[(i + 1) % 3], to[(i + 2) % 3]), normal);
    if (areas[0] > 0 && areas[1] > 0 && areas[2] > 0) {
        for (int i = 0; i < 3; i++)
            spot.shares[i] = areas[i] / (areas[0] + areas[1] + areas[2]);
        return spot;
    }
    float least = INFINITY;
    for (int i = 0; i < 3; i++) {
        const zoe_vec3 edge = zoe_vec3_sub(to[(i + 1) % 3], to[i]);
        const float t = zoe_clamp(-zoe_vec3_dot(to[i], edge) / squared(edge), 0, 1);
        const float distance = squared(zoe_vec3_add_scaled(to[i], edge, t));
        if (distance < least) {
            least = distance;
            spot.shares[i] = 1 - t;
            spot.shares[(i + 1) % 3] = t;
            spot.shares[(i + 2) % 3] = 0;
        }
    }
    return spot;
}

typedef struct search {
    const zoe_triangle_tree *surface;
    const zoe_vec3 *point;
    zoe_surface_point best;
    float least; /* the greatest squared distance in any pose, so pose 0 alone can rule a box out */
} search;

static float squared_gap(zoe_box box, zoe_vec3 p)
{
    return squared((zoe_vec3){zoe_max(zoe_max(box.min.x - p.x, p.x - box.max.x), 0),
                              zoe_max(zoe_max(box.min.y - p.y, p.y - box.max.y), 0),
                              zoe_max(zoe_max(box.min.z - p.z, p.z - box.max.z), 0)});
}

static void search_leaf(search *s, uint32_t leaf)
{
    const zoe_triangle_tree *surface = s->surface;
    const uint32_t end = ZOE_MIN((leaf + 1) * LEAF_TRIANGLES, surface->triangle_count);
    for (size_t t = leaf * LEAF_TRIANGLES; t < end; t++) {
        const zoe_surface_point spot =
            nearest_on_triangle(surface->indices + t * 3, surface->poses[0], s->point[0]);
        float worst = 0;
        for (uint32_t pose = 0; pose < surface->pose_count && worst < s->least; pose++) {
            const zoe_vec3 place = zoe_surface_point_position(&spot, surface->poses[pose]);
            worst = zoe_max(worst, squared(zoe_vec3_sub(place, s->point[pose])));
        }
        if (worst < s->least) {
            s->least = worst;
            s->best = spot;
        }
    }
}

/* The nearer child is searched first, so stopping early still gives a good answer, and a bake that
 * is far from its source cannot make the search visit every triangle. */
static void search_box(search *s, uint32_t box, uint32_t *leaves_left)
{
    const zoe_triangle_tree *surface = s->surface;
    if (box >= surface->leaf_count) {
        search_leaf(s, box - surface->leaf_count);
        --*leaves_left;
        return;
    }
    const float gaps[] = {squared_gap(surface->boxes[2 * box], s->point[0]),
                          squared_gap(surface->boxes[2 * box + 1], s->point[0])};
    const uint32_t nearer = gaps[1] < gaps[0];
    for (uint32_t i = 0; i < 2; i++)
        if (*leaves_left > 0 && gaps[nearer ^ i] < s->least)
            search_box(s, 2 * box + (nearer ^ i), leaves_left);
}

zoe_surface_point zoe_triangle_tree_nearest(const zoe_triangle_tree *surface, const zoe_vec3 *point)
{
    const uint32_t first = surface->indices[0];
    search s = {surface, point, {{first, first, first}, {1, 0, 0}}, INFINITY};
    uint32_t leaves_left = MOST_LEAVES;
    search_box(&s, 1, &leaves_left);
    return s.best;
}

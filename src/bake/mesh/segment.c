#include "bake/mesh/segment.h"

#include "asset/build/order.h"
#include "core/hash.h"

/* The two halves of a quad have their longest edge in common, and so this key. */
static uint64_t diagonal_key(const zoe_draft_mesh *mesh, uint32_t triangle)
{
    const uint32_t *corners = &mesh->indices[(size_t)triangle * 3];
    uint64_t key = 0;
    float longest = -1;
    for (uint32_t i = 0; i < 3; i++) {
        const zoe_vec3 a = mesh->positions.vectors[corners[i]];
        const zoe_vec3 b = mesh->positions.vectors[corners[(i + 1) % 3]];
        if (zoe_vec3_distance(a, b) > longest) {
            longest = zoe_vec3_distance(a, b);
            key = zoe_hash_words(0, &a, sizeof a) + zoe_hash_words(0, &b, sizeof b);
        }
    }
    return key;
}

/* The joint with most weight on these triangles' corners, where a little on all counts for more
 * than much on one. `sums` is all zero before and after. */
static uint32_t owner_of(const zoe_draft_mesh *mesh, const uint32_t *triangles, uint32_t count,
                         float *sums)
{
    const size_t width = mesh->influence_count;
    uint32_t owner = 0;
    for (int clearing = 0; clearing < 2; clearing++)
        for (size_t i = 0; i < (size_t)count * 3; i++) {
            const size_t first = mesh->indices[(size_t)triangles[i / 3] * 3 + i % 3] * width;
            for (size_t at = first; at < first + width; at++) {
                const uint16_t joint = mesh->joints[at];
                sums[joint] = clearing ? 0 : sums[joint] + sqrtf(mesh->weights[at]);
                owner = !clearing && sums[joint] > sums[owner] ? joint : owner;
            }
        }
    return owner;
}

/* Quads stay whole, so that cuts follow the edge loops and leave no saw teeth. */
uint64_t *zoe_triangle_owners(const zoe_draft_mesh *mesh, float *sums, zoe_arena *arena)
{
    const uint32_t count = mesh->triangle_count;
    uint64_t *keys = ZOE_TAKE(arena, uint64_t, count), *owners = ZOE_TAKE(arena, uint64_t, count);
    if (!keys || !owners)
        return NULL;
    for (uint32_t t = 0; t < count; t++)
        keys[t] = diagonal_key(mesh, t);
    const uint32_t *order = zoe_order_by_key(keys, count, arena);
    if (!order)
        return NULL;
    for (uint32_t i = 0, size; i < count; i += size) {
        size = i + 1 < count && keys[order[i]] == keys[order[i + 1]] ? 2 : 1;
        owners[order[i]] = owners[order[i + size - 1]] = owner_of(mesh, order + i, size, sums);
    }
    return owners;
}

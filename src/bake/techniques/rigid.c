/* Rigid parts, as in Virtua Fighter (1993) and Tomb Raider (1996): each triangle belongs to one
 * joint, which only turns and moves. Nothing bends, so the joints crack open. */
#include "asset/build/order.h"
#include "bake/mesh/nodes.h"
#include "bake/mesh/parts.h"
#include "bake/mesh/segment.h"
#include "bake/techniques/bakers.h"
#include "bake/techniques/skeleton.h"

#include <string.h>

/* ---- Cutting skins ---- */

/* Parts as they are made, each with what still has to be done to its vertices. */
typedef struct piece {
    zoe_draft_mesh mesh;
    uint32_t node;
    zoe_affine node_from_mesh;
} piece;

typedef struct pieces {
    uint32_t count;
    piece *list;
} pieces;

static bool add_piece(pieces *all, piece next, zoe_arena *arena)
{
    all->list = zoe_arena_append(arena, all->list, all->count, sizeof next);
    if (all->list)
        all->list[all->count++] = next;
    return all->list != NULL;
}

static bool cut_skin(zoe_draft *draft, uint32_t part, float *sums, pieces *all)
{
    zoe_arena *arena = &draft->arena;
    const zoe_draft_mesh *whole = &draft->meshes[part];
    const zoe_skin *skin = &draft->skins[draft->parts[part].skin];
    const uint32_t count = whole->triangle_count;
    const uint64_t *owners = zoe_triangle_owners(whole, sums, arena);
    uint32_t *indices = ZOE_TAKE(arena, uint32_t, (size_t)count * 3);
    uint32_t *map = zoe_all_none(arena, whole->vertex_count);
    if (!owners || !indices || !map)
        return false;
    const uint32_t *order = zoe_order_by_key(owners, count, arena);
    if (!order)
        return false;

    for (uint32_t from = 0, to; from < count; from = to) {
        const uint64_t joint = owners[order[from]];
        for (to = from; to < count && owners[order[to]] == joint; to++)
            memcpy(indices + (size_t)to * 3, whole->indices + (size_t)order[to] * 3,
                   3 * sizeof *indices);
        piece next = {*whole, skin->nodes[joint], skin->joint_from_mesh[joint]};
        next.mesh.name = draft->nodes[next.node].name;
        next.mesh.indices = indices + (size_t)from * 3;
        next.mesh.triangle_count = to - from;
        if (!zoe_compact_mesh(&next.mesh, map, arena) || !add_piece(all, next, arena))
            return false;
    }
    return true;
}

static bool cut_parts(zoe_draft *draft, pieces *all)
{
    float *sums = ZOE_NEW(&draft->arena, float, ZOE_MAX_NODES);
    if (!sums)
        return false;
    for (uint32_t p = 0; p < draft->part_count; p++) {
        const piece whole = {draft->meshes[p], draft->parts[p].node, ZOE_AFFINE_IDENTITY};
        if (!(draft->parts[p].skin == ZOE_NONE ? add_piece(all, whole, &draft->arena)
                                               : cut_skin(draft, p, sums, all)))
            return false;
    }
    return true;
}

/* ---- Folding scale into the vertices ---- */

/* A node's matrix is a rigid one times `rigid_from_node`, which holds all its own and inherited
 * scale and is taken to be constant. That is exact if parents scale evenly; if not, exact at rest.
 * A mirror is a half turn, which children inherit as `turn`, times an even scale of -1. */
typedef struct leftover {
    zoe_affine rigid_from_node;
    zoe_quat turn;
} leftover;

typedef struct scale_use {
    uint32_t clips; /* that hold the node at `scale` throughout */
    zoe_vec3 scale;
} scale_use;

static bool holds_scale(const zoe_channel *channel, zoe_vec3 scale)
{
    const bool cubic = channel->interpolation == ZOE_CUBIC;
    for (size_t k = 0; k < channel->key_count; k++) {
        const float *value = channel->values + (cubic ? 9 * k + 3 : 3 * k);
        const zoe_vec3 key = {value[0], value[1], value[2]};
        if (zoe_vec3_distance(key, scale) > 1e-3f * zoe_vec3_length(scale))
            return false;
    }
    return true;
}

/* Where every clip agrees on a scale, it is the one to keep, whatever the rest pose says. */
static void adopt_constant_scales(zoe_draft *draft, scale_use *uses)
{
    for (uint32_t c = 0; c < draft->clip_count; c++)
        for (uint32_t i = 0; i < draft->clips[c].channel_count; i++) {
            const zoe_channel *channel = &draft->clips[c].channels[i];
            if (channel->path != ZOE_PATH_SCALE)
                continue;
            scale_use *use = &uses[channel->target];
            const float *first = channel->values + (channel->interpolation == ZOE_CUBIC ? 3 : 0);
            if (use->clips == 0)
                use->scale = (zoe_vec3){first[0], first[1], first[2]};
            use->clips += holds_scale(channel, use->scale);
        }
    for (uint32_t n = 0; n < draft->node_count; n++)
        if (uses[n].clips > 0 && uses[n].clips == draft->clip_count)
            draft->nodes[n].rest.scale = uses[n].scale;
}

static leftover leftover_above(const zoe_draft *draft, const leftover *leftovers, uint32_t node)
{
    const uint32_t parent = draft->nodes[node].parent;
    return parent == ZOE_NONE ? (leftover){ZOE_AFFINE_IDENTITY, ZOE_QUAT_IDENTITY}
                              : leftovers[parent];
}

static leftover unscale_node(zoe_node *node, leftover above)
{
    const zoe_affine parent_from_node =
        zoe_affine_mul(above.rigid_from_node, zoe_affine_from_transform(node->rest));
    zoe_transform rigid = ZOE_TRANSFORM_IDENTITY;
    rigid.rotation = zoe_quat_mul(above.turn, node->rest.rotation);
    zoe_affine left =
        zoe_affine_mul(zoe_affine_inverse(zoe_affine_from_transform(rigid)), parent_from_node);
    left.origin = (zoe_vec3){0, 0, 0};
    rigid.translation = parent_from_node.origin;
    node->rest = rigid;

    if (node->locator) { /* what it holds should come out the same size in every technique */
        node->rest.scale = (zoe_vec3){left.x.x, left.y.y, left.z.z};
        return (leftover){ZOE_AFFINE_IDENTITY, ZOE_QUAT_IDENTITY};
    }
    const bool x = left.x.x < 0, y = left.y.y < 0, z = left.z.z < 0;
    if (x == y && y == z)
        return (leftover){left, ZOE_QUAT_IDENTITY};
    /* The half turn is about the axis whose sign is the odd one out. */
    return (leftover){left, {y == z ? 1.0f : 0, x == z ? 1.0f : 0, x == y ? 1.0f : 0, 0}};
}

/* Both maps are linear, so they serve for a cubic key's tangents too. */
static bool unscale_channel(zoe_channel *channel, leftover above, zoe_arena *arena)
{
    const uint32_t width = zoe_path_components(channel->path);
    const size_t count =
        (size_t)channel->key_count * zoe_key_size(channel->path, channel->interpolation);
    channel->values = ZOE_COPY(arena, channel->values, count);
    if (!channel->values)
        return false;
    for (float *v = channel->values; v < channel->values + count; v += width) {
        if (channel->path == ZOE_PATH_ROTATION) {
            const zoe_quat q = zoe_quat_mul(above.turn, (zoe_quat){v[0], v[1], v[2], v[3]});
            memcpy(v, &q, sizeof q);
        } else {
            const zoe_vec3 t =
                zoe_affine_vector(above.rigid_from_node, (zoe_vec3){v[0], v[1], v[2]});
            memcpy(v, &t, sizeof t);
        }
    }
    return true;
}

static leftover *unscale_nodes(zoe_draft *draft)
{
    leftover *leftovers = ZOE_TAKE(&draft->arena, leftover, draft->node_count);
    scale_use *uses = ZOE_NEW(&draft->arena, scale_use, draft->node_count);
    if (!leftovers || !uses)
        return NULL;
    adopt_constant_scales(draft, uses);
    zoe_drop_channels(draft, 1 << ZOE_PATH_SCALE);
    for (uint32_t n = 0; n < draft->node_count; n++)
        leftovers[n] = unscale_node(&draft->nodes[n], leftover_above(draft, leftovers, n));
    for (uint32_t c = 0; c < draft->clip_count; c++)
        for (uint32_t i = 0; i < draft->clips[c].channel_count; i++) {
            zoe_channel *channel = &draft->clips[c].channels[i];
            const leftover above = leftover_above(draft, leftovers, channel->target);
            if (!unscale_channel(channel, above, &draft->arena))
                return NULL;
        }
    return leftovers;
}

static bool transform_mesh(zoe_draft_mesh *mesh, zoe_affine m, zoe_arena *arena)
{
    zoe_vec3 *positions = ZOE_TAKE(arena, zoe_vec3, mesh->vertex_count);
    zoe_vec3 *normals = ZOE_TAKE(arena, zoe_vec3, mesh->vertex_count);
    if (!positions || !normals)
        return false;
    const zoe_affine for_normals = zoe_affine_for_normals(m);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        positions[v] = zoe_affine_point(m, mesh->positions.vectors[v]);
        normals[v] = zoe_vec3_normalize(zoe_affine_vector(for_normals, mesh->normals.vectors[v]));
    }
    mesh->positions = (zoe_draft_shapes){.count = 1, .vectors = positions};
    mesh->normals = (zoe_draft_shapes){.count = 1, .vectors = normals};
    mesh->influence_count = 0;
    if (zoe_affine_determinant(m) < 0)
        zoe_turn_triangles_over(mesh);
    return true;
}

bool zoe_bake_rigid(zoe_baker *baker)
{
    zoe_draft *draft = &baker->draft;
    pieces all = {0};
    if (!zoe_freeze_weights(baker) || !cut_parts(draft, &all))
        return zoe_baker_fail_memory(baker);
    const leftover *leftovers = unscale_nodes(draft);
    draft->meshes = ZOE_TAKE(&draft->arena, zoe_draft_mesh, all.count);
    draft->parts = ZOE_TAKE(&draft->arena, zoe_part, all.count);
    if (!leftovers || !draft->meshes || !draft->parts)
        return zoe_baker_fail_memory(baker);

    for (uint32_t p = 0; p < all.count; p++) {
        piece *next = &all.list[p];
        zoe_affine rigid_from_mesh = next->node_from_mesh;
        if (next->node != ZOE_NONE)
            rigid_from_mesh =
                zoe_affine_mul(leftovers[next->node].rigid_from_node, rigid_from_mesh);
        if (!transform_mesh(&next->mesh, rigid_from_mesh, &draft->arena))
            return zoe_baker_fail_memory(baker);
        draft->meshes[p] = next->mesh;
        draft->parts[p] = (zoe_part){p, next->node, ZOE_NONE, 0};
    }
    draft->mesh_count = draft->part_count = all.count;
    draft->skin_count = 0;
    return zoe_finish_skeleton(baker);
}

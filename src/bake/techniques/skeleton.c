/* How rigid and skinned bakes end. Rigs carry control handles, cameras and joints that the mesh
 * never follows; they are dropped, with their keys. */
#include "bake/techniques/skeleton.h"
#include "bake/mesh/keys.h"
#include "bake/mesh/merge.h"
#include "bake/mesh/parts.h"

/* Renumbers a mesh's joints in order of first use, listing each new one in `used`. */
static bool renumber_joints(zoe_draft_mesh *mesh, uint32_t *map, uint32_t *used,
                            uint32_t *used_count, zoe_arena *arena)
{
    const size_t count = (size_t)mesh->vertex_count * mesh->influence_count;
    uint16_t *joints = ZOE_NEW(arena, uint16_t, count);
    if (!joints)
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint16_t joint = mesh->joints[i];
        if (mesh->weights[i] == 0)
            continue;
        if (map[joint] == ZOE_NONE) {
            map[joint] = *used_count;
            used[(*used_count)++] = joint;
        }
        joints[i] = (uint16_t)map[joint];
    }
    mesh->joints = joints;
    return true;
}

typedef struct skin_use {
    uint32_t number; /* among the skins that are kept */
    uint32_t count, *map, *used;
    uint32_t *nodes;
} skin_use;

/* Leaves each kept skin's list of nodes in its `uses` entry, for the caller to renumber. */
static bool prune_skins(zoe_draft *draft, skin_use *uses)
{
    zoe_arena *arena = &draft->arena;
    for (uint32_t p = 0; p < draft->part_count; p++) {
        const uint32_t s = draft->parts[p].skin;
        if (s == ZOE_NONE)
            continue;
        skin_use *use = &uses[s];
        if (!use->map) {
            use->map = zoe_all_none(arena, draft->skins[s].joint_count);
            use->used = ZOE_TAKE(arena, uint32_t, draft->skins[s].joint_count);
        }
        if (!use->map || !use->used ||
            !renumber_joints(&draft->meshes[p], use->map, use->used, &use->count, arena))
            return false;
    }
    uint32_t kept = 0;
    for (uint32_t s = 0; s < draft->skin_count; s++) {
        skin_use *use = &uses[s];
        if (use->count == 0)
            continue;
        zoe_affine *joint_from_mesh = ZOE_TAKE(arena, zoe_affine, use->count);
        use->nodes = ZOE_TAKE(arena, uint32_t, use->count);
        if (!joint_from_mesh || !use->nodes)
            return false;
        for (uint32_t j = 0; j < use->count; j++) {
            joint_from_mesh[j] = draft->skins[s].joint_from_mesh[use->used[j]];
            use->nodes[j] = draft->skins[s].nodes[use->used[j]];
        }
        use->number = kept;
        draft->skins[kept++] = (zoe_skin){use->count, use->nodes, joint_from_mesh};
    }
    draft->skin_count = kept;
    for (uint32_t p = 0; p < draft->part_count; p++) {
        zoe_part *part = &draft->parts[p];
        if (part->skin != ZOE_NONE)
            *part = (zoe_part){p, ZOE_NONE, uses[part->skin].number, part->first_weight};
    }
    return true;
}

/* Fills `map`, all ZOE_NONE before, with the new number of each node that is needed. */
static void keep_needed_nodes(zoe_draft *draft, uint32_t *map)
{
    for (uint32_t p = 0; p < draft->part_count; p++)
        if (draft->parts[p].node != ZOE_NONE)
            map[draft->parts[p].node] = 0;
    for (uint32_t s = 0; s < draft->skin_count; s++)
        for (uint32_t j = 0; j < draft->skins[s].joint_count; j++)
            map[draft->skins[s].nodes[j]] = 0;
    for (uint32_t n = draft->node_count; n-- > 0;) {
        if (draft->nodes[n].locator)
            map[n] = 0;
        if (map[n] != ZOE_NONE && draft->nodes[n].parent != ZOE_NONE)
            map[draft->nodes[n].parent] = 0;
    }
    uint32_t kept = 0;
    for (uint32_t n = 0; n < draft->node_count; n++) {
        if (map[n] == ZOE_NONE)
            continue;
        zoe_node node = draft->nodes[n];
        if (node.parent != ZOE_NONE)
            node.parent = map[node.parent];
        map[n] = kept;
        draft->nodes[kept++] = node;
    }
    draft->node_count = kept;
}

/* Drops the joints and nodes that move no vertex and no locator. */
static bool prune_nodes(zoe_baker *baker)
{
    zoe_draft *draft = &baker->draft;
    const uint32_t skin_count = draft->skin_count;
    skin_use *uses = ZOE_NEW(&baker->task.arena, skin_use, skin_count);
    uint32_t *map = zoe_all_none(&baker->task.arena, draft->node_count);
    if (!uses || !map || !prune_skins(draft, uses))
        return zoe_baker_fail_memory(baker);
    keep_needed_nodes(draft, map);

    for (uint32_t s = 0; s < skin_count; s++)
        for (uint32_t j = 0; j < uses[s].count; j++)
            uses[s].nodes[j] = map[uses[s].nodes[j]];
    for (uint32_t p = 0; p < draft->part_count; p++)
        if (draft->parts[p].node != ZOE_NONE)
            draft->parts[p].node = map[draft->parts[p].node];
    for (uint32_t c = 0; c < draft->clip_count; c++) {
        zoe_draft_clip *clip = &draft->clips[c];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < clip->channel_count; i++) {
            zoe_channel channel = clip->channels[i];
            if (channel.path != ZOE_PATH_WEIGHT)
                channel.target = map[channel.target];
            if (channel.target != ZOE_NONE)
                clip->channels[kept++] = channel;
        }
        clip->channel_count = kept;
    }
    return true;
}

bool zoe_finish_skeleton(zoe_baker *baker)
{
    const uint32_t bits = baker->choices.bits;
    if (!zoe_merge_parts(baker) || !prune_nodes(baker) ||
        !zoe_compress_keys(baker, baker->choices.tolerance, bits && bits < 32))
        return false;
    for (uint32_t m = 0; bits && m < baker->draft.mesh_count; m++) {
        zoe_draft_mesh *mesh = &baker->draft.meshes[m];
        mesh->positions.bits = mesh->position_deltas.bits = bits;
        mesh->normals.bits = mesh->normal_deltas.bits = zoe_normal_bits(bits);
    }
    return true;
}

/* Works out what a file does not say: the technique, and which nodes are locators. */
#include "asset/build/build.h"
#include "asset/root_motion.h"

#include <string.h>

enum {
    HOLDS_PART = 1 << 0,    /* a rigid or morphing mesh is placed here */
    HAS_WEIGHTS = 1 << 1,   /* it is a joint that moves vertices */
    NAMES_SKIN = 1 << 2,    /* a skinned mesh is listed here */
    ANIMATED = 1 << 3,      /* it or an ancestor has a channel */
    ON_BODY = 1 << 4,       /* an ancestor moves vertices */
    ABOVE_WEIGHTS = 1 << 5, /* a descendant has weights */
};

static bool is_skinned(const zoe_draft *draft, const zoe_part *part)
{
    return part->skin != ZOE_NONE && draft->meshes[part->mesh].influence_count;
}

static void mark_own_roles(const zoe_draft *draft, uint8_t *roles)
{
    for (uint32_t i = 0; i < draft->part_count; i++) {
        const zoe_part *part = &draft->parts[i];
        const zoe_draft_mesh *mesh = &draft->meshes[part->mesh];
        if (part->node != ZOE_NONE)
            roles[part->node] |= is_skinned(draft, part) ? NAMES_SKIN : HOLDS_PART;
        if (!is_skinned(draft, part))
            continue;
        for (size_t slot = 0; slot < (size_t)mesh->vertex_count * mesh->influence_count; slot++)
            if (mesh->weights[slot] > 0)
                roles[draft->skins[part->skin].nodes[mesh->joints[slot]]] |= HAS_WEIGHTS;
    }
    for (uint32_t i = 0; i < draft->clip_count; i++)
        for (uint32_t c = 0; c < draft->clips[i].channel_count; c++)
            if (draft->clips[i].channels[c].path != ZOE_PATH_WEIGHT)
                roles[draft->clips[i].channels[c].target] |= ANIMATED;
    /* Every technique can play root motion. */
    for (uint32_t i = 0; i < draft->node_count; i++)
        if (draft->nodes[i].name && strcmp(draft->nodes[i].name, ZOE_ROOT_CARRIER) == 0)
            roles[i] &= (uint8_t)~ANIMATED;
}

/* `order` lists parents first. */
static void pass_roles_on(const zoe_draft *draft, const uint32_t *order, uint8_t *roles)
{
    for (uint32_t i = 0; i < draft->node_count; i++) {
        const uint32_t parent = draft->nodes[order[i]].parent;
        const uint8_t above = parent == ZOE_NONE ? 0 : roles[parent];
        roles[order[i]] |= above & ANIMATED;
        if (above & (HOLDS_PART | HAS_WEIGHTS | ON_BODY))
            roles[order[i]] |= ON_BODY;
    }
    for (uint32_t i = draft->node_count; i-- > 0;) {
        const uint32_t parent = draft->nodes[order[i]].parent;
        if (parent != ZOE_NONE && roles[order[i]] & (HAS_WEIGHTS | ABOVE_WEIGHTS))
            roles[parent] |= ABOVE_WEIGHTS;
    }
}

static zoe_technique simplest_technique(const zoe_draft *draft, const uint8_t *roles)
{
    if (draft->frame_count > 0)
        return ZOE_VERTEX;
    bool skins = false, morphs = false, moving_parts = false;
    for (uint32_t i = 0; i < draft->part_count; i++) {
        const zoe_part *part = &draft->parts[i];
        skins |= part->skin != ZOE_NONE;
        moving_parts |= part->node != ZOE_NONE && roles[part->node] & ANIMATED;
    }
    for (uint32_t i = 0; i < draft->mesh_count; i++)
        morphs |= draft->meshes[i].position_deltas.count > 0;
    return skins || (morphs && moving_parts) ? ZOE_SKINNED : morphs ? ZOE_MORPH : ZOE_RIGID;
}

bool zoe_draft_classify(zoe_draft *draft, zoe_error *error)
{
    const uint32_t *ranks = zoe_draft_rank_nodes(draft, &draft->arena, error);
    if (!ranks)
        return false;
    uint32_t *order = ZOE_NEW(&draft->arena, uint32_t, draft->node_count);
    uint8_t *roles = ZOE_NEW(&draft->arena, uint8_t, draft->node_count);
    if (!order || !roles)
        return zoe_fail_memory(error);
    for (uint32_t i = 0; i < draft->node_count; i++)
        order[ranks[i]] = i;
    mark_own_roles(draft, roles);
    pass_roles_on(draft, order, roles);
    draft->technique = simplest_technique(draft, roles);
    for (uint32_t i = 0; i < draft->node_count; i++) {
        zoe_node *node = &draft->nodes[i];
        node->locator |= node->name && node->name[0] && (roles[i] & ~ANIMATED) == ON_BODY;
    }
    return true;
}

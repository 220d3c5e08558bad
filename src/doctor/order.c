/* Puts shuffled matrices back with their joints. Going down the tree, a parent's matrix and the
 * bone in the node tree say where the child must be bound, and some matrix is bound just there.
 * Roots, and joints that share a place, are told apart by looking one bone further. */
#include "doctor/rig.h"

#define SHORTLIST 8u    /* matrices for which a joint looks further */
#define ROOT_TRIES 128u /* and so many more among the roots, for which there is least evidence */

typedef struct matcher {
    const zoe_rig *rig;
    const zoe_affine *stored;
    bool by_region;
    uint32_t root_tries;
    zoe_affine *mesh_from_joint; /* for each stored matrix */
    uint32_t *first_child, *next_sibling;
    uint32_t *picks;
    bool *taken;
    float *costs;
} matcher;

/* The cost of giving a matrix to a joint, without looking at the joint's children. */
static float own_cost(const matcher *m, uint32_t j, uint32_t matrix)
{
    const zoe_rig_joint *joint = &m->rig->joints[j];
    const zoe_affine mesh_from_joint = m->mesh_from_joint[matrix];
    const zoe_region *region = &m->rig->regions[j];
    float cost = matrix == j ? 0 : 1e-4f; /* of equals, a joint keeps its own */
    if (m->by_region)
        cost += region->confidence * zoe_region_error(m->rig, region, mesh_from_joint.origin);
    zoe_affine parent_from_mesh = m->rig->model_from_mesh;
    if (joint->parent != ZOE_NONE)
        parent_from_mesh = m->stored[m->picks[joint->parent]];
    /* A root's place and any turn are only hints: the rest pose may not be the bind pose. */
    const float error = zoe_bone_error(m->rig, j, parent_from_mesh, mesh_from_joint.origin);
    cost += joint->parent != ZOE_NONE ? zoe_mismatch(error) + error : 0.1f * zoe_mismatch(error);
    return cost + 0.1f * zoe_rotation_error(zoe_affine_mul(parent_from_mesh, mesh_from_joint),
                                            joint->parent_from_joint);
}

/* How many of the joint's children this matrix would leave with no matrix in the right place. */
static float orphan_cost(const matcher *m, uint32_t j, uint32_t matrix)
{
    float cost = 0;
    for (uint32_t child = m->first_child[j]; child != ZOE_NONE; child = m->next_sibling[child]) {
        float least = 1;
        for (uint32_t k = 0; k < m->rig->joint_count; k++)
            if (k != matrix && !m->taken[k])
                least = zoe_min(least, zoe_bone_error(m->rig, child, m->stored[matrix],
                                                      m->mesh_from_joint[k].origin));
        cost += zoe_mismatch(least);
    }
    return cost;
}

static void match_joint(matcher *m, uint32_t j)
{
    const uint32_t count = m->rig->joint_count;
    for (uint32_t k = 0; k < count; k++)
        m->costs[k] = m->taken[k] ? INFINITY : own_cost(m, j, k);
    float best = INFINITY;
    const bool is_root = m->rig->joints[j].parent == ZOE_NONE;
    for (uint32_t tries = SHORTLIST + (is_root ? m->root_tries : 0); tries > 0; tries--) {
        uint32_t next = 0;
        for (uint32_t k = 1; k < count; k++)
            next = m->costs[k] < m->costs[next] ? k : next;
        if (!(m->costs[next] < best))
            break;
        const float cost = m->costs[next] + orphan_cost(m, j, next);
        if (cost < best) {
            best = cost;
            m->picks[j] = next;
        }
        m->costs[next] = INFINITY;
    }
    m->taken[m->picks[j]] = true;
}

bool zoe_match_matrices(const zoe_rig *rig, const zoe_affine *stored, bool by_region,
                        uint32_t *picks, zoe_arena *scratch)
{
    const uint32_t count = rig->joint_count;
    matcher m = {.rig = rig, .stored = stored, .by_region = by_region, .picks = picks};
    m.mesh_from_joint = ZOE_TAKE(scratch, zoe_affine, count);
    m.first_child = ZOE_TAKE(scratch, uint32_t, count);
    m.next_sibling = ZOE_TAKE(scratch, uint32_t, count);
    m.taken = ZOE_NEW(scratch, bool, count);
    m.costs = ZOE_TAKE(scratch, float, count);
    bool *matters = ZOE_NEW(scratch, bool, count);
    if (scratch->failed)
        return false;

    uint32_t roots = 0;
    for (uint32_t j = 0; j < count; j++) {
        m.mesh_from_joint[j] = zoe_affine_inverse(stored[j]);
        m.first_child[j] = ZOE_NONE;
        roots += rig->joints[j].parent == ZOE_NONE;
        picks[j] = j;
    }
    m.root_tries = ROOT_TRIES / ZOE_MAX(roots, 1);
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t j = rig->top_down[i], parent = rig->joints[j].parent;
        matters[j] |= by_region ? rig->regions[j].mass > 0 : m.first_child[j] != ZOE_NONE;
        if (parent != ZOE_NONE) {
            matters[parent] |= matters[j];
            m.next_sibling[j] = m.first_child[parent];
            m.first_child[parent] = j;
        }
    }
    /* Control handles and the like choose last, or they might take a limb's matrix. */
    for (int first = 1; first >= 0; first--)
        for (uint32_t i = 0; i < count; i++)
            if (matters[rig->top_down[i]] == first)
                match_joint(&m, rig->top_down[i]);
    return true;
}

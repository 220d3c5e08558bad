/* The mistakes that converters make with inverse bind matrices, each as the way to undo it.
 * Multiplying B on the right changes the mesh's space; on the left, the joint's. */
#include "doctor/rig.h"

#include <assert.h>

/* How many nodes above the skeleton are tried as the one that was left out. */
#define ANCESTORS 4

typedef struct list {
    zoe_remedy *items;
    uint32_t count;
    zoe_mistake mistake;
    const char *subject;
} list;

static zoe_remedy *add(list *to, zoe_affine left, zoe_affine right, const char *words)
{
    assert(to->count < ZOE_MAX_REMEDIES);
    to->items[to->count] =
        (zoe_remedy){to->mistake, ZOE_STEP_NONE, left, right, words, to->subject};
    return &to->items[to->count++];
}

static void add_right(list *to, zoe_affine right, const char *words)
{
    add(to, ZOE_AFFINE_IDENTITY, right, words);
}

static void add_step(list *to, zoe_mistake mistake, zoe_step step, const char *words)
{
    to->mistake = mistake;
    add(to, ZOE_AFFINE_IDENTITY, ZOE_AFFINE_IDENTITY, words)->step = step;
}

static zoe_affine scaling(float x, float y, float z)
{
    return (zoe_affine){{x, 0, 0}, {0, y, 0}, {0, 0, z}, {0, 0, 0}};
}

static void add_reversals(list *to, const zoe_draft *draft, uint32_t above_root, const zoe_rig *rig)
{
    const char *words = "The joints' matrices were multiplied in reverse, child before parent, on "
                        "the way to the bind pose.";
    add_step(to, ZOE_MISTAKE_REVERSED, ZOE_STEP_UNREVERSE, words);

    /* The same, where the chain began at the top of the scene rather than at the root joint. */
    zoe_affine reversed = ZOE_AFFINE_IDENTITY;
    for (uint32_t node = above_root; node != ZOE_NONE; node = draft->nodes[node].parent)
        reversed = zoe_affine_mul(reversed, zoe_affine_from_transform(draft->nodes[node].rest));
    add(to, reversed, zoe_affine_inverse(zoe_rest_matrix(draft, above_root)), words)->step =
        ZOE_STEP_UNREVERSE;

    add(to, zoe_affine_inverse(rig->model_from_mesh), rig->model_from_mesh,
        "The mesh node's matrix was multiplied in on the wrong side of each joint's.");
}

static void add_mirrors(list *to)
{
    static const char *const axes[] = {"X", "Y", "Z"};
    to->mistake = ZOE_MISTAKE_MIRRORED;
    for (int a = 0; a < 3; a++) {
        const zoe_affine mirror = scaling(a == 0 ? -1 : 1, a == 1 ? -1 : 1, a == 2 ? -1 : 1);
        to->subject = axes[a];
        add(to, mirror, mirror,
            "The matrices are mirrored along %s: they are left-handed, and the rig is not.");
        add_right(to, mirror, "The matrices expect a mesh that is mirrored along %s.");
        add(to, mirror, ZOE_AFFINE_IDENTITY, "The matrices lead to joints mirrored along %s.");
    }
}

static void add_up_axes(list *to)
{
    const zoe_affine y_from_z = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, 0}};
    const zoe_affine z_from_y = zoe_affine_inverse(y_from_z);
    to->mistake = ZOE_MISTAKE_UP_AXIS;
    add_right(to, z_from_y, "The matrices expect a Z-up mesh, but the mesh is Y-up.");
    add_right(to, y_from_z, "The matrices expect a Y-up mesh, but the mesh is Z-up.");
    add(to, y_from_z, z_from_y, "The matrices are Z-up, but the mesh and the joints are Y-up.");
    add(to, z_from_y, y_from_z, "The matrices are Y-up, but the mesh and the joints are Z-up.");
}

static void add_units(list *to)
{
    static const struct {
        float factor;
        const char *too_large, *too_small;
    } units[] = {
        {100, "100 times too large (centimetres for metres)",
         "100 times too small (metres for centimetres)"},
        {2.54f, "2.54 times too large (centimetres for inches)",
         "2.54 times too small (inches for centimetres)"},
        {100 / 2.54f, "39.37 times too large (inches for metres)",
         "39.37 times too small (metres for inches)"},
        {1000, "1000 times too large (millimetres for metres)",
         "1000 times too small (metres for millimetres)"},
        {10, "10 times too large (millimetres for centimetres)",
         "10 times too small (centimetres for millimetres)"},
    };
    to->mistake = ZOE_MISTAKE_UNITS;
    for (uint32_t i = 0; i < 2 * ZOE_COUNT(units); i++) {
        const float f = i % 2 ? 1 / units[i / 2].factor : units[i / 2].factor;
        const zoe_affine grow = scaling(f, f, f), shrink = scaling(1 / f, 1 / f, 1 / f);
        to->subject = i % 2 ? units[i / 2].too_small : units[i / 2].too_large;
        add(to, shrink, grow, "The matrices' translations are %s.");
        add(to, shrink, ZOE_AFFINE_IDENTITY, "The matrices make everything %s.");
        add_right(to, grow, "The matrices expect a mesh that is %s.");
    }
}

static void add_both_ways(list *to, zoe_affine right)
{
    add_right(to, right,
              "The matrices start from model space, not mesh space: they leave out the transform "
              "of %s.");
    add_right(to, zoe_affine_inverse(right),
              "The matrices confuse mesh space with model space: they hold the transform of %s "
              "once too often.");
}

/* `model_from_mesh` is where the root joint puts the mesh at rest. */
static void add_ancestors(list *to, const zoe_draft *draft, uint32_t node,
                          zoe_affine model_from_mesh)
{
    to->subject = "a node above the skeleton (the rig, or armature)";
    for (int i = 0; i < ANCESTORS && node != ZOE_NONE; i++, node = draft->nodes[node].parent) {
        const zoe_affine model_from_parent = zoe_rest_matrix(draft, draft->nodes[node].parent);
        const zoe_affine parent_from_mesh =
            zoe_affine_mul(zoe_affine_inverse(model_from_parent), model_from_mesh);
        const zoe_affine moved =
            zoe_affine_mul(zoe_affine_from_transform(draft->nodes[node].rest), parent_from_mesh);
        add_both_ways(to, zoe_affine_mul(zoe_affine_inverse(parent_from_mesh), moved));
    }
}

/* Two joints with the same matrix cannot be told apart. */
static bool has_equal_matrices(const zoe_rig *rig, const zoe_affine *stored)
{
    for (uint32_t a = 0; a < rig->joint_count; a++)
        for (uint32_t b = 0; rig->regions[a].mass > 0 && b < a; b++)
            if (rig->regions[b].mass > 0 && zoe_same_transform(rig, stored[a], stored[b]))
                return true;
    return false;
}

uint32_t zoe_remedies_list(const zoe_draft *draft, const zoe_skin *skin, const zoe_rig *rig,
                           const zoe_affine *stored, zoe_score found,
                           zoe_remedy remedies[ZOE_MAX_REMEDIES])
{
    const uint32_t root = rig->main_root, above_root = draft->nodes[skin->nodes[root]].parent;
    const zoe_affine model_from_mesh =
        zoe_affine_mul(rig->joints[root].model_from_joint, stored[root]);
    list to = {remedies, .subject = ""};
    add_step(&to, ZOE_MISTAKE_NOT_INVERTED, ZOE_STEP_INVERT,
             "The matrices were never inverted: they lead from joint to mesh, not mesh to joint.");
    add_mirrors(&to);

    to.mistake = ZOE_MISTAKE_MESH_SPACE;
    to.subject = "the mesh's node";
    add_both_ways(&to, rig->model_from_mesh);
    add_up_axes(&to);
    add_units(&to);
    add_reversals(&to, draft, above_root, rig);

    to.mistake = ZOE_MISTAKE_MESH_SPACE;
    to.subject = "the mesh's node";
    add_both_ways(&to, rig->parent_from_mesh);
    add_ancestors(&to, draft, above_root, model_from_mesh);
    /* If all joints agree on where the mesh goes, the error is the offset from its proper place. */
    if (zoe_rests_as_bound(found)) {
        const char *elsewhere =
            "The matrices start from a space other than the mesh's: it was moved "
            "or turned after binding, and they were not.";
        add_right(&to, zoe_affine_mul(zoe_affine_inverse(model_from_mesh), rig->model_from_mesh),
                  elsewhere);
        add_right(&to, zoe_affine_inverse(model_from_mesh), elsewhere);
    }

    /* Any reordering makes the bind pose differ from the rest pose. A large one changes bones too.
     */
    const uint32_t most =
        found.wrong_bones > ZOE_COUNT_ONE ? ZOE_MAX_SORTED_JOINTS : ZOE_MAX_SORTED_JOINTS / 8;
    if (!zoe_rests_as_bound(found) && rig->joint_count <= most) {
        add_step(&to, ZOE_MISTAKE_JOINT_ORDER, ZOE_STEP_SORT_MATRICES,
                 "The matrices are listed in a different order from the joints.");
        if (!has_equal_matrices(rig, stored))
            add_step(
                &to, ZOE_MISTAKE_JOINT_ORDER, ZOE_STEP_SORT_NODES,
                "The joints are listed in a different order from the matrices and the weights.");
    }
    return to.count;
}

/* The faulty tool made each bind pose as local * parent. So its local matrix can be taken out of
 * the stored pair, and put back on the proper side. */
static void unreverse(const zoe_remedy *remedy, const zoe_rig *rig, const zoe_affine *stored,
                      zoe_affine *repaired)
{
    for (uint32_t i = 0; i < rig->joint_count; i++) {
        const uint32_t j = rig->top_down[i], parent = rig->joints[j].parent;
        if (parent == ZOE_NONE) {
            repaired[j] = zoe_affine_mul(zoe_affine_mul(remedy->left, stored[j]), remedy->right);
        } else {
            const zoe_affine joint_from_parent =
                zoe_affine_mul(zoe_affine_inverse(stored[parent]), stored[j]);
            repaired[j] = zoe_affine_mul(joint_from_parent, repaired[parent]);
        }
    }
}

bool zoe_remedy_apply(const zoe_remedy *remedy, const zoe_rig *rig, const zoe_affine *stored,
                      zoe_hypothesis hypothesis, zoe_arena *scratch)
{
    const bool by_region = remedy->step == ZOE_STEP_SORT_MATRICES;
    if (by_region || remedy->step == ZOE_STEP_SORT_NODES) {
        if (!zoe_match_matrices(rig, stored, by_region, hypothesis.slots, scratch))
            return false;
        for (uint32_t j = 0; j < rig->joint_count; j++) {
            hypothesis.joint_from_mesh[j] = stored[hypothesis.slots[j]];
            hypothesis.slots[j] = by_region ? j : hypothesis.slots[j];
        }
        return true;
    }
    for (uint32_t j = 0; j < rig->joint_count; j++) {
        const zoe_affine matrix =
            remedy->step == ZOE_STEP_INVERT ? zoe_affine_inverse(stored[j]) : stored[j];
        hypothesis.joint_from_mesh[j] =
            zoe_affine_mul(zoe_affine_mul(remedy->left, matrix), remedy->right);
        hypothesis.slots[j] = j;
    }
    if (remedy->step == ZOE_STEP_UNREVERSE)
        unreverse(remedy, rig, stored, hypothesis.joint_from_mesh);
    return true;
}

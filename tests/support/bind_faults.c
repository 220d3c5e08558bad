#include "tests/support/bind_faults.h"

#include "core/random.h"

#include <stdlib.h>

typedef enum action {
    TRANSPOSE,
    INVERT,
    REVERSE,
    ON_THE_RIGHT, /* these three use the fault's matrix */
    ON_THE_LEFT,
    CHANGE_BASIS,
    MESH_NODE, /* left out if `x` is negative, or else taken twice */
    MOVED_MESH_NODE,
    SHUFFLE_MATRICES,
    SWAP_MATRICES,
    SHIFT_MATRICES,
    SHUFFLE_NODES,
} action;

typedef struct fault {
    const char *name;
    zoe_mistake mistake;
    action action;
    zoe_vec3 scale;
    float degrees; /* about X */
} fault;

#define ALL(factor)                                                                                \
    {                                                                                              \
        factor, factor, factor                                                                     \
    }
#define UNITS(factor)                                                                              \
    {"mesh units " #factor, ZOE_MISTAKE_UNITS, ON_THE_RIGHT, ALL(factor)},                         \
        {"matrices " #factor, ZOE_MISTAKE_UNITS, ON_THE_LEFT, ALL(factor)},                        \
    {                                                                                              \
        "translations " #factor, ZOE_MISTAKE_UNITS, CHANGE_BASIS, ALL(factor)                      \
    }

static const fault faults[] = {
    {"transposed", ZOE_MISTAKE_TRANSPOSED, TRANSPOSE},
    {"not inverted", ZOE_MISTAKE_NOT_INVERTED, INVERT},
    {"reversed", ZOE_MISTAKE_REVERSED, REVERSE},
    {"mirrored in X", ZOE_MISTAKE_MIRRORED, CHANGE_BASIS, {-1, 1, 1}},
    {"mirrored in Z", ZOE_MISTAKE_MIRRORED, CHANGE_BASIS, {1, 1, -1}},
    {"mesh Z-up", ZOE_MISTAKE_UP_AXIS, ON_THE_RIGHT, ALL(1), 90},
    {"mesh Y-up", ZOE_MISTAKE_UP_AXIS, ON_THE_RIGHT, ALL(1), -90},
    {"matrices Z-up", ZOE_MISTAKE_UP_AXIS, CHANGE_BASIS, ALL(1), 90},
    {"matrices Y-up", ZOE_MISTAKE_UP_AXIS, CHANGE_BASIS, ALL(1), -90},
    UNITS(100),
    UNITS(0.01f),
    UNITS(2.54f),
    UNITS(1 / 2.54f),
    {"mesh node left out", ZOE_MISTAKE_MESH_SPACE, MESH_NODE, ALL(-1)},
    {"mesh node twice", ZOE_MISTAKE_MESH_SPACE, MESH_NODE, ALL(1)},
    {"moved mesh node left out", ZOE_MISTAKE_MESH_SPACE, MOVED_MESH_NODE, ALL(-1)},
    {"moved mesh node twice", ZOE_MISTAKE_MESH_SPACE, MOVED_MESH_NODE, ALL(1)},
    {"matrices shuffled", ZOE_MISTAKE_JOINT_ORDER, SHUFFLE_MATRICES},
    {"two matrices swapped", ZOE_MISTAKE_JOINT_ORDER, SWAP_MATRICES},
    {"matrices off by one", ZOE_MISTAKE_JOINT_ORDER, SHIFT_MATRICES},
    {"joints shuffled", ZOE_MISTAKE_JOINT_ORDER, SHUFFLE_NODES},
};

uint32_t fault_count(void)
{
    return ZOE_COUNT(faults);
}

const char *fault_name(uint32_t number)
{
    return faults[number].name;
}

zoe_mistake fault_mistake(uint32_t number)
{
    return faults[number].mistake;
}

bool fault_is_random(uint32_t number)
{
    return faults[number].action >= MOVED_MESH_NODE && faults[number].action != SHIFT_MATRICES;
}

static void *present(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

static zoe_affine world_matrix(const zoe_draft *draft, uint32_t node)
{
    return node == ZOE_NONE ? ZOE_AFFINE_IDENTITY
                            : zoe_affine_mul(world_matrix(draft, draft->nodes[node].parent),
                                             zoe_affine_from_transform(draft->nodes[node].rest));
}

static zoe_affine mesh_node_matrix(const zoe_draft *draft, uint32_t skin)
{
    for (uint32_t p = 0; p < draft->part_count; p++)
        if (draft->parts[p].skin == skin)
            return world_matrix(draft, draft->parts[p].node);
    return ZOE_AFFINE_IDENTITY;
}

static zoe_box skinned_box(const zoe_draft *draft)
{
    zoe_box box = ZOE_BOX_EMPTY;
    for (const zoe_draft_mesh *m = draft->meshes; m < draft->meshes + draft->mesh_count; m++)
        for (uint32_t v = 0; m->influence_count && v < m->vertex_count; v++)
            box = zoe_box_include(box, m->positions.vectors[v]);
    return box;
}

/* Most corpus meshes sit on a node that does nothing. A skin ignores its node, so they can be given
 * one that is turned by 30 to 180 degrees and moved by up to a third of their size. */
static void move_mesh_nodes(zoe_draft *draft, uint32_t seed)
{
    const float reach = zoe_box_diagonal(skinned_box(draft)) / 3;
    float n[7];
    for (int i = 0; i < 7; i++)
        n[i] = zoe_random_between(&seed, -1, 1);
    zoe_node *nodes = present(ZOE_NEW(&draft->arena, zoe_node, draft->node_count + 1));
    for (uint32_t i = 0; i < draft->node_count; i++)
        nodes[i] = draft->nodes[i];
    const zoe_quat turn = zoe_quat_from_axis(zoe_vec3_normalize((zoe_vec3){n[3], n[4], n[5]}),
                                             (105 + 75 * n[6]) * ZOE_DEGREE);
    nodes[draft->node_count] = (zoe_node){
        "moved", ZOE_NONE, {{n[0] * reach, n[1] * reach, n[2] * reach}, turn, {1, 1, 1}}};
    draft->nodes = nodes;
    draft->parts = present(ZOE_COPY(&draft->arena, draft->parts, draft->part_count));
    for (uint32_t p = 0; p < draft->part_count; p++)
        if (draft->parts[p].skin != ZOE_NONE)
            draft->parts[p].node = draft->node_count;
    draft->node_count++;
}

/* The bind pose as local * parent, instead of parent * local. */
static zoe_affine reversed_bind(const zoe_draft *draft, const zoe_skin *skin, uint32_t joint)
{
    const zoe_affine bind = zoe_affine_inverse(skin->joint_from_mesh[joint]);
    for (uint32_t n = draft->nodes[skin->nodes[joint]].parent; n != ZOE_NONE;
         n = draft->nodes[n].parent)
        for (uint32_t p = 0; p < skin->joint_count; p++)
            if (skin->nodes[p] == n)
                return zoe_affine_mul(zoe_affine_mul(skin->joint_from_mesh[p], bind),
                                      reversed_bind(draft, skin, p));
    return bind;
}

static uint32_t *disorder(action how, uint32_t count, uint32_t seed, zoe_arena *arena)
{
    uint32_t *order = present(ZOE_NEW(arena, uint32_t, count));
    for (uint32_t j = 0; j < count; j++)
        order[j] = how == SHIFT_MATRICES ? (j + 1) % count : j;
    const uint32_t swaps = how == SWAP_MATRICES ? 1 : how == SHIFT_MATRICES ? 0 : 4 * count;
    for (uint32_t i = 0; i < swaps; i++) {
        const uint32_t a = zoe_random_below(&seed, count), b = zoe_random_below(&seed, count);
        const uint32_t kept = order[a];
        order[a] = order[b];
        order[b] = kept;
    }
    return order;
}

static zoe_skin break_skin(zoe_draft *draft, uint32_t s, const fault *f, uint32_t seed)
{
    const zoe_skin *skin = &draft->skins[s];
    const uint32_t count = skin->joint_count,
                   *order = disorder(f->action, count, seed, &draft->arena);
    uint32_t *nodes = present(ZOE_NEW(&draft->arena, uint32_t, count));
    zoe_affine *matrices = present(ZOE_NEW(&draft->arena, zoe_affine, count));
    zoe_vec3 *rows = present(ZOE_NEW(&draft->arena, zoe_vec3, count));
    zoe_affine m = zoe_affine_from_transform((zoe_transform){
        {0}, zoe_quat_from_axis((zoe_vec3){1, 0, 0}, f->degrees * ZOE_DEGREE), f->scale});
    if (f->action == MESH_NODE || f->action == MOVED_MESH_NODE)
        m = f->scale.x < 0 ? zoe_affine_inverse(mesh_node_matrix(draft, s))
                           : mesh_node_matrix(draft, s);

    for (uint32_t j = 0; j < count; j++) {
        zoe_affine b = skin->joint_from_mesh[j];
        nodes[j] = skin->nodes[f->action == SHUFFLE_NODES ? order[j] : j];
        switch (f->action) {
        case TRANSPOSE:
            rows[j] = b.origin;
            b = (zoe_affine){{b.x.x, b.y.x, b.z.x}, {b.x.y, b.y.y, b.z.y}, {b.x.z, b.y.z, b.z.z}};
            break;
        case INVERT:
            b = zoe_affine_inverse(b);
            break;
        case REVERSE:
            b = zoe_affine_inverse(reversed_bind(draft, skin, j));
            break;
        case ON_THE_RIGHT:
        case MESH_NODE:
        case MOVED_MESH_NODE:
            b = zoe_affine_mul(b, m);
            break;
        case ON_THE_LEFT:
            b = zoe_affine_mul(m, b);
            break;
        case CHANGE_BASIS:
            b = zoe_affine_mul(zoe_affine_mul(m, b), zoe_affine_inverse(m));
            break;
        default:
            b = skin->joint_from_mesh[f->action == SHUFFLE_NODES ? j : order[j]];
        }
        matrices[j] = b;
    }
    return (zoe_skin){count, nodes, matrices, rows};
}

zoe_draft with_fault(const zoe_draft *healthy, uint32_t number, uint32_t seed)
{
    zoe_draft draft = *healthy;
    draft.arena = zoe_arena_create(&zoe_heap);
    draft.skins = present(ZOE_COPY(&draft.arena, healthy->skins, healthy->skin_count));
    seed = seed * 2654435761u + number;
    if (faults[number].action == MOVED_MESH_NODE)
        move_mesh_nodes(&draft, seed);
    for (uint32_t s = 0; s < draft.skin_count; s++)
        draft.skins[s] = break_skin(&draft, s, &faults[number], seed);
    return draft;
}

bool binds_alike(const zoe_draft *a, const zoe_draft *b)
{
    const float size = zoe_box_diagonal(skinned_box(a));
    for (const zoe_part *part = a->parts; part < a->parts + a->part_count; part++) {
        const zoe_draft_mesh *mesh = &a->meshes[part->mesh];
        for (uint32_t i = 0;
             part->skin != ZOE_NONE && i < mesh->vertex_count * mesh->influence_count; i++) {
            const zoe_skin *first = &a->skins[part->skin], *second = &b->skins[part->skin];
            const uint32_t j = mesh->joints[i];
            if (mesh->weights[i] == 0)
                continue;
            const zoe_vec3 v = mesh->positions.vectors[i / mesh->influence_count];
            const float off = zoe_vec3_distance(zoe_affine_point(first->joint_from_mesh[j], v),
                                                zoe_affine_point(second->joint_from_mesh[j], v));
            if (first->nodes[j] != second->nodes[j] ||
                !(off <= 1e-3f * size * zoe_vec3_length(first->joint_from_mesh[j].x)))
                return false;
        }
    }
    return true;
}

fault_outcome try_fault(const zoe_draft *healthy, uint32_t number, uint32_t seed,
                        zoe_mistake *named)
{
    zoe_draft draft = with_fault(healthy, number, seed);
    zoe_error error = {0};
    zoe_diagnosis diagnosis;
    fault_outcome outcome = FAULT_HARMLESS;
    *named = ZOE_MISTAKE_COUNT;
    if (!binds_alike(healthy, &draft)) {
        if (!zoe_doctor_examine(&draft, &draft.arena, &diagnosis, &error) ||
            !zoe_doctor_repair(&draft, &diagnosis, &error))
            abort();
        for (uint32_t s = 0; s < diagnosis.skin_count; s++)
            if (diagnosis.skins[s].explanation_count)
                *named = diagnosis.skins[s].explanations[0].mistake;
        outcome = diagnosis.verdict == ZOE_HEALTHY     ? FAULT_MISSED
                  : diagnosis.verdict == ZOE_AMBIGUOUS ? FAULT_AMBIGUOUS
                  : diagnosis.verdict == ZOE_SUSPECT   ? FAULT_SUSPECT
                  : binds_alike(healthy, &draft)       ? FAULT_REPAIRED
                                                       : FAULT_MISREPAIRED;
    }
    zoe_draft_destroy(&draft);
    return outcome;
}

/* A ragdoll, as in Hitman: Codename 47 (2000). The motion is computed, and no clip is stored.
 * Each limb is a rigid body. A step moves every body on as it was moving, and then nudges the
 * bodies until the joints hold and nothing is under the floor. Velocity is simply how far a body
 * went in the last step. This is position-based dynamics: see Jakobsen, "Advanced Character
 * Physics" (2001), and Müller and others, "Detailed Rigid Body Simulation" (2020).
 * The limbs collide with the floor, but not with each other. */
#include "demos/lessons/beyond/beyond.h"

enum { STEPS_PER_SECOND = 400, CONTACTS = 14 };

#define GRAVITY 6.8f /* for a figure one unit tall, that stands for 1.45 m */
#define DAMPING 0.997f

typedef struct placement {
    zoe_vec3 position;
    zoe_quat rotation;
} placement;

typedef struct body {
    uint32_t node, parent_node;  /* the second may be ZOE_NONE */
    uint32_t parent;             /* a body, or ZOE_NONE */
    zoe_affine start;            /* world_from_node */
    zoe_vec3 centre;             /* at the start */
    zoe_vec3 contacts[CONTACTS]; /* the outermost points, from the centre */
    float inverse_mass, inverse_inertia;
    placement now, before;
} body;

struct zoe_ragdoll {
    uint32_t count;
    body *bodies;
    /* A later time under the same settings goes on from where the last call stopped. */
    float push, limit_radians;
    uint32_t steps;
};

/* ---- Simulation ---- */

static void turn_by(body *limb, zoe_vec3 radians)
{
    const zoe_quat small = {radians.x / 2, radians.y / 2, radians.z / 2, 1};
    limb->now.rotation = zoe_quat_normalize(zoe_quat_mul(small, limb->now.rotation));
}

/* How far a unit push along `way` moves the point at `arm` from the centre. */
static float give(const body *limb, zoe_vec3 arm, zoe_vec3 way)
{
    const zoe_vec3 lever = zoe_vec3_cross(arm, way);
    return limb->inverse_mass + limb->inverse_inertia * zoe_vec3_dot(lever, lever);
}

static void nudge(body *limb, zoe_vec3 arm, zoe_vec3 push)
{
    limb->now.position = zoe_vec3_add_scaled(limb->now.position, push, limb->inverse_mass);
    turn_by(limb, zoe_vec3_scale(zoe_vec3_cross(arm, push), limb->inverse_inertia));
}

static void hold_joint(body *child, body *parent, float limit_radians)
{
    /* Both started with no rotation, so this is how far the joint has turned. */
    const zoe_quat bend = zoe_quat_mul(child->now.rotation, zoe_quat_inverse(parent->now.rotation));
    const float excess = 2 * zoe_acos(fabsf(bend.w)) - limit_radians;
    if (excess > 0) {
        const zoe_vec3 axis = zoe_vec3_normalize((zoe_vec3){bend.x, bend.y, bend.z});
        const float share =
            (bend.w < 0 ? -excess : excess) / (child->inverse_inertia + parent->inverse_inertia);
        turn_by(child, zoe_vec3_scale(axis, -share * child->inverse_inertia));
        turn_by(parent, zoe_vec3_scale(axis, share * parent->inverse_inertia));
    }
    const zoe_vec3 arm =
        zoe_quat_rotate(child->now.rotation, zoe_vec3_sub(child->start.origin, child->centre));
    const zoe_vec3 other =
        zoe_quat_rotate(parent->now.rotation, zoe_vec3_sub(child->start.origin, parent->centre));
    const zoe_vec3 gap = zoe_vec3_sub(zoe_vec3_add(parent->now.position, other),
                                      zoe_vec3_add(child->now.position, arm));
    const zoe_vec3 way = zoe_vec3_normalize(gap);
    const zoe_vec3 push =
        zoe_vec3_scale(gap, 1 / (give(child, arm, way) + give(parent, other, way)));
    nudge(child, arm, push);
    nudge(parent, other, zoe_vec3_scale(push, -1));
}

static void rest_on_floor(body *limb)
{
    for (int i = 0; i < CONTACTS; i++) {
        const zoe_vec3 arm = zoe_quat_rotate(limb->now.rotation, limb->contacts[i]);
        const zoe_vec3 at = zoe_vec3_add(limb->now.position, arm);
        if (at.y >= 0)
            continue;
        /* Friction undoes sliding, but only as much as the point is pressed into the floor. */
        const zoe_vec3 was = zoe_vec3_add(
            limb->before.position, zoe_quat_rotate(limb->before.rotation, limb->contacts[i]));
        const zoe_vec3 slid = {at.x - was.x, 0, at.z - was.z};
        const zoe_vec3 fix = zoe_vec3_add_scaled((zoe_vec3){0, -at.y, 0}, zoe_vec3_normalize(slid),
                                                 -zoe_min(zoe_vec3_length(slid), -at.y));
        nudge(limb, arm, zoe_vec3_scale(fix, 1 / give(limb, arm, zoe_vec3_normalize(fix))));
    }
}

static void step(zoe_ragdoll *doll)
{
    for (uint32_t i = 0; i < doll->count; i++) {
        body *limb = &doll->bodies[i];
        const zoe_vec3 moved = zoe_vec3_sub(limb->now.position, limb->before.position);
        const zoe_quat turned =
            zoe_quat_mul(limb->now.rotation, zoe_quat_inverse(limb->before.rotation));
        limb->before = limb->now;
        limb->now.position = zoe_vec3_add_scaled(limb->now.position, moved, DAMPING);
        limb->now.position.y -= GRAVITY / (STEPS_PER_SECOND * STEPS_PER_SECOND);
        turn_by(limb, zoe_vec3_scale((zoe_vec3){turned.x, turned.y, turned.z}, 2 * 0.98f));
    }
    for (uint32_t i = 0; i < doll->count; i++)
        if (doll->bodies[i].parent != ZOE_NONE)
            hold_joint(&doll->bodies[i], &doll->bodies[doll->bodies[i].parent],
                       doll->limit_radians);
    for (uint32_t i = 0; i < doll->count; i++)
        rest_on_floor(&doll->bodies[i]);
}

void zoe_ragdoll_drop(zoe_ragdoll *doll, float push, float limit_radians, float seconds)
{
    const uint32_t steps = (uint32_t)(zoe_max(seconds, 0) * STEPS_PER_SECOND);
    if (doll->steps == 0 || steps < doll->steps || push != doll->push ||
        limit_radians != doll->limit_radians) {
        *doll = (zoe_ragdoll){doll->count, doll->bodies, push, limit_radians};
        for (uint32_t i = 0; i < doll->count; i++) {
            body *limb = &doll->bodies[i];
            limb->before = limb->now = (placement){limb->centre, ZOE_QUAT_IDENTITY};
            limb->before.position.z += push * limb->centre.y / STEPS_PER_SECOND;
        }
    }
    for (; doll->steps < steps; doll->steps++)
        step(doll);
}

/* The bodies give only rotations, and the root's position, so no bone can stretch. */
void zoe_ragdoll_pose(void *user, zoe_player *player)
{
    const zoe_ragdoll *doll = user;
    for (uint32_t i = 0; doll->steps && i < doll->count; i++) {
        const body *limb = &doll->bodies[i];
        zoe_affine move = zoe_affine_from_transform(
            (zoe_transform){limb->now.position, limb->now.rotation, {1, 1, 1}});
        move.origin = zoe_affine_point(move, zoe_vec3_scale(limb->centre, -1));
        const zoe_node_name name = zoe_node_name_of(limb->node),
                            parent = zoe_node_name_of(limb->parent_node);
        float world_from_parent[16];
        zoe_joint joint;
        if (zoe_player_locate(player, limb->parent_node == ZOE_NONE ? NULL : parent.text,
                              world_from_parent) ||
            zoe_player_get_joint(player, name.text, &joint))
            return;
        const zoe_transform local = zoe_transform_from_affine(
            zoe_affine_mul(zoe_affine_inverse(zoe_affine_from_columns(world_from_parent)),
                           zoe_affine_mul(move, limb->start)));
        const zoe_vec3 t =
            limb->parent != ZOE_NONE
                ? (zoe_vec3){joint.translation[0], joint.translation[1], joint.translation[2]}
                : local.translation;
        const zoe_quat q = local.rotation;
        const zoe_vec3 s = local.scale;
        zoe_player_set_joint(player, name.text,
                             &(zoe_joint){{t.x, t.y, t.z}, {q.x, q.y, q.z, q.w}, {s.x, s.y, s.z}});
    }
}

/* ---- Making the bodies ---- */

/* Toward the six faces and the eight corners of a cube. */
static zoe_vec3 contact_direction(int i)
{
    if (i < 8)
        return (zoe_vec3){i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i & 4 ? 1.0f : -1.0f};
    const float sign = i & 1 ? 1.0f : -1.0f;
    return (zoe_vec3){i / 2 == 4 ? sign : 0, i / 2 == 5 ? sign : 0, i / 2 == 6 ? sign : 0};
}

/* A node that moves no surface still gets a small body, if it holds others together. */
static void measure(const zoe_survey *survey, body *limb)
{
    zoe_box box = ZOE_BOX_EMPTY;
    for (uint32_t i = 0; i < survey->surfel_count; i++)
        if (survey->surfels[i].node == limb->node)
            box = zoe_box_include(box, survey->surfels[i].position);
    limb->centre = zoe_box_is_empty(box) ? limb->start.origin : zoe_box_centre(box);
    for (uint32_t i = 0; i < survey->surfel_count; i++) {
        const zoe_vec3 arm = zoe_vec3_sub(survey->surfels[i].position, limb->centre);
        for (int c = 0; survey->surfels[i].node == limb->node && c < CONTACTS; c++)
            if (zoe_vec3_dot(zoe_vec3_sub(arm, limb->contacts[c]), contact_direction(c)) > 0)
                limb->contacts[c] = arm;
    }
    /* True masses would differ a hundredfold, and such a chain is slow to settle. */
    const float size = zoe_max(zoe_box_diagonal(box), 0.15f);
    limb->inverse_mass = 1 / size;
    limb->inverse_inertia = 6 / (size * size * size);
}

zoe_ragdoll *zoe_ragdoll_create(const zoe_survey *survey, const uint32_t *parents)
{
    enum { NOTHING, ONE_BRANCH, BODY };
    zoe_ragdoll *doll = ZOE_NEW(survey->arena, zoe_ragdoll, 1);
    body *bodies = ZOE_NEW(survey->arena, body, survey->node_count);
    uint32_t *carriers = ZOE_NEW(survey->arena, uint32_t, survey->node_count);
    uint8_t *holds = ZOE_NEW(survey->arena, uint8_t, survey->node_count);
    if (!doll || !bodies || !carriers || !holds)
        return NULL;
    for (uint32_t i = 0; i < survey->surfel_count; i++)
        holds[survey->surfels[i].node] = BODY;
    for (uint32_t node = survey->node_count; node--;)
        if (holds[node] != NOTHING && parents[node] != ZOE_NONE && holds[parents[node]] != BODY)
            holds[parents[node]]++;
    doll->bodies = bodies;
    for (uint32_t node = 0; node < survey->node_count; node++) {
        carriers[node] = parents[node] == ZOE_NONE ? ZOE_NONE : carriers[parents[node]];
        if (holds[node] != BODY)
            continue;
        body *limb = &bodies[doll->count++];
        *limb = (body){node, parents[node], carriers[node], survey->world_from_node[node]};
        measure(survey, limb);
        carriers[node] = doll->count - 1;
    }
    return doll;
}

uint32_t zoe_ragdoll_body_count(const zoe_ragdoll *doll)
{
    return doll->count;
}

size_t zoe_ragdoll_bytes(const zoe_ragdoll *doll)
{
    return doll->count * sizeof(body);
}

/* The skeleton and the skin weights. */
#include "assets/figure.h"

typedef struct bone {
    const char *name;
    uint32_t parent;
    zoe_vec3 position; /* millimetres */
    zoe_vec3 along;    /* its Y axis */
} bone;

static const bone bones[ZOE_CHARACTER_NODE_COUNT] = {
    {"hips", ZOE_NONE, {0, 600, 0}, {0, 1, 0}},
    {"spine", ZOE_JOINT_HIPS, {0, 680, 0}, {0, 1, 0}},
    {"chest", ZOE_JOINT_SPINE, {0, 790, 0}, {0, 1, 0}},
    {"neck", ZOE_JOINT_CHEST, {0, 950, -10}, {0, 1, 0}},
    {"head", ZOE_JOINT_NECK, {0, 1020, -10}, {0, 1, 0}},
    {"pigtail.L", ZOE_JOINT_HEAD, {266, 1381, -82}, {4, -4, -3}},
    {"upper_arm.L", ZOE_JOINT_CHEST, {135, 900, 0}, {1, 0, 0}},
    {"forearm.L", ZOE_JOINT_UPPER_ARM_L, {300, 900, 0}, {1, 0, 0}},
    {"hand.L", ZOE_JOINT_FOREARM_L, {460, 900, 0}, {1, 0, 0}},
    {"fingers.L", ZOE_JOINT_HAND_L, {560, 885, 0}, {1, 0, 0}},
    {"thigh.L", ZOE_JOINT_HIPS, {85, 560, 0}, {0, -1, 0}},
    {"shin.L", ZOE_JOINT_THIGH_L, {85, 330, 0}, {0, -1, 0}},
    {"foot.L", ZOE_JOINT_SHIN_L, {85, 110, 0}, {0, -90, 104}},
    {"toe.L", ZOE_JOINT_FOOT_L, {85, 20, 104}, {0, 0, 1}},
    {"pigtail.R", ZOE_JOINT_HEAD, {-266, 1381, -82}, {-4, -4, -3}},
    {"upper_arm.R", ZOE_JOINT_CHEST, {-135, 900, 0}, {-1, 0, 0}},
    {"forearm.R", ZOE_JOINT_UPPER_ARM_R, {-300, 900, 0}, {-1, 0, 0}},
    {"hand.R", ZOE_JOINT_FOREARM_R, {-460, 900, 0}, {-1, 0, 0}},
    {"fingers.R", ZOE_JOINT_HAND_R, {-560, 885, 0}, {-1, 0, 0}},
    {"thigh.R", ZOE_JOINT_HIPS, {-85, 560, 0}, {0, -1, 0}},
    {"shin.R", ZOE_JOINT_THIGH_R, {-85, 330, 0}, {0, -1, 0}},
    {"foot.R", ZOE_JOINT_SHIN_R, {-85, 110, 0}, {0, -90, 104}},
    {"toe.R", ZOE_JOINT_FOOT_R, {-85, 20, 104}, {0, 0, 1}},
    {"hand.L.grip", ZOE_JOINT_HAND_L, {545, 850, 0}, {5, 0, 12}},
    {"hand.R.grip", ZOE_JOINT_HAND_R, {-545, 850, 0}, {-5, 0, 12}},
    {"head.top", ZOE_JOINT_HEAD, {0, 1448, -10}, {0, 1, 0}},
};

zoe_vec3 zoe_rig_position(uint32_t node)
{
    return zoe_vec3_scale(bones[node].position, ZOE_MILLIMETRE);
}

zoe_quat zoe_rig_orientation(uint32_t node)
{
    const bone *b = &bones[node];
    if (b->along.y == -1)
        return (zoe_quat){1, 0, 0, 0}; /* a half turn about X, so that X stays the hinge axis */
    const zoe_vec3 up = {0, 1, 0};
    const zoe_quat aim = zoe_quat_between(up, b->along);
    if (node != ZOE_LOCATOR_GRIP_L && node != ZOE_LOCATOR_GRIP_R)
        return aim;
    /* A grip's Z lies in the plane of the palm, so that a blade's edge leads. */
    const float roll = b->position.x > 0 ? ZOE_PI / 2 : -ZOE_PI / 2;
    return zoe_quat_mul(aim, zoe_quat_from_axis(up, roll + zoe_atan2(b->along.x, b->along.z)));
}

uint32_t zoe_rig_parent(uint32_t node)
{
    return bones[node].parent;
}

/* A weight gradient. From one plane to another, a joint takes a growing share of the weight from
 * the joints that are listed before it. Only points in the given regions are affected. */
typedef struct handover {
    uint32_t joint, regions;
    zoe_vec3 from, to;
    float share;
} handover;

enum {
    TORSO = 1 << ZOE_ON_TORSO,
    HEAD = 1 << ZOE_ON_HEAD,
    PIGTAIL = 1 << ZOE_ON_PIGTAIL,
    ARM = 1 << ZOE_ON_ARM,
    THUMB = 1 << ZOE_ON_THUMB,
    LEG = 1 << ZOE_ON_LEG,
};

static const handover handovers[] = {
    {ZOE_JOINT_SPINE, TORSO, {0, 580, 0}, {0, 750, 0}, 1},
    {ZOE_JOINT_CHEST, TORSO | ARM, {0, 680, 0}, {0, 840, 0}, 1},
    {ZOE_JOINT_NECK, TORSO, {0, 945, 0}, {0, 985, 0}, 1},
    {ZOE_JOINT_HEAD, TORSO, {0, 945, 0}, {0, 1020, 0}, 1},
    {ZOE_JOINT_HEAD, HEAD | PIGTAIL, {0, 900, 0}, {0, 950, 0}, 1},
    {ZOE_JOINT_PIGTAIL_L, PIGTAIL, {270, 1400, 0}, {400, 1320, 0}, 1},
    {ZOE_JOINT_UPPER_ARM_L, ARM, {95, 0, 0}, {190, 0, 0}, 1},
    {ZOE_JOINT_FOREARM_L, ARM, {250, 0, 0}, {350, 0, 0}, 1},
    {ZOE_JOINT_HAND_L, ARM | THUMB, {410, 0, 0}, {490, 0, 0}, 1},
    {ZOE_JOINT_FINGERS_L, ARM, {525, 0, 0}, {615, 0, 0}, 1},
    {ZOE_JOINT_THIGH_L, TORSO, {0, 650, 0}, {0, 500, 0}, 0.4f},
    {ZOE_JOINT_THIGH_L, LEG, {0, 600, 0}, {0, 460, 0}, 1},
    {ZOE_JOINT_SHIN_L, LEG, {0, 390, 0}, {0, 270, 0}, 1},
    {ZOE_JOINT_FOOT_L, LEG, {0, 200, 0}, {0, 85, 0}, 1},
    {ZOE_JOINT_TOE_L, LEG, {0, 30, 40}, {0, 5, 90}, 1},
};

static void weigh(zoe_sculpt_point point, float weights[ZOE_JOINT_COUNT])
{
    weights[ZOE_JOINT_HIPS] = 1;
    for (const handover *h = handovers; h < handovers + ZOE_COUNT(handovers); h++) {
        if (!(h->regions >> point.region & 1))
            continue;
        const zoe_vec3 span = zoe_vec3_sub(h->to, h->from);
        const float along = zoe_vec3_dot(zoe_vec3_sub(point.position, h->from), span);
        const float taken = h->share * zoe_smoothstep(0, zoe_vec3_dot(span, span), along);
        for (uint32_t joint = 0; joint < h->joint; joint++)
            weights[joint] *= 1 - taken;
        weights[h->joint] = taken;
    }
}

enum { INFLUENCES = 4 };

static void bind_vertex(zoe_draft_mesh *mesh, uint32_t vertex, zoe_sculpt_point point)
{
    float weights[ZOE_JOINT_COUNT] = {0};
    weigh(point, weights);

    /* The right side mirrors the left side's weights. A vertex on the centre line gets half of
     * each. */
    const float x = mesh->positions.vectors[vertex].x;
    const float right = x < 0 ? 1 : x > 0 ? 0 : 0.5f;
    for (uint32_t joint = ZOE_JOINT_PIGTAIL_L; joint < ZOE_JOINT_PIGTAIL_R; joint++) {
        weights[joint + ZOE_RIGHT_SIDE] = weights[joint] * right;
        weights[joint] *= 1 - right;
    }
    uint32_t slot = vertex * INFLUENCES;
    for (uint32_t joint = 0; joint < ZOE_JOINT_COUNT; joint++)
        if (weights[joint] > 0 && slot < (vertex + 1) * INFLUENCES) {
            mesh->joints[slot] = (uint16_t)joint;
            mesh->weights[slot++] = weights[joint];
        }
}

static zoe_node make_node(uint32_t node)
{
    const uint32_t parent = bones[node].parent;
    zoe_transform rest = {zoe_rig_position(node), zoe_rig_orientation(node), {1, 1, 1}};
    if (parent != ZOE_NONE) {
        const zoe_quat parent_from_model = zoe_quat_inverse(zoe_rig_orientation(parent));
        rest.translation = zoe_quat_rotate(
            parent_from_model, zoe_vec3_sub(rest.translation, zoe_rig_position(parent)));
        rest.rotation = zoe_quat_mul(parent_from_model, rest.rotation);
    }
    return (zoe_node){bones[node].name, parent, rest, node >= ZOE_JOINT_COUNT};
}

bool zoe_rig_bind(zoe_draft *draft, const zoe_sculpture *sculpture)
{
    zoe_arena *arena = &draft->arena;
    zoe_draft_mesh *mesh = draft->meshes;
    uint32_t *joint_nodes = ZOE_TAKE(arena, uint32_t, ZOE_JOINT_COUNT);
    zoe_affine *joint_from_mesh = ZOE_TAKE(arena, zoe_affine, ZOE_JOINT_COUNT);
    draft->nodes = ZOE_TAKE(arena, zoe_node, ZOE_CHARACTER_NODE_COUNT);
    draft->skins = ZOE_TAKE(arena, zoe_skin, 1);
    mesh->joints = ZOE_NEW(arena, uint16_t, INFLUENCES * mesh->vertex_count);
    mesh->weights = ZOE_NEW(arena, float, INFLUENCES * mesh->vertex_count);
    if (arena->failed)
        return false;

    for (uint32_t node = 0; node < ZOE_CHARACTER_NODE_COUNT; node++)
        draft->nodes[node] = make_node(node);
    for (uint32_t joint = 0; joint < ZOE_JOINT_COUNT; joint++) {
        const zoe_transform bound = {
            zoe_rig_position(joint), zoe_rig_orientation(joint), {1, 1, 1}};
        joint_nodes[joint] = joint;
        joint_from_mesh[joint] = zoe_affine_inverse(zoe_affine_from_transform(bound));
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        bind_vertex(mesh, i, sculpture->points[sculpture->vertices[i].point]);

    mesh->influence_count = INFLUENCES;
    draft->node_count = ZOE_CHARACTER_NODE_COUNT;
    draft->skin_count = 1;
    draft->skins[0] = (zoe_skin){ZOE_JOINT_COUNT, joint_nodes, joint_from_mesh};
    draft->parts[0].skin = 0;
    return true;
}

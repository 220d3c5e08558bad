/* Converts controls to joint rotations. The legs use two-bone IK, and the pigtails use springs. */
#include "assets/puppet.h"

static const zoe_vec3 x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

float zoe_ease_through(float phase, const zoe_vec2 *keys, size_t count)
{
    size_t i = 1;
    while (i < count - 1 && keys[i].x < phase)
        i++;
    return zoe_lerp(keys[i - 1].y, keys[i].y, zoe_smoothstep(keys[i - 1].x, keys[i].x, phase));
}

static zoe_quat about(zoe_vec3 axis, float degrees)
{
    return zoe_quat_from_axis(axis, degrees * ZOE_DEGREE);
}

static zoe_quat euler(float pitch, float yaw, float roll)
{
    return zoe_quat_mul(about(y_axis, yaw),
                        zoe_quat_mul(about(x_axis, pitch), about(z_axis, roll)));
}

static zoe_quat mirrored(zoe_quat q, zoe_side side)
{
    return side == ZOE_HER_LEFT ? q : (zoe_quat){q.x, -q.y, -q.z, q.w};
}

static zoe_vec3 bind_offset(uint32_t from_joint, uint32_t to_joint)
{
    return zoe_vec3_sub(zoe_rig_position(to_joint), zoe_rig_position(from_joint));
}

/* Returns a joint's position, and its total rotation from the T-pose, in model space. */
static zoe_transform locate(const zoe_stance *stance, uint32_t joint)
{
    zoe_transform place = {.rotation = stance->turns[joint]};
    for (; joint != ZOE_JOINT_HIPS; joint = zoe_rig_parent(joint)) {
        const uint32_t parent = zoe_rig_parent(joint);
        place.translation = zoe_quat_rotate(
            stance->turns[parent], zoe_vec3_add(place.translation, bind_offset(parent, joint)));
        place.rotation = zoe_quat_mul(stance->turns[parent], place.rotation);
    }
    place.translation =
        zoe_vec3_add(place.translation, zoe_vec3_add(zoe_rig_position(joint), stance->shift));
    return place;
}

void zoe_puppet_turn(zoe_stance *stance, uint32_t joint, float pitch, float yaw, float roll)
{
    stance->turns[joint] = euler(pitch, yaw, roll);
}

void zoe_puppet_arm(zoe_stance *stance, zoe_side side, zoe_arm_control arm)
{
    zoe_quat *turns = stance->turns + side;
    const zoe_quat aim = euler(-arm.swing, 0, arm.raise - 90);
    turns[ZOE_JOINT_UPPER_ARM_L] = mirrored(zoe_quat_mul(aim, about(x_axis, -arm.twist)), side);
    turns[ZOE_JOINT_FOREARM_L] = mirrored(about(y_axis, -arm.elbow), side);
    turns[ZOE_JOINT_HAND_L] = mirrored(euler(0, -arm.wrist, arm.flare), side);
    turns[ZOE_JOINT_FINGERS_L] = mirrored(about(z_axis, -arm.curl), side);
}

/* Returns the ankle's position. The foot pivots on its heel or its ball, and the pivot stays still.
 */
static zoe_vec3 ankle_above(zoe_vec3 place, zoe_quat heading, float pitch)
{
    const zoe_vec3 ankle = {0, zoe_rig_position(ZOE_JOINT_FOOT_L).y, 0};
    const zoe_vec3 heel = {0, -ankle.y, -0.081f};
    const zoe_vec3 pivot = pitch < 0 ? heel : bind_offset(ZOE_JOINT_FOOT_L, ZOE_JOINT_TOE_L);
    const zoe_vec3 rolled = zoe_vec3_sub(pivot, zoe_quat_rotate(about(x_axis, pitch), pivot));
    return zoe_vec3_add(place, zoe_quat_rotate(heading, zoe_vec3_add(ankle, rolled)));
}

void zoe_puppet_foot(zoe_stance *stance, zoe_side side, zoe_foot_control foot)
{
    const zoe_quat heading = mirrored(about(y_axis, foot.splay), side);
    foot.place.x = side == ZOE_HER_LEFT ? foot.place.x : -foot.place.x;
    const zoe_vec3 hip = locate(stance, ZOE_JOINT_THIGH_L + side).translation;
    const zoe_vec3 reach = zoe_vec3_sub(ankle_above(foot.place, heading, foot.pitch), hip);

    /* The law of cosines gives the angles of the triangle of hip, knee and ankle. */
    const float a = zoe_vec3_length(bind_offset(ZOE_JOINT_THIGH_L, ZOE_JOINT_SHIN_L));
    const float b = zoe_vec3_length(bind_offset(ZOE_JOINT_SHIN_L, ZOE_JOINT_FOOT_L));
    const float c = zoe_vec3_length(reach);
    const float at_hip = zoe_acos((a * a + c * c - b * b) / (2 * a * c));
    const float at_knee = zoe_acos((a * a + b * b - c * c) / (2 * a * b));

    /* The straight leg is turned to match the toes, aimed at the ankle, and then bent. */
    const zoe_quat aim = zoe_quat_mul(zoe_quat_between((zoe_vec3){0, -1, 0}, reach), heading);
    const zoe_quat thigh = zoe_quat_mul(aim, zoe_quat_from_axis(x_axis, -at_hip));
    const zoe_quat knee = zoe_quat_from_axis(x_axis, ZOE_PI - at_knee);
    const zoe_quat sole = zoe_quat_mul(heading, about(x_axis, foot.pitch));

    zoe_quat *turns = stance->turns + side;
    turns[ZOE_JOINT_THIGH_L] = zoe_quat_mul(zoe_quat_inverse(stance->turns[ZOE_JOINT_HIPS]), thigh);
    turns[ZOE_JOINT_SHIN_L] = knee;
    turns[ZOE_JOINT_FOOT_L] = zoe_quat_mul(zoe_quat_inverse(zoe_quat_mul(thigh, knee)), sole);
    turns[ZOE_JOINT_TOE_L] = about(x_axis, -zoe_max(foot.pitch, 0) * (1 - foot.loose));
}

/* A mass on a damped spring follows the tip of a rigid pigtail. The clip is simulated three times.
 * By the third time the motion repeats, so that one is kept. */
static void swing_pigtail(const zoe_act *act, zoe_stance *stances, zoe_side side)
{
    const float stiffness = 260, damping = 11, drag = 0.035f;
    const float step = act->seconds / (float)act->samples;
    const uint32_t joint = ZOE_JOINT_PIGTAIL_L + side;
    const zoe_vec3 tail = zoe_quat_rotate(zoe_rig_orientation(joint), (zoe_vec3){0, 0.25f, 0});
    zoe_vec3 weight = {0, 0, 0}, velocity = {0, 0, 0};
    for (uint32_t i = 0; i < 3 * act->samples; i++) {
        zoe_stance *stance = &stances[i % act->samples];
        const zoe_transform root = locate(stance, joint);
        zoe_vec3 goal = zoe_vec3_add(root.translation, zoe_quat_rotate(root.rotation, tail));
        goal.z -= drag * act->speed;
        if (i == 0)
            weight = goal;
        if (i >= 2 * act->samples)
            stance->turns[joint] =
                zoe_quat_between(tail, zoe_quat_rotate(zoe_quat_inverse(root.rotation),
                                                       zoe_vec3_sub(weight, root.translation)));
        velocity = zoe_vec3_add_scaled(zoe_vec3_scale(velocity, 1 - damping * step),
                                       zoe_vec3_sub(goal, weight), stiffness * step);
        weight = zoe_vec3_add_scaled(weight, velocity, step);
    }
}

void zoe_act_perform(const zoe_act *act, zoe_stance *stances)
{
    for (uint32_t i = 0; i < act->samples; i++) {
        stances[i] = (zoe_stance){0};
        for (uint32_t joint = 0; joint < ZOE_JOINT_COUNT; joint++)
            stances[i].turns[joint] = ZOE_QUAT_IDENTITY;
        act->pose(&stances[i], (float)i / (float)act->samples);
    }
    swing_pigtail(act, stances, ZOE_HER_LEFT);
    swing_pigtail(act, stances, ZOE_HER_RIGHT);
    stances[act->samples] = stances[0];
}

/* The character with clips for a game. They play in place, and a root node records their travel.
 * Feet are animated in world space and the travel is then subtracted, so they do not slide. */
#include "assets/puppet.h"

#include "asset/root_motion.h"

#include <string.h>

/* A foot at `z` metres from where the clip began, and `lift` above the floor. */
static void place_foot(zoe_stance *stance, zoe_side side, float z, float lift, float travel)
{
    const float behind = zoe_smoothstep(0.1f, 0.3f, travel - z);
    zoe_puppet_foot(stance, side,
                    (zoe_foot_control){
                        {0.11f, lift, z - travel}, 35 * behind, 12, zoe_smoothstep(0, 0.1f, lift)});
}

/* Bends and twists the spine. The neck and head turn back, so that she keeps looking ahead. */
static void turn_torso(zoe_stance *stance, float pitch, float yaw)
{
    zoe_puppet_turn(stance, ZOE_JOINT_HIPS, 0.4f * pitch, 0.35f * yaw, 0);
    zoe_puppet_turn(stance, ZOE_JOINT_SPINE, 0.35f * pitch, 0.3f * yaw, 0);
    zoe_puppet_turn(stance, ZOE_JOINT_CHEST, 0.25f * pitch, 0.35f * yaw, 0);
    zoe_puppet_turn(stance, ZOE_JOINT_NECK, -0.2f * pitch, -0.3f * yaw, 0);
    zoe_puppet_turn(stance, ZOE_JOINT_HEAD, -0.4f * pitch, -0.4f * yaw, 0);
}

/* At 0 the arm hangs. At 1 it is out to the side and forward, for balance. */
static zoe_arm_control balancing_arm(float amount)
{
    return (zoe_arm_control){.raise = 21 + 34 * amount,
                             .swing = -6 + 50 * amount,
                             .elbow = 24 + 16 * amount,
                             .flare = 6,
                             .curl = 100};
}

static float attack_travel(float phase)
{
    return ZOE_CURVE(phase, {0.18f, 0}, {0.46f, 0.5f}, {0.66f, 0.5f}, {0.96f, 0.7f});
}

/* A lunge on the right foot, with a slash from her right to her left. */
static void attack(zoe_stance *stance, float phase)
{
    const float crouch = ZOE_CURVE(phase, {0, 0.016f}, {0.18f, 0.07f}, {0.32f, 0.03f},
                                   {0.5f, 0.11f}, {0.68f, 0.1f}, {1, 0.016f});
    stance->shift = (zoe_vec3){0, -crouch, 0};
    turn_torso(stance, ZOE_CURVE(phase, {0, 0}, {0.24f, -8}, {0.48f, 24}, {0.68f, 20}, {1, 0}),
               ZOE_CURVE(phase, {0, 0}, {0.27f, -55}, {0.52f, 60}, {0.68f, 55}, {1, 0}));
    zoe_puppet_arm(
        stance, ZOE_HER_RIGHT,
        (zoe_arm_control){
            .raise = ZOE_CURVE(phase, {0, 21}, {0.28f, 105}, {0.55f, 5}, {0.7f, 8}, {1, 21}),
            .swing = ZOE_CURVE(phase, {0, -6}, {0.24f, 105}, {0.54f, 92}, {0.7f, 84}, {1, -6}),
            .elbow = ZOE_CURVE(phase, {0, 24}, {0.26f, 42}, {0.42f, 2}, {0.7f, 8}, {1, 24}),
            .wrist = ZOE_CURVE(phase, {0, 0}, {0.28f, -15}, {0.42f, -60}, {0.7f, -55}, {1, 0}),
            .curl = 105});
    zoe_puppet_arm(stance, ZOE_HER_LEFT,
                   balancing_arm(ZOE_CURVE(phase, {0, 0}, {0.26f, 1}, {0.55f, 0.2f}, {1, 0})));
    const float travel = attack_travel(phase);
    place_foot(stance, ZOE_HER_RIGHT, ZOE_CURVE(phase, {0.18f, 0}, {0.44f, 0.7f}),
               ZOE_CURVE(phase, {0.15f, 0}, {0.3f, 0.12f}, {0.47f, 0}), travel);
    place_foot(stance, ZOE_HER_LEFT,
               ZOE_CURVE(phase, {0.23f, 0}, {0.48f, 0.27f}, {0.7f, 0.27f}, {0.95f, 0.7f}),
               ZOE_CURVE(phase, {0.2f, 0}, {0.35f, 0.08f}, {0.5f, 0}, {0.68f, 0}, {0.82f, 0.07f},
                         {0.98f, 0}),
               travel);
    stance->face[ZOE_FACE_ANGRY] = ZOE_CURVE(phase, {0, 0}, {0.2f, 1}, {0.7f, 1}, {1, 0});
}

static float dodge_travel(float phase)
{
    return ZOE_CURVE(phase, {0.1f, 0}, {0.74f, -1.7f});
}

/* A long hop backward. */
static void dodge(zoe_stance *stance, float phase)
{
    const float air = ZOE_CURVE(phase, {0.12f, 0}, {0.4f, 1}, {0.72f, 0});
    const float crouch = ZOE_CURVE(phase, {0, 0.016f}, {0.12f, 0.11f}, {0.26f, 0.04f},
                                   {0.6f, 0.04f}, {0.78f, 0.14f}, {1, 0.016f});
    stance->shift = (zoe_vec3){0, 0.3f * air - crouch, 0};
    turn_torso(stance, ZOE_CURVE(phase, {0, 0}, {0.12f, 18}, {0.32f, -12}, {0.76f, 34}, {1, 0}), 0);
    const zoe_arm_control arm =
        balancing_arm(ZOE_CURVE(phase, {0, 0}, {0.35f, 1.2f}, {0.75f, 0.8f}, {1, 0}));
    zoe_puppet_arm(stance, ZOE_HER_LEFT, arm);
    zoe_puppet_arm(stance, ZOE_HER_RIGHT, arm);
    const float travel = dodge_travel(phase);
    place_foot(stance, ZOE_HER_LEFT, ZOE_CURVE(phase, {0.14f, 0}, {0.76f, -1.7f}), 0.42f * air,
               travel);
    place_foot(stance, ZOE_HER_RIGHT, ZOE_CURVE(phase, {0.12f, 0}, {0.68f, -1.7f}), 0.36f * air,
               travel);
    stance->face[ZOE_FACE_SURPRISED] = air;
}

static float hit_travel(float phase)
{
    return ZOE_CURVE(phase, {0, 0}, {0.5f, -0.6f});
}

/* A blow knocks her back. */
static void hit(zoe_stance *stance, float phase)
{
    const float recoil = ZOE_CURVE(phase, {0, 0}, {0.15f, 1}, {0.4f, 0.8f}, {0.9f, 0});
    const float air = ZOE_CURVE(phase, {0, 0}, {0.2f, 0.09f}, {0.52f, 0});
    const float crouch = ZOE_CURVE(phase, {0, 0.016f}, {0.6f, 0.08f}, {1, 0.016f});
    stance->shift = (zoe_vec3){0, air - crouch, 0};
    turn_torso(stance, -40 * recoil, 15 * recoil);
    zoe_puppet_arm(stance, ZOE_HER_LEFT, balancing_arm(1.4f * recoil));
    zoe_puppet_arm(stance, ZOE_HER_RIGHT, balancing_arm(recoil));
    const float travel = hit_travel(phase);
    place_foot(stance, ZOE_HER_LEFT, ZOE_CURVE(phase, {0.06f, 0}, {0.55f, -0.6f}), 1.6f * air,
               travel);
    place_foot(stance, ZOE_HER_RIGHT, travel, air, travel);
    stance->face[ZOE_FACE_BLINK] = recoil;
}

static bool add_root(zoe_draft *draft)
{
    zoe_node *nodes = ZOE_TAKE(&draft->arena, zoe_node, draft->node_count + 1);
    if (!nodes)
        return false;
    draft->nodes = memcpy(nodes, draft->nodes, draft->node_count * sizeof *nodes);
    const zoe_transform identity = {.rotation = ZOE_QUAT_IDENTITY, .scale = {1, 1, 1}};
    nodes[draft->node_count++] = (zoe_node){ZOE_ROOT_RECORD, ZOE_NONE, identity, true};
    return true;
}

zoe_model *zoe_fighter_create(const zoe_allocator *allocator, zoe_error *error)
{
    const zoe_act acts[] = {
        zoe_acts[ZOE_CLIP_IDLE],
        zoe_acts[ZOE_CLIP_WALK],
        zoe_acts[ZOE_CLIP_RUN],
        {"attack", 0.6f, 48, attack, .travel = attack_travel, .once = true},
        {"dodge", 0.6f, 48, dodge, .travel = dodge_travel, .once = true},
        {"hit", 0.5f, 40, hit, .travel = hit_travel, .once = true},
    };
    zoe_draft draft = zoe_draft_create(allocator);
    const bool made = zoe_figure_draft(&draft) && add_root(&draft) &&
                      zoe_keys_record(&draft, acts, ZOE_COUNT(acts), draft.node_count - 1);
    zoe_model *model = made || zoe_fail_memory(error) ? zoe_model_build(&draft, error) : NULL;
    zoe_draft_destroy(&draft);
    return model;
}

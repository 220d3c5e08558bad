/* The character's five clips. Each is a function from a phase, between 0 and 1, to a pose. A joint
 * that is farther from the hips moves a little later. Animators call this overlapping action. */
#include "assets/puppet.h"

#define WALK_SECONDS 1.0f
#define RUN_SECONDS 0.6f

/* Eyelids close faster than they open. */
static float blink(float phase, float shut, float length)
{
    return ZOE_CURVE((phase - shut) / length, {-0.35f, 0}, {0, 1}, {0.15f, 1}, {0.65f, 0});
}

static void stand(zoe_stance *stance)
{
    zoe_puppet_foot(stance, ZOE_HER_LEFT, (zoe_foot_control){{0.11f, 0, 0}, .splay = 12});
    zoe_puppet_foot(stance, ZOE_HER_RIGHT, (zoe_foot_control){{0.11f, 0, 0}, .splay = 12});
}

static zoe_arm_control hanging_arm(float breath, float drift)
{
    return (zoe_arm_control){.raise = 21 + 3 * breath,
                             .swing = -6 + 4 * drift,
                             .elbow = 24 + 5 * breath,
                             .flare = 6,
                             .curl = 42 + 8 * breath};
}

/* She shifts her weight, breathes, and glances to each side. */
static void idle(zoe_stance *stance, float phase)
{
    const float sway = zoe_oscillate(phase, 1, 0.25f), late_sway = zoe_oscillate(phase, 1, 0.33f);
    const float breath = zoe_oscillate(phase, 2, 0.05f),
                late_breath = zoe_oscillate(phase, 2, 0.12f);
    const float glance = ZOE_CURVE(phase, {0.14f, 0}, {0.26f, 1}, {0.44f, 1}, {0.58f, -0.8f},
                                   {0.76f, -0.8f}, {0.9f, 0});
    stance->shift = (zoe_vec3){0.024f * sway, -0.016f + 0.008f * breath, 0};
    zoe_puppet_turn(stance, ZOE_JOINT_HIPS, 0, 3 * sway, 3 * sway);
    zoe_puppet_turn(stance, ZOE_JOINT_SPINE, -1.5f * breath, 0, -2.5f * sway);
    zoe_puppet_turn(stance, ZOE_JOINT_CHEST, -2 * late_breath, 4 * glance, -2 * late_sway);
    zoe_puppet_turn(stance, ZOE_JOINT_NECK, 1.5f * late_breath, 5 * glance, 0);
    zoe_puppet_turn(stance, ZOE_JOINT_HEAD, zoe_oscillate(phase, 2, 0.2f) - 2, 11 * glance,
                    4 * glance);
    zoe_puppet_arm(stance, ZOE_HER_LEFT, hanging_arm(late_breath, late_sway));
    zoe_puppet_arm(stance, ZOE_HER_RIGHT, hanging_arm(late_breath, -late_sway));
    stand(stance);
    stance->face[ZOE_FACE_BLINK] =
        blink(phase, 46 / 96.0f, 0.07f) + blink(phase, 79 / 96.0f, 0.07f);
}

typedef struct gait {
    float stride;  /* metres covered in one loop */
    float contact; /* the fraction of the loop that a foot is on the ground */
    float landing; /* how far ahead of the hips a foot lands */
    float lift;    /* the height of its swing */
    float fling;   /* how far the swing overshoots, behind and then ahead */
    float heel_pitch, push_pitch, trail_pitch; /* as it lands, as it leaves, and soon after */
} gait;

/* The foot lands at phase 0, moves back with the ground, and swings forward again. */
static zoe_foot_control step(const gait *g, float phase)
{
    zoe_foot_control foot = {{0.088f, 0, g->landing - g->stride * phase}, .splay = 5};
    if (phase <= g->contact) {
        /* Only half of the last ease is used, so the heel is still rising as the foot leaves. */
        foot.pitch = ZOE_CURVE(phase / g->contact, {0, g->heel_pitch}, {0.25f, 0}, {0.5f, 0},
                               {1.5f, 2 * g->push_pitch});
        return foot;
    }
    /* Smoothstep has zero slope at its ends, so the foot lifts and lands at the ground's speed. */
    const float t = (phase - g->contact) / (1 - g->contact);
    foot.place.z += g->stride * zoe_smoothstep(0, 1, t);
    foot.place.z += g->fling * ZOE_CURVE(t, {0, 0}, {0.25f, -1}, {0.75f, 0.8f}, {1, 0});
    foot.place.y = g->lift * ZOE_CURVE(t, {0, 0}, {0.35f, 1}, {0.6f, 0.9f}, {1, 0});
    foot.pitch = ZOE_CURVE(t, {-0.2f, 2 * g->push_pitch - g->trail_pitch}, {0.2f, g->trail_pitch},
                           {0.95f, g->heel_pitch});
    foot.loose = zoe_smoothstep(0.1f, 0.6f, t);
    return foot;
}

static void stride(zoe_stance *stance, const gait *g, float phase)
{
    zoe_puppet_foot(stance, ZOE_HER_LEFT, step(g, phase));
    zoe_puppet_foot(stance, ZOE_HER_RIGHT, step(g, fmodf(phase + 0.5f, 1)));
}

static zoe_arm_control walking_arm(float phase)
{
    return (zoe_arm_control){.raise = 20 + 3 * zoe_oscillate(phase, 2, 0.05f),
                             .swing = -4 + 32 * zoe_oscillate(phase, 1, 0.53f),
                             .elbow = 32 + 20 * zoe_oscillate(phase, 1, 0.6f),
                             .wrist = 12 * zoe_oscillate(phase, 1, 0.68f),
                             .flare = 8,
                             .curl = 55};
}

static void walk(zoe_stance *stance, float phase)
{
    static const gait g = {.stride = ZOE_CHARACTER_WALK_SPEED * WALK_SECONDS,
                           .contact = 14 / 24.0f,
                           .landing = 0.245f,
                           .lift = 0.058f,
                           .fling = 0.01f,
                           .heel_pitch = -22,
                           .push_pitch = 38,
                           .trail_pitch = 52};
    const float left_ahead = zoe_oscillate(phase, 1, 0), on_left = zoe_oscillate(phase, 1, 0.25f);
    stance->shift =
        (zoe_vec3){0.016f * on_left, -0.021f + 0.017f * zoe_oscillate(phase, 2, 0.285f), 0};
    zoe_puppet_turn(stance, ZOE_JOINT_HIPS, 2, -9 * left_ahead, 4 * zoe_oscillate(phase, 1, 0.2f));
    zoe_puppet_turn(stance, ZOE_JOINT_SPINE, 1 + 1.5f * zoe_oscillate(phase, 2, 0.1f),
                    8 * left_ahead, -3.5f * on_left);
    zoe_puppet_turn(stance, ZOE_JOINT_CHEST, -2, 9 * zoe_oscillate(phase, 1, 0.03f),
                    -2.5f * on_left);
    zoe_puppet_turn(stance, ZOE_JOINT_NECK, -1, -3 * left_ahead, 0);
    zoe_puppet_turn(stance, ZOE_JOINT_HEAD, -2 + 2 * zoe_oscillate(phase, 2, 0.17f),
                    -3 * left_ahead, 3 * zoe_oscillate(phase, 1, 0.4f));
    zoe_puppet_arm(stance, ZOE_HER_LEFT, walking_arm(phase));
    zoe_puppet_arm(stance, ZOE_HER_RIGHT, walking_arm(phase + 0.5f));
    stride(stance, &g, phase);
    stance->face[ZOE_FACE_HAPPY] = 0.3f;
}

static zoe_arm_control running_arm(float phase)
{
    return (zoe_arm_control){.raise = 25 + 3 * zoe_oscillate(phase, 1, 0),
                             .swing = -10 + 50 * zoe_oscillate(phase, 1, 0.45f),
                             .twist = 22,
                             .elbow = 76 + 16 * zoe_oscillate(phase, 1, 0.52f),
                             .wrist = -8 + 12 * zoe_oscillate(phase, 1, 0.6f),
                             .curl = 105};
}

static void run(zoe_stance *stance, float phase)
{
    static const gait g = {.stride = ZOE_CHARACTER_RUN_SPEED * RUN_SECONDS,
                           .contact = 7 / 24.0f,
                           .landing = 0.17f,
                           .lift = 0.19f,
                           .fling = 0.08f,
                           .heel_pitch = -12,
                           .push_pitch = 42,
                           .trail_pitch = 90};
    const float left_ahead = zoe_oscillate(phase, 1, -0.06f),
                on_left = zoe_oscillate(phase, 1, 0.15f);
    stance->shift =
        (zoe_vec3){0.01f * on_left, -0.025f + 0.036f * zoe_oscillate(phase, 2, 0.37f), 0.01f};
    zoe_puppet_turn(stance, ZOE_JOINT_HIPS, 13, -12 * left_ahead, 3 * on_left);
    zoe_puppet_turn(stance, ZOE_JOINT_SPINE, 5 + 3 * zoe_oscillate(phase, 2, 0.16f),
                    13 * left_ahead, -3 * on_left);
    zoe_puppet_turn(stance, ZOE_JOINT_CHEST, 1, 14 * zoe_oscillate(phase, 1, -0.04f), -2 * on_left);
    zoe_puppet_turn(stance, ZOE_JOINT_NECK, -6, -6 * left_ahead, 0);
    zoe_puppet_turn(stance, ZOE_JOINT_HEAD, -9 + 3 * zoe_oscillate(phase, 2, 0.24f),
                    -6 * left_ahead, 2 * zoe_oscillate(phase, 1, 0.3f));
    zoe_puppet_arm(stance, ZOE_HER_LEFT, running_arm(phase));
    zoe_puppet_arm(stance, ZOE_HER_RIGHT, running_arm(phase + 0.5f));
    stride(stance, &g, phase);
    stance->face[ZOE_FACE_HAPPY] = 0.55f + 0.15f * zoe_oscillate(phase, 2, 0.2f);
    stance->face[ZOE_FACE_ANGRY] = 0.25f;
}

/* The hand stays up for the whole loop, so that it can be faded in over any other clip. */
static void greet(zoe_stance *stance, float phase)
{
    const float bounce = zoe_oscillate(phase, 3, 0.1f), rock = zoe_oscillate(phase, 1, 0.3f);
    stance->shift = (zoe_vec3){-0.012f + 0.012f * rock, -0.02f + 0.008f * bounce, 0};
    zoe_puppet_turn(stance, ZOE_JOINT_HIPS, 0, 3, -3 + rock);
    zoe_puppet_turn(stance, ZOE_JOINT_SPINE, 0, 0, -3 + zoe_oscillate(phase, 3, 0));
    zoe_puppet_turn(stance, ZOE_JOINT_CHEST, -3, 3, -4 + 1.5f * zoe_oscillate(phase, 3, 0.02f));
    zoe_puppet_turn(stance, ZOE_JOINT_NECK, 0, -2, 0);
    zoe_puppet_turn(stance, ZOE_JOINT_HEAD, -1 + 1.5f * zoe_oscillate(phase, 3, 0.2f), -4,
                    -1 + 3 * zoe_oscillate(phase, 1, 0.45f));
    zoe_puppet_arm(stance, ZOE_HER_RIGHT,
                   (zoe_arm_control){.raise = 94 - 7 * zoe_oscillate(phase, 3, 0),
                                     .swing = -14,
                                     .twist = 62,
                                     .elbow = 44 - 20 * zoe_oscillate(phase, 3, 0.03f),
                                     .wrist = -4 - 18 * zoe_oscillate(phase, 3, 0.08f),
                                     .flare = 18,
                                     .curl = -20});
    zoe_arm_control other = hanging_arm(zoe_oscillate(phase, 3, 0.16f), rock);
    other.raise += 14;
    other.flare += 18;
    zoe_puppet_arm(stance, ZOE_HER_LEFT, other);
    stand(stance);
    const float lids = blink(phase, 0.75f, 0.16f);
    /* The smile raises the lower eyelids, so a full blink would make the lids cross. */
    stance->face[ZOE_FACE_HAPPY] = 1 - lids * 0.6f;
    stance->face[ZOE_FACE_BLINK] = lids * 0.87f;
}

/* The height of the hips: a crouch, a push, a parabola, and a second crouch on landing. */
static float jump_height(float phase)
{
    const float up = ZOE_CHARACTER_JUMP_TAKEOFF, down = ZOE_CHARACTER_JUMP_LANDING;
    const float tiptoe = 0.025f, crouch = -0.17f, t = (phase - up) / (down - up);
    if (phase < up)
        return ZOE_CURVE(phase, {0, -0.016f}, {up - 0.09f, crouch},
                         {up + 0.09f, 2 * tiptoe - crouch});
    if (phase < down)
        return tiptoe + 0.3f * 4 * t * (1 - t);
    return ZOE_CURVE(phase, {down - 0.09f, 2 * tiptoe - crouch}, {down + 0.09f, crouch},
                     {0.92f, -0.008f}, {1, -0.016f});
}

static void jump(zoe_stance *stance, float phase)
{
    const float up = ZOE_CHARACTER_JUMP_TAKEOFF, down = ZOE_CHARACTER_JUMP_LANDING;
    const float height = jump_height(phase);
    const float fold = ZOE_CURVE(phase, {0, 0}, {0.21f, 1}, {0.33f, -0.25f}, {0.5f, -0.1f},
                                 {0.63f, 0.1f}, {0.76f, 1}, {0.93f, -0.08f}, {1, 0});
    const float nod = ZOE_CURVE(phase, {0, 0}, {0.2f, -14}, {0.29f, 2}, {0.42f, -10}, {0.62f, 4},
                                {0.7f, -12}, {0.8f, -2}, {0.92f, -4}, {1, 0});
    stance->shift = (zoe_vec3){0, height, -0.06f * fold};
    zoe_puppet_turn(stance, ZOE_JOINT_HIPS, 16 * fold, 0, 0);
    zoe_puppet_turn(stance, ZOE_JOINT_SPINE, 10 * fold, 0, 0);
    zoe_puppet_turn(stance, ZOE_JOINT_CHEST, 6 * fold, 0, 0);
    zoe_puppet_turn(stance, ZOE_JOINT_NECK, 0.5f * nod, 0, 0);
    zoe_puppet_turn(stance, ZOE_JOINT_HEAD, nod - 2, 0, 0);

    const float tuck = ZOE_CURVE(phase, {up + 0.03f, 0}, {0.48f, 1}, {down - 0.02f, 0});
    const float pitch =
        ZOE_CURVE(phase, {up - 0.06f, 0}, {up + 0.02f, 48}, {down - 0.02f, 44}, {down + 0.05f, 0});
    const float clear = zoe_max(height - jump_height(up), 0);
    const zoe_arm_control arm = {
        .raise =
            ZOE_CURVE(phase, {0, 21}, {0.24f, 26}, {0.44f, 108}, {0.6f, 98}, {0.77f, 34}, {1, 21}),
        .swing = ZOE_CURVE(phase, {0, -6}, {0.2f, -58}, {0.33f, 45}, {0.46f, -12}, {0.6f, -8},
                           {0.76f, 42}, {0.93f, -12}, {1, -6}),
        .twist = ZOE_CURVE(phase, {0.28f, 0}, {0.44f, 65}, {0.6f, 55}, {0.76f, 0}),
        .elbow = ZOE_CURVE(phase, {0, 24}, {0.2f, 34}, {0.32f, 42}, {0.46f, 14}, {0.64f, 30},
                           {0.8f, 44}, {1, 24}),
        .wrist = ZOE_CURVE(phase, {0, 0}, {0.14f, 32}, {0.24f, 32}, {0.33f, -20}, {0.5f, 0}),
        .flare = ZOE_CURVE(phase, {0.3f, 6}, {0.4f, -18}, {0.54f, 12}, {0.7f, 30}, {0.85f, 6}),
        .curl = ZOE_CURVE(phase, {0, 42}, {0.2f, 105}, {0.3f, 105}, {0.42f, -15}, {0.68f, -15},
                          {0.9f, 42}),
    };
    for (uint32_t i = 0; i < 2; i++) {
        /* One knee comes up and the other heel kicks back, so that the pose is not symmetric. */
        const zoe_vec3 place = {0.11f + 0.03f * tuck, clear + (i ? 0.13f : 0.17f) * tuck,
                                (i ? -0.2f : 0.08f) * tuck};
        const zoe_side side = i ? ZOE_HER_RIGHT : ZOE_HER_LEFT;
        zoe_puppet_foot(stance, side,
                        (zoe_foot_control){place, pitch + (i ? 40.0f : -25.0f) * tuck, 12,
                                           zoe_smoothstep(0, 0.12f, clear)});
        zoe_puppet_arm(stance, side, arm);
    }
    float *face = stance->face;
    face[ZOE_FACE_ANGRY] = ZOE_CURVE(phase, {0.03f, 0}, {0.16f, 0.8f}, {0.26f, 0.8f}, {0.34f, 0});
    face[ZOE_FACE_HAPPY] = ZOE_CURVE(phase, {0.28f, 0}, {0.37f, 1}, {0.5f, 1}, {0.58f, 0});
    face[ZOE_FACE_SURPRISED] = ZOE_CURVE(phase, {0.5f, 0}, {0.58f, 1}, {0.66f, 1}, {0.72f, 0});
    face[ZOE_FACE_BLINK] = blink(phase, 0.725f, 0.18f);
}

const zoe_act zoe_acts[ZOE_CHARACTER_CLIP_COUNT] = {
    [ZOE_CLIP_IDLE] = {"idle", 3.2f, 96, idle},
    [ZOE_CLIP_WALK] = {"walk", WALK_SECONDS, 24, walk, ZOE_CHARACTER_WALK_SPEED},
    [ZOE_CLIP_RUN] = {"run", RUN_SECONDS, 24, run, ZOE_CHARACTER_RUN_SPEED},
    [ZOE_CLIP_WAVE] = {"wave", 1.5f, 48, greet},
    [ZOE_CLIP_JUMP] = {"jump", 1.4f, 100, jump},
};

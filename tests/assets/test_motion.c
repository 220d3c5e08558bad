/* The built-in character's clips, as the engine plays them, between keys as well as on them. */
#include "assets/character.h"
#include "scene/actor.h"
#include "tests/support/check.h"

enum { MOST_VERTICES = 900, STEPS = 100 };

#define BLADE 0.56f

typedef struct dancer {
    zoe_model *model;
    zoe_arena arena;
    zoe_actor actor;
    uint32_t vertex_count;
    zoe_vec3 now[MOST_VERTICES], before[MOST_VERTICES];
} dancer;

static int make_dancer(void **state)
{
    static dancer d;
    zoe_error error = {0};
    *state = &d;
    d.arena = zoe_arena_create(&zoe_heap);
    d.model = zoe_character_create(&zoe_heap, &error);
    if (!d.model)
        return 1;
    d.vertex_count = zoe_model_vertex_count(d.model);
    return d.vertex_count > MOST_VERTICES || !zoe_actor_create(&d.actor, d.model, &d.arena);
}

static int destroy_dancer(void **state)
{
    dancer *d = *state;
    zoe_arena_destroy(&d->arena);
    zoe_model_destroy(d->model);
    return 0;
}

static void pose(dancer *d, uint32_t clip, float phase)
{
    memcpy(d->before, d->now, sizeof d->now);
    zoe_actor_pose_clip(&d->actor, clip, phase * d->model->clips[clip].duration_seconds,
                        ZOE_SCALAR);
    require(zoe_actor_vertices(&d->actor, ZOE_SCALAR, &d->arena, d->now, NULL));
}

static float largest_move(const dancer *d)
{
    float largest = 0;
    for (uint32_t v = 0; v < d->vertex_count; v++)
        largest = zoe_max(largest, zoe_vec3_distance(d->now[v], d->before[v]));
    return largest;
}

static float lowest(const dancer *d)
{
    float y = INFINITY;
    for (uint32_t v = 0; v < d->vertex_count; v++)
        y = zoe_min(y, d->now[v].y);
    return y;
}

TEST(clips_end_where_they_begin_without_a_jerk)
{
    dancer *d = *state;
    for (uint32_t clip = 0; clip < ZOE_CHARACTER_CLIP_COUNT; clip++) {
        float fastest = 0, last = 0;
        pose(d, clip, 0);
        for (uint32_t i = 1; i <= 24; i++) {
            fastest = zoe_max(fastest, last);
            pose(d, clip, (float)i / 24);
            last = largest_move(d);
        }
        assert_true(fastest > 0.02f && last < 1.1f * fastest);
        pose(d, clip, 0);
        assert_near(largest_move(d), 0, 1e-5);
    }
}

TEST(she_never_sinks_and_leaves_the_floor_only_to_run_or_jump)
{
    dancer *d = *state;
    for (uint32_t clip = 0; clip < ZOE_CHARACTER_CLIP_COUNT; clip++) {
        float highest = 0;
        for (uint32_t i = 0; i < STEPS; i++) {
            const float phase = (float)i / STEPS;
            const bool flying = (clip == ZOE_CLIP_RUN && fmodf(phase, 0.5f) > 0.29f) ||
                                (clip == ZOE_CLIP_JUMP && phase > ZOE_CHARACTER_JUMP_TAKEOFF &&
                                 phase < ZOE_CHARACTER_JUMP_LANDING);
            pose(d, clip, phase);
            const float y = lowest(d);
            if (y < -0.005f || (!flying && y > 0.005f))
                stop_test("clip %u at %.2f: the lowest point is at %.4f", clip, phase, y);
            highest = zoe_max(highest, y);
        }
        assert_true(highest >= (clip == ZOE_CLIP_JUMP ? 0.3f : clip == ZOE_CLIP_RUN ? 0.03f : 0));
    }
}

TEST(planted_feet_move_with_the_ground_at_the_published_speed)
{
    static const float speeds[ZOE_CHARACTER_CLIP_COUNT] = {
        [ZOE_CLIP_WALK] = ZOE_CHARACTER_WALK_SPEED, [ZOE_CLIP_RUN] = ZOE_CHARACTER_RUN_SPEED};
    dancer *d = *state;
    for (uint32_t clip = 0; clip < ZOE_CHARACTER_CLIP_COUNT; clip++) {
        const float travel = speeds[clip] * d->model->clips[clip].duration_seconds / STEPS;
        zoe_vec3 slips[MOST_VERTICES] = {0};
        uint32_t contacts = 0;
        pose(d, clip, 0);
        for (uint32_t i = 1; i <= STEPS; i++) {
            pose(d, clip, (float)i / STEPS);
            for (uint32_t v = 0; v < d->vertex_count; v++) {
                const zoe_vec3 move = zoe_vec3_sub(d->now[v], d->before[v]);
                const bool planted = d->now[v].y < 0.002f && d->before[v].y < 0.002f;
                slips[v] = planted ? zoe_vec3_add(slips[v], (zoe_vec3){move.x, 0, move.z + travel})
                                   : (zoe_vec3){0, 0, 0};
                contacts += planted;
                if (zoe_vec3_length(slips[v]) > 0.008f)
                    stop_test("clip %u has slipped %.4f by step %u", clip,
                              zoe_vec3_length(slips[v]), i);
            }
        }
        assert_true(contacts > STEPS);
    }
}

TEST(walk_and_run_both_begin_on_the_left_foot)
{
    dancer *d = *state;
    for (uint32_t clip = ZOE_CLIP_WALK; clip <= ZOE_CLIP_RUN; clip++) {
        pose(d, clip, 0);
        const zoe_vec3 left = zoe_actor_locator(&d->actor, ZOE_JOINT_FOOT_L).origin;
        const zoe_vec3 right = zoe_actor_locator(&d->actor, ZOE_JOINT_FOOT_R).origin;
        assert_true(left.z > 0.1f && right.z < -0.1f && left.y < right.y);
    }
}

TEST(grips_point_past_the_thumb_with_their_edges_outward)
{
    dancer *d = *state;
    zoe_actor_pose_clip(&d->actor, ZOE_REST, 0, ZOE_SCALAR);
    const zoe_affine left = zoe_actor_locator(&d->actor, ZOE_LOCATOR_GRIP_L);
    const zoe_affine right = zoe_actor_locator(&d->actor, ZOE_LOCATOR_GRIP_R);
    assert_vec3_near(left.y, ((zoe_vec3){5 / 13.0f, 0, 12 / 13.0f}), 1e-4);
    assert_vec3_near(right.y, ((zoe_vec3){-5 / 13.0f, 0, 12 / 13.0f}), 1e-4);
    assert_vec3_near(left.z, ((zoe_vec3){12 / 13.0f, 0, -5 / 13.0f}), 1e-4);
    assert_vec3_near(right.z, ((zoe_vec3){-12 / 13.0f, 0, -5 / 13.0f}), 1e-4);
}

TEST(a_sword_in_either_hand_misses_her_head_and_the_floor)
{
    dancer *d = *state;
    for (uint32_t clip = 0; clip < ZOE_CHARACTER_CLIP_COUNT; clip++)
        for (uint32_t i = 0; i < STEPS; i++) {
            const float seconds = d->model->clips[clip].duration_seconds * (float)i / STEPS;
            zoe_actor_pose_clip(&d->actor, clip, seconds, ZOE_SCALAR);
            const zoe_vec3 head = zoe_affine_point(
                zoe_actor_locator(&d->actor, ZOE_LOCATOR_HEAD_TOP), (zoe_vec3){0, -0.23f, 0});
            for (uint32_t hand = ZOE_LOCATOR_GRIP_L; hand <= ZOE_LOCATOR_GRIP_R; hand++) {
                const zoe_affine grip = zoe_actor_locator(&d->actor, hand);
                const float along = zoe_vec3_dot(zoe_vec3_sub(head, grip.origin), grip.y);
                const zoe_vec3 nearest =
                    zoe_vec3_add_scaled(grip.origin, grip.y, zoe_clamp(along, 0, BLADE));
                const float gap = zoe_vec3_distance(nearest, head),
                            tip = grip.origin.y + BLADE * grip.y.y;
                if (gap < 0.24f || tip < 0)
                    stop_test("clip %u, step %u: %.2f from the head, tip at %.2f", clip, i, gap,
                              tip);
            }
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_end_where_they_begin_without_a_jerk),
        cmocka_unit_test(she_never_sinks_and_leaves_the_floor_only_to_run_or_jump),
        cmocka_unit_test(planted_feet_move_with_the_ground_at_the_published_speed),
        cmocka_unit_test(walk_and_run_both_begin_on_the_left_foot),
        cmocka_unit_test(grips_point_past_the_thumb_with_their_edges_outward),
        cmocka_unit_test(a_sword_in_either_hand_misses_her_head_and_the_floor),
    };
    return cmocka_run_group_tests(tests, make_dancer, destroy_dancer);
}

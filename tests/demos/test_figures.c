/* The numbers that the skinning and IK lessons show, against the mesh that is drawn. */
#include "assets/character.h"
#include "demos/lessons/foot_placement.h"
#include "demos/lessons/skinning_steps.h"
#include "tests/viewer/pictures.h"

static zoe_model *cast(zoe_arena *arena, zoe_actor *actor)
{
    zoe_error error = {0};
    zoe_model *model = zoe_character_create(&zoe_heap, &error);
    require_ok(model, error);
    require(zoe_actor_create(actor, model, arena));
    return model;
}

static const zoe_vec3 *vertices_of(const zoe_actor *actor, zoe_arena *arena)
{
    zoe_vec3 *vertices = ZOE_TAKE(arena, zoe_vec3, zoe_model_vertex_count(actor->model));
    require(vertices && zoe_actor_vertices(actor, zoe_simd_best(), arena, vertices, NULL));
    return vertices;
}

TEST(a_followed_vertex_ends_where_the_mesh_has_it)
{
    zoe_actor actor;
    zoe_model *model = cast(*state, &actor);
    const zoe_vec3 *bound = vertices_of(&actor, *state);
    const zoe_weight_setting no_face[ZOE_EXPRESSION_COUNT] = {{0}, {1}, {2}, {3}};
    const zoe_layer run = {ZOE_CLIP_RUN, 0.2f, 1};
    zoe_actor_pose(&actor, &(zoe_mix){1, ZOE_EXPRESSION_COUNT, &run, no_face}, zoe_simd_best());
    const zoe_vec3 *posed = vertices_of(&actor, *state);
    for (uint32_t v = 0; v < zoe_model_vertex_count(model); v++) {
        zoe_skinning_steps skinning_steps;
        zoe_follow_vertex(&actor, v, &skinning_steps);
        assert_vec3_near(skinning_steps.bound, bound[v], 1e-5);
        assert_vec3_near(skinning_steps.posed, posed[v], 1e-5);
        float total = 0;
        for (uint32_t i = 0; i < skinning_steps.influence_count; i++) {
            const zoe_influence *pull = &skinning_steps.influences[i];
            total += pull->weight;
            assert_true(i == 0 || pull->weight <= pull[-1].weight);
            /* Joint space keeps the distance from the joint. */
            assert_near(
                zoe_vec3_length(pull->in_joint),
                zoe_vec3_distance(pull->in_model, zoe_actor_locator(&actor, pull->node).origin),
                1e-5);
        }
        assert_near(total, 1, 1e-5);
    }
    zoe_model_destroy(model);
}

typedef struct walker {
    zoe_legs legs;
    zoe_ground ground;
    bool lower_hips;
    float misses[ZOE_MAX_LEGS];
} walker;

static void plant(void *user, zoe_pose *pose)
{
    walker *self = user;
    const zoe_foot_placement foot_placement =
        zoe_find_foot_placement(pose, &self->legs, &self->ground);
    zoe_plant_feet(pose, &self->legs, &self->ground,
                   self->lower_hips ? foot_placement.lowest : foot_placement.highest, true,
                   self->misses);
}

/* The most by which an ankle's height over the ground differs from the clip's over the floor. */
static float worst_miss(zoe_actor *actor, walker *self)
{
    float worst = 0;
    for (int step = 0; step < 60; step++) {
        const zoe_layer walk = {ZOE_CLIP_WALK, (float)(step % 20) / 20, 1};
        self->ground.travel = (float)step / 20 * ZOE_CHARACTER_WALK_SPEED;
        for (uint32_t i = 0; i < self->legs.count; i++) {
            zoe_actor_pose(actor, &(zoe_mix){1, .layers = &walk}, zoe_simd_best());
            const float over_floor = zoe_actor_locator(actor, self->legs.limbs[i].end).origin.y;
            zoe_actor_pose(actor, &(zoe_mix){1, .layers = &walk, .adjust = plant, .user = self},
                           zoe_simd_best());
            const zoe_vec3 ankle = zoe_actor_locator(actor, self->legs.limbs[i].end).origin;
            const float miss =
                ankle.y - zoe_ground_height(&self->ground, ankle.x, ankle.z) - over_floor;
            if (self->lower_hips)
                assert_near(self->misses[i], miss, 1e-3);
            worst = zoe_max(worst, fabsf(miss));
        }
    }
    return worst;
}

TEST(feet_meet_the_ground_only_if_the_hips_come_down)
{
    zoe_actor actor;
    zoe_model *model = cast(*state, &actor);
    walker self = {.ground = {ZOE_CHARACTER_HEIGHT, 2.7f, 0.75f}, .lower_hips = true};
    require(zoe_find_legs(model, zoe_actor_tight_bounds(&actor, zoe_simd_best(), *state), *state,
                          &self.legs));
    const zoe_limb legs[] = {{ZOE_JOINT_THIGH_L, ZOE_JOINT_SHIN_L, ZOE_JOINT_FOOT_L},
                             {ZOE_JOINT_THIGH_R, ZOE_JOINT_SHIN_R, ZOE_JOINT_FOOT_R}};
    assert_int_equal(self.legs.count, 2);
    assert_memory_equal(self.legs.limbs, legs, sizeof legs);
    assert_near(worst_miss(&actor, &self), 0, 1e-3);
    self.lower_hips = false;
    assert_true(worst_miss(&actor, &self) > 0.05f);
    zoe_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_followed_vertex_ends_where_the_mesh_has_it),
        cmocka_unit_test(feet_meet_the_ground_only_if_the_hips_come_down),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

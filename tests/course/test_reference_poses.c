/* The plain sampler and skinner, against hand-worked values and against the vector kernels. */
#include "anim/reference.h"
#include "assets/character.h"
#include "scene/actor.h"
#include "technique/reference.h"
#include "tests/support/check.h"
#include "tests/support/rigs.h"

TEST(keys_are_interpolated_as_gltf_says)
{
    zoe_draft draft = chain_draft(3, 1, 1);
    const float times[] = {1, 3};
    add_turn(&draft, 0, 0, 0, 160, 4);
    add_channel(&draft, 0, ZOE_PATH_TRANSLATION, 1, 2, times, (zoe_vec3[]){{0}, {2, 0, 0}})
        ->interpolation = ZOE_STEP;
    zoe_vec3 cubic[] = {{0}, {1, 1, 1}, {3, 0, 0}, {0}, {1, 5, 1}, {0}};
    zoe_channel *scale = add_channel(&draft, 0, ZOE_PATH_SCALE, 2, 2, times, cubic);
    scale->interpolation = ZOE_CUBIC;
    scale->values = (float *)cubic;
    zoe_model *model = build_rig(&draft);
    zoe_transform locals[3];
    zoe_affine globals[3];
    zoe_reference_sample(model, 0, 1, locals, NULL);
    assert_near(degrees_about_z(locals[0].rotation), 40, 0.01); /* nlerp would give 34.5 */
    zoe_reference_sample(model, 0, 2, locals, NULL);
    assert_near(locals[1].translation.x, 0, 0);
    /* Halfway, a slope adds an eighth of itself times the gap. */
    assert_vec3_near(locals[2].scale, ((zoe_vec3){1.75f, 3, 1}), 1e-5);
    zoe_reference_sample(model, 0, 3.375f, locals, NULL);
    zoe_reference_hierarchy(model, locals, globals);
    const zoe_vec3 from_root = zoe_vec3_sub(globals[2].origin, globals[0].origin);
    assert_vec3_near(from_root, zoe_vec3_scale((zoe_vec3){-3, 1, 0}, sqrtf(0.5f)),
                     1e-3); /* (2, 1) turned 135 degrees */
    zoe_model_destroy(model);
    zoe_draft_destroy(&draft);
}

static void add_random_channel(zoe_draft *draft, zoe_path path, uint32_t node, uint32_t *seed)
{
    enum { KEYS = 4 };
    float times[KEYS];
    float *values = ZOE_TAKE(&draft->arena, float, KEYS * 12);
    require(values);
    const zoe_interpolation how = (zoe_interpolation)zoe_random_below(seed, 3);
    for (uint32_t key = 0; key < KEYS; key++)
        times[key] = 0.25f * ((float)key + zoe_random_between(seed, 0.1f, 0.9f));
    for (uint32_t i = 0; i < 3 * KEYS; i++) {
        const zoe_quat q = random_rotation(seed);
        memcpy(&values[i * zoe_path_components(path)], &q,
               zoe_path_components(path) * sizeof(float));
    }
    zoe_channel *channel = add_channel(draft, 0, path, node, KEYS, times, values);
    channel->interpolation = how;
    channel->values = values;
    channel->quantised = node % 3 == 0;
}

TEST(the_sampling_kernels_agree_on_random_clips)
{
    enum { NODES = 19 };
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    for (uint32_t seed = 1, round = 0; round < 8; round++) {
        zoe_draft draft = tree_draft(NODES, 1, &seed);
        for (uint32_t node = 1; node < NODES; node++)
            for (int path = ZOE_PATH_TRANSLATION; path <= ZOE_PATH_SCALE; path++)
                add_random_channel(&draft, (zoe_path)path, node, &seed);
        zoe_model *model = build_rig(&draft);
        for (int i = 0; i < 24; i++) {
            const float seconds = zoe_random(&seed) * model->clips[0].duration_seconds;
            zoe_transform plain[NODES];
            zoe_reference_sample(model, 0, seconds, plain, NULL);
            const zoe_pose pose =
                mix_to_pose(model, MIX({0, seconds, 1}), i % 2 ? zoe_simd_best() : 0, &arena);
            for (uint32_t node = 0; node < NODES; node++) {
                const zoe_transform fast = zoe_pose_local(&pose, node);
                assert_vec3_near(fast.translation, plain[node].translation, 1e-4);
                assert_vec3_near(fast.scale, plain[node].scale, 1e-4);
                assert_near(radians_between(fast.rotation, plain[node].rotation), 0, 2e-3);
            }
        }
        zoe_model_destroy(model);
        zoe_draft_destroy(&draft);
    }
    zoe_arena_destroy(&arena);
}

TEST(the_skinning_kernels_agree_on_every_vertex_of_the_character)
{
    zoe_error error = {0};
    zoe_model *model = zoe_character_create(&zoe_heap, &error);
    require_ok(model, error);
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    zoe_actor actor;
    zoe_vec3 *positions = ZOE_TAKE(&arena, zoe_vec3, zoe_model_vertex_count(model));
    zoe_vec3 *normals = ZOE_TAKE(&arena, zoe_vec3, zoe_model_vertex_count(model));
    require(positions && normals && zoe_actor_create(&actor, model, &arena));
    for (uint32_t i = 0; i < 2 * model->clip_count; i++) {
        const zoe_layer layer = {i / 2, 0.13f + 0.05f * (float)i, 1};
        const zoe_simd simd = i % 2 ? zoe_simd_best() : 0;
        const zoe_weight_setting face = {ZOE_FACE_SURPRISED, 0.7f};
        zoe_actor_pose(&actor, &(zoe_mix){1, 1, &layer, &face}, simd);
        require(zoe_actor_vertices(&actor, simd, &arena, positions, normals));

        zoe_transform locals[ZOE_CHARACTER_NODE_COUNT];
        zoe_affine globals[ZOE_CHARACTER_NODE_COUNT], palette[ZOE_JOINT_COUNT];
        float morphs[ZOE_EXPRESSION_COUNT];
        zoe_reference_sample(model, layer.clip, layer.seconds, locals, morphs);
        morphs[face.weight] = face.value;
        zoe_reference_hierarchy(model, locals, globals);
        zoe_reference_palette(model->skins, globals, palette);
        for (uint32_t part = 0, at = 0; part < model->part_count; part++) {
            const zoe_mesh *mesh = &model->meshes[model->parts[part].mesh];
            for (uint32_t v = 0; v < mesh->vertex_count; v++, at++) {
                const zoe_skinned_vertex plain = zoe_reference_skin(mesh, v, morphs, palette);
                assert_vec3_near(positions[at], plain.position, 5e-4);
                assert_vec3_near(zoe_vec3_normalize(normals[at]), plain.normal, 5e-3);
            }
        }
    }
    zoe_arena_destroy(&arena);
    zoe_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_are_interpolated_as_gltf_says),
        cmocka_unit_test(the_sampling_kernels_agree_on_random_clips),
        cmocka_unit_test(the_skinning_kernels_agree_on_every_vertex_of_the_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

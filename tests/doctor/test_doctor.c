/* The doctor on the built-in character. `make doctor-survey` does the same over a corpus. */
#include "assets/character.h"
#include "bake/bake.h"
#include "formats/load.h"
#include "tests/support/bind_faults.h"
#include "tests/support/check.h"

static zoe_draft character(void)
{
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    zoe_error error = {0};
    require_ok(zoe_character_draft(&draft, &error), error);
    return draft;
}

/* Turns every joint and slides the first two, as a file saved in the middle of a clip would. */
static void leave_posed(zoe_draft *draft, uint32_t seed)
{
    for (uint32_t j = 0; j < draft->skins->joint_count; j++) {
        zoe_transform *rest = &draft->nodes[draft->skins->nodes[j]].rest;
        rest->rotation = random_rotation(&seed);
        if (j < 2)
            rest->translation = zoe_vec3_add(rest->translation, random_vec3(&seed, 0.3f));
    }
}

static zoe_diagnosis examine(zoe_draft *draft)
{
    zoe_diagnosis diagnosis;
    zoe_error error = {0};
    require_ok(zoe_doctor_examine(draft, &draft->arena, &diagnosis, &error), error);
    return diagnosis;
}

static void repair(zoe_draft *draft, const zoe_diagnosis *diagnosis)
{
    zoe_error error = {0};
    require_ok(zoe_doctor_repair(draft, diagnosis, &error), error);
}

static uint32_t fault_named(const char *name)
{
    uint32_t fault = 0;
    while (strcmp(fault_name(fault), name) != 0)
        require(++fault < fault_count());
    return fault;
}

static zoe_affine *own_matrices(zoe_draft *draft)
{
    zoe_affine *matrices =
        ZOE_COPY(&draft->arena, draft->skins->joint_from_mesh, draft->skins->joint_count);
    require(matrices);
    draft->skins->joint_from_mesh = matrices;
    return matrices;
}

static void multiply_on_the_right(zoe_draft *draft, zoe_affine right)
{
    zoe_affine *matrices = own_matrices(draft);
    for (uint32_t j = 0; j < draft->skins->joint_count; j++)
        matrices[j] = zoe_affine_mul(matrices[j], right);
}

TEST(a_healthy_rig_raises_no_alarm_however_it_rests)
{
    zoe_draft draft = character();
    zoe_diagnosis diagnosis = examine(&draft);
    assert_true(diagnosis.verdict == ZOE_HEALTHY && diagnosis.skins->rest_is_bind_pose);
    assert_int_equal(diagnosis.unnormalised_count + diagnosis.weightless_count, 0);
    for (uint32_t seed = 1; seed <= 20; seed++) {
        zoe_draft posed = draft;
        posed.nodes = ZOE_COPY(&draft.arena, draft.nodes, draft.node_count);
        posed.arena = zoe_arena_create(&zoe_heap);
        leave_posed(&posed, seed);
        diagnosis = examine(&posed);
        assert_true(diagnosis.verdict == ZOE_HEALTHY && !diagnosis.skins->rest_is_bind_pose);
        zoe_draft_destroy(&posed);
    }
    zoe_draft_destroy(&draft);
}

TEST(every_fault_is_named_and_repaired)
{
    zoe_draft draft = character();
    for (int posed = 0; posed < 2; posed++) {
        uint32_t repaired = 0;
        for (uint32_t fault = 0; fault < fault_count(); fault++) {
            zoe_mistake named;
            const fault_outcome outcome = try_fault(&draft, fault, 1, &named);
            if (outcome != FAULT_HARMLESS &&
                (outcome != FAULT_REPAIRED || named != fault_mistake(fault)))
                stop_test("%s (posed %d): outcome %d, mistake %d", fault_name(fault), posed,
                          outcome, named);
            repaired += outcome == FAULT_REPAIRED;
        }
        assert_in_range(repaired, fault_count() - 4, fault_count());
        leave_posed(&draft, 7);
    }
    zoe_draft_destroy(&draft);
}

TEST(a_transposition_is_seen_through_to_a_second_mistake)
{
    zoe_draft healthy = character(), once = with_fault(&healthy, fault_named("not inverted"), 0);
    zoe_draft twice = with_fault(&once, fault_named("transposed"), 0);
    const zoe_diagnosis diagnosis = examine(&twice);
    assert_int_equal(diagnosis.verdict, ZOE_REPAIRABLE);
    assert_contains(diagnosis.skins->explanations->words, "transposed");
    assert_contains(diagnosis.skins->explanations->words, "never inverted");
    assert_contains(diagnosis.skins->explanations->evidence, "bottom row");
    repair(&twice, &diagnosis);
    assert_true(binds_alike(&healthy, &twice));
    assert_int_equal(examine(&twice).verdict, ZOE_HEALTHY);
    zoe_draft_destroy(&twice);
    zoe_draft_destroy(&once);
    zoe_draft_destroy(&healthy);
}

/* As Blender's COLLADA exporter does: the rig's node is left out of a mesh that it has moved. */
TEST(a_forgotten_rig_transform_is_put_back)
{
    zoe_draft healthy = character(), draft = character();
    const zoe_transform rig = {
        {0.3f, -0.2f, 0.1f}, zoe_quat_from_axis((zoe_vec3){0, 0, 1}, 0.4f), {1, 1, 1}};
    zoe_node *nodes = ZOE_NEW(&draft.arena, zoe_node, draft.node_count + 1);
    require(nodes);
    for (uint32_t n = 0; n < draft.node_count; n++) {
        nodes[n] = draft.nodes[n];
        nodes[n].parent = ZOE_MIN(nodes[n].parent, draft.node_count);
    }
    nodes[draft.node_count++] = (zoe_node){"rig", ZOE_NONE, rig};
    draft.nodes = nodes;
    for (uint32_t p = 0; p < draft.part_count; p++)
        draft.parts[p].node = ZOE_NONE;
    assert_int_equal(examine(&draft).verdict, ZOE_HEALTHY);

    multiply_on_the_right(&draft, zoe_affine_inverse(zoe_affine_from_transform(rig)));
    const zoe_diagnosis diagnosis = examine(&draft);
    assert_int_equal(diagnosis.verdict, ZOE_REPAIRABLE);
    assert_int_equal(diagnosis.skins->explanations->mistake, ZOE_MISTAKE_MESH_SPACE);
    repair(&draft, &diagnosis);
    assert_true(binds_alike(&healthy, &draft));
    zoe_draft_destroy(&draft);
    zoe_draft_destroy(&healthy);
}

TEST(two_explanations_that_fit_alike_are_ambiguous_and_neither_is_applied)
{
    zoe_draft healthy = character();
    leave_posed(&healthy, 3);
    zoe_draft draft = with_fault(&healthy, fault_named("mesh Z-up"), 0);
    /* A mesh node that turns Z up too, but one degree differently. */
    zoe_node *nodes = ZOE_NEW(&draft.arena, zoe_node, draft.node_count + 1);
    require(nodes);
    memcpy(nodes, draft.nodes, draft.node_count * sizeof *nodes);
    nodes[draft.node_count] =
        (zoe_node){"mesh",
                   ZOE_NONE,
                   {{0}, zoe_quat_from_axis((zoe_vec3){1, 0, 0}, -89 * ZOE_DEGREE), {1, 1, 1}}};
    draft.nodes = nodes;
    for (uint32_t p = 0; p < draft.part_count; p++)
        draft.parts[p].node = draft.node_count;
    draft.node_count++;

    const zoe_diagnosis diagnosis = examine(&draft);
    assert_int_equal(diagnosis.verdict, ZOE_AMBIGUOUS);
    assert_int_equal(diagnosis.skins->explanation_count, 2);
    const zoe_affine *before = draft.skins->joint_from_mesh;
    repair(&draft, &diagnosis);
    assert_ptr_equal(draft.skins->joint_from_mesh, before);
    zoe_draft_destroy(&draft);
    zoe_draft_destroy(&healthy);
}

TEST(a_skin_too_small_to_judge_follows_the_others)
{
    zoe_draft healthy = character();
    leave_posed(&healthy, 2);
    /* A hat: one triangle, with a skin of its own that has one joint. */
    const zoe_skin body = healthy.skins[0];
    const zoe_vec3 at = zoe_affine_inverse(body.joint_from_mesh[4]).origin;
    zoe_vec3 places[] = {at, {at.x + 0.1f, at.y, at.z}, {at.x, at.y + 0.1f, at.z}};
    healthy.meshes = (zoe_draft_mesh[]){healthy.meshes[0],
                                        {.vertex_count = 3,
                                         .triangle_count = 1,
                                         .indices = (uint32_t[]){0, 1, 2},
                                         .positions = {1, 0, places},
                                         .influence_count = 1,
                                         .joints = (uint16_t[3]){0},
                                         .weights = (float[]){1, 1, 1}}};
    healthy.skins = (zoe_skin[]){body, {1, &body.nodes[4], &body.joint_from_mesh[4]}};
    healthy.parts = (zoe_part[]){{0, ZOE_NONE, 0}, {1, ZOE_NONE, 1}};
    healthy.mesh_count = healthy.skin_count = healthy.part_count = 2;
    zoe_mistake named;
    assert_int_equal(try_fault(&healthy, fault_named("mesh Z-up"), 0, &named), FAULT_REPAIRED);

    /* But a sound hat on a broken body is left alone. */
    zoe_draft broken = with_fault(&healthy, fault_named("mesh Z-up"), 0);
    broken.skins[1] = healthy.skins[1];
    assert_int_equal(examine(&broken).skins[1].verdict, ZOE_HEALTHY);
    zoe_draft_destroy(&broken);
    zoe_draft_destroy(&healthy);
}

TEST(matrices_that_no_mistake_explains_are_suspect)
{
    zoe_draft draft = character();
    zoe_affine *matrices = own_matrices(&draft);
    uint32_t seed = 5;
    for (uint32_t j = 0; j < draft.skins->joint_count; j++)
        matrices[j].origin = random_vec3(&seed, 1);
    assert_int_equal(examine(&draft).verdict, ZOE_SUSPECT);
    memset(matrices, 0, draft.skins->joint_count * sizeof *matrices);
    assert_int_equal(examine(&draft).verdict, ZOE_SUSPECT);
    zoe_draft_destroy(&draft);
}

TEST(weights_are_counted_and_mended)
{
    zoe_draft draft = character();
    const zoe_draft_mesh *mesh = draft.meshes;
    const size_t size = mesh->influence_count;
    for (size_t i = 0; i < size; i++) {
        mesh->weights[i] *= 0.9f;
        mesh->weights[size + i] *= 1.5f;
        mesh->weights[2 * size + i] = 0;
    }
    mesh->positions.vectors[2] = zoe_affine_inverse(draft.skins->joint_from_mesh[9]).origin;
    zoe_diagnosis diagnosis = examine(&draft);
    assert_int_equal(diagnosis.verdict, ZOE_HEALTHY);
    assert_true(diagnosis.unnormalised_count == 2 && diagnosis.weightless_count == 1);
    assert_near(diagnosis.worst_weight_sum, 1.5, 1e-4);
    repair(&draft, &diagnosis);
    assert_true(mesh->joints[2 * size] == 9 && mesh->weights[2 * size] == 1);
    diagnosis = examine(&draft);
    assert_int_equal(diagnosis.unnormalised_count + diagnosis.weightless_count, 0);
    zoe_draft_destroy(&draft);
}

TEST(a_built_model_still_shows_that_it_needs_the_doctor)
{
    zoe_draft healthy = character(), broken = with_fault(&healthy, fault_named("transposed"), 0);
    for (int sick = 0; sick < 2; sick++) {
        zoe_error error = {0};
        zoe_model *model = zoe_model_build(sick ? &broken : &healthy, &error);
        require_ok(model, error);
        assert_int_equal(zoe_doctor_is_needed(model, &zoe_heap), sick);
        zoe_model_destroy(model);
    }
    zoe_draft_destroy(&broken);
    zoe_draft_destroy(&healthy);
}

TEST(any_allocation_may_fail)
{
    zoe_draft healthy = character(),
              broken = with_fault(&healthy, fault_named("matrices shuffled"), 0);
    for (long nth = 1, requests = 1; nth <= requests + 1; nth++) {
        counting_heap heap = {.refuse = nth};
        const zoe_allocator allocator = counting_allocator(&heap);
        zoe_draft draft = broken;
        draft.arena = zoe_arena_create(&allocator);
        zoe_diagnosis diagnosis;
        zoe_error error = {0};
        const bool ok = zoe_doctor_examine(&draft, &draft.arena, &diagnosis, &error);
        requests = heap.requests;
        assert_true(nth > requests ? ok : !ok && error.cause == ZOE_NO_MEMORY);
        zoe_draft_destroy(&draft);
        assert_int_equal(heap.live, 0);
    }
    zoe_draft_destroy(&broken);
    zoe_draft_destroy(&healthy);
}

TEST(a_skinned_bake_of_loose_parts_is_healthy)
{
    zoe_error error = {0};
    const zoe_load file = {"tests/formats/reported/loose_parts/model.glb"};
    zoe_model *source = zoe_load_model(&file, &zoe_heap, &error);
    require_ok(source, error);
    zoe_model *baked = zoe_bake(source, &(zoe_bake_options){ZOE_SKINNED}, &error);
    require_ok(baked, error);
    assert_true(baked->skin_count == 1 && baked->skins->joint_count >= 4);
    assert_false(zoe_doctor_is_needed(baked, &zoe_heap));
    zoe_model_destroy(baked);
    zoe_model_destroy(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_healthy_rig_raises_no_alarm_however_it_rests),
        cmocka_unit_test(every_fault_is_named_and_repaired),
        cmocka_unit_test(a_transposition_is_seen_through_to_a_second_mistake),
        cmocka_unit_test(a_forgotten_rig_transform_is_put_back),
        cmocka_unit_test(two_explanations_that_fit_alike_are_ambiguous_and_neither_is_applied),
        cmocka_unit_test(a_skin_too_small_to_judge_follows_the_others),
        cmocka_unit_test(matrices_that_no_mistake_explains_are_suspect),
        cmocka_unit_test(weights_are_counted_and_mended),
        cmocka_unit_test(a_built_model_still_shows_that_it_needs_the_doctor),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_skinned_bake_of_loose_parts_is_healthy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

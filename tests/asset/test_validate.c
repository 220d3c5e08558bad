/* Faults that building never makes, but a pack can carry: each is made in a built model. */
#include "tests/support/arm.h"
#include "tests/support/check.h"
#include "tests/support/rigs.h"

/* A model's arrays are constant only to its players: they lie in its arena. */
#define EDIT(type, pointer) ((type *)(pointer))

static void expect_refusal(zoe_model *model, const char *words)
{
    zoe_error error = {0};
    assert_false(zoe_model_validate(model, &error));
    assert_contains(error.message, words);
    zoe_model_destroy(model);
}

TEST(a_box_must_be_finite_and_the_right_way_out)
{
    const float wrong[] = {NAN, INFINITY, -INFINITY, 100};
    for (size_t i = 0; i < ZOE_COUNT(wrong); i++) {
        zoe_model *arm = arm_model(1);
        EDIT(zoe_box, arm->meshes->skin.boxes)[ARM_ELBOW].min.z = wrong[i];
        expect_refusal(arm, "mesh 0: the box of joint 1");

        zoe_draft draft = arm_draft(1);
        draft.meshes->position_deltas.bits = 8;
        arm = finish_draft(&draft);
        EDIT(zoe_box, arm->meshes->position_deltas.boxes)->min.y = wrong[i];
        expect_refusal(arm, "the box around its morph targets");
    }
}

TEST(a_box_whose_size_overflows_cannot_unpack_its_numbers)
{
    zoe_model *arm = arm_model(1);
    *EDIT(zoe_box, arm->meshes->positions.boxes) = (zoe_box){{-3e38f, -1, -1}, {3e38f, 3, 1}};
    expect_refusal(arm, "the box around its positions");
}

TEST(floats_must_lie_in_their_box_and_a_joint_in_use_must_have_one)
{
    const float wrong[] = {NAN, 2 * ARM_RADIUS};
    for (size_t i = 0; i < ZOE_COUNT(wrong); i++) {
        zoe_model *arm = arm_model(1);
        EDIT(float, arm->meshes->positions.planes)[5] = wrong[i];
        expect_refusal(arm, "its positions are NaN, or outside their box");
    }
    zoe_model *arm = arm_model(1);
    EDIT(zoe_box, arm->meshes->skin.boxes)[ARM_ELBOW] = ZOE_BOX_EMPTY;
    expect_refusal(arm, "a joint that has no box");
}

TEST(each_vertex_has_a_whole_weight)
{
    zoe_model *arm = arm_model(1);
    EDIT(uint16_t, arm->meshes->skin.weights)[3] ^= 1;
    expect_refusal(arm, "vertex 3: its skin weights do not add up to one");
}

TEST(a_vertex_has_no_more_joints_than_a_draft_has_room_for)
{
    enum { ENTRIES = ZOE_MAX_INFLUENCES + 1 };
    uint16_t weights[ENTRIES * ZOE_PACKET_VERTICES], joints[ENTRIES] = {0};
    for (size_t i = 0; i < ZOE_COUNT(weights); i++)
        weights[i] = i < ZOE_PACKET_VERTICES ? ZOE_FULL_WEIGHT - ZOE_MAX_INFLUENCES : 1;
    zoe_draft draft = arm_draft(1);
    draft.meshes->triangle_count = 1;
    zoe_model *arm = finish_draft(&draft);
    zoe_skin_weights *skin = EDIT(zoe_skin_weights, &arm->meshes->skin);
    skin->starts = (uint32_t[]){0, ENTRIES};
    skin->joints = joints;
    skin->weights = weights;
    expect_refusal(arm, "too many joints on a vertex");
}

TEST(rotations_are_of_unit_length_at_rest_and_in_keys)
{
    zoe_model *arm = arm_model(1);
    EDIT(zoe_node, arm->nodes)[ARM_ELBOW].rest.rotation.w = 2;
    expect_refusal(arm, "node 1: a rotation is not of unit length");

    arm = arm_model(1);
    EDIT(float, arm->clips[ARM_SWING].floats)[4] = 0.5f;
    expect_refusal(arm, "clip 1: track 0: a rotation");

    zoe_draft draft = arm_draft(1);
    draft.clips[ARM_BEND].channels->quantised = true;
    arm = finish_draft(&draft);
    EDIT(zoe_track, arm->clips[ARM_BEND].tracks)->step *= 2;
    expect_refusal(arm, "clip 0: track 0: a rotation");
}

/* Bakers size their work by a clip's duration. */
TEST(no_key_or_frame_comes_after_the_end)
{
    zoe_model *arm = arm_model(1);
    EDIT(zoe_clip, arm->clips)->duration_seconds = 0.5f;
    expect_refusal(arm, "after the clip's end");

    zoe_draft draft = chain_draft(0, 0, 1);
    draft.technique = ZOE_VERTEX;
    draft.frame_count = 1;
    *draft.clips = (zoe_draft_clip){.frame_key_count = 1, .frame_keys = &(zoe_frame_key){1, 0}};
    zoe_model *flipbook = finish_draft(&draft);
    EDIT(zoe_clip, flipbook->clips)->duration_seconds = 0.5f;
    expect_refusal(flipbook, "after the clip's end");
}

TEST(tracks_cannot_multiply_their_work_by_sharing_data)
{
    zoe_model *arm = arm_model(1);
    zoe_clip *clip = EDIT(zoe_clip, arm->clips);
    clip->tracks = (zoe_track[]){clip->tracks[0], clip->tracks[0]};
    clip->track_count = 2;
    expect_refusal(arm, "its tracks need more data than it has");
}

TEST(a_cell_is_mirrored_by_one_and_no_other_number)
{
    zoe_model *arm = arm_model(1);
    zoe_model *sprites = must_bake(
        arm, (zoe_bake_options){ZOE_SPRITE, ONLY_CLIP(ZOE_REST), {.directions = 1, .height = 8}});
    EDIT(zoe_cell, sprites->atlas.cells)->mirrored = 2;
    expect_refusal(sprites, "sprite cell 0");
    zoe_model_destroy(arm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_must_be_finite_and_the_right_way_out),
        cmocka_unit_test(a_box_whose_size_overflows_cannot_unpack_its_numbers),
        cmocka_unit_test(floats_must_lie_in_their_box_and_a_joint_in_use_must_have_one),
        cmocka_unit_test(each_vertex_has_a_whole_weight),
        cmocka_unit_test(a_vertex_has_no_more_joints_than_a_draft_has_room_for),
        cmocka_unit_test(rotations_are_of_unit_length_at_rest_and_in_keys),
        cmocka_unit_test(no_key_or_frame_comes_after_the_end),
        cmocka_unit_test(tracks_cannot_multiply_their_work_by_sharing_data),
        cmocka_unit_test(a_cell_is_mirrored_by_one_and_no_other_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

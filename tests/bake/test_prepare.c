/* Each edit is checked on posed vertices, against the unedited model and plain geometry. */
#include "asset/root_motion.h"
#include "assets/character.h"
#include "bake/prepare/prepare.h"
#include "formats/io/bytes.h"
#include "scene/actor.h"
#include "tests/support/arm.h"
#include "tests/support/check.h"
#include "tests/support/poses.h"

static zoe_arena arena;
static zoe_error error;
static char warnings[1024];
static zoe_model *zoe, *other_file;

static void hear_warning(void *user, const char *message)
{
    (void)user;
    strncat(warnings, message, sizeof warnings - strlen(warnings) - 1);
}

static zoe_model *load(void *user, const char *file, zoe_error *unused)
{
    (void)user, (void)file, (void)unused;
    return other_file;
}

#define EDITS(...)                                                                                 \
    (&(zoe_preparation){ZOE_COUNT(((zoe_edit[]){__VA_ARGS__})), (zoe_edit[]){__VA_ARGS__}})

static zoe_model *try_edits(const zoe_model *source, const zoe_preparation *edits)
{
    error = (zoe_error){.warn = hear_warning};
    warnings[0] = '\0';
    return zoe_prepare(source, edits, &(zoe_prepare_options){load}, &error);
}

static zoe_model *edited(const zoe_model *source, const zoe_preparation *edits)
{
    zoe_model *model = try_edits(source, edits);
    require_ok(model, error);
    return model;
}

/* The pose of `model` must be that of `source`, taken through the matrix. */
static void assert_pose(const zoe_model *model, uint32_t clip, float seconds,
                        const zoe_model *source, uint32_t source_clip, float source_seconds,
                        zoe_affine matrix, float tolerance)
{
    const point_cloud got = posed_points(model, clip, seconds, ZOE_SCALAR, &arena);
    const point_cloud wanted =
        posed_points(source, source_clip, source_seconds, ZOE_SCALAR, &arena);
    require(got.points && wanted.points && got.count == wanted.count);
    for (uint32_t v = 0; v < got.count; v += 7) {
        const zoe_vec3 point = zoe_affine_point(matrix, wanted.points[v]);
        float nearest = INFINITY;
        for (uint32_t w = 0; w < got.count; w++)
            nearest = zoe_min(nearest, zoe_vec3_distance(got.points[w], point));
        assert_near(nearest, 0, tolerance);
    }
}

/* ---- Clips from other files ---- */

/* The skeleton and the walk alone, as Mixamo names them. */
static zoe_draft walk_file(void)
{
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    require_ok(zoe_draft_from_model(&draft, zoe, &error), error);
    draft.mesh_count = draft.part_count = draft.skin_count = 0;
    draft.clips[0] = draft.clips[ZOE_CLIP_WALK];
    draft.clips[0].name = "mixamo.com";
    draft.clip_count = 1;
    for (uint32_t n = 0; n < draft.node_count; n++) {
        char *name = zoe_format(&draft.arena, "mixamorig1:%s", draft.nodes[n].name);
        require(name);
        name[11] = (char)(name[11] - 'a' + 'A');
        draft.nodes[n].name = name;
    }
    return draft;
}

static void change_transform(zoe_path path, float *values, zoe_quat before, zoe_quat after,
                             float scale)
{
    if (path == ZOE_PATH_TRANSLATION) {
        const zoe_vec3 v = zoe_vec3_scale(
            zoe_quat_rotate(before, (zoe_vec3){values[0], values[1], values[2]}), scale);
        memcpy(values, &v, sizeof v);
    } else if (path == ZOE_PATH_ROTATION) {
        const zoe_quat q = zoe_quat_mul(
            zoe_quat_mul(before, (zoe_quat){values[0], values[1], values[2], values[3]}), after);
        memcpy(values, &q, sizeof q);
    }
}

/* Gives each joint other axes, and the whole rig another facing and unit. The motion is the same.
 */
static void change_conventions(zoe_draft *draft, float axis_turn, zoe_quat facing, float scale)
{
    zoe_quat axes[ZOE_CHARACTER_NODE_COUNT];
    for (uint32_t n = 0; n < draft->node_count; n++) {
        zoe_node *node = &draft->nodes[n];
        axes[n] =
            zoe_quat_from_axis(zoe_vec3_normalize((zoe_vec3){1, (float)(n % 3), (float)(n % 5)}),
                               axis_turn * (float)(n + 1));
        const zoe_quat before =
            node->parent == ZOE_NONE ? facing : zoe_quat_inverse(axes[node->parent]);
        node->rest.translation =
            zoe_vec3_scale(zoe_quat_rotate(before, node->rest.translation), scale);
        node->rest.rotation = zoe_quat_mul(zoe_quat_mul(before, node->rest.rotation), axes[n]);
        for (uint32_t c = 0; c < draft->clips->channel_count; c++) {
            const zoe_channel *channel = &draft->clips->channels[c];
            const size_t count =
                (size_t)channel->key_count * zoe_key_size(channel->path, channel->interpolation);
            for (size_t i = 0; channel->target == n && i < count;
                 i += zoe_path_components(channel->path))
                change_transform(channel->path, channel->values + i, before, axes[n], scale);
        }
    }
}

static void assert_walks(zoe_draft *file, float tolerance)
{
    other_file = finish_draft(file);
    zoe_model *model = edited(zoe, EDITS({ZOE_EDIT_CLIPS_FROM, "clips/Slow Walk.fbx"}));
    const uint32_t clip = zoe_model_find_clip(model, "Slow Walk");
    require(clip == ZOE_CHARACTER_CLIP_COUNT);
    assert_string_equal(warnings, "");
    for (int i = 0; i < 4; i++)
        assert_pose(model, clip, 0.31f * (float)i, zoe, ZOE_CLIP_WALK, 0.31f * (float)i,
                    ZOE_AFFINE_IDENTITY, tolerance);
    zoe_model_destroy(model);
}

TEST(a_clip_of_the_same_rig_plays_exactly_and_takes_its_files_name)
{
    zoe_draft file = walk_file();
    assert_walks(&file, 1e-5f);
}

TEST(axes_facing_and_units_do_not_change_the_motion)
{
    const zoe_quat facings[] = {ZOE_QUAT_IDENTITY, zoe_quat_from_axis((zoe_vec3){0, 1, 0}, ZOE_PI),
                                zoe_quat_from_axis((zoe_vec3){1, 0, 0}, ZOE_PI / 2)};
    for (size_t i = 0; i < ZOE_COUNT(facings); i++) {
        zoe_draft file = walk_file();
        change_conventions(&file, 0.7f, facings[i], 100);
        assert_walks(&file, 1e-3f);
    }
}

TEST(a_file_whose_rest_pose_is_a_frame_of_its_clip_still_plays_right)
{
    zoe_draft file = walk_file();
    for (uint32_t c = 0; c < file.clips->channel_count; c++) {
        const zoe_channel *channel = &file.clips->channels[c];
        if (channel->path == ZOE_PATH_ROTATION)
            memcpy(&file.nodes[channel->target].rest.rotation,
                   channel->values + (channel->interpolation == ZOE_CUBIC ? 4 : 0),
                   sizeof(zoe_quat));
    }
    assert_walks(&file, 1e-3f);
}

TEST(hips_that_rest_at_the_origin_do_not_lift_the_body)
{
    zoe_draft file = walk_file();
    file.nodes[ZOE_JOINT_HIPS].rest.translation.y = 0;
    assert_walks(&file, 0.05f); /* the height of a toe */
}

TEST(unmatched_joints_are_named_and_another_rig_is_refused)
{
    zoe_draft file = walk_file();
    file.nodes[ZOE_JOINT_SHIN_L].name = "calf";
    other_file = finish_draft(&file);
    zoe_model_destroy(edited(zoe, EDITS({ZOE_EDIT_CLIPS_FROM, "walk.glb"})));
    assert_contains(warnings, "calf");
    assert_contains(warnings, "shin.L");

    other_file = arm_model(1);
    assert_null(try_edits(zoe, EDITS({ZOE_EDIT_CLIPS_FROM, "arm.glb"})));
    assert_contains(error.message, "another rig");
}

/* ---- The other edits ---- */

/* Her walk goes forward along Z. */
static zoe_model *travelling_zoe(void)
{
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    require_ok(zoe_draft_from_model(&draft, zoe, &error), error);
    const zoe_draft_clip *walk = &draft.clips[ZOE_CLIP_WALK];
    for (const zoe_channel *c = walk->channels; c < walk->channels + walk->channel_count; c++)
        for (size_t k = 0;
             c->path == ZOE_PATH_TRANSLATION && c->target == ZOE_JOINT_HIPS && k < c->key_count;
             k++)
            c->values[3 * k + 2] += ZOE_CHARACTER_WALK_SPEED * c->times[k];
    return finish_draft(&draft);
}

TEST(turning_and_scaling_move_every_technique_alike)
{
    zoe_model *walker = travelling_zoe();
    const zoe_affine matrix = {{0, 0, -2}, {0, 2, 0}, {2, 0, 0}, {0, 0, 0}};
    for (zoe_technique technique = ZOE_RIGID; technique < ZOE_TECHNIQUE_COUNT; technique++) {
        zoe_model *baked = must_bake(
            walker,
            (zoe_bake_options){technique, ONLY_CLIP(ZOE_CLIP_WALK), {.bits = 32, .targets = 4}});
        zoe_model *model = edited(baked, EDITS({ZOE_EDIT_TURN, "90"}, {ZOE_EDIT_SCALE, "2"}));
        assert_pose(model, 0, 0.4f, baked, 0, 0.4f, matrix, 1e-3f);
        assert_pose(model, ZOE_REST, 0, baked, ZOE_REST, 0, matrix, 1e-3f);
        zoe_model_destroy(model);
        zoe_model_destroy(baked);
    }
    zoe_model_destroy(walker);
}

TEST(a_cut_is_the_same_motion_from_its_start)
{
    const zoe_interpolation kinds[] = {ZOE_LINEAR, ZOE_STEP, ZOE_CUBIC};
    for (size_t i = 0; i < ZOE_COUNT(kinds); i++) {
        float values[27];
        for (size_t v = 0; v < ZOE_COUNT(values); v++)
            values[v] = (float)(v * v % 7);
        zoe_draft draft = arm_draft(1);
        zoe_channel channels[] = {
            draft.clips[ARM_BEND].channels[0],
            {ZOE_PATH_TRANSLATION, kinds[i], ARM_SHOULDER, 3, (float[]){0.1f, 0.5f, 1}, values}};
        draft.clips[ARM_BEND].channels = channels;
        draft.clips[ARM_BEND].channel_count = 2;
        zoe_model *arm = finish_draft(&draft);
        zoe_model *model =
            edited(arm, EDITS({ZOE_EDIT_ONCE, "part"}, {ZOE_EDIT_CUT, "part=bend@0.25:0.85"}));
        const uint32_t clip = zoe_model_find_clip(model, "part");
        require(clip == 2 && model->clips[clip].once && !model->clips[ARM_BEND].once);
        assert_near(model->clips[clip].duration_seconds, 0.6, 1e-6);
        for (int k = 0; k <= 6; k++)
            assert_pose(model, clip, 0.1f * (float)k, arm, ARM_BEND, 0.25f + 0.1f * (float)k,
                        ZOE_AFFINE_IDENTITY, 1e-3f);
        zoe_model_destroy(model);
        zoe_model_destroy(arm);
    }
}

TEST(in_place_and_its_record_add_up_to_the_original)
{
    zoe_model *walker = travelling_zoe();
    zoe_model *frames = must_bake(walker, (zoe_bake_options){ZOE_VERTEX, .choices.bits = 32});
    const zoe_model *sources[] = {walker, frames};
    for (size_t i = 0; i < ZOE_COUNT(sources); i++) {
        zoe_model *model = edited(sources[i], EDITS({ZOE_EDIT_IN_PLACE}));
        const uint32_t walk = zoe_model_find_clip(model, "walk");
        const zoe_root root = zoe_root_at(model, zoe_model_root_record(model), walk, 0.8f);
        assert_near(root.z, 0.8f * ZOE_CHARACTER_WALK_SPEED, 0.02);
        assert_pose(model, walk, 0.8f, sources[i], walk, 0.8f, zoe_root_from_model(root), 1e-3f);
        zoe_model_destroy(model);
    }
    zoe_model_destroy(frames);
    zoe_model_destroy(walker);
}

TEST(a_prop_follows_its_node_and_can_be_kept_alone)
{
    other_file = arm_model(1);
    zoe_model *model =
        edited(zoe, EDITS({ZOE_EDIT_ATTACH, "props/club.glb@hand.R.grip"}, {ZOE_EDIT_ONLY, "cl*"}));
    zoe_model *arm = arm_model(1);
    zoe_actor actor;
    require(zoe_actor_create(&actor, zoe, &arena));
    zoe_actor_pose_clip(&actor, ZOE_CLIP_WAVE, 0.7f, ZOE_SCALAR);
    assert_pose(model, ZOE_CLIP_WAVE, 0.7f, arm, ZOE_REST, 0,
                zoe_actor_locator(&actor, zoe_model_find_node(zoe, "hand.R.grip")), 1e-4f);
    assert_int_equal(model->image_count, 0);
    assert_true(model->nodes[zoe_model_find_node(model, "tip")].locator);
    assert_int_equal(model->unhidden->part_count, 2);
    zoe_model_destroy(arm);
    zoe_model_destroy(model);
}

TEST(any_joint_can_be_a_locator_in_a_bake)
{
    zoe_model *model = edited(zoe, EDITS({ZOE_EDIT_LOCATOR, "foot.*"}));
    for (zoe_technique technique = 0; technique < ZOE_TECHNIQUE_COUNT; technique++) {
        zoe_model *baked = must_bake(
            model,
            (zoe_bake_options){technique, ONLY_CLIP(ZOE_REST), {.directions = 1, .height = 8}});
        const uint32_t foot = zoe_model_find_node(baked, "foot.R");
        assert_true(foot != ZOE_NONE && baked->nodes[foot].locator);
        zoe_model_destroy(baked);
    }
    zoe_model_destroy(model);
}

TEST(a_wrong_name_or_value_is_explained)
{
    static const struct {
        zoe_edit edit;
        const char *message;
    } cases[] = {{{ZOE_EDIT_ONCE, "Wlak"}, "walk"},
                 {{ZOE_EDIT_LOCATOR, "forarm.L"}, "did you mean forearm.L"},
                 {{ZOE_EDIT_HIDE, "zoey"}, "did you mean zoe"},
                 {{ZOE_EDIT_HIDE, "*"}, "no mesh to draw"},
                 {{ZOE_EDIT_ATTACH, "axe.glb"}, "FILE@NODE"},
                 {{ZOE_EDIT_CUT, "a=walk@0.5:9"}, "from 0 to 1 seconds"},
                 {{ZOE_EDIT_SCALE, "0"}, "takes a number"}};
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        assert_null(try_edits(zoe, EDITS(cases[i].edit)));
        assert_int_equal(error.cause, ZOE_BAD_USAGE);
        assert_contains(error.message, cases[i].message);
    }
}

static zoe_model *load_arm(void *user, const char *file, zoe_error *unused)
{
    (void)user, (void)file, (void)unused;
    return arm_model(0.5f);
}

TEST(running_out_of_memory_is_reported_and_leaks_nothing)
{
    zoe_model *arm = arm_model(1), *model = NULL;
    for (long refuse = 1; !model; refuse++) {
        counting_heap heap = {.refuse = refuse};
        const zoe_allocator allocator = counting_allocator(&heap);
        model = zoe_prepare(arm,
                            EDITS({ZOE_EDIT_CLIPS_FROM, "a"}, {ZOE_EDIT_ATTACH, "b@tip"},
                                  {ZOE_EDIT_HIDE, "b"}, {ZOE_EDIT_CUT, "c=bend@0:0.5"},
                                  {ZOE_EDIT_TURN, "5"}, {ZOE_EDIT_IN_PLACE}),
                            &(zoe_prepare_options){load_arm, NULL, &allocator}, &error);
        require_ok(model || error.cause == ZOE_NO_MEMORY, error);
        zoe_model_destroy(model);
        assert_int_equal(heap.live, 0);
    }
    zoe_model_destroy(arm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_of_the_same_rig_plays_exactly_and_takes_its_files_name),
        cmocka_unit_test(axes_facing_and_units_do_not_change_the_motion),
        cmocka_unit_test(a_file_whose_rest_pose_is_a_frame_of_its_clip_still_plays_right),
        cmocka_unit_test(hips_that_rest_at_the_origin_do_not_lift_the_body),
        cmocka_unit_test(unmatched_joints_are_named_and_another_rig_is_refused),
        cmocka_unit_test(turning_and_scaling_move_every_technique_alike),
        cmocka_unit_test(a_cut_is_the_same_motion_from_its_start),
        cmocka_unit_test(in_place_and_its_record_add_up_to_the_original),
        cmocka_unit_test(a_prop_follows_its_node_and_can_be_kept_alone),
        cmocka_unit_test(any_joint_can_be_a_locator_in_a_bake),
        cmocka_unit_test(a_wrong_name_or_value_is_explained),
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing),
    };
    arena = zoe_arena_create(&zoe_heap);
    zoe = zoe_character_create(&zoe_heap, &error);
    const int failures = zoe ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    zoe_model_destroy(zoe);
    zoe_arena_destroy(&arena);
    return failures;
}

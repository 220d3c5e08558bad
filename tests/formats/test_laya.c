/* LayaAir files of every version. */
#include "anim/mix.h"
#include "tests/support/check.h"
#include "tests/support/laya_files.h"
#include "tests/support/poses.h"
#include "tests/support/probes.h"

#define SLID_AT_ONE_SECOND (0.5f * 4 + 0.125f * 2 * 6) /* Hermite's formula on LAYA_SLIDE */

#define assert_has_point(model, clip, seconds, ...)                                                \
    assert_near(distance_to_pose(model, clip, seconds, (zoe_vec3){__VA_ARGS__}), 0, 3e-4)

static void assert_slides(const zoe_model *model)
{
    assert_int_equal(model->technique, ZOE_SKINNED);
    assert_int_equal(zoe_model_triangle_count(model), 2);
    assert_has_point(model, ZOE_REST, 0, 0, 3, 1);
    assert_has_point(model, 0, 1, SLID_AT_ONE_SECOND, 3, 0);
    assert_has_point(model, 0, 1, 1, 0, 0);
    assert_vec3_near(first_face_normal(model), ((zoe_vec3){0, 0, 1}), 1e-6);
}

/* ---- Tests ---- */

TEST(every_mesh_version_poses_alike)
{
    static const char *const versions[] = {
        "0301", "0400", "0401", "05", "0501", "COMPRESSION_05", "COMPRESSION_0501"};
    sandbox *box = open_laya_character();
    for (size_t i = 0; i < ZOE_COUNT(versions); i++) {
        write_laya_mesh(box, versions[i], 6);
        const zoe_model *model = sandbox_load(box, "hero.LH");
        assert_slides(model);
        assert_near(zoe_shapes_at(&model->meshes->normals, 6, 0, 0).z, 1, 1e-3);
        assert_near(uv_near(model, (zoe_vec3){0}).x, 0.25 * 2 + 1, 1e-6);
        assert_near(uv_near(model, (zoe_vec3){0}).y, (0.5 - 1) * 3 + 1 - 0.25, 1e-6);
    }
    sandbox_close(box);
}

TEST(a_large_mesh_has_wide_indices)
{
    sandbox *box = open_laya_character();
    write_laya_mesh(box, "COMPRESSION_05", 65542);
    assert_slides(sandbox_load(box, "hero.LH"));
    sandbox_close(box);
}

TEST(every_clip_version_plays_alike)
{
    static const char *const versions[] = {"03", "04", "COMPRESSION_04"};
    sandbox *box = open_laya_character();
    for (size_t i = 0; i < ZOE_COUNT(versions); i++) {
        write_laya_clip(box, versions[i], LAYA_POSITION, LAYA_SLIDE);
        const zoe_model *model = sandbox_load(box, "hero.LH");
        assert_slides(model);
        assert_int_equal(model->clip_count, 1);
        assert_string_equal(model->clips->name, "挥手");
    }
    sandbox_close(box);
}

TEST(an_infinite_tangent_holds_only_its_own_number)
{
    sandbox *box = open_laya_character();
    write_laya_clip(box, "COMPRESSION_04", LAYA_POSITION,
                    (float[]){0, 0, 0, 6, INFINITY, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 4, 8, 0});
    const zoe_model *model = sandbox_load(box, "hero.LH");
    assert_has_point(model, 0, 1, SLID_AT_ONE_SECOND, 3, 0);
    assert_has_point(model, 0, 1.9999f, 4, 3, 0);
    assert_has_point(model, 0, 2, 4, 9, 0);
    sandbox_close(box);
}

TEST(quaternions_and_scales_follow_their_splines)
{
    sandbox *box = open_laya_character();
    write_laya_clip(box, "04", LAYA_QUATERNION,
                    (float[24]){[11] = 1, [22] = 1}); /* half a turn about Z */
    assert_has_point(sandbox_load(box, "hero.LH"), 0, 1, -1, 2, 1);
    write_laya_clip(box, "04", LAYA_SCALE, (float[18]){[6] = 1, 1, 1, [15] = 1, 5, 1});
    assert_has_point(sandbox_load(box, "hero.LH"), 0, 1, 0, 5, 1);
    sandbox_close(box);
}

TEST(euler_angles_are_interpolated_and_turn_about_z_then_x_then_y)
{
    sandbox *box = open_laya_character();
    write_laya_clip(box, "04", LAYA_EULER, (float[18]){[15] = 180, 180, 540});
    const zoe_model *model = sandbox_load(box, "hero.LH");
    const float seconds[] = {1, 0.5f, 1.1394f};
    for (size_t i = 0; i < ZOE_COUNT(seconds); i++) {
        const float s = seconds[i] / 2, a = ZOE_PI * s * s * (3 - 2 * s);
        const float x = -sinf(3 * a), y = cosf(3 * a) * cosf(a), z = cosf(3 * a) * sinf(a);
        assert_has_point(model, 0, seconds[i], x * cosf(a) + z * sinf(a), 2 + y,
                         1 + z * cosf(a) - x * sinf(a));
    }
    sandbox_close(box);
}

TEST(an_avatar_supplies_the_bones_and_carries_linked_sprites)
{
    sandbox *box = open_laya_character();
    const zoe_model *model = sandbox_load(box, "old.ls");
    assert_has_point(model, ZOE_REST, 0, 1, 0, 10);
    assert_has_point(model, 0, 1, SLID_AT_ONE_SECOND + 1, 2, 10);
    assert_has_point(model, 0, 1, SLID_AT_ONE_SECOND, 5, 10);
    assert_int_equal(model->image_count, 1);
    sandbox_starve_load(box, "old.ls");
    sandbox_close(box);
}

TEST(a_mesh_that_no_animator_moves_is_rigid)
{
    sandbox *box = open_laya_character();
    sandbox_put_json(box, "still.lh",
                     "{'version':'LAYAHIERARCHY:02','data':{'type':'SkinnedMeshSprite3D','props':{"
                     "'rotationEuler':[90,90,0]," LAYA_MESH "}}}");
    const zoe_model *model = sandbox_load(box, "still.lh");
    assert_int_equal(model->technique, ZOE_RIGID);
    assert_contains(box->warnings, "no Animator");
    assert_has_point(model, ZOE_REST, 0, 3, 0, 0);
    assert_has_point(sandbox_load(box, "Assets/身体 [1].lm"), ZOE_REST, 0, 0, 3, 0);
    sandbox_close(box);
}

TEST(materials_of_both_versions_are_read_and_a_lost_one_only_warns)
{
    sandbox *box = open_laya_character();
    const zoe_model *model = sandbox_load(box, "hero.LH");
    const zoe_material *m = &model->materials[model->meshes->material];
    assert_true(m->unlit && m->double_sided && m->blend == ZOE_BLEND_MASK && m->cutoff == 64);
    assert_true(m->wrap_u == ZOE_WRAP_CLAMP && m->wrap_v == ZOE_WRAP_REPEAT);
    assert_int_equal(m->color, ZOE_RGB(255, 0, 255));
    assert_int_equal(zoe_image_at(&model->images[m->image], 0, 0), ZOE_RGB(1, 2, 3));
    assert_null(model->meshes->colors);

    sandbox_put_json(
        box, "Assets/Materials/a.lmat",
        "{'version':'LAYAMATERIAL:01','props':{'cull':2,'blend':1,'dstBlend':771,"
        "'enableVertexColor':true,'textures':[{'name':'diffuseTexture','path':'gone.ktx'}]}}");
    model = sandbox_load(box, "hero.LH");
    m = &model->materials[model->meshes->material];
    assert_true(!m->double_sided && m->blend == ZOE_BLEND_ALPHA && m->image == ZOE_NONE);
    assert_int_equal(model->meshes->colors[0], ZOE_RGB(255, 0, 0));
    assert_contains(box->warnings, "gone.ktx");
    sandbox_close(box);
}

TEST(other_versions_are_refused_by_name)
{
    sandbox *box = open_laya_character();
    write_laya_clip(box, "WEIGHT_04", LAYA_POSITION, LAYA_SLIDE);
    assert_contains(sandbox_refusal(box, "hero.LH"), "LAYAANIMATION:WEIGHT_04 is not supported");
    write_laya_clip(box, "04", LAYA_POSITION, LAYA_SLIDE);
    sandbox_put_json(box, "Assets/Materials/a.lmat", "{'version':'LAYAMATERIAL:04'}");
    assert_contains(sandbox_refusal(box, "hero.LH"), "LAYAMATERIAL:04 is not supported");
    write_laya_mesh(box, "0502", 6);
    assert_contains(sandbox_refusal(box, "hero.LH"), "LAYAMODEL:0502 is not supported");
    sandbox_put_json(box, "hero.LH", "{'type':'Sprite3D','customProps':{}}");
    assert_contains(sandbox_refusal(box, "hero.LH"), "1.x");
    sandbox_put_json(box, "hero.LH", "{'_$ver':1}");
    assert_contains(sandbox_refusal(box, "hero.LH"), "3.x");
    sandbox_close(box);
}

TEST(damage_and_lack_of_memory_are_reported)
{
    sandbox *box = open_laya_character();
    sandbox_cut_short(box, "hero.LH", "Assets/身体 [1].lm");
    sandbox_cut_short(box, "hero.LH", "Assets/wave.lani");
    sandbox_starve_load(box, "hero.LH");
    write_laya_clip(box, "04", LAYA_POSITION, (float[18]){[6] = NAN});
    assert_contains(sandbox_refusal(box, "hero.LH"), "track 2: NaN");
    sandbox_put_json(
        box, "hero.LH",
        "{'version':'LAYAHIERARCHY:02','data':{'type':'SkinnedMeshSprite3D','instanceID':0,"
        "'components':[{'type':'Animator'}],'props':{'bones':[0,4]," LAYA_MESH "}}}");
    assert_contains(sandbox_refusal(box, "hero.LH"), "bone \"臂\" is not in the hierarchy");
    sandbox_close(box);
}

TEST(material_03_names_its_settings_after_uniforms)
{
    sandbox *box = open_laya_character();
    sandbox_put_json(box, "Assets/Materials/a.lmat",
                     "{'version':'LAYAMATERIAL:03','props':{'s_Cull':0,'defines':['ALPHATEST'],"
                     "'u_AlphaTestValue':0.2,'u_DiffuseColor':[1,0,1,1],'textures':[{"
                     "'name':'u_DiffuseTexture','path':'../skin.png'}]}}");
    const zoe_material *material = sandbox_load(box, "hero.LH")->materials;
    assert_int_equal(material->color, ZOE_RGB(255, 0, 255));
    assert_true(material->image == 0 && material->double_sided);
    assert_true(material->blend == ZOE_BLEND_MASK && material->cutoff == 51);
    sandbox_close(box);
}

TEST(a_file_with_nothing_to_draw_says_so)
{
    sandbox *box = sandbox_open();
    sandbox_put(box, "sky.ltcb.ls",
                (zoe_bytes){(const uint8_t *)"\24\0LAYATEXTURECUBE:0000\1", 23});
    assert_contains(sandbox_refusal(box, "sky.ltcb.ls"), "a LayaAir texture");
    sandbox_put_json(box, "empty.ls", "{'version':'LAYASCENE3D:02','data':{'type':'Scene3D'}}");
    sandbox_load(box, "empty.ls");
    assert_contains(box->warnings, "nothing to draw");
    sandbox_close(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mesh_version_poses_alike),
        cmocka_unit_test(a_large_mesh_has_wide_indices),
        cmocka_unit_test(every_clip_version_plays_alike),
        cmocka_unit_test(an_infinite_tangent_holds_only_its_own_number),
        cmocka_unit_test(quaternions_and_scales_follow_their_splines),
        cmocka_unit_test(euler_angles_are_interpolated_and_turn_about_z_then_x_then_y),
        cmocka_unit_test(an_avatar_supplies_the_bones_and_carries_linked_sprites),
        cmocka_unit_test(a_mesh_that_no_animator_moves_is_rigid),
        cmocka_unit_test(materials_of_both_versions_are_read_and_a_lost_one_only_warns),
        cmocka_unit_test(other_versions_are_refused_by_name),
        cmocka_unit_test(damage_and_lack_of_memory_are_reported),
        cmocka_unit_test(material_03_names_its_settings_after_uniforms),
        cmocka_unit_test(a_file_with_nothing_to_draw_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

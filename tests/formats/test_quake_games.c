/* Exports for Quake 2 and Quake 3. The limits are those in id Software's source. */
#include "bake/bake.h"
#include "formats/quake/frame_names.h"
#include "formats/quake/layout.h"
#include "formats/quake/pcx.h"
#include "formats/quake/quake.h"
#include "tests/support/loading.h"
#include "tests/support/poses.h"

/* A triangle `size` wide, whose one clip leaves its first frame and comes back to it. */
static const zoe_model *triangle(sandbox *box, float size, uint32_t texture_side, bool once)
{
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    zoe_color *texels = ZOE_NEW(&draft.arena, zoe_color, texture_side * texture_side);
    require(texels);
    for (uint32_t i = 0; i < texture_side * texture_side; i++)
        texels[i] = ZOE_RGB(207, 151, 75);
    zoe_vec3 points[] = {{0}, {size, 0, 0}, {0, size, 0}, {0, 0, 0.1f}, {size, 0, 0}, {0, size, 0}};
    zoe_draft_mesh mesh = {.vertex_count = 3,
                           .triangle_count = 1,
                           .indices = (uint32_t[]){0, 1, 2},
                           .positions = {2, 0, points},
                           .uvs = (zoe_vec2[]){{0, 0}, {1, 0}, {0, 1}}};
    zoe_frame_key keys[] = {{0, 0}, {0.1f, 1}, {0.2f, 0}};
    draft.technique = ZOE_VERTEX;
    draft.frame_count = 2;
    draft.images = &(zoe_image){texture_side, texture_side, texels};
    draft.materials = &(zoe_material){.color = ZOE_WHITE};
    draft.meshes = &mesh;
    draft.parts = &(zoe_part){0, ZOE_NONE, ZOE_NONE};
    draft.clips = &(zoe_draft_clip){"hit", .frame_key_count = 3, .frame_keys = keys, .once = once};
    draft.image_count = draft.material_count = draft.mesh_count = draft.part_count =
        draft.clip_count = 1;
    const zoe_model *model = sandbox_hold(box, zoe_model_build(&draft, &box->error));
    zoe_draft_destroy(&draft);
    return model;
}

static float width_of(sandbox *box, const zoe_model *model)
{
    return zoe_box_size(posed_points(model, ZOE_REST, 0, ZOE_SCALAR, &box->arena).box).x;
}

SANDBOX_TEST(a_skin_is_within_quake_2s_limit_and_escapes_its_flood_fill)
{
    sandbox_save(box, triangle(box, 1, 512, false), "a.md2", NULL);
    assert_contains(box->warnings, "shrunk");
    const zoe_bytes pcx = sandbox_get(box, "a_skin.pcx");
    zoe_image skin;
    require_ok(zoe_pcx_measure(pcx, &skin, &box->error), box->error);
    assert_in_range(skin.width * skin.height, 100000, 131072);
    assert_memory_equal(pcx.data + 128, "\xc1\xff", 2); /* a run of one texel, of index 255 */
}

SANDBOX_TEST(quake_2_gets_its_own_paths_palette_and_size)
{
    const zoe_save_options options = {.engine = ZOE_QUAKE2};
    sandbox_put_text(box, "base/models/imp/keep", "");
    sandbox_save(box, triangle(box, 2, 4, false), "base/models/imp/tris.md2", &options);
    const zoe_bytes file = sandbox_get(box, "base/models/imp/tris.md2");
    assert_string_equal(file.data + sizeof(md2_header), "models/imp/tris_skin.pcx");
    const zoe_bytes pcx = sandbox_get(box, "base/models/imp/tris_skin.pcx");
    assert_memory_equal(pcx.data + pcx.size - 3, ((uint8_t[]){159, 91, 83}), 3);
    const zoe_model *back = sandbox_load(box, "base/models/imp/tris.md2");
    assert_int_equal(zoe_image_at(back->images, 9, 9), ZOE_RGB(207, 151, 75));
    assert_near(width_of(box, back), 56, 1e-3);

    sandbox_save(box, back, "elsewhere.md2", &options);
    assert_contains(box->warnings, "models/elsewhere/");
    assert_near(width_of(box, sandbox_load(box, "elsewhere.md2")), 56, 1e-3);
}

SANDBOX_TEST(a_scale_that_the_user_gave_is_kept)
{
    zoe_files files = {&box->arena};
    const char *path = sandbox_path(box, "sword.md3");
    require_ok(
        zoe_md3_write(triangle(box, 5, 1, false), path, ZOE_QUAKE3, true, &files, &box->error) &&
            zoe_files_write(&files, &box->error),
        box->error);
    assert_near(width_of(box, sandbox_load(box, "sword.md3")), 5, 1e-3);
    assert_false(
        zoe_md3_write(triangle(box, 600, 1, false), path, ZOE_QUAKE3, true, &files, &box->error));
    assert_contains(box->error.message, "smaller --scale");
}

SANDBOX_TEST(a_cutout_survives_md3_and_md2_warns)
{
    const zoe_model *source = loaded_sample(box, "reported/cutout_leaf/model.gltf");
    const zoe_model *leaf =
        sandbox_hold(box, zoe_bake(source, &(zoe_bake_options){ZOE_VERTEX}, &box->error));
    sandbox_save(box, leaf, "leaf.md2", NULL);
    assert_contains(box->warnings, "no transparency");
    sandbox_put_text(box, "base/models/leaf/keep", "");
    for (uint32_t game = 0; game < 2; game++) {
        const char *name = game ? "base/models/leaf/a.md3" : "leaf.md3";
        sandbox_save(box, leaf, name, &(zoe_save_options){.engine = game ? ZOE_QUAKE3 : 0});
        const zoe_model *back = sandbox_load(box, name);
        require(back->image_count == 1 && back->materials->blend == ZOE_BLEND_MASK);
        assert_int_equal(zoe_color_channel(zoe_image_at(back->images, 0, 0), ZOE_ALPHA), 0);
        assert_int_equal(back->materials->double_sided, source->materials->double_sided);
        sandbox_starve_load(box, name);
    }
    assert_contains((const char *)sandbox_get(box, "base/scripts/leaf_a.shader").data,
                    "models/leaf/a_skin0\n{");
}

SANDBOX_TEST(a_script_by_another_hand_gives_its_first_plain_texture)
{
    sandbox_save(box, triangle(box, 1, 1, false), "a.md3", NULL);
    sandbox_put_png(box, "real.png", &(zoe_image){1, 1, &(zoe_color){ZOE_RGB(1, 2, 3)}});
    sandbox_put_text(
        box, "scripts/x.shader",
        "/* {\n*/ A_SKIN0 // a name\r\n{ cull disable\n{ map fx.tga\ntcGen environment }\n"
        "{\nmap real.tga\nblendFunc GL_SRC_ALPHA GL_ONE_MINUS_SRC_ALPHA\n}\n}");
    const zoe_model *model = sandbox_load(box, "a.md3");
    assert_int_equal(model->images->texels[0], ZOE_RGB(1, 2, 3));
    assert_true(model->materials->blend == ZOE_BLEND_OPAQUE && model->materials->double_sided);
    assert_contains(box->warnings, "one still texture");
}

SANDBOX_TEST(an_md2_finds_a_skin_in_skins_or_warns)
{
    sandbox_save(box, triangle(box, 1, 1, false), "a.md2", NULL);
    const zoe_bytes made = sandbox_get(box, "a.md2");
    uint8_t *nameless = ZOE_COPY(&box->arena, made.data, made.size);
    nameless[sizeof(md2_header)] = 0;
    sandbox_put(box, "ogre/ogro.md2", (zoe_bytes){nameless, made.size});
    assert_int_equal(sandbox_load(box, "ogre/ogro.md2")->image_count, 0);
    assert_contains(box->warnings, "names no skin");
    sandbox_put(box, "ogre/skins/grok.pcx", sandbox_get(box, "a_skin.pcx"));
    assert_int_equal(sandbox_load(box, "ogre/ogro.md2")->image_count, 1);
}

SANDBOX_TEST(a_one_shot_clip_is_not_looped)
{
    for (int once = 0; once < 2; once++) {
        sandbox_save(box, triangle(box, 1, 1, once), "a.md3", NULL);
        assert_contains((const char *)sandbox_get(box, "a.md3.cfg").data,
                        once ? "0\t3\t0\t" : "0\t2\t2\t");
        assert_int_equal(sandbox_load(box, "a.md3")->clips->once, once);
    }
}

SANDBOX_TEST(frame_names_stay_readable_and_apart)
{
    static const char *const cases[][2] = {{"Armature|Run fast", "Run_fast"},
                                           {"attack1", "attack1_"},
                                           {"1H_Melee_Attack_Chop", "1HMelAttaChop"},
                                           {"1H_Melee_Attack_Stab", "1HMelAttaStab"},
                                           {"走る", "clip"},
                                           {"歩く", "clip_b"}};
    zoe_table used = {&box->arena};
    for (size_t i = 0; i < ZOE_COUNT(cases); i++)
        assert_string_equal(zoe_frame_stem(cases[i][0], 13, &used), cases[i][1]);
}

SANDBOX_TEST(a_long_clip_is_refused_for_its_length_before_baking)
{
    zoe_clip clip = {.duration_seconds = 100};
    const zoe_model source = {.clip_count = 1, .clips = &clip};
    zoe_quake_plan plan = {&source, 1, NULL, 10, 9000};
    require_ok(zoe_quake_fit_plan("a.md2", &plan, &box->error), box->error);
    assert_true(plan.frames_per_second == 5 && plan.triangles == 4096);
    plan = (zoe_quake_plan){&source, 1, NULL, 30, 100, .rate_is_given = true};
    assert_false(zoe_quake_fit_plan("a.md3", &plan, &box->error));
    assert_contains(box->error.message, "--frame-rate 10");
    clip.duration_seconds = 600;
    assert_false(zoe_quake_fit_plan("a.md2", &plan, &box->error));
    assert_contains(box->error.message, "last 600 seconds");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_skin_is_within_quake_2s_limit_and_escapes_its_flood_fill),
        sandbox_test(quake_2_gets_its_own_paths_palette_and_size),
        sandbox_test(a_scale_that_the_user_gave_is_kept),
        sandbox_test(a_cutout_survives_md3_and_md2_warns),
        sandbox_test(a_script_by_another_hand_gives_its_first_plain_texture),
        sandbox_test(an_md2_finds_a_skin_in_skins_or_warns),
        sandbox_test(a_one_shot_clip_is_not_looped),
        sandbox_test(frame_names_stay_readable_and_apart),
        sandbox_test(a_long_clip_is_refused_for_its_length_before_baking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

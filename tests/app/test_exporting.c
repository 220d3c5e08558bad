/* bake, convert and doctor, through the real program. */
#include "assets/character.h"
#include "bake/mesh/simplify.h"
#include "formats/quake/quake.h"
#include "tests/support/bind_faults.h"
#include "tests/support/poses.h"
#include "tests/support/program.h"

static void assert_same_poses(const char *first, const char *second)
{
    zoe_error error = {0};
    zoe_model *a = sandbox_load(program_box(), first), *b = sandbox_load(program_box(), second);
    require_ok(poses_alike(a, b, &error), error);
}

TEST(convert_keeps_the_poses)
{
    const cJSON *result = zoetrope_json("convert rig.gltf --out 'my rig.glb' --json");
    assert_string_equal(item_at(result, "files", 0)->valuestring, "my rig.glb");
    assert_same_poses("rig.gltf", "my rig.glb");
    assert_refused(2, "convert 'my rig.glb' --out 'my rig.glb'", "read from this file");
}

TEST(bake_takes_every_clip_unless_told)
{
    zoetrope_text("bake --technique rigid --out all.glb");
    zoetrope_text("bake --technique rigid --clip jump --clip 1 --clip walk --out two.glb");
    zoe_model *all = sandbox_load(program_box(), "all.glb"),
              *two = sandbox_load(program_box(), "two.glb");
    assert_int_equal(all->clip_count, ZOE_CHARACTER_CLIP_COUNT);
    assert_int_equal(two->clip_count, 2);
    assert_string_equal(two->clips[0].name, "jump");
    assert_string_equal(two->clips[1].name, "walk");
}

TEST(a_pack_is_as_large_as_bake_says_and_every_command_takes_it)
{
    const cJSON *baked = zoetrope_json("bake rig.gltf --technique skinned --out rig.zoe --json");
    assert_near((double)file_bytes("rig.zoe").size,
                number_at(baked, "bytes") + number_at(baked, "texture_bytes"), 0);
    assert_near(number_at(zoetrope_json("info rig.zoe --json"), "bytes"), number_at(baked, "bytes"),
                0);
    assert_string_equal(text_at(zoetrope_json("doctor rig.zoe --json"), "verdict"), "healthy");
    zoetrope_text("convert rig.zoe --out unpacked.glb");
    assert_same_poses("rig.gltf", "unpacked.glb");
    zoetrope_text("bake rig.zoe --technique skinned --out hero.h");
    assert_contains((const char *)file_bytes("hero.h").data, "hero_pack[");
}

TEST(bake_refuses_before_it_starts_what_cannot_work)
{
    assert_refused(2, "bake --out x.glb", "needs --technique");
    assert_refused(2, "bake --budget 9k --out x.bmp", "no such format");
    assert_refused(2, "bake --technique sprite --out x.md2", ".json");
    assert_refused(2, "bake --technique rigid --look doom --out x.glb", "only for sprites");
}

TEST(the_flags_of_a_budget_reproduce_its_file)
{
    const cJSON *found =
        zoetrope_json("bake rig.gltf --technique vertex --bits 8 --budget 9k --out a.glb --json");
    assert_true(number_at(found, "bytes") <= 9000);
    zoetrope_text("bake rig.gltf %s --out b.glb --threads 1", text_at(found, "flags"));
    assert_true(files_equal("a.glb", "b.glb"));
}

TEST(a_budget_that_nothing_fits_names_one_that_does)
{
    static const char bake[] = "bake rig.gltf --technique vertex --bits 8 --out c.glb --budget";
    const outcome tight = zoetrope("%s 10", bake);
    assert_int_equal(tight.status, 1);
    assert_false(file_exists("c.glb"));
    const char *remedy = strstr(tight.err, "--budget ");
    require(remedy);
    const long least = strtol(remedy + strlen("--budget "), NULL, 10);
    assert_near(number_at(zoetrope_json("%s %ld --json", bake, least), "bytes"), (double)least, 0);
}

TEST(an_md2_gets_a_lower_frame_rate_unless_the_user_chose_one)
{
    zoe_draft draft = file_draft("rig.gltf");
    draft.clips[0].duration_seconds = 100;
    save_draft(&draft, "long.glb");
    zoe_draft_destroy(&draft);

    const outcome baked = zoetrope("bake long.glb --technique vertex --out fitted.md2");
    assert_int_equal(baked.status, 0);
    assert_contains(baked.err, "frames a second");
    zoe_cursor header = {file_bytes("fitted.md2"), 40};
    assert_in_range(zoe_cursor_u32(&header), ZOE_MD2_MAX_FRAMES * 3 / 4, ZOE_MD2_MAX_FRAMES);
    assert_refused(1, "bake long.glb --technique vertex --frame-rate 6 --out no.md2", "512 frames");
}

TEST(an_md2_is_simplified_unless_the_user_chose_the_triangles)
{
    zoe_draft draft = file_draft("rig.gltf");
    zoe_part parts[120]; /* of 38 triangles each */
    for (size_t i = 0; i < ZOE_COUNT(parts); i++)
        parts[i] = draft.parts[0];
    draft.parts = parts;
    draft.part_count = ZOE_COUNT(parts);
    save_draft(&draft, "dense.glb");
    zoe_draft_destroy(&draft);

    static const char bake[] = "bake dense.glb --technique vertex --clip rest --out dense.md2";
    if (!zoe_can_simplify) {
        assert_refused(1, bake, "meshoptimizer");
        return;
    }
    assert_contains(zoetrope("%s", bake).err, "simplified to");
    zoe_cursor header = {file_bytes("dense.md2"), 32};
    assert_in_range(zoe_cursor_u32(&header), ZOE_MD2_MAX_TRIANGLES / 2, ZOE_MD2_MAX_TRIANGLES);
    assert_refused(1, zoe_format(program_arena(), "%s --triangles 5000", bake), "4096 triangles");
}

TEST(doctor_passes_a_healthy_rig)
{
    assert_string_equal(text_at(zoetrope_json("doctor rig.gltf --json"), "verdict"), "healthy");
    assert_null(strstr(zoetrope("view rig.gltf --size 8x8 --out well.png").err, "doctor"));
}

/* With one clip and no texture, so that its files are quick to write. */
static zoe_draft plain_character(void)
{
    zoe_error error = {0};
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    require_ok(zoe_character_draft(&draft, &error), error);
    draft.clip_count = 1;
    draft.image_count = 0;
    draft.materials[0].image = ZOE_NONE;
    return draft;
}

static void save_with_fault(zoe_draft *healthy, const char *fault_word, const char *name)
{
    uint32_t fault = 0;
    while (strcmp(fault_name(fault), fault_word) != 0)
        require(++fault < fault_count());
    zoe_draft broken = with_fault(healthy, fault, 1);
    save_draft(healthy, "healthy.glb");
    save_draft(&broken, name);
    zoe_draft_destroy(&broken);
    zoe_draft_destroy(healthy);
}

TEST(doctor_names_a_mistake_repairs_it_and_shows_it)
{
    zoe_draft draft = plain_character();
    save_with_fault(&draft, "not inverted", "broken.glb");
    const outcome found = zoetrope("doctor broken.glb --json --out fixed.glb");
    assert_int_equal(found.status, 3);
    const cJSON *diagnosis = parsed(found.out);
    assert_string_equal(text_at(diagnosis, "verdict"), "repairable");
    assert_string_equal(
        text_at(item_at(item_at(diagnosis, "skins", 0), "explanations", 0), "mistake"),
        "not_inverted");
    assert_same_poses("healthy.glb", "fixed.glb");

    const outcome shown = zoetrope("doctor broken.glb --size 96x54 --out both.png");
    assert_int_equal(shown.status, 3);
    assert_contains(shown.out, "broken.glb: repairable\n");
    assert_int_equal(file_image("both.png").width, 96);
    assert_contains(zoetrope("view broken.glb --size 8x8 --out ill.png").err, "zoetrope doctor");
    assert_refused(2, "doctor broken.glb --out broken.glb", "read from this file");
}

TEST(doctor_repairs_an_ambiguous_rig_only_as_told)
{
    /* The mesh is Z-up, and its node would turn it upright too, but by one degree less. */
    zoe_draft draft = plain_character();
    uint32_t seed = 3;
    zoe_node nodes[ZOE_CHARACTER_NODE_COUNT + 1];
    for (uint32_t n = 0; n < ZOE_CHARACTER_NODE_COUNT; n++) {
        nodes[n] = draft.nodes[n];
        nodes[n].rest.rotation = random_rotation(&seed);
    }
    const zoe_quat turn = zoe_quat_from_axis((zoe_vec3){1, 0, 0}, -89 * ZOE_DEGREE);
    nodes[ZOE_CHARACTER_NODE_COUNT] = (zoe_node){"mesh", ZOE_NONE, {{0}, turn, {1, 1, 1}}};
    draft.nodes = nodes;
    draft.parts[0].node = draft.node_count++;
    save_with_fault(&draft, "mesh Z-up", "unclear.glb");

    const outcome found = zoetrope("doctor unclear.glb --out guess.glb");
    assert_int_equal(found.status, 3);
    assert_contains(found.out, "unclear.glb: ambiguous\n");
    assert_false(file_exists("guess.glb"));
    assert_refused(2, "doctor unclear.glb --pick 3 --out guess.glb", "1 to 2");
    assert_int_equal(zoetrope("doctor unclear.glb --pick 1 --out first.glb").status, 3);
    assert_int_equal(zoetrope("doctor unclear.glb --pick 2 --out second.glb").status, 3);
    assert_false(files_equal("first.glb", "second.glb"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convert_keeps_the_poses),
        cmocka_unit_test(bake_takes_every_clip_unless_told),
        cmocka_unit_test(a_pack_is_as_large_as_bake_says_and_every_command_takes_it),
        cmocka_unit_test(bake_refuses_before_it_starts_what_cannot_work),
        cmocka_unit_test(the_flags_of_a_budget_reproduce_its_file),
        cmocka_unit_test(a_budget_that_nothing_fits_names_one_that_does),
        cmocka_unit_test(an_md2_gets_a_lower_frame_rate_unless_the_user_chose_one),
        cmocka_unit_test(an_md2_is_simplified_unless_the_user_chose_the_triangles),
        cmocka_unit_test(doctor_passes_a_healthy_rig),
        cmocka_unit_test(doctor_names_a_mistake_repairs_it_and_shows_it),
        cmocka_unit_test(doctor_repairs_an_ambiguous_rig_only_as_told),
    };
    return cmocka_run_group_tests(tests, program_setup, program_teardown);
}

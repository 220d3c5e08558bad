/* bake, convert and doctor, through the real program. */
#include "assets/character.h"
#include "formats/quake/quake.h"
#include "tests/support/bind_faults.h"
#include "tests/support/poses.h"
#include "tests/support/program.h"

static void assert_same_poses(const char *first, const char *second)
{
    zoe_error error = {0};
    zoe_model *a = file_model(first), *b = file_model(second);
    require_ok(poses_alike(a, b, &error), error);
    zoe_model_destroy(a);
    zoe_model_destroy(b);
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
    zoe_model *all = file_model("all.glb"), *two = file_model("two.glb");
    assert_int_equal(all->clip_count, ZOE_CHARACTER_CLIP_COUNT);
    assert_int_equal(two->clip_count, 2);
    assert_string_equal(two->clips[0].name, "jump");
    assert_string_equal(two->clips[1].name, "walk");
    zoe_model_destroy(all);
    zoe_model_destroy(two);
}

TEST(bake_refuses_before_it_starts_what_cannot_work)
{
    assert_refused(2, "bake --out x.glb", "needs --technique");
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

TEST(doctor_passes_a_healthy_rig)
{
    assert_string_equal(text_at(zoetrope_json("doctor rig.gltf --json"), "verdict"), "healthy");
    assert_null(strstr(zoetrope("view rig.gltf --size 8x8 --out well.png").err, "doctor"));
}

TEST(doctor_names_a_mistake_repairs_it_and_shows_it)
{
    zoe_error error = {0};
    zoe_draft healthy = zoe_draft_create(&zoe_heap);
    require_ok(zoe_character_draft(&healthy, &error), error);
    uint32_t fault = 0;
    while (fault_mistake(fault) != ZOE_MISTAKE_NOT_INVERTED)
        fault++;
    zoe_draft broken = with_fault(&healthy, fault, 1);
    healthy.clip_count = broken.clip_count = 1;
    healthy.image_count = broken.image_count = 0;
    healthy.materials[0].image = ZOE_NONE;
    save_draft(&healthy, "healthy.glb");
    save_draft(&broken, "broken.glb");
    zoe_draft_destroy(&broken);
    zoe_draft_destroy(&healthy);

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convert_keeps_the_poses),
        cmocka_unit_test(bake_takes_every_clip_unless_told),
        cmocka_unit_test(bake_refuses_before_it_starts_what_cannot_work),
        cmocka_unit_test(the_flags_of_a_budget_reproduce_its_file),
        cmocka_unit_test(a_budget_that_nothing_fits_names_one_that_does),
        cmocka_unit_test(an_md2_gets_a_lower_frame_rate_unless_the_user_chose_one),
        cmocka_unit_test(doctor_passes_a_healthy_rig),
        cmocka_unit_test(doctor_names_a_mistake_repairs_it_and_shows_it),
    };
    return cmocka_run_group_tests(tests, program_setup, program_teardown);
}

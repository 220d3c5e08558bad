/* The figures of a comparison: that sizes are those of real files, that errors agree with eyes, and
 * that advice can be followed. */
#include "assets/character.h"
#include "measure/excerpt.h"
#include "tests/support/arm.h"
#include "tests/support/program.h"

static float visible_error(const zoe_model *source, zoe_bake_options options)
{
    zoe_model *baked = must_bake(source, options);
    const float error = must_measure(source, baked, options).visible_error;
    zoe_model_destroy(baked);
    return error;
}

TEST(visible_error_falls_as_sprites_improve)
{
    zoe_model *arm = arm_model(1);
    zoe_bake_options options = {
        ZOE_SPRITE, ONLY_CLIP(ARM_BEND), {.frames_per_second = 3, .directions = 4, .height = 16}};
    const float poor = visible_error(arm, options);
    options.choices = (zoe_bake_choices){.frames_per_second = 8, .directions = 8, .height = 40};
    const float fair = visible_error(arm, options);
    options.choices = (zoe_bake_choices){.frames_per_second = 24, .directions = 24, .height = 96};
    const float good = visible_error(arm, options);
    assert_true(poor > fair && fair > good && good < poor / 3);
    zoe_model_destroy(arm);
}

TEST(cracks_count_for_more_than_drift)
{
    zoe_error error = {0};
    zoe_model *character = zoe_character_create(&zoe_heap, &error);
    require_ok(character, error);
    const zoe_clip_set walk = ONLY_CLIP(zoe_model_find_clip(character, "walk"));
    assert_true(visible_error(character, (zoe_bake_options){ZOE_RIGID, walk}) >
                1.5f * visible_error(character, (zoe_bake_options){ZOE_MORPH, walk}));
    assert_near(visible_error(character, (zoe_bake_options){ZOE_SKINNED, walk}), 0, 1e-3);
    zoe_model_destroy(character);
}

TEST(an_excerpt_predicts_the_size_of_the_whole)
{
    zoe_error error = {0};
    zoe_model *arm = arm_model(1), *excerpt = zoe_excerpt(arm, 0.5f, &zoe_heap, &error);
    require_ok(excerpt, error);
    assert_near(zoe_clip_set_seconds(excerpt, (zoe_clip_set){0}), 1, 0);
    const zoe_bake_options options = {ZOE_VERTEX, ONLY_CLIP(ARM_BEND), {.frames_per_second = 60}};
    zoe_model *whole = must_bake(arm, options), *part = must_bake(excerpt, options);
    zoe_shipping estimate = must_measure(excerpt, part, options).shipping;
    zoe_shipping_stretch(&estimate, 2);
    assert_near((double)estimate.total / (double)must_measure(arm, whole, options).shipping.total,
                1, 0.03);
    zoe_model_destroy(part);
    zoe_model_destroy(whole);
    zoe_model_destroy(excerpt);
    zoe_model_destroy(arm);
}

TEST(total_bytes_is_the_size_of_the_file_that_the_flags_write)
{
    const char *const machines[] = {"", "--target gba"};
    for (size_t m = 0; m < ZOE_COUNT(machines); m++) {
        const cJSON *comparison =
            zoetrope_json("compare rig.gltf --json --frame-rate 4 %s", machines[m]);
        for (int t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
            const cJSON *entry = item_at(comparison, "techniques", t),
                        *target = cJSON_GetObjectItem(entry, "target");
            zoetrope_text("bake rig.gltf %s --out baked.zoe", text_at(entry, "flags"));
            assert_near(number_at(entry, "total_bytes"), (double)file_bytes("baked.zoe").size, 0);
            assert_int_equal(file_bytes("baked.zoe").data[8], 1 + m);
            assert_int_equal(target != NULL, m);
            if (target)
                assert_near(number_at(target, "fps") * number_at(target, "work"), 16777216, 100000);
        }
    }
}

TEST(the_advised_command_writes_the_advised_file)
{
    zoetrope_text("compare rig.gltf --fit 3k --out report.html");
    const zoe_bytes page = file_bytes("report.html");
    const char *text = zoe_format(program_arena(), "%.*s", (int)page.size, (const char *)page.data);
    const char *flags = strstr(text, "--technique"), *end = strstr(text, "</code>"),
               *size = strstr(text, "Its pack takes ");
    require(flags && end > flags && size);
    zoetrope_text("bake rig.gltf %.*s", (int)(end - flags), flags);
    assert_in_range(file_bytes("baked.zoe").size, 1, 3000);
    assert_near((double)file_bytes("baked.zoe").size,
                1000 * strtod(size + strlen("Its pack takes "), NULL), 51);
}

TEST(fit_and_ram_bound_the_real_file_and_the_real_block)
{
    zoetrope_text("bake --clip walk --technique rigid --bits 16 --tolerance 2 --triangles 200 "
                  "--colors 16 --fit 60k --out small.glb");
    assert_in_range(file_bytes("small.glb").size, 20000, 60000);
    const cJSON *baked = zoetrope_json(
        "bake --clip walk --technique skinned --target m0 --ram 14k --out small.zoe --json");
    assert_in_range((uintmax_t)number_at(cJSON_GetObjectItem(baked, "target"), "ram_bytes"), 10000,
                    14000);
    assert_contains(text_at(baked, "flags"), "--triangles");
    assert_refused(2, "bake --ram 14k --out small.zoe", "--target");
    assert_refused(1, "bake rig.gltf --technique skinned --fit 10 --out small.zoe",
                   "the least that would is --fit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(visible_error_falls_as_sprites_improve),
        cmocka_unit_test(cracks_count_for_more_than_drift),
        cmocka_unit_test(an_excerpt_predicts_the_size_of_the_whole),
        cmocka_unit_test(total_bytes_is_the_size_of_the_file_that_the_flags_write),
        cmocka_unit_test(the_advised_command_writes_the_advised_file),
        cmocka_unit_test(fit_and_ram_bound_the_real_file_and_the_real_block),
    };
    return cmocka_run_group_tests(tests, program_setup, program_teardown);
}

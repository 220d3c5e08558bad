/* What the command line takes and refuses. Values are checked through the parser itself, since
 * starting the program for each would be slow. */
#include "app/cli/flags.h"
#include "formats/io/file.h"
#include "scene/switches.h"
#include "tests/support/program.h"

static bool read_line(const char *line, zoe_request *request, zoe_error *error)
{
    char *words[32] = {"zoetrope"};
    int count = 1;
    for (char *word = strtok(zoe_arena_text(program_arena(), line), " "); word;
         word = strtok(NULL, " "))
        words[count++] = word;
    return zoe_request_read(request, count, words, program_arena(), error);
}

static zoe_request request_of(const char *line)
{
    zoe_error error = {0};
    zoe_request request;
    require_ok(read_line(line, &request, &error), error);
    return request;
}

TEST(bad_usage_is_explained)
{
    static const char *const cases[][2] = {
        {"veiw", "no command: try compare, view"},
        {"info a.glb b.glb", "one model"},
        {"--colour 3", "no flag --colour"},
        {"view --tech rigid", "did you mean --technique?"},
        {"-json", "did you mean --json?"},
        {"--json=yes", "takes no value"},
        {"view --out", "--out needs a value"},
        {"view --out=", "--out needs a value"},
        {"view --out a.png --out b.png", "twice"},
        {"info --look ps1", "means nothing to info; it is for compare, view"},
        {"--technique rigid", "means nothing to compare"},
        {"view --bits 8", "needs --technique"},
        {"bake --technique rigid --directions 4", "it is for sprite"},
        {"pose --technique rigid --texture-size 8", "means nothing to pose"},
        {"view --technique voxel", "sprite, rigid, vertex, morph or skinned, not 'voxel'"},
        {"view --look snes", "ps1"},
        {"pose --time nan", "seconds"},
        {"pose --time inf", "seconds"},
        {"pose --time 1e39", "seconds"},
        {"pose --time 0.5s", "seconds"},
        {"pose --time 0,5", "seconds"},
        {"pose --time 0x10", "seconds"},
        {"view --size 0x0", "320x240"},
        {"view --size 320", "320x240"},
        {"view --size 320x240x2", "320x240"},
        {"view --size -320x240", "320x240"},
        {"view --size 8193x1", "8192"},
        {"view --size 4294967616x240", "8192"},
        {"--threads 0", "from 1 to 64"},
        {"--threads 1.5", "whole"},
        {"--simd mmx", "scalar, sse2, avx2 or neon"},
        {"--budget 0", "64k"},
        {"--budget -5k", "64k"},
        {"--budget 64q", "64k"},
        {"--frame-rate nan", "--frame-rate takes"},
        {"--bits 12", "8, 16 or 32"},
        {"--layer time=1", "needs a clip"},
        {"--layer clip=a,wieght=1", "'wieght=' is none of"},
        {"--layer clip=a,additive=1", "'additive=' is none of"},
        {"--layer clip=a,weight=-1", "weight takes"},
        {"--layer clip=a,weight=2,mask=b", "from 0 to 1"},
        {"--style blur", "shading, mapping"},
        {"--style filter", "nearest, three-point or bilinear"},
        {"--style cel=99", "whole number"},
        {"--overlay bones", "skeleton, wireframe or weights"},
        {"--cell 8x8", "needs a MODEL"},
    };
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        zoe_error error = {0};
        if (read_line(cases[i][0], &(zoe_request){0}, &error))
            stop_test("took \"%s\"", cases[i][0]);
        assert_int_equal(error.cause, ZOE_BAD_USAGE);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(flags_and_operands_come_in_any_order)
{
    const zoe_request request = request_of("--time=2 view --size 8X6 -- -odd.glb");
    assert_int_equal(request.command, ZOE_VIEW);
    assert_string_equal(request.model, "-odd.glb");
    assert_near(request.seconds, 2, 0);
    assert_int_equal(request.size.height, 6);
    assert_int_equal(request_of("Fox.glb").command, ZOE_COMPARE);
}

TEST(budgets_are_decimal_unless_they_say_otherwise)
{
    assert_int_equal(request_of("--budget 64k").budget, 64000);
    assert_int_equal(request_of("--budget 8.2KB").budget, 8200);
    assert_int_equal(request_of("--budget 64KiB").budget, 65536);
    assert_int_equal(request_of("--budget 1.5M").budget, 1500000);
    assert_int_equal(request_of("--budget 777").budget, 777);
}

TEST(names_in_a_layer_may_hold_commas_and_equals_signs)
{
    const zoe_layer_request layer =
        request_of("--layer clip=run,fast,additive,mask=a=b,time=2").layers[0];
    assert_string_equal(layer.clip, "run,fast");
    assert_string_equal(layer.mask, "a=b");
    assert_true(layer.additive);
    assert_near(layer.seconds, 2, 0);
    assert_near(layer.weight, 1, 0);
}

TEST(style_changes_only_what_it_names_whichever_comes_first)
{
    const zoe_look *look =
        request_of("--style filter=three-point,snap=off --look ps1 --style mipmaps,cel=3").look;
    assert_int_equal(look->style.filter, ZOE_THREE_POINT);
    assert_int_equal(look->style.cel_bands, 3);
    assert_true(look->style.mipmaps && !look->style.snap);
    assert_int_equal(look->style.mapping, ZOE_AFFINE);
    assert_string_equal(look->name, "ps1");
}

TEST(each_word_of_style_sets_what_it_says)
{
    const zoe_look *look =
        request_of("--style shading=flat,mapping=subdivided,depth=painter,color=ps1-dither,"
                   "shadow=blob,blend=subtract,textures=off,palette,fog,soften,shine=50")
            .look;
    assert_int_equal(look->style.shading, ZOE_FLAT);
    assert_int_equal(look->style.mapping, ZOE_SUBDIVIDED);
    assert_int_equal(look->style.hiding, ZOE_PAINTER);
    assert_int_equal(look->style.color_depth, ZOE_15_BITS_PS1_DITHER);
    assert_int_equal(look->style.shadow, ZOE_BLOB_SHADOW);
    assert_int_equal(look->style.translucency, ZOE_BLEND_SUBTRACT);
    assert_true(look->style.untextured && look->style.soften);
    assert_true(look->light_rows > 0 && look->fog_end > look->fog_start);
    assert_near(look->style.shine, 0.5, 0);
}

TEST(every_example_is_a_valid_command_line)
{
    for (uint32_t c = 0; c < ZOE_COMMAND_COUNT; c++)
        for (uint32_t i = 0; i < ZOE_MAX_EXAMPLES && zoe_commands[c]->examples[i]; i++) {
            const char *line = zoe_format(program_arena(), "%s %s", zoe_commands[c]->name,
                                          zoe_commands[c]->examples[i]);
            assert_int_equal(request_of(line).command, c);
        }
}

/* As a whole word, so that --cell is not found in --cells. */
static bool names_flag(const char *text, const char *lead, const char *name)
{
    const char *word = zoe_format(program_arena(), "%s--%s", lead, name);
    for (const char *at = text; (at = strstr(at, word)) != NULL; at++)
        if (strchr(" `\n", at[strlen(word)]))
            return true;
    return false;
}

TEST(help_and_the_manual_name_every_flag_command_and_switch)
{
    zoe_error error = {0};
    zoe_bytes page;
    require_ok(zoe_file_read("docs/commands.md", program_arena(), &page, &error), error);
    const char *manual = (const char *)page.data, *help = zoetrope_text("--help");
    const char *view = zoetrope_text("view --help");
    for (uint32_t i = 0; i < ZOE_ALL_FLAG_COUNT; i++) {
        const zoe_flag flag = zoe_flag_at(i);
        if (!names_flag(help, "\n  ", flag.name) || !names_flag(manual, "| `", flag.name))
            stop_test("--%s lacks a row in --help or in docs/commands.md", flag.name);
        assert_int_equal(names_flag(view, "\n  ", flag.name), zoe_flag_suits(&flag, ZOE_VIEW));
    }
    for (uint32_t c = 0; c < ZOE_COMMAND_COUNT; c++) {
        assert_contains(help, zoe_commands[c]->summary);
        assert_contains(manual, zoe_format(program_arena(), "\n## %s\n", zoe_commands[c]->name));
    }
    for (uint32_t i = 0; zoe_style_keys(i); i++) {
        assert_contains(view, zoe_format(program_arena(), "  %s=", zoe_style_keys(i)));
        assert_contains(manual, zoe_format(program_arena(), "`%s`", zoe_style_keys(i)));
    }
}

TEST(a_flag_that_would_change_nothing_is_refused)
{
    static const char *const cases[][2] = {
        {"rig.gltf --out page.html --layer clip=bend", "--layer is for the window"},
        {"rig.gltf --json --time 1", "--time is for the window"},
        {"rig.gltf --clip all --overlay skeleton", "--overlay is for the window"},
        {"rig.gltf --budget 9k --time 1", "--time is for the window"},
        {"demo --list --look ps1", "--look means nothing to demo --list"},
        {"demo --list --out list.png", "--out means nothing to demo --list"},
        {"demo --clip walk --out menu.png", "--clip needs a lesson"},
        {"doctor rig.gltf --time 1", "--time is for doctor's picture"},
        {"bake rig.gltf --budget 9k --directions 4 --out x.md2", "nothing to vertex bakes"},
        {"info rig.gltf --cell 8x8", "rig.gltf is not one"},
        {"convert rig.gltf --cell 8x8 --out x.glb", "rig.gltf is not one"},
    };
    for (size_t i = 0; i < ZOE_COUNT(cases); i++)
        assert_refused(2, cases[i][0], cases[i][1]);
}

TEST(statuses_tell_bad_usage_from_bad_input_and_failed_output)
{
    assert_string_equal(zoetrope_text("--version"), "zoetrope " ZOE_VERSION "\n");
    assert_refused(2, "view --size 0x0", "zoetrope: --size");
    assert_refused(2, "view --out picture.bmp", ".png or .gif");
    assert_refused(2, "pose rig.gltf --clip dance", "no clip 'dance'; it has bend");
    assert_refused(2, "pose rig.gltf --clip 1", "no clip '1'");
    assert_refused(2, "pose rig.gltf --layer clip=bend,mask=tail", "joint1, joint2");
    assert_refused(1, "info missing.glb", "missing.glb");
    assert_refused(1, "view --out nowhere/picture.png", "nowhere/picture.png");
    assert_refused(1, "pose rig.gltf >/dev/full", "standard output");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_usage_is_explained),
        cmocka_unit_test(flags_and_operands_come_in_any_order),
        cmocka_unit_test(budgets_are_decimal_unless_they_say_otherwise),
        cmocka_unit_test(names_in_a_layer_may_hold_commas_and_equals_signs),
        cmocka_unit_test(style_changes_only_what_it_names_whichever_comes_first),
        cmocka_unit_test(each_word_of_style_sets_what_it_says),
        cmocka_unit_test(every_example_is_a_valid_command_line),
        cmocka_unit_test(help_and_the_manual_name_every_flag_command_and_switch),
        cmocka_unit_test(a_flag_that_would_change_nothing_is_refused),
        cmocka_unit_test(statuses_tell_bad_usage_from_bad_input_and_failed_output),
    };
    return cmocka_run_group_tests(tests, program_setup, program_teardown);
}

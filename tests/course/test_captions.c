/* What the captions of the worlds, `poses` and `raster` claim, seen as a host sees it. */
#include "demos/demos.h"
#include "tests/viewer/hosting.h"

#include <stdio.h>

static test_host *open_lesson(zoe_arena *arena, const char *name)
{
    return host_open(arena, zoe_lesson_find(name), (zoe_show_settings){0});
}

static double readout(test_host *host, const char *settings, uint32_t panel, uint32_t index)
{
    host_restore(host, settings);
    host_draw(host);
    require(panel < host->page.panel_count && index < host->page.panels[panel].readout_count);
    return strtod(host->page.panels[panel].readouts[index].value, NULL);
}

/* How many pixels of the first panel differ between the two values of a switch. */
static size_t changed_by(test_host *host, const char *settings, const char *toggle)
{
    static zoe_color before[SURFACE_SIDE * SURFACE_SIDE];
    host_restore(host, settings);
    host_draw(host);
    host_set(host, toggle, "1");
    host_draw(host);
    memcpy(before, host->pixels[0], sizeof before);
    host_set(host, toggle, "0");
    host_draw(host);
    zoe_picture picture = surface_picture(host, 0);
    picture.pixels = before;
    return differing_pixels(picture, surface_picture(host, 0));
}

TEST(the_three_interpolations_turn_and_shrink_as_the_formulas_say)
{
    test_host *host = open_lesson(*state, "poses");
    const char *const half = "step=Interpolation&turn-between-keys=120&between-the-keys=0.5";
    const char *const quarter = "step=Interpolation&turn-between-keys=160&between-the-keys=0.25";
    assert_near(readout(host, half, 0, 0), 50, 0); /* cos(60 degrees) */
    assert_near(readout(host, half, 1, 0), 100, 0);
    assert_near(readout(host, quarter, 1, 1),
                80 - 2 * atan(tan(40.0 * ZOE_DEGREE) / 2) / ZOE_DEGREE, 0.6);
    assert_near(readout(host, quarter, 2, 1), 40, 0);
    zoe_show_destroy(host->show);
}

TEST(only_the_top_left_rule_draws_each_pixel_once)
{
    test_host *host = open_lesson(*state, "raster");
    for (uint32_t rule = 0; rule < 3; rule++) {
        char text[64];
        snprintf(text, sizeof text, "step=%%231&a-triangle-owns=%%23%u", rule);
        assert_true((readout(host, text, 0, 0) > 0) == (rule == 2));
        assert_true((readout(host, text, 1, 0) > 0) == (rule == 1));
    }
    const double all = readout(host, "step=Overdraw&skip-back-faces=0&near-to-far=0", 1, 0);
    assert_near(readout(host, "step=Overdraw&skip-back-faces=1&near-to-far=0", 1, 0), all / 2,
                0.15);
    assert_near(readout(host, "step=Overdraw&skip-back-faces=0&near-to-far=1", 1, 0), 1, 0.1);
    zoe_show_destroy(host->show);
}

TEST(skipping_hidden_leaves_saves_work_and_changes_no_pixel)
{
    test_host *host = open_lesson(*state, "lightmap");
    for (int second = 0; second < 16; second++) {
        char text[96];
        snprintf(text, sizeof text, "time=%d&surface=%%230&stop-drawing-at=1&far-to-near=1",
                 second);
        assert_int_equal(changed_by(host, text, "skip-hidden-leaves"), 0);
        /* Every pixel is covered. */
        assert_true(readout(host, text, 1, 1) >= 1);
    }
    assert_true(readout(host, "time=15", 1, 0) < readout(host, "time=22", 1, 0));
    assert_true(changed_by(host, "time=24", "far-to-near") > 100);
    zoe_show_destroy(host->show);
}

TEST(where_a_script_drops_the_depths_a_character_shows_through)
{
    static const char *const cases[][3] = {{"raycast", "time=11.5", "walls-hide-sprites"},
                                           {"backdrop", "time=14.8", "use-the-depths"},
                                           {"terrain", "time=10.6", "land-hides-runners"}};
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        test_host *host = open_lesson(*state, cases[i][0]);
        if (changed_by(host, cases[i][1], cases[i][2]) < 8)
            stop_test("nothing is hidden in %s", cases[i][0]);
        zoe_show_destroy(host->show);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_three_interpolations_turn_and_shrink_as_the_formulas_say),
        cmocka_unit_test(only_the_top_left_rule_draws_each_pixel_once),
        cmocka_unit_test(skipping_hidden_leaves_saves_work_and_changes_no_pixel),
        cmocka_unit_test(where_a_script_drops_the_depths_a_character_shows_through),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

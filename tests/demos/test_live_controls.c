/* A control that is enabled must change the picture, and what a lesson says must be on screen. */
#include "demos/demos.h"
#include "tests/viewer/hosting.h"

#include <stdio.h>

/* A lesson with steps is tried in each of them. The others are tried at these times. */
static const struct {
    const char *name;
    float seconds[3];
} lessons[] = {
    {"sprites", {2, 17, 21}},
    {"rigid", {1, 5, 10.5f}},
    {"vertex"},
    {"morph", {0.5f, 5.5f, 13}},
    {"skinning"},
    {"bindpose"},
    {"blending"},
    {"ik", {2.5f, 6.4f, 15}},
    {"crowd", {4}},
    {"eras", {1, 15}},
    {"poses"},
    {"raster"},
    {"raycast", {11.5f}},
    {"mode7", {1}},
    {"backdrop", {12.6f}},
    {"lightmap", {9}},
    {"terrain", {1}},
    {"beyond", {1.5f}},
    {"lab"},
};

/* A value that is far from the present one. */
static void move_control(test_host *host, const zoe_control *control)
{
    char text[64];
    const float far =
        control->value > (control->low + control->high) / 2 ? control->low : control->high;
    if (control->kind == ZOE_CHOICE)
        snprintf(text, sizeof text, "#%.0f", far);
    else
        snprintf(text, sizeof text, control->kind == ZOE_PAD ? "%g,0.1" : "%g", far);
    host_set(host, control->name, text);
}

static void try_controls(test_host *host, const char *state)
{
    host_restore(host, state);
    const uint64_t before = host_draw(host);
    for (uint32_t i = 0; i < host->page.control_count; i++) {
        const zoe_control *control = &host->page.controls[i];
        if (control->disabled)
            continue;
        move_control(host, control);
        if (host_draw(host) == before)
            stop_test("in %s at %s, %s changes nothing", host->page.kind->name, state,
                      control->name);
        host_restore(host, state);
        assert_true(host_draw(host) == before);
    }
}

TEST(every_enabled_control_changes_the_picture_in_every_step)
{
    for (size_t i = 0; i < ZOE_COUNT(lessons); i++) {
        test_host *host =
            host_open(*state, zoe_lesson_find(lessons[i].name), (zoe_show_settings){0});
        host_draw(host);
        const zoe_control *steps = host->page.steps;
        char text[96];
        require(steps || lessons[i].seconds[0] > 0);
        for (uint32_t step = 0; steps && step < steps->choice_count; step++) {
            /* The step is chosen by hand, at a time when the script is at another. */
            snprintf(text, sizeof text, "%s=%%23%u&time=0.4&paused=1", steps->name, step);
            try_controls(host, text);
        }
        for (uint32_t n = 0; n < 3 && lessons[i].seconds[n] > 0; n++) {
            snprintf(text, sizeof text, "time=%g&paused=1", lessons[i].seconds[n]);
            try_controls(host, text);
        }
        zoe_show_destroy(host->show);
    }
}

static test_host *lesson_in(zoe_arena *arena, const char *name, const char *state)
{
    test_host *host = host_open(arena, zoe_lesson_find(name), (zoe_show_settings){0});
    host_restore(host, state);
    host_draw(host);
    return host;
}

TEST(a_step_that_is_chosen_by_hand_opens_with_values_that_show_it)
{
    test_host *host = lesson_in(*state, "blending", "time=12");
    host_set(host, "step", "Mask");
    assert_near(host_control(host, "layer-weight")->value, 1, 0);
    host_set(host, "step", "Fades");
    assert_true(host_control(host, "fade-time")->value > 1);
    zoe_show_destroy(host->show);
}

TEST(picking_a_vertex_stops_the_script)
{
    test_host *host = lesson_in(*state, "skinning", "time=12");
    assert_true(host->page.scripted);
    zoe_show_point(host->show, 0, &(zoe_event){ZOE_POINTER_DOWN, {10, 30}});
    zoe_show_point(host->show, 0, &(zoe_event){ZOE_POINTER_UP, {10, 30}});
    host_draw(host);
    assert_false(host->page.scripted);
    zoe_show_destroy(host->show);
}

static long percent_in_label(const test_host *host, uint32_t panel)
{
    require(host->page.panels[panel].label_count > 0);
    const char *text = host->page.panels[panel].labels[0].text;
    return strtol(text + strcspn(text, "0123456789"), NULL, 10);
}

TEST(a_twist_collapses_a_linear_blend_at_the_wrist_and_the_thigh)
{
    test_host *host = lesson_in(*state, "skinning", "step=Twist");
    const char *const joints[] = {"forearm.L", "hand.L", "thigh.L"};
    for (size_t i = 0; i < ZOE_COUNT(joints); i++) {
        host_set(host, "joint", joints[i]);
        host_draw(host);
        assert_in_range(percent_in_label(host, 0), 0, 65);
        assert_in_range(percent_in_label(host, 1), 90, 100);
    }
    zoe_show_destroy(host->show);
}

TEST(exploding_the_parts_is_not_counted_as_error)
{
    test_host *host = lesson_in(*state, "rigid", "time=10.5&close-in-on-the-part=1&explode=1");
    const char *label = host->page.panels[1].labels[1].text;
    assert_in_range(strtol(label + strlen("Off by "), NULL, 10), 0, 4);
    zoe_show_destroy(host->show);
}

TEST(the_smallest_crowd_is_in_view)
{
    test_host *host = lesson_in(*state, "crowd", "actors=24&colour-by-technique=0");
    const zoe_picture plain = zoe_picture_create(*state, SURFACE_SIDE, SURFACE_SIDE);
    require(plain.pixels);
    memcpy(plain.pixels, host->pixels[0], sizeof host->pixels[0]);
    host_set(host, "colour-by-technique", "1");
    host_draw(host);
    assert_true(differing_pixels(plain, surface_picture(host, 0)) >
                SURFACE_SIDE * SURFACE_SIDE / 20);
    zoe_show_destroy(host->show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_enabled_control_changes_the_picture_in_every_step),
        cmocka_unit_test(a_step_that_is_chosen_by_hand_opens_with_values_that_show_it),
        cmocka_unit_test(picking_a_vertex_stops_the_script),
        cmocka_unit_test(a_twist_collapses_a_linear_blend_at_the_wrist_and_the_thigh),
        cmocka_unit_test(exploding_the_parts_is_not_counted_as_error),
        cmocka_unit_test(the_smallest_crowd_is_in_view),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

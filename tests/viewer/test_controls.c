/* A show with one control of each kind, worked as a user would work it. */
#include "tests/viewer/pictures.h"
#include "viewer/viewer_internal.h"

typedef struct worker {
    zoe_show *show;
    zoe_arena *arena;
    zoe_stage *stage;
    zoe_control *slider, *toggle, *choice, *pad, *long_choice;
} worker;

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    (void)state, (void)error;
    worker *d = (worker *)stage->settings.user;
    const char *names[200];
    for (size_t i = 0; i < ZOE_COUNT(names); i++)
        names[i] = "a name";
    d->stage = stage;
    stage->loop_seconds = 8;
    stage->sway_radians = -ZOE_PI / 2;
    stage->orbit.yaw_radians = 0;
    d->slider = zoe_stage_control(stage, &(zoe_control){ZOE_SLIDER, "Slider", .low = -10,
                                                        .high = 10, ZOE_SCRIPT({1, -10}, {3, 10})});
    d->toggle = zoe_stage_control(
        stage, &(zoe_control){ZOE_TOGGLE, "Toggle", .key = 't', ZOE_SCRIPT({1, 0}, {3, 1})});
    d->choice = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Choice", 1, .key = 'c', ZOE_CHOICES("a", "b", "c")});
    d->pad = zoe_stage_control(stage, &(zoe_control){ZOE_PAD, "Pad"});
    d->long_choice = zoe_stage_control(stage, &(zoe_control){ZOE_CHOICE, "Long", .choices = names,
                                                             .choice_count = ZOE_COUNT(names)});
    return true;
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    (void)state, (void)error;
    if (stage->clicked)
        zoe_stage_open(stage, &zoe_view_show);
    return true;
}

static const zoe_show_kind worker_show = {"desk", "Desk", "", 0, create, draw};

/* At a quarter of full size, so that pixels are not points. */
#define SCALE 0.25f

static void redraw(const worker *d)
{
    zoe_arena_reset(d->arena);
    draw_show(d->show, d->arena, ZOE_STAGE_WIDTH / 4, ZOE_STAGE_HEIGHT / 4);
}

static void go_to(const worker *d, float seconds)
{
    zoe_show_seek(d->show, seconds);
    redraw(d);
}

static worker *open_worker(worker *d)
{
    static const zoe_model empty = {ZOE_RIGID};
    d->show = open_show(&worker_show, (zoe_show_settings){&empty, .user = d, .interactive = true});
    require(d->stage && d->slider && d->toggle && d->choice && d->pad && d->long_choice);
    redraw(d);
    return d;
}

static zoe_hotspot find(const worker *d, zoe_action action, const zoe_control *control, int number)
{
    const zoe_viewer *viewer = zoe_viewer_of(d->stage);
    for (uint32_t i = 0; i < viewer->hotspot_count; i++) {
        const zoe_hotspot *spot = &viewer->hotspots[i];
        if (spot->action == action && spot->control == control && spot->number == number)
            return *spot;
    }
    stop_test("nothing on show does that");
}

static void drag(const worker *d, zoe_vec2 from, zoe_vec2 to)
{
    zoe_show_handle(d->show, &(zoe_event){ZOE_POINTER_DOWN, {from.x * SCALE, from.y * SCALE}});
    zoe_show_handle(d->show, &(zoe_event){ZOE_POINTER_MOVE, {to.x * SCALE, to.y * SCALE}});
    zoe_show_handle(d->show, &(zoe_event){ZOE_POINTER_UP, {to.x * SCALE, to.y * SCALE}});
    redraw(d);
}

static void click(const worker *d, zoe_hotspot spot)
{
    const zoe_vec2 middle = zoe_rect_point(spot.rect, 0.5f, 0.5f);
    drag(d, middle, middle);
}

TEST(scripts_ease_or_hold_and_join_up_round_the_loop)
{
    const worker *d = open_worker(&(worker){.arena = *state});
    const float cases[][3] = {{1, -10, 0}, {1.5f, -6.875f, 0}, {2, 0, 0}, {3, 10, 1},
                              {6, 0, 1},   {9, -10, 0},        {-2, 0, 1}};
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        go_to(d, cases[i][0]);
        assert_near(d->slider->value, cases[i][1], 1e-5);
        assert_near(d->toggle->value, cases[i][2], 0);
    }
    go_to(d, 2);
    assert_near(d->stage->orbit.yaw_radians, ZOE_PI / 2, 1e-5);
    zoe_show_destroy(d->show);
}

TEST(a_touch_stops_the_scripts_until_reset)
{
    const worker *d = open_worker(&(worker){.arena = *state});
    go_to(d, 3);
    press(d->show, 'c');
    go_to(d, 1);
    assert_near(d->slider->value, 10, 0);
    assert_int_equal(zoe_chosen(d->choice), 2);
    press(d->show, 'r');
    redraw(d);
    assert_near(d->slider->value, -10, 0);
    assert_int_equal(zoe_chosen(d->choice), 1);
    zoe_show_destroy(d->show);
}

TEST(the_pointer_works_every_kind_of_control)
{
    const worker *d = open_worker(&(worker){.arena = *state});
    const zoe_rect track = find(d, ZOE_DRAG_VALUE, d->slider, 0).track;
    drag(d, zoe_rect_point(track, 0.1f, 0.5f), zoe_rect_point(track, 0.75f, 30));
    assert_near(d->slider->value, 5, 1e-3);
    const zoe_rect pad = find(d, ZOE_DRAG_VALUE, d->pad, 0).track;
    drag(d, zoe_rect_point(pad, 0.5f, 0.5f), zoe_rect_point(pad, 2, 0.25f));
    assert_near(d->pad->value, 1, 0);
    assert_near(d->pad->y, 0.75, 1e-3);

    const bool was_on = zoe_is_on(d->toggle);
    click(d, find(d, ZOE_STEP_VALUE, d->toggle, 1));
    assert_true(zoe_is_on(d->toggle) != was_on);
    click(d, find(d, ZOE_SET_VALUE, d->choice, 2));
    assert_int_equal(zoe_chosen(d->choice), 2);

    click(d, find(d, ZOE_OPEN_LIST, d->long_choice, 0));
    click(d, find(d, ZOE_TURN_PAGE, NULL, 2));
    click(d, find(d, ZOE_SET_VALUE, d->long_choice, 199));
    assert_int_equal(zoe_chosen(d->long_choice), 199);
    zoe_show_destroy(d->show);
}

TEST(the_keyboard_works_every_kind_of_control_and_then_lets_go)
{
    const worker *d = open_worker(&(worker){.arena = *state});
    go_to(d, 1);
    d->choice->disabled = true;
    const int keys[] = {ZOE_KEY_TAB, ZOE_KEY_RIGHT, ZOE_KEY_TAB, ZOE_KEY_ENTER, 'c',
                        ZOE_KEY_TAB, ZOE_KEY_UP,    ZOE_KEY_TAB, ZOE_KEY_LEFT};
    for (size_t i = 0; i < ZOE_COUNT(keys); i++)
        assert_true(press(d->show, keys[i]));
    assert_near(d->slider->value, -9, 1e-5);
    assert_true(zoe_is_on(d->toggle));
    assert_int_equal(zoe_chosen(d->choice), 1);
    assert_near(d->pad->y, 0.05, 1e-6);
    assert_int_equal(zoe_chosen(d->long_choice), 199);
    assert_false(press(d->show, ZOE_KEY_TAB));
    assert_false(press(d->show, ZOE_KEY_ESCAPE));
    zoe_show_destroy(d->show);
}

TEST(the_clock_follows_speed_pause_step_and_scrub)
{
    const worker *d = open_worker(&(worker){.arena = *state});
    click(d, find(d, ZOE_PRESS_KEY, NULL, '['));
    zoe_show_advance(d->show, 0.08f);
    assert_false(zoe_show_is_idle(d->show));
    press(d->show, '.');
    zoe_show_advance(d->show, 0.08f);
    redraw(d);
    assert_near(d->stage->seconds, 0.04 + 1.0 / 30, 1e-6);
    assert_true(zoe_show_is_idle(d->show));

    press(d->show, ' ');
    click(d, find(d, ZOE_SCRUB, NULL, 0));
    assert_near(d->stage->seconds, 4, 1e-3);
    assert_true(zoe_show_is_idle(d->show));
    zoe_show_destroy(d->show);
}

TEST(a_drag_orbits_and_a_click_opens_a_show_that_escape_leaves)
{
    const worker *d = open_worker(&(worker){.arena = *state});
    drag(d, (zoe_vec2){300, 200}, (zoe_vec2){200, 200});
    go_to(d, 5);
    assert_near(d->stage->orbit.yaw_radians, 50 * ZOE_DEGREE, 1e-4);
    assert_string_equal(zoe_show_name(d->show), "desk");

    drag(d, (zoe_vec2){300, 200}, (zoe_vec2){301, 200});
    redraw(d);
    assert_string_equal(zoe_show_name(d->show), "view");
    assert_true(press(d->show, ZOE_KEY_ESCAPE));
    redraw(d);
    assert_string_equal(zoe_show_name(d->show), "desk");
    zoe_show_destroy(d->show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scripts_ease_or_hold_and_join_up_round_the_loop),
        cmocka_unit_test(a_touch_stops_the_scripts_until_reset),
        cmocka_unit_test(the_pointer_works_every_kind_of_control),
        cmocka_unit_test(the_keyboard_works_every_kind_of_control_and_then_lets_go),
        cmocka_unit_test(the_clock_follows_speed_pause_step_and_scrub),
        cmocka_unit_test(a_drag_orbits_and_a_click_opens_a_show_that_escape_leaves),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

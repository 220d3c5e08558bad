/* What holds for every lesson, and the menu. */
#include "assets/character.h"
#include "assets/props.h"
#include "bake/bake.h"
#include "demos/demos.h"
#include "tests/viewer/pictures.h"
#include "viewer/host.h"

enum { WIDTH = 192, HEIGHT = 108, POINTS_PER_PIXEL = ZOE_STAGE_WIDTH / WIDTH };

static zoe_picture draw_at(zoe_show *show, zoe_arena *arena, float seconds)
{
    zoe_show_seek(show, seconds);
    return draw_show(show, arena, WIDTH, HEIGHT);
}

static void click(zoe_show *show, float x_points, float y_points)
{
    const zoe_vec2 at = {x_points / POINTS_PER_PIXEL, y_points / POINTS_PER_PIXEL};
    zoe_show_handle(show, &(zoe_event){ZOE_POINTER_DOWN, at});
    zoe_show_handle(show, &(zoe_event){ZOE_POINTER_UP, at});
}

TEST(a_picture_does_not_depend_on_those_before_it)
{
    for (uint32_t i = 0; i < ZOE_LESSON_COUNT; i++) {
        zoe_show *forward = open_show(zoe_lessons[i], (zoe_show_settings){0});
        zoe_show *backward = open_show(zoe_lessons[i], (zoe_show_settings){0});
        const float loop = zoe_show_loop_seconds(forward);
        const zoe_picture early = draw_at(forward, *state, 0.2f * loop);
        const zoe_picture late = draw_at(forward, *state, 0.8f * loop);
        assert_true(differing_pixels(early, late) > 100);
        assert_int_equal(differing_pixels(late, draw_at(backward, *state, 0.8f * loop)), 0);
        assert_int_equal(differing_pixels(early, draw_at(backward, *state, 0.2f * loop)), 0);
        zoe_show_destroy(forward);
        zoe_show_destroy(backward);
    }
}

TEST(a_key_changes_the_scene_and_reset_brings_it_back)
{
    static const char keys[ZOE_LESSON_COUNT + 1] = "decbsmsbclssnslsbds";
    for (uint32_t i = 0; i < ZOE_LESSON_COUNT; i++) {
        zoe_show *show = open_show(zoe_lessons[i], (zoe_show_settings){0});
        const zoe_picture before = draw_at(show, *state, 1.25f);
        assert_true(press(show, keys[i]));
        const zoe_picture after = draw_at(show, *state, 1.25f);
        /* Left of the controls, which would change anyway. */
        if (differing_pixels(zoe_picture_crop(&before, 0, 0, WIDTH * 2 / 3, HEIGHT), after) < 20)
            stop_test("%s ignores the key %c", zoe_lessons[i]->name, keys[i]);
        press(show, 'r');
        assert_int_equal(differing_pixels(before, draw_at(show, *state, 1.25f)), 0);
        zoe_show_destroy(show);
    }
}

/* `refusals` has, for each lesson, words of its reason, or NULL if it should play. */
static void try_model(zoe_arena *arena, zoe_model *model, const char *const refusals[])
{
    require(model);
    for (uint32_t i = 0; i < ZOE_LESSON_COUNT; i++) {
        zoe_error error = {0};
        const zoe_show_settings settings = {model, "prop.glb", .simd = zoe_simd_best()};
        zoe_show *show = zoe_show_create(zoe_lessons[i], &settings, &error);
        if (refusals[i]) {
            assert_null(show);
            assert_int_equal(error.cause, ZOE_UNSUPPORTED);
            assert_contains(error.message, "prop.glb: this lesson needs");
            assert_contains(error.message, refusals[i]);
            assert_contains(error.message, "try another");
            continue;
        }
        require_ok(show, error);
        draw_at(show, arena, 0.75f * zoe_show_loop_seconds(show));
        zoe_show_destroy(show);
    }
    zoe_model_destroy(model);
}

TEST(a_model_that_lacks_the_subject_is_told_why)
{
    zoe_error error = {0};
    try_model(*state, zoe_sword_create(&zoe_heap, &error),
              (const char *const[ZOE_LESSON_COUNT]){NULL, NULL, "a clip", "morph targets", "a skin",
                                                    "a skin", "two clips",
                                                    "legs", [10] = "a skin", [17] = "a clip"});
    try_model(*state, zoe_flag_create(&zoe_heap, 4, 16, &error),
              (const char *const[ZOE_LESSON_COUNT]){
                  [4] = "a skin", "a skin", "two clips", "legs", [10] = "a skin"});

    zoe_model *flag = zoe_flag_create(&zoe_heap, 4, 16, &error);
    require_ok(flag, error);
    const zoe_bake_options sheet = {
        ZOE_SPRITE, .choices = {.directions = 1, .height = 8, .frames_per_second = 1}};
    try_model(*state, zoe_bake(flag, &sheet, &error),
              (const char *const[ZOE_LESSON_COUNT]){
                  NULL, "3D mesh", "3D mesh", "3D mesh", "a skin", "a skin", "two clips", "legs",
                  "3D mesh", [10] = "a skin", "3D mesh", [14] = "3D mesh", "3D mesh", "3D mesh",
                  "3D mesh"});
    zoe_model_destroy(flag);
}

static zoe_picture first_picture(zoe_arena *arena, const char *lesson, zoe_show_settings settings)
{
    zoe_show *show = open_show(zoe_lesson_find(lesson), settings);
    const zoe_picture picture = draw_at(show, arena, 1.25f);
    zoe_show_destroy(show);
    return picture;
}

TEST(lessons_with_subjects_of_their_own_still_heed_a_clip_or_a_look)
{
    const zoe_show_settings jump = {.has_clip = true, .clip = ZOE_CLIP_JUMP};
    const struct {
        const char *lesson;
        zoe_show_settings settings;
    } cases[] = {{"vertex", jump}, {"blending", jump}, {"eras", {.look = zoe_look_find("ps1")}}};
    for (size_t i = 0; i < ZOE_COUNT(cases); i++)
        assert_true(
            differing_pixels(first_picture(*state, cases[i].lesson, cases[i].settings),
                             first_picture(*state, cases[i].lesson, (zoe_show_settings){0})) > 100);
}

TEST(a_clip_is_refused_where_the_sliders_are_all_the_motion)
{
    zoe_error error = {0};
    assert_null(
        zoe_show_create(zoe_lesson_find("morph"), &(zoe_show_settings){.has_clip = true}, &error));
    assert_contains(error.message, "leave out --clip");
}

TEST(a_paused_lesson_shows_the_result_of_a_click_before_it_rests)
{
    zoe_show *show = open_show(zoe_lesson_find("eras"), (zoe_show_settings){.interactive = true});
    press(show, ' ');
    const zoe_picture grid = settled(show, *state, WIDTH, HEIGHT);
    click(show, 800, 150);
    const zoe_picture enlarged = settled(show, *state, WIDTH, HEIGHT);
    assert_true(differing_pixels(grid, enlarged) > WIDTH * HEIGHT / 4);
    assert_int_equal(differing_pixels(enlarged, draw_show(show, *state, WIDTH, HEIGHT)), 0);
    zoe_show_destroy(show);
}

TEST(short_of_memory_a_lesson_fails_cleanly)
{
    const zoe_picture picture = zoe_picture_create(*state, WIDTH, HEIGHT);
    for (uint32_t i = 0; i < ZOE_LESSON_COUNT; i++)
        for (long refuse = 3 + (long)i % 4; refuse < 30; refuse += 7) {
            counting_heap heap = {.refuse = refuse};
            const zoe_allocator allocator = counting_allocator(&heap);
            const zoe_show_settings settings = {.simd = zoe_simd_best(), .allocator = &allocator};
            zoe_error error = {0};
            zoe_show *show = zoe_show_create(zoe_lessons[i], &settings, &error);
            if (!show || !zoe_show_draw(show, &picture, &error))
                assert_int_equal(error.cause, ZOE_NO_MEMORY);
            zoe_show_destroy(show);
            assert_int_equal(heap.live, 0);
        }
}

static zoe_rect card_of(zoe_show *menu, const zoe_show_kind *lesson)
{
    zoe_error error = {0};
    zoe_page page;
    require_ok(zoe_show_draw_panels(menu, NULL, NULL, &page, &error), error);
    for (uint32_t i = 0; i < page.panel_count; i++)
        if (page.panels[i].opens == lesson)
            return page.panels[i].rect;
    stop_test("the menu has no card for %s", lesson->name);
}

TEST(the_menu_opens_a_lesson_by_click_or_digit_and_escape_returns)
{
    zoe_show *show = open_show(&zoe_lesson_menu, (zoe_show_settings){.interactive = true});
    draw_at(show, *state, 0);
    const zoe_rect card = card_of(show, zoe_lesson_find("rigid"));
    draw_at(show, *state, 0);
    click(show, card.x + card.width / 2, card.y + card.height / 2);
    draw_at(show, *state, 0);
    draw_at(show, *state, 0);
    assert_string_equal(zoe_show_name(show), "rigid");
    press(show, ZOE_KEY_ESCAPE);
    draw_at(show, *state, 0);
    assert_string_equal(zoe_show_name(show), "menu");
    press(show, '6');
    draw_at(show, *state, 0);
    draw_at(show, *state, 0);
    assert_string_equal(zoe_show_name(show), "bindpose");
    zoe_show_destroy(show);
}

TEST(lessons_are_found_by_their_whole_names)
{
    for (uint32_t i = 0; i < ZOE_LESSON_COUNT; i++)
        assert_ptr_equal(zoe_lesson_find(zoe_lessons[i]->name), zoe_lessons[i]);
    assert_null(zoe_lesson_find("skin"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_does_not_depend_on_those_before_it),
        cmocka_unit_test(a_key_changes_the_scene_and_reset_brings_it_back),
        cmocka_unit_test(a_model_that_lacks_the_subject_is_told_why),
        cmocka_unit_test(lessons_with_subjects_of_their_own_still_heed_a_clip_or_a_look),
        cmocka_unit_test(a_clip_is_refused_where_the_sliders_are_all_the_motion),
        cmocka_unit_test(a_paused_lesson_shows_the_result_of_a_click_before_it_rests),
        cmocka_unit_test(short_of_memory_a_lesson_fails_cleanly),
        cmocka_unit_test(the_menu_opens_a_lesson_by_click_or_digit_and_escape_returns),
        cmocka_unit_test(lessons_are_found_by_their_whole_names),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

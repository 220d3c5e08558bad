/* `view` and `compare`, judged by their pixels. */
#include "assets/character.h"
#include "tests/support/rigs.h"
#include "tests/viewer/pictures.h"
#include "viewer/names.h"
#include "viewer/viewport.h"

#include <stdio.h>

enum { WIDTH = 160, HEIGHT = 120 };

static zoe_model *character(void)
{
    zoe_error error = {0};
    zoe_model *model = zoe_character_create(&zoe_heap, &error);
    require_ok(model, error);
    return model;
}

/* A red fin, far from the origin, that two clips turn about its root by +60 and -60 degrees. */
static zoe_model *fin(float unit)
{
    zoe_draft draft = chain_draft(1, 1, 2);
    zoe_vec3 corners[] = {{-0.25f * unit, 0, 0}, {0.25f * unit, 0, 0}, {0, 2 * unit, 0}};
    zoe_material red = ZOE_MATERIAL_DEFAULT;
    red.color = ZOE_RGB(255, 0, 0);
    red.unlit = red.double_sided = true;
    draft.technique = ZOE_RIGID;
    draft.nodes[0].rest.translation = (zoe_vec3){8 * unit, 4 * unit, 0};
    draft.material_count = draft.mesh_count = draft.part_count = 1;
    draft.materials = &red;
    draft.meshes = &(zoe_draft_mesh){"fin", 3, 1, 0, (uint32_t[]){0, 1, 2}, {1, 0, corners}};
    draft.parts = &(zoe_part){0, 0, ZOE_NONE};
    add_turn(&draft, 0, 0, 60, 60, 0.25f);
    add_turn(&draft, 1, 0, -60, -60, 0.25f);
    zoe_model *model = build_rig(&draft);
    zoe_draft_destroy(&draft);
    return model;
}

/* Around the fin. */
static zoe_area red_box(zoe_picture picture)
{
    zoe_area box = NO_PIXELS;
    for (int32_t y = 0; y < picture.height; y++)
        for (int32_t x = 0; x < picture.width; x++)
            if (pixel_at(&picture, x, y) == ZOE_RGB(255, 0, 0))
                box = with_pixel(box, x, y);
    return box;
}

static zoe_picture viewed(zoe_arena *arena, zoe_show_settings settings)
{
    settings.width = WIDTH;
    settings.height = HEIGHT;
    zoe_show *show = open_show(&zoe_view_show, settings);
    const zoe_picture picture = draw_show(show, arena, WIDTH, HEIGHT);
    zoe_show_destroy(show);
    return picture;
}

TEST(a_model_fills_the_view_whatever_its_units)
{
    zoe_model *small = fin(1.0f / 1024), *large = fin(1024);
    const zoe_picture picture = viewed(*state, (zoe_show_settings){small});
    assert_int_equal(differing_pixels(picture, viewed(*state, (zoe_show_settings){large})), 0);
    const zoe_area box = red_box(picture);
    assert_true(box.left > 0 && box.top > 0 && box.right < WIDTH && box.bottom < HEIGHT);
    assert_true(box.bottom - box.top > HEIGHT / 2);
    zoe_model_destroy(small);
    zoe_model_destroy(large);
}

TEST(a_sprite_is_framed_by_its_texels_and_stands_on_the_floor)
{
    const zoe_cell cell = {0, 0, 10, 20, -4, -20};
    const zoe_model sprite = {ZOE_SPRITE, .frame_count = 1, .atlas = {1, &cell, {1, 2, 3}, 0.5f}};
    const zoe_box box = zoe_stage_bounds(&(zoe_stage){0}, &sprite, ZOE_REST);
    assert_vec3_near(box.min, ((zoe_vec3){1 - 3, 2, 3}), 1e-5);
    assert_vec3_near(box.max, ((zoe_vec3){1 + 3, 2 + 10, 3}), 1e-5);
}

TEST(a_frame_does_not_depend_on_the_frames_before_it)
{
    zoe_model *model = character();
    zoe_show_settings settings = {model, .look = zoe_look_find("quake"), .width = WIDTH,
                                  .height = HEIGHT};
    zoe_show *show = open_show(&zoe_view_show, settings);
    const zoe_picture first = draw_show(show, *state, WIDTH, HEIGHT);
    zoe_show_seek(show, 0.25f);
    const zoe_picture later = draw_show(show, *state, WIDTH, HEIGHT);
    settings.seconds = 0.25f;
    assert_true(differing_pixels(first, later) > 100);
    assert_int_equal(differing_pixels(later, viewed(*state, settings)), 0);
    zoe_show_destroy(show);
    zoe_model_destroy(model);
}

TEST(an_era_is_enlarged_into_whole_blocks)
{
    zoe_model *model = fin(1);
    zoe_show *show =
        open_show(&zoe_view_show, (zoe_show_settings){model, .look = zoe_look_find("ps1")});
    const zoe_size size = zoe_show_size(show);
    assert_true(size.width == 3 * 320 && size.height == 3 * 240);
    const zoe_picture picture = draw_show(show, *state, size.width, size.height);
    size_t strays = 0;
    for (int32_t y = 0; y < size.height; y++)
        for (int32_t x = 0; x < size.width; x++)
            strays += pixel_at(&picture, x, y) != pixel_at(&picture, x - x % 3, y - y % 3);
    assert_int_equal(strays, 0);
    zoe_show_destroy(show);
    zoe_model_destroy(model);
}

TEST(overlays_and_layers_change_the_picture_and_an_empty_layer_does_not)
{
    zoe_model *model = character();
    const uint32_t walk = zoe_model_find_clip(model, "walk"),
                   run = zoe_model_find_clip(model, "run");
    assert_int_equal(zoe_show_default_clip(model), walk);
    const zoe_picture plain = viewed(*state, (zoe_show_settings){model, .seconds = 0.25f});
    const zoe_layer idle[] = {{walk, 0.25f, 1}, {walk, 0, 0}},
                    mixed[] = {{walk, 0.25f, 1}, {run, 0, 1}};
    const zoe_show_settings same = {model, .layer_count = 2, .layers = idle};
    assert_int_equal(differing_pixels(plain, viewed(*state, same)), 0);
    const zoe_show_settings others[] = {
        {model, .layer_count = 2, .layers = mixed},
        {model, .seconds = 0.25f, .skeleton = true},
        {model, .seconds = 0.25f, .wireframe = true},
        {model, .seconds = 0.25f, .weights = true, .weight_node = ZOE_ALL_JOINTS},
    };
    for (size_t i = 0; i < ZOE_COUNT(others); i++)
        assert_true(differing_pixels(plain, viewed(*state, others[i])) > 50);
    zoe_model_destroy(model);
}

TEST(picking_a_joint_brings_up_its_weights)
{
    zoe_model *model = fin(1);
    zoe_show *show = open_show(&zoe_view_show, (zoe_show_settings){model, .interactive = true});
    assert_false(zoe_area_is_empty(red_box(draw_show(show, *state, WIDTH, HEIGHT))));
    press(show, 'j');
    assert_true(zoe_area_is_empty(red_box(draw_show(show, *state, WIDTH, HEIGHT))));
    press(show, 'w');
    assert_false(zoe_area_is_empty(red_box(draw_show(show, *state, WIDTH, HEIGHT))));
    zoe_show_destroy(show);
    zoe_model_destroy(model);
}

TEST(a_likely_name_finds_the_plainest_clip_that_moves)
{
    const zoe_clip clips[] = {
        {"Idle", 1}, {"Walk_Back", 1}, {"walk", 0}, {"A|WALK", 1}, {"Run", 1}};
    const zoe_model model = {.clip_count = ZOE_COUNT(clips), .clips = clips};
    assert_int_equal(zoe_clip_called(&model, "jump walk run"), 3);
    assert_int_equal(zoe_clip_called(&model, "running"), ZOE_NONE);
    assert_int_equal(zoe_clip_called(&model, ""), ZOE_NONE);
}

/* Halfway through the fade from one of the fin's clips to the other. */
static int32_t height_in_fade(zoe_arena *arena, zoe_technique technique)
{
    zoe_model *model = fin(1);
    zoe_show *show =
        open_show(&zoe_view_show, (zoe_show_settings){model, .has_technique = true,
                                                      .technique = technique, .interactive = true});
    for (int i = 0; i < 7; i++)
        press(show, '-'); /* upright, it is taller than in either clip */
    draw_show(show, arena, 1, 1);
    press(show, 'c');
    draw_show(show, arena, 1, 1);
    zoe_show_seek(show, 0.4f);
    const zoe_area box = red_box(draw_show(show, arena, 320, 180));
    zoe_show_destroy(show);
    zoe_model_destroy(model);
    return box.bottom - box.top;
}

/* A blended rotation stands the fin upright, but a straight line between its tips gives cos 60. */
TEST(in_a_fade_rigid_limbs_turn_and_per_vertex_limbs_shrink)
{
    const double turned = height_in_fade(*state, ZOE_RIGID);
    assert_true(turned > 40);
    assert_near(height_in_fade(*state, ZOE_VERTEX) / turned, 0.5, 0.08);
}

TEST(the_comparison_has_five_panels_and_without_times_is_repeatable)
{
    zoe_model *model = fin(1);
    zoe_picture pictures[2];
    for (int i = 0; i < 2; i++) {
        zoe_show *show = open_show(&zoe_compare_show, (zoe_show_settings){model});
        pictures[i] = draw_show(show, *state, 5 * 64, 180);
        zoe_show_destroy(show);
    }
    assert_int_equal(differing_pixels(pictures[0], pictures[1]), 0);
    for (int32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        assert_false(
            zoe_area_is_empty(red_box(zoe_picture_crop(&pictures[0], 64 * t, 0, 64, 180))));
    zoe_model_destroy(model);
}

TEST(a_technique_that_cannot_be_had_stops_a_view_to_a_file_but_not_a_comparison)
{
    static const zoe_model empty = {ZOE_RIGID};
    zoe_show *show = open_show(&zoe_compare_show, (zoe_show_settings){&empty, .interactive = true});
    press(show, ' ');
    settled(show, *state, 32, 18);
    zoe_show_destroy(show);

    zoe_error error = {0};
    show = open_show(&zoe_view_show, (zoe_show_settings){&empty, .has_technique = true});
    const zoe_picture picture = zoe_picture_create(*state, 8, 8);
    assert_false(zoe_show_draw(show, &picture, &error));
    assert_int_equal(error.cause, ZOE_UNSUPPORTED);
    zoe_show_destroy(show);
}

static void keep_warning(void *user, const char *message)
{
    snprintf(user, 512, "%s", message);
}

TEST(only_a_broken_rig_mentions_the_doctor)
{
    char warning[512] = "";
    zoe_error error = {.warn = keep_warning, .user = warning};
    zoe_model *healthy = character(), broken = *healthy;
    zoe_show_destroy(zoe_show_create(&zoe_view_show, &(zoe_show_settings){healthy}, &error));
    assert_string_equal(warning, "");

    zoe_skin skin = healthy->skins[0];
    zoe_affine *matrices = ZOE_TAKE(*state, zoe_affine, skin.joint_count);
    require(matrices);
    for (uint32_t j = 0; j < skin.joint_count; j++)
        matrices[j] = zoe_affine_inverse(skin.joint_from_mesh[j]);
    skin.joint_from_mesh = matrices;
    broken.skins = &skin;
    zoe_show_destroy(zoe_show_create(&zoe_compare_show, &(zoe_show_settings){&broken}, &error));
    assert_contains(warning, "zoetrope doctor");
    zoe_model_destroy(healthy);
}

TEST(a_warm_frame_allocates_nothing)
{
    counting_heap heap = {0};
    const zoe_allocator allocator = counting_allocator(&heap);
    zoe_show *show = open_show(&zoe_view_show, (zoe_show_settings){.skeleton = true,
                                                                   .weights = true,
                                                                   .allocator = &allocator,
                                                                   .interactive = true});
    draw_show(show, *state, WIDTH, HEIGHT);
    const long warm = heap.requests;
    draw_show(show, *state, WIDTH, HEIGHT);
    assert_int_equal(heap.requests, warm);
    zoe_show_destroy(show);
}

TEST(any_allocation_may_fail)
{
    zoe_model *model = fin(1);
    const zoe_picture picture = zoe_picture_create(*state, 16, 9);
    for (long refuse = 1;; refuse++) {
        counting_heap heap = {.refuse = refuse};
        const zoe_allocator allocator = counting_allocator(&heap);
        const zoe_show_settings settings = {model,
                                            .has_technique = true,
                                            .technique = ZOE_VERTEX,
                                            .look = zoe_look_find("doom"),
                                            .skeleton = true,
                                            .allocator = &allocator,
                                            .interactive = true};
        zoe_error error = {0};
        zoe_show *show = zoe_show_create(&zoe_view_show, &settings, &error);
        const bool ok = show && zoe_show_draw(show, &picture, &error);
        zoe_show_destroy(show);
        assert_int_equal(heap.live, 0);
        assert_true(ok || error.cause == ZOE_NO_MEMORY);
        if (heap.requests < refuse) {
            assert_true(ok);
            break;
        }
    }
    zoe_model_destroy(model);
}

TEST(any_events_at_any_size_give_an_opaque_picture)
{
    static const zoe_size sizes[] = {{1, 1}, {2, 90}, {300, 1}, {96, 54}, {31, 47}};
    static const int keys[] = {
        'c',           't',          'l',          's',           'w',         'e',
        'j',           'p',          'h',          ' ',           '.',         ',',
        ']',           '+',          ZOE_KEY_TAB,  ZOE_KEY_TAB,   ZOE_KEY_TAB, ZOE_KEY_ENTER,
        ZOE_KEY_RIGHT, ZOE_KEY_DOWN, ZOE_KEY_LEFT, ZOE_KEY_ESCAPE};
    zoe_error error = {0};
    zoe_model *model = fin(1);
    zoe_show *show = open_show(&zoe_view_show, (zoe_show_settings){model, .interactive = true});
    uint32_t seed = 7;
    for (int frame = 0; frame < 60; frame++) {
        const zoe_size size = sizes[zoe_random_below(&seed, ZOE_COUNT(sizes))];
        const zoe_picture picture = draw_show(show, *state, size.width, size.height);
        for (int32_t i = 0; i < size.width * size.height; i++)
            require(zoe_color_channel(((zoe_color *)picture.pixels)[i], ZOE_ALPHA) == 255);
        for (int i = 0; i < 12; i++) {
            zoe_event event = {(zoe_event_kind)zoe_random_below(&seed, ZOE_KEY + 1)};
            event.at.x = zoe_random(&seed) * (float)size.width;
            event.at.y = zoe_random(&seed) * (float)size.height;
            event.notches = zoe_random_between(&seed, -9, 9);
            event.key = keys[zoe_random_below(&seed, ZOE_COUNT(keys))];
            zoe_show_handle(show, &event);
        }
        zoe_show_advance(show, 0.05f);
        if (frame % 25 == 24)
            require_ok(zoe_show_adopt_model(show, fin(2), "鱼鳍.glb", &error), error);
        if (frame % 10 == 9)
            zoe_show_notify(show, "broken.glb: byte 12: the file ends too soon");
    }
    zoe_show_destroy(show);
    zoe_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_fills_the_view_whatever_its_units),
        cmocka_unit_test(a_sprite_is_framed_by_its_texels_and_stands_on_the_floor),
        cmocka_unit_test(a_frame_does_not_depend_on_the_frames_before_it),
        cmocka_unit_test(an_era_is_enlarged_into_whole_blocks),
        cmocka_unit_test(overlays_and_layers_change_the_picture_and_an_empty_layer_does_not),
        cmocka_unit_test(picking_a_joint_brings_up_its_weights),
        cmocka_unit_test(a_likely_name_finds_the_plainest_clip_that_moves),
        cmocka_unit_test(in_a_fade_rigid_limbs_turn_and_per_vertex_limbs_shrink),
        cmocka_unit_test(the_comparison_has_five_panels_and_without_times_is_repeatable),
        cmocka_unit_test(
            a_technique_that_cannot_be_had_stops_a_view_to_a_file_but_not_a_comparison),
        cmocka_unit_test(only_a_broken_rig_mentions_the_doctor),
        cmocka_unit_test(a_warm_frame_allocates_nothing),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(any_events_at_any_size_give_an_opaque_picture),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

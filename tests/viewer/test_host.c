/* The comparison and the viewer, as a host that does its own layout sees them. */
#include "measure/quantities.h"
#include "tests/support/rigs.h"
#include "tests/viewer/hosting.h"

/* A triangle that slides 40 times its own size along X in its first clip, and turns in its second.
 */
static zoe_model *traveller(void)
{
    zoe_draft draft = chain_draft(1, 1, 2);
    zoe_vec3 corners[] = {{-0.5f, 0, 0}, {0.5f, 0, 0}, {0, 1, 0}};
    zoe_material red = ZOE_MATERIAL_DEFAULT;
    red.color = ZOE_RGB(255, 0, 0);
    red.unlit = red.double_sided = true;
    draft.technique = ZOE_RIGID;
    draft.material_count = draft.mesh_count = draft.part_count = 1;
    draft.materials = &red;
    draft.meshes = &(zoe_draft_mesh){"sail", 3, 1, 0, (uint32_t[]){0, 1, 2}, {1, 0, corners}};
    draft.parts = &(zoe_part){0, 0, ZOE_NONE};
    add_channel(&draft, 0, ZOE_PATH_TRANSLATION, 0, 2, (const float[]){0, 1},
                (const zoe_vec3[]){{0, 0, 0}, {40, 0, 0}});
    add_turn(&draft, 1, 0, 60, 90, 1);
    zoe_model *model = build_rig(&draft);
    zoe_draft_destroy(&draft);
    return model;
}

static uint32_t red_pixels(test_host *host, uint32_t surface)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < SURFACE_SIDE * SURFACE_SIDE; i++)
        count += host->pixels[surface][i] == ZOE_RGB(255, 0, 0);
    return count;
}

static const zoe_readout *readout_of(const zoe_panel *panel, zoe_quantity quantity)
{
    for (uint32_t i = 0; i < panel->readout_count; i++)
        if (strcmp(panel->readouts[i].label, zoe_quantities[quantity].title) == 0)
            return &panel->readouts[i];
    return NULL;
}

TEST(a_saved_state_brings_back_the_same_picture)
{
    test_host *first = host_open(*state, &zoe_view_show, (zoe_show_settings){0});
    const uint64_t plain = host_settle(first);
    host_set(first, "clip", "run");
    host_set(first, "look", "ps1");
    host_set(first, "fog", "0");
    host_set(first, "paused", "1");
    host_settle(first);
    host_set(first, "time", "0.25");
    host_set(first, "camera", "90,30,2");
    const uint64_t changed = host_settle(first);
    assert_true(changed != plain);
    char text[256];
    assert_in_range(zoe_show_save(first->show, text, sizeof text), 1, sizeof text - 1);
    assert_contains(text, "clip=run&look=ps1");

    test_host *second = host_open(*state, &zoe_view_show, (zoe_show_settings){0});
    host_restore(second, text);
    assert_true(host_settle(second) == changed);
    zoe_show_destroy(first->show);
    zoe_show_destroy(second->show);
}

TEST(a_bad_item_in_a_link_is_named_and_the_others_still_apply)
{
    test_host *host = host_open(*state, &zoe_view_show, (zoe_show_settings){0});
    zoe_error error = {0};
    assert_false(zoe_show_restore(host->show, "clip=moonwalk&time=x&nonsense&edges=1", &error));
    assert_contains(error.message, "moonwalk");
    host_draw(host);
    assert_true(zoe_is_on(host_control(host, "edges")));
    zoe_show_destroy(host->show);
}

TEST(a_pause_during_a_fade_shows_the_clip_that_is_named)
{
    test_host *host = host_open(*state, &zoe_view_show, (zoe_show_settings){0});
    host_restore(host, "clip=wave&time=0.1&paused=1");
    const uint64_t wave = host_settle(host);
    host_restore(host, "");
    host_draw(host);
    host_set(host, "clip", "wave");
    host_draw(host);
    zoe_show_advance(host->show, 0.1f);
    assert_true(host_draw(host) != wave);
    host_set(host, "paused", "1");
    assert_true(host_draw(host) == wave);
    zoe_show_destroy(host->show);
}

TEST(every_technique_follows_a_travelling_character)
{
    zoe_model *model = traveller();
    test_host *host =
        host_open(*state, &zoe_compare_show, (zoe_show_settings){model, .has_clip = true});
    host_restore(host, "time=0.8&paused=1&camera=0,0,1");
    host_settle(host);
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        assert_in_range(red_pixels(host, t), SURFACE_SIDE * SURFACE_SIDE / 10, UINT32_MAX);
    zoe_show_destroy(host->show);
    zoe_model_destroy(model);
}

TEST(the_figures_are_those_of_a_like_for_like_bake_and_each_is_explained)
{
    zoe_model *model = traveller();
    const uint32_t clip = 1;
    test_host *host = host_open(*state, &zoe_compare_show,
                                (zoe_show_settings){model, .has_clip = true, .clip = clip});
    host_settle(host);
    zoe_error error = {0};
    const zoe_bake_options options =
        zoe_like_for_like(model, (zoe_bake_options){ZOE_VERTEX, {1, &clip}});
    zoe_model *baked = zoe_bake(model, &options, &error);
    zoe_measurement measured;
    require_ok(baked && zoe_measure(model, baked, &options, &measured, NULL, &error), error);
    const zoe_panel *panel = &host->page.panels[ZOE_VERTEX];
    const zoe_quantity rows[] = {ZOE_SHIPPED_BYTES, ZOE_ONCE_BYTES, ZOE_BYTES_PER_SECOND,
                                 ZOE_VISIBLE_ERROR};
    for (size_t i = 0; i < ZOE_COUNT(rows); i++) {
        require(readout_of(panel, rows[i]));
        assert_string_equal(readout_of(panel, rows[i])->value,
                            zoe_quantity_text(&measured, rows[i]).text);
    }
    for (uint32_t i = 0; i < panel->readout_count; i++)
        assert_non_null(panel->readouts[i].help);

    assert_null(readout_of(panel, ZOE_TARGET_FPS));
    host_set(host, "target", "gba");
    host_settle(host);
    assert_non_null(readout_of(panel, ZOE_TARGET_FPS));
    zoe_show_destroy(host->show);
    zoe_model_destroy(baked);
    zoe_model_destroy(model);
}

/* The pixels of the lower third that are not of the floor or the sky, which are all bluish. */
static uint32_t pixels_of_legs(test_host *host)
{
    uint32_t count = 0;
    for (uint32_t i = SURFACE_SIDE * SURFACE_SIDE * 2 / 3; i < SURFACE_SIDE * SURFACE_SIDE; i++)
        count += zoe_color_channel(host->pixels[0][i], ZOE_RED) >
                 zoe_color_channel(host->pixels[0][i], ZOE_BLUE);
    return count;
}

TEST(a_target_shows_the_whole_character_and_its_overlays)
{
    test_host *host = host_open(*state, &zoe_view_show, (zoe_show_settings){0});
    host_restore(host, "target=m4&paused=1");
    const uint64_t plain = host_settle(host);
    assert_true(pixels_of_legs(host) > 10);
    const char *const overlays[] = {"target=m4&weights=1&paused=1", "target=m4&edges=1&paused=1"};
    for (size_t i = 0; i < ZOE_COUNT(overlays); i++) {
        host_restore(host, overlays[i]);
        assert_true(host_settle(host) != plain);
        assert_int_equal(host->page.panels[0].label_count, 1);
    }
    zoe_show_destroy(host->show);
}

/* A background that runs its job only when the test says so. */
typedef struct held_job {
    void (*job)(void *context);
    void *context;
    bool released;
} held_job;

static void hold_job(void *user, void (*job)(void *context), void *context)
{
    held_job *held = user;
    assert_null(held->job);
    held->job = job;
    held->context = context;
}

static bool finish_held_job(void *user, bool wait)
{
    held_job *held = user;
    if (!wait && !held->released)
        return false;
    held->job(held->context);
    held->job = NULL;
    return true;
}

TEST(frames_go_on_while_a_bake_runs_in_the_background)
{
    zoe_model *model = traveller();
    held_job held = {0};
    counting_heap heap = {0};
    const zoe_allocator allocator = counting_allocator(&heap);
    const zoe_background background = {hold_job, finish_held_job, &held};
    test_host *host =
        host_open(*state, &zoe_compare_show,
                  (zoe_show_settings){model, .background = &background, .allocator = &allocator});
    for (int frame = 0; frame < 3; frame++) {
        zoe_show_advance(host->show, 0.1f);
        host_draw(host);
    }
    assert_true(host->page.busy);
    assert_near(host->page.seconds, 0.3, 1e-5);
    assert_string_equal(host->page.panels[ZOE_RIGID].labels[0].text, "Baking…");
    held.released = true;
    host_settle(host);
    assert_true(red_pixels(host, ZOE_RIGID) > 0);

    /* Closing the show in the middle of a job loses no memory. */
    held.released = false;
    host_set(host, "clip", "rest pose");
    host_draw(host);
    assert_non_null(held.job);
    zoe_show_destroy(host->show);
    assert_int_equal(heap.live, 0);
    zoe_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_state_brings_back_the_same_picture),
        cmocka_unit_test(a_bad_item_in_a_link_is_named_and_the_others_still_apply),
        cmocka_unit_test(a_pause_during_a_fade_shows_the_clip_that_is_named),
        cmocka_unit_test(every_technique_follows_a_travelling_character),
        cmocka_unit_test(the_figures_are_those_of_a_like_for_like_bake_and_each_is_explained),
        cmocka_unit_test(a_target_shows_the_whole_character_and_its_overlays),
        cmocka_unit_test(frames_go_on_while_a_bake_runs_in_the_background),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

/* Properties of every bake: choices, errors, progress, memory and determinism. */
#include "assets/character.h"
#include "bake/choices.h"
#include "bake/mesh/simplify.h"
#include "core/hash.h"
#include "measure/budget.h"
#include "tests/support/arm.h"
#include "tests/support/check.h"
#include "tests/support/poses.h"
#include "tests/support/rigs.h"

/* Together these run every baker and every step. */
static const zoe_bake_options ways[] = {
    {ZOE_SPRITE,
     .choices = {.triangles = 60, .frames_per_second = 2, .directions = 2, .height = 12}},
    {ZOE_RIGID, .choices = {.tolerance = 1, .bits = 16}},
    {ZOE_VERTEX, .choices = {.triangles = 10, .frames_per_second = 3}},
    {ZOE_MORPH, .choices = {.targets = 3, .tolerance = 1}},
    {ZOE_MORPH, .choices = {.targets = 3, .tolerance = 1, .fitted = true}},
    {ZOE_SKINNED, .choices = {.joints = 3, .influences = 2}},
};

static zoe_bake_options way(size_t i)
{
    zoe_bake_options options = ways[i];
    options.choices.triangles *= zoe_can_simplify;
    options.simd = zoe_simd_best();
    return options;
}

static void expect_refusal(const zoe_model *source, zoe_bake_options options, zoe_cause cause,
                           const char *words)
{
    zoe_error error = {0};
    assert_null(zoe_bake(source, &options, &error));
    assert_contains(error.message, words);
    assert_int_equal(error.cause, cause);
}

TEST(flags_name_only_what_the_technique_reads)
{
    zoe_bake_options options = {
        ZOE_SPRITE,
        .choices = {.frames_per_second = 7.5f, .bits = 8, .mirror = true, .pitch_degrees = -0.01f},
        .look = zoe_look_find("doom")};
    assert_string_equal(
        zoe_bake_flags_for(&options).text,
        "--technique sprite --frame-rate 7.5 --mirror --sprite-pitch -0.01 --look doom");
    options.technique = ZOE_VERTEX;
    assert_string_equal(zoe_bake_flags_for(&options).text,
                        "--technique vertex --frame-rate 7.5 --bits 8");
}

TEST(each_choice_takes_its_range_and_names_its_flag_outside_it)
{
    for (const zoe_choice *c = zoe_choices; c < zoe_choices + ZOE_CHOICE_COUNT; c++) {
        if (!zoe_choice_is_number(c))
            continue;
        zoe_bake_choices choices = {0};
        zoe_error error = {0};
        require_ok(zoe_choice_set(c, &choices, c->most, &error), error);
        for (const zoe_choice *other = zoe_choices; other < zoe_choices + ZOE_CHOICE_COUNT; other++)
            assert_near(zoe_choice_get(other, &choices), other == c ? c->most : 0, 0);
        const double wrong[] = {c->least - 1.0, c->most + 1.0, 1e300, NAN};
        for (size_t i = 0; i < ZOE_COUNT(wrong); i++) {
            assert_false(zoe_choice_set(c, &choices, wrong[i], &error));
            assert_contains(error.message, c->flag);
        }
    }
}

TEST(choices_that_are_text_come_back_as_the_same_flags)
{
    static const char *const typed[][2] = {
        {"grid", "48x64"}, {"palette", "Ann's.gpl"}, {"outline", "#00A0ff"}, {"engine", "godot"}};
    zoe_bake_options options = {ZOE_SPRITE};
    zoe_error error = {0};
    for (size_t i = 0; i < ZOE_COUNT(typed); i++) {
        const zoe_choice *choice = zoe_choice_named(typed[i][0]);
        require_ok(zoe_choice_read(choice, &options.choices, typed[i][1], &error), error);
        if (choice->kind == ZOE_CHOICE_FILE)
            continue;
        assert_false(zoe_choice_read(choice, &(zoe_bake_choices){0}, "3x3", &error));
        assert_contains(error.message, choice->flag);
    }
    assert_int_equal(options.choices.outline, ZOE_RGB(0, 160, 255));
    assert_string_equal(zoe_bake_flags_for(&options).text,
                        "--technique sprite --grid 48x64 --palette 'Ann'\\''s.gpl' "
                        "--outline 00a0ff --engine godot");
}

TEST(huge_requests_are_refused_before_memory_is_spent)
{
    zoe_draft draft = arm_draft(1);
    draft.clips[ARM_BEND].duration_seconds = 500;
    draft.clips[ARM_SWING].duration_seconds = ZOE_MAX_CLIP_SECONDS;
    zoe_model *arm = finish_draft(&draft);
    expect_refusal(arm, (zoe_bake_options){ZOE_SPRITE, .choices.height = UINT32_MAX}, ZOE_BAD_USAGE,
                   "--sprite-height");
    expect_refusal(arm, (zoe_bake_options){ZOE_VERTEX, .choices.frames_per_second = INFINITY},
                   ZOE_BAD_USAGE, "--frame-rate");
    expect_refusal(arm, (zoe_bake_options){ZOE_VERTEX, .choices.bits = 12}, ZOE_BAD_USAGE,
                   "--bits");
    expect_refusal(arm, (zoe_bake_options){ZOE_MORPH, ONLY_CLIP(2)}, ZOE_BAD_USAGE, "no clip 2");
    expect_refusal(arm, (zoe_bake_options){ZOE_VERTEX}, ZOE_PAST_LIMIT, "frames");
    expect_refusal(
        arm,
        (zoe_bake_options){ZOE_SPRITE, ONLY_CLIP(ARM_BEND), {.height = 1024, .directions = 64}},
        ZOE_PAST_LIMIT, "--sprite-height");
    zoe_model_destroy(arm);

    draft = arm_draft(1);
    draft.nodes[ARM_SHOULDER].rest.scale.y = 1e30f;
    arm = finish_draft(&draft);
    expect_refusal(arm, (zoe_bake_options){ZOE_MORPH}, ZOE_PAST_LIMIT, "scale");
    zoe_model_destroy(arm);
}

TEST(a_clip_that_leaves_the_range_of_floats_is_refused_by_name)
{
    zoe_draft draft = arm_draft(1);
    add_channel(&draft, ARM_BEND, ZOE_PATH_SCALE, ARM_SHOULDER, 2, (float[]){0, 1},
                (zoe_vec3[]){{1, 1, 1}, {1e30f, 1e30f, 1e30f}});
    zoe_model *arm = finish_draft(&draft);
    expect_refusal(arm, (zoe_bake_options){ZOE_VERTEX}, ZOE_PAST_LIMIT, "scale");
    expect_refusal(arm, (zoe_bake_options){ZOE_MORPH}, ZOE_PAST_LIMIT, "scale");
    zoe_error error = {0};
    zoe_measurement measurement;
    assert_false(zoe_measure(arm, arm, &(zoe_bake_options){0}, &measurement, NULL, &error));
    assert_contains(error.message, "scale");
    zoe_model_destroy(arm);
}

TEST(only_the_impossible_has_an_obstacle)
{
    zoe_model *arm = arm_model(1), *sprites = must_bake(arm, way(0));
    zoe_model *statue = must_bake(arm, (zoe_bake_options){ZOE_VERTEX, ONLY_CLIP(ZOE_REST)});
    for (zoe_technique t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        const zoe_clip_set all = {0};
        assert_null(zoe_bake_obstacle(arm, t, all));
        assert_int_equal(zoe_bake_obstacle(sprites, t, all) != NULL, t != ZOE_SPRITE);
        assert_int_equal(zoe_bake_obstacle(statue, t, all) != NULL,
                         t == ZOE_RIGID || t == ZOE_SKINNED);
    }
    expect_refusal(statue, (zoe_bake_options){ZOE_RIGID}, ZOE_UNSUPPORTED, "no motion");
    zoe_model_destroy(statue);
    zoe_model_destroy(sprites);
    zoe_model_destroy(arm);
}

TEST(textures_are_copied_unless_the_caller_lends_them)
{
    zoe_draft draft = arm_draft(1);
    draft.images = &(zoe_image){1, 1, &(zoe_color){ZOE_WHITE}};
    draft.image_count = 1;
    zoe_model *arm = finish_draft(&draft);
    for (int lend = 0; lend < 2; lend++) {
        zoe_model *baked = must_bake(arm, (zoe_bake_options){ZOE_RIGID, .borrow_images = lend});
        assert_int_equal(baked->images[0].texels == arm->images[0].texels, lend);
        zoe_model_destroy(baked);
    }
    zoe_model_destroy(arm);
}

TEST(a_texture_size_halves_textures_until_they_fit)
{
    zoe_error error = {0};
    zoe_model *source = zoe_character_create(&zoe_heap, &error);
    const zoe_bake_options options = {
        ZOE_RIGID, {1, (uint32_t[]){ZOE_REST}}, .choices.texture_size = 100, .borrow_images = true};
    zoe_model *baked = source ? zoe_bake(source, &options, &error) : NULL;
    require_ok(baked, error);
    assert_int_equal(baked->images->width, 64);
    assert_int_equal(baked->images->height, 32);
    uint32_t sum = 0;
    for (uint32_t i = 0; i < 16; i++)
        sum += zoe_color_channel(zoe_image_at(source->images, 40 + i % 4, 20 + i / 4), ZOE_RED);
    zoe_model_destroy(source);
    assert_near(zoe_color_channel(zoe_image_at(baked->images, 10, 5), ZOE_RED), sum / 16.0, 1);
    zoe_model_destroy(baked);
}

typedef struct watcher {
    float done;
    uint32_t rises;
} watcher;

static void watch(void *user, float done)
{
    watcher *w = user;
    assert_true(done >= w->done && done <= 1);
    w->rises += done > w->done;
    w->done = done;
}

static zoe_bake_options watched(zoe_bake_options options, watcher *w)
{
    *w = (watcher){0};
    options.on_progress = watch;
    options.user = w;
    return options;
}

TEST(progress_rises_to_one_in_a_bake_and_through_a_whole_search)
{
    zoe_model *arm = arm_model(1);
    watcher w;
    for (size_t i = 0; i < ZOE_COUNT(ways); i++) {
        zoe_model_destroy(must_bake(arm, watched(way(i), &w)));
        assert_near(w.done, 1, 0);
    }
    const zoe_bake_options options = watched(way(2), &w);
    zoe_budget budget;
    zoe_error error = {0};
    require_ok(zoe_budget_search(arm, &options, 1 << 20, &budget, &error), error);
    assert_true(w.done == 1 && w.rises > 1);
    zoe_model_destroy(arm);
}

static uint64_t fingerprint(const zoe_model *model)
{
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    uint64_t hash = zoe_cost_bytes(zoe_backend_for(model->technique)->cost(model));
    for (uint32_t clip = 0; model->part_count && clip < model->clip_count; clip++) {
        const point_cloud cloud = posed_points(model, clip, 0.43f, ZOE_SCALAR, &arena);
        hash = zoe_hash_words(hash, cloud.points, cloud.count * sizeof(zoe_vec3));
    }
    for (const zoe_image *page = model->images; page && page < model->images + model->image_count;
         page++)
        for (uint32_t i = 0; i < page->width * page->height; i++)
            hash = zoe_hash_words(
                hash, &(zoe_color){zoe_image_at(page, i % page->width, i / page->width)}, 4);
    zoe_arena_destroy(&arena);
    return hash;
}

TEST(threads_and_instruction_sets_change_no_bit)
{
    zoe_model *arm = arm_model(1);
    zoe_workers *workers = zoe_workers_create(&zoe_heap, 3);
    for (size_t i = 0; i < ZOE_COUNT(ways); i++) {
        zoe_bake_options options = way(i);
        zoe_model *alone = must_bake(arm, options);
        options.workers = workers;
        for (options.simd = 0; options.simd < ZOE_SIMD_COUNT; options.simd++) {
            if (!zoe_simd_available(options.simd))
                continue;
            zoe_error error = {0};
            zoe_model *shared = zoe_bake(arm, &options, &error);
            require_ok(shared, error);
            assert_true(fingerprint(shared) == fingerprint(alone));
            zoe_model_destroy(shared);
        }
        zoe_model_destroy(alone);
    }
    zoe_workers_destroy(workers);
    zoe_model_destroy(arm);
}

typedef bool attempt(const zoe_model *source, const zoe_bake_options *options, zoe_error *error);

static void fail_each_allocation(attempt *run, const zoe_model *source, zoe_bake_options options)
{
    for (long refuse = 1;; refuse++) {
        counting_heap heap = {.refuse = refuse};
        const zoe_allocator allocator = counting_allocator(&heap);
        zoe_error error = {0};
        options.allocator = &allocator;
        const bool ok = run(source, &options, &error);
        assert_int_equal(heap.live, 0);
        assert_int_equal(ok, heap.requests < refuse);
        if (ok)
            return;
        assert_int_equal(error.cause, ZOE_NO_MEMORY);
    }
}

static bool try_baking(const zoe_model *source, const zoe_bake_options *options, zoe_error *error)
{
    zoe_model *baked = zoe_bake(source, options, error);
    const bool ok = baked != NULL;
    zoe_model_destroy(baked);
    return ok;
}

static bool try_searching(const zoe_model *source, const zoe_bake_options *options,
                          zoe_error *error)
{
    zoe_budget budget;
    return zoe_budget_search(source, options, 1, &budget, error);
}

TEST(any_allocation_may_fail_with_an_error_and_no_leak)
{
    zoe_model *arm = arm_model(1);
    for (size_t i = 0; i < ZOE_COUNT(ways); i++)
        fail_each_allocation(try_baking, arm, way(i));
    fail_each_allocation(try_searching, arm, way(2));
    zoe_model_destroy(arm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_name_only_what_the_technique_reads),
        cmocka_unit_test(each_choice_takes_its_range_and_names_its_flag_outside_it),
        cmocka_unit_test(choices_that_are_text_come_back_as_the_same_flags),
        cmocka_unit_test(huge_requests_are_refused_before_memory_is_spent),
        cmocka_unit_test(a_clip_that_leaves_the_range_of_floats_is_refused_by_name),
        cmocka_unit_test(only_the_impossible_has_an_obstacle),
        cmocka_unit_test(textures_are_copied_unless_the_caller_lends_them),
        cmocka_unit_test(a_texture_size_halves_textures_until_they_fit),
        cmocka_unit_test(progress_rises_to_one_in_a_bake_and_through_a_whole_search),
        cmocka_unit_test(threads_and_instruction_sets_change_no_bit),
        cmocka_unit_test(any_allocation_may_fail_with_an_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

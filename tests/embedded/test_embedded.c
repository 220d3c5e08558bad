/* zoetrope_embedded.h and its packs: poses, memory, formats and damage. */
#include "formats/load.h"
#include "formats/pack/pack.h"
#include "tests/embedded/fixtures.h"
#include "tests/support/poses.h"

static zoe_arena arena;
static zoe_model *bakes[ZOE_TECHNIQUE_COUNT];
static zoe_embedded_model models[ZOE_TECHNIQUE_COUNT];

static int bake_arms(void **state)
{
    (void)state;
    arena = zoe_arena_create(&zoe_heap);
    zoe_model *arm = arm_model(0.5f);
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        bakes[t] = must_bake(
            arm, (zoe_bake_options){
                     t, .choices = {.frames_per_second = 4, .directions = 3, .height = 12}});
        models[t] = open_model(bakes[t], &arena);
    }
    zoe_model_destroy(arm);
    return 0;
}

static int destroy_arms(void **state)
{
    (void)state;
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        zoe_model_destroy(bakes[t]);
    zoe_arena_destroy(&arena);
    return 0;
}

/* All five, close enough to overlap. */
static zoe_embedded_scene crowd(zoe_embedded_actor actors[ZOE_TECHNIQUE_COUNT])
{
    for (int32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        actors[t] = zoe_embedded_actor_of(&models[t]);
        actors[t].world_from_model = zoe_embedded_place(
            (t - 1) * ZOE_FIXED(0.3), 0, t % 2 * ZOE_FIXED(0.1), ZOE_ANGLE(20), ZOE_FIXED(1));
        zoe_embedded_advance(&actors[t], 150 * (uint32_t)t);
    }
    return zoe_embedded_scene_of(actors, ZOE_TECHNIQUE_COUNT, WIDTH, HEIGHT);
}

TEST(sines_and_reciprocals_are_accurate)
{
    for (uint32_t angle = 0; angle < 65536; angle += 7)
        assert_near(zoe_fixed_sin(angle), 65536 * sin(angle * 6.283185307179586 / 65536), 2.5);
    for (uint64_t n = 1; n <= UINT32_MAX; n += n / 97 + 1) {
        const zoe_reciprocal r = zoe_reciprocal_of((uint32_t)n);
        assert_near(r.mantissa, ldexp(1, 16 + r.log2) / (double)n, 3);
    }
}

TEST(a_locator_follows_the_formula_through_clips_and_fades)
{
    const zoe_embedded_model *model = &models[ZOE_SKINNED];
    const int32_t tip = zoe_embedded_find_node(model, "tip");
    zoe_embedded_actor actor = zoe_embedded_actor_of(model);
    assert_string_equal(zoe_embedded_clip_name(model, actor.clip), "bend");
    assert_int_equal(zoe_embedded_find_clip(model, "fly"), ZOE_EMBEDDED_NONE);
    zoe_embedded_advance(&actor, 2300); /* it loops, so the elbow has turned 27 degrees */
    zoe_embedded_transform at = zoe_embedded_locate(&actor, tip);
    assert_near(at.rows[0][3] / 65536.0, -sinf(27 * ZOE_DEGREE), 1e-3);
    assert_near(at.rows[1][3] / 65536.0, 1 + cosf(27 * ZOE_DEGREE), 1e-3);
    zoe_embedded_play(&actor, ZOE_EMBEDDED_NONE, 600);
    zoe_embedded_advance(&actor, 300); /* half of 54 degrees */
    at = zoe_embedded_locate(&actor, tip);
    assert_near(at.rows[0][3] / 65536.0, -sinf(27 * ZOE_DEGREE), 1e-3);
    zoe_embedded_advance(&actor, 300);
    assert_near(zoe_embedded_locate(&actor, tip).rows[1][3] / 65536.0, 2, 1e-3);
}

TEST(a_scaled_skeleton_keeps_its_pose_and_its_locators)
{
    zoe_draft draft = arm_draft(0.5f);
    draft.nodes[ARM_SHOULDER].rest.scale = (zoe_vec3){0.01f, 0.01f, 0.01f};
    zoe_model *small = finish_draft(&draft);
    const zoe_embedded_model model = open_model(small, &arena);
    zoe_embedded_actor actor = zoe_embedded_actor_of(&model);
    actor.world_from_model = zoe_embedded_place(0, 0, 0, 0, ZOE_FIXED(100));
    actor.time_ms = 1000;
    const zoe_embedded_transform at =
        zoe_embedded_locate(&actor, zoe_embedded_find_node(&model, "tip"));
    assert_near(at.rows[0][3] / 65536.0, -1, 5e-3);
    assert_near(at.rows[1][0] / 65536.0, 1, 5e-3);
    zoe_model_destroy(small);
}

TEST(a_pack_opens_on_the_desktop_with_its_poses_and_is_saved_unchanged)
{
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        const zoe_fixed_model *pack = models[t].pack;
        zoe_error error = {0};
        zoe_model *loaded =
            zoe_pack_load((zoe_bytes){(const uint8_t *)pack, pack->header.size}, &zoe_heap, &error);
        require_ok(loaded, error);
        assert_int_equal(loaded->technique, t);
        assert_string_equal(loaded->clips[1].name, "swing");
        const point_cloud expected = posed_points(bakes[t], 1, 0.37f, zoe_simd_best(), &arena);
        const point_cloud actual = posed_points(loaded, 1, 0.37f, zoe_simd_best(), &arena);
        assert_int_equal(actual.count, expected.count);
        for (uint32_t v = 0; v < actual.count; v++) {
            float nearest = INFINITY;
            for (uint32_t other = 0; other < expected.count; other++)
                nearest =
                    zoe_min(nearest, zoe_vec3_distance(actual.points[v], expected.points[other]));
            assert_near(nearest, 0, 0.008);
        }
        assert_memory_equal(zoe_fixed_encode(loaded, &arena, &error), pack, pack->header.size);
        zoe_model_destroy(loaded);
    }
}

/* The packs in version_2/ must always open, so never change them. They were baked from those in
 * version_1/, whose poses another test works out by hand. */
TEST(released_packs_keep_their_poses_and_are_drawn)
{
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        zoe_error error = {0};
        zoe_model *versions[2];
        for (int v = 0; v < 2; v++) {
            const char *path =
                zoe_format(&arena, "tests/pack/version_%d/%s.zoe", v + 1, zoe_technique_name(t));
            versions[v] = zoe_load_model(&(zoe_load){path}, &zoe_heap, &error);
            require_ok(versions[v], error);
        }
        const point_cloud expected = posed_points(versions[0], 0, 0.6f, ZOE_SCALAR, &arena),
                          actual = posed_points(versions[1], 0, 0.6f, ZOE_SCALAR, &arena);
        assert_int_equal(actual.count, expected.count);
        if (actual.count) {
            assert_vec3_near(actual.box.min, expected.box.min, 0.02);
            assert_vec3_near(actual.box.max, expected.box.max, 0.02);
        }
        const zoe_embedded_model model = open_model(versions[1], &arena);
        const zoe_embedded_actor actor = zoe_embedded_actor_of(&model);
        const zoe_embedded_scene scene = zoe_embedded_scene_of(&actor, 1, WIDTH, HEIGHT);
        uint16_t pixels[PIXELS];
        draw_whole(&scene, pixels);
        uint32_t covered = 0;
        for (uint32_t i = 0; i < PIXELS; i++)
            covered += pixels[i] != pixels[0];
        assert_in_range(covered, 50, PIXELS / 2);
        zoe_model_destroy(versions[0]);
        zoe_model_destroy(versions[1]);
    }
}

TEST(pixels_do_not_depend_on_the_strips_or_the_block)
{
    zoe_embedded_actor actors[ZOE_TECHNIQUE_COUNT];
    zoe_embedded_scene scene = crowd(actors);
    for (scene.flags = 0; scene.flags < ZOE_EMBEDDED_KEEP_BACKGROUND; scene.flags++) {
        uint16_t whole[PIXELS], strips[PIXELS];
        draw_scene(&scene, 100000, HEIGHT, whole, 2 * (size_t)WIDTH);
        draw_scene(&scene, 0, 1 + (int32_t)scene.flags % 7, strips, 2 * (size_t)WIDTH);
        assert_memory_equal(whole, strips, sizeof whole);
        assert_int_not_equal(whole[PIXELS * 3 / 4 + WIDTH / 2], whole[0]);
    }
}

TEST(each_format_holds_the_same_picture)
{
    zoe_embedded_actor actors[ZOE_TECHNIQUE_COUNT];
    zoe_embedded_scene scene = crowd(actors);
    uint16_t plain[PIXELS], swapped[PIXELS], bgr[PIXELS], over[PIXELS] = {0};
    uint8_t indexed[PIXELS], mapped[PIXELS], mono[PIXELS / 8], map[4096];
    draw_whole(&scene, plain);
    scene.format = ZOE_EMBEDDED_RGB565_SWAPPED;
    draw_whole(&scene, swapped);
    scene.format = ZOE_EMBEDDED_BGR555;
    draw_whole(&scene, bgr);
    scene.format = ZOE_EMBEDDED_INDEX8;
    draw_scene(&scene, 0, 3, indexed, WIDTH);
    zoe_embedded_map_colors((const uint32_t[]){0x303040, 0xc00000, 0x0000c0}, 3, map);
    scene.color_map = map;
    draw_scene(&scene, 0, 3, mapped, WIDTH);
    scene.format = ZOE_EMBEDDED_MONO;
    draw_scene(&scene, 0, 3, mono, WIDTH / 8);
    scene.format = ZOE_EMBEDDED_RGB565;
    scene.flags = ZOE_EMBEDDED_KEEP_BACKGROUND;
    draw_whole(&scene, over);
    double luma = 0, white = 0;
    for (uint32_t i = 0; i < PIXELS; i++) {
        const uint32_t r = plain[i] >> 11, g = plain[i] >> 5 & 63, b = plain[i] & 31;
        assert_int_equal(swapped[i], __builtin_bswap16(plain[i]));
        assert_int_equal(bgr[i], b << 10 | g / 2 << 5 | r);
        assert_int_equal(indexed[i], r / 4 << 5 | g / 8 << 2 | b / 8);
        assert_int_equal(over[i], plain[i] == plain[0] ? 0 : plain[i]);
        if (plain[i] == plain[0] || (r > 20 && b < 4))
            assert_int_equal(mapped[i], r > 20);
        luma += 0.3 * r / 31 + 0.59 * g / 63 + 0.11 * b / 31;
        white += mono[i / 8] >> (7 - i % 8) & 1;
    }
    assert_near(white / PIXELS, luma / PIXELS, 0.03);
}

TEST(mistakes_get_a_message_and_nothing_is_written)
{
    zoe_embedded_actor actors[ZOE_TECHNIQUE_COUNT];
    zoe_embedded_scene scene = crowd(actors);
    const size_t bytes = zoe_embedded_memory_needed(&scene);
    void *block = zoe_arena_take(&arena, bytes, 1);
    uint16_t row[WIDTH] = {0};
    assert_null(zoe_embedded_prepare(&scene, block, bytes));
    assert_contains(zoe_embedded_prepare(&scene, block, bytes - 1), "too small");
    zoe_embedded_draw(block, row, sizeof row, 0, 1);
    assert_int_equal(row[0], 0);
    scene.width = 2001;
    assert_contains(zoe_embedded_prepare(&scene, block, bytes), "2000");

    zoe_embedded_model model;
    const zoe_fixed_model *pack = models[ZOE_RIGID].pack;
    assert_contains(zoe_embedded_open(&model, pack, pack->header.size, &zoe_embedded_morph),
                    "another technique");
    assert_contains(zoe_embedded_open(&model, pack, pack->header.size - 4, &zoe_embedded_rigid),
                    "cut short");
    zoe_buffer floats = {&arena};
    zoe_error error = {0};
    require_ok(zoe_pack_write(bakes[ZOE_RIGID], &floats, &error), error);
    assert_contains(zoe_embedded_open(&model, floats.data, floats.size, &zoe_embedded_rigid),
                    "--target");
}

/* Small and large numbers are equally likely. */
static int32_t random_number(uint32_t *seed)
{
    const uint32_t high = zoe_random_below(seed, 65536), low = zoe_random_below(seed, 65536);
    return (int32_t)(high << 16 | low) >> zoe_random_below(seed, 32);
}

/* With a sanitizer, this finds any read or write outside the pack or the block. */
TEST(a_damaged_pack_is_refused_or_is_safe_to_draw)
{
    uint32_t seed = 5, refused = 0;
    const uint32_t rounds = 4000;
    for (uint32_t round = 0; round < rounds; round++) {
        const zoe_fixed_model *sound = models[round % ZOE_TECHNIQUE_COUNT].pack;
        const size_t size = sound->header.size;
        uint8_t *pack = malloc(size);
        require(pack);
        memcpy(pack, sound, size);
        for (uint32_t i = 0; i <= round % 4; i++) {
            const int32_t number = random_number(&seed);
            const size_t reach = round % 3 ? size : 400,
                         at = zoe_random_below(&seed, (uint32_t)reach - 4);
            memcpy(pack + (round % 3 == 1 ? size - 4 - at % 800 : at), &number, 1 + round % 4);
        }
        zoe_pack_update_header(pack, size);
        zoe_embedded_model model;
        if (zoe_embedded_open(&model, pack, size, models[round % ZOE_TECHNIQUE_COUNT].technique)) {
            refused++;
        } else {
            zoe_embedded_actor actor = zoe_embedded_actor_of(&model);
            zoe_embedded_play(&actor, 1, 500);
            zoe_embedded_advance(&actor, round % 700);
            zoe_embedded_scene scene = zoe_embedded_scene_of(&actor, 1, 40, 30);
            if (round % 8 == 0)
                actor.world_from_model.rows[round % 3][round / 8 % 4] = random_number(&seed);
            scene.flags = round / 5 % 64;
            uint16_t pixels[40 * 30];
            draw_whole(&scene, pixels);
            zoe_model_destroy(zoe_pack_load((zoe_bytes){pack, size}, &zoe_heap, &(zoe_error){0}));
        }
        free(pack);
    }
    assert_in_range(refused, rounds / 10, rounds * 9 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_and_reciprocals_are_accurate),
        cmocka_unit_test(a_locator_follows_the_formula_through_clips_and_fades),
        cmocka_unit_test(a_scaled_skeleton_keeps_its_pose_and_its_locators),
        cmocka_unit_test(a_pack_opens_on_the_desktop_with_its_poses_and_is_saved_unchanged),
        cmocka_unit_test(released_packs_keep_their_poses_and_are_drawn),
        cmocka_unit_test(pixels_do_not_depend_on_the_strips_or_the_block),
        cmocka_unit_test(each_format_holds_the_same_picture),
        cmocka_unit_test(mistakes_get_a_message_and_nothing_is_written),
        cmocka_unit_test(a_damaged_pack_is_refused_or_is_safe_to_draw),
    };
    return cmocka_run_group_tests(tests, bake_arms, destroy_arms);
}

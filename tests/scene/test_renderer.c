/* Whole frames: their pixels must not depend on how they are drawn, and their memory must be as
 * promised. */
#include "assets/character.h"
#include "bake/bake.h"
#include "scene/look.h"
#include "tests/support/drawing.h"

enum { WIDTH = 150, HEIGHT = 90, ACTORS = 5 };

typedef struct group {
    easel e;
    zoe_model *model;
    zoe_actor actors[ACTORS];
    zoe_layer layers[ACTORS];
    zoe_mix mixes[ACTORS];
    zoe_palette *palette;
} group;

static void group_open(group *t)
{
    zoe_error error = {0};
    easel_open(&t->e, WIDTH, HEIGHT);
    require_ok(t->model = zoe_character_create(&zoe_heap, &error), error);
    require(t->palette = ZOE_NEW(&t->e.arena, zoe_palette, 1));
    for (uint32_t i = 0; i < ACTORS; i++) {
        require(zoe_actor_create(&t->actors[i], t->model, &t->e.arena));
        t->layers[i] = (zoe_layer){.clip = i, .seconds = 0.3f, .weight = 1};
        t->mixes[i] = (zoe_mix){.layer_count = 1, .layers = &t->layers[i]};
        t->actors[i].mix = &t->mixes[i];
        t->actors[i].world_from_model = zoe_affine_placed(
            (zoe_vec3){0.4f * (float)i - 0.8f, 0, 0.3f * (float)(i * 3 % 5)}, (float)i, 1);
    }
    t->actors[1].tint = t->actors[3].tint = ZOE_RGBA(255, 200, 200, 150);
    t->e.scene.actors = t->actors;
    t->e.scene.actor_count = ACTORS;
    t->e.scene.camera = zoe_camera_orbit((zoe_vec3){0, 0.7f, 0.6f}, 3, 0.3f, 0.3f, 1.4f);
}

static void group_close(group *t)
{
    zoe_model_destroy(t->model);
    easel_close(&t->e);
}

static void use_look(group *t, const zoe_look *look)
{
    zoe_error error = {0};
    t->e.scene.sky_top = ZOE_RGB(40, 60, 120);
    t->e.scene.sky_bottom = ZOE_RGB(200, 180, 160);
    zoe_renderer *renderer = zoe_renderer_create(&zoe_heap, NULL, zoe_simd_best());
    require(renderer);
    if (look->light_rows)
        require_ok(
            zoe_look_fit_palette(look, &t->e.scene, renderer, &t->e.arena, t->palette, &error),
            error);
    zoe_look_apply(look, t->palette, 3, &t->e.scene);
    zoe_renderer_destroy(renderer);
}

/* Draws in exactly the memory that the renderer asks for, in uneven strips from the bottom up. */
static void draw_in_strips(const zoe_scene *scene, const zoe_picture *picture, uint32_t clipped)
{
    zoe_error error = {0};
    const size_t bytes = zoe_renderer_memory_needed(scene, clipped);
    char *memory = malloc(bytes + 1);
    zoe_renderer *renderer =
        memory ? zoe_renderer_create_in(memory + 1, bytes, zoe_simd_best()) : NULL;
    require(renderer);
    require_ok(zoe_render_prepare(renderer, scene, picture->width, picture->height, &error), error);
    for (int32_t bottom = picture->height, rows = 1; bottom > 0; bottom -= rows, rows += 6) {
        rows = ZOE_MIN(rows, bottom);
        const zoe_picture strip = zoe_picture_crop(picture, 0, bottom - rows, picture->width, rows);
        zoe_render_strip(renderer, &strip, bottom - rows);
    }
    free(memory);
}

TEST(every_look_gives_the_same_pixels_on_any_set_threads_and_strips)
{
    group t;
    group_open(&t);
    zoe_workers *workers = zoe_workers_create(&zoe_heap, 3);
    for (size_t i = 0; i <= ZOE_LOOK_COUNT; i++) {
        use_look(&t, &zoe_looks[i % ZOE_LOOK_COUNT]);
        if (i == ZOE_LOOK_COUNT)
            t.e.scene.style =
                (zoe_style){.shine = 0.5f, .cel_bands = 3, .wire_color = ZOE_RGBA(0, 0, 0, 90)};
        easel_draw(&t.e);
        const zoe_picture threaded = zoe_picture_create(&t.e.arena, WIDTH, HEIGHT);
        const zoe_picture stripped = zoe_picture_create(&t.e.arena, WIDTH, HEIGHT);
        render_with(&t.e.scene, &threaded, zoe_simd_best(), workers);
        require_same_pixels(&t.e.picture, &threaded);
        draw_in_strips(&t.e.scene, &stripped, 0);
        require_same_pixels(&t.e.picture, &stripped);
    }
    zoe_workers_destroy(workers);
    group_close(&t);
}

TEST(the_memory_asked_for_covers_a_camera_inside_the_crowd)
{
    group t;
    group_open(&t);
    t.e.scene.camera = zoe_camera_orbit((zoe_vec3){0, 0.9f, 0.3f}, 0.3f, 0.5f, 0, 0.5f);
    t.e.scene.camera.near = 0.3f;
    for (zoe_hiding hiding = ZOE_DEPTH_FLOAT; hiding <= ZOE_PAINTER; hiding++) {
        t.e.scene.style.hiding = hiding;
        const zoe_picture stripped = zoe_picture_create(&t.e.arena, WIDTH, HEIGHT);
        easel_draw(&t.e);
        draw_in_strips(&t.e.scene, &stripped, 600);
        require_same_pixels(&t.e.picture, &stripped);
    }
    group_close(&t);
}

TEST(too_little_memory_is_an_error_and_never_an_overrun)
{
    group t;
    group_open(&t);
    use_look(&t, zoe_look_find("ps1"));
    t.e.scene.actor_count = 1;
    size_t refusals = 0;
    for (size_t bytes = zoe_renderer_memory_needed(&t.e.scene, 0); bytes > 0;
         bytes = bytes * 7 / 8) {
        zoe_error error = {0};
        uint8_t *memory = calloc(bytes + 64, 1);
        require(memory);
        zoe_renderer *renderer = zoe_renderer_create_in(memory, bytes, ZOE_SCALAR);
        if (renderer && !zoe_render(renderer, &t.e.scene, &t.e.picture, &error)) {
            assert_int_equal(error.cause, ZOE_NO_MEMORY);
            refusals++;
        }
        assert_memory_equal(memory + bytes, (uint8_t[64]){0}, 64);
        free(memory);
    }
    assert_true(refusals > 20);
    group_close(&t);
}

TEST(a_warm_frame_allocates_nothing_as_clips_play_and_the_camera_turns)
{
    group t;
    group_open(&t);
    zoe_workers *workers = zoe_workers_create(&zoe_heap, 2);
    for (size_t i = 0; i < ZOE_LOOK_COUNT; i++) {
        use_look(&t, &zoe_looks[i]);
        zoe_error error = {0};
        counting_heap heap = {0};
        const zoe_allocator allocator = counting_allocator(&heap);
        zoe_renderer *renderer =
            zoe_renderer_create(&allocator, i % 2 ? workers : NULL, zoe_simd_best());
        require(renderer);
        long warm = 0;
        for (int frame = 0; frame < 8; frame++) {
            for (uint32_t a = 0; a < ACTORS; a++)
                t.layers[a].seconds = 0.1f * (float)(frame % 4);
            t.e.scene.camera =
                zoe_camera_orbit((zoe_vec3){0, 0.7f, 0.6f}, 4, (float)(frame % 4), 0.3f, 1.4f);
            require_ok(zoe_render(renderer, &t.e.scene, &t.e.picture, &error), error);
            warm = frame < 4 ? heap.requests : warm;
        }
        assert_int_equal(heap.requests, warm);
        zoe_renderer_destroy(renderer);
        assert_int_equal(heap.live, 0);
    }
    zoe_workers_destroy(workers);
    group_close(&t);
}

TEST(one_frame_of_small_meshes_leaves_room_for_the_same_actors_close_up)
{
    group t;
    group_open(&t);
    t.actors[1].tint = t.actors[3].tint = ZOE_WHITE;
    zoe_error error = {0};
    counting_heap heap = {0};
    const zoe_allocator allocator = counting_allocator(&heap);
    zoe_renderer *renderer = zoe_renderer_create(&allocator, NULL, zoe_simd_best());
    require(renderer);
    long warm = 0;
    for (int distance = 40; distance >= 4; distance -= 4) {
        t.e.scene.camera =
            zoe_camera_orbit((zoe_vec3){0, 0.7f, 0.6f}, (float)distance, 0.3f, 0.3f, 1.4f);
        require_ok(zoe_render(renderer, &t.e.scene, &t.e.picture, &error), error);
        warm = warm ? warm : heap.requests;
    }
    assert_int_equal(heap.requests, warm);
    zoe_renderer_destroy(renderer);
    group_close(&t);
}

TEST(each_failed_allocation_is_an_error_and_the_next_frame_is_whole)
{
    group t;
    group_open(&t);
    use_look(&t, zoe_look_find("flat"));
    easel_draw(&t.e);
    const zoe_picture again = zoe_picture_create(&t.e.arena, WIDTH, HEIGHT);
    bool refused = true;
    for (long n = 1; refused; n++) {
        zoe_error error = {0};
        counting_heap heap = {.refuse = n};
        const zoe_allocator allocator = counting_allocator(&heap);
        zoe_renderer *renderer = zoe_renderer_create(&allocator, NULL, zoe_simd_best());
        refused = !renderer || !zoe_render(renderer, &t.e.scene, &again, &error);
        assert_int_equal(refused, heap.requests >= n);
        if (renderer) {
            require_ok(zoe_render(renderer, &t.e.scene, &again, &error), error);
            require_same_pixels(&t.e.picture, &again);
        }
        zoe_renderer_destroy(renderer);
        assert_int_equal(heap.live, 0);
    }
    group_close(&t);
}

TEST(culling_an_actor_never_cuts_what_a_wider_picture_shows)
{
    group t;
    group_open(&t);
    t.e.scene.style.shadow = ZOE_PLANAR_SHADOW;
    t.e.scene.sky_top = t.e.scene.sky_bottom = ZOE_WHITE;
    easel_draw(&t.e);
    const zoe_picture slit = zoe_picture_create(&t.e.arena, 10, HEIGHT);
    int32_t drawn = 0, differing = 0;
    for (int32_t left = 0; left < WIDTH; left += slit.width) {
        t.e.scene.camera.shift.x = (float)(WIDTH - slit.width - 2 * left) / (2 * HEIGHT);
        render_with(&t.e.scene, &slit, zoe_simd_best(), NULL);
        for (int32_t i = 0; i < slit.width * HEIGHT; i++) {
            const bool wide =
                pixel_at(&t.e.picture, left + i % slit.width, i / slit.width) != ZOE_WHITE;
            drawn += wide;
            differing += wide != (pixel_at(&slit, i % slit.width, i / slit.width) != ZOE_WHITE);
        }
    }
    /* The shift rounds a few vertices the other way. */
    assert_true(drawn > 1500 && differing < 4);
    group_close(&t);
}

TEST(a_planar_shadow_darkens_each_pixel_once)
{
    group t;
    group_open(&t);
    t.e.scene.sky_top = t.e.scene.sky_bottom = ZOE_WHITE;
    t.e.scene.style.shadow = ZOE_PLANAR_SHADOW;
    for (uint32_t i = 0; i < ACTORS; i++)
        t.actors[i].tint = 0;
    easel_draw(&t.e);
    int32_t shaded = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const zoe_color color = pixel_at(&t.e.picture, i % WIDTH, i / WIDTH);
        shaded += color != ZOE_WHITE;
        require(color == ZOE_WHITE || color == ZOE_RGB(151, 151, 151));
    }
    assert_true(shaded > 200);
    group_close(&t);
}

static int32_t count_grey(const zoe_picture *picture)
{
    int32_t count = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
        count += pixel_at(picture, i % WIDTH, i / WIDTH) == ZOE_RGB(151, 151, 151);
    return count;
}

TEST(a_planar_shadow_shows_on_its_floor_and_not_through_a_higher_one)
{
    group t;
    group_open(&t);
    t.e.scene.sky_top = t.e.scene.sky_bottom = ZOE_WHITE;
    t.e.scene.style.shadow = ZOE_PLANAR_SHADOW;
    for (uint32_t i = 0; i < ACTORS; i++)
        t.actors[i].tint = 0;
    const corner floor[] = {{{-9, 0, 5}}, {{9, 0, 5}}, {{0, 0, -9}}};
    zoe_batch *batch = easel_triangles(&t.e, floor, 3, (zoe_material){.color = ZOE_WHITE}, NULL);
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        t.e.scene.camera.view_height = orthographic ? 3 : 0;
        int32_t shaded[3];
        for (int i = 0; i < 3; i++) {
            batch->model_from_mesh.origin.y = 0.3f * (float)(i - 1);
            easel_draw(&t.e);
            shaded[i] = count_grey(&t.e.picture);
        }
        require(shaded[0] > 100 && shaded[1] == shaded[0] && shaded[2] == 0);
    }
    group_close(&t);
}

/* A renderer in a fixed block joins no batches, and has neither small meshes nor ranks. */
TEST(joined_rigid_parts_and_their_shadows_equal_separate_ones)
{
    group t;
    group_open(&t);
    zoe_error error = {0};
    const zoe_bake_options options = {.technique = ZOE_RIGID,
                                      .clips = {1, (uint32_t[]){ZOE_CLIP_WALK}}};
    zoe_model *rigid = zoe_bake(t.model, &options, &error);
    require_ok(rigid, error);
    for (uint32_t i = 0; i < ACTORS; i++) {
        const zoe_affine place = t.actors[i].world_from_model;
        require(zoe_actor_create(&t.actors[i], rigid, &t.e.arena));
        t.layers[i].clip = 0;
        t.actors[i].mix = &t.mixes[i];
        t.actors[i].world_from_model = place;
    }
    t.actors[2].world_from_model.x = zoe_vec3_scale(t.actors[2].world_from_model.x, -1);
    const zoe_picture separate = zoe_picture_create(&t.e.arena, WIDTH, HEIGHT);
    for (int round = 0; round < 4; round++) {
        t.e.scene.sky_top = t.e.scene.sky_bottom = ZOE_WHITE;
        t.e.scene.style = (zoe_style){.hiding = round % 2 ? ZOE_PAINTER : ZOE_DEPTH_FLOAT,
                                      .shadow = ZOE_PLANAR_SHADOW};
        t.e.scene.camera =
            zoe_camera_orbit((zoe_vec3){0, 0.7f, 0.6f}, round < 2 ? 3 : 8, 0.3f, 0.5f, 1.4f);
        easel_draw(&t.e);
        draw_in_strips(&t.e.scene, &separate, 0);
        require_same_pixels(&t.e.picture, &separate);
        assert_true(count_grey(&separate) > 10);
    }
    zoe_model_destroy(rigid);
    group_close(&t);
}

TEST(a_floor_in_shadow_still_hides_what_is_under_it)
{
    group t;
    group_open(&t);
    const corner floor[] = {{{-90, 0.8f, 50}}, {{90, 0.8f, 50}}, {{0, 0.8f, -90}}};
    easel_triangles(&t.e, floor, 3, (zoe_material){.color = ZOE_WHITE}, NULL);
    t.e.scene.floor_y = 0.8f;
    t.actors[1].tint = t.actors[3].tint = ZOE_WHITE;
    const zoe_picture plain = zoe_picture_create(&t.e.arena, WIDTH, HEIGHT);
    render_with(&t.e.scene, &plain, ZOE_SCALAR, NULL);
    t.e.scene.style.shadow = ZOE_BLOB_SHADOW;
    easel_draw(&t.e);
    int32_t shaded = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const zoe_color before = pixel_at(&plain, i % WIDTH, i / WIDTH);
        const zoe_color after = pixel_at(&t.e.picture, i % WIDTH, i / WIDTH);
        const uint32_t grey = zoe_color_channel(after, ZOE_RED);
        require(before != ZOE_WHITE || after == ZOE_RGB(grey, grey, grey));
        shaded += before != after;
    }
    assert_true(shaded > 50);
    group_close(&t);
}

TEST(a_fitted_camera_keeps_the_box_in_view_from_every_side)
{
    uint32_t seed = 5;
    for (int round = 0; round < 200; round++) {
        const zoe_box box = zoe_box_include(zoe_box_include(ZOE_BOX_EMPTY, random_vec3(&seed, 50)),
                                            (zoe_vec3){1, 2, 3});
        const float pitch = zoe_random_between(&seed, -1.5f, 1.5f), yaw = zoe_random(&seed) * 7;
        const int32_t width = round % 2 ? 50 : 200;
        const float distance = zoe_camera_fit(box, pitch, 1.5f, (float)width / 100);
        const zoe_camera camera = zoe_camera_orbit(zoe_box_centre(box), distance, yaw, pitch, 1.5f);
        assert_near(zoe_vec3_distance(zoe_camera_eye(&camera), zoe_box_centre(box)), distance,
                    1e-3);
        for (int c = 0; c < 8; c++) {
            const zoe_vec3 point = {c & 1 ? box.max.x : box.min.x, c & 2 ? box.max.y : box.min.y,
                                    c & 4 ? box.max.z : box.min.z};
            const zoe_vec3 p = zoe_camera_project(&camera, point, width, 100);
            require(p.z > 0 && p.x > -0.01f && p.x < (float)width + 0.01f && p.y > -0.01f &&
                    p.y < 100.01f);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_look_gives_the_same_pixels_on_any_set_threads_and_strips),
        cmocka_unit_test(the_memory_asked_for_covers_a_camera_inside_the_crowd),
        cmocka_unit_test(too_little_memory_is_an_error_and_never_an_overrun),
        cmocka_unit_test(a_warm_frame_allocates_nothing_as_clips_play_and_the_camera_turns),
        cmocka_unit_test(one_frame_of_small_meshes_leaves_room_for_the_same_actors_close_up),
        cmocka_unit_test(each_failed_allocation_is_an_error_and_the_next_frame_is_whole),
        cmocka_unit_test(culling_an_actor_never_cuts_what_a_wider_picture_shows),
        cmocka_unit_test(a_planar_shadow_darkens_each_pixel_once),
        cmocka_unit_test(a_planar_shadow_shows_on_its_floor_and_not_through_a_higher_one),
        cmocka_unit_test(joined_rigid_parts_and_their_shadows_equal_separate_ones),
        cmocka_unit_test(a_floor_in_shadow_still_hides_what_is_under_it),
        cmocka_unit_test(a_fitted_camera_keeps_the_box_in_view_from_every_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

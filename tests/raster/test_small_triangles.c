/* Pixel lists, micro triangles and small meshes. The scalar build uses none of them, and
 * easel_draw() requires every other build to give its pixels. */
#include "raster/vector/run.h"
#include "tests/support/drawing.h"

enum { TRIANGLES = 700 }; /* more than one run, and no multiple of the lanes */

/* Many overlapping triangles up to `size` pixels across, in a square of 40 pixels at `at`. With
 * `on_grid`, they lie on half pixels at two depths, so many centres are on edges and many depths
 * are equal. */
static zoe_batch *heap(easel *e, uint32_t *seed, zoe_vec2 at, float size, bool on_grid,
                       zoe_material material, const zoe_image *image)
{
    corner *corners = ZOE_NEW(&e->arena, corner, 3 * TRIANGLES);
    require(corners);
    for (size_t t = 0; t < TRIANGLES; t++) {
        const float x = at.x + zoe_random_between(seed, 0, 40 - size);
        const float y = at.y + zoe_random_between(seed, 0, 40 - size);
        const float layer = (float)(1 + zoe_random_below(seed, 2));
        for (corner *c = corners + 3 * t; c < corners + 3 * t + 3; c++) {
            zoe_vec3 p = zoe_vec3_add((zoe_vec3){x + size / 2, y + size / 2, 40},
                                      random_vec3(seed, size / 2));
            if (on_grid)
                p = (zoe_vec3){floorf(2 * p.x) / 2, floorf(2 * p.y) / 2, layer};
            const zoe_vec3 uv = random_vec3(seed, 2);
            *c = (corner){easel_point(e, p.x, p.y, p.z),
                          {uv.x, uv.y},
                          zoe_random_below(seed, 1 << 24) | ZOE_BLACK};
        }
    }
    return easel_triangles(e, corners, 3 * TRIANGLES, material, image);
}

static bool becomes_small_mesh(easel *e, const zoe_batch *batch)
{
    const float width = (float)e->picture.width, height = (float)e->picture.height;
    const zoe_frame frame = {.simd = zoe_simd_best(),
                             .width = e->picture.width,
                             .height = e->picture.height,
                             .focal = {height, height},
                             .centre = {width / 2, height / 2},
                             .near = e->scene.camera.near,
                             .small_meshes = true};
    zoe_queue queue = {0};
    zoe_arena scratch = zoe_arena_create(&zoe_heap);
    require(zoe_queue_batches(&queue, &frame, batch, 1,
                              &(zoe_placement){ZOE_AFFINE_IDENTITY, ZOE_WHITE}, &e->arena,
                              &scratch));
    zoe_arena_destroy(&scratch);
    return queue.count == 1 && queue.first->small_mesh;
}

/* Strips of a few rows cut each small mesh in other places than whole tiles do. */
static void require_same_in_strips(easel *e, int32_t rows)
{
    zoe_error error = {0};
    const int32_t width = e->picture.width, height = e->picture.height;
    const zoe_picture picture = zoe_picture_create(&e->arena, width, height);
    zoe_renderer *renderer = zoe_renderer_create(&zoe_heap, NULL, zoe_simd_best());
    require(renderer && picture.pixels);
    require_ok(zoe_render_prepare(renderer, &e->scene, width, height, &error), error);
    for (int32_t top = 0; top < height; top += rows) {
        const zoe_picture strip =
            zoe_picture_crop(&picture, 0, top, width, ZOE_MIN(rows, height - top));
        zoe_render_strip(renderer, &strip, top);
    }
    zoe_renderer_destroy(renderer);
    require_same_pixels(&e->picture, &picture);
}

TEST(small_meshes_and_listed_pixels_equal_the_plain_walk)
{
    uint32_t seed = 1;
    for (int round = 0; round < 20; round++) {
        easel e;
        easel_open(&e, 192, 128);
        const float size = (float[]){1.5f, 3.9f, 5, 15, 22}[round % 5];
        const bool on_grid = round % 2, textured = round % 3;
        const zoe_image image = random_image(&e.arena, &seed, 8, 8);
        const zoe_material material = {.color = ZOE_WHITE, .double_sided = round % 4 < 2};
        /* Two overlap across the corner of four tiles. Two leave the picture, so stay triangles. */
        const zoe_vec2 places[] = {{101, 40}, {113, 51}, {-9, -9}, {165, 95}};
        for (size_t i = 0; i < ZOE_COUNT(places); i++) {
            zoe_batch *batch =
                heap(&e, &seed, places[i], size, on_grid, material, textured ? &image : NULL);
            batch->triangles.mirrored = i == 1;
            assert_int_equal(becomes_small_mesh(&e, batch), i < 2 && zoe_simd_best() != ZOE_SCALAR);
        }
        e.scene.style.filter = (zoe_filter)(round / 3 % 3);
        e.scene.style.mapping = round % 7 ? ZOE_PERSPECTIVE : ZOE_AFFINE;
        easel_draw(&e);
        require_same_in_strips(&e, 1 + round);
        easel_close(&e);
    }
}

TEST(the_far_plane_cuts_a_small_mesh)
{
    uint32_t seed = 2;
    easel e;
    easel_open(&e, 64, 64);
    heap(&e, &seed, (zoe_vec2){10, 10}, 6, true, (zoe_material){.color = ZOE_WHITE}, NULL);
    uint32_t drawn[3] = {0};
    for (int layers = 0; layers < 3; layers++) {
        e.scene.camera.far = (float)layers + 0.5f;
        easel_draw(&e);
        for (int32_t i = 0; i < 64 * 64; i++)
            drawn[layers] += pixel_at(&e.picture, i % 64, i / 64) != ZOE_BLACK;
    }
    require(drawn[0] == 0 && drawn[1] > 0 && drawn[2] > drawn[1]);
    easel_close(&e);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_meshes_and_listed_pixels_equal_the_plain_walk),
        cmocka_unit_test(the_far_plane_cuts_a_small_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

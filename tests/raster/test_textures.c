/* Texture mapping, filters and sprites, against their formulas. */
#include "tests/support/drawing.h"

static uint32_t wrapped(int32_t texel, uint32_t size, zoe_wrap wrap)
{
    const int32_t n = (int32_t)size, period = wrap == ZOE_WRAP_MIRROR ? 2 * n : n;
    const int32_t at = (texel % period + period) % period;
    if (wrap == ZOE_WRAP_CLAMP)
        return (uint32_t)(texel < 0 ? 0 : texel >= n ? n - 1 : texel);
    return (uint32_t)(at < n ? at : 2 * n - 1 - at);
}

static double channel_at(const zoe_image *image, const zoe_material *m, int32_t x, int32_t y, int c)
{
    return zoe_color_channel(zoe_image_at(image, wrapped(x, image->width, m->wrap_u),
                                          wrapped(y, image->height, m->wrap_v)),
                             c);
}

/* u and v are in texels. */
static double filtered(const zoe_image *image, const zoe_material *m, zoe_filter filter, double u,
                       double v, int c)
{
    if (filter == ZOE_NEAREST)
        return channel_at(image, m, (int32_t)floor(u), (int32_t)floor(v), c);
    const int32_t x = (int32_t)floor(u - 0.5), y = (int32_t)floor(v - 0.5);
    double s = u - 0.5 - x, t = v - 0.5 - y;
    const double t00 = channel_at(image, m, x, y, c), t10 = channel_at(image, m, x + 1, y, c);
    const double t01 = channel_at(image, m, x, y + 1, c),
                 t11 = channel_at(image, m, x + 1, y + 1, c);
    if (filter == ZOE_BILINEAR)
        return (t00 * (1 - s) + t10 * s) * (1 - t) + (t01 * (1 - s) + t11 * s) * t;
    s = floor(s * 32) / 32;
    t = floor(t * 32) / 32;
    return floor(0.5 + (s + t < 1 ? t00 + s * (t10 - t00) + t * (t01 - t00)
                                  : t11 + (1 - s) * (t01 - t11) + (1 - t) * (t10 - t11)));
}

TEST(every_filter_wrap_and_size_follows_its_formula)
{
    uint32_t seed = 1;
    for (int variant = 0; variant < 27; variant++) {
        easel e;
        easel_open(&e, 64, 64);
        const zoe_filter filter = (zoe_filter)(variant % 3);
        const zoe_material material = {.color = ZOE_WHITE,
                                       .wrap_u = (zoe_wrap)(variant / 3 % 3),
                                       .wrap_v = (zoe_wrap)(variant / 3 * 2 % 3)};
        const uint32_t *size = (uint32_t[][2]){{4, 8}, {5, 3}, {1, 7}}[variant / 9];
        const zoe_image image = random_image(&e.arena, &seed, size[0], size[1]);
        /* A quarter texel to a pixel, from -8, and off the filters' own steps by half of one. */
        const zoe_vec2 unit = {1 / (float)size[0], 1 / (float)size[1]};
        const float start = -8 + 1.0f / 64;
        easel_wall(&e, 1, (zoe_vec2){start * unit.x, start * unit.y},
                   (zoe_vec2){(start + 16) * unit.x, (start + 16) * unit.y}, material, &image);
        e.scene.style.filter = filter;
        easel_draw(&e);
        for (int32_t i = 0; i < 64 * 64; i += 3) {
            const int32_t x = i % 64, y = i / 64;
            for (int c = 0; c < 3; c++)
                assert_near(zoe_color_channel(pixel_at(&e.picture, x, y), c),
                            filtered(&image, &material, filter, start + (x + 0.5) / 4,
                                     start + (y + 0.5) / 4, c),
                            filter == ZOE_BILINEAR ? 3.5 : 0);
        }
        easel_close(&e);
    }
}

/* A wall from depth 1 on the left to 4 on the right, whose red is 256 u. */
static void draw_slanted_ramp(easel *e, zoe_mapping mapping)
{
    easel_open(e, 128, 8);
    zoe_color texels[256];
    for (uint32_t i = 0; i < 256; i++)
        texels[i] = ZOE_RGB(i, 0, 0);
    corner corners[6];
    for (int i = 0; i < 6; i++) {
        const int c = (int[]){0, 2, 1, 1, 2, 3}[i];
        const float right = (float)(c % 2);
        corners[i] =
            (corner){easel_point(e, 128 * right, c & 2 ? 8.0f : 0.0f, 1 + 3 * right), {right, 0}};
    }
    const zoe_image ramp = {.width = 256, .height = 1, .texels = texels};
    easel_triangles(e, corners, 6, (zoe_material){.color = ZOE_WHITE, .wrap_u = ZOE_WRAP_CLAMP},
                    &ramp);
    e->scene.style.mapping = mapping;
    easel_draw(e);
}

static double true_u(double x)
{
    const double t = (x + 0.5) / 128;
    return t / 4 / (1 - t + t / 4);
}

TEST(mapping_is_exact_affine_or_exact_every_16_pixels)
{
    for (zoe_mapping mapping = ZOE_PERSPECTIVE; mapping <= ZOE_AFFINE; mapping++) {
        easel e;
        draw_slanted_ramp(&e, mapping);
        for (int32_t x = 0; x < 128; x++) {
            const double from = true_u(x & ~15), to = true_u((x & ~15) + 16);
            const double u = mapping == ZOE_PERSPECTIVE ? true_u(x)
                             : mapping == ZOE_AFFINE    ? (x + 0.5) / 128
                                                        : from + (to - from) * (x & 15) / 16;
            assert_near(zoe_color_channel(pixel_at(&e.picture, x, 4), ZOE_RED) + 0.5, 256 * u,
                        0.52);
        }
        easel_close(&e);
    }
}

TEST(mipmaps_and_the_texel_limit_turn_a_fine_checker_grey)
{
    for (int variant = 0; variant < 3; variant++) {
        easel e;
        easel_open(&e, 15, 15);
        zoe_color texels[64 * 64];
        for (int i = 0; i < 64 * 64; i++)
            texels[i] = (i + i / 64) % 2 ? ZOE_WHITE : ZOE_BLACK;
        zoe_image image = {.width = 64, .height = 64, .texels = texels};
        require(zoe_image_add_mipmaps(&image, &e.arena));
        easel_wall(&e, 1, (zoe_vec2){0, 0}, (zoe_vec2){1, 1}, ZOE_MATERIAL_DEFAULT, &image);
        e.scene.style =
            (zoe_style){.mipmaps = variant == 1, .texel_limit = variant == 2 ? 1024 : 0};
        easel_draw(&e);
        assert_int_equal(pixel_at(&e.picture, 3, 5) == ZOE_RGB(128, 128, 128), variant > 0);
        easel_close(&e);
    }
}

/* Fog that starts beyond the scene changes no colour, but forces the general shader. */
static void draw_fast_and_general(easel *e, zoe_picture *fast)
{
    *fast = zoe_picture_create(&e->arena, e->picture.width, e->picture.height);
    render_with(&e->scene, fast, zoe_simd_best(), NULL);
    e->scene.style.fog_start = 1e6f;
    e->scene.style.fog_end = 2e6f;
    easel_draw(e);
}

TEST(the_fast_shaders_equal_the_general_one)
{
    uint32_t seed = 2;
    for (int variant = 0; variant < 6; variant++) {
        easel e;
        easel_open(&e, 150, 70);
        const zoe_image image = random_image(&e.arena, &seed, 16, 8);
        corner corners[60];
        for (size_t i = 0; i < ZOE_COUNT(corners); i++) {
            const zoe_vec3 p = random_vec3(&seed, 3), uv = random_vec3(&seed, 2);
            corners[i] = (corner){{p.x, p.y, p.z - 2}, {uv.x, uv.y}, image.texels[i]};
        }
        zoe_batch *batch = easel_triangles(&e, corners, ZOE_COUNT(corners),
                                           (zoe_material){.color = ZOE_WHITE, .double_sided = true},
                                           variant % 3 ? &image : NULL);
        batch->triangles.normals = batch->triangles.positions;
        batch->triangles.colors = variant < 3 ? batch->triangles.colors : NULL;
        e.scene.style.filter = variant % 3 == 2 ? ZOE_BILINEAR : ZOE_NEAREST;
        zoe_picture fast;
        draw_fast_and_general(&e, &fast);
        require_same_pixels(&fast, &e.picture);
        easel_close(&e);
    }
}

TEST(the_blitter_equals_two_triangles)
{
    uint32_t seed = 3;
    for (int variant = 0; variant < 4; variant++) {
        easel e;
        easel_open(&e, 192, 128);
        zoe_image image = random_image(&e.arena, &seed, 40, 32);
        zoe_color palette[256];
        uint8_t indices[40 * 32];
        for (size_t i = 0; i < ZOE_COUNT(indices); i++) {
            indices[i] = (uint8_t)zoe_random_below(&seed, 256);
            palette[i % 256] = ((zoe_color *)image.texels)[i] &= i % 4 ? ZOE_WHITE : 0xffffff;
        }
        if (variant % 2)
            image = (zoe_image){.width = 40, .height = 32, .indices = indices, .palette = palette};
        zoe_sprite sprites[40];
        for (uint32_t i = 0; i < ZOE_COUNT(sprites); i++) {
            /* Sizes and places at which no pixel's centre comes near a texel's edge. */
            const float pixels = (float[]){0.25f, 0.5f, 1, 3}[i % 4], depth = 1 + zoe_random(&seed);
            const float x = (float)zoe_random_below(&seed, 192),
                        y = (float)zoe_random_below(&seed, 128);
            sprites[i] =
                (zoe_sprite){easel_point(&e, x + 0.125f, y + 0.125f, depth),
                             pixels * depth / 128,
                             &image,
                             {(uint16_t)(i % 17), 3, 24, 28, -12, -20, 0, (uint16_t)(i / 4 % 2)}};
        }
        e.batches[e.scene.scenery_count++] = (zoe_batch){.model_from_mesh = ZOE_AFFINE_IDENTITY,
                                                         .sprite_count = ZOE_COUNT(sprites),
                                                         .sprites = sprites};
        e.scene.style.hiding = variant < 2 ? ZOE_DEPTH_FLOAT : ZOE_PAINTER;
        easel_draw(&e);
        zoe_picture blitted;
        draw_fast_and_general(&e, &blitted);
        require_same_pixels(&blitted, &e.picture);
        easel_close(&e);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_filter_wrap_and_size_follows_its_formula),
        cmocka_unit_test(mapping_is_exact_affine_or_exact_every_16_pixels),
        cmocka_unit_test(mipmaps_and_the_texel_limit_turn_a_fine_checker_grey),
        cmocka_unit_test(the_fast_shaders_equal_the_general_one),
        cmocka_unit_test(the_blitter_equals_two_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

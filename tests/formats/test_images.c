/* GIFs are read back with stb, which shares no code with giflib. */
#include "core/maths.h"
#include "formats/image/gif.h"
#include "formats/image/image.h"
#include "formats/texture.h"
#include "tests/support/drawing.h"
#include "tests/support/loading.h"

#include <stb_image.h>
#include <stb_image_write.h>

SANDBOX_TEST(a_png_keeps_every_texel)
{
    uint32_t seed = 1;
    zoe_color texels[5 * 3];
    for (zoe_color opaque = 0, pass = 0; pass < 2; opaque = ZOE_BLACK, pass++) {
        for (size_t i = 0; i < ZOE_COUNT(texels); i++)
            texels[i] = zoe_random_below(&seed, UINT32_MAX) | opaque;
        zoe_buffer png = {&box->arena};
        zoe_image back;
        require(zoe_png_encode(&(zoe_image){5, 3, texels}, &png, &box->error));
        require(zoe_image_decode(zoe_buffer_bytes(&png), &box->arena, &back, &box->error));
        assert_true(back.width == 5 && back.height == 3);
        assert_memory_equal(back.texels, texels, sizeof texels);
        assert_int_equal(png.data[25], opaque ? 2 : 6); /* the colour type: RGB or RGBA */

        png.size = 45;
        assert_false(zoe_image_decode(zoe_buffer_bytes(&png), &box->arena, &back, &box->error));
    }
}

SANDBOX_TEST(a_huge_image_is_refused_from_its_header)
{
    zoe_image image;
    assert_false(
        zoe_image_decode(text_bytes("P6 20000 20000 255 ..."), &box->arena, &image, &box->error));
    assert_int_equal(box->error.cause, ZOE_PAST_LIMIT);
}

SANDBOX_TEST(a_pnm_of_sixteen_bits_is_refused_by_name)
{
    zoe_image image;
    assert_false(
        zoe_image_decode(text_bytes("P6 1 1 65535 aabbcc"), &box->arena, &image, &box->error));
    assert_contains(box->error.message, "16 bits");
}

SANDBOX_TEST(a_jpeg_without_its_tables_does_not_read_what_the_heap_held)
{
    uint32_t seed = 2;
    const zoe_image noise = random_image(&box->arena, &seed, 8, 8);
    zoe_buffer jpeg = {&box->arena};
    require(stbi_write_jpg_to_func(zoe_stb_append, &jpeg, 8, 8, 4, noise.texels, 50) &&
            !jpeg.failed);
    /* The markers of both kinds of table become those of comments. */
    for (size_t i = 1; i < jpeg.size; i++)
        if (jpeg.data[i - 1] == 0xff && (jpeg.data[i] == 0xc4 || jpeg.data[i] == 0xdb))
            jpeg.data[i] = 0xfe;
    zoe_image images[2] = {0};
    bool decoded[2];
    for (int i = 0; i < 2; i++) {
        enum { LITTER_BYTES = 1 << 16 };
        volatile uint8_t *litter = malloc(LITTER_BYTES);
        for (size_t at = 0; litter && at < LITTER_BYTES; at++)
            litter[at] = i ? 0xff : 0;
        free((void *)litter);
        decoded[i] =
            zoe_image_decode(zoe_buffer_bytes(&jpeg), &box->arena, &images[i], &box->error);
    }
    assert_int_equal(decoded[0], decoded[1]);
    if (decoded[0])
        assert_memory_equal(images[0].texels, images[1].texels, 8 * 8 * sizeof(zoe_color));
}

SANDBOX_TEST(too_many_texels_are_refused_before_any_is_decoded)
{
    const zoe_bytes largest = text_bytes("P6 8192 8192 255 ");
    zoe_textures textures = {{&box->arena}};
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    uint32_t image;
    for (int i = 0; i < 4; i++) {
        assert_true(zoe_texture_reserve(&textures, largest, "a", &draft, &image, &box->error));
        assert_null(draft.images[image].texels);
    }
    assert_false(zoe_texture_reserve(&textures, text_bytes("P6 1 1 255 abc"), "b", &draft, &image,
                                     &box->error));
    assert_int_equal(box->error.cause, ZOE_PAST_LIMIT);
    zoe_draft_destroy(&draft);
}

SANDBOX_TEST(a_damaged_texture_leaves_the_others_with_their_materials)
{
    uint32_t seed = 3;
    const zoe_image noise = random_image(&box->arena, &seed, 8, 8);
    zoe_buffer png = {&box->arena};
    require_ok(zoe_png_encode(&noise, &png, &box->error), box->error);
    const zoe_bytes files[] = {{png.data, png.size / 2}, text_bytes("P6 1 1 255 abc")};

    zoe_material materials[] = {ZOE_MATERIAL_DEFAULT, ZOE_MATERIAL_DEFAULT};
    zoe_draft draft = {zoe_arena_create(&zoe_heap), .materials = materials, .material_count = 2};
    zoe_textures textures = {{&box->arena}};
    for (int i = 0; i < 2; i++)
        require(zoe_texture_reserve(&textures, files[i], i ? "whole" : "cut short", &draft,
                                    &materials[i].image, &box->error));
    zoe_error error = {0};
    assert_false(zoe_textures_decode(&textures, true, &draft, &error));
    assert_contains(error.message, "cut short");

    require_ok(zoe_textures_decode(&textures, false, &draft, &box->error), box->error);
    assert_int_equal(draft.image_count, 1);
    assert_int_equal(materials[0].image, ZOE_NONE);
    assert_int_equal(draft.images[materials[1].image].texels[0], ZOE_RGB('a', 'b', 'c'));
    zoe_draft_destroy(&draft);
}

enum { SIDE = 64 };

/* A still, noisy background of few colours, and a square at `x`. */
static zoe_image scene(sandbox *box, uint32_t x, zoe_color square)
{
    zoe_color *texels = ZOE_TAKE(&box->arena, zoe_color, SIDE * SIDE);
    uint32_t seed = 1;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const zoe_color noise = ZOE_RGB(0, 0, 32 * zoe_random_below(&seed, 8));
        texels[i] = i % SIDE - x < 4 && i / SIDE - 8 < 4 ? square : noise;
    }
    return (zoe_image){SIDE, SIDE, texels};
}

typedef struct film {
    size_t bytes;
    int count, milliseconds;
    const zoe_color *frames;
} film;

static film record(sandbox *box, const zoe_image *frames, uint32_t count, float seconds)
{
    zoe_buffer out = {&box->arena};
    zoe_gif *gif = zoe_gif_begin(SIDE, SIDE, &out, &box->error);
    require(gif);
    for (uint32_t i = 0; i < count; i++)
        require(zoe_gif_add(gif, &frames[i], seconds, &box->error));
    require(zoe_gif_end(gif, &box->error));
    assert_memory_equal(out.data + 13 + 3 * 256, "\x21\xff\x0bNETSCAPE2.0\3\1\0\0", 18); /* loops */

    film result = {out.size};
    int *delays, width, height, channels;
    stbi_uc *pixels = stbi_load_gif_from_memory(out.data, (int)out.size, &delays, &width, &height,
                                                &result.count, &channels, 4);
    require(pixels && width == SIDE && height == SIDE);
    result.frames = zoe_arena_copy(&box->arena, pixels, (size_t)result.count * SIDE * SIDE, 4);
    for (int i = 0; i < result.count; i++) {
        assert_true(delays[i] >= 20);
        result.milliseconds += delays[i];
    }
    stbi_image_free(pixels);
    stbi_image_free(delays);
    return result;
}

SANDBOX_TEST(a_gif_shows_each_frame_even_in_colours_that_come_late)
{
    const zoe_image frames[] = {
        scene(box, 0, ZOE_RGB(255, 0, 0)), scene(box, 2, ZOE_RGB(255, 0, 0)),
        scene(box, 2, ZOE_RGB(255, 0, 0)), scene(box, 60, ZOE_RGB(0, 200, 0))};
    const film shown = record(box, frames, 4, 0.1f);
    assert_int_equal(shown.count, 4);
    for (size_t i = 0; i < 4; i++)
        assert_memory_equal(shown.frames + i * SIDE * SIDE, frames[i].texels, 4 * SIDE * SIDE);
}

SANDBOX_TEST(a_gif_stores_only_what_changes_and_keeps_time)
{
    zoe_image frames[30];
    for (uint32_t i = 0; i < 30; i++)
        frames[i] = scene(box, 2 * i, ZOE_WHITE);
    const film all = record(box, frames, 30, 1.0f / 30);
    assert_int_equal(all.count, 30);
    assert_int_equal(all.milliseconds, 1000);
    assert_true(all.bytes < record(box, frames, 1, 1).bytes + 29 * 60);
    assert_near(record(box, frames, 30, 1.0f / 120).milliseconds, 250, 10);
}

SANDBOX_TEST(a_gif_of_thousands_of_colours_stays_close)
{
    zoe_color texels[SIDE * SIDE];
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        texels[i] = ZOE_RGB(i % SIDE * 4, i / SIDE * 4, 128);
    const film shown = record(box, &(zoe_image){SIDE, SIDE, texels}, 1, 1);
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        assert_color_near(shown.frames[i], texels[i], 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_png_keeps_every_texel),
        sandbox_test(a_huge_image_is_refused_from_its_header),
        sandbox_test(a_jpeg_without_its_tables_does_not_read_what_the_heap_held),
        sandbox_test(a_pnm_of_sixteen_bits_is_refused_by_name),
        sandbox_test(too_many_texels_are_refused_before_any_is_decoded),
        sandbox_test(a_damaged_texture_leaves_the_others_with_their_materials),
        sandbox_test(a_gif_shows_each_frame_even_in_colours_that_come_late),
        sandbox_test(a_gif_stores_only_what_changes_and_keeps_time),
        sandbox_test(a_gif_of_thousands_of_colours_stays_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Shapes are checked by their areas, and text by where its ink falls. */
#include "tests/viewer/pictures.h"
#include "ui/font.h"
#include "ui/theme.h"

enum { SIDE = 96 };
#define EVERYWHERE ((zoe_rect){0, 0, SIDE, SIDE})
#define PEN ((zoe_pen){20, ZOE_WHITE})

static zoe_canvas blank(zoe_arena *arena, float scale)
{
    zoe_canvas canvas = {zoe_picture_create(arena, SIDE, SIDE), scale, {0, 0, SIDE, SIDE}};
    canvas.glyphs = zoe_glyph_cache_create(arena);
    require(canvas.picture.pixels && canvas.glyphs);
    return canvas;
}

/* In pixels' worth of white; the canvas is wiped for the next shape. */
static double take_ink(const zoe_canvas *canvas, zoe_area *where)
{
    double ink = 0;
    zoe_area box = NO_PIXELS;
    for (int32_t y = 0; y < SIDE; y++)
        for (int32_t x = 0; x < SIDE; x++) {
            const uint32_t red = zoe_color_channel(pixel_at(&canvas->picture, x, y), ZOE_RED);
            ink += red / 255.0;
            if (red)
                box = with_pixel(box, x, y);
        }
    memset(canvas->picture.pixels, 0, SIDE * canvas->picture.pitch);
    if (where)
        *where = box;
    return ink;
}

TEST(shapes_cover_their_true_areas_at_any_scale)
{
    for (int times = 1; times <= 2; times++) {
        const zoe_canvas c = blank(*state, (float)times);
        const double square = times * times;
        zoe_draw_disc(&c, (zoe_vec2){20.3f, 21.6f}, 15, ZOE_WHITE);
        assert_near(take_ink(&c, NULL) / square, ZOE_PI * 15 * 15, 2);
        zoe_draw_ring(&c, (zoe_vec2){20.3f, 21.6f}, 15, 3, ZOE_WHITE);
        assert_near(take_ink(&c, NULL) / square, 2 * ZOE_PI * 15 * 3, 2);
        zoe_draw_line(&c, (zoe_vec2){5, 40}, (zoe_vec2){29, 8}, 4, ZOE_WHITE);
        assert_near(take_ink(&c, NULL) / square, 40 * 4 + ZOE_PI * 2 * 2, 2);
        zoe_draw_box(&c, (zoe_rect){3, 4, 40, 30}, 10, ZOE_WHITE);
        assert_near(take_ink(&c, NULL) / square, 40 * 30 - (4 - ZOE_PI) * 10 * 10, 2);
        zoe_draw_outline(&c, (zoe_rect){3, 4, 40, 30}, 0, 2, zoe_faded(ZOE_WHITE, 0.5f));
        assert_near(take_ink(&c, NULL) / square, (40 * 30 - 36 * 26) / 2.0, 2);
        zoe_draw_triangle(&c, (zoe_vec2){4, 4}, (zoe_vec2){4, 34}, (zoe_vec2){44, 14}, ZOE_WHITE);
        assert_near(take_ink(&c, NULL) / square, 30 * 40 / 2.0, 3);
    }
}

TEST(nothing_is_drawn_outside_the_clip_whatever_the_numbers)
{
    const float numbers[] = {NAN, INFINITY, -INFINITY, 1e30f, -1e9f, -20, 0, 0.5f, 33, 50, 400};
    const zoe_canvas whole = blank(*state, 1);
    const zoe_canvas c = zoe_canvas_within(&whole, (zoe_rect){30, 30, 30, 30});
    const zoe_image image = {1, 1, &(zoe_color){ZOE_WHITE}};
    uint32_t seed = 1;
    for (int round = 0; round < 300; round++) {
        float n[6];
        for (int i = 0; i < 6; i++)
            n[i] = numbers[zoe_random_below(&seed, ZOE_COUNT(numbers))];
        const zoe_vec2 a = {n[0], n[1]}, b = {n[2], n[3]};
        const zoe_rect rect = {n[0], n[1], n[2], n[3]};
        zoe_draw_box(&c, rect, n[4], ZOE_WHITE);
        zoe_draw_outline(&c, rect, n[4], n[5], ZOE_WHITE);
        zoe_draw_arrow(&c, a, b, n[4], ZOE_WHITE);
        zoe_draw_ring(&c, a, n[4], n[5], ZOE_WHITE);
        zoe_draw_triangle(&c, a, b, (zoe_vec2){n[4], n[5]}, ZOE_WHITE);
        zoe_draw_image(&c, rect, &image, (zoe_area){-1, 0, 2, 1});
        zoe_draw_paragraph(&c, rect, PEN, "two words");
    }
    zoe_area ink;
    take_ink(&whole, &ink);
    assert_memory_equal(&ink, &c.clip, sizeof ink);
}

TEST(an_enlarged_image_is_made_of_equal_blocks)
{
    const zoe_color texels[] = {ZOE_AMBER, ZOE_CORAL, ZOE_MINT, ZOE_AZURE, ZOE_INK, ZOE_SKY};
    const zoe_canvas c = blank(*state, 1);
    zoe_draw_image(&c, EVERYWHERE, &(zoe_image){3, 2, texels}, (zoe_area){0, 0, 3, 2});
    for (int32_t y = 0; y < SIDE; y++)
        for (int32_t x = 0; x < SIDE; x++)
            assert_int_equal(pixel_at(&c.picture, x, y), texels[y / 48 * 3 + x / 32]);
}

TEST(every_promised_character_has_a_shape_of_its_own)
{
    static const uint32_t extras[] = {0xb0,   0xb1,   0xb2,   0xb3,   0xb5,   0xb7,   0xb9,
                                      0x2013, 0x2014, 0x2019, 0x201c, 0x201d, 0x2026, 0x207b,
                                      0x2190, 0x2192, 0x2212, 0x2713, 0x4e00};
    enum { ASCII = 94, LATIN = 64, COUNT = ASCII + LATIN + ZOE_COUNT(extras) };
    zoe_pen_stroke(*shapes)[ZOE_MAX_STROKES] = zoe_arena_zeroed(*state, COUNT, sizeof *shapes);
    require(shapes);
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t code = i < ASCII           ? '!' + i
                              : i < ASCII + LATIN ? 0xc0 + i - ASCII
                                                  : extras[i - ASCII - LATIN];
        /* Capital ash, eth, thorn and the division sign are left out. */
        if (code == 0xc6 || (code | 0x20) == 0xf0 || (code | 0x20) == 0xfe || code == 0xf7)
            continue;
        assert_in_range(zoe_font_strokes(code, shapes[i]), 1, ZOE_MAX_STROKES - 1);
        for (uint32_t other = 0; other < i; other++)
            if (memcmp(shapes[i], shapes[other], sizeof *shapes) == 0)
                stop_test("U+%04X is drawn like an earlier character", code);
    }
}

static zoe_picture written(zoe_arena *arena, const char *text)
{
    const zoe_canvas c = blank(arena, 1);
    zoe_draw_text(&c, EVERYWHERE, PEN, text);
    return c.picture;
}

TEST(unknown_letters_are_one_box_each_and_stray_bytes_are_latin_1)
{
    /* No font has these four, because Unicode keeps them unassigned. */
    assert_int_equal(
        differing_pixels(written(*state, "a\ufdd0\ufdd1"), written(*state, "a\ufdd2\U0001fffe")),
        0);
    assert_int_equal(differing_pixels(written(*state, "caf\xe9"), written(*state, "café")), 0);
    assert_true(differing_pixels(written(*state, "cafe"), written(*state, "café")) > 0);
    assert_true(zoe_text_width(PEN, "\xf0\x9f") > 0); /* cut short, and not read past its end */
}

TEST(text_keeps_to_its_rectangle_and_its_alignment)
{
    const zoe_canvas c = blank(*state, 1);
    const zoe_rect rect = {10, 10, 70, 30};
    zoe_area ink;
    assert_true(zoe_draw_text(&c, rect, PEN, "Dualwield_Melee_Attack") <= rect.width);
    take_ink(&c, &ink);
    assert_in_range(ink.right, 60, 80);

    zoe_draw_text(&c, rect, zoe_pen_aligned(PEN, ZOE_CENTRE), "H");
    take_ink(&c, &ink);
    assert_near((ink.left + ink.right) / 2.0, 45, 1);
    assert_near((ink.top + ink.bottom) / 2.0, 25, 0.5);
    assert_near(ink.bottom - ink.top, 0.73 * PEN.size, 1);
    assert_near(zoe_text_width(PEN, "1111"), zoe_text_width(PEN, "8040"), 0);
}

TEST(paragraphs_break_at_spaces_and_line_ends)
{
    const zoe_rect rect = {0, 0, zoe_text_width(PEN, "one two"), 1};
    const float line = zoe_line_height(PEN);
    assert_near(zoe_draw_paragraph(NULL, rect, PEN, "one two one two"), 2 * line, 1e-3);
    assert_near(zoe_draw_paragraph(NULL, rect, PEN, "one\n\ntwo"), 3 * line, 1e-3);
    assert_near(zoe_draw_paragraph(NULL, (zoe_rect){0}, PEN, "WWW"), 3 * line, 1e-3);
}

TEST(a_full_glyph_cache_changes_no_pixel)
{
    const zoe_canvas c = blank(*state, 1);
    for (int size = 0; size < 200; size++)
        zoe_draw_text(&c, EVERYWHERE, (zoe_pen){3 + (float)size / 8, ZOE_WHITE}, "Il|.,:!'");
    zoe_draw_text(&c, (zoe_rect){-500, 0, 1e4f, 50}, (zoe_pen){600, ZOE_WHITE}, "—");
    take_ink(&c, NULL);
    zoe_draw_text(&c, EVERYWHERE, PEN, "Il|.,");
    assert_int_equal(differing_pixels(c.picture, written(*state, "Il|.,")), 0);
}

TEST(figures_change_unit_where_they_would_round_to_a_thousand)
{
    assert_string_equal(zoe_bytes_figure(999).text, "999 B");
    assert_string_equal(zoe_bytes_figure(48240).text, "48.2 kB");
    assert_string_equal(zoe_bytes_figure(99960).text, "100 kB");
    assert_string_equal(zoe_bytes_figure(999600).text, "1.0 MB");
    assert_string_equal(zoe_time_figure(1530).text, "1.5 ms");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_cover_their_true_areas_at_any_scale),
        cmocka_unit_test(nothing_is_drawn_outside_the_clip_whatever_the_numbers),
        cmocka_unit_test(an_enlarged_image_is_made_of_equal_blocks),
        cmocka_unit_test(every_promised_character_has_a_shape_of_its_own),
        cmocka_unit_test(unknown_letters_are_one_box_each_and_stray_bytes_are_latin_1),
        cmocka_unit_test(text_keeps_to_its_rectangle_and_its_alignment),
        cmocka_unit_test(paragraphs_break_at_spaces_and_line_ends),
        cmocka_unit_test(a_full_glyph_cache_changes_no_pixel),
        cmocka_unit_test(figures_change_unit_where_they_would_round_to_a_thousand),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

/* Skipped where no Chinese or Japanese font is installed. */
#include "formats/io/system_font.h"
#include "tests/support/loading.h"

/* The characters for one, two and three are so many horizontal strokes. */
SANDBOX_TEST(numerals_have_their_strokes)
{
    enum { SIDE = 48 };
    static const uint32_t numerals[] = {0x4e00, 0x4e8c, 0x4e09};
    const zoe_system_font *font = zoe_system_font_open(&box->arena);
    if (!font)
        skip();
    for (size_t i = 0; i < ZOE_COUNT(numerals); i++) {
        uint8_t coverage[SIDE * SIDE] = {0};
        require(zoe_is_full_width(numerals[i]));
        require(zoe_system_font_draw(font, numerals[i], 32,
                                     &(zoe_glyph_image){-8, -36, SIDE, SIDE, coverage}));
        size_t strokes = 0;
        for (size_t at = SIDE + SIDE / 2; at < sizeof coverage; at += SIDE)
            strokes += coverage[at] >= 128 && coverage[at - SIDE] < 128;
        assert_int_equal(strokes, i + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {sandbox_test(numerals_have_their_strokes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

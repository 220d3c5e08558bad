#include "formats/io/json.h"
#include "formats/io/lines.h"
#include "tests/support/loading.h"

#include <locale.h>

SANDBOX_TEST(numbers_are_little_endian_both_ways)
{
    zoe_buffer out = {&box->arena};
    zoe_buffer_u8(&out, 1);
    zoe_buffer_align(&out, 2, 0xee);
    zoe_buffer_u16(&out, 0x0302);
    zoe_buffer_u32(&out, 0);
    zoe_buffer_float(&out, -2);
    zoe_buffer_patch_u32(&out, 4, 0x07060504);
    assert_int_equal(out.size, 12);
    assert_memory_equal(out.data, "\1\xee\2\3\4\5\6\7\0\0\0\xc0", 12);

    zoe_cursor in = {zoe_buffer_bytes(&out)};
    assert_int_equal(zoe_cursor_u8(&in), 1);
    zoe_cursor_seek(&in, 2);
    assert_int_equal(zoe_cursor_u16(&in), 0x0302);
    assert_int_equal(zoe_cursor_u32(&in), 0x07060504);
    assert_near(zoe_cursor_float(&in), -2, 0);
    assert_false(in.failed);
}

TEST(a_cursor_fails_for_good_past_its_end)
{
    zoe_cursor in = {text_bytes("abc")};
    assert_int_equal(zoe_cursor_u32(&in), 0);
    assert_int_equal(zoe_cursor_u8(&in), 0);
    assert_true(in.failed);

    in = (zoe_cursor){text_bytes("abc")};
    assert_null(zoe_cursor_take(&in, (uint64_t)1 << 63, 2)); /* the product wraps to 0 */
}

SANDBOX_TEST(a_text_field_need_not_end_in_zero)
{
    zoe_cursor in = {{(const uint8_t *)"ab\0xcdef", 8}};
    assert_string_equal(zoe_cursor_text(&in, 4, &box->arena), "ab");
    assert_string_equal(zoe_cursor_text(&in, 3, &box->arena), "cde");
}

TEST(a_buffer_that_cannot_grow_says_so)
{
    char memory[512];
    zoe_arena arena = zoe_arena_fixed(memory, sizeof memory);
    zoe_buffer out = {&arena};
    for (uint32_t i = 0; i < 1000; i++)
        zoe_buffer_u32(&out, i);
    assert_true(out.failed);
}

TEST(only_well_formed_utf8_is_a_character)
{
    uint32_t code;
    assert_int_equal(zoe_utf8_next("骨", &code), 3);
    assert_int_equal(code, 0x9aa8);
    const char *const bad[] = {"\x80", "\xc0\xaf", "\xe9 ", "\xed\xa0\x80", "\xf4\x90\x80\x80"};
    for (size_t i = 0; i < ZOE_COUNT(bad); i++)
        assert_int_equal(zoe_utf8_next(bad[i], &code), 0);
}

SANDBOX_TEST(bad_json_is_named_by_line_and_column)
{
    const char *const cases[][2] = {
        {"{\r\n \"a\": [1,\r\n  2,, 3]}", "line 3, column 5: not valid JSON"},
        {"{\"a\": [1, 2", "cut short"},
        {"{} {}", "column 4: more text follows"},
        {"\xff\xfe{", "UTF-16"},
        {"", "line 1"},
    };
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        assert_null(zoe_json_parse(text_bytes(cases[i][0]), &box->error));
        assert_contains(box->error.message, cases[i][1]);
    }
    uint8_t deep[2000];
    assert_null(zoe_json_parse((zoe_bytes){memset(deep, '[', 2000), 2000}, &box->error));
    assert_int_equal(box->error.cause, ZOE_PAST_LIMIT);
}

SANDBOX_TEST(members_are_checked_for_type_and_range)
{
    cJSON *json = zoe_json_parse(
        text_bytes(
            "\xef\xbb\xbf{\"n\": 3, \"half\": 0.5, \"huge\": 1e39, \"v\": [1, 2], \"no\": null}"),
        &box->error);
    uint32_t whole = 7;
    float numbers[3];
    assert_true(zoe_json_below(json, "no", 4, &whole, &box->error) && whole == 7);
    assert_true(zoe_json_below(json, "n", 4, &whole, &box->error) && whole == 3);
    assert_false(zoe_json_below(json, "n", 3, &whole, &box->error));
    assert_false(zoe_json_below(json, "half", 3, &whole, &box->error));
    assert_false(zoe_json_float(json, "huge", numbers, &box->error));
    assert_false(zoe_json_floats(json, "v", 1, numbers, &box->error));
    assert_false(zoe_json_floats(json, "v", 3, numbers, &box->error));
    assert_contains(box->error.message, "\"v\" must be a list of 3");
    assert_true(zoe_json_floats(json, "v", 2, numbers, &box->error) && numbers[1] == 2);
    cJSON_Delete(json);
}

SANDBOX_TEST(written_text_is_utf8)
{
    zoe_json_writer writer = zoe_json_begin();
    zoe_json_add_text(&writer, writer.root, "name", "骨 \"\xe9\"\n");
    zoe_buffer out = {&box->arena};
    zoe_json_finish(&writer, false, &out);
    assert_string_equal(out.data, "{\"name\":\"骨 \\\"\\u00e9\\\"\\n\"}");
}

/* Pashto's decimal separator is two bytes long, which is worse than a comma: cJSON copes with that.
 * Few machines have it installed, so this makes a locale that holds nothing else. */
static bool enter_awkward_locale(sandbox *box)
{
#ifdef _WIN32 /* which has no such locales, so a comma must do */
    (void)box;
    return setlocale(LC_NUMERIC, "German");
#else
    sandbox_put_text(box, "letters",
                     "<code_set_name> UTF-8\n<escape_char> /\n<mb_cur_max> 2\nCHARMAP\n"
                     "<U0000>..<U007F> /x00\n<U066B> /xd9/xab\nEND CHARMAP\n");
    sandbox_put_text(box, "rules",
                     "LC_NUMERIC\ndecimal_point \"<U066B>\"\nthousands_sep \"\"\ngrouping -1\n"
                     "END LC_NUMERIC\n");
    setenv("LOCPATH", box->folder, true);
    /* NOLINTNEXTLINE(cert-env33-c): a fixed command. It complains of the categories left out. */
    return system("cd \"$LOCPATH\" && localedef -c -f ./letters -i ./rules ./odd 2> log") != -1 &&
           setlocale(LC_NUMERIC, "odd");
#endif
}

SANDBOX_TEST(numbers_have_a_decimal_point_in_any_locale)
{
    if (!enter_awkward_locale(box))
        skip();
    zoe_json_writer copy = {zoe_json_parse(text_bytes("[0.5]"), &box->error)};
    zoe_buffer out = {&box->arena};
    zoe_json_finish(&copy, false, &out);
    zoe_buffer_print(&out, " %g", 1.5);
    char word[] = "2.5", *line = word;
    float number = 0;
    zoe_take_float(&line, &number, &box->error);
    const bool locale_restored = *localeconv()->decimal_point != '.';
    setlocale(LC_NUMERIC, "C");
    require(!out.failed);
    assert_string_equal(out.data, "[0.5] 1.5");
    assert_near(number, 2.5, 0);
    assert_true(locale_restored);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(numbers_are_little_endian_both_ways),
        cmocka_unit_test(a_cursor_fails_for_good_past_its_end),
        sandbox_test(a_text_field_need_not_end_in_zero),
        cmocka_unit_test(a_buffer_that_cannot_grow_says_so),
        cmocka_unit_test(only_well_formed_utf8_is_a_character),
        sandbox_test(bad_json_is_named_by_line_and_column),
        sandbox_test(members_are_checked_for_type_and_range),
        sandbox_test(written_text_is_utf8),
        sandbox_test(numbers_have_a_decimal_point_in_any_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

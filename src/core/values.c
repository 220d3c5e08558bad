#include "core/values.h"

#include "core/letters.h"
#include "core/maths.h"

#include <float.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

zoe_word_list zoe_list_words(zoe_words *words)
{
    zoe_word_list list = {0};
    for (uint32_t i = 0; words(i); i++) {
        const size_t used = strlen(list.text);
        const char *joint = i == 0 ? "" : words(i + 1) ? ", " : " or ";
        snprintf(list.text + used, sizeof list.text - used, "%s%s", joint, words(i));
    }
    return list;
}

static uint32_t find_span(zoe_words *words, const char *text, size_t length)
{
    for (uint32_t i = 0; words(i); i++)
        if (strlen(words(i)) == length && memcmp(words(i), text, length) == 0)
            return i;
    return ZOE_NONE;
}

uint32_t zoe_find_word(zoe_words *words, const char *text)
{
    return find_span(words, text, strlen(text));
}

/* strtod alone would also take spaces, hexadecimal, "inf" and "nan", and it expects the decimal
 * point of the caller's locale. So it is given a copy of the decimal characters only. */
static double leading_number(const char *text, const char **rest)
{
    const size_t length = strspn(text, DIGITS "+-.eE"), whole = strcspn(text, ".");
    const bool point = whole < length;
    char copy[80], *end;
    *rest = text + length;
    if (length == 0 || length > 64)
        return NAN;
    snprintf(copy, sizeof copy, "%.*s%s%.*s", (int)ZOE_MIN(whole, length), text,
             point ? localeconv()->decimal_point : "", point ? (int)(length - whole - 1) : 0,
             point ? text + whole + 1 : "");
    const double number = strtod(copy, &end);
    return !*end && fabs(number) <= FLT_MAX ? number : NAN;
}

double zoe_number_from(const char *text)
{
    const char *rest;
    const double number = leading_number(text, &rest);
    return *rest ? NAN : number;
}

bool zoe_read_word(const char *name, const char *text, zoe_words *words, uint32_t *index,
                   zoe_error *error)
{
    *index = zoe_find_word(words, text);
    return *index != ZOE_NONE || zoe_fail(error, ZOE_BAD_USAGE, "%s takes %s, not '%s'", name,
                                          zoe_list_words(words).text, text);
}

bool zoe_read_whole(const char *name, const char *text, uint32_t least, uint32_t most,
                    uint32_t *value, zoe_error *error)
{
    const double number = zoe_number_from(text);
    if (!(number >= least && number <= most) || number != floor(number))
        return zoe_fail(error, ZOE_BAD_USAGE, "%s takes a whole number from %u to %u, not '%s'",
                        name, least, most, text);
    *value = (uint32_t)number;
    return true;
}

bool zoe_read_real(const char *name, const char *text, float least, float most, float *value,
                   zoe_error *error)
{
    const double number = zoe_number_from(text);
    if (!(number >= least && number <= most))
        return zoe_fail(error, ZOE_BAD_USAGE, "%s takes a number from %g to %g, not '%s'", name,
                        least, most, text);
    *value = (float)number;
    return true;
}

bool zoe_read_seconds(const char *name, const char *text, float *seconds, zoe_error *error)
{
    *seconds = (float)zoe_number_from(text);
    return !isnan(*seconds) ||
           zoe_fail(error, ZOE_BAD_USAGE, "%s takes seconds, such as 0.25, not '%s'", name, text);
}

static int32_t side_from(const char *text, size_t length, uint32_t most)
{
    const bool digits = length > 0 && length < 9 && strspn(text, DIGITS) == length;
    const long side = digits ? strtol(text, NULL, 10) : 0;
    return side <= (long)most ? (int32_t)side : 0;
}

bool zoe_read_size(const char *name, const char *text, uint32_t most, zoe_size *size,
                   zoe_error *error)
{
    const char *cross = strpbrk(text, "xX");
    if (cross) {
        size->width = side_from(text, (size_t)(cross - text), most);
        size->height = side_from(cross + 1, strlen(cross + 1), most);
    }
    if (!cross || size->width == 0 || size->height == 0)
        return zoe_fail(error, ZOE_BAD_USAGE,
                        "%s takes a width and a height from 1 to %u, such as 320x240, not '%s'",
                        name, most, text);
    return true;
}

bool zoe_read_bytes(const char *name, const char *text, size_t *bytes, zoe_error *error)
{
    static const struct {
        const char *suffix;
        double bytes;
    } units[] = {{"", 1},       {"B", 1},   {"k", 1e3},  {"kB", 1e3},
                 {"KiB", 1024}, {"M", 1e6}, {"MB", 1e6}, {"MiB", 1024 * 1024}};
    const char *suffix;
    const double number = leading_number(text, &suffix);
    for (size_t i = 0; i < ZOE_COUNT(units); i++) {
        const double total = number * units[i].bytes;
        if (zoe_same_letters(suffix, units[i].suffix) && total >= 1 && total <= 2e9) {
            *bytes = (size_t)(total + 1e-3); /* 8.2 * 1000 falls just short of 8200 */
            return true;
        }
    }
    return zoe_fail(error, ZOE_BAD_USAGE,
                    "%s takes bytes from 1 to 2000M, such as 50000, 64k, 64KiB or 1.5M, not '%s'",
                    name, text);
}

static bool starts_item(const char *text, zoe_words *keys)
{
    const size_t length = strcspn(text, ",=");
    return text[length] == '=' || find_span(keys, text, length) != ZOE_NONE;
}

zoe_item zoe_next_item(char **rest, zoe_words *keys)
{
    zoe_item item = {*rest};
    char *end = strpbrk(*rest, ",=");
    if (end && *end == '=') {
        *end = '\0';
        item.value = end + 1;
        do
            end = strchr(end + 1, ',');
        while (end && !starts_item(end + 1, keys));
    }
    if (end)
        *end++ = '\0';
    *rest = end;
    return item;
}

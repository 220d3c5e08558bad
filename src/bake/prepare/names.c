#include "bake/prepare/names.h"

#include "core/letters.h"
#include "core/maths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_COMPARED = 64, MOST_SUGGESTED = 3, LISTED_BYTES = 200 };

uint32_t zoe_index_from(const char *text, uint32_t count)
{
    const size_t length = strlen(text);
    if (length == 0 || length > 9 || strspn(text, "0123456789") != length)
        return ZOE_NONE;
    const uint32_t index = (uint32_t)strtoul(text, NULL, 10);
    return index < count ? index : ZOE_NONE;
}

uint32_t zoe_names_find(zoe_names names, const char *text)
{
    uint32_t found = zoe_index_from(text, names.count);
    for (uint32_t i = 0; found == ZOE_NONE && i < names.count; i++)
        if (strcmp(zoe_name_at(names, i), text) == 0)
            found = i;
    return found;
}

bool zoe_name_matches(const char *pattern, const char *name)
{
    /* After a mismatch, only the last star has to take one more character. */
    const char *after_star = NULL, *resume = name;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            resume = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++resume;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

zoe_name_list zoe_names_list(zoe_names names)
{
    zoe_name_list list = {0};
    size_t used = 0;
    uint32_t i = 0;
    for (; i < names.count && used < LISTED_BYTES; i++, used = strlen(list.text)) {
        const char *name = zoe_name_at(names, i), *comma = i ? ", " : "";
        if (*name)
            snprintf(list.text + used, sizeof list.text - used, "%s%.60s", comma, name);
        else
            snprintf(list.text + used, sizeof list.text - used, "%s%u", comma, (unsigned)i);
    }
    if (i < names.count)
        snprintf(list.text + used, sizeof list.text - used, " and %u more",
                 (unsigned)(names.count - i));
    return list;
}

/* The Levenshtein distance from the text to the most similar stretch of the name, in any letter
 * case. So "sword" is at no distance from "1H_Sword". */
static uint32_t distance_within(const char *text, const char *name)
{
    const uint32_t length = (uint32_t)ZOE_MIN(strlen(text), (size_t)LONGEST_COMPARED);
    uint32_t row[LONGEST_COMPARED + 1], least = length;
    for (uint32_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *name; name++) {
        uint32_t diagonal = 0;
        for (uint32_t i = 1; i <= length; i++) {
            const bool same =
                text[i - 1] == '*' || zoe_lower_case(text[i - 1]) == zoe_lower_case(*name);
            const uint32_t replaced = diagonal + !same, shifted = 1 + ZOE_MIN(row[i], row[i - 1]);
            diagonal = row[i];
            row[i] = ZOE_MIN(replaced, shifted);
        }
        least = ZOE_MIN(least, row[length]);
    }
    return least;
}

zoe_name_list zoe_names_nearest(zoe_names names, const char *text)
{
    const char *best[MOST_SUGGESTED + 1] = {0};
    size_t scores[MOST_SUGGESTED + 1] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = zoe_name_at(names, i);
        const uint32_t distance = distance_within(text, name);
        bool wanted = *name && 5 * (size_t)distance <= 2 * strlen(text);
        for (uint32_t b = 0; b < count; b++)
            wanted &= strcmp(best[b], name) != 0;
        if (!wanted)
            continue;
        /* Of equally near names, the shorter has less that the user did not type. */
        const size_t score = (size_t)distance * 1000 + strlen(name);
        uint32_t at = count;
        for (; at > 0 && scores[at - 1] > score; at--) {
            best[at] = best[at - 1];
            scores[at] = scores[at - 1];
        }
        best[at] = name;
        scores[at] = score;
        count += count < MOST_SUGGESTED;
    }
    return zoe_names_list(ZOE_NAMES(best, count));
}

bool zoe_names_refuse(zoe_names names, const char *kind, const char *text, zoe_error *error)
{
    const zoe_name_list nearest = zoe_names_nearest(names, text);
    if (nearest.text[0])
        return zoe_fail(error, ZOE_BAD_USAGE, "there is no %s '%.60s'; did you mean %s?", kind,
                        text, nearest.text);
    return zoe_fail(error, ZOE_BAD_USAGE, "there is no %s '%.60s'; the model has %s", kind, text,
                    names.count ? zoe_names_list(names).text : "none");
}

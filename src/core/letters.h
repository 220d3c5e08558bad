/* Comparing text without regard to the case of ASCII letters. Unlike tolower(), in any locale. */
#ifndef ZOE_CORE_LETTERS_H
#define ZOE_CORE_LETTERS_H

#include <stdbool.h>
#include <stddef.h>

static inline int zoe_lower_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static inline bool zoe_same_letters(const char *a, const char *b)
{
    while (*a && zoe_lower_case(*a) == zoe_lower_case(*b))
        a++, b++;
    return *a == *b;
}

/* Whether `text` starts with the first `length` bytes of `start`. */
static inline bool zoe_starts_like(const char *text, const char *start, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!text[i] || zoe_lower_case(text[i]) != zoe_lower_case(start[i]))
            return false;
    return true;
}

#endif

/* Files write numbers with a decimal point, but printf, strtof and cJSON follow the locale of the
 * program that we are part of. This sets it aside for a moment, on the calling thread only. */
#ifndef ZOE_FORMATS_C_LOCALE_H
#define ZOE_FORMATS_C_LOCALE_H

#include <locale.h>

/* Returns the locale to go back to, or zero when out of memory. */
static inline locale_t zoe_c_locale_enter(void)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : plain;
}

static inline void zoe_c_locale_leave(locale_t before)
{
    if (before)
        freelocale(uselocale(before));
}

#endif

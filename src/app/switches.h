/* The rendering switches that --style sets one by one, on top of a look. */
#ifndef ZOE_APP_SWITCHES_H
#define ZOE_APP_SWITCHES_H

#include "app/values.h"

typedef struct zoe_switch {
    const char *key;
    zoe_words *words; /* or NULL for a number, from 0 to `most` */
    const char *help;
    uint32_t most;
} zoe_switch;

const zoe_switch *zoe_switch_at(uint32_t i); /* NULL past the last */
const char *zoe_switch_keys(uint32_t i);

/* Applies a list such as "filter=nearest,snap", which it cuts up. A key alone means "on". */
bool zoe_switches_apply(zoe_look *look, char *list, zoe_error *error);

#endif

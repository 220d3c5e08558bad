/* The names under which --style sets the stage's rendering switches, on top of a look. */
#ifndef ZOE_APP_CLI_STYLE_H
#define ZOE_APP_CLI_STYLE_H

#include "app/cli/values.h"
#include "viewer/switches.h"

typedef struct zoe_style_key {
    const char *key;
    zoe_words *words; /* or NULL for a number, from 0 to `most` */
    const char *help;
    zoe_switch_id id;
    uint32_t most;
} zoe_style_key;

const zoe_style_key *zoe_style_key_at(uint32_t i); /* NULL past the last */
const char *zoe_style_keys(uint32_t i);

/* Applies a list such as "filter=nearest,snap", which it cuts up. A key alone means "on". */
bool zoe_style_apply(zoe_look *look, char *list, zoe_error *error);

#endif

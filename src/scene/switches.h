/* The rendering switches that a user can set on top of a look: in the window, with --style, and
 * in the library. */
#ifndef ZOE_SCENE_SWITCHES_H
#define ZOE_SCENE_SWITCHES_H

#include "core/values.h"
#include "scene/look.h"

typedef enum zoe_switch_id {
    ZOE_SWITCH_SHADING,
    ZOE_SWITCH_TEXTURES,
    ZOE_SWITCH_MAPPING,
    ZOE_SWITCH_FILTER,
    ZOE_SWITCH_MIPMAPS,
    ZOE_SWITCH_TEXEL_LIMIT,
    ZOE_SWITCH_HIDING,
    ZOE_SWITCH_ORDER_SLOTS,
    ZOE_SWITCH_SNAP,
    ZOE_SWITCH_SUBDIVIDE,
    ZOE_SWITCH_COARSE,
    ZOE_SWITCH_COLOR_DEPTH,
    ZOE_SWITCH_PALETTE,
    ZOE_SWITCH_SOFTEN,
    ZOE_SWITCH_SHADOW,
    ZOE_SWITCH_TRANSLUCENCY,
    ZOE_SWITCH_FOG,
    ZOE_SWITCH_CEL_BANDS,
    ZOE_SWITCH_SHINE,
    ZOE_SWITCH_RASTERIZER,
} zoe_switch_id;

#define ZOE_SWITCH_COUNT (ZOE_SWITCH_RASTERIZER + 1u)

/* A value is 0 or 1, the index of a choice, or the position of a slider. */
void zoe_switches_read(const zoe_look *look, float values[ZOE_SWITCH_COUNT]);
void zoe_switch_write(zoe_look *look, zoe_switch_id which, float value);

/* A switch as it is typed. */
typedef struct zoe_style_key {
    const char *key;
    zoe_words *words; /* or NULL for a number, from 0 to `most` */
    const char *help;
    zoe_switch_id id;
    uint32_t most;
} zoe_style_key;

const zoe_style_key *zoe_style_key_at(uint32_t i); /* NULL past the last */
const char *zoe_style_keys(uint32_t i);

/* Applies a list such as "filter=nearest,snap", and writes into the list as it splits it. A key
 * alone means "on". Messages call the list `name`. */
bool zoe_style_apply(zoe_look *look, const char *name, char *list, zoe_error *error);

#endif

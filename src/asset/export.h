/* What the user asks of an export. It is in this layer because the bakers' table of choices fills
 * it and the formats read it. */
#ifndef ZOE_ASSET_EXPORT_H
#define ZOE_ASSET_EXPORT_H

#include <stdbool.h>
#include <stdint.h>

/* A program whose own files an export writes. formats/save.c lists the formats of each. */
typedef enum zoe_engine {
    ZOE_NO_ENGINE,
    ZOE_PHASER,
    ZOE_GODOT,
    ZOE_GAMEMAKER,
    ZOE_RPGMAKER,
    ZOE_QUAKE2,
    ZOE_QUAKE3,
    ZOE_ENGINE_COUNT
} zoe_engine;

/* A list of words (core/values.h), in which word i names engine i + 1. */
const char *zoe_engine_names(uint32_t i);

/* Zero is the default for each. */
typedef struct zoe_save_options {
    bool doom_frames;   /* with a sprite sheet, single frames under Doom's names too */
    uint32_t engine;    /* a zoe_engine */
    uint32_t max_sheet; /* the longest side of a sheet's page, in pixels */
    bool fixed_point;   /* a pack is written as version 2, for zoetrope_embedded.h */
    bool keep_scale;    /* the user gave --scale, so an MD2 or MD3 must not choose its own */
} zoe_save_options;

#endif

/* The scene of backdrop.c, and the slow renderer that draws it ahead of time. */
#ifndef ZOE_DEMOS_WORLDS_COURTYARD_H
#define ZOE_DEMOS_WORLDS_COURTYARD_H

#include "demos/worlds/world.h"

typedef enum zoe_solid_shape { ZOE_BLOCK, ZOE_CYLINDER, ZOE_BALL, ZOE_ROOF } zoe_solid_shape;

typedef struct zoe_solid {
    zoe_solid_shape shape;
    zoe_box box;         /* the shape touches all six sides; a roof's ridge runs the longer way */
    zoe_pattern pattern; /* or ZOE_PATTERN_COUNT for a plain colour */
    uint32_t color;      /* 0xRRGGBB; it multiplies the pattern */
    bool glows;
} zoe_solid;

#define ZOE_COURTYARD_LAMPS 4u
#define ZOE_COURTYARD_AMBIENT 0x383c68

typedef struct zoe_courtyard {
    uint32_t solid_count;
    zoe_solid solids[128];
} zoe_courtyard;

/* The first is the low sun, and the others are lanterns. */
extern const zoe_lamp zoe_courtyard_lamps[ZOE_COURTYARD_LAMPS];

void zoe_courtyard_build(zoe_courtyard *yard);

/* Fills the screen's colours and depths. Returns the number of rays that it traced. */
uint32_t zoe_courtyard_render(const zoe_courtyard *yard, const zoe_screen *screen,
                              const zoe_pinhole *camera);

#endif

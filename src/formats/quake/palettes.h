/* Quake and Quake 2 show every skin in one fixed palette, so these are part of their formats. */
#ifndef ZOE_FORMATS_QUAKE_PALETTES_H
#define ZOE_FORMATS_QUAKE_PALETTES_H

#include "asset/image.h"

void zoe_quake1_palette(zoe_color colors[256]);
void zoe_quake2_palette(zoe_color colors[256]);

#endif

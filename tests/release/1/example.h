/* What a board calls: take the setup, change it to suit the display, and walk. */
#ifndef ZOE_DEMOS_MICROCONTROLLER_EXAMPLE_H
#define ZOE_DEMOS_MICROCONTROLLER_EXAMPLE_H

#include "api/tiny/tiny.h"

#define HERO_FRAMES 8

zoe_tiny_setup hero_setup(zoe_display *display, void *user);
bool hero_walk(const zoe_tiny_setup *setup, void *memory, size_t bytes, zoe_error *error);

#endif

/* Where a sprite's locators are on its pictures. */
#ifndef ZOE_FORMATS_SPRITES_LOCATORS_H
#define ZOE_FORMATS_SPRITES_LOCATORS_H

#include "formats/sprites/plan.h"

/* Returns the first locator of each name, as nodes. NULL when out of memory, with the error set. */
const uint32_t *zoe_sheet_locators(const zoe_sheet_plan *plan, uint32_t *count);

typedef struct zoe_frame_locator {
    zoe_vec3 at;   /* in pixels from the pivot: right, down, and toward the camera */
    float degrees; /* of its Y axis, clockwise from straight up */
} zoe_frame_locator;

zoe_frame_locator zoe_locate_on_frame(const zoe_sheet_plan *plan, const zoe_animation *animation,
                                      const zoe_shown_frame *frame, uint32_t node);

#endif

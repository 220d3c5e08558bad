/* The comparison's chart of size against the length of the animation. */
#ifndef ZOE_VIEWER_SHOWS_SIZE_CHART_H
#define ZOE_VIEWER_SHOWS_SIZE_CHART_H

#include "measure/shipping.h"
#include "viewer/stage.h"

/* Declares and draws a panel with a line for each technique, and a table of which is the smallest
 * from when. A line may be NULL. */
void zoe_size_chart_draw(zoe_stage *stage, zoe_rect rect,
                         const zoe_shipping *const lines[ZOE_TECHNIQUE_COUNT]);

#endif

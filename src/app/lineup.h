/* A few versions of one model in a row, playing the same clip with their skeletons showing. */
#ifndef ZOE_APP_LINEUP_H
#define ZOE_APP_LINEUP_H

#include "viewer/stage.h"

#define ZOE_MAX_LINEUP 5u

typedef struct zoe_lineup_panel {
    const zoe_model *model;
    const char *heading, *note;
    zoe_color color;
} zoe_lineup_panel;

typedef struct zoe_lineup {
    const char *caption;
    uint32_t count;
    zoe_lineup_panel panels[ZOE_MAX_LINEUP];
} zoe_lineup;

/* Its settings' `user` is a zoe_lineup. */
extern const zoe_show_kind zoe_lineup_show;

#endif

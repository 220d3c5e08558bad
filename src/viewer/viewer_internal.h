/* What the stage's own files share, and shows do not see.
 * Drawing a button also lists where it is and what it does; events are answered from that list, so
 * the layout is written only once. */
#ifndef ZOE_VIEWER_VIEWER_INTERNAL_H
#define ZOE_VIEWER_VIEWER_INTERNAL_H

#include "viewer/stage.h"

#define ZOE_KEY_HELP 'h'
#define ZOE_KEY_DRAWER 'p'
#define ZOE_KEY_RESET 'r'

typedef enum zoe_action {
    ZOE_ORBIT, /* wherever nothing else is */
    ZOE_PRESS_KEY,
    ZOE_SET_VALUE,
    ZOE_STEP_VALUE,
    ZOE_DRAG_VALUE,
    ZOE_OPEN_LIST,
    ZOE_TURN_PAGE,
    ZOE_SCROLL,
    ZOE_SCRUB,
} zoe_action;

typedef struct zoe_hotspot {
    zoe_rect rect;
    zoe_action action;
    int32_t number; /* the key, value or step */
    zoe_control *control;
    zoe_rect track; /* what a drag is measured along */
} zoe_hotspot;

#define ZOE_MAX_HOTSPOTS 512u

/* Where one kind of control is stacked. */
typedef struct zoe_column {
    zoe_rect rect;
    float scroll, content_height;
} zoe_column;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): ordered by meaning. */
typedef struct zoe_viewer {
    zoe_stage stage;
    const zoe_show_kind *kind, *next_kind;
    void *state;
    bool has_menu, leaving; /* Escape leads back to a menu, and has been pressed */
    bool has_caption;
    char model_name[256];
    zoe_model **kept;
    uint32_t kept_count;
    struct zoe_palette_cache *palettes;

    double clock; /* seconds, not wrapped */
    int speed;    /* it runs at two to this power */
    bool paused;
    bool waiting; /* this frame has done slow work, so the clock is held */

    zoe_orbit home;
    bool orbit_touched, controls_touched;
    uint32_t control_count;
    zoe_control controls[ZOE_MAX_CONTROLS + 1]; /* the last takes any overflow */
    zoe_vec2 first_values[ZOE_MAX_CONTROLS];

    zoe_control *focus;
    bool focus_moved;    /* so scroll to it */
    zoe_control *listed; /* the choice whose list is open */
    zoe_rect list_anchor;
    uint32_t list_page;
    bool drawer_open, help_open;
    zoe_column sidebar, drawer;
    char notice[sizeof(zoe_error)];

    uint32_t hotspot_count;
    zoe_hotspot hotspots[ZOE_MAX_HOTSPOTS];
    bool holding;
    zoe_hotspot held;
    float travel; /* of the pointer since it was pressed */
} zoe_viewer;

static inline zoe_viewer *zoe_viewer_of(zoe_stage *stage)
{
    return (zoe_viewer *)stage;
}

/* ---- stage.c ---- */

zoe_viewer *zoe_viewer_create(const zoe_show_kind *kind, const zoe_show_settings *settings,
                              zoe_error *error);
void zoe_viewer_destroy(zoe_viewer *viewer); /* accepts NULL */
bool zoe_viewer_draw(zoe_viewer *viewer, const zoe_picture *picture, zoe_error *error);

/* Into 0 to `period`, both included, so that a clip's very end can be shown. */
float zoe_wrap_seconds(double seconds, float period);

/* The length of the timeline. */
float zoe_viewer_cycle(const zoe_viewer *viewer);

/* ---- control.c ---- */

void zoe_control_set(zoe_control *control, float value, float y); /* held to what it allows */
void zoe_control_step(zoe_control *control, int across, int up, bool wrap);
bool zoe_viewer_has(const zoe_viewer *viewer, zoe_place place);
zoe_figure zoe_key_name(char key); /* as printed on the keyboard */

/* ---- input.c ---- */

void zoe_add_hotspot(zoe_viewer *viewer, zoe_hotspot spot);
bool zoe_viewer_handle(zoe_viewer *viewer, const zoe_event *event);

/* ---- widgets.c ---- */

/* `fill` may be zero. Gives the colour for whatever is drawn on it. */
zoe_color zoe_draw_button(zoe_viewer *viewer, zoe_hotspot spot, const char *label, zoe_color fill);
void zoe_draw_column(zoe_viewer *viewer, zoe_column *column, zoe_place place);
void zoe_draw_toolbar(zoe_viewer *viewer, zoe_rect *rest); /* takes its room from the right */
void zoe_draw_list(zoe_viewer *viewer);

/* ---- frame.c ---- */

zoe_rect zoe_frame_lay_out(zoe_viewer *viewer, zoe_rect whole); /* gives the content */
void zoe_frame_draw(zoe_viewer *viewer, zoe_rect whole);

#endif

/* What the viewer's own files share. Shows do not include this.
 * Drawing a button also records its place and its action as a hotspot. Events are answered from
 * that list, so the layout is written only once. */
#ifndef ZOE_VIEWER_VIEWER_INTERNAL_H
#define ZOE_VIEWER_VIEWER_INTERNAL_H

#include "bake/root_path.h"
#include "viewer/host.h"
#include "viewer/stage.h"

#define ZOE_KEY_HELP 'h'
#define ZOE_KEY_DRAWER 'p'
#define ZOE_KEY_RESET 'r'

#define ZOE_NOWHERE ((zoe_vec2){-1e6f, -1e6f})

enum { ZOE_SLOWEST = -3, ZOE_FASTEST = 2 }; /* powers of two */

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
    bool waiting;      /* this frame has done slow work, so the clock is held */
    bool holding_fade; /* a fade waits for its bakes, which also holds the clock */
    bool jumped;       /* a saved state was restored since the last frame, so nothing fades */

    zoe_orbit home;
    bool orbit_touched, controls_touched;
    uint32_t control_count;
    zoe_control controls[ZOE_MAX_CONTROLS + 1]; /* the last takes any overflow */

    uint32_t panel_count;
    zoe_panel panels[ZOE_MAX_PANELS + 1]; /* the last takes any overflow */
    const char *tooltip;

    /* For a host that does its own layout. */
    bool in_panels; /* the last frame was drawn for it */
    zoe_surface_source *surface_source;
    void *surface_user;
    float panel_scales[ZOE_MAX_PANELS + 1];
    uint32_t pointed_panel;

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
    zoe_vec2 pointer; /* in points, on the window or on the panel that is pointed at */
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

bool zoe_viewer_draw_panels(zoe_viewer *viewer, zoe_page *page, zoe_error *error);

/* Wraps into 0 to `period`, both included, so that a clip's very end can be shown. */
float zoe_wrap_seconds(double seconds, float period);

/* The length of the timeline. */
float zoe_viewer_cycle(const zoe_viewer *viewer);

/* ---- control.c ---- */

zoe_control *zoe_viewer_find_control(zoe_viewer *viewer, const char *name); /* or NULL */

/* These change a control for the user, so they stop the scripts. */
void zoe_viewer_set(zoe_viewer *viewer, zoe_control *control, float value, float y);
void zoe_viewer_nudge(zoe_viewer *viewer, zoe_control *control, int across, int up, bool wrap);

void zoe_viewer_reset(zoe_viewer *viewer);
bool zoe_viewer_has(const zoe_viewer *viewer, zoe_place place);
zoe_figure zoe_key_name(char key); /* as printed on the keyboard */

/* ---- state.c: see viewer/host.h ---- */

bool zoe_is_reserved_name(const char *name);
bool zoe_viewer_set_named(zoe_viewer *viewer, const char *name, const char *value,
                          zoe_error *error);
size_t zoe_viewer_save(const zoe_viewer *viewer, char *text, size_t capacity);
bool zoe_viewer_restore(zoe_viewer *viewer, const char *text, zoe_error *error);

/* ---- framing.c ---- */

/* Like zoe_stage_framing(), for a camera that moves along the path. */
zoe_box zoe_framing_along(zoe_stage *stage, const zoe_model *model, uint32_t clip,
                          const zoe_root_path *path);

/* ---- panel.c ---- */

void zoe_viewer_activate(zoe_viewer *viewer, uint32_t index);

/* ---- cards.c ---- */

zoe_rect zoe_card_picture_rect(const zoe_panel *panel);
void zoe_card_draw(zoe_viewer *viewer, const zoe_panel *panel); /* what lies under the picture */
void zoe_cards_finish(const zoe_viewer *viewer);                /* what lies over the pictures */

/* ---- input.c ---- */

void zoe_add_hotspot(zoe_viewer *viewer, zoe_hotspot spot);
void zoe_viewer_orbit(zoe_viewer *viewer, zoe_orbit orbit); /* held to the camera's limits */

/* `scale` is the number of the event's pixels to a point. */
bool zoe_viewer_handle(zoe_viewer *viewer, const zoe_event *event, float scale);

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

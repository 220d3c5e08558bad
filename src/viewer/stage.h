/* The interface for writing a show. A show declares its controls, its caption and its panels, and
 * paints only the pictures in them, so the same code serves the window, a GIF and a web page:
 *
 *     static bool create(zoe_stage *stage, void *state, zoe_error *error)
 *     {
 *         lesson *self = state;
 *         stage->loop_seconds = 8;
 *         stage->caption = "Two or three lines on what to notice.";
 *         self->bones = zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Skeleton", .key = 's',
 *                                                               ZOE_SCRIPT({0, 0}, {4, 1})});
 *         self->clip = zoe_show_default_clip(stage->model);
 *         self->box = zoe_stage_framing(stage, stage->model, self->clip);
 *         return zoe_actor_create(&self->actor, stage->model, &stage->arena) ||
 *                zoe_fail_memory(error);
 *     }
 *
 *     static bool draw(zoe_stage *stage, void *state, zoe_error *error)
 *     {
 *         lesson *self = state;
 *         const float seconds = zoe_stage_clip_seconds(stage, stage->model, self->clip);
 *         zoe_actor_pose_clip(&self->actor, self->clip, seconds, stage->settings.simd);
 *         const zoe_rect rect = zoe_stage_panel(stage, &(zoe_panel){stage->content, "A walk"});
 *         zoe_viewport view = {rect, self->box, &self->actor, 1};
 *         view.skeleton = zoe_is_on(self->bones);
 *         return zoe_viewport_draw(stage, &view, error);
 *     }
 *
 * The result of `draw` must depend only on the clock, the orbit and the controls. */
#ifndef ZOE_VIEWER_STAGE_H
#define ZOE_VIEWER_STAGE_H

#include "viewer/panel.h"
#include "viewer/show.h"

/* The size of the layout in points. A picture of another shape gets more room one way. */
#define ZOE_STAGE_WIDTH 960
#define ZOE_STAGE_HEIGHT 540

typedef struct zoe_orbit {
    float yaw_radians, pitch_radians; /* as zoe_camera_orbit() takes them */
    float zoom;                       /* 1 just fits the subject; more is nearer */
} zoe_orbit;

typedef struct zoe_stage {
    /* ---- To read ---- */
    zoe_show_settings settings; /* with the defaults filled in, but for `model` and `bake` */
    const zoe_model
        *model;      /* the user's, or the built-in character; in a lesson it never travels */
    zoe_arena arena; /* lasts as long as the show */
    zoe_arena frame; /* emptied before each draw; the stage checks both for failure */
    zoe_renderer *renderer;
    float seconds;     /* the clock, within the loop */
    zoe_canvas canvas; /* zoe_stage_panel() may point it at another picture */
    zoe_rect content;  /* to divide among panels: about 700 by 360 beside a sidebar and a caption */
    zoe_vec2 pointer;  /* in points on the canvas; far away if it is elsewhere */
    bool clicked;      /* the pointer clicked there, on no control, since the last draw */
    int key;           /* pressed since the last draw and used by nothing else, or 0 */
    float draw_seconds; /* how long the last draw took; 0 unless settings.timed */

    /* ---- To set, in `create` or in `draw` ---- */
    float loop_seconds;
    float cycle_seconds; /* what the timeline spans, if only one of the loop's repeats */
    const char *subtitle;
    const char *caption;  /* room for three lines is kept if `create` sets one */
    const char *help;     /* up to three more lines for the help card */
    const zoe_look *look; /* of viewports that name none */
    bool busy;            /* in `draw`: there is more to come, even if paused */

    /* ---- To set in `create` ---- */
    zoe_orbit orbit;    /* where the camera starts */
    float sway_radians; /* until the user moves it, it swings this far each way in a loop */
    float film_rate;    /* see zoe_show_film_rate(); a GIF times its frames in hundredths */
    bool no_timeline;
    bool bare;     /* nothing but `content`, which is the whole picture */
    zoe_size size; /* in pixels */
} zoe_stage;

struct zoe_show_kind {
    const char *name;    /* as the command line and the page's address have it */
    const char *title;   /* the heading */
    const char *summary; /* one line, for lists; also the subtitle unless the show sets one */
    size_t state_size;   /* the state starts zeroed */
    bool (*create)(zoe_stage *stage, void *state, zoe_error *error);
    bool (*draw)(zoe_stage *stage, void *state, zoe_error *error);
    void (*destroy)(void *state); /* optional; also called when `create` has failed */
    const char *subject;          /* a lesson's group in the menu; see demos/lessons/common.h */
    /* The menu's thumbnail is the picture of this panel, counted from 0, at this time. */
    float thumbnail_seconds;
    uint32_t thumbnail_panel;
};

#define ZOE_MAX_CONTROLS 40u
#define ZOE_MAX_PANELS 32u
#define ZOE_GROUP_HEIGHT 22.0f /* to leave free above the first panel of a group */

/* In `create`. Copies the control with its arrays, but not their strings. Never NULL. */
zoe_control *zoe_stage_control(zoe_stage *stage, const zoe_control *control);

/* In `draw`, in reading order. Declares a panel, copies its contents, and returns the rectangle of
 * its picture on the stage's canvas. A host may give each panel its own canvas of any shape, so:
 * draw the picture before declaring the next panel, draw only inside this rectangle, and paint no
 * text there but what belongs to a drawing, such as the numbers on an axis. */
zoe_rect zoe_stage_panel(zoe_stage *stage, const zoe_panel *declared);

/* Adds a label to the last panel's picture. See zoe_label for the position. */
void zoe_stage_label(zoe_stage *stage, float across, float down, zoe_color color, const char *text);

/* Sets a control as if the user had, so the scripts stop. */
void zoe_stage_set(zoe_stage *stage, zoe_control *control, float value);

/* Destroys the model with the show, and returns it. NULL passes through. */
const zoe_model *zoe_stage_keep(zoe_stage *stage, zoe_model *model);

/* For a menu: that show takes over from the next draw, and Escape comes back. */
void zoe_stage_open(zoe_stage *stage, const zoe_show_kind *kind);

/* Text that lasts until the next draw. */
const char *zoe_stage_format(zoe_stage *stage, const char *format, ...) ZOE_PRINTF(2);

/* In `create`. A name from a file may be empty, or use characters that no font here has. Such a
 * name gets a noun and a number, as in "clip 3", so that it can be told from the others. */
const char *zoe_readable_name(zoe_stage *stage, const char *name, const char *noun,
                              uint32_t number);

/* The user's look may be an altered copy of one of zoe_looks. The first gives that one's number,
 * and the second gives a look by number, with the user's copy in its place. */
uint32_t zoe_stage_look_number(const zoe_stage *stage);
const zoe_look *zoe_stage_look(const zoe_stage *stage, uint32_t number);

/* In `create`. If the user's rig looks broken, says so in the picture and as a warning. */
void zoe_stage_check_rig(zoe_stage *stage, const zoe_error *error);

/* The time within a looping clip. Its speed is adjusted so that it repeats with the show. */
float zoe_stage_clip_seconds(const zoe_stage *stage, const zoe_model *model, uint32_t clip);

/* The box that a model stays in throughout a clip, or at ZOE_REST. Slow: keep the answer. */
zoe_box zoe_stage_bounds(zoe_stage *stage, const zoe_model *model, uint32_t clip);

/* The same as a viewport's subject. An orbit leaves room for a box's corners, where a character
 * seldom goes, so this one is narrowed until its corners reach only as far as the vertices. */
zoe_box zoe_stage_framing(zoe_stage *stage, const zoe_model *model, uint32_t clip);

/* For moving a camera smoothly from one subject to another. */
zoe_box zoe_box_lerp(zoe_box from, zoe_box to, float t);

#endif

/* What a show is written against. The stage draws the heading, the controls, the caption and the
 * timeline, and leaves the show a rectangle to fill:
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
 *         zoe_viewport view = {stage->content, self->box, &self->actor, 1};
 *         view.skeleton = zoe_is_on(self->bones);
 *         return zoe_viewport_draw(stage, &view, error);
 *     }
 *
 * What `draw` makes must depend only on the clock, the orbit and the controls. */
#ifndef ZOE_VIEWER_STAGE_H
#define ZOE_VIEWER_STAGE_H

#include "ui/theme.h"
#include "viewer/control.h"
#include "viewer/show.h"

/* In points. A picture of another shape adds to one or the other. */
#define ZOE_STAGE_WIDTH 960
#define ZOE_STAGE_HEIGHT 540

typedef struct zoe_orbit {
    float yaw_radians, pitch_radians; /* as zoe_camera_orbit() takes them */
    float zoom;                       /* 1 just fits the subject; more is nearer */
} zoe_orbit;

typedef struct zoe_stage {
    /* ---- To read ---- */
    zoe_show_settings settings; /* with the defaults filled in, but for `model` and `bake` */
    const zoe_model *model;     /* the user's, or the built-in character */
    zoe_arena arena;            /* lasts as long as the show */
    zoe_arena frame;            /* emptied before each draw; the stage checks both for failure */
    zoe_renderer *renderer;
    float seconds; /* the clock, within the loop */
    zoe_canvas canvas;
    zoe_rect content;   /* the show's to fill: about 700 by 360 beside a sidebar and a caption */
    zoe_vec2 pointer;   /* in points; far away if there is none */
    bool clicked;       /* pressed and let go there, on no control, since the last draw */
    int key;            /* pressed since the last draw and used by nothing else, or 0 */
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
    zoe_orbit orbit;    /* the user drags it from there */
    float sway_radians; /* until then it swings so far each way in a loop */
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
};

#define ZOE_MAX_CONTROLS 32u

/* In `create`. Copies the control with its arrays, but not their strings. Never NULL. */
zoe_control *zoe_stage_control(zoe_stage *stage, const zoe_control *control);

/* Sets a control as if the user had, so the scripts stop. */
void zoe_stage_set(zoe_stage *stage, zoe_control *control, float value);

/* Destroys the model with the show, and returns it. NULL passes through. */
const zoe_model *zoe_stage_keep(zoe_stage *stage, zoe_model *model);

/* For a menu: that show takes over from the next draw, and Escape comes back. */
void zoe_stage_open(zoe_stage *stage, const zoe_show_kind *kind);

/* Text that lasts until the next draw. */
const char *zoe_stage_format(zoe_stage *stage, const char *format, ...) ZOE_PRINTF(2);

/* In `create`. A file's names may be empty, or in letters that the font lacks: those get a noun and
 * a number, as in "clip 3", that tell them apart. */
const char *zoe_readable_name(zoe_stage *stage, const char *name, const char *noun,
                              uint32_t number);

/* The user's look may be an altered copy of one of zoe_looks. The first gives that one's number,
 * and the second gives a look by number, with the user's copy in its place. */
uint32_t zoe_stage_look_number(const zoe_stage *stage);
const zoe_look *zoe_stage_look(const zoe_stage *stage, uint32_t number);

/* In `create`. If the user's rig looks broken, says so in the picture and as a warning. */
void zoe_stage_check_rig(zoe_stage *stage, const zoe_error *error);

/* Where a looping clip is now. Its pace is changed just enough to repeat with the show. */
float zoe_stage_clip_seconds(const zoe_stage *stage, const zoe_model *model, uint32_t clip);

/* The box that a model stays in throughout a clip, or at ZOE_REST. Slow: keep the answer. */
zoe_box zoe_stage_bounds(zoe_stage *stage, const zoe_model *model, uint32_t clip);

/* The same as a viewport's subject. An orbit leaves room for a box's corners, where a character
 * seldom goes, so this one is narrowed until its corners reach only as far as the vertices. */
zoe_box zoe_stage_framing(zoe_stage *stage, const zoe_model *model, uint32_t clip);

/* To ease a camera from one subject to another. */
zoe_box zoe_box_lerp(zoe_box from, zoe_box to, float t);

#endif

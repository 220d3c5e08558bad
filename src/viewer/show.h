/* A show is a picture that depends only on its time and its controls: the comparison, the viewer
 * or a lesson. This is the side that a host sees, be it the window, the browser page, a file
 * writer or a test. To write a show, see viewer/stage.h. */
#ifndef ZOE_VIEWER_SHOW_H
#define ZOE_VIEWER_SHOW_H

#include "core/values.h"
#include "scene/look.h"

typedef struct zoe_show zoe_show;
typedef struct zoe_show_kind zoe_show_kind;

extern const zoe_show_kind zoe_compare_show, zoe_view_show;

/* Zero is the default throughout. What the pointers refer to must outlive the show. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): ordered by meaning. */
typedef struct zoe_show_settings {
    const zoe_model *model; /* NULL: the built-in character */
    const char *model_name; /* for the heading; copied */
    bool has_clip;          /* without it, zoe_show_default_clip() */
    uint32_t clip;          /* or ZOE_REST */
    float seconds;          /* where the clock starts */
    uint32_t layer_count;   /* if any, they play instead of the clip, each on from its own time */
    const zoe_layer *layers;
    bool has_technique; /* without it, as authored */
    zoe_technique technique;
    const zoe_look *look;
    const struct zoe_bake_options *bake; /* the show chooses the technique and the clips */
    int32_t width, height;               /* what zoe_show_size() gives, instead of its own choice */
    const struct zoe_bake_choices *choices; /* one for each technique, instead of the bake's own */
    bool skeleton, wireframe, weights;      /* overlays that start switched on */
    uint32_t weight_node;                   /* whose weights; ZOE_NONE for all joints */
    const void *user;                       /* for a kind of show that needs more */
    zoe_simd simd;
    zoe_workers *workers;
    const zoe_allocator *allocator;
    /* Someone is watching: draw the hints and buttons, and spread slow work over several frames.
     * Without it every frame is complete, and `view` draws nothing but the scene. */
    bool interactive;
    bool timed; /* show measured times, which makes the picture differ from run to run */
} zoe_show_settings;

/* Other keys are their printable ASCII character, with letters in lower case. */
enum {
    ZOE_KEY_LEFT = 256,
    ZOE_KEY_RIGHT,
    ZOE_KEY_UP,
    ZOE_KEY_DOWN,
    ZOE_KEY_TAB,
    ZOE_KEY_ENTER,
    ZOE_KEY_ESCAPE,
};

/* A finger is a mouse. */
typedef enum zoe_event_kind {
    ZOE_POINTER_DOWN,
    ZOE_POINTER_MOVE,
    ZOE_POINTER_UP,
    ZOE_WHEEL,
    ZOE_KEY,
} zoe_event_kind;

typedef struct zoe_event {
    zoe_event_kind kind;
    zoe_vec2 at;   /* the pointer, in pixels of the last picture drawn */
    float notches; /* of the wheel; positive is away from the user */
    int key;
    bool shift;
} zoe_event;

/* Warnings, such as that a rig looks broken, go to the error's `warn`. */
zoe_show *zoe_show_create(const zoe_show_kind *kind, const zoe_show_settings *settings,
                          zoe_error *error);
void zoe_show_destroy(zoe_show *show); /* accepts NULL */

/* A walk if there is one, or else an idle, or else the first clip that moves; or ZOE_REST. */
uint32_t zoe_show_default_clip(const zoe_model *model);

/* The size to draw at, failing a reason for another. */
zoe_size zoe_show_size(const zoe_show *show);

/* Left alone, the show repeats after this long. Zero for a still picture. */
float zoe_show_loop_seconds(const zoe_show *show);

/* Frames a second for a film of it. A GIF pays for every pixel that changes, so a long show in
 * which most do asks for fewer than the usual 25. */
float zoe_show_film_rate(const zoe_show *show);

/* Sets the clock to so many seconds after its start: frame i of a film is at i / rate. */
void zoe_show_seek(zoe_show *show, float seconds);

/* Fills a ZOE_RGBA8888 picture of any size with opaque pixels. */
bool zoe_show_draw(zoe_show *show, const zoe_picture *picture, zoe_error *error);

/* ---- For an interactive host ---- */

/* Real time has passed. The show applies its own speed and pause. */
void zoe_show_advance(zoe_show *show, float seconds);

/* False if the show had no use for it, so that Escape may close a window and Tab leave a page. */
bool zoe_show_handle(zoe_show *show, const zoe_event *event);

/* The picture will not change until the next event. */
bool zoe_show_is_idle(const zoe_show *show);

const char *zoe_show_name(const zoe_show *show); /* changes when a menu opens a lesson */

/* Starts again with another model, which the show now owns, even on failure: it then carries on
 * with the model that it had. */
bool zoe_show_adopt_model(zoe_show *show, zoe_model *model, const char *name, zoe_error *error);

/* Shows a message until the next key or click. */
void zoe_show_notify(zoe_show *show, const char *message);

#endif

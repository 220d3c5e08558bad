/* A show is a picture that depends only on its time and its controls: the comparison, the model
 * viewer or a lesson. This header is for hosts: the window, a file writer or a test. A host that
 * does its own layout also needs viewer/host.h. To write a show, see viewer/stage.h. */
#ifndef ZOE_VIEWER_SHOW_H
#define ZOE_VIEWER_SHOW_H

#include "core/values.h"
#include "scene/look.h"

typedef struct zoe_show zoe_show;
typedef struct zoe_show_kind zoe_show_kind;

extern const zoe_show_kind zoe_compare_show, zoe_view_show;

/* A host's way to run one slow job on another thread, so that frames go on meanwhile. */
typedef struct zoe_background {
    /* Not called again until the job has finished. */
    void (*start)(void *user, void (*job)(void *context), void *context);
    /* Returns true if the job has finished, or with `wait` blocks until it has. */
    bool (*has_finished)(void *user, bool wait);
    void *user;
    zoe_workers *workers; /* for the job alone, or NULL */
} zoe_background;

/* Zero is the default for each field. Whatever the pointers refer to must outlive the show. */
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
    const char *state;                      /* to start in, as zoe_show_save() wrote it; or NULL */
    const void *user;                       /* for a kind of show that needs more */
    zoe_simd simd;
    zoe_workers *workers;
    const zoe_allocator *allocator;
    /* A user is watching: draw the hints and buttons, and spread slow work over several frames.
     * Otherwise every frame is complete, and `view` draws only the scene. */
    bool interactive;
    bool timed;  /* show measured times, which makes the picture differ from run to run */
    bool hosted; /* the host shows the text, in any script; see viewer/host.h */
    const struct zoe_target *target; /* the machine that the comparison starts with */
    /* Where `compare` and `view` bake and measure. Without it, each frame does one such job. */
    const zoe_background *background;
    /* Called during slow work that blocks a frame, with a fraction that rises from 0 to 1. It must
     * not call the show. */
    void (*on_progress)(void *user, float done);
    void *progress_user;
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

/* A finger sends the same events as a mouse. */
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

/* The clip that a show starts with, or ZOE_REST. See bake/default_clip.h. */
uint32_t zoe_show_default_clip(const zoe_model *model);

/* The default size of the picture. */
zoe_size zoe_show_size(const zoe_show *show);

/* The length of the show's loop, or zero for a still picture. */
float zoe_show_loop_seconds(const zoe_show *show);

/* The highest frame rate that is worth recording. */
float zoe_show_film_rate(const zoe_show *show);

/* Sets the clock to so many seconds after its start: frame i of a film is at i / rate. */
void zoe_show_seek(zoe_show *show, float seconds);

/* Fills a ZOE_RGBA8888 picture of any size with opaque pixels. */
bool zoe_show_draw(zoe_show *show, const zoe_picture *picture, zoe_error *error);

/* ---- For an interactive host ---- */

/* Advances the clock by elapsed real time. The show applies its own speed and pause. */
void zoe_show_advance(zoe_show *show, float seconds);

/* Returns false for an unused event, so that Escape can close a window and Tab leave a page. */
bool zoe_show_handle(zoe_show *show, const zoe_event *event);

/* Returns true if the picture will not change until the next event. */
bool zoe_show_is_idle(const zoe_show *show);

const char *zoe_show_name(const zoe_show *show); /* changes when a menu opens a lesson */

/* Restarts the show with another model, and takes ownership of it. On failure that model is
 * destroyed, and the show keeps the old one. */
bool zoe_show_adopt_model(zoe_show *show, zoe_model *model, const char *name, zoe_error *error);

/* Shows a message until the next key or click. */
void zoe_show_notify(zoe_show *show, const char *message);

#endif

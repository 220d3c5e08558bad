/* A show declares its controls and reads their values. The host lays them out and handles the
 * pointer and the keyboard. Until the user changes one, each control follows its script, so a show
 * plays by itself. */
#ifndef ZOE_VIEWER_CONTROL_H
#define ZOE_VIEWER_CONTROL_H

#include "ui/theme.h"

struct zoe_stage;

/* A pad is a slider in two dimensions. */
typedef enum zoe_control_kind { ZOE_SLIDER, ZOE_TOGGLE, ZOE_CHOICE, ZOE_PAD } zoe_control_kind;

/* One keyframe of a script. Sliders and pads ease from each key to the next, and from the last back
 * to the first. Toggles and choices hold a key's value until the next key. */
typedef struct zoe_script_key {
    float seconds; /* ascending, within the show's loop */
    float value, y;
} zoe_script_key;

/* For a control's initialiser: ZOE_SCRIPT({0, 0}, {2, 1}), ZOE_CHOICES("Smooth", "Frozen") */
#define ZOE_SCRIPT(...)                                                                            \
    .script = (const zoe_script_key[]){__VA_ARGS__},                                               \
    .script_length = sizeof((const zoe_script_key[]){__VA_ARGS__}) / sizeof(zoe_script_key)
#define ZOE_CHOICES(...)                                                                           \
    .choices = (const char *const[]){__VA_ARGS__},                                                 \
    .choice_count = sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *)

/* Makes a choice the lesson's list of steps. For each step, give a time at which the script shows
 * it well. When the user picks a step, every scripted control takes its value at that time. */
#define ZOE_STEPS(...)                                                                             \
    .step_seconds = (const float[])                                                                \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

typedef enum zoe_place {
    ZOE_SIDEBAR, /* at the right; it has room for about eight controls, and then scrolls */
    ZOE_TOOLBAR, /* toggles and choices in the heading, when interactive */
    ZOE_DRAWER,  /* advanced controls, hidden until the user asks for them */
} zoe_place;

/* A named point on a pad, such as a clip of a blend space. */
typedef struct zoe_mark {
    const char *label;
    float x, y;
} zoe_mark;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): ordered by meaning. */
typedef struct zoe_control {
    zoe_control_kind kind;
    const char *label;
    /* A slider's position, 0 or 1 for a toggle, a choice's index, or a pad's x and upward y. */
    float value, y;
    /* Identifies the control in a link. Default: the label in lower case, with hyphens. */
    const char *name;
    float low, high;  /* of a slider, and of both axes of a pad; both zero means 0 to 1 */
    float step;       /* a slider's values are multiples of this; 0 allows any value */
    const char *unit; /* follows a slider's number; "%" also multiplies it by 100 */
    uint32_t choice_count, mark_count, script_length;
    const char *const *choices;
    const zoe_mark *marks;
    const zoe_script_key *script;
    const float *step_seconds; /* see ZOE_STEPS */
    /* Optional shortcut: a lower-case letter, but not h, p or r. It flips a toggle, or moves a
     * choice or slider forward, or with Shift backward. */
    char key;
    zoe_place place;
    zoe_color color; /* or zero for the accent colour */
    /* A control that would change nothing must be disabled. A show may set this as it draws. */
    bool disabled;
    /* Optional. Called after the user, a link or Reset has changed the value. */
    void (*changed)(struct zoe_stage *stage, void *user);
    void *user;
    zoe_vec2 initial; /* the value that Reset restores; zoe_stage_control() fills it in */
} zoe_control;

/* The stage calls this before each draw. Call it on a copy to read the script at another time. */
void zoe_control_follow_script(zoe_control *control, float seconds, float loop_seconds);

/* A slider's value with its unit, such as "75%" or "1.50 s". */
zoe_figure zoe_slider_text(const zoe_control *slider);

static inline bool zoe_is_on(const zoe_control *toggle)
{
    return toggle->value != 0;
}

static inline uint32_t zoe_chosen(const zoe_control *choice)
{
    return (uint32_t)choice->value;
}

#endif

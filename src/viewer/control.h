/* Controls are declared, not drawn: a show says what it has and reads the values. The stage lays
 * them out, and works them by pointer and keyboard. Until someone touches one, each follows its
 * script, so a show plays itself. */
#ifndef ZOE_VIEWER_CONTROL_H
#define ZOE_VIEWER_CONTROL_H

#include "ui/canvas.h"

typedef enum zoe_control_kind { ZOE_SLIDER, ZOE_TOGGLE, ZOE_CHOICE, ZOE_PAD } zoe_control_kind;

/* Sliders and pads ease from one beat to the next, and from the last round to the first; toggles
 * and choices hold each beat's value until the next. */
typedef struct zoe_beat {
    float seconds; /* ascending, within the show's loop */
    float value, y;
} zoe_beat;

/* In a control's initialiser: ZOE_SCRIPT({0, 0}, {2, 1}), ZOE_CHOICES("Smooth", "Frozen") */
#define ZOE_SCRIPT(...)                                                                            \
    .beats = (const zoe_beat[]){__VA_ARGS__},                                                      \
    .beat_count = sizeof((const zoe_beat[]){__VA_ARGS__}) / sizeof(zoe_beat)
#define ZOE_CHOICES(...)                                                                           \
    .choices = (const char *const[]){__VA_ARGS__},                                                 \
    .choice_count = sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *)

typedef enum zoe_place {
    ZOE_SIDEBAR, /* at the right; it has room for about eight controls, and scrolls past that */
    ZOE_TOOLBAR, /* toggles and choices in the heading, when interactive */
    ZOE_DRAWER,  /* like the sidebar, but shut until asked for */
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
    float low, high;  /* of a slider, and of both axes of a pad; both zero means 0 to 1 */
    float step;       /* a slider's values are multiples of this; 0 for any */
    const char *unit; /* follows a slider's figure; "%" also multiplies it by 100 */
    uint32_t choice_count, mark_count, beat_count;
    const char *const *choices;
    const zoe_mark *marks;
    const zoe_beat *beats;
    /* Optional: a lower-case letter, but not h, p or r. It flips a toggle, or steps a choice or
     * slider on; with Shift, back. Tab and the arrows reach every control anyway. */
    char key;
    zoe_place place;
    zoe_color color; /* or zero for the accent */
    bool disabled;   /* dimmed and deaf; a show may change this as it draws */
} zoe_control;

/* The stage does this before each draw. On a copy, it tells what the script has at another time. */
void zoe_control_follow_script(zoe_control *control, float seconds, float loop_seconds);

static inline bool zoe_is_on(const zoe_control *toggle)
{
    return toggle->value != 0;
}

static inline uint32_t zoe_chosen(const zoe_control *choice)
{
    return (uint32_t)choice->value;
}

#endif

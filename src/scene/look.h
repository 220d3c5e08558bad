/* The looks of past machines, as presets over the switches of a zoe_style. */
#ifndef ZOE_SCENE_LOOK_H
#define ZOE_SCENE_LOOK_H

#include "scene/renderer.h"

typedef struct zoe_look {
    const char *name;      /* as --look takes it */
    const char *title;     /* for a caption */
    const char *summary;   /* one line on what to notice */
    int32_t width, height; /* the era's screen, which style.pixel_aspect brings to 4:3 */
    zoe_style style;
    /* Fog, in multiples of the distance to the subject, so that a model's units do not matter. */
    float fog_start, fog_end;
    /* The light table of an 8-bit look; see zoe_palette. No rows means no palette. */
    uint32_t light_rows;
    float brightest, row_step;
} zoe_look;

#define ZOE_LOOK_COUNT 8u

/* `clean`, the default, comes first; the others follow by date. */
extern const zoe_look zoe_looks[ZOE_LOOK_COUNT];

const zoe_look *zoe_look_find(const char *name); /* or NULL */

/* True if the look is shown at its era's low resolution. */
bool zoe_look_is_coarse(const zoe_look *look);

/* For a look that has light_rows, makes a palette from the colours that the scene shows, at every
 * brightness. It takes some milliseconds, so keep the palette while the scene's models stay. */
bool zoe_look_fit_palette(const zoe_look *look, const zoe_scene *scene, zoe_renderer *renderer,
                          zoe_arena *scratch, zoe_palette *palette, zoe_error *error);

/* Sets the scene's style, and for `wireframe` its sky. Only a look that has light_rows reads the
 * palette. Set style.pixel_aspect back to 0 when the picture is not the era's own size. */
void zoe_look_apply(const zoe_look *look, const zoe_palette *palette, float subject_distance,
                    zoe_scene *scene);

#endif

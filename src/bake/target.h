/* The small machines that a model can be baked for, and the choices that suit each. */
#ifndef ZOE_BAKE_TARGET_H
#define ZOE_BAKE_TARGET_H

#include "bake/bake.h"
#include "core/values.h"

typedef struct zoe_target {
    const char *name;  /* as --target takes it */
    const char *title; /* for a caption */
    uint32_t hertz;
    zoe_size screen;
    zoe_color_depth color_depth;      /* true colour stands for RGB565 */
    zoe_bake_choices meshes, sprites; /* the defaults; see zoe_target_choices() */
} zoe_target;

#define ZOE_TARGET_COUNT 3u
extern const zoe_target zoe_targets[ZOE_TARGET_COUNT];

const char *zoe_target_names(uint32_t i); /* NULL past the last */

/* The look that shows the machine's own pixels: the scanline rasterizer, at the size of its screen.
 */
zoe_look zoe_target_look(const zoe_target *target);

/* Returns `asked`, with the target's default for each choice that is zero and that the technique
 * reads. A NULL target changes nothing. */
zoe_bake_choices zoe_target_choices(const zoe_target *target, zoe_technique technique,
                                    zoe_bake_choices asked);

#endif

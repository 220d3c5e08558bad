/* Baking converts a model from one animation technique to another. The result depends only on the
 * source and the choices, not on the thread count or the instruction set. */
#ifndef ZOE_BAKE_BAKE_H
#define ZOE_BAKE_BAKE_H

#include "asset/export.h"
#include "core/values.h"
#include "scene/look.h"

/* A selection of a model's clips. A zeroed set selects every clip. A set that holds only ZOE_REST
 * selects only the rest pose. Clip i of a bake has the name and duration of clips[i] of its source.
 */
typedef struct zoe_clip_set {
    uint32_t count;
    const uint32_t *clips;
} zoe_clip_set;

static inline uint32_t zoe_clip_set_count(zoe_clip_set set, const zoe_model *model)
{
    if (set.count == 0)
        return model->clip_count;
    return set.count == 1 && set.clips[0] == ZOE_REST ? 0 : set.count;
}

static inline uint32_t zoe_clip_set_at(zoe_clip_set set, uint32_t i)
{
    return set.count ? set.clips[i] : i;
}

/* Zero selects the default of each field. bake/choices.h has their ranges and the techniques that
 * read them. */
typedef struct zoe_bake_choices {
    uint32_t triangles;      /* the most triangles to keep */
    uint32_t texture_size;   /* the longest side that a texture may keep */
    float frames_per_second; /* of sprites and per-vertex frames */
    uint32_t bits;           /* for each number in a frame, a morph target or a key */
    bool stepped;            /* per-vertex frames are not interpolated */
    uint32_t directions;
    bool mirror;         /* the views from the right are those from the left, flipped */
    uint32_t height;     /* in texels, of the box around the rest pose */
    float pitch_degrees; /* of the camera, above the horizon */
    uint32_t colors;     /* in a palette, the transparent one included; over 256 is true colour */
    float tolerance;     /* how far dropping keys may move a vertex, in percent of the diagonal */
    uint32_t influences; /* joints on one vertex */
    uint32_t joints;     /* of a fitted skeleton; set, it also replaces the source's own */
    uint32_t targets;
    bool fitted; /* morph targets are principal components, not key poses */

    zoe_size grid;     /* of a sheet's equal cells */
    float yaw_degrees; /* from which the first direction looks */
    bool orthographic, normal_map;
    zoe_color outline; /* opaque, or zero for none */
    /* Bakers read no files, so the caller reads `palette_file` into `palette`; see
     * formats/image/color_list.h. Both are borrowed. */
    const char *palette_file;
    const zoe_color_list *palette;

    zoe_save_options save; /* pass these on to zoe_save_to_files() */
} zoe_bake_choices;

typedef struct zoe_bake_options {
    zoe_technique technique;
    zoe_clip_set clips;
    zoe_bake_choices choices;
    const zoe_look *look;            /* for rendering sprites; NULL means `clean` */
    const struct zoe_target *target; /* or NULL. It fills the zero choices; see bake/target.h. */

    const zoe_allocator *allocator; /* NULL means zoe_heap. Worker threads call it too. */
    zoe_workers *workers;           /* or NULL */
    zoe_simd simd;                  /* zero is scalar, which is slow: pass zoe_simd_best() */
    bool borrow_images; /* the source outlives the bake, which need not copy its textures */

    /* Optional. It is called on the calling thread, with a fraction that rises from 0 to 1. */
    void (*on_progress)(void *user, float done);
    void *user;
} zoe_bake_options;

/* Returns NULL if these clips of the source can be baked, or else a constant sentence that gives
 * the reason. It is cheap enough to call in every frame. */
const char *zoe_bake_obstacle(const zoe_model *source, zoe_technique technique, zoe_clip_set clips);

/* Fails if an option is invalid, or if the source cannot be converted to the technique. */
bool zoe_bake_check(const zoe_model *source, const zoe_bake_options *options, zoe_error *error);

/* Returns a new model in the source's model space, with the source's locators under their own
 * names. Returns NULL on failure; the cause is ZOE_UNSUPPORTED if zoe_bake_obstacle() gives a
 * reason. */
zoe_model *zoe_bake(const zoe_model *source, const zoe_bake_options *options, zoe_error *error);

#endif

/* One character, from the technique it has to the one you want.
 * The result depends only on the source and the choices: not on the threads or instruction set. */
#ifndef ZOE_BAKE_BAKE_H
#define ZOE_BAKE_BAKE_H

#include "scene/look.h"

/* Which of a model's clips. All zero is every clip; ZOE_REST, alone, is only the rest pose.
 * Clip i of a bake plays clips[i] of its source, under the same name and for as long. */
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

/* Zero is each one's default. bake/choices.h has their ranges and the techniques that read them. */
typedef struct zoe_bake_choices {
    uint32_t triangles;      /* at most so many */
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
} zoe_bake_choices;

typedef struct zoe_bake_options {
    zoe_technique technique;
    zoe_clip_set clips;
    zoe_bake_choices choices;
    const zoe_look *look; /* that sprites are rendered in; NULL is `clean` */

    const zoe_allocator *allocator; /* NULL is zoe_heap. Workers call it too. */
    zoe_workers *workers;           /* or NULL */
    zoe_simd simd;                  /* zero is scalar, which is slow: pass zoe_simd_best() */
    bool borrow_images; /* the source outlives the bake, which need not copy its textures */

    /* Optional. Called on the calling thread, with a share that rises from 0 to 1. */
    void (*on_progress)(void *user, float done);
    void *user;
} zoe_bake_options;

/* NULL if these clips of the source can be baked, or else a constant sentence that says why not.
 * It poses nothing, so it may be asked in every frame. */
const char *zoe_bake_obstacle(const zoe_model *source, zoe_technique technique, zoe_clip_set clips);

/* Refuses options that make no sense, and a source that cannot give the technique. */
bool zoe_bake_check(const zoe_model *source, const zoe_bake_options *options, zoe_error *error);

/* A new model in the source's model space, with the source's locators under their own names.
 * NULL on failure; an obstacle is ZOE_UNSUPPORTED. */
zoe_model *zoe_bake(const zoe_model *source, const zoe_bake_options *options, zoe_error *error);

#endif

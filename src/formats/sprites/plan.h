/* What an export of sprites shows, whatever its format. No engine knows of directions, so each clip
 * becomes one animation for each: walk_1 is the first, and the numbers go on round the character as
 * in Doom. */
#ifndef ZOE_FORMATS_SPRITES_PLAN_H
#define ZOE_FORMATS_SPRITES_PLAN_H

#include "asset/export.h"
#include "asset/model.h"
#include "formats/io/file.h"

typedef struct zoe_shown_frame {
    uint32_t frame; /* of the model */
    uint32_t milliseconds;
    float seconds;   /* where it starts in its clip */
    zoe_cell source; /* in the model's atlas; its corner includes `shift` */
    zoe_vec2 shift;  /* in pixels: travel that stays in the sheet */
    zoe_cell placed; /* set by the layout: its page and rectangle, and the corner of that */
} zoe_shown_frame;

typedef struct zoe_animation {
    const char *name; /* unique */
    const char *clip_name, *unique_clip_name;
    uint32_t clip; /* or ZOE_NONE for the rest pose */
    uint32_t direction;
    uint32_t count;
    zoe_shown_frame *frames;
    bool once;
} zoe_animation;

typedef struct zoe_sheet_plan {
    const zoe_model *model;
    zoe_save_options options;
    zoe_arena *arena;
    zoe_error *error;
    uint32_t direction_count; /* the animations of one clip follow each other */
    uint32_t animation_count, frame_count;
    zoe_animation *animations;
    zoe_cell canvas;          /* holds every frame: its size, and its corner from the pivot */
    const zoe_color *palette; /* if all pictures share one that has a transparent entry */
    uint8_t clear_index;
} zoe_sheet_plan;

/* Fills the plan, of which the model, options, arena and error are set. */
bool zoe_sheet_plan_make(zoe_sheet_plan *plan);

/* How far the pivot should have moved by then, in model units: the root motion that is not in the
 * sheet's offsets. */
zoe_vec3 zoe_sheet_travel(const zoe_sheet_plan *plan, uint32_t clip, float seconds);

/* A movement in model space as pixels of this direction's pictures. */
zoe_vec2 zoe_sheet_pixels(const zoe_sheet_plan *plan, uint32_t direction, zoe_vec3 movement);

/* A picture to paint frames on. It has the plan's palette, if there is one, unless it is for
 * normals. */
typedef struct zoe_sheet_picture {
    zoe_image image;
    void *pixels;
    bool normals;
} zoe_sheet_picture;

bool zoe_sheet_picture_create(zoe_sheet_picture *picture, const zoe_sheet_plan *plan,
                              uint32_t width, uint32_t height, bool normals, zoe_arena *arena);

/* Paints the part of `source` that the rectangle `placed` shows. */
void zoe_sheet_paint(const zoe_sheet_picture *picture, const zoe_sheet_plan *plan, zoe_cell source,
                     zoe_cell placed);

#endif

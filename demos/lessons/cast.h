/* For lessons that use the library as a game does, through zoetrope.h: some players, a screen of
 * colours and depths, and a camera that the lesson's own renderer can share with zoe_draw(). */
#ifndef ZOE_DEMOS_LESSONS_CAST_H
#define ZOE_DEMOS_LESSONS_CAST_H

#include "api/zoetrope.h"
#include "demos/lessons/common.h"

/* ---- The screen ---- */

typedef struct zoe_screen {
    int32_t width, height;
    zoe_color *colors;
    float *depths; /* along the line of sight; INFINITY for the sky */
    zoe_rect rect; /* of the panel */
    float pixel;   /* the side of one pixel, in points */
    int32_t top;   /* the rows above this one are not shown */
} zoe_screen;

/* Fills the rectangle with about so many rows of square pixels, whose contents are undefined.
 * `raise` moves the centre of the view up by that share of the height, by adding rows at the top
 * that are not shown. The arrays last for one frame. Returns false when out of memory. */
bool zoe_screen_create(zoe_stage *stage, zoe_screen *screen, zoe_rect rect, int32_t rows,
                       float raise);
void zoe_screen_show(const zoe_stage *stage, const zoe_screen *screen);
void zoe_screen_clear_depths(const zoe_screen *screen);

/* These draw an outline round one column or one row of the shown screen. */
void zoe_screen_mark_column(const zoe_stage *stage, const zoe_screen *screen, int32_t x);
void zoe_screen_mark_row(const zoe_stage *stage, const zoe_screen *screen, int32_t y);

/* ---- The camera ---- */

typedef struct zoe_pinhole {
    zoe_vec3 eye, right, up, forward;
    zoe_vec2 centre;    /* of the screen, in pixels */
    float focal_length; /* in pixels */
} zoe_pinhole;

/* The field of view is vertical, and covers the rows that are shown. */
zoe_pinhole zoe_pinhole_create(const zoe_screen *screen, zoe_vec3 eye, zoe_vec3 forward,
                               float field_of_view_radians);

/* The ray through a position in pixels, where the centre of the first pixel is (0.5, 0.5). It is
 * one unit long along the line of sight, so eye + depth * ray is the point at that depth. */
static inline zoe_vec3 zoe_pinhole_ray(const zoe_pinhole *camera, float x, float y)
{
    const float across = (x - camera->centre.x) / camera->focal_length;
    const float up = (camera->centre.y - y) / camera->focal_length;
    return zoe_vec3_add_scaled(zoe_vec3_add_scaled(camera->forward, camera->right, across),
                               camera->up, up);
}

/* ---- The characters ---- */

#define ZOE_MAX_CAST 8u

typedef struct zoe_cast {
    zoe_context *context;
    zoe_model *model;
    const zoe_node *nodes; /* of the model; the public header does not give their parents */
    uint32_t count;
    zoe_player *players[ZOE_MAX_CAST];
    zoe_vec3 positions[ZOE_MAX_CAST];
    zoe_affine world_from_model; /* stands the model on the origin, at the height asked for */
    const char *look;
    uint32_t clip; /* of the stage's model */
} zoe_cast;

typedef struct zoe_cast_options {
    uint32_t count;
    float height;
    const char *clip_words; /* as zoe_lesson_clip() takes them */
    zoe_technique technique;
    zoe_bake_choices choices;
    uint32_t card; /* ZOE_CARD_* */
} zoe_cast_options;

/* Bakes one clip of the stage's model, and starts players that loop it. */
bool zoe_cast_create(zoe_stage *stage, zoe_cast *cast, const zoe_cast_options *options,
                     zoe_error *error);
void zoe_cast_destroy(zoe_cast *cast);

/* Returns true for ZOE_OK, and otherwise copies the context's message into the error. */
bool zoe_cast_check(const zoe_cast *cast, zoe_status status, zoe_error *error);

/* How far through its clip the first player is now, from 0 to 1. */
float zoe_cast_progress(const zoe_stage *stage, const zoe_cast *cast);

/* Places one player, and moves its clip to the stage's time. */
bool zoe_cast_place(const zoe_stage *stage, zoe_cast *cast, uint32_t index, zoe_vec3 position,
                    float yaw_radians, zoe_error *error);

/* A descriptor that draws every player into the screen, behind whatever is nearer there. */
zoe_draw_desc zoe_cast_draw_desc(const zoe_cast *cast, const zoe_screen *screen,
                                 const zoe_pinhole *camera);

#endif

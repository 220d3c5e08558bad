/* What the lessons share: finding their way round any model, baking it, and drawing panels. */
#ifndef ZOE_DEMOS_LESSONS_COMMON_H
#define ZOE_DEMOS_LESSONS_COMMON_H

#include "bake/bake.h"
#include "viewer/names.h"
#include "viewer/viewport.h"

extern const zoe_show_kind zoe_sprites_lesson, zoe_rigid_lesson, zoe_vertex_lesson,
    zoe_morph_lesson, zoe_skinning_lesson, zoe_bindpose_lesson, zoe_blending_lesson, zoe_ik_lesson,
    zoe_crowd_lesson, zoe_eras_lesson, zoe_poses_lesson, zoe_raster_lesson, zoe_beyond_lesson,
    zoe_lab_lesson;

/* The subjects by which the menu groups the lessons. It compares their addresses. */
extern const char zoe_subject_techniques[], zoe_subject_motion[], zoe_subject_rendering[],
    zoe_subject_worlds[];

/* ---- The model ---- */

/* The user's choice of clip, or else zoe_clip_called(), or else the usual one. */
uint32_t zoe_lesson_clip(const zoe_stage *stage, const char *words);

/* Puts the model's name before the error's message, and gives false. */
bool zoe_lesson_blame_model(const zoe_stage *stage, zoe_error *error);

/* Fails, saying that the lesson `needs` something which the model lacks. */
bool zoe_lesson_refuse(const zoe_stage *stage, const char *needs, zoe_error *error);

/* Fails unless the clip moves. */
bool zoe_lesson_check_motion(const zoe_stage *stage, uint32_t clip, zoe_error *error);

/* For each node, whether it moves any vertex itself. NULL when out of memory. */
bool *zoe_find_deformers(const zoe_model *model, zoe_arena *arena);

/* One clip of the stage's model, which becomes clip 0 of a bake that lasts as long as the show. */
const zoe_model *zoe_lesson_bake(zoe_stage *stage, zoe_technique technique, uint32_t clip,
                                 zoe_bake_choices choices, zoe_error *error);

/* The frame rate at which a clip is baked into about so many frames. */
float zoe_rate_for(const zoe_model *model, uint32_t clip, uint32_t frames);

/* ---- Actors ---- */

/* The stage's clip time for an actor that is `ahead` by so many cycles. */
float zoe_staggered_seconds(const zoe_stage *stage, const zoe_model *model, uint32_t clip,
                            float ahead);

/* Eases from the rest pose, at 0, into the clip, at 1. `mix` brings all but the layers. */
void zoe_pose_toward(const zoe_stage *stage, zoe_actor *actor, uint32_t clip, float amount,
                     zoe_mix mix);

/* In the frame's arena, as zoe_actor_vertices() gives them. NULL when out of memory. */
zoe_vec3 *zoe_posed_vertices(zoe_stage *stage, const zoe_actor *actor);

/* world_from_model for a model that fills `box`, so that it stands there about one unit tall. */
zoe_affine zoe_stand_at(zoe_box box, zoe_vec3 place, float yaw_radians);

/* ---- Controls ---- */

typedef struct zoe_node_picker {
    zoe_control *control;
    uint32_t *nodes; /* for each choice; they are listed depth first */
} zoe_node_picker;

/* A choice among some nodes, starting at `first`. False when out of memory. */
bool zoe_node_picker_create(zoe_stage *stage, zoe_node_picker *picker, const zoe_model *model,
                            const bool *among, uint32_t first, zoe_control control);

static inline uint32_t zoe_picked_node(const zoe_node_picker *picker)
{
    return picker->control->choice_count ? picker->nodes[zoe_chosen(picker->control)] : ZOE_NONE;
}

/* ---- Drawing ---- */

/* The cube that reaches so far each way. */
zoe_box zoe_box_around(zoe_vec3 centre, float reach);

/* The camera that frames `box`, for a viewport whose floor must stay under another. */
zoe_camera zoe_camera_on(const zoe_stage *stage, zoe_rect rect, zoe_box box);

/* For a viewport's `adjust`, where the ground is not one flat floor. */
void zoe_without_shadows(void *user, zoe_scene *scene);

/* A dot that shows on any background. */
void zoe_draw_spot(const zoe_canvas *canvas, zoe_vec2 at, float radius, zoe_color color);

/* ---- Scenery ---- */

/* Quads of one colour each, already lit. A quad that does not fit is left out. */
typedef struct zoe_quads {
    zoe_batch batch;
    uint32_t count;
    float *positions, *uvs;
    zoe_color *colors;
} zoe_quads;

/* With an image, the quads are textured. False when out of memory. */
bool zoe_quads_create(zoe_quads *set, uint32_t quads, const zoe_image *image, zoe_arena *arena);

/* The corners run counter-clockwise, seen from the front. */
void zoe_quads_add(zoe_quads *set, const zoe_vec3 corners[4], zoe_color color);

/* A flat sheet from `corner` along two edges, cut into quads, under so many repeats of the image.
 * The quads alternate between two colours. */
typedef struct zoe_quad_grid {
    zoe_vec3 corner, across, along;
    uint32_t columns, rows;
    zoe_color colors[2];
    zoe_vec2 repeats;
} zoe_quad_grid;

void zoe_quads_add_grid(zoe_quads *set, zoe_quad_grid sheet);

#define ZOE_BOX_QUADS 5u /* it has no underside */
void zoe_quads_add_box(zoe_quads *set, zoe_box box, zoe_color color);

/* As a fixed lamp lights a surface that faces that way. */
zoe_color zoe_lit(zoe_color color, zoe_vec3 normal);

#endif

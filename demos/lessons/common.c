/* Lessons take any model, so they assume nothing of its clips, its joints or its size. */
#include "demos/lessons/common.h"

#include "anim/motion.h"

const char zoe_subject_techniques[] = "Ways to animate",
           zoe_subject_motion[] = "Skeletons and motion", zoe_subject_rendering[] = "Drawing",
           zoe_subject_worlds[] = "Worlds";

/* ---- The model ---- */

uint32_t zoe_lesson_clip(const zoe_stage *stage, const char *words)
{
    if (stage->settings.has_clip)
        return stage->settings.clip;
    const uint32_t clip = zoe_clip_called(stage->model, words);
    return clip != ZOE_NONE ? clip : zoe_show_default_clip(stage->model);
}

bool zoe_lesson_blame_model(const zoe_stage *stage, zoe_error *error)
{
    return *stage->settings.model_name ? zoe_fail_in(error, "%s", stage->settings.model_name)
                                       : false;
}

bool zoe_lesson_refuse(const zoe_stage *stage, const char *needs, zoe_error *error)
{
    zoe_error_set(error, ZOE_UNSUPPORTED,
                  "this lesson needs %s, which the model lacks; try another, or the built-in one",
                  needs);
    return zoe_lesson_blame_model(stage, error);
}

bool zoe_lesson_check_motion(const zoe_stage *stage, uint32_t clip, zoe_error *error)
{
    if (zoe_clip_seconds(stage->model, clip) > 0)
        return true;
    if (zoe_show_default_clip(stage->model) == ZOE_REST)
        return zoe_lesson_refuse(stage, "a clip that moves", error);
    zoe_error_set(error, ZOE_UNSUPPORTED,
                  "this lesson needs a clip that moves; choose another with --clip");
    return zoe_lesson_blame_model(stage, error);
}

bool *zoe_find_deformers(const zoe_model *model, zoe_arena *arena)
{
    bool *deformers = ZOE_NEW(arena, bool, model->node_count);
    for (uint32_t p = 0; deformers && p < model->part_count; p++) {
        const zoe_part *part = &model->parts[p];
        const zoe_skin_weights *skin = &model->meshes[part->mesh].skin;
        if (part->skin == ZOE_NONE && part->node != ZOE_NONE)
            deformers[part->node] = true;
        for (uint32_t j = 0; part->skin != ZOE_NONE && j < skin->joint_count; j++)
            deformers[model->skins[part->skin].nodes[j]] |= !zoe_box_is_empty(skin->boxes[j]);
    }
    return deformers;
}

const zoe_model *zoe_lesson_bake(zoe_stage *stage, zoe_technique technique, uint32_t clip,
                                 zoe_bake_choices choices, zoe_error *error)
{
    const zoe_bake_options options = {.technique = technique,
                                      .clips = {1, &clip},
                                      .choices = choices,
                                      .borrow_images = true,
                                      .allocator = stage->settings.allocator,
                                      .workers = stage->settings.workers,
                                      .simd = stage->settings.simd};
    if (zoe_bake_obstacle(stage->model, technique, options.clips)) {
        const bool has_mesh = zoe_model_triangle_count(stage->model) > 0;
        zoe_lesson_refuse(stage, has_mesh ? "a skeleton, or motion to fit one to" : "a 3D mesh",
                          error);
        return NULL;
    }
    zoe_model *baked = zoe_bake(stage->model, &options, error);
    if (!baked)
        zoe_lesson_blame_model(stage, error);
    return zoe_stage_keep(stage, baked);
}

float zoe_rate_for(const zoe_model *model, uint32_t clip, uint32_t frames)
{
    return zoe_clamp((float)frames / zoe_clip_seconds(model, clip), 1, 120);
}

/* ---- Actors ---- */

float zoe_staggered_seconds(const zoe_stage *stage, const zoe_model *model, uint32_t clip,
                            float ahead)
{
    const float duration = zoe_clip_seconds(model, clip);
    const float seconds = zoe_stage_clip_seconds(stage, model, clip) + ahead * duration;
    return duration > 0 ? fmodf(seconds, duration) : 0;
}

void zoe_pose_toward(const zoe_stage *stage, zoe_actor *actor, uint32_t clip, float amount,
                     zoe_mix mix)
{
    const zoe_layer layers[] = {{ZOE_REST, 0, 1 - amount},
                                {clip, zoe_stage_clip_seconds(stage, actor->model, clip), amount}};
    mix.layers = layers;
    mix.layer_count = ZOE_COUNT(layers);
    zoe_actor_pose(actor, &mix, stage->settings.simd);
}

zoe_vec3 *zoe_posed_vertices(zoe_stage *stage, const zoe_actor *actor)
{
    zoe_vec3 *vertices = ZOE_TAKE(&stage->frame, zoe_vec3, zoe_model_vertex_count(actor->model));
    return vertices &&
                   zoe_actor_vertices(actor, stage->settings.simd, &stage->frame, vertices, NULL)
               ? vertices
               : NULL;
}

zoe_affine zoe_stand_at(zoe_box box, zoe_vec3 place, float yaw_radians)
{
    const zoe_vec3 size = zoe_box_size(box), centre = zoe_box_centre(box);
    const float height = zoe_max(size.y, zoe_max(size.x, size.z));
    if (!(height > 0))
        return zoe_affine_placed(place, yaw_radians, 1);
    zoe_affine placed = zoe_affine_placed(place, yaw_radians, 1 / height);
    placed.origin = zoe_affine_point(placed, (zoe_vec3){-centre.x, -box.min.y, -centre.z});
    return placed;
}

/* ---- Controls ---- */

/* Each node's place in a depth-first listing, counting only those `among`. Parents come before
 * their children, so one pass up sizes the subtrees and one pass down places them. */
static uint32_t list_depth_first(const zoe_model *model, const bool *among, uint32_t *room,
                                 uint32_t *nodes)
{
    for (uint32_t n = model->node_count; n--;) {
        room[n] += among[n];
        if (model->nodes[n].parent != ZOE_NONE)
            room[model->nodes[n].parent] += room[n];
    }
    uint32_t count = 0;
    for (uint32_t n = 0; n < model->node_count; n++) {
        const uint32_t parent = model->nodes[n].parent, size = room[n];
        uint32_t *next = parent == ZOE_NONE ? &count : &room[parent];
        if (among[n])
            nodes[*next] = n;
        room[n] = *next + among[n]; /* from now on, where its next child goes */
        *next += size;
    }
    return count;
}

bool zoe_node_picker_create(zoe_stage *stage, zoe_node_picker *picker, const zoe_model *model,
                            const bool *among, uint32_t first, zoe_control control)
{
    uint32_t *room = ZOE_NEW(&stage->frame, uint32_t, model->node_count);
    const char **names = ZOE_TAKE(&stage->frame, const char *, model->node_count);
    picker->nodes = ZOE_NEW(&stage->arena, uint32_t, model->node_count);
    if (!room || !names || !picker->nodes)
        return false;
    control.kind = ZOE_CHOICE;
    control.choices = names;
    control.choice_count = list_depth_first(model, among, room, picker->nodes);
    for (uint32_t i = 0; i < control.choice_count; i++) {
        const uint32_t node = picker->nodes[i];
        names[i] = zoe_readable_name(stage, model->nodes[node].name, "node", node);
        if (node == first)
            control.value = (float)i;
    }
    picker->control = zoe_stage_control(stage, &control);
    return true;
}

/* ---- Drawing ---- */

zoe_box zoe_box_around(zoe_vec3 centre, float reach)
{
    const zoe_vec3 corner = {reach, reach, reach};
    return (zoe_box){zoe_vec3_sub(centre, corner), zoe_vec3_add(centre, corner)};
}

zoe_camera zoe_camera_on(const zoe_stage *stage, zoe_rect rect, zoe_box box)
{
    return zoe_viewport_camera(stage, &(zoe_viewport){rect, box});
}

void zoe_without_shadows(void *user, zoe_scene *scene)
{
    (void)user;
    scene->style.shadow = ZOE_NO_SHADOW;
}

void zoe_draw_spot(const zoe_canvas *canvas, zoe_vec2 at, float radius, zoe_color color)
{
    zoe_draw_disc(canvas, at, radius + 2, ZOE_BACKDROP);
    zoe_draw_disc(canvas, at, radius, color);
}

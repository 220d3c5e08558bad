/* Changing a pose after the clip has made it: feet on uneven ground, a head that follows a target,
 * and props on locators. The ground rolls past under a character who walks on the spot. */
#include "demos/lessons/common.h"
#include "demos/lessons/foot_placement.h"

#include "anim/motion.h"
#include "assets/character.h"
#include "assets/props.h"
#include "scene/shadow.h"

enum { CELLS = 36, CELLS_PER_TILE = 3 };
enum { BODY, SWORD, HAT, ACTORS };

typedef struct lesson {
    zoe_control *bumps, *closer, *feet, *hips, *look, *props, *target;
    uint32_t clip, head, holders[ACTORS], actor_count;
    zoe_vec3 gaze, head_at_rest; /* the gaze is in the head's own frame */
    zoe_legs legs;
    zoe_ground ground;
    zoe_blob blob;
    float loop_travel, cell;
    zoe_box box;
    zoe_actor actors[ACTORS];
    bool solving; /* for the side that is being posed, as is the next */
    float misses[ZOE_MAX_LEGS];
} lesson;

/* How far the lowest foot slides back in one loop of the show, which is how far the ground must. */
static float measure_travel(const zoe_stage *stage, lesson *self)
{
    enum { STEPS = 30 };
    const float duration = zoe_clip_seconds(stage->model, self->clip);
    zoe_vec3 last[ZOE_MAX_LEGS] = {0};
    float stride = 0;
    for (int step = 0; step <= STEPS && duration > 0; step++) {
        zoe_actor_pose_clip(self->actors, self->clip, duration * (float)step / STEPS,
                            stage->settings.simd);
        float fastest = 0;
        for (uint32_t i = 0; i < self->legs.count; i++) {
            const zoe_vec3 foot = zoe_actor_locator(self->actors, self->legs.limbs[i].end).origin;
            fastest = step ? zoe_max(fastest, last[i].z - foot.z) : 0;
            last[i] = foot;
        }
        stride += fastest;
    }
    return duration > 0 ? stride * zoe_max(floorf(stage->loop_seconds / duration + 0.5f), 1) : 0;
}

static void lay_out_ground(const zoe_stage *stage, lesson *self)
{
    const zoe_vec3 extent = zoe_box_size(self->box);
    const float size = zoe_max(extent.y, zoe_box_diagonal(self->box) / 3), period = 1.7f * size;
    const float travel = measure_travel(stage, self), periods = floorf(travel / period + 0.5f);
    self->loop_travel = periods > 0 ? travel : period;
    self->ground = (zoe_ground){size, self->loop_travel / zoe_max(periods, 1)};
    /* The patch lies under the whole body, and its chequer repeats with the bumps. */
    const float pair =
        2 * CELLS_PER_TILE * zoe_max(period, 1.8f * zoe_max(extent.x, extent.z)) / CELLS;
    const float pairs = zoe_max(floorf(self->ground.period / pair + 0.5f), 1);
    self->cell = self->ground.period / (pairs * 2 * CELLS_PER_TILE);
}

static bool add_prop(zoe_stage *stage, lesson *self, uint32_t node,
                     zoe_model *(*make)(const zoe_allocator *, zoe_error *), zoe_error *error)
{
    if (node == ZOE_NONE)
        return true;
    const zoe_model *prop = zoe_stage_keep(stage, make(stage->settings.allocator, error));
    self->holders[self->actor_count] = node;
    return prop && (zoe_actor_create(&self->actors[self->actor_count++], prop, &stage->arena) ||
                    zoe_fail_memory(error));
}

static bool find_anatomy(zoe_stage *stage, lesson *self, zoe_error *error)
{
    const zoe_model *model = stage->model;
    const bool *deformers = zoe_find_deformers(model, &stage->frame);
    const bool *joints = zoe_find_joints(model, &stage->frame);
    if (!deformers || !joints ||
        !zoe_find_legs(model, zoe_stage_bounds(stage, model, ZOE_REST), &stage->frame, &self->legs))
        return zoe_fail_memory(error);
    self->head = zoe_node_called(model, deformers, "head neck");
    const zoe_affine head = zoe_actor_locator(self->actors, self->head);
    self->gaze = zoe_affine_vector(zoe_affine_inverse(head), (zoe_vec3){0, 0, 1});
    self->head_at_rest = self->head == ZOE_NONE ? zoe_box_centre(self->box) : head.origin;
    self->actor_count = 1;
    return add_prop(stage, self, zoe_node_called(model, joints, "grip handslot socket_hand weapon"),
                    zoe_sword_create, error) &&
           add_prop(stage, self, stage->settings.model ? ZOE_NONE : ZOE_LOCATOR_HEAD_TOP,
                    zoe_hat_create, error);
}

static void add_controls(zoe_stage *stage, lesson *self)
{
    const bool legless = self->legs.count == 0, headless = self->head == ZOE_NONE;
    self->bumps = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Bumps", .unit = "%", .key = 'b', .disabled = legless,
                              ZOE_SCRIPT({5, 0.75f}, {6, 0.9f}, {8.5f, 0.9f}, {9.5f, 0.4f},
                                         {16.5f, 0.4f}, {17.9f, 0.75f})});
    self->closer = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Close in on the legs", .unit = "%", .key = 'z',
                              .disabled = legless,
                              ZOE_SCRIPT({0.8f, 0}, {1.8f, 1}, {8.5f, 1}, {9.5f, 0})});
    self->feet =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Plant the feet", (float)!legless,
                                                .key = 'f', .disabled = legless});
    self->hips = zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Lower the hips", .key = 'l',
                                                         .disabled = legless,
                                                         ZOE_SCRIPT({5.5f, 0}, {9, 1})});
    self->look =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Watch the target", .key = 'w',
                                                .disabled = headless, ZOE_SCRIPT({0, 0}, {9, 1})});
    self->props = zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Attach props", .key = 'a',
                                                          .disabled = self->actor_count == 1,
                                                          ZOE_SCRIPT({0, 0}, {14, 1})});
    self->target = zoe_stage_control(
        stage, &(zoe_control){ZOE_PAD, "Target", .low = -1, .high = 1, .disabled = headless,
                              ZOE_SCRIPT({9, 0, 0}, {10.2f, 1, 0.7f}, {11.6f, 1, -0.2f},
                                         {13, -0.5f, -0.5f}, {14.5f, -0.4f, 0.8f}, {16.3f, 1, 0.3f},
                                         {17.9f, 0, 0})});
}

static void describe_lacks(zoe_stage *stage, const lesson *self)
{
    const bool lacks[] = {self->legs.count == 0, self->head == ZOE_NONE, self->actor_count == 1};
    const char *const things[] = {"legs of three joints", "a joint called head", "a grip"};
    const char *words = NULL;
    for (uint32_t i = 0; i < ZOE_COUNT(lacks); i++)
        if (lacks[i])
            words = zoe_stage_format(stage, "%s %s",
                                     words ? zoe_stage_format(stage, "%s and", words)
                                           : "Some controls are off: this model lacks",
                                     things[i]);
    if (words)
        stage->subtitle = zoe_arena_text(&stage->arena, words);
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->loop_seconds = 18;
    stage->film_rate = 100.0f / 6;
    stage->caption = "";
    stage->orbit = (zoe_orbit){28 * ZOE_DEGREE, 17 * ZOE_DEGREE, 0.88f};
    if (!zoe_actor_create(self->actors, stage->model, &stage->arena))
        return zoe_fail_memory(error);
    self->clip = zoe_lesson_clip(stage, "");
    self->box = zoe_stage_framing(stage, stage->model, self->clip);
    if (!find_anatomy(stage, self, error))
        return false;
    if (!(self->actors->backend->capabilities & ZOE_CAN_IK) || !(zoe_box_diagonal(self->box) > 0) ||
        (self->legs.count == 0 && self->head == ZOE_NONE && self->actor_count == 1))
        return zoe_lesson_refuse(stage, "a skeleton with legs, a head or a grip", error);
    describe_lacks(stage, self);
    lay_out_ground(stage, self);
    zoe_blob_make(&self->blob);
    add_controls(stage, self);
    return true;
}

/* ---- Posing ---- */

static zoe_vec3 target_place(const lesson *self)
{
    const zoe_vec3 offset = {0.55f * self->target->value, 0.05f + 0.3f * self->target->y, 0.4f};
    return zoe_vec3_add_scaled(self->head_at_rest, offset, self->ground.size);
}

static bool is_watching(const lesson *self)
{
    return zoe_is_on(self->look) && !self->look->disabled;
}

static void fit_pose(void *user, zoe_pose *pose)
{
    lesson *self = user;
    const bool reach = self->solving && zoe_is_on(self->feet);
    const zoe_foot_placement foot_placement =
        zoe_find_foot_placement(pose, &self->legs, &self->ground);
    const float lift = !reach                  ? zoe_ground_height(&self->ground, 0, 0)
                       : zoe_is_on(self->hips) ? foot_placement.lowest
                                               : foot_placement.highest;
    zoe_plant_feet(pose, &self->legs, &self->ground, lift, reach, self->misses);
    if (self->solving && is_watching(self))
        zoe_ik_look_at(pose, self->head, self->gaze, target_place(self), 65 * ZOE_DEGREE, 1);
}

/* A prop takes its locator's matrix, scaled as the model is to the character it was made for. */
static void attach_props(lesson *self)
{
    for (uint32_t i = 1; i < self->actor_count; i++) {
        const zoe_affine holder = zoe_actor_locator(self->actors, self->holders[i]);
        const float scale = self->ground.size / ZOE_CHARACTER_HEIGHT / zoe_vec3_length(holder.y);
        self->actors[i].world_from_model = zoe_affine_mul(
            holder, zoe_affine_placed((zoe_vec3){0}, 0, isfinite(scale) ? scale : 1));
    }
}

/* ---- Drawing ---- */

static zoe_vec3 on_ground(const lesson *self, float x, float z)
{
    return (zoe_vec3){x, self->box.min.y + zoe_ground_height(&self->ground, x, z), z};
}

/* A patch of the ground that fades into the sky. Its cells travel with the bumps. */
static bool build_ground(zoe_stage *stage, const lesson *self, zoe_quads *set)
{
    if (!zoe_quads_create(set, CELLS * CELLS, NULL, &stage->frame))
        return false;
    const float cell = self->cell, half = cell * CELLS / 2;
    const float passed = floorf(self->ground.travel / cell);
    for (uint32_t i = 0; i < CELLS * CELLS; i++) {
        const uint32_t column = i % CELLS, row = i / CELLS;
        const float x = cell * (float)column - half;
        const float z = cell * ((float)row + passed) - half - self->ground.travel;
        const zoe_vec3 corners[] = {on_ground(self, x, z), on_ground(self, x, z + cell),
                                    on_ground(self, x + cell, z + cell),
                                    on_ground(self, x + cell, z)};
        const float away = zoe_vec3_length((zoe_vec3){x + cell / 2, 0, z + cell / 2}) / half;
        const bool light =
            (column / CELLS_PER_TILE + (row + (uint32_t)passed) / CELLS_PER_TILE) % 2;
        const zoe_color color =
            zoe_lit(light ? ZOE_RGB(132, 196, 140) : ZOE_RGB(104, 170, 122),
                    zoe_ground_normal(&self->ground, x + cell / 2, z + cell / 2));
        if (away < 1)
            zoe_quads_add(set, corners,
                          zoe_color_lerp(color, ZOE_SKY, zoe_smoothstep(0.6f, 1, away)));
    }
    return true;
}

static zoe_vec3 ankle_of(const lesson *self, uint32_t leg)
{
    return zoe_actor_locator(self->actors, self->legs.limbs[leg].end).origin;
}

/* A dark disc that lies on the slope under a foot, to show whether the two meet. */
static zoe_batch shadow_of(const lesson *self, uint32_t leg)
{
    static const zoe_material ink = {"", ZOE_SHADOW_COLOR, ZOE_NONE, .blend = ZOE_BLEND_ALPHA,
                                     .double_sided = true};
    const float radius = self->ground.size * 0.11f;
    const zoe_vec3 ankle = ankle_of(self, leg), at = on_ground(self, ankle.x, ankle.z + radius / 3);
    const zoe_vec3 normal = zoe_ground_normal(&self->ground, at.x, at.z);
    zoe_batch batch = zoe_blob_under(&self->blob, self->actors, 0);
    batch.model_from_mesh =
        zoe_affine_from_transform((zoe_transform){zoe_vec3_add_scaled(at, normal, radius / 8),
                                                  zoe_quat_between((zoe_vec3){0, 1, 0}, normal),
                                                  {0.7f * radius, radius, 1.2f * radius}});
    batch.material = &ink;
    batch.depth = ZOE_DEPTH_DECAL;
    return batch;
}

/* Says how far the worst foot is from the height over the ground that the clip meant for it. */
static void judge_foot_placement(zoe_stage *stage, const lesson *self)
{
    float miss = 0;
    for (uint32_t i = 0; i < self->legs.count; i++)
        miss = fabsf(self->misses[i]) > fabsf(miss) ? self->misses[i] : miss;
    const char *amount =
        stage->settings.model
            ? zoe_stage_format(stage, "%.0f%% of the height", 100 * fabsf(miss) / self->ground.size)
            : zoe_stage_format(stage, "%.0f cm", 100 * fabsf(miss));
    const char *words =
        zoe_stage_format(stage, "A foot is %s too %s", amount, miss > 0 ? "high" : "low");
    const float tolerance = self->ground.size / 200;
    const bool planted = fabsf(miss) <= tolerance;
    zoe_stage_label(stage, 0.5f, 1, planted ? ZOE_GOOD : ZOE_BAD,
                    planted ? "The feet follow the ground" : words);
}

static bool draw_side(zoe_stage *stage, lesson *self, const zoe_quads *ground, zoe_error *error)
{
    const zoe_rect rect = zoe_stage_panel(
        stage, &(zoe_panel){zoe_rect_cell(stage->content, 2, 1, ZOE_GAP, self->solving),
                            self->solving ? "With inverse kinematics" : "The clip alone", NULL,
                            self->solving ? ZOE_GOOD : ZOE_BAD,
                            "The character, walking over uneven ground"});
    zoe_pose_toward(stage, self->actors, self->clip, 1,
                    (zoe_mix){.adjust = fit_pose, .user = self});
    attach_props(self);
    zoe_box followed = self->box;
    const float rise = 0.8f * zoe_ground_height(&self->ground, 0, 0),
                closer = self->legs.count ? self->closer->value : 0;
    followed.max.y += rise - 0.58f * closer * zoe_box_size(self->box).y;
    followed.min.y += rise - 0.05f * closer * self->ground.size;
    zoe_orbit orbit = stage->orbit;
    orbit.zoom *= 1 + 0.4f * closer;
    zoe_batch scenery[1 + ZOE_MAX_LEGS] = {ground->batch};
    for (uint32_t i = 0; i < self->legs.count; i++)
        scenery[1 + i] = shadow_of(self, i);
    const zoe_viewport view = {rect,
                               followed,
                               self->actors,
                               zoe_is_on(self->props) ? self->actor_count : 1,
                               .no_floor = true,
                               .orbit = &orbit,
                               .scenery_count = 1 + self->legs.count,
                               .scenery = scenery,
                               .adjust = zoe_without_shadows};
    if (!zoe_viewport_draw(stage, &view, error))
        return false;
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, rect);
    if (is_watching(self)) {
        const zoe_vec2 at = zoe_viewport_project(stage, &view, target_place(self));
        const zoe_vec3 eyes = zoe_vec3_lerp(zoe_actor_locator(self->actors, self->head).origin,
                                            target_place(self), 0.45f);
        if (self->solving)
            zoe_draw_line(&canvas, zoe_viewport_project(stage, &view, eyes), at, 2, ZOE_ACCENT);
        zoe_draw_disc(&canvas, at, 15, zoe_faded(ZOE_ACCENT, 0.3f));
        zoe_draw_spot(&canvas, at, 7, ZOE_ACCENT);
    }
    if (self->legs.count)
        judge_foot_placement(stage, self);
    return true;
}

static const char *caption_for(const lesson *self)
{
    if (!zoe_is_on(self->hips) && !self->hips->disabled)
        return "Bones do not stretch. If the body rides on the higher foot, the other leg locks "
               "straight and still hangs in the air. The hips must come down first.";
    if (zoe_is_on(self->props) && self->actor_count > 1)
        return "A locator is a joint that moves no skin. A prop takes its matrix after the pose is "
               "final, so whatever is held or worn follows the solved pose too.";
    if (is_watching(self))
        return "Looking is the simplest IK: turn one joint the shortest way toward the target, and "
               "stop at the limit of a neck.";
    return "A clip knows only a flat floor. Inverse kinematics starts from where each foot should "
           "be, and finds the hip and knee angles that put it there.";
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    self->feet->disabled = self->legs.count == 0 || self->bumps->value == 0;
    self->hips->disabled = self->feet->disabled || !zoe_is_on(self->feet);
    /* The head is out of the picture when the camera is close to the legs. */
    self->look->disabled =
        self->head == ZOE_NONE || (self->legs.count && self->closer->value > 0.8f);
    self->target->disabled = !is_watching(self);
    stage->caption = caption_for(self);
    self->ground.bumpiness = self->legs.count ? self->bumps->value : 0;
    self->ground.travel =
        fmodf(self->loop_travel * stage->seconds / stage->loop_seconds, self->ground.period);
    zoe_quads ground;
    if (!build_ground(stage, self, &ground))
        return zoe_fail_memory(error);
    for (int side = 0; side < 2; side++) {
        self->solving = side;
        if (!draw_side(stage, self, &ground, error))
            return false;
    }
    return true;
}

const zoe_show_kind zoe_ik_lesson = {
    "ik",
    "Inverse kinematics",
    "Feet that find the ground, a head that looks, a hand that holds",
    sizeof(lesson),
    create,
    draw,
    .subject = zoe_subject_motion,
    .thumbnail_seconds = 15,
    .thumbnail_panel = 1};

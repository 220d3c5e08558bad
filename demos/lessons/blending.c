/* Mixing clips in four steps: fades, a blend space, a mask and an additive layer. */
#include "demos/lessons/common.h"

#include "anim/animator.h"

enum { FADES, PAD, MASK, ADDITIVE };
enum { IDLE, WALK, GESTURE, RUN, LEAP, ROLES, CORNERS = 4 };

#define SWITCH_SECONDS 2.25f /* between one fade and the next */
#define STRIDE_SECONDS 1.0f  /* that the pad stretches every clip to */

/* Of the first four roles, on the pad. */
static const float corners[CORNERS][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};

typedef struct lesson {
    zoe_control *step, *fade, *pad, *in_step, *weight;
    zoe_node_picker mask;
    uint32_t clips[ROLES];
    const char *names[ROLES];
    zoe_actor actor;
    zoe_box box, leaping_box;
} lesson;

static bool is_cast(const lesson *self, uint32_t clip)
{
    for (uint32_t role = 0; role < ROLES; role++)
        if (self->clips[role] == clip)
            return true;
    return false;
}

/* The user's clip is the gesture, which is in most steps. A role that no clip is named for takes
 * one that is spare, or else doubles up. Gives how many different clips that makes. */
static uint32_t cast_clips(const zoe_stage *stage, lesson *self)
{
    static const char *const words[ROLES] = {"idle stand", "walk move", "wave cheer attack", "run",
                                             "jump hit"};
    const zoe_model *model = stage->model;
    uint32_t count = 0, cast[ROLES];
    for (uint32_t role = 0; role < ROLES; role++)
        self->clips[role] = ZOE_NONE;
    if (stage->settings.has_clip)
        cast[count++] = self->clips[GESTURE] = stage->settings.clip;
    for (uint32_t role = 0; role < ROLES; role++) {
        const uint32_t clip = zoe_clip_called(model, words[role]);
        if (self->clips[role] == ZOE_NONE && clip != ZOE_NONE && !is_cast(self, clip))
            cast[count++] = self->clips[role] = clip;
    }
    static const uint32_t order[ROLES] = {WALK, RUN, GESTURE, IDLE, LEAP};
    for (uint32_t i = 0, clip = 0; i < ROLES; i++) {
        uint32_t *role = &self->clips[order[i]];
        while (clip < model->clip_count &&
               (is_cast(self, clip) || !(zoe_clip_seconds(model, clip) > 0)))
            clip++;
        if (*role == ZOE_NONE && clip < model->clip_count)
            cast[count++] = *role = clip;
    }
    for (uint32_t role = 0; count > 0 && role < ROLES; role++)
        if (self->clips[role] == ZOE_NONE)
            self->clips[role] = cast[count - 1 - (role == WALK && count > 1)];
    return count;
}

static bool add_controls(zoe_stage *stage, lesson *self)
{
    zoe_mark marks[CORNERS];
    for (uint32_t i = 0; i < CORNERS; i++)
        marks[i] = (zoe_mark){self->names[i], corners[i][0], corners[i][1]};
    self->step = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Step", ZOE_CHOICES("Fades", "Pad", "Mask", "Additive"),
                              .key = 's', ZOE_STEPS(1, 13.5f, 20, 23),
                              ZOE_SCRIPT({0, FADES}, {9, PAD}, {17, MASK}, {22, ADDITIVE})});
    self->fade = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Fade time", .high = 2, .unit = "s", .key = 'f',
                              ZOE_SCRIPT({6.1f, 1.5f}, {6.7f, 0}, {26, 0}, {26.9f, 1.5f})});
    self->pad = zoe_stage_control(
        stage, &(zoe_control){ZOE_PAD, "Blend pad", .marks = marks, .mark_count = CORNERS,
                              ZOE_SCRIPT({9, 0, 0}, {10.5f, 1, 0}, {12, 0.3f, 0.8f},
                                         {13.5f, 1, 0.5f}, {17, 1, 0.5f}, {18, 0, 0})});
    self->in_step = zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Keep in step", .key = 'k',
                                                            ZOE_SCRIPT({0, 1}, {15, 0}, {17, 1})});
    const bool *joints = zoe_find_joints(stage->model, &stage->frame);
    if (!joints ||
        !zoe_node_picker_create(stage, &self->mask, stage->model, joints,
                                zoe_node_called(stage->model, joints, "chest body_up spine torso"),
                                (zoe_control){.label = "Mask from", .key = 'm'}))
        return false;
    self->weight = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Layer weight", .high = 2.5f, .unit = "%", .key = 'w',
                              ZOE_SCRIPT({17.3f, 0}, {18.3f, 1}, {24.3f, 1}, {25.2f, 2.5f},
                                         {26.9f, 2.5f}, {26.99f, 0})});
    return true;
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    const zoe_model *model = stage->model;
    stage->loop_seconds = 12 * SWITCH_SECONDS;
    stage->film_rate = 100.0f / 6;
    stage->caption = "";
    stage->orbit = (zoe_orbit){-40 * ZOE_DEGREE, 8 * ZOE_DEGREE, 1.06f};
    if (stage->settings.has_clip && !zoe_lesson_check_motion(stage, stage->settings.clip, error))
        return false;
    if (cast_clips(stage, self) < 2)
        return zoe_lesson_refuse(stage, "two clips that move", error);
    self->box = ZOE_BOX_EMPTY;
    for (uint32_t role = 0; role < ROLES; role++) {
        const uint32_t clip = self->clips[role];
        self->names[role] = zoe_readable_name(stage, model->clips[clip].name, "clip", clip);
        self->leaping_box = zoe_box_union(self->box, zoe_stage_framing(stage, model, clip));
        if (role != LEAP)
            self->box = self->leaping_box;
    }
    return (add_controls(stage, self) && zoe_actor_create(&self->actor, model, &stage->arena)) ||
           zoe_fail_memory(error);
}

static bool draw_mix(zoe_stage *stage, lesson *self, zoe_rect rect, zoe_mix mix, zoe_error *error)
{
    zoe_actor_pose(&self->actor, &mix, stage->settings.simd);
    const zoe_box box = zoe_chosen(self->step) == ADDITIVE ? self->leaping_box : self->box;
    return zoe_viewport_draw(stage, &(zoe_viewport){rect, box, &self->actor, 1}, error);
}

static const char *percent(zoe_stage *stage, float share)
{
    return zoe_stage_format(stage, "%.0f%%", 100 * share);
}

/* ---- Fades ---- */

/* An animator has a history, so the little that matters is played again for each frame. */
static void replay(const zoe_stage *stage, const lesson *self, bool frozen, zoe_animator *animator)
{
    const bool running = (uint32_t)(stage->seconds / SWITCH_SECONDS) % 2 == 1;
    const zoe_motion from = zoe_motion_of(self->clips[running ? GESTURE : RUN]);
    const zoe_motion to = zoe_motion_of(self->clips[running ? RUN : GESTURE]);
    zoe_animator_play(animator, 0, &(zoe_play){from});
    zoe_animator_advance(animator, stage->model, SWITCH_SECONDS);
    zoe_animator_play(animator, 0,
                      &(zoe_play){to, .fade_seconds = self->fade->value, .frozen = frozen});
    zoe_animator_advance(animator, stage->model, fmodf(stage->seconds, SWITCH_SECONDS));
}

static bool draw_fades(zoe_stage *stage, lesson *self, zoe_error *error)
{
    stage->caption =
        self->fade->value < 0.1f
            ? "With no time to fade, the pose jumps from one clip to the other in a single frame."
            : "A fade moves weight from one clip to the next, blending each joint's turn. In a "
              "smooth fade both clocks run. A frozen fade stops the old one, which suits clips "
              "that have no rhythm in common.";
    for (uint32_t frozen = 0; frozen < 2; frozen++) {
        zoe_animator animator = {0};
        replay(stage, self, frozen, &animator);
        const zoe_mix mix = zoe_animator_mix(&animator, stage->model);
        zoe_readout meters[2];
        for (uint32_t role = GESTURE; role <= RUN; role++) {
            const char *label = self->names[role];
            float weight = 0;
            for (uint32_t i = 0; i < mix.layer_count; i++)
                if (mix.layers[i].clip == self->clips[role]) {
                    weight += mix.layers[i].weight;
                    label = zoe_stage_format(stage, "%s at %.2f s", self->names[role],
                                             mix.layers[i].seconds);
                }
            meters[role - GESTURE] =
                (zoe_readout){ZOE_READOUT_METER, label, percent(stage, weight), weight};
        }
        const zoe_rect rect = zoe_stage_panel(
            stage, &(zoe_panel){zoe_rect_cell(stage->content, 2, 1, ZOE_GAP, frozen),
                                frozen ? "Frozen fade" : "Smooth fade", NULL,
                                frozen ? ZOE_AZURE : ZOE_AMBER,
                                "The character, changing from one clip to another",
                                .readout_count = 2, .readouts = meters});
        if (!draw_mix(stage, self, rect, mix, error))
            return false;
    }
    return true;
}

/* ---- The pad ---- */

static bool draw_pad(zoe_stage *stage, lesson *self, zoe_error *error)
{
    static const uint32_t roles[CORNERS] = {IDLE, WALK, GESTURE, RUN};
    const bool in_step = zoe_is_on(self->in_step);
    stage->caption = in_step ? "A blend space puts clips on a map, and a point on it gives each a "
                               "weight. All are stretched to one length, so that the same foot "
                               "lands at the same moment in every clip."
                             : "Out of step, one clip's left foot goes forward as the other's goes "
                               "back. The two strides cancel, and the legs only shuffle.";
    const zoe_motion motion = zoe_motion_at(&(zoe_blend_space){CORNERS, 2, roles, corners[0]},
                                            (const float[]){self->pad->value, self->pad->y});
    zoe_layer layers[CORNERS];
    for (uint32_t role = 0; role < CORNERS; role++) {
        const float lag = !in_step && role == RUN ? 0.5f : 0;
        const float phase = fmodf(stage->seconds / STRIDE_SECONDS + lag, 1);
        layers[role] = (zoe_layer){self->clips[role],
                                   phase * zoe_clip_seconds(stage->model, self->clips[role])};
    }
    for (uint32_t i = 0; i < motion.count; i++)
        layers[motion.clips[i]].weight = motion.weights[i];

    zoe_rect rect = zoe_stage_panel(
        stage, &(zoe_panel){zoe_rect_cell(stage->content, 2, 1, ZOE_GAP, 0), "The blend", NULL,
                            ZOE_AMBER, "The four clips, mixed by weight"});
    if (!draw_mix(stage, self, rect, (zoe_mix){CORNERS, .layers = layers}, error))
        return false;
    const zoe_rect sources = zoe_rect_cell(stage->content, 2, 1, ZOE_GAP, 1);
    for (uint32_t cell = 0; cell < CORNERS; cell++) {
        const uint32_t role = cell ^ 2; /* as on the pad, whose first row is at the bottom */
        const zoe_layer alone = {layers[role].clip, layers[role].seconds, 1};
        const zoe_readout weight = {ZOE_READOUT_METER, self->names[role],
                                    percent(stage, layers[role].weight), layers[role].weight,
                                    ZOE_AMBER};
        rect = zoe_stage_panel(stage, &(zoe_panel){zoe_rect_cell(sources, 2, 2, ZOE_GAP, cell),
                                                   .description = "One of the clips alone",
                                                   .readout_count = 1, .readouts = &weight});
        if (!draw_mix(stage, self, rect, (zoe_mix){1, .layers = &alone}, error))
            return false;
    }
    return true;
}

/* ---- A layer over a base ---- */

static void mark_mask(const zoe_stage *stage, const lesson *self, zoe_rect rect)
{
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, rect);
    const zoe_vec2 root =
        zoe_viewport_project(stage, &(zoe_viewport){rect, self->box},
                             zoe_actor_locator(&self->actor, zoe_picked_node(&self->mask)).origin);
    zoe_draw_line(&canvas, (zoe_vec2){rect.x, root.y}, root, 1.5f, ZOE_AMBER);
    zoe_draw_spot(&canvas, root, 4.5f, ZOE_AMBER);
    zoe_draw_tag(&canvas, (zoe_vec2){rect.x + 4, root.y + 15},
                 zoe_pen_colored(ZOE_BODY_PEN, ZOE_AMBER), "mask");
}

static bool draw_layering(zoe_stage *stage, lesson *self, zoe_error *error)
{
    const bool additive = zoe_chosen(self->step) == ADDITIVE;
    const uint32_t base = additive ? WALK : RUN, over = additive ? LEAP : GESTURE;
    const zoe_control *picker = self->mask.control;
    stage->caption =
        !additive ? "A mask lets one clip take over a joint and all that hangs from it. The legs "
                    "still belong to the other clip, so one gesture serves for every way of moving."
        : self->weight->value > 1.05f
            ? "Nothing stops the sum. With too much of it, joints bend past what a body could do, "
              "and feet go through the floor."
            : "An additive layer keeps only how a clip differs from its own first frame, and adds "
              "that to whatever is playing. The base goes on underneath.";
    const zoe_layer layers[] = {
        {self->clips[base], zoe_stage_clip_seconds(stage, stage->model, self->clips[base]), 1},
        {self->clips[over], zoe_stage_clip_seconds(stage, stage->model, self->clips[over]),
         self->weight->value, additive, !additive, zoe_picked_node(&self->mask)}};
    const char *const headings[] = {self->names[base],
                                    zoe_stage_format(stage, "+ %s", self->names[over]), "= both"};
    const char *const notes[] = {
        "the base",
        additive ? "less its first frame"
        : picker->choice_count
            ? zoe_stage_format(stage, "from %s", picker->choices[zoe_chosen(picker)])
            : NULL,
        percent(stage, layers[1].weight)};
    zoe_rect rect = {0};
    for (uint32_t i = 0; i < 3; i++) {
        const zoe_layer alone = {layers[i % 2].clip, layers[i % 2].seconds, 1};
        rect = zoe_stage_panel(stage,
                               &(zoe_panel){zoe_rect_cell(stage->content, 3, 1, ZOE_GAP, i),
                                            headings[i], notes[i], i == 2 ? ZOE_AMBER : ZOE_INK});
        if (!draw_mix(stage, self, rect,
                      i == 2 ? (zoe_mix){2, .layers = layers} : (zoe_mix){1, .layers = &alone},
                      error))
            return false;
    }
    if (!additive && picker->choice_count)
        mark_mask(stage, self, rect);
    if (!(self->actor.backend->capabilities & (additive ? ZOE_CAN_ADD : ZOE_CAN_MASK)))
        zoe_stage_label(stage, 0.5f, 1, ZOE_BAD,
                        zoe_stage_format(stage, "A %s model cannot",
                                         zoe_technique_name(stage->model->technique)));
    return true;
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    const uint32_t step = zoe_chosen(self->step);
    self->fade->disabled = step != FADES;
    self->pad->disabled = self->in_step->disabled = step != PAD;
    /* A mask cannot give more than the whole of its clip. */
    self->weight->high = step == MASK ? 1 : 2.5f;
    self->weight->value = zoe_min(self->weight->value, self->weight->high);
    self->mask.control->disabled = step != MASK || self->mask.control->choice_count == 0;
    self->weight->disabled = step < MASK;
    return step == FADES ? draw_fades(stage, self, error)
           : step == PAD ? draw_pad(stage, self, error)
                         : draw_layering(stage, self, error);
}

const zoe_show_kind zoe_blending_lesson = {"blending",
                                           "Blending",
                                           "Fades, blend spaces, masks and additive layers",
                                           sizeof(lesson),
                                           create,
                                           draw,
                                           .subject = zoe_subject_motion,
                                           .thumbnail_seconds = 20,
                                           .thumbnail_panel = 2};

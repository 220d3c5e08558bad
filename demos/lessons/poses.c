/* From keys to a skinned mesh, in five steps:
 *
 *     keys -> a local pose of scale, quaternion and translation (SQT) for each joint
 *          -> G = G of the parent * local            forward kinematics
 *          -> palette = G * inverse(B)               B is the joint's G in the bind pose
 *          -> vertex = sum of weight * palette * v
 *
 * Every number on screen comes from anim/reference.c and technique/reference.c. */
#include "demos/lessons/common.h"

#include "anim/motion.h"
#include "anim/reference.h"
#include "technique/reference.h"

enum { KEYS, INTERPOLATION, KINEMATICS, PALETTE, WEIGHTS };
enum { LERP, NLERP, SLERP, METHODS };
enum { CURVE_POINTS = 65, TICKS = 8 };

typedef struct lesson {
    zoe_control *step, *between, *turn, *posed, *colors;
    zoe_node_picker joint;
    uint32_t clip, joint_count, *joints; /* those that move vertices, parents first */
    zoe_actor actor, ghost, one_joint;
    zoe_box box, rest_box;
    zoe_transform *locals;
    zoe_affine *globals, *palette;
} lesson;

static void sample(const zoe_stage *stage, lesson *self, uint32_t clip, float seconds)
{
    zoe_reference_sample(stage->model, clip, seconds, self->locals, NULL);
    zoe_reference_hierarchy(stage->model, self->locals, self->globals);
}

/* The clip plays slowly, and pauses once in each cycle so that the numbers can be read. */
static float clip_seconds(const zoe_stage *stage, const lesson *self)
{
    const float played = zoe_min(fmodf(stage->seconds, 2.5f) / 1.5f, 1);
    return fmodf(played + 0.6f, 1) * zoe_clip_seconds(stage->model, self->clip);
}

static const char *number(zoe_stage *stage, float value)
{
    return zoe_stage_format(stage, "%s", zoe_number_figure(value, 2).text);
}

/* ---- Shared pictures ---- */

static void draw_axes(const zoe_stage *stage, const zoe_viewport *view, zoe_affine frame)
{
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, view->rect);
    const zoe_vec3 axes[] = {frame.x, frame.y, frame.z};
    const zoe_color colors[] = {ZOE_CORAL, ZOE_MINT, ZOE_AZURE};
    const zoe_vec2 origin = zoe_viewport_project(stage, view, frame.origin);
    for (int i = 0; i < 3; i++) {
        const zoe_vec3 tip = zoe_vec3_add_scaled(frame.origin, zoe_vec3_normalize(axes[i]),
                                                 zoe_box_diagonal(view->subject) / 8);
        zoe_draw_arrow(&canvas, origin, zoe_viewport_project(stage, view, tip), 5, ZOE_BACKDROP);
        zoe_draw_arrow(&canvas, origin, zoe_viewport_project(stage, view, tip), 2.5f, colors[i]);
    }
    zoe_draw_spot(&canvas, origin, 4, ZOE_AMBER);
}

/* The left half: some actors, with one joint's axes. Leaves the right half in `side`. */
static bool draw_figure(zoe_stage *stage, const lesson *self, zoe_viewport view, uint32_t node,
                        zoe_rect *side, zoe_error *error)
{
    *side = stage->content;
    const zoe_rect card = zoe_cut_left(side, 0.5f * side->width);
    zoe_cut_left(side, ZOE_GAP);
    const char *name = "joint";
    for (uint32_t i = 0; i < self->joint.control->choice_count; i++)
        name = self->joint.nodes[i] == node ? self->joint.control->choices[i] : name;
    view.rect = zoe_stage_panel(stage, &(zoe_panel){card, name, "and its axes", ZOE_AMBER,
                                                    "The character, with one joint marked"});
    view.subject = self->box;
    if (!zoe_viewport_draw(stage, &view, error))
        return false;
    draw_axes(stage, &view, self->globals[node]);
    return true;
}

/* Three cards that read: first * second = product. */
static void draw_product(zoe_stage *stage, zoe_rect rect, const char *const headings[3],
                         const char *const notes[3], zoe_affine first, zoe_affine second)
{
    const zoe_affine matrices[] = {first, second, zoe_affine_mul(first, second)};
    for (uint32_t i = 0; i < 3; i++) {
        float columns[16];
        const char *cells[12];
        zoe_affine_to_columns(matrices[i], columns);
        for (uint32_t cell = 0; cell < 12; cell++)
            cells[cell] = number(stage, columns[cell % 4 * 4 + cell / 4]);
        zoe_stage_panel(stage,
                        &(zoe_panel){zoe_rect_cell(rect, 1, 3, ZOE_GAP, i), headings[i], notes[i],
                                     i == 2 ? ZOE_AMBER : 0, .layout = ZOE_PANEL_TEXT,
                                     .table = {ZOE_TABLE_NUMBERS, NULL, 3, 4, cells}});
    }
}

/* ---- 1. Keys ---- */

static const zoe_track *rotation_track(const zoe_clip *clip, uint32_t node)
{
    for (uint32_t i = 0; i < clip->track_count; i++)
        for (uint32_t c = 0;
             clip->tracks[i].path == ZOE_PATH_ROTATION && c < clip->tracks[i].channel_count; c++)
            if (clip->targets[clip->tracks[i].first_target + c] == node)
                return &clip->tracks[i];
    return NULL;
}

/* Of the two quaternions for a rotation, the one on the side of the rest pose. */
static void rotation_at(const zoe_stage *stage, lesson *self, uint32_t node, float seconds,
                        float out[4])
{
    zoe_reference_sample(stage->model, self->clip, seconds, self->locals, NULL);
    const zoe_quat q = self->locals[node].rotation;
    const float sign = zoe_quat_dot(q, stage->model->nodes[node].rest.rotation) < 0 ? -1.0f : 1.0f;
    out[0] = sign * q.x;
    out[1] = sign * q.y;
    out[2] = sign * q.z;
    out[3] = sign * q.w;
}

static void draw_curves(zoe_stage *stage, lesson *self, zoe_rect rect, uint32_t node, float now)
{
    static const zoe_color colors[] = {ZOE_CORAL, ZOE_MINT, ZOE_AZURE, ZOE_VIOLET};
    const zoe_clip *clip = &stage->model->clips[self->clip];
    const zoe_track *track = rotation_track(clip, node);
    const uint32_t keys = track ? track->key_count : 0;
    rect = zoe_stage_panel(stage, &(zoe_panel){rect, "Its quaternion, over time",
                                               zoe_stage_format(stage, "keys: %u", keys),
                                               .description = "Four curves through the keys"});
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, rect);
    rect = zoe_rect_inset(rect, 12, 8);
    const zoe_rect legend = zoe_cut_left(&rect, 16);
    zoe_draw_line(&canvas, zoe_rect_point(rect, 0, 0.5f), zoe_rect_point(rect, 1, 0.5f), 1,
                  ZOE_GROOVE);
    float curves[4][CURVE_POINTS], q[4];
    for (uint32_t i = 0; i < CURVE_POINTS; i++) {
        rotation_at(stage, self, node, clip->duration_seconds * (float)i / (CURVE_POINTS - 1), q);
        for (int c = 0; c < 4; c++)
            curves[c][i] = q[c];
    }
    for (uint32_t c = 0; c < 4; c++) {
        zoe_draw_graph(&canvas, rect, curves[c], CURVE_POINTS, -1, 1, colors[c]);
        zoe_draw_textf(&canvas, zoe_rect_cell(legend, 1, 8, 0, 4 + c),
                       zoe_pen_colored(ZOE_NOTE_PEN, colors[c]), "%c", "xyzw"[c]);
    }
    for (uint32_t key = 0; key < keys; key += 1 + keys / 200) {
        const float seconds = clip->times[track->first_time + key];
        rotation_at(stage, self, node, seconds, q);
        for (int c = 0; c < 4; c++)
            zoe_draw_disc(&canvas,
                          zoe_rect_point(rect, seconds / clip->duration_seconds, (1 - q[c]) / 2),
                          2.6f, colors[c]);
    }
    const float across = now / clip->duration_seconds;
    zoe_draw_line(&canvas, zoe_rect_point(rect, across, 0), zoe_rect_point(rect, across, 1), 1.5f,
                  ZOE_INK);
}

static bool draw_keys(zoe_stage *stage, lesson *self, zoe_error *error)
{
    stage->caption = "A clip stores keys, shown as dots. Interpolating the two round the present "
                     "time gives each joint a scale, a rotation and a translation in its parent.";
    const uint32_t node = zoe_picked_node(&self->joint);
    const float now = clip_seconds(stage, self);
    sample(stage, self, self->clip, now);
    zoe_actor_pose_clip(&self->actor, self->clip, now, stage->settings.simd);
    zoe_rect side;
    if (!draw_figure(stage, self, (zoe_viewport){.actors = &self->actor, 1, .skeleton = true}, node,
                     &side, error))
        return false;
    const zoe_rect lower = zoe_cut_bottom(&side, 104);
    zoe_cut_bottom(&side, ZOE_GAP);
    draw_curves(stage, self, side, node, now);
    float q[4];
    rotation_at(stage, self, node, now, q);
    const zoe_vec3 s = self->locals[node].scale, t = self->locals[node].translation;
    const char *const cells[3][5] = {
        {"Scale", number(stage, s.x), number(stage, s.y), number(stage, s.z), ""},
        {"Quaternion", number(stage, q[0]), number(stage, q[1]), number(stage, q[2]),
         number(stage, q[3])},
        {"Translation", number(stage, t.x), number(stage, t.y), number(stage, t.z), ""}};
    const char *flat[15];
    for (int i = 0; i < 15; i++)
        flat[i] = cells[i / 5][i % 5];
    zoe_stage_panel(stage, &(zoe_panel){lower, "Its local pose, now", .layout = ZOE_PANEL_TEXT,
                                        .table = {ZOE_TABLE_NAMED_ROWS, NULL, 3, 5, flat}});
    return true;
}

/* ---- 2. Interpolation ---- */

static zoe_affine matrix_of(zoe_quat rotation)
{
    return zoe_affine_from_transform((zoe_transform){.rotation = rotation, .scale = {1, 1, 1}});
}

static zoe_affine interpolate(uint32_t method, zoe_quat a, zoe_quat b, float t)
{
    if (method == SLERP)
        return matrix_of(zoe_quat_slerp(a, b, t));
    if (method == NLERP)
        return matrix_of(
            zoe_quat_normalize((zoe_quat){zoe_lerp(a.x, b.x, t), zoe_lerp(a.y, b.y, t),
                                          zoe_lerp(a.z, b.z, t), zoe_lerp(a.w, b.w, t)}));
    const zoe_affine from = matrix_of(a), to = matrix_of(b);
    return (zoe_affine){zoe_vec3_lerp(from.x, to.x, t), zoe_vec3_lerp(from.y, to.y, t),
                        zoe_vec3_lerp(from.z, to.z, t)};
}

static bool draw_interpolation(zoe_stage *stage, lesson *self, zoe_error *error)
{
    static const char *const headings[METHODS] = {"Lerp of matrices", "Nlerp of quaternions",
                                                  "Slerp of quaternions"};
    stage->caption = "Between two rotation matrices lies no rotation, so the figure shrinks. Nlerp "
                     "keeps its size but hurries in the middle. Slerp turns evenly. Between close "
                     "keys, nlerp is as good.";
    const float turn = self->turn->value * ZOE_DEGREE, t = self->between->value;
    const zoe_quat a = zoe_quat_from_axis((zoe_vec3){0, 0, 1}, turn / 2), b = zoe_quat_inverse(a);
    const zoe_vec3 centre = zoe_box_centre(self->rest_box);
    const zoe_vec3 tip = {0, 0.56f * zoe_box_size(self->rest_box).y, 0};
    const float reach = 0.36f * zoe_box_diagonal(self->rest_box);
    zoe_actor_pose(&self->ghost, &(zoe_mix){0}, stage->settings.simd);
    self->ghost.tint = ZOE_WHITE;
    for (uint32_t method = 0; method < METHODS; method++) {
        zoe_affine *placed = &self->ghost.world_from_model;
        *placed = interpolate(method, a, b, t);
        placed->origin = zoe_affine_vector(*placed, zoe_vec3_scale(centre, -1));
        const float size = zoe_vec3_length(placed->y);
        const float turned = turn / 2 + zoe_atan2(placed->y.x, placed->y.y);
        const zoe_readout readouts[] = {
            {ZOE_READOUT_METER, "Size", zoe_stage_format(stage, "%.0f%%", (double)(100 * size)),
             size},
            {ZOE_READOUT_METER, "Turned",
             zoe_stage_format(stage, "%s°", zoe_number_figure(turned / ZOE_DEGREE, 0).text),
             turned / turn}};
        const zoe_color color = method == LERP ? ZOE_BAD : method == NLERP ? ZOE_AMBER : ZOE_GOOD;
        const zoe_rect rect = zoe_stage_panel(
            stage, &(zoe_panel){zoe_rect_cell(stage->content, METHODS, 1, ZOE_GAP, method),
                                headings[method], NULL, color,
                                "A turning figure, with dots at even steps of time",
                                .readout_count = 2, .readouts = readouts});
        const zoe_viewport view = {rect,
                                   zoe_box_around((zoe_vec3){0}, reach),
                                   &self->ghost,
                                   1,
                                   .orbit = &(zoe_orbit){0, 0, 1.2f},
                                   .no_floor = true,
                                   .adjust = zoe_without_shadows};
        if (!zoe_viewport_draw(stage, &view, error))
            return false;
        const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, rect);
        for (int i = 0; i <= TICKS; i++) {
            const zoe_vec3 at = zoe_affine_vector(interpolate(method, a, b, (float)i / TICKS), tip);
            zoe_draw_spot(&canvas, zoe_viewport_project(stage, &view, at), 3, color);
        }
        zoe_draw_spot(&canvas, zoe_viewport_project(stage, &view, zoe_affine_vector(*placed, tip)),
                      5, ZOE_WHITE);
    }
    return true;
}

/* ---- 3. Forward kinematics ---- */

static void rest_later_joints(void *user, zoe_pose *pose)
{
    for (uint32_t node = *(const uint32_t *)user + 1; node < pose->model->node_count; node++)
        zoe_pose_set_local(pose, node, pose->model->nodes[node].rest);
}

static bool draw_kinematics(zoe_stage *stage, lesson *self, zoe_error *error)
{
    stage->caption = "Joints are posed one at a time, parents first. Each multiplies its parent's "
                     "matrix by its own local pose, and so carries all of its children along.";
    uint32_t node = self->joints[ZOE_MIN((uint32_t)self->posed->value, self->joint_count) - 1];
    const zoe_layer layer = {self->clip, 0.4f * zoe_clip_seconds(stage->model, self->clip), 1};
    sample(stage, self, self->clip, layer.seconds);
    const zoe_mix mix = {1, .layers = &layer, .adjust = rest_later_joints, .user = &node};
    zoe_actor_pose(&self->actor, &mix, stage->settings.simd);
    zoe_rect side;
    if (!draw_figure(stage, self, (zoe_viewport){.actors = &self->actor, 1, .skeleton = true}, node,
                     &side, error))
        return false;
    const uint32_t parent = stage->model->nodes[node].parent;
    draw_product(
        stage, side, (const char *const[]){"G of its parent", "× its local pose", "= its own G"},
        (const char *const[]){"model from parent", "parent from joint", "model from joint"},
        parent == ZOE_NONE ? ZOE_AFFINE_IDENTITY : self->globals[parent],
        zoe_affine_from_transform(self->locals[node]));
    return true;
}

/* ---- 4. The matrix palette ---- */

static bool draw_palette(zoe_stage *stage, lesson *self, zoe_error *error)
{
    stage->caption =
        "The palette has one matrix for each joint, from the bind pose to now. The "
        "ghost is the whole mesh moved by this one matrix. It fits only at this joint.";
    const uint32_t node = zoe_picked_node(&self->joint);
    const zoe_skin *skin = stage->model->skins;
    uint32_t joint = 0;
    while (skin->nodes[joint] != node)
        joint++;
    /* The ghost is in the rest pose, which need not be the bind pose. */
    sample(stage, self, ZOE_REST, 0);
    const zoe_affine at_rest = zoe_affine_mul(self->globals[node], skin->joint_from_mesh[joint]);
    const float now = clip_seconds(stage, self);
    sample(stage, self, self->clip, now);
    zoe_reference_palette(skin, self->globals, self->palette);
    zoe_actor_pose_clip(&self->actor, self->clip, now, stage->settings.simd);
    zoe_actor_pose(&self->ghost, &(zoe_mix){0}, stage->settings.simd);
    self->ghost.world_from_model =
        zoe_affine_mul(self->palette[joint], zoe_affine_inverse(at_rest));
    self->ghost.tint = zoe_faded(ZOE_WHITE, 0.45f);
    zoe_actor both[] = {self->actor, self->ghost};
    zoe_rect side;
    if (!draw_figure(stage, self, (zoe_viewport){.actors = both, 2, .adjust = zoe_without_shadows},
                     node, &side, error))
        return false;
    draw_product(stage, side, (const char *const[]){"G", "× B⁻¹", "= its palette matrix"},
                 (const char *const[]){"where the joint is now", "the inverse bind matrix", NULL},
                 self->globals[node], skin->joint_from_mesh[joint]);
    return true;
}

/* ---- 5. One joint on each vertex, or several ---- */

static bool draw_weights(zoe_stage *stage, lesson *self, zoe_error *error)
{
    stage->caption =
        "Half-Life gave each vertex to one joint. That is one matrix for a vertex, but "
        "a single band of triangles takes the whole bend. Weights spread it out.";
    const uint32_t node = zoe_picked_node(&self->joint);
    const float now = clip_seconds(stage, self);
    sample(stage, self, self->clip, now);
    zoe_actor_pose_clip(&self->actor, self->clip, now, stage->settings.simd);
    zoe_actor_pose_clip(&self->one_joint, 0, now, stage->settings.simd);
    const zoe_box near =
        zoe_box_around(self->globals[node].origin, zoe_box_diagonal(self->rest_box) / 13);
    for (uint32_t i = 0; i < 2; i++) {
        zoe_actor *actor = i ? &self->actor : &self->one_joint;
        const zoe_rect rect = zoe_stage_panel(
            stage, &(zoe_panel){zoe_rect_cell(stage->content, 2, 1, ZOE_GAP, i),
                                i ? "Blended weights" : "One joint for each vertex", NULL,
                                i ? ZOE_GOOD : ZOE_AMBER, "A close view of the joint as it bends"});
        const uint32_t shown = i ? node : zoe_same_node(stage->model, actor->model, node);
        const zoe_viewport view = {rect,
                                   near,
                                   actor,
                                   1,
                                   .no_floor = true,
                                   .adjust = zoe_without_shadows,
                                   .wireframe = true,
                                   .weights = zoe_is_on(self->colors),
                                   .weight_node = shown};
        if (!zoe_viewport_draw(stage, &view, error))
            return false;
    }
    return true;
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    static bool (*const steps[])(zoe_stage *, lesson *, zoe_error *) = {
        draw_keys, draw_interpolation, draw_kinematics, draw_palette, draw_weights};
    lesson *self = state;
    const uint32_t step = zoe_chosen(self->step);
    self->joint.control->disabled = step == INTERPOLATION || step == KINEMATICS;
    self->between->disabled = self->turn->disabled = step != INTERPOLATION;
    self->posed->disabled = step != KINEMATICS;
    self->colors->disabled = step != WEIGHTS;
    return steps[step](stage, self, error);
}

/* The joints of the first skin that move vertices. NULL when out of memory. */
static const bool *find_joints(zoe_stage *stage, lesson *self)
{
    const zoe_model *model = stage->model;
    const bool *deformers = zoe_find_deformers(model, &stage->arena);
    bool *among = ZOE_NEW(&stage->arena, bool, model->node_count);
    self->joints = ZOE_TAKE(&stage->arena, uint32_t, model->node_count);
    if (!deformers || !among || !self->joints)
        return NULL;
    for (uint32_t j = 0; j < model->skins->joint_count; j++)
        among[model->skins->nodes[j]] = deformers[model->skins->nodes[j]];
    for (uint32_t node = 0; node < model->node_count; node++)
        if (among[node])
            self->joints[self->joint_count++] = node;
    return among;
}

static bool add_controls(zoe_stage *stage, lesson *self, const bool *among)
{
    self->step = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Step", .key = 's',
                              ZOE_CHOICES("Keys", "Interpolation", "Forward kinematics",
                                          "The palette", "Weights"),
                              ZOE_SCRIPT({0, KEYS}, {5, INTERPOLATION}, {10, KINEMATICS},
                                         {15, PALETTE}, {20, WEIGHTS}),
                              ZOE_STEPS(1, 6.1f, 12.4f, 16, 23)});
    const uint32_t knee =
        zoe_node_called(stage->model, among, "shin calf knee lowerleg forearm leg");
    const float count = (float)self->joint_count;
    if (!zoe_node_picker_create(stage, &self->joint, stage->model, among,
                                knee == ZOE_NONE ? self->joints[self->joint_count / 2] : knee,
                                (zoe_control){ZOE_CHOICE, "Joint", .key = 'j'}))
        return false;
    self->between = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Between the keys", .unit = "%", .key = 't',
                              ZOE_SCRIPT({0, 0}, {5, 0}, {8, 1}, {10, 0.3f}, {24.9f, 0.3f})});
    self->turn =
        zoe_stage_control(stage, &(zoe_control){ZOE_SLIDER, "Turn between keys", 160, .low = 10,
                                                .high = 175, .step = 5, .unit = "°", .key = 'a'});
    self->posed = zoe_stage_control(
        stage,
        &(zoe_control){ZOE_SLIDER, "Joints posed", .low = 1, .high = zoe_max(count, 2), .step = 1,
                       .key = 'n', ZOE_SCRIPT({0, 1}, {10, 1}, {14.6f, count}, {24.9f, count})});
    self->colors =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Colour by weight", .key = 'w',
                                                ZOE_SCRIPT({0, 0}, {22.5f, 1})});
    return true;
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    const zoe_model *model = stage->model;
    stage->loop_seconds = 25;
    stage->film_rate = 12.5f;
    stage->caption = "";
    stage->orbit = (zoe_orbit){62 * ZOE_DEGREE, 8 * ZOE_DEGREE, 1};
    stage->sway_radians = 0;
    if (model->skin_count == 0)
        return zoe_lesson_refuse(stage, "a skin", error);
    const bool *among = find_joints(stage, self);
    if (!among)
        return zoe_fail_memory(error);
    if (self->joint_count == 0)
        return zoe_lesson_refuse(stage, "a skin", error);
    self->clip = zoe_lesson_clip(stage, "run walk");
    if (!zoe_lesson_check_motion(stage, self->clip, error))
        return false;
    const zoe_model *one_joint =
        zoe_lesson_bake(stage, ZOE_SKINNED, self->clip, (zoe_bake_choices){.influences = 1}, error);
    if (!one_joint)
        return false;
    self->rest_box = zoe_stage_bounds(stage, model, ZOE_REST);
    self->box = zoe_stage_framing(stage, model, self->clip);
    self->locals = ZOE_TAKE(&stage->arena, zoe_transform, model->node_count);
    self->globals = ZOE_TAKE(&stage->arena, zoe_affine, model->node_count);
    self->palette = ZOE_TAKE(&stage->arena, zoe_affine, model->skins->joint_count);
    return (zoe_actor_create(&self->actor, model, &stage->arena) &&
            zoe_actor_create(&self->ghost, model, &stage->arena) &&
            zoe_actor_create(&self->one_joint, one_joint, &stage->arena) &&
            add_controls(stage, self, among)) ||
           zoe_fail_memory(error);
}

const zoe_show_kind zoe_poses_lesson = {"poses",
                                        "From keys to a pose",
                                        "Keys, quaternions, joints and the matrix palette",
                                        sizeof(lesson),
                                        create,
                                        draw,
                                        NULL,
                                        zoe_subject_motion,
                                        1};

/* The lab as a lesson. One scene for each exercise is drawn twice: with the student's function from
 * exercises.c, and with the right one. A scene calls no other function of the student's. */
#include "demos/lab/lab.h"
#include "demos/lessons/common.h"

typedef struct lesson {
    zoe_control *exercise, *input, *solutions;
    zoe_lab_verdict verdicts[2][ZOE_EXERCISE_COUNT]; /* each is found when it is first shown */
} lesson;

/* A square from -1 to 1, with y upward. */
typedef struct scene {
    zoe_canvas canvas;
    zoe_vec2 centre;
    float scale;
    zoe_color color;
    const zoe_lab_functions *f;
    float input; /* from 0 to 1 */
} scene;

/* A student's result may be huge, or not a number. */
static zoe_vec2 place(const scene *s, zoe_vec3 point)
{
    return (zoe_vec2){s->centre.x + s->scale * zoe_clamp(point.x, -9, 9),
                      s->centre.y - s->scale * zoe_clamp(point.y, -9, 9)};
}

static void line(const scene *s, zoe_vec3 from, zoe_vec3 to, float thickness, zoe_color color)
{
    zoe_draw_line(&s->canvas, place(s, from), place(s, to), thickness, color);
}

static void bone(const scene *s, zoe_vec3 from, zoe_vec3 to)
{
    line(s, from, to, 7, s->color);
    zoe_draw_spot(&s->canvas, place(s, from), 4, ZOE_WHITE);
}

static zoe_vec3 polar(float radians, float radius)
{
    return (zoe_vec3){radius * zoe_cos(radians), radius * zoe_sin(radians), 0};
}

static zoe_quat turn(float radians)
{
    return zoe_quat_from_axis((zoe_vec3){0, 0, 1}, radians);
}

static zoe_affine joint_at(zoe_vec3 origin, float radians)
{
    return zoe_affine_from_transform((zoe_transform){origin, turn(radians), {1, 1, 1}});
}

static zoe_rect square(const scene *s, float left, float top, float side)
{
    const zoe_vec2 corner = place(s, (zoe_vec3){left, top, 0});
    return zoe_rect_inset((zoe_rect){corner.x, corner.y, side * s->scale, side * s->scale}, 0.7f,
                          0.7f);
}

/* An atlas of arrows that grow from frame to frame, and the camera's true bearing. */
static void draw_sprite(const scene *s)
{
    enum { DIRECTIONS = 8, FRAMES = 4 };
    const float bearing = 500 * s->input - 160, side = 2.0f / DIRECTIONS;
    const int chosen = s->f->sprite_cell(bearing, DIRECTIONS, s->input + 0.001f, 6, FRAMES);
    for (int cell = 0; cell < DIRECTIONS * FRAMES; cell++) {
        const int column = cell % DIRECTIONS, row = cell / DIRECTIONS;
        const zoe_vec3 centre = {side * ((float)column + 0.5f) - 1, -side * ((float)row + 0.5f), 0};
        const zoe_vec3 arm =
            polar(2 * ZOE_PI * (float)column / DIRECTIONS, 0.05f + 0.016f * (float)row);
        zoe_draw_box(&s->canvas, square(s, centre.x - side / 2, centre.y + side / 2, side), 3,
                     cell == chosen ? s->color : ZOE_GROOVE);
        zoe_draw_arrow(&s->canvas, place(s, zoe_vec3_sub(centre, arm)),
                       place(s, zoe_vec3_add(centre, arm)), 2,
                       cell == chosen ? ZOE_BACKDROP : ZOE_SOFT_INK);
    }
    const zoe_vec3 dial = {0, 0.53f, 0};
    zoe_draw_ring(&s->canvas, place(s, dial), 0.42f * s->scale, 2, ZOE_GROOVE);
    zoe_draw_arrow(&s->canvas, place(s, dial),
                   place(s, zoe_vec3_add(dial, polar(bearing * ZOE_DEGREE, 0.4f))), 3, ZOE_WHITE);
}

/* The second key is given with its sign flipped, as files often have it. */
static void draw_slerp(const scene *s)
{
    const zoe_quat a = turn(0.1f), b = turn(3 - 2 * ZOE_PI);
    const zoe_vec3 origin = {0}, arm = {0.9f, 0, 0};
    zoe_draw_ring(&s->canvas, place(s, origin), 0.9f * s->scale, 1, ZOE_GROOVE);
    line(s, origin, zoe_quat_rotate(a, arm), 2, ZOE_SOFT_INK);
    line(s, origin, zoe_quat_rotate(b, arm), 2, ZOE_SOFT_INK);
    for (int i = 0; i <= 12; i++)
        zoe_draw_spot(&s->canvas, place(s, zoe_quat_rotate(s->f->slerp(a, b, (float)i / 12), arm)),
                      3, s->color);
    bone(s, origin, zoe_quat_rotate(s->f->slerp(a, b, s->input), arm));
}

/* A stick figure. Each bone runs along its joint's X. */
static void draw_kinematics(const scene *s)
{
    enum { JOINTS = 10 };
    static const int parents[JOINTS] = {-1, 0, 1, 0, 3, 0, 5, 0, 7, 0};
    static const float along[JOINTS] = {0, 0.5f, 0.38f, 0.5f, 0.38f, 0, 0.38f, 0, 0.38f, 0.5f};
    const float t = s->input;
    const float angles[JOINTS] = {
        1.7f - 0.3f * t, 2.4f - 1.3f * t, -t, -2.4f + 1.3f * t, t, 2.9f - 0.9f * t, 0.9f * t,
        -2.9f,           -0.3f,           0};
    zoe_affine locals[JOINTS], globals[JOINTS] = {0};
    for (int j = 0; j < JOINTS; j++)
        locals[j] = joint_at((zoe_vec3){along[j], j ? 0 : -0.1f, 0}, angles[j]);
    s->f->forward_kinematics(JOINTS, parents, locals, globals);
    for (int j = 0; j < JOINTS; j++)
        bone(s, globals[j].origin,
             zoe_affine_point(globals[j], (zoe_vec3){j == 0   ? 0.5f
                                                     : j == 9 ? 0.2f
                                                              : 0.38f,
                                                     0, 0}));
    zoe_draw_disc(&s->canvas, place(s, zoe_affine_point(globals[9], (zoe_vec3){0.26f, 0, 0})),
                  0.15f * s->scale, s->color);
}

/* A strip of skin that was bound along a slope, and is now bent in the middle. */
static void draw_arm(const scene *s, const zoe_lab_functions *binder,
                     const zoe_lab_functions *skinner)
{
    enum { SECTIONS = 14 };
    const float slope = 0.5f, scale = 0.8f;
    const zoe_vec3 shoulder = {-0.75f, -0.5f, 0};
    const zoe_affine mesh_from_arm = joint_at(shoulder, slope), upper = joint_at(shoulder, 0.1f);
    const zoe_affine grow = zoe_affine_placed((zoe_vec3){0}, 0, scale);
    const zoe_affine poses[] = {
        zoe_affine_mul(upper, grow),
        zoe_affine_mul(zoe_affine_mul(upper, joint_at((zoe_vec3){0.8f, 0, 0}, 1.9f * s->input)),
                       grow)};
    const zoe_affine binds[] = {
        binder->inverse_bind(shoulder, turn(slope), scale),
        binder->inverse_bind(zoe_affine_point(mesh_from_arm, (zoe_vec3){0.8f, 0, 0}), turn(slope),
                             scale)};
    zoe_vec3 last[2] = {0};
    for (int i = 0; i <= SECTIONS; i++) {
        const float x = 1.6f * (float)i / SECTIONS, share = zoe_smoothstep(0.45f, 1.15f, x);
        zoe_vec3 now[2];
        for (int side = 0; side < 2; side++) {
            const zoe_vec3 vertex =
                zoe_affine_point(mesh_from_arm, (zoe_vec3){x, side ? 0.16f : -0.16f, 0});
            now[side] = skinner->skin_vertex(vertex, 2, (float[]){1 - share, share}, poses, binds);
            line(s, i ? last[side] : now[side], now[side], 2.5f, s->color);
            last[side] = now[side];
        }
        line(s, now[0], now[1], 1.5f, s->color);
    }
    for (int j = 0; j < 2; j++) {
        line(s, poses[j].origin, zoe_affine_point(poses[j], (zoe_vec3){1, 0, 0}), 3, ZOE_WHITE);
        zoe_draw_spot(&s->canvas, place(s, poses[j].origin), 4, ZOE_WHITE);
    }
}

static void draw_bind(const scene *s)
{
    draw_arm(s, s->f, &zoe_lab_answers);
}

static void draw_skin(const scene *s)
{
    draw_arm(s, &zoe_lab_answers, s->f);
}

/* A mouth with two targets: a smile, and an open jaw. */
static void draw_morph(const scene *s)
{
    enum { POINTS = 32 };
    zoe_draw_ring(&s->canvas, place(s, (zoe_vec3){0}), 0.9f * s->scale, 3, ZOE_SOFT_INK);
    for (int side = -1; side < 2; side += 2)
        zoe_draw_disc(&s->canvas, place(s, (zoe_vec3){0.3f * (float)side, 0.25f, 0}),
                      0.09f * s->scale, ZOE_SOFT_INK);
    zoe_vec3 last = {0};
    for (int i = 0; i <= POINTS; i++) {
        const zoe_vec3 round = polar(2 * ZOE_PI * (float)i / POINTS, 1);
        const zoe_vec3 base = {0.3f * round.x, 0.03f * round.y - 0.35f, 0};
        const zoe_vec3 targets[] = {{0.5f * round.x, base.y + 0.25f * round.x * round.x - 0.05f, 0},
                                    {base.x, base.y + 0.25f * zoe_min(round.y, 0), 0}};
        const zoe_vec3 now =
            s->f->blend_morphs(base, 2, targets, (float[]){s->input, s->input * s->input});
        line(s, i ? last : now, now, 4, s->color);
        last = now;
    }
}

static void draw_ik(const scene *s)
{
    const float upper = 0.45f, lower = 0.35f;
    const zoe_vec3 origin = {0}, target = polar(4 * s->input - 0.5f, 0.25f + 0.7f * s->input);
    zoe_draw_ring(&s->canvas, place(s, origin), (upper + lower) * s->scale, 1, ZOE_GROOVE);
    const zoe_lab_angles angles = s->f->two_bone_ik(upper, lower, (zoe_vec2){target.x, target.y});
    if (isfinite(angles.shoulder + angles.elbow)) {
        const zoe_vec3 elbow = polar(angles.shoulder, upper);
        bone(s, origin, elbow);
        bone(s, elbow, zoe_vec3_add(elbow, polar(angles.shoulder + angles.elbow, lower)));
    }
    zoe_draw_ring(&s->canvas, place(s, target), 8, 2, ZOE_WHITE);
}

static void draw_triangle(const scene *s)
{
    const float side = 2.0f / ZOE_LAB_SIDE;
    const zoe_lab_point corners[] = {{2, 2}, {14, 2}, {(int)(15 * s->input), 14}};
    bool rows[3][ZOE_LAB_SIDE][ZOE_LAB_SIDE] = {0}; /* with room for stray writes */
    s->f->fill_triangle(corners[0], corners[1], corners[2], rows[1]);
    for (int y = 0; y < ZOE_LAB_SIDE; y++)
        for (int x = 0; x < ZOE_LAB_SIDE; x++)
            zoe_draw_box(&s->canvas, square(s, side * (float)x - 1, 1 - side * (float)y, side), 0,
                         rows[1][y][x] ? s->color : ZOE_GROOVE);
    zoe_vec3 at[3];
    for (int i = 0; i < 3; i++)
        at[i] = (zoe_vec3){side * ((float)corners[i].x + 0.5f) - 1,
                           1 - side * ((float)corners[i].y + 0.5f), 0};
    for (int i = 0; i < 3; i++)
        line(s, at[i], at[(i + 1) % 3], 1.5f, ZOE_WHITE);
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    static void (*const scenes[ZOE_EXERCISE_COUNT])(const scene *) = {
        draw_sprite, draw_slerp, draw_kinematics, draw_bind,
        draw_skin,   draw_morph, draw_ik,         draw_triangle};
    (void)error;
    lesson *self = state;
    const zoe_exercise exercise = (zoe_exercise)zoe_chosen(self->exercise);
    const bool solved = zoe_is_on(self->solutions);
    const zoe_lab_functions *tried = solved ? &zoe_lab_solutions : &zoe_lab_exercises;
    zoe_lab_verdict *verdict = &self->verdicts[solved][exercise];
    if (verdict->passed == 0 && !verdict->advice)
        *verdict = zoe_lab_check(tried, exercise);
    stage->caption = verdict->advice
                         ? verdict->advice
                         : "This function gives the right result for every input that was tried.";
    const char *score =
        zoe_stage_format(stage, "%u of %u trials right", verdict->passed, ZOE_LAB_TRIALS);
    for (uint32_t right = 0; right < 2; right++) {
        const zoe_color color = right ? ZOE_AZURE : verdict->advice ? ZOE_BAD : ZOE_GOOD;
        const zoe_rect rect =
            zoe_stage_panel(stage, &(zoe_panel){zoe_rect_cell(stage->content, 2, 1, ZOE_GAP, right),
                                                right    ? "The right result"
                                                : solved ? "Our solution"
                                                         : "Your function",
                                                right ? NULL : score, color,
                                                "A drawing that is made with the function"});
        scenes[exercise](&(scene){zoe_canvas_within(&stage->canvas, rect),
                                  zoe_rect_point(rect, 0.5f, 0.5f),
                                  0.46f * zoe_min(rect.width, rect.height), color,
                                  right ? &zoe_lab_answers : tried, self->input->value});
    }
    return true;
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    (void)error;
    lesson *self = state;
    const float beat = 3;
    zoe_script_key steps[ZOE_EXERCISE_COUNT], sweeps[ZOE_EXERCISE_COUNT];
    float best_seconds[ZOE_EXERCISE_COUNT];
    for (uint32_t i = 0; i < ZOE_EXERCISE_COUNT; i++) {
        steps[i] = (zoe_script_key){beat * (float)i, (float)i};
        sweeps[i] = (zoe_script_key){beat * (float)i, (float)(i % 2)};
        best_seconds[i] = beat * ((float)i + (i % 2 ? 0.35f : 0.65f));
    }
    stage->loop_seconds = beat * ZOE_EXERCISE_COUNT;
    stage->caption = "";
    stage->subtitle = "Write the functions in demos/lab/exercises.c, and build again";
    self->exercise = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Exercise", .choices = zoe_exercise_names,
                              .choice_count = ZOE_EXERCISE_COUNT, .script = steps,
                              .script_length = ZOE_EXERCISE_COUNT, .step_seconds = best_seconds,
                              .key = 's'});
    self->input =
        zoe_stage_control(stage, &(zoe_control){ZOE_SLIDER, "Input", .unit = "%", .script = sweeps,
                                                .script_length = ZOE_EXERCISE_COUNT, .key = 'i'});
    self->solutions =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Try our solution", .key = 'o'});
    return true;
}

const zoe_show_kind zoe_lab_lesson = {"lab",
                                      "The lab",
                                      "Eight functions to write yourself",
                                      sizeof(lesson),
                                      create,
                                      draw,
                                      NULL,
                                      zoe_subject_motion,
                                      8,
                                      1};

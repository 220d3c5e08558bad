/* The classic mistakes with inverse bind matrices, each beside the right result. B is a joint's
 * bind pose, B⁻¹ its inverse bind matrix, and G its global pose. A mistake is played by giving the
 * back end another matrix in place of B⁻¹. */
#include "demos/lessons/common.h"

enum { NOT_INVERTED, TRANSPOSED, REVERSED, HANDEDNESS, MESH_SPACE, MISTAKES };

#define TURN_SECONDS 5.0f /* for each mistake */

static const struct {
    const char *name, *formula, *caption;
} mistakes[MISTAKES] = {
    {"Not inverted", "G · B · v",
     "B⁻¹ must undo the bind pose. Store the bind pose B itself and it is applied twice: the "
     "farther a "
     "joint is from the origin, the farther its skin is thrown."},
    {"Transposed", "G · transpose(B⁻¹) · v",
     "Rows were read as columns. Each rotation turns the wrong way and the translation falls off "
     "the matrix, so every piece of skin swings about a point far from its joint."},
    {"Reverse order", "B⁻¹ · G · v",
     "The two matrices were multiplied in reverse. In the bind pose they still cancel, so all "
     "looks well until something moves. Always test a rig in motion."},
    {"Left-handed", "G · mirror(B⁻¹) · v",
     "The joints and the mesh were converted to right-handed axes, but B⁻¹ was not. The spine lies "
     "on the mirror and survives; each limb is bound to a joint on the other side."},
    {"Mesh space", "G · B⁻¹ · mesh_from_model · v",
     "The mesh is stored Z-up under a node that stands it upright, but B⁻¹ was made for model "
     "space "
     "and leaves that node out. At rest it only lies on its face; in motion it tears."},
};

typedef struct lesson {
    zoe_control *mistake, *amount, *pose, *skeleton;
    uint32_t clip;
    zoe_actor right, wrong;
    zoe_model broken;
    zoe_skin *skins;
    zoe_affine **matrices; /* [skin][joint] */
    zoe_box box, boxes[MISTAKES];
} lesson;

/* Returns m⁻¹ b m: the same transform, seen from another space. */
static zoe_affine conjugate(zoe_affine m, zoe_affine b)
{
    return zoe_affine_mul(zoe_affine_inverse(m), zoe_affine_mul(b, m));
}

static zoe_affine mistaken(uint32_t mistake, zoe_affine b, zoe_affine g)
{
    switch (mistake) {
    case NOT_INVERTED:
        return zoe_affine_inverse(b);
    case TRANSPOSED:
        return (zoe_affine){{b.x.x, b.y.x, b.z.x}, {b.x.y, b.y.y, b.z.y}, {b.x.z, b.y.z, b.z.z}};
    case REVERSED: /* the back end puts G in front, which leaves B⁻¹ G */
        return conjugate(g, b);
    case HANDEDNESS:
        return conjugate((zoe_affine){{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, b);
    default:
        return zoe_affine_mul(b, (zoe_affine){{1, 0, 0}, {0, 0, 1}, {0, -1, 0}});
    }
}

/* Poses both actors. Part of a mistake puts each vertex that part of the way to its wrong place. */
static void pose(const zoe_stage *stage, lesson *self, uint32_t mistake, float amount, float motion)
{
    zoe_pose_toward(stage, &self->right, self->clip, motion, (zoe_mix){0});
    for (uint32_t s = 0; s < stage->model->skin_count; s++) {
        const zoe_skin *skin = &stage->model->skins[s];
        for (uint32_t j = 0; j < skin->joint_count; j++) {
            const zoe_affine from = skin->joint_from_mesh[j];
            const zoe_affine to =
                mistaken(mistake, from, zoe_actor_locator(&self->right, skin->nodes[j]));
            self->matrices[s][j] = (zoe_affine){
                zoe_vec3_lerp(from.x, to.x, amount), zoe_vec3_lerp(from.y, to.y, amount),
                zoe_vec3_lerp(from.z, to.z, amount), zoe_vec3_lerp(from.origin, to.origin, amount)};
        }
    }
    zoe_pose_toward(stage, &self->wrong, self->clip, motion, (zoe_mix){0});
}

/* The same model, but for matrices that we can write to. */
static bool copy_skins(zoe_stage *stage, lesson *self)
{
    const zoe_model *model = stage->model;
    self->broken = *model;
    self->broken.skins = self->skins = ZOE_COPY(&stage->arena, model->skins, model->skin_count);
    self->matrices = ZOE_TAKE(&stage->arena, zoe_affine *, model->skin_count);
    for (uint32_t s = 0; !stage->arena.failed && s < model->skin_count; s++)
        self->skins[s].joint_from_mesh = self->matrices[s] =
            ZOE_COPY(&stage->arena, model->skins[s].joint_from_mesh, model->skins[s].joint_count);
    return !stage->arena.failed;
}

/* Each mistake grows at rest, is set moving, and heals. */
static void add_controls(zoe_stage *stage, lesson *self)
{
    const char *names[MISTAKES];
    float moments[MISTAKES];
    zoe_script_key turns[MISTAKES], amounts[MISTAKES][3], motions[MISTAKES][4];
    for (uint32_t m = 0; m < MISTAKES; m++) {
        const float start = TURN_SECONDS * (float)m, end = start + TURN_SECONDS;
        names[m] = mistakes[m].name;
        moments[m] = end - 1;
        turns[m] = (zoe_script_key){start, (float)m};
        amounts[m][0] = (zoe_script_key){start, 0};
        amounts[m][1] = (zoe_script_key){start + 1, 1};
        amounts[m][2] = (zoe_script_key){end - 0.5f, 1};
        motions[m][0] = (zoe_script_key){start, 0};
        motions[m][1] = (zoe_script_key){start + 1.7f, 0};
        motions[m][2] = (zoe_script_key){start + 2.3f, 1};
        motions[m][3] = (zoe_script_key){end - 0.5f, 1};
    }
    self->mistake = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Mistake", .choices = names, .choice_count = MISTAKES,
                              .step_seconds = moments, .script = turns, .script_length = MISTAKES,
                              .key = 'm', .color = ZOE_BAD});
    self->amount = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "How much of it", .unit = "%", .script = amounts[0],
                              .script_length = 3 * MISTAKES, .key = 'a', .color = ZOE_BAD});
    self->pose = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Play the clip", .unit = "%", .script = motions[0],
                              .script_length = 4 * MISTAKES, .key = 'c', .color = ZOE_AZURE});
    self->skeleton = zoe_stage_control(
        stage, &(zoe_control){ZOE_TOGGLE, "Skeleton", .key = 's', .color = ZOE_AZURE});
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->loop_seconds = MISTAKES * TURN_SECONDS;
    stage->caption = "";
    stage->orbit = (zoe_orbit){25 * ZOE_DEGREE, 6 * ZOE_DEGREE, 1.03f};
    stage->subtitle = "v is a vertex, B its joint's bind pose, B⁻¹ the inverse bind matrix, and G "
                      "the global pose";
    stage->help = "`zoetrope doctor MODEL` finds such mistakes in a file, and repairs them.";
    if (stage->model->skin_count == 0)
        return zoe_lesson_refuse(stage, "a skin", error);
    zoe_stage_check_rig(stage, error);
    if (!copy_skins(stage, self) || !zoe_actor_create(&self->right, stage->model, &stage->arena) ||
        !zoe_actor_create(&self->wrong, &self->broken, &stage->arena))
        return zoe_fail_memory(error);
    self->clip = zoe_lesson_clip(stage, "");
    self->box = zoe_box_union(zoe_stage_framing(stage, stage->model, self->clip),
                              zoe_stage_framing(stage, stage->model, ZOE_REST));
    for (uint32_t m = 0; m < MISTAKES; m++) {
        self->boxes[m] = self->box;
        for (int motion = 0; motion < 2; motion++) {
            pose(stage, self, m, 1, (float)motion);
            self->boxes[m] = zoe_box_union(
                self->boxes[m],
                zoe_actor_tight_bounds(&self->wrong, stage->settings.simd, &stage->frame));
        }
    }
    add_controls(stage, self);
    return true;
}

/* The camera stands back as far as the damage reaches. */
static bool draw_actor(zoe_stage *stage, const lesson *self, zoe_rect rect, zoe_actor *actor,
                       zoe_box reach, bool skeleton, zoe_error *error)
{
    const zoe_camera camera = zoe_camera_on(stage, rect, reach);
    const zoe_viewport view = {rect,
                               self->box,
                               actor,
                               1,
                               .camera = &camera,
                               .palette_model = stage->model,
                               .skeleton = skeleton};
    return zoe_viewport_draw(stage, &view, error);
}

/* In heights of the character. */
static float worst_miss(zoe_stage *stage, const lesson *self)
{
    const zoe_vec3 *right = zoe_posed_vertices(stage, &self->right);
    const zoe_vec3 *wrong = zoe_posed_vertices(stage, &self->wrong);
    const uint32_t count = right && wrong ? zoe_model_vertex_count(stage->model) : 0;
    const float height = zoe_box_size(self->box).y;
    float worst = 0;
    for (uint32_t v = 0; v < count; v++)
        worst = zoe_max(worst, zoe_vec3_distance(right[v], wrong[v]));
    return height > 0 ? worst / height : 0;
}

static bool draw_gallery(zoe_stage *stage, lesson *self, zoe_rect gallery, zoe_error *error)
{
    for (uint32_t m = 0; m < MISTAKES; m++) {
        const bool chosen = m == zoe_chosen(self->mistake);
        const zoe_rect rect = zoe_stage_panel(
            stage, &(zoe_panel){zoe_rect_cell(gallery, MISTAKES, 1, ZOE_GAP, m), mistakes[m].name,
                                .color = chosen ? ZOE_BAD : ZOE_INK, .selected = chosen,
                                .sets = self->mistake, .sets_value = (float)m});
        pose(stage, self, m, 1, 1);
        if (!draw_actor(stage, self, rect, &self->wrong, self->boxes[m], false, error))
            return false;
    }
    return true;
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    zoe_rect rest = stage->content;
    const zoe_rect gallery = zoe_cut_bottom(&rest, 104);
    zoe_cut_bottom(&rest, ZOE_GAP);
    const zoe_rect left = zoe_cut_left(&rest, 0.4f * (rest.width - 1.5f * ZOE_GAP));
    zoe_cut_left(&rest, ZOE_GAP);
    const uint32_t m = zoe_chosen(self->mistake);
    const bool bones = zoe_is_on(self->skeleton);
    stage->caption = mistakes[m].caption;
    pose(stage, self, m, self->amount->value, self->pose->value);

    zoe_rect rect = zoe_stage_panel(
        stage, &(zoe_panel){left, "Right", NULL, ZOE_GOOD, "The character, skinned correctly"});
    zoe_stage_label(stage, 0, 1, ZOE_GOOD, "G · B⁻¹ · v");
    if (!draw_actor(stage, self, rect, &self->right, self->box, bones, error))
        return false;
    rect = zoe_stage_panel(
        stage, &(zoe_panel){rest, mistakes[m].name,
                            zoe_stage_format(stage, "%.2f heights off", worst_miss(stage, self)),
                            ZOE_BAD, "The same character, deformed by the mistake"});
    zoe_stage_label(stage, 0, 1, ZOE_BAD, mistakes[m].formula);
    const zoe_box reach = zoe_box_lerp(self->box, self->boxes[m], self->amount->value);
    return draw_actor(stage, self, rect, &self->wrong, reach, bones, error) &&
           draw_gallery(stage, self, gallery, error);
}

const zoe_show_kind zoe_bindpose_lesson = {"bindpose",
                                           "The bind pose",
                                           "Five ways to get the inverse bind matrix wrong",
                                           sizeof(lesson),
                                           create,
                                           draw,
                                           .subject = zoe_subject_motion,
                                           .thumbnail_seconds = 18.6f,
                                           .thumbnail_panel = 1};
